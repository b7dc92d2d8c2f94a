"""Checks that the median game of Whatzit? lasts 30 to 60 minutes for each of 3 to 6 players.

    python -m tests.checks.whatzit_length [--games N] [--track FILE] [--circle N] ...

The assumed times are in tests/whatzit/simulation.py, and the players' skill in the bots.

Each bot solves a card independently of the others, in 3 to 30 s and most often in 6. In the one
guess after a Solo, it has 0.7 of its usual chance. It guesses wrongly on 25% of cards, challenges
the leader outside the Circle, and takes the longest reward.
"""

import argparse
import statistics
import sys
from pathlib import Path

from pi_controller.core.controls import BUZZERS
from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.bots import AVERAGE, Bots
from pi_controller.games.whatzit.game import Whatzit
from pi_controller.games.whatzit.settings import WhatzitSettings
from pi_controller.games.whatzit.track import Track, load_track
from tests.whatzit.play import cards
from tests.whatzit.simulation import play_out

SHORTEST_MINUTES, LONGEST_MINUTES = 30, 60


def positive(text):
    if int(text) < 2:
        raise argparse.ArgumentTypeError("give a whole number, 2 or more")
    return int(text)


def chance(text):
    if not 0.01 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("give a chance from 0.01 to 1")
    return float(text)


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--games", type=positive, default=1000, help="for each number of players")
    add("--track", type=Path, help="a track file, instead of the standard one")
    add("--circle", type=positive, help="try the Winner's Circle on this space")
    add("--timer", type=positive, default=WhatzitSettings().timer_seconds, help="in seconds")
    add("--regular", type=chance, default=AVERAGE.regular, help="a player's chance to solve a card")
    add("--wicked", type=chance, default=AVERAGE.wicked, help="the same for a wicked card")
    return parser.parse_args()


def ending_at(track, circle):
    return Track(circle, {yellow: end for yellow, end in track.shortcuts.items() if end < circle})


def median_minutes(game, players, skill, games):
    """Prints the row for this many players."""
    seats = BUZZERS[:players]
    played = [play_out(game, Bots(seed, seats, skill), seed) for seed in range(games)]
    tenths = statistics.quantiles([outcome.minutes for outcome in played], n=10)
    turns = statistics.median(outcome.turns for outcome in played)
    starter_wins = statistics.mean(outcome.winner == outcome.starter for outcome in played)
    print(
        f"{players:>7}{tenths[4]:>16.1f}{tenths[0]:>11.0f} to {tenths[8]:<3.0f}"
        f"{turns:>14.0f}{starter_wins:>14.0%}",
        flush=True,
    )
    return tenths[4]


def main():
    args = parse_arguments()
    try:
        track = load_track(args.track)
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    track = ending_at(track, args.circle or track.circle)
    game = Whatzit(WhatzitSettings(timer_seconds=args.timer), track, cards())
    skill = replace(AVERAGE, regular=args.regular, wicked=args.wicked)
    print(f"{args.games} games each, {track.circle} spaces, {len(track.shortcuts)} shortcuts")
    print("players  median minutes  8 games out of 10  median turns  starter wins")
    medians = [median_minutes(game, players, skill, args.games) for players in range(3, 7)]
    fits = all(SHORTEST_MINUTES <= median <= LONGEST_MINUTES for median in medians)
    print(f"{'Every' if fits else 'MISS: not every'} median is 30 to 60 minutes.")
    return 0 if fits else 1


if __name__ == "__main__":
    sys.exit(main())
