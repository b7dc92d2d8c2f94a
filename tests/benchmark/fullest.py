"""The fullest table, with a screen and a camera. It needs the camera's extra.

Its memory is the sum of the processes' peaks, after a bot game of each kind with throws read from a
film.
"""

import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from pi_controller.games.registry import GAMES
from tests.benchmark import film
from tests.benchmark.contenders import Contender

LIMIT_MIB, LIMIT_WITH_PHONES_MIB = 250, 300
# The film pauses while no roll is awaited.
FILM_SECONDS_A_ROUND = 180


@contextmanager
def fullest_table(rounds, phones=False):
    with tempfile.TemporaryDirectory() as folder:
        video = film.of_throws(Path(folder), rounds * FILM_SECONDS_A_ROUND)
        command = sys.executable, "-m", "tests.benchmark.ours", "kiosk", "{folder}"
        with Contender(*command, FILM=str(video), PHONES="on" * phones) as table:
            yield table


def play_a_round(table):
    """Each game once. Counts what happened."""
    counts = sum(map(Counter, table.ask("game", len(GAMES))), Counter())
    assert all(counts[f"games of {game}"] for game in GAMES), counts
    assert counts["throws read"], counts
    assert not counts["throws missed"], counts
    return counts
