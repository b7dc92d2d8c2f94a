"""What each phone is offered, and what the table takes from it."""

import random

import pytest

from pi_controller.core.controls import BUTTONS, BUZZERS, ROOMS
from pi_controller.core.events import Guessed, Tapped
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.settings import Judge, Length, WhatzitSettings
from pi_controller.phones.wording import Wording
from pi_controller.table.handsets import Role
from pi_controller.table.phones import PATIENCE_SECONDS
from pi_controller.table.scene import Mode
from pi_controller.table.settings import RollSource
from tests.panels import MORNING
from tests.phones.hands import PhoneTable, answer_of, at_a_puzzle, with_phones
from tests.sound.card import NotingCard
from tests.table.tables import heard, press

QUICK = WhatzitSettings(length=Length.QUICK)
UNMODERATED = with_phones(whatzit=WhatzitSettings(judge=Judge.PLAYERS))
DICE_BOARD_AND_PHONES, ON_OR_OFF = ROOMS[3], ROOMS[6]


def shown(settings=UNMODERATED, **ways):
    table = at_a_puzzle(settings, **ways)
    table.press("yes")
    table.hear()
    return table


@pytest.mark.parametrize(
    ("game", "board"),
    [("whatzit", "printed"), ("whatzit", "screen"), ("whoowasit", "screen")],
)
def test_a_whole_game_is_played_on_phones_alone(game, board):
    table = PhoneTable(with_phones({"board": board}, whatzit=QUICK), BUZZERS, game=game)
    bot = table.daemon.table.session.playing.game.bot(1)
    for _ in range(1500):
        if table.public.waiting == "over":
            break
        table.play_by_phone(bot)
    assert table.public.waiting == "over"
    table.wait(40)
    table.tap("p2", "yes")
    assert table.public.waiting == "join"


@pytest.mark.parametrize("game", ["whatzit", "whoowasit"])
@pytest.mark.parametrize("rolls", [RollSource.CONTROLLER, RollSource.KEYED])
def test_whatever_is_tapped_the_table_takes_it_and_some_phone_can_go_on(game, rolls):
    table = PhoneTable(with_phones({"rolls": rolls}), BUZZERS[:3], game=game, output=NotingCard())
    luck = random.Random(1)
    for _ in range(120):
        table.wait(1.5)
        offered = [(seat, button) for seat in BUZZERS[:3] for button in table.keys(seat)]
        assert offered, table.public_data
        seat, button = luck.choice(offered)
        if table.keys(seat)[button].role is Role.JOIN and table.keys(seat)[button].marked:
            continue
        table.output.effects.clear()
        table.tap(seat, button)
        assert table.output.effects[0] != "nope", (button, heard(table))


def test_only_the_player_whose_turn_it_is_can_roll_or_move():
    table = PhoneTable(seats=("p1", "p2", "p5"), game="whoowasit")
    table.tap("p1", "p1")
    table.tap("p2", "p2", "yes")
    assert (table.keys("p1")["p1"].role, table.keys("p2")) == (Role.ROLL, {})
    table.roll("castle", "2")
    assert set(table.keys("p1", Role.CHOICE)) == set(table.public.reachable)
    assert table.keys("p2") == {}
    assert [seat for seat, each in table.daemon.handsets.items() if each.prompt] == ["p1"]
    assert [key.role for key in table.keys("p5").values()] == [Role.JOIN]
    assert "undo" in table.keys("p2", Role.TOOL)
    assert "undo" not in table.keys("p5", Role.TOOL)


def test_a_latecomer_joins_with_one_tap_from_the_menu_but_not_in_the_middle_of_a_race():
    table = shown(seats=("p1", "p5"))
    assert table.keys("p5") == {}
    table.press("menu")
    table.tap("p5", "p5")
    assert "Orange is in" in heard(table)
    assert table.daemon.status.scene.running_timer is not None
    assert "p5" in table.public.positions


def test_a_latecomer_joins_between_turns_for_as_long_as_there_is_room():
    table = PhoneTable(seats=("p5", "p6"), game="whoowasit")
    press(table, "p1", "p2", "p3", "yes")
    table.wait(90)
    assert table.keys("p6", Role.JOIN)
    table.tap("p5", "p5")
    assert table.public.players == ("p1", "p2", "p3", "p5")
    assert table.keys("p6") == {}


