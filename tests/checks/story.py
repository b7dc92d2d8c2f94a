"""Measures how fresh Whoowasit? stays over five games at one table, and who does the talking.

    python -m tests.checks.story [--tables N] [--transcripts FOLDER]

Three careful bots play the easy game, and the table is restarted between games. The story is all
that anyone but the cat and the host says. Its words count as heard before if their whole sentence
was said in an earlier game, by anyone. Minutes are those of every clip, with nothing cut short.
"""

import argparse
import re
import sys
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from pi_controller.daemon.storage import StateFolder
from pi_controller.daemon.virtual import VirtualTable
from tests.sound import games

GAMES = 5
GUIDES = ("cat", "host")
LONG_SENTENCE = 4
MOST_HEARD_BEFORE = {2: 0.25, 5: 0.60}
MOST_FROM_GUIDES = 0.60
MOST_REPEATS = 6
MOST_MINUTES = 14


def evenings(seed):
    """All that is said in each game, on one state folder."""
    with TemporaryDirectory() as folder:
        return [_play(Path(folder), seed * GAMES + game) for game in range(GAMES)]


def _play(folder, seed):
    with closing(VirtualTable(game="whoowasit", seed=seed, storage=StateFolder(folder))) as table:
        bot = table.daemon.table.session.games["whoowasit"].bot(seed)
        while table.public.waiting != "over":
            table.do(table.ask(bot))
        return table.hear()


def sentences(utterances):
    """Each as a tuple of its words."""
    parts = (part for each in utterances for part in re.split(r"[.!?]+", each.text.lower()))
    return [tuple(words) for part in parts if (words := re.findall(r"[\w']+", part))]


def figures(played):
    """For each game: story heard before, the guides' share, the most repeats, and minutes."""
    heard, seconds = set(), cache(games.seconds)
    for said in played:
        everything = sentences(said)
        story = sentences(each for each in said if each.voice not in GUIDES)
        story_words = sum(map(len, story))
        yield (
            sum(len(sentence) for sentence in story if sentence in heard) / story_words,
            1 - story_words / sum(map(len, everything)),
            max(Counter(each for each in everything if len(each) >= LONG_SENTENCE).values()),
            sum(map(seconds, said)) / 60,
        )
        heard.update(everything)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=8, help="how many tables to average")
    parser.add_argument("--transcripts", type=Path, help="where to write the first table's games")
    options = parser.parse_args()
    tables = [evenings(seed) for seed in range(options.tables)]
    if options.transcripts:
        options.transcripts.mkdir(parents=True, exist_ok=True)
        for number, said in enumerate(tables[0], 1):
            text = "".join(f"{each.voice}: {each.text}\n" for each in said)
            (options.transcripts / f"game-{number}.txt").write_text(text, encoding="utf-8")
    print("game  heard before  cat and host  same sentence (worst)  minutes")
    passed = True
    for number, results in enumerate(zip(*map(figures, tables), strict=True), 1):
        stale, guides, repeats, minutes = map(mean, zip(*results, strict=True))
        worst = max(result[2] for result in results)
        print(f"{number:4}{stale:14.0%}{guides:14.0%}{repeats:15.1f} ({worst:2}){minutes:12.1f}")
        passed &= stale <= MOST_HEARD_BEFORE.get(number, 1) and worst <= MOST_REPEATS
        passed &= minutes <= MOST_MINUTES
    return passed and guides <= MOST_FROM_GUIDES


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
