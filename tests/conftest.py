import pytest

from pi_controller.core import progress
from pi_controller.games.registry import GAMES

OUR_GAMES = ("whatzit", "whoowasit")


@pytest.fixture(scope="session", autouse=True)
def added_games():
    """Most tests count on a menu of our two games, so a game that a maker has added is put aside.

    It is there for each test that is parametrized with it as `game`, and in any subprocess.
    """
    return {name: GAMES.pop(name) for name in list(GAMES) if name not in OUR_GAMES}


@pytest.fixture(autouse=True)
def _with_the_game_under_test(request, added_games, monkeypatch):
    parameters = request.node.callspec.params if hasattr(request.node, "callspec") else {}
    for name, folder in added_games.items():
        if parameters.get("game") == name:
            monkeypatch.setitem(GAMES, name, folder)


@pytest.fixture(autouse=True)
def _with_no_progress_shown(monkeypatch):
    """Or else what a command prints would depend on the speed of the machine."""
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