@pytest.mark.parametrize(("asleep", "typist"), [((), None), (("p2",), "p2")])
def test_a_player_whose_phone_is_flat_may_type_at_the_keyboard(asleep, typist):
    table = shown()
    table.seat("p2", asleep=asleep)
    table.press("p2")
    assert getattr(table.daemon.status.scene.typist, "player", None) == typist


def test_a_phone_cannot_press_what_only_another_seat_is_offered():
    table = shown(with_phones())
    table.tap("p2", "p2")
    table.hear()
    before = table.public
    for owner in "p1", "p3", "p4":
        for button in set(table.keys(owner)) - set(table.keys("p2")):
            table.send(replace(table.a_tap(owner, button), seat="p2"))
    for button in BUTTONS:
        table.send(Tapped("p6", button, 0, table.clock.now), 0)
    assert (table.public, heard(table), table.daemon.table.mode) == (before, "", Mode.PLAY)


def test_a_tap_on_a_page_that_is_out_of_date_does_not_answer_the_next_question():
    table = shown()
    buzz = table.a_tap("p2", "p2")
    table.type("p1", answer_of(table))
    assert (table.public.turn, table.public.waiting) == ("p2", "roll")
    table.wait(2)
    table.send(replace(buzz, at=table.clock.now))
    assert table.public.waiting == "roll"


def test_in_a_duel_the_challenger_picks_the_rival():
    table = at_a_puzzle(UNMODERATED, mode="duel")
    assert (set(table.keys("p1")), table.keys("p3")) == ({"p2", "p3", "p4"}, {})
    table.tap("p1", "p3")
    assert table.public.guessers == ("p1", "p3")


def test_only_the_moderator_is_sent_the_answer_and_is_not_told_to_look_for_it():
    table = at_a_puzzle()
    answer, said = answer_of(table), heard(table)
    assert "Blue, you are the Moderator. The answer is on your phone." in said
    assert "look up" not in said
    assert "code" not in said
    assert set(table.keys("p4", Role.CHOICE, Role.BUZZ)) == {"yes"}
    table.tap("p4", "yes")
    table.tap("p2", "p2")
    assert set(table.keys("p4", Role.CHOICE)) == {"yes", "no"}
    knowing = [seat for seat, each in table.daemon.handsets.items() if answer in repr(each)]
    assert knowing == ["p4"]
    assert answer not in repr(table.daemon.status)


def test_a_moderator_with_no_phone_is_told_where_the_answer_is_as_ever():
    table = at_a_puzzle(seats=("p1", "p2"))
    assert "look up card" in heard(table)
    assert not any(each.answer for each in table.daemon.handsets.values())


def test_a_wrong_guess_is_told_to_its_own_phone_alone():
    table = shown()
    table.type("p2", "a marmalade sandwich")
    knowing = [seat for seat, each in table.daemon.handsets.items() if "marmalade" in repr(each)]
    assert (knowing, heard(table)) == (["p2"], "")
    table.type("p2", answer_of(table))
    assert table.public.positions["p2"] > 0
    assert not table.daemon.handsets["p2"].wrong_guesses


def test_a_guess_that_is_too_soon_or_not_asked_for_is_dropped_in_silence():
    table = shown(mode="solo")
    table.send(Guessed("p2", answer_of(table), table.clock.now, table.daemon.handsets["p1"].guess))
    table.type("p1", "wrong", 0.5)
    table.type("p1", answer_of(table))
    assert (table.public.waiting, heard(table)) == ("guess", "")


def test_a_phone_names_its_room_where_the_buzzers_stand_for_rooms():
    table = PhoneTable(with_phones(wiring=MORNING.wiring), ("p1",), game="whoowasit")
    press(table, "p1", "p2", "yes")
    table.roll("castle", "2")
    assert table.daemon.status.scene.offered
    room = table.public.reachable[-1]
    table.tap("p1", room)
    assert table.public.pieces["p1"] == room


