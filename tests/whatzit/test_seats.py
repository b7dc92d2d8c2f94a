"""Juniors, players who come and go, and the quick game."""

import pytest

from pi_controller.games.interface import Choose, Seating
from pi_controller.games.whatzit.settings import Length
from pi_controller.games.whatzit.track import load_track, quick_track
from tests.table.tables import heard, press, restart, whatzit_at_first_turn
from tests.whatzit.play import HINT, REPLACE, SWAP, Table, cards_for_all_ages


def test_a_junior_draws_junior_cards_and_nobody_else_draws_the_new_ones():
    table = Table(cards_for_all_ages()).start("p1", "p2", "p3")
    table.reseat("junior", "p1")
    drawn = {"p1": set(), "p2": set(), "p3": set()}
    for _ in range(75):
        player = table.turn
        table.place(**{player: 0})
        drawn[player].add(table.pass_turn())
    assert {577, 578} <= drawn["p1"] <= {1, 2, 3, 4, 101, 577, 578, 579}
    assert max(drawn["p2"] | drawn["p3"]) < 577


def test_a_card_in_both_decks_is_not_played_twice_in_a_game():
    table = Table(cards_for_all_ages()).start("p1", "p2")
    table.reseat("junior", "p1")
    drawn = []
    for _ in range(10):
        table.place(p1=0, p2=0)
        drawn.append(table.pass_turn())
    assert len(set(drawn)) == 10


def test_a_junior_on_a_yellow_space_draws_a_wicked_junior_card():
    table = Table(cards_for_all_ages(), junior=True).start("p1", "p2")
    table.roll(5, "solo")
    assert table.card in (101, 579)


def test_with_a_moderator_a_junior_has_one_guess_before_any_adult(table):
    table.reseat("junior", "p1")
    table.show(2, "all")
    table.press("p2", "p3")
    assert table.prompt == ["junior_card", "one_guess p1", "judge p4"]
    assert table.refusal("magic") == "no_tie"
    table.press("no", "undo")
    assert table.queue == ("p1", "p2", "p3")
    table.press("yes")
    assert table.positions == {"p1": 4, "p2": 0, "p3": 0, "p4": 0}


def test_a_junior_is_called_only_once_and_may_still_buzz(table):
    table.reseat("junior", "p1")
    table.show(2, "duel", against="p2")
    table.press("p2", "no", "no", "p2", "p1")
    assert (table.queue, table.one_guess) == (("p2", "p1"), False)


def test_a_junior_who_buzzes_on_being_called_keeps_their_place(table):
    table.reseat("junior", "p1")
    table.show(2, "all")
    table.press("p2", "p1")
    assert (table.queue, table.prompt[0]) == (("p1", "p2"), "your_answer p1")


def test_juniors_race_each_other_as_adults_do(table):
    table.reseat("junior", "p1")
    table.reseat("junior", "p2")
    table.show(2, "all")
    table.press("p2")
    assert table.queue == ("p2",)
    table.press("p3")
    assert table.queue == ("p2", "p1", "p3")


def test_a_latecomer_starts_level_with_the_last_pawn(table):
    table.place(p1=9, p2=4, p3=7, p4=6)
    table.reseat("join", "p6")
    assert table.said == ["joined p6", "pawn_on p6 4"]
    table.roll(1, "all")
    assert table.moderator == "p6"


@pytest.mark.parametrize("seats", [("p1",), ("p1", "p2"), ("p1", "p2", "p4")])
@pytest.mark.parametrize("black", ["all", "solo"])
def test_a_latecomer_is_in_on_an_all_play_that_has_yet_to_show(seats, black):
    table = Table().start(*seats)
    table.roll(2, black)
    card = table.card
    table.reseat("join", "p3")
    assert ("p3" in table.guessers, table.card) == (black == "all", card)
    table.press("yes")
    table.reseat("join", "p5")
    assert "p5" not in table.guessers


def test_a_latecomer_is_in_on_the_card_that_replaces_an_all_play(table):
    table.show(2, "all")
    table.reseat("join", "p5")
    table.press(REPLACE, "yes")
    assert table.guessers == ("p1", "p2", "p3", "p5")


def test_an_adult_who_joins_takes_over_from_a_junior_moderator_with_a_fresh_card():
    table = Table().start("p1", "p2", "p3")
    for child in "p2", "p3":
        table.reseat("junior", child)
    table.roll(2, "all")
    seen = table.card
    table.reseat("join", "p4")
    assert (table.moderator, table.guessers) == ("p4", ("p1", "p2", "p3"))
    assert table.card != seen


def test_a_latecomer_has_no_part_in_a_tie(table):
    table.show(2, "all")
    table.press("p1", "p2", "magic")
    table.reseat("join", "p5")
    assert table.guessers == ("p1", "p2")


@pytest.mark.parametrize("seats", [("p1", "p2"), ("p1", "p2", "p3"), ("p1", "p2", "p3", "p4")])
@pytest.mark.parametrize("space", [1, 30])
def test_whoever_leaves_gets_their_place_back_however_late(seats, space):
    table = Table().start(*seats)
    table.place(**dict.fromkeys(seats, 7) | {"p2": space})
    table.reseat("junior", "p2")
    table.reseat("leave", "p2")
    table.pass_turn()
    table.restart()
    table.reseat("join", "p2")
    assert table.said == ["joined p2", f"pawn_on p2 {space}"]
    assert (table.positions["p2"], table.juniors) == (space, ("p2",))


