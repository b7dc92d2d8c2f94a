"""Whoever sits down: late buzzes, coming and going, records, and a public table."""

import pytest

from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Result
from pi_controller.games.whatzit.settings import Length, WhatzitSettings
from pi_controller.games.whoowasit.settings import WhoowasitSettings
from pi_controller.settings import Settings
from pi_controller.table.save import Records
from pi_controller.table.settings import RollSource, TableSettings
from tests.table.tables import (
    heard,
    play_to_the_end,
    press,
    restart,
    whatzit_at_first_turn,
    whatzit_before_the_reveal,
    whatzit_guessing,
    whoowasit_at_first_turn,
)

ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = [
    "nursery",
    "armory",
    "chapel",
    "courtyard",
    "blacksmith",
    "stable",
    "kitchen",
]
PLAYERS = "dungeon"
PUBLIC = Settings(table=TableSettings(kiosk=True))


def page(table):
    return table.daemon.status.scene.page


def alone_to_the_end(table, misses=0):
    """Red solves every card but the first `misses`."""
    while (public := table.public).waiting != "over":
        if public.waiting == "guess" and misses:
            misses -= 1
            press(table, "chest", "yes")
        elif public.waiting == "roll":
            table.roll("white", "2")
            table.roll("black", "solo")
        else:
            buzz = public.waiting == "guess" and not public.queue
            table.press("p1" if buzz else ONE if public.waiting == "reward" else "yes")
    return table


def alone():
    table = VirtualTable(Settings(whatzit=WhatzitSettings(length=Length.QUICK)), game="whatzit")
    press(table, "p1", "yes")
    return table


@pytest.mark.parametrize("rolls", [RollSource.CONTROLLER, RollSource.KEYED])
def test_a_buzz_just_after_zero_is_too_late_and_rolls_no_dice(rolls):
    table = whatzit_guessing(Settings(table=TableSettings(rolls=rolls)))
    table.wait(29.6)
    table.press("p2")
    assert "Too late!" in heard(table)
    assert (table.public.waiting, table.public.dice) == ("roll", {})
    table.wait(1)
    table.press("p2")
    assert table.public.dice


@pytest.mark.parametrize("after", [0.01, 0.3])
def test_menu_works_just_after_time_is_up(after):
    table = whatzit_guessing()
    table.wait(29.5 + after)
    assert table.public.waiting == "roll"
    table.press("menu")
    assert page(table) == "top"


def test_undo_works_just_after_time_is_up():
    table = VirtualTable(game="whatzit")
    press(table, "p1", "p2", "p3", "yes")
    for face in "6121":
        table.roll("white", face)
    table.roll("black", "solo")
    press(table, "yes", "p1", "no")
    while table.public.waiting == "guess":
        table.wait(0.05)
    table.hear()
    table.press("undo")
    assert "Too late" not in heard(table)
    assert table.public.queue[0] == "p1"


def test_a_buzz_that_loses_a_race_with_the_verdict_rolls_no_dice():
    table = whatzit_guessing()
    table.press("p1")
    table.mock.set_button("yes", True)
    table.wait(0.1)
    table.press("p2")
    assert (table.public.waiting, table.public.turn, table.public.dice) == ("roll", "p2", {})


def test_a_yes_that_just_misses_zero_is_no_verdict():
    table = VirtualTable(game="whatzit")
    press(table, "p1", "yes", "p1", "yes", "p1")
    table.wait(29.05)
    table.press("yes")
    assert table.public.waiting == "verdict"


@pytest.mark.parametrize("button", ["chest", "speak", "search"])
def test_a_double_tap_asks_for_help_once(button):
    once, twice = whatzit_guessing(), whatzit_guessing()
    once.press(button)
    for down in (True, False, True, False):
        twice.mock.set_button(button, down)
        twice.wait(0.06)
    assert twice.public == once.public


def test_a_double_tap_on_yes_does_not_give_up_a_card_or_judge_it():
    table = VirtualTable(game="whatzit")
    press(table, "p1", "yes", "p1", "yes", "p1")
    for down in (True, False, True, False):
        table.mock.set_button("yes", down)
        table.wait(0.06)
    assert table.public.waiting == "verdict"


