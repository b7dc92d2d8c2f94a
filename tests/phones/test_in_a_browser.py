"""Whole journeys, on real pages from the real server."""

from contextlib import closing

import pytest

from pi_controller.core.controls import BUZZERS
from pi_controller.games.whatzit.settings import Judge, Length, WhatzitSettings
from pi_controller.games.whoowasit.settings import WhoowasitSettings
from tests.browser import chromium, needs_chromium
from tests.phones.hands import answer_of, with_phones
from tests.phones.pages import Phone, play_on
from tests.phones.served import ServedTable
from tests.sound.card import NotingCard

pytestmark = needs_chromium

MARKUP = "<b>Jo</b>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def gather(browser):
    tables, phones = [], []

    def gather(count, **sections):
        tables.append(
            table := ServedTable(with_phones({"board": "screen"}, **sections), output=NotingCard())
        )
        phones.extend(Phone(browser, table).sit(seat) for seat in BUZZERS[:count])
        return table, *phones

    yield gather
    for phone in phones:
        phone.page.context.close()
    for table in tables:
        table.close()
    assert [error for phone in phones for error in phone.errors] == []


def start(table, number, *phones):
    phones[0].press(number)
    for phone in phones:
        phone.press(phone.seat)
    phones[0].press("yes")
    return table.daemon.table.session.playing.game.bot(1)


def to_a_puzzle(table, *phones):
    """Everybody may guess, and it is Red's turn."""
    start(table, "nursery", *phones)
    for face in "612"[: len(phones)] + "1":
        table.roll("white", face)
    table.roll("black", "all")


def test_a_wrong_guess_leaves_the_line_however_the_table_tidies_it(gather):
    table, red, yellow = gather(2)
    to_a_puzzle(table, red, yellow)
    table.wait(12)
    yellow.sees("Buzz!")
    yellow.page.fill("#guess", "not\N{NO-BREAK SPACE}this 👩\N{ZERO WIDTH JOINER}🚀")
    yellow.page.press("#guess", "Enter")
    yellow.sees("not this")
    assert yellow.page.input_value("#guess") == ""


def test_whatzit_is_played_to_its_end_by_typing_with_a_reload_in_mid_puzzle(gather):
    table, red, yellow = gather(2, whatzit=WhatzitSettings(length=Length.QUICK))
    assert red.page.evaluate("isSecureContext") is False
    to_a_puzzle(table, red, yellow)
    table.wait(12)

    yellow.sees("Buzz!")
    yellow.page.fill("#guess", MARKUP)
    red.press("menu")
    yellow.sees("This is the menu")
    red.press("menu")
    yellow.sees("Buzz!")
    yellow.page.press("#guess", "Enter")
    yellow.sees(MARKUP)
    assert yellow.page.input_value("#guess") == ""
    assert "Jo<" not in red.all_it_was_sent()

    table.hear()
    yellow.page.reload()
    yellow.sees(MARKUP)
    assert table.hear() == []

    def stop():
        return table.public.waiting == "over" or table.daemon.handsets["p2"].guess is not None

    bot = table.daemon.table.session.playing.game.bot(1)
    while table.public.waiting != "over":
        yellow.guess_rightly()
        play_on(table, [red, yellow], bot, until=stop)
    assert table.public.winner == "p2"
    table.wait(30)
    red.sees("Yes")


def test_whoowasit_is_played_to_its_end(gather):
    table, red, yellow = gather(2, whoowasit=WhoowasitSettings(length="quick"))
    bot = start(table, "armory", red, yellow)
    play_on(table, [red, yellow], bot, until=lambda: table.public.waiting == "over")
    assert table.public.outcome in ("won", "lost")


def test_only_the_moderators_page_has_the_answer_and_no_other_can_press_for_it(gather):
    table, red, yellow, green = gather(3, whatzit=WhatzitSettings(judge=Judge.MODERATOR))
    to_a_puzzle(table, red, yellow, green)
    green.sees(answer_of(table))
    green.press("yes")
    yellow.press("p2")
    green.sees("No")
    assert answer_of(table) not in red.all_it_was_sent() + yellow.all_it_was_sent()

    verdict, buzz = table.a_tap("p3", "yes"), table.a_tap("p1", "p1")
    yellow.forge(type="Tap", button="yes", question=verdict.question)
    yellow.forge(type="Tap", button="p1", question=buzz.question)
    yellow.forge(type="Tap", button="yes", question=verdict.question, seat="p3")
    yellow.calls_again()
    yellow.press("repeat")
    assert (table.public.waiting, table.public.queue) == ("verdict", ("p2",))