def test_a_phone_chooses_a_game_and_wakes_a_sleeping_table():
    table = PhoneTable(seats=("p3",))
    table.wait(600)
    assert table.daemon.table.mode is Mode.STANDBY
    table.tap("p3", *table.keys("p3", Role.WAKE))
    table.tap("p3", ROOMS[1])
    assert table.public.game == "whoowasit"


def test_a_game_is_still_under_way_while_the_menu_shows_the_code():
    assert not PhoneTable(game="whatzit").daemon.status.scene.phones.is_mid_game
    press(table := shown(), "menu")
    scene = table.daemon.status.scene
    assert (scene.is_open_to_phones, scene.phones.is_mid_game) == (True, True)


@pytest.mark.parametrize("game", ["whatzit", "whoowasit"])
def test_a_phone_that_changes_colour_before_the_start_leaves_no_pawn_behind(game):
    table = PhoneTable(seats=("p1", "p2"), game=game)
    table.tap("p1", "p1")
    table.tap("p2", "p2")
    table.seat("p3", "p2")
    table.tap("p3", "p3", "yes")
    assert set(table.daemon.status.scene.phones.playing) == {"p2", "p3"}


def test_a_player_whose_phone_only_goes_away_before_the_start_stays_in():
    table = PhoneTable(seats=("p1", "p2"), game="whatzit")
    press(table, "p1", "p2")
    table.seat("p1", "p2", asleep=["p1"])
    table.seat("p2")
    # A public table's new code empties every seat.
    table.seat()
    assert table.daemon.status.scene.phones.playing == ("p1", "p2")


def test_the_server_is_told_whose_seat_holds_an_answer_though_no_phone_is_in_it():
    table = at_a_puzzle(seats=("p1",))
    table.press("menu")
    wording = Wording(table.settings, table.daemon.announcer.narrator)
    assert wording.show(table.daemon.status.scene, table.daemon.handsets).confidants == ("p4",)


def test_phones_are_off_until_the_menu_turns_them_on_and_that_is_saved():
    settings = replace(with_phones(), table=replace(with_phones().table, phones=False))
    table = PhoneTable(settings)
    assert table.daemon.status.scene.phones is None
    press(table, "menu", DICE_BOARD_AND_PHONES, ON_OR_OFF)
    assert table.daemon.status.scene.is_open_to_phones
    assert "Scan the code" in heard(table)
    again = PhoneTable(settings, storage=table.storage)
    assert again.daemon.status.scene.phones is not None
    press(again, "menu", DICE_BOARD_AND_PHONES, ON_OR_OFF)
    again.seat("p1")
    assert (again.daemon.status.scene.phones, again.daemon.handsets) == (None, {})


def test_a_visitor_to_a_public_table_cannot_turn_them_on_and_an_earlier_choice_lapses():
    off = replace(with_phones().table, phones=False)
    table = PhoneTable(replace(with_phones(), table=off))
    press(table, "menu", DICE_BOARD_AND_PHONES, ON_OR_OFF)
    public = replace(with_phones(), table=replace(off, kiosk=True))
    table = PhoneTable(public, storage=table.storage)
    press(table, "menu", DICE_BOARD_AND_PHONES, ON_OR_OFF)
    assert table.daemon.status.scene.phones is None


def test_a_phone_is_not_offered_what_would_lock_it_out():
    table = PhoneTable(seats=("p1",))
    table.tap("p1", "menu")
    assert ROOMS[7] in table.daemon.status.scene.entries
    assert ROOMS[7] not in table.keys("p1")
    table.tap("p1", DICE_BOARD_AND_PHONES)
    assert ON_OR_OFF not in table.keys("p1")


@pytest.mark.parametrize(
    ("address", "advice"),
    [("http://192.0.2.7/", "same Wi-Fi"), ("", "not on a network"), (None, "could not get ready")],
)
def test_if_no_phone_arrives_the_table_says_once_what_to_try(address, advice):
    table = PhoneTable()
    table.seat(address=address)
    table.wait(3 * PATIENCE_SECONDS)
    assert heard(table).count(advice) == 1


def test_phones_come_and_go_with_no_word():
    table = shown()
    table.seat("p1", "p2", asleep=["p2"])
    table.seat("p1", "p2")
    assert heard(table) == ""
