"""Measures the talk and the presses of whole games, at a television and on ten buttons.

    python -m tests.checks.sofa [--games N] [--only NAME] [--transcripts FOLDER]

Bots play a new table's first game, on usb.toml and on morning.toml. They hear every line to its
end before they press anything. Talk is the length of the clips.

A card takes four presses at the least: a roll, a buzz, Yes for the answer and Yes for the verdict.
"""

import argparse
import re
import sys
from itertools import groupby
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from pi_controller.core.controls import BUZZERS
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.bots import Bots
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.settings import Judge
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.games.whoowasit.settings import WhoowasitSettings
from tests.panels import MORNING, USB
from tests.table.family import Family, seconds
from tests.whoowasit.sofa import heights_in_the_line_up

CARDS_TO_LEARN = 6
WAYS_TO_HUNT = {}, {"mode": "classic"}, {"young_child": True}, {"length": "quick"}
AN_ORDER_TO_MOVE = re.compile(
    r"(^|[.,!?] |\band |\bthen )"
    r"(move|put|shut|turn over|swap places|go (back )?to (?!sleep)\w+|take (it|that))\b",
    re.IGNORECASE,
)


class Figure(NamedTuple):
    what: str
    value: float
    limit: float
    is_a_floor: bool = False

    @property
    def holds(self):
        return self.value >= self.limit if self.is_a_floor else self.value <= self.limit

    def __str__(self):
        limit = f"at {'least' if self.is_a_floor else 'most'} {self.limit:g}"
        return f"{'ok' if self.holds else 'MISS':5}{self.what:64}{self.value:6.1f}  {limit}"


def whatzit(settings, seed, players, judge):
    settings = replace(settings, whatzit=replace(settings.whatzit, judge=judge))
    return Family(settings, "whatzit", seed).play(Bots(seed, BUZZERS[:players]))


def whoowasit(settings, seed):
    return Family(settings, "whoowasit", seed).play(CarefulTeam(seed))


def talk(log):
    return sum(seconds(each.said) for each in log if each.said)


def presses(log):
    return sum(each.pressed is not None for each in log)


def talk_between_cards(log):
    """In seconds, from each verdict that ends a card until the next puzzle shows."""
    spells = [list(spell) for _, spell in groupby(log, key=lambda each: each.public.shown)]
    cards = list(zip(spells[1::2], spells[2:-1:2], strict=False))[CARDS_TO_LEARN:]
    return [talk(after) for card, after in cards if _is_a_verdict(card[-1])]


def presses_for_solved_cards(log):
    """Each from the roll to the prize."""
    turns = [list(turn) for _, turn in groupby(log, key=lambda each: each.turn)][CARDS_TO_LEARN:]
    return [presses(turn) for turn in turns if any(_is_a_verdict(e, ["yes"]) for e in turn)]


def _is_a_verdict(happening, buttons=("yes", "no")):
    return happening.public.waiting == "verdict" and happening.pressed in buttons


def orders_to_move(log):
    """A puzzle's answer, such as "Put two and two together", is no order."""
    answers = {card.answer for card in load_cards(CardSettings())}
    said = (each.said.text for each in log if each.said and each.said.text not in answers)
    return list(filter(AN_ORDER_TO_MOVE.search, said))


def whatzit_on_the_sofa(seeds, keep):
    unjudged = [whatzit(USB, seed, 1 + (seed + 2) % 4, Judge.PLAYERS) for seed in seeds]
    judged = [whatzit(USB, seed, 3 + seed % 2, Judge.MODERATOR) for seed in seeds]
    keep("whatzit-usb", unjudged[0])
    keep("whatzit-usb-moderator", judged[0])
    for who, logs in ("no Moderator", unjudged), ("a Moderator", judged):
        gaps = [gap for log in logs for gap in talk_between_cards(log)]
        yield Figure(f"seconds of talk from a verdict to the next puzzle, {who}", median(gaps), 7)
    counts = [count for log in unjudged for count in presses_for_solved_cards(log)]
    yield Figure("presses for a solved card, no Moderator", median(counts), 4)
    orders = max(len(orders_to_move(log)) for log in unjudged + judged)
    yield Figure("orders to move a piece in a game of Whatzit?", orders, 0)


def whoowasit_on_the_sofa(seeds, keep):
    ways = [WhoowasitSettings(**way) for way in WAYS_TO_HUNT]
    logs = [whoowasit(replace(USB, whoowasit=ways[seed % len(ways)]), seed) for seed in seeds]
    keep("whoowasit-usb", logs[0])
    orders = max(len(orders_to_move(log)) for log in logs)
    yield Figure("orders to move a piece in a game of Whoowasit?", orders, 0)
    shortest = min(heights_in_the_line_up())
    yield Figure("pixels of the shortest suspect in the line-up, at 1080p", shortest, 300, True)


def whoowasit_on_ten_buttons(seeds, keep):
    logs = [whoowasit(MORNING, seed) for seed in seeds]
    keep("whoowasit-morning", logs[0])
    a_turn = sum(map(presses, logs)) / sum(log[-1].turn for log in logs)
    yield Figure("presses for a turn of Whoowasit?, on ten buttons", a_turn, 4.5)
    yield Figure("minutes of talk in that game", mean(map(talk, logs)) / 60, 9)


# Each takes the seeds to play, and `keep(name, log)` for a game that is worth reading.
MEASURES = (whatzit_on_the_sofa, whoowasit_on_the_sofa, whoowasit_on_ten_buttons)


def transcript(log):
    return "".join(
        f"{each.said.voice}: {each.said.text}\n" if each.said else f"> {each.pressed}\n"
        for each in log
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=8, help="for each figure")
    parser.add_argument("--only", default="", help="a part of a measure's name, such as whatzit")
    parser.add_argument("--transcripts", type=Path, help="where to write a game of each kind")
    options = parser.parse_args()

    def keep(name, log):
        if folder := options.transcripts:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.txt").write_text(transcript(log), encoding="utf-8")

    measures = [each for each in MEASURES if options.only in each.__name__]
    if not measures or options.games < 1:
        parser.error(f"play at least one game of {', '.join(m.__name__ for m in MEASURES)}")
    misses = 0
    for measure in measures:
        for figure in measure(range(options.games), keep):
            print(figure, flush=True)
            misses += not figure.holds
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
