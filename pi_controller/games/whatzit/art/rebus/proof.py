"""Finds the faults in a card that show only once it is drawn."""

import math
from collections.abc import Iterator, Sequence

from pi_controller.art.drawing import Group, Item, Text
from pi_controller.art.font import CAP_HEIGHT, UNKNOWN, missing
from pi_controller.core import progress
from pi_controller.core.errors import warn
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.cards.emoji import EMOJI, described
from pi_controller.games.whatzit.cards.layout import spelling
from pi_controller.games.whatzit.cards.mistake import Mistake
from pi_controller.games.whatzit.cards.notation import parse
from pi_controller.games.whatzit.cards.own import OwnCard, refuse

# As a share of the card's height. On a printed card 6 cm high, it is about 2 mm.
SMALLEST_CAP = 0.03


def refuse_faults(own: Sequence[OwnCard]) -> None:
    for each in own:
        if lacking := missing("".join((each.card.hint, *each.card.accept))):
            warn(f"{each.source}: the font has no {' '.join(lacking)}. Use other characters.")
    in_turn = progress.counted("Checking card", own)
    refuse(f"{each.source}: {fault}" for each in in_turn for fault in faults(each.card))


def faults(card: Card) -> Iterator[Mistake]:
    if lacking := missing(drawn_text(card)):
        yield _lack_in_layout(card, lacking)
    for column, text in ("answer", card.answer), ("explanation", card.explanation):
        if lacking := missing(text):
            yield Mistake(f"the font has no {' '.join(lacking)}. Use other characters.", column)
    if smallest_cap(card) < SMALLEST_CAP:
        message = "some letters come out too small to read. Use fewer, or start a new line with /."
        yield Mistake(message, "layout", length=len(card.layout))


def drawn_text(card: Card) -> str:
    return spelling(parse(card.layout).part) if card.layout else ""


def _lack_in_layout(card: Card, lacking: str) -> Mistake:
    if found := EMOJI.search(drawn_text(card)):
        sign = found[0]
        message = (
            f"there is no picture of {described(sign)}. Write a word in its place, "
            "or make the card from a picture of your own."
        )
    else:
        sign, message = lacking[0], f"the font has no {' '.join(lacking)}. Use other characters."
    return Mistake(message, "layout", max(0, card.layout.find(sign)), len(sign))


def warn_of_lacking_signs(card: Card) -> None:
    words = drawn_text(card), card.answer, *card.accept, card.explanation, card.hint
    if lacking := missing("".join(words)):
        warn(
            f"card {card.number}: the font has no {' '.join(lacking)}, "
            f"so {UNKNOWN} is drawn instead. Use other letters."
        )


def smallest_cap(card: Card) -> float:
    """The height of its smallest letters' capitals, as a share of the card's."""
    puzzle = Group(draw_puzzle(card, 1.5, 1).items)
    return min(cap_heights(puzzle), default=1)


def cap_heights(item: Item) -> list[float]:
    heights, waiting = [], [(item, 1.0)]
    while waiting:
        item, scale = waiting.pop()
        if isinstance(item, Text):
            heights.append(item.size * CAP_HEIGHT * scale)
        elif isinstance(item, Group):
            t = item.transform
            scale *= math.sqrt(abs(t.a * t.d - t.b * t.c))
            for inner in item.items:
                waiting.append((inner, scale))
    return heights