def test_a_thumb_that_drums_or_loses_a_race_makes_no_choice(gather):
    table, red, yellow = gather(2)
    red.press("nursery")
    yellow.press("p2")
    red.catch_up()
    spot = red.aim_at("Join the game")
    with red.drumming(spot) as drum:
        drum()
        table.until(lambda: "p1" in table.public.positions)
        red.catch_up()
        for _ in range(4):
            drum()
    assert red.buttons_tapped() == ["nursery", "p1"]
    assert red.aim_at("Start the game") == pytest.approx(spot, abs=60)

    red.press("yes")
    table.wait(20)
    red.catch_up()
    red.page.mouse.move(*red.aim_at("Roll"))
    red.page.mouse.down()
    assert red.buttons_tapped()[-2:] == ["yes", "p1"], "a finger that stays down must roll"
    table.until(lambda: table.public.turn == "p2")
    red.page.mouse.up()
    while table.public.waiting == "first_roll":
        table.roll("white", "6" if table.public.turn == "p1" else "1")
    table.roll("white", "1")
    table.roll("black", "all")
    table.wait(12)
    spot = yellow.aim_at("Buzz!")
    red.press("p1")
    yellow.aim_at("Yes")
    assert yellow.aim_at("Buzz!") == pytest.approx(spot, abs=40)


def test_a_name_stays_text_and_a_seat_outlasts_its_server(gather, browser):
    table, red = gather(1)
    red.page.tap("#me")
    # As Android's keyboards can, in spite of `maxlength`.
    red.page.evaluate("document.querySelector('#name').value = 'Maximilianopolis'")
    red.tap_colour("p3")
    table.until(lambda: table.phones.names == {"p3": "Maximilianop"})
    red.page.tap("#me")
    red.sit("p4", MARKUP)
    table.until(lambda: table.phones.names == {"p4": MARKUP})
    red.sees(MARKUP)

    table.launch.line.hang_up()
    red.calls_again()
    red.sees(MARKUP)
    table.until(lambda: table.phones.awake == {"p4"})

    stranger = Phone(browser, table, table.addresses[-1].partition("#")[0])
    with closing(stranger.page.context):
        stranger.sees("Scan the code on the screen again")
        assert "Jo<" not in stranger.all_it_was_sent()


def test_a_spare_phone_is_told_to_press_menu_only_where_that_helps(gather, browser):
    table, red, yellow, green = gather(3, whatzit=WhatzitSettings(judge=Judge.MODERATOR))
    to_a_puzzle(table, red, yellow, green)
    green.sleep()
    spare = Phone(browser, table)
    with closing(spare.page.context):
        spare.sees("The Moderator's colour cannot be taken until this card is over.")
        assert "Menu" not in spare.page.inner_text("#choosing")
        assert spare.page.is_disabled("#colours button:has([src*=p3])")
        yellow.sleep()
        spare.sees("first press Menu")


def test_a_double_tap_does_not_reach_the_next_page(gather):
    table, red = gather(1)
    for button in "nursery", "p4":
        table.press(button)
    red.page.tap("#me")
    red.tap_colour("p4")
    yes = red.aim_at("Yes")
    red.tap("No")
    with red.drumming(red.aim_at("Blue\nplaying")) as drum:
        drum()
        drum(yes)
    assert [each["seat"] for each in red.said("Sit")] == ["p1"]


def test_a_second_yes_over_a_slow_link_asks_for_the_same_seat(gather, browser):
    (table,) = gather(0)
    for button in "nursery", "p2":
        table.press(button)
    spare = Phone(browser, table)
    with closing(spare.page.context):
        spare.tap_colour("p2")
        spare.lose("Sit")
        spare.tap("Yes")
        spare.tap("Yes")
        assert [each["seat"] for each in spare.said("Sit")] == ["p2", "p2"]


def test_a_phone_that_wakes_offers_no_key_until_it_has_found_the_table(gather):
    table, red = gather(1)
    red.sleep()
    assert red.page.inner_text("body").strip() == "Looking for the table…"
    red.page.wait_for_timeout(1000)
    table.until(lambda: not table.phones.awake)
    assert len(red.said("Hello")) == 1
    red.wake()
    red.press("nursery")


def test_a_keyboard_works_at_once_after_a_finger_has_slid(gather):
    _, red = gather(1)
    red.press("nursery")
    red.aim_at("Join the game")
    for event in "pointerdown", "pointercancel":
        red.page.dispatch_event("#prompt", event)
    red.page.press("#choices .coloured", "Enter")
    assert red.buttons_tapped() == ["nursery", "p1"]
