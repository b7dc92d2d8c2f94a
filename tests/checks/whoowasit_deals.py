"""Solves many deals of Whoowasit?: each must be won, with every clue true.

The solver shares no code with the dealer, and never guesses.
"""

import argparse
import sys
from pathlib import Path

from pi_controller.core.errors import BadInput, Refused
from pi_controller.games.whoowasit.castle import LEVELS, load_castle
from tests.whoowasit.solver import Solver, without_stolen_time


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="for each level")
    parser.add_argument("--castle", type=Path, help="a castle file to check instead of ours")
    args = parser.parse_args()
    try:
        game = without_stolen_time(load_castle(args.castle))
    except BadInput as error:
        parser.error(str(error))
    faults = 0
    for level in LEVELS:
        turns = []
        for seed in range(args.deals):
            try:
                turns.append(Solver(game, level, seed).solve())
            except (AssertionError, Refused) as fault:
                faults += 1
                print(f"{level}, seed {seed}: {fault}")
        print(
            f"{level:7} won {len(turns)} of {args.deals}, in {max(turns, default=0)} turns at most"
        )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
