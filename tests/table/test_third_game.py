"""The table needs nothing of a game but the interface."""

import pytest

from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Countdown, Step, TimeUp
from pi_controller.games.registry import GAMES, GameFolder
from pi_controller.sound.utterance import Kind
from tests.table.tables import heard, play_to_the_end, press, restart
from tests.twenty.game import Twenty


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "twenty", GameFolder("tests.twenty"))


def test_a_third_game_is_chosen_played_saved_and_finished():
    table = VirtualTable(seed=1)
    press(table, "chapel", "p4", "stable")
    assert (table.mock.display(), table.mock.lit()) == ("6", ["p4"])
    table = restart(table, "twenty")
    assert table.mock.display() == "6"
    assert int(play_to_the_end(table).mock.display()) >= 20


def test_a_game_with_no_script_is_announced_by_its_name():
    assert "Twenty." in heard(VirtualTable(seed=1))


class HurriedTwenty(Twenty):
    """It opens with a minute of clues, and is over after ten seconds at most."""

    def step(self, state, event):
        if isinstance(event, TimeUp):
            return Step(replace(state, total=20))
        clues = (say("whoowasit.clue", animal="owl", look="no_hat"),) * 25
        return replace(super().step(state, event), said=() if state.player else clues)

    def view(self, state):
        view = super().view(state)
        return replace(view, countdown=Countdown(1, 10) if view.dice else None)


@pytest.mark.parametrize(("rolls", "seconds"), [(4, 0), (0, 10)], ids=["a roll", "the timer"])
def test_whatever_ends_a_game_cuts_the_clues_short(monkeypatch, rolls, seconds):
    monkeypatch.setattr("tests.twenty.game.Twenty", HurriedTwenty)
    table = VirtualTable(game="twenty", seed=1)
    table.press("p1")
    for _ in range(rolls):
        assert table.daemon.status.caption.kind is Kind.CLUE
        table.roll("white", "6")
    table.wait(seconds)
    assert table.public.waiting == "over"
    assert table.daemon.status.caption.kind is Kind.PROMPT