def test_a_place_is_kept_for_one_game_only(table):
    table.place(p2=9)
    table.reseat("leave", "p2")
    table.new_game()
    assert table.start("p1", "p2").positions == {"p1": 0, "p2": 0}


def test_someone_who_left_before_the_start_is_a_latecomer():
    table = Table()
    table.press("p2")
    table.reseat("leave", "p2")
    table.start("p1").place(p1=9)
    table.reseat("join", "p2")
    assert table.positions["p2"] == 9


def test_changing_colour_gains_nothing():
    table = Table().start("p1", "p2")
    table.place(p1=20, p2=3)
    table.reseat("leave", "p2")
    table.reseat("join", "p3")
    assert table.positions == {"p1": 20, "p3": 3}


def test_a_pawn_that_left_long_ago_does_not_hold_a_latecomer_back(table):
    table.place(p1=20, p3=18, p4=19)
    table.reseat("leave", "p2")
    table.pass_turn()
    table.reseat("join", "p5")
    assert table.positions["p5"] == 18


@pytest.mark.parametrize("player", ["p1", "p2", "p4"])
def test_leaving_by_mistake_costs_neither_the_turn_nor_the_card(table, player):
    table.show(3, "all")
    table.press(HINT, "p2")
    before = table.view.public
    table.reseat("leave", player)
    table.reseat("join", player)
    assert table.view.public == before


def test_two_presses_on_the_players_page_change_nothing_even_across_a_restart():
    table = whatzit_at_first_turn()
    press(table, "p1", "menu", "dungeon")
    before = table.public
    table.press("p1")
    table = restart(table, "whatzit")
    press(table, "menu", "dungeon", "p1")
    assert f"Red, put your pawn on space {before.positions['p1']}" in heard(table)
    assert table.public == before


@pytest.mark.parametrize("solver", ["p1", "p2"])
@pytest.mark.parametrize("leaver", ["p1", "p2"])
def test_a_reward_is_neither_lost_nor_dodged_by_leaving(table, solver, leaver):
    table.place(p2=20)
    table.show(2, "duel", against="p2")
    table.solve(solver)
    table.reseat("leave", leaver)
    table.roll(1)
    table.reseat("join", leaver)
    spaces = {"p1": (20, 2), "p2": (2, 22)}[solver]
    assert (table.positions["p1"], table.positions["p2"]) == spaces


def test_a_bystander_who_leaves_does_not_disturb_the_reward(table):
    table.show(2, "duel", against="p2")
    table.solve("p2")
    table.reseat("leave", "p4")
    table.press(SWAP)
    assert table.positions == {"p1": 0, "p2": 2, "p3": 0}


def test_a_card_from_an_undone_roll_is_not_kept_for_one_who_is_no_longer_a_junior():
    table = Table([card for card in cards_for_all_ages() if card.number > 4], junior=True)
    table.start("p1").roll(1, "all")
    table.press("undo")
    table.reseat("junior", "p1")
    table.roll(1, "all")
    assert table.card < 577


def test_a_turn_can_be_skipped(table):
    table.reseat("skip")
    assert (table.waiting, table.turn) == ("roll", "p2")


def test_whoever_leaves_on_their_turn_passes_it_on(table):
    table.show(1, "all")
    table.reseat("leave", "p1")
    assert (table.turn, list(table.positions)) == ("p2", ["p2", "p3", "p4"])


def test_a_moderator_who_leaves_takes_the_card_along(table):
    table.show(2, "all")
    seen = table.card
    table.reseat("leave", "p4")
    assert (table.waiting, table.moderator, table.positions["p1"]) == ("reveal", "p3", 2)
    assert table.card != seen


def test_a_bystander_who_leaves_does_not_disturb_the_card(table):
    table.show(2, "solo")
    before = table.card, table.view.countdown
    table.reseat("leave", "p2")
    assert (table.card, table.view.countdown) == before


def test_the_last_two_judge_themselves():
    table = Table().start("p1", "p2", "p3")
    table.show(2, "solo")
    table.reseat("leave", "p2")
    assert table.said == ["left p2", "how_to_judge"]
    assert (table.waiting, table.moderator) == ("reveal", None)


def test_the_last_player_cannot_leave():
    assert Table().start("p1").refusal(Seating("leave", "p1")) == "last_player"


def test_a_quick_track_is_shorter_for_more_players_and_stays_when_they_leave():
    two = Table(length=Length.QUICK).start("p1", "p2")
    three = Table(length=Length.QUICK).start("p1", "p2", "p3")
    three.reseat("leave", "p3")
    assert three.track.circle < two.track.circle < load_track().circle


def test_the_length_is_chosen_before_the_game_begins():
    table = Table()
    table.press("p1")
    table.send(Choose("length", "quick"))
    table.press("yes")
    assert table.track == quick_track(1)
    assert f"quick_board {table.track.circle}" in table.said
    assert table.refusal(Choose("length", "full")) == "from_the_next_game"
