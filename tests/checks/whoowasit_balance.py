"""How often each kind of team wins Whoowasit?, and how long a careful team takes.

Teams of one to four bots play in equal shares. They see only what is public, and forget nothing.
"""

import argparse
import statistics
import sys
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.games.whoowasit.castle import LEVELS
from pi_controller.games.whoowasit.game import load
from pi_controller.games.whoowasit.settings import Sections, WhoowasitSettings
from tests.whoowasit.teams import BoldTeam, RandomTeam, YoungFamily, played_by

TEAMS = {
    "careful": CarefulTeam,
    "bold": BoldTeam,
    "young family": YoungFamily,
    "random": RandomTeam,
}
# The least and the most that each should win, in percent.
BANDS = {
    ("careful", "easy"): (90, 100),
    ("careful", "medium"): (65, 85),
    ("careful", "hard"): (35, 60),
    ("young family", "easy"): (75, 100),
    **{("random", level): (0, 14.99) for level in LEVELS},
}
# The median length of a careful team's game. Easy has two rooms fewer, so it may be shorter.
FEWEST_TURNS = {"easy": 25, "medium": 30, "hard": 30}
MOST_TURNS = 45


def measure(game, team, level, games):
    """Teams of one to four take turns. The die's seed is not the deal's."""
    ends = [
        played_by(team(seed=-1 - seed - games, players=1 + seed % 4), seed, game, level=level)
        for seed in range(games)
    ]
    won = 100 * sum(end.outcome == "won" for end in ends) / games
    return won, statistics.median(end.turns_played for end in ends)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each team and level")
    parser.add_argument("--castle", type=Path, help="a castle file to try instead of ours")
    args = parser.parse_args()
    try:
        game = load(Sections(WhoowasitSettings(castle=args.castle)))
    except BadInput as error:
        parser.error(str(error))
    misses = 0
    for name, team in TEAMS.items():
        for level in LEVELS:
            won, turns = measure(game, team, level, args.games)
            least, most = BANDS.get((name, level), (0, 100))
            paced = name != "careful" or FEWEST_TURNS[level] <= turns <= MOST_TURNS
            verdict = "" if least <= won <= most and paced else "  MISS"
            misses += bool(verdict)
            print(f"{name:13} {level:7} won {won:5.1f}%  median {turns:g} turns{verdict}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