def test_players_join_and_leave_by_their_buzzers_in_the_menu():
    table = whatzit_at_first_turn()
    press(table, "menu", PLAYERS, "p6", "p2", "menu")
    assert (page(table), list(table.public.positions)) == (None, ["p1", "p3", "p4", "p6"])


@pytest.mark.parametrize(("game", "moves"), [("whatzit", 60), ("whoowasit", 90)])
def test_leaving_and_coming_straight_back_changes_nothing_at_any_moment(game, moves):
    table = {"whatzit": whatzit_at_first_turn, "whoowasit": whoowasit_at_first_turn}[game]()
    match = table.daemon.table.session.match
    bot = match.game.bot(1)
    for move in range(moves):
        table.do(table.ask(bot))
        if match.over:
            break
        player = table.public.turn if move % 3 else "p2"
        press(table, "menu", PLAYERS)
        before = table.public, match.buttons, match.timer and match.timer.left(0)
        press(table, player, player)
        assert (table.public, match.buttons, match.timer and match.timer.left(0)) == before
        table.press("menu")


def test_whoever_comes_back_after_a_move_has_missed_the_turn():
    table = whoowasit_at_first_turn()
    press(table, "menu", PLAYERS, "p1", "menu")
    table.roll("castle", "2")
    press(table, "menu", PLAYERS, "p1", "menu")
    assert (table.public.turn, table.public.waiting) == ("p2", "room")


def test_a_latecomer_is_told_how_to_roll_until_they_have_rolled():
    table = whatzit_at_first_turn()
    press(table, "menu", PLAYERS, "p5", "menu")
    bot, told = table.daemon.table.session.match.game.bot(1), []
    while len(told) < 2:
        table.do(table.ask(bot))
        said, public = heard(table), table.public
        if (public.turn, public.waiting, public.dice) == ("p5", "roll", {}):
            told.append(said.endswith("Press your buzzer."))
    assert told == [True, False]


def test_skipping_the_turn_does_not_take_away_a_prize():
    table = whatzit_at_first_turn()
    table.roll("white", "2")
    table.roll("black", "duel")
    press(table, "p2", "yes", "p1", "yes")
    assert table.public.waiting == "reward"
    press(table, "menu", PLAYERS, ONE)
    assert (table.public.positions["p1"], table.public.turn) == (4, "p2")


def test_carrying_on_tells_nothing_twice():
    table = VirtualTable(game="whoowasit")
    table.press("p1")
    assert heard(restart(table)).count("Red has joined") == 1


def test_a_child_joins_as_a_junior():
    table = VirtualTable(game="whatzit")
    press(table, "p1", "menu", PLAYERS, TWO, "p2", "menu")
    assert (list(table.public.positions), table.public.juniors) == (["p1", "p2"], ("p2",))


def test_a_turn_is_skipped_from_the_menu():
    table = whoowasit_at_first_turn()
    press(table, "menu", PLAYERS, ONE)
    assert (page(table), table.public.turn) == (None, "p2")


def test_a_game_is_put_aside_for_the_other_and_both_outlast_a_restart():
    table = whatzit_before_the_reveal()
    race = table.public
    press(table, "menu", THREE, TWO, "p5", "yes")
    hunt = table.public
    table = restart(table)
    press(table, "yes", "menu", THREE, ONE, "yes")
    assert (page(table), table.public) == (None, race)
    press(table, "menu", THREE, TWO, "yes")
    assert (page(table), table.public) == (None, hunt)


def hard_hunt_put_aside(settings):
    """Its players have gone, and the table offers the games to whoever comes next."""
    table = VirtualTable(settings, game="whoowasit", seed=1)
    press(table, "menu", FIVE, THREE, "p1", "p2", "yes")
    hunt = table.public
    press(table, "menu", THREE, ONE, "menu", THREE)
    table.wait(200)
    table.hear()
    return table, hunt


@pytest.mark.parametrize(("settings", "level"), [(Settings(), "hard"), (PUBLIC, "easy")])
def test_whoever_opens_a_game_that_was_put_aside_may_start_afresh(settings, level):
    table, _ = hard_hunt_put_aside(settings)
    table.press(TWO)
    assert (page(table), table.mock.lit()) == ("resume", ["yes", "no"])
    assert "carry on" in heard(table)
    table.press("no")
    assert (page(table), table.public.waiting, table.public.pieces) == (None, "join", {})
    assert table.public.level == level


