"""A long night of abuse: whole games with faults and kills, then a storm and an evening's play in
real time.

python -m tests.soak [--games N] [--minutes N] [--rounds N]
"""

import argparse
import logging
import multiprocessing
import sys
from collections import Counter

from tests.soak.abuse import Abuse
from tests.soak.storm import storm

SECONDS_A_GAME_AT_MOST = 120


def play(seed):
    logging.disable(logging.WARNING)
    try:
        return Abuse(seed).play()
    except Exception as error:
        error.add_note(f"in the game with seed {seed}")
        raise


def games(count):
    totals = Counter()
    with multiprocessing.Pool() as pool:
        results = pool.imap_unordered(play, range(count))
        for _ in range(count):
            totals += results.next(SECONDS_A_GAME_AT_MOST)
    print(f"{count:,} games ended, with no crash and no announced move lost unwarned:")
    for name, total in sorted(totals.items()):
        print(f"  {total:,} {name}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--minutes", type=float, default=20, help="of the storm")
    parser.add_argument("--rounds", type=int, default=10, help="of each game, in the evening")
    args = parser.parse_args()
    if args.games:
        games(args.games)
    if args.minutes and not storm(args.minutes):
        sys.exit(1)
    # Only now, or OpenCV would count in the storm's memory.
    from tests.soak.evening import evening

    if args.rounds and not evening(args.rounds):
        sys.exit(1)


if __name__ == "__main__":
    main()
