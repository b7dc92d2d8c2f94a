"""Simulates quick games, a junior among adults, and a player who guesses wildly to spoil cards.

    python -m tests.checks.ways_to_play [--games N]

The assumed times of Whatzit? are in tests/whatzit/simulation.py, and an adult's skill in the bots.

The lone visitor hears every word, and takes 2 s over each press.
"""

import argparse
import statistics
import sys

from pi_controller.core.controls import BUZZERS
from pi_controller.games.interface import Press, Seating, Wait
from pi_controller.games.whatzit.bots import AVERAGE, Bots, Skill
from pi_controller.games.whatzit.game import Whatzit
from pi_controller.games.whatzit.settings import Judge, Length, WhatzitSettings
from pi_controller.games.whatzit.state import Mode
from pi_controller.games.whatzit.track import load_track
from pi_controller.games.whoowasit.bots import CarefulTeam
from tests.whatzit.play import cards_for_all_ages
from tests.whatzit.simulation import play_out
from tests.whoowasit.teams import YoungFamily, played_by

SHORTEST_MINUTES, LONGEST_MINUTES = 8, 12
# Whoowasit?: joining and hearing the set-up, and then each turn with its talk.
SECONDS_TO_SET_OUT, SECONDS_A_TURN = 90, 40
CHILD = Skill(regular=0.2, wicked=0.05)
# With the hints, which are free on these cards.
CHILD_ON_A_JUNIOR_CARD = Skill(regular=0.8, wicked=0.6)
ADULT_ON_A_JUNIOR_CARD = Skill(regular=0.95, wicked=0.8)


class WithAChild(Bots):
    """Red is the child."""

    def move(self, public):
        if "p1" in public.positions and not public.juniors:
            return Seating("junior", "p1")
        return super().move(public)

    def skill_of(self, bot, public):
        if bot == "p1":
            return CHILD_ON_A_JUNIOR_CARD if public.junior else CHILD
        return ADULT_ON_A_JUNIOR_CARD if public.junior else AVERAGE


class SpoilsAllItCan(Bots):
    """Red says anything as soon as a shared card shows, and asks for the answer."""

    def move(self, public):
        if public.waiting == "guess" and "p1" in public.guessers and self.spoils(public):
            return Press("yes" if public.queue else "p1")
        return super().move(public)

    def spoils(self, public):
        return public.mode is not Mode.SOLO


class SpoilsOthersTurns(SpoilsAllItCan):
    def spoils(self, public):
        return public.turn != "p1"


class SpoilsOwnSolos(Bots):
    """Red thinks as long as it can, and then says anything, to keep a Solo from being stolen."""

    def move(self, public):
        move = super().move(public)
        is_stuck = isinstance(move, Wait) and not self._to_come and not public.queue
        return Press("p1") if is_stuck and public.guessers == ("p1",) else move


def whatzit(team, players, games, **settings):
    game = Whatzit(WhatzitSettings(**settings), load_track(None), cards_for_all_ages())
    return [play_out(game, team(seed, BUZZERS[:players]), seed) for seed in range(games)]


def quick_games(games):
    for players in range(1, 7):
        for judge in Judge if players > 2 else [Judge.PLAYERS]:
            played = whatzit(Bots, players, games, length=Length.QUICK, judge=judge)
            yield _length(f"Whatzit?, {players}, {judge.value}", [each.minutes for each in played])
    for name, team in ("careful", CarefulTeam), ("young family", YoungFamily):
        ends = [played_by(team(-1 - n, 1 + n % 4), n, length="quick") for n in range(games)]
        minutes = [(SECONDS_TO_SET_OUT + SECONDS_A_TURN * end.turns_played) / 60 for end in ends]
        won = statistics.mean(end.outcome == "won" for end in ends)
        yield _length(f"Whoowasit?, {name}, {won:.0%} won", minutes)


def shares(games):
    def share(team, players, judge=Judge.PLAYERS):
        """Red's wins, as a part of one in so many."""
        played = whatzit(team, players, games, judge=judge)
        return players * statistics.mean(each.winner == "p1" for each in played)

    for players in 2, 4, 6:
        for judge in Judge if players > 2 else [Judge.PLAYERS]:
            won = share(WithAChild, players, judge)
            yield f"A junior among {players}, {judge.value}: {won:.2f} of a fair share", won >= 0.5
        # The same seeds, so that their luck is not put down to spoiling.
        honest, two_errors = share(Bots, players), 2 * ((players - 1) / games) ** 0.5
        for team in SpoilsAllItCan, SpoilsOthersTurns, SpoilsOwnSolos:
            won = share(team, players)
            row = f"{team.__name__} among {players}: {won:.2f}, and {honest:.2f} if honest"
            yield row, won <= honest + two_errors


def _length(title, minutes):
    tenths = statistics.quantiles(minutes, n=10)
    told = f"{title}: {tenths[4]:.1f} minutes, 8 in 10 from {tenths[0]:.0f} to {tenths[8]:.0f}"
    return told, SHORTEST_MINUTES <= tenths[4] <= LONGEST_MINUTES


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500, help="for each row")
    games, misses = max(2, parser.parse_args().games), 0
    for check in quick_games, shares:
        for row, holds in check(games):
            print("ok  " if holds else "MISS", row, flush=True)
            misses += not holds
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