def test_undo_takes_back_a_stray_no_to_a_game_that_was_put_aside():
    table, hunt = hard_hunt_put_aside(Settings())
    press(table, TWO, "no", "undo")
    assert table.public == hunt


def test_starting_one_game_afresh_on_a_public_table_keeps_the_other():
    table, _ = hard_hunt_put_aside(PUBLIC)
    press(table, ONE, "p5", "yes")
    race = table.public
    press(table, "menu", THREE, TWO, "no", "menu", THREE, ONE, "yes")
    assert table.public == race


def test_a_game_that_is_named_at_the_start_resumes_without_asking():
    table, hunt = hard_hunt_put_aside(Settings())
    table = restart(table, "whoowasit")
    assert (page(table), table.public) == (None, hunt)


@pytest.mark.parametrize("finished", [True, False])
def test_nobody_is_asked_to_give_up_a_game_that_is_over_or_empty(finished):
    table = alone_to_the_end(alone()) if finished else VirtualTable(game="whatzit")
    press(table, "menu", THREE)
    assert page(table) == "games"


def test_yes_seats_the_last_games_players_in_either_game():
    table = play_to_the_end(whoowasit_at_first_turn())
    press(table, "menu", THREE, ONE)
    assert "same players" in heard(table)
    table.press("yes")
    assert list(table.public.positions) == ["p1", "p2"]


def test_a_new_best_is_announced_remembered_and_can_be_forgotten():
    table = alone_to_the_end(alone(), misses=3)
    assert "new record" not in heard(table)
    press(table, "yes", "yes", "yes")
    table = alone_to_the_end(restart(table, "whatzit"))
    assert "new record" in heard(table)
    press(table, "menu", PLAYERS, THREE)
    assert "Red has won twice!" in heard(table)
    press(table, FOUR, "yes", "menu", PLAYERS, THREE)
    assert "Nobody has won" in heard(table)


@pytest.mark.parametrize(
    ("kind", "turns", "is_a_record"),
    [("easy", 19, True), ("easy", 20, False), ("easy", 21, False), ("hard", 19, False)],
)
def test_only_a_quicker_win_of_the_same_kind_is_a_new_record(kind, turns, is_a_record):
    so_far = Records().adding(Result(winner="p1", kind="easy", score=20))
    news = so_far.news_of(Result(winner="p2", kind=kind, score=turns))
    assert [line.name for line in news] == ["table.new_best"] * is_a_record


def test_a_win_that_is_undone_is_not_recorded():
    table = alone_to_the_end(alone())
    press(table, "undo", "no", "menu", PLAYERS, THREE)
    assert "Nobody has won" in heard(table)


def records(table):
    table.hear()
    press(table, "menu", PLAYERS, THREE)
    told = [each.text for each in table.hear() if each.text.startswith(("Red has", "The quickest"))]
    table.press("menu")
    return told


WAYS_TO_THE_NEXT_GAME = {
    "yes": lambda table: press(table, "yes") or table,
    "yes and a restart": lambda table: press(table, "yes") or restart(table),
    "a restart": lambda table: restart(table, "whatzit"),
    "the menu": lambda table: press(table, "menu", THREE, ONE) or table,
}


@pytest.mark.parametrize("leave", WAYS_TO_THE_NEXT_GAME.values(), ids=WAYS_TO_THE_NEXT_GAME)
def test_undo_at_the_join_step_goes_back_to_the_winning_verdict(leave):
    table = alone_to_the_end(alone(), misses=3)
    first_win = records(table)
    press(table, "yes", "yes", "yes")
    finished, both_wins = alone_to_the_end(table).public, records(table)
    table = leave(table)
    assert (table.public.waiting, "undo" in table.mock.lit()) == ("join", True)
    assert records(table) == both_wins != first_win
    table.press("undo")
    assert (table.public, records(table)) == (finished, both_wins)
    press(table, "undo", "no")
    assert records(table) == first_win
    press(alone_to_the_end(table), "yes", "yes", "yes")
    assert records(table)[0] == both_wins[0]


def test_undo_removes_the_joiners_before_it_goes_back():
    table = alone_to_the_end(alone())
    press(table, "yes", "p2", "p3", "undo")
    assert list(table.public.positions) == ["p2"]
    table.press("undo")
    assert (table.public.waiting, table.public.positions) == ("join", {})
    press(table, "next", "next", "yes")
    assert table.public.waiting == "over"


