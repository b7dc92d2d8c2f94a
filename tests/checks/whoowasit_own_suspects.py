"""Whether careful bots win castles of made-up suspects as often as they win ours.

Each row is 25 castles on our board, whose traits are dealt at random.
"""

import argparse
import random
import sys

from pi_controller.core.structs import replace
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.games.whoowasit.castle import LEVELS, faults
from pi_controller.games.whoowasit.game import Whoowasit
from pi_controller.games.whoowasit.settings import WhoowasitSettings
from pi_controller.games.whoowasit.suspects import OPPOSITES
from tests.whoowasit.made_up import OWN_TRAITS, made_up
from tests.whoowasit.teams import GAME, played_by

MOST_POINTS_APART = 5
TRAITS = (*OPPOSITES, *(trait.name for trait in OWN_TRAITS))
# How many traits a castle uses. Four are the fewest that can tell ten people apart.
KINDS = {"4 traits": (4,), "5 or 6 traits": (5, 6), "7 to 13 traits": range(7, len(TRAITS) + 1)}


def any_castle(dice, counts):
    """Our rooms and levels, with made-up suspects whom the loader would take."""
    traits = dice.sample(TRAITS, dice.choice(counts))
    while True:
        castle = replace(GAME.castle, suspects=made_up(dice, traits), own_traits=OWN_TRAITS)
        if not next(faults(castle), None):
            return castle


def share_won(castles, level, games):
    """In percent. The castles take turns, and so do teams of one to four."""
    won = 0
    for seed in range(games):
        game = Whoowasit(WhoowasitSettings(), castles[seed % len(castles)])
        team = CarefulTeam(seed=-1 - seed - games, players=1 + seed % 4)
        won += played_by(team, seed, game, level=level).outcome == "won"
    return 100 * won / games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each kind and level")
    parser.add_argument("--castles", type=int, default=25, help="of each kind")
    args = parser.parse_args()
    ours = {level: share_won([GAME.castle], level, args.games) for level in LEVELS}
    print(f"{'ours':16}", *(f"{level} {won:5.1f}%     " for level, won in ours.items()))
    misses, dice = 0, random.Random(0)
    for kind, counts in KINDS.items():
        castles = [any_castle(dice, counts) for _ in range(args.castles)]
        cells = []
        for level in LEVELS:
            won = share_won(castles, level, args.games)
            missed = abs(won - ours[level]) > MOST_POINTS_APART
            misses += missed
            cells.append(f"{level} {won:5.1f}% {'MISS' if missed else '    '}")
        print(f"{kind:16}", *cells, flush=True)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
