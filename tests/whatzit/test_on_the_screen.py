"""Whole tables whose board is the screen, and which talk for as long as a real one."""

import pytest

from pi_controller.core.controls import BUZZERS, button_for
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whatzit.bots import Bots
from pi_controller.games.whatzit.settings import CardStyle, Judge, Length
from tests.checks.sofa import orders_to_move
from tests.panels import MORNING, USB
from tests.table.family import Family
from tests.table.tables import heard, press, restart, whatzit_before_the_reveal


def on_the_sofa(**whatzit):
    return replace(USB, whatzit=replace(USB.whatzit, **whatzit))


def test_there_is_no_moderator_unless_one_is_asked_for():
    assert whatzit_before_the_reveal(USB).public.moderator is None
    assert whatzit_before_the_reveal(on_the_sofa(judge=Judge.MODERATOR)).public.moderator == "p4"


def test_a_moderator_who_was_asked_for_in_the_menu_stays_through_a_restart():
    table = VirtualTable(USB, game="whatzit")
    press(table, "menu", button_for(7), button_for(1))
    session = restart(table).daemon.table.session
    assert session.chosen.options_for(session.games["whatzit"])["judge"] == "moderator"


def test_a_game_that_has_not_begun_follows_a_change_of_board():
    table = VirtualTable(game="whatzit", seed=1)
    press(table, "p1", "p2", "p3", "menu", button_for(4), button_for(6))
    table = restart(table, game="whatzit")
    table.press("yes")
    for face in "612":
        table.roll("white", face)
    assert (table.public.waiting, table.public.moderator) == ("roll", None)


def test_a_game_under_way_keeps_its_moderator_and_its_card_when_the_board_changes():
    table = whatzit_before_the_reveal()
    card = table.public.card
    press(table, "menu", button_for(4), button_for(6))
    assert (table.public.moderator, table.public.card) == ("p4", card)
    assert "a code" in heard(table)


def test_a_puzzle_shows_by_itself_with_all_its_time_and_can_be_buzzed_at_once():
    table = whatzit_before_the_reveal(USB)
    for _ in range(90):
        if not table.public.shown:
            table.wait(0.1)
    assert (table.public.shown, table.daemon.status.scene.seconds_left) == (True, 30)
    table.press("p2")
    assert table.public.queue == ("p2",)


def test_yes_skips_the_count():
    table = whatzit_before_the_reveal(USB)
    table.press("yes")
    table.wait(5)
    assert (table.public.waiting, table.daemon.status.scene.seconds_left) == ("guess", 25)


def test_the_count_waits_for_the_voice():
    family = Family(USB, "whatzit", 1)
    for button in "p1", "yes":
        family.choose(button)
    family.listen()
    family.table.roll("white", "1")
    family.table.roll("black", "all")
    family.listen()
    family.table.wait(2.5)
    assert not family.table.public.shown
    family.table.wait(1)
    assert family.table.public.shown


def test_drumming_on_a_buzzer_does_not_put_the_puzzle_off():
    table = whatzit_before_the_reveal(USB)
    press(table, *["p2"] * 18)
    assert table.public.shown


@pytest.mark.parametrize(
    "settings",
    [
        on_the_sofa(judge=Judge.MODERATOR),
        on_the_sofa(cards=CardStyle.LOOSE),
        replace(MORNING, whatzit=replace(USB.whatzit, judge=Judge.PLAYERS)),
    ],
)
def test_a_card_that_somebody_must_find_waits_for_yes(settings):
    table = whatzit_before_the_reveal(settings)
    table.wait(60)
    assert table.public.waiting == "reveal"


@pytest.mark.parametrize("button", ["menu", "speak"])
def test_a_question_holds_the_count(button):
    table = whatzit_before_the_reveal(USB)
    table.press(button)
    table.wait(20)
    assert not table.public.shown
    table.press("no")
    table.wait(9)
    assert table.public.shown


def test_after_a_restart_the_table_asks_for_yes_and_does_not_count():
    table = restart(whatzit_before_the_reveal(USB), game="whatzit")
    table.wait(20)
    assert not table.public.shown
    assert heard(table).endswith("Press yes when everyone is ready.")
    table.press("yes")
    assert table.public.shown


def test_nobody_is_told_to_move_a_pawn_even_by_undo_or_on_joining_late():
    table = whatzit_before_the_reveal(USB)
    press(table, "yes", "p2", "yes", "yes", "undo", "p3")
    press(table, "menu", button_for(10), "p1", "p5", "p1")
    told = heard(table)
    assert "Yellow is back on space 0" in told
    assert "Red is on space 1" in told
    assert "pawn" not in told


@pytest.mark.parametrize(("players", "judge"), [(1, None), (3, None), (3, Judge.MODERATOR)])
def test_a_whole_game_orders_no_move_and_shrinks_only_what_has_been_heard(players, judge):
    family = Family(on_the_sofa(judge=judge, length=Length.QUICK), "whatzit", 2)
    log = family.play(Bots(2, BUZZERS[:players]))
    assert orders_to_move(log) == []
    assert all(each.said.clips for each in log if each.said and each.said.text)
    first = [each.said.text for each in log if each.said and each.turn == 0]
    assert any(text.startswith("Get ready!") or "a code with the answer" in text for text in first)


def test_the_screen_tells_even_a_practised_moderator_what_to_press():
    family = Family(on_the_sofa(judge=Judge.MODERATOR, length=Length.QUICK), "whatzit", 2)
    table = family.play_until(
        Bots(2, BUZZERS[:3]), lambda scene: not scene.prompt or scene.public.waiting == "over"
    )
    assert table.public.waiting == "over"


def test_practised_players_hear_less_until_they_hesitate():
    table = whatzit_before_the_reveal(USB)
    for _ in range(3):
        table.hear()
        press(table, "yes", "p2", "yes", "yes")
        table.roll("white", "1")
        table.roll("black", "all")
    assert "Everyone can answer" not in heard(table)
    table.press("repeat")
    assert "Everyone can answer" in heard(table)