def test_undo_does_not_go_back_past_a_game_that_has_begun():
    table = alone_to_the_end(alone())
    press(table, "yes", "p2", "yes", "menu", THREE, "yes", ONE, "undo")
    assert table.public.waiting == "join"


def test_going_back_does_not_bring_back_forgotten_wins():
    table = alone_to_the_end(alone())
    press(table, "yes", "menu", PLAYERS, FOUR, "yes", "undo")
    assert (table.public.waiting, records(table)) == ("over", [])
    press(table, "undo", "no")
    assert "Red has won" in records(alone_to_the_end(table))[0]


def test_a_choice_in_the_menu_lapses_when_its_setting_is_edited():
    def level_with(table, level):
        table = restart(table, "whoowasit", Settings(whoowasit=WhoowasitSettings(level=level)))
        press(table, "menu", THREE, TWO)
        return table.public.level

    table = VirtualTable(game="whoowasit")
    press(table, "menu", FIVE, TWO)
    assert [level_with(table, each) for each in ("easy", "hard")] == ["medium", "hard"]


def test_a_best_is_the_lowest_score_of_its_kind():
    records = Records()
    for kind, score in ("long", 9), ("long", 12), ("short", 4):
        records = records.adding(Result("p1", kind, score))
    assert records == Records({"p1": 3}, {"long": 9, "short": 4})


def test_a_public_table_plays_quick_games_unless_the_settings_say_otherwise():
    full = Settings(table=PUBLIC.table, whatzit=WhatzitSettings(length=Length.FULL))
    quick, usual = (VirtualTable(each, game="whatzit").public.track for each in (PUBLIC, full))
    assert quick.circle < usual.circle
    assert whoowasit_at_first_turn(PUBLIC).public.quick


def test_a_public_table_keeps_volume_rolls_and_service_from_visitors():
    table = whatzit_at_first_turn(PUBLIC)
    table.press("menu")
    assert list(table.daemon.status.scene.entries) == [
        ONE,
        THREE,
        FIVE,
        SIX,
        SEVEN,
        PLAYERS,
        "menu",
    ]


def test_someone_who_comes_to_an_abandoned_game_is_offered_a_new_one():
    table = whatzit_at_first_turn(PUBLIC)
    table.wait(200)
    table.press("p1")
    assert "Someone left this game unfinished" in heard(table)
    press(table, "no", ONE)
    assert table.public.positions == {}
    assert "same players" not in heard(table)


def test_the_timer_stays_paused_while_a_visitor_is_asked_about_a_game_left_in_the_menu():
    table = whatzit_guessing(PUBLIC)
    table.press("menu")
    table.wait(200)
    table.press("p1")
    table.wait(40)
    table.press("yes")
    assert (table.public.waiting, table.mock.display()) == ("guess", "30")


def test_whoever_buzzes_late_in_a_long_countdown_is_no_new_visitor():
    table = whatzit_guessing(
        Settings(table=PUBLIC.table, whatzit=WhatzitSettings(timer_seconds=240))
    )
    table.wait(200)
    table.press("p1")
    assert (page(table), table.public.queue) == (None, ("p1",))


def test_a_cleared_table_forgets_the_visitors_level_and_mode():
    table = VirtualTable(Settings(table=TableSettings(clear_game_minutes=10)), game="whoowasit")
    press(table, "menu", FIVE, THREE, "menu", SEVEN, TWO, "p1", "yes")
    assert (table.public.level, table.public.guided) == ("hard", False)
    table.wait(601)
    press(table, "yes", TWO)
    assert (table.public.level, table.public.guided) == ("easy", True)


@pytest.mark.parametrize("last_presses", [("yes",), ("menu", THREE)], ids=["again", "another"])
@pytest.mark.parametrize("seconds", [200, 400], ids=["lit", "dark"])
def test_visitors_who_finished_leave_nothing_to_the_next(last_presses, seconds):
    table = VirtualTable(PUBLIC, game="whoowasit", seed=1)
    press(table, "menu", FIVE, THREE, "p1", "p2", "yes")
    press(play_to_the_end(table), *last_presses)
    table.wait(seconds)
    table.hear()
    press(table, "repeat", TWO, "undo")
    assert (table.public.waiting, table.public.level) == ("join", "easy")
    assert "same players" not in heard(table)
