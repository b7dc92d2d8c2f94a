"""One player, against their own best."""

import pytest

from pi_controller.core.controls import button_for
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Result
from pi_controller.games.whatzit.settings import Length, WhatzitSettings
from pi_controller.games.whatzit.track import Track
from pi_controller.settings import Settings
from pi_controller.table.save import Records
from tests.table.tables import heard, press, restart
from tests.whatzit.play import HINT, Table

MOST_TURNS = 50


def alone(**settings):
    return Table(track=Track(12), **settings).start("p1")


def solve_all(table, white, hints=0):
    for _ in range(MOST_TURNS):
        table.show(white, "solo")
        table.press(*[HINT] * hints)
        table.solve("p1")
        if table.waiting == "over":
            return table.view.result.points
    pytest.fail("The game does not end.")


@pytest.mark.parametrize(("hints", "points"), [(0, 100), (1, 75), (3, 25)])
def test_the_same_solving_scores_the_same_whatever_the_dice_show(hints, points):
    assert [solve_all(alone(), white, hints) for white in (1, 6)] == [points, points]


def test_a_juniors_hints_are_free():
    assert solve_all(alone(junior=True), 6, hints=2) == 100


def test_a_missed_card_scores_nothing_and_nobody_else_is_spoken_of():
    table = alone()
    table.pass_turn(6)
    assert table.said[-1] == "unsolved_alone"
    assert solve_all(table, 6) == 50
    assert table.said == ["right", "wins_alone p1", "your_score 50"]


def test_undo_takes_back_the_marks_with_the_verdict():
    table = alone()
    table.show(3, "solo")
    table.solve("p1")
    table.press("undo", "no")
    assert solve_all(table, 6) == 66


def test_a_best_in_turns_is_kept_beside_the_best_in_points():
    records = Records({"p1": 1}, {"long": 9})
    for points in 60, 80, 70:
        records = records.adding(Result("p1", "long", points=points))
    assert [line.values for line in records.told("long")][1:] == [{"points": "80"}, {"turns": "9"}]


def win(table, *help_):
    """Returns what is said of the last card."""
    press(table, "p1", "yes")
    for _ in range(MOST_TURNS):
        table.roll("white", "6")
        table.roll("black", "solo")
        table.hear()
        press(table, "yes", *help_, "p1", "yes", "yes")
        if table.public.waiting == "reward":
            table.press(button_for(1))
        if table.public.waiting == "over":
            return heard(table)
    pytest.fail("The game does not end.")


def test_the_ending_sets_the_score_against_the_best():
    table = VirtualTable(Settings(whatzit=WhatzitSettings(length=Length.QUICK)), game="whatzit")
    first = win(table, HINT)
    assert "you scored 75" in first
    assert "best" not in first
    assert "everyone" not in first

    table = restart(table, game="whatzit")
    assert "new record" in win(table)
    assert table.daemon.status.scene.moment().best == 75

    table.press("yes")
    assert "best score so far is 100" in win(table, HINT)
