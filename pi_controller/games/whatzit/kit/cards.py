"""The faces of a Whatzit? card. A white edge forgives sides that do not quite meet."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

from pi_controller.art.drawing import Anchor, Drawing, Item, Shape, group, place, rotated
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.lettering import label, paragraph
from pi_controller.art.palette import INK, NIGHT, SKY, SOFT_INK, WHITE, YELLOW, lighter
from pi_controller.art.paper.low_ink import Even
from pi_controller.art.paper.sheets import PrintJob
from pi_controller.art.paths import rectangle
from pi_controller.core.labels import Labels
from pi_controller.games.whatzit.art.poster import poster
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle, shade_is_a_clue
from pi_controller.games.whatzit.cards import Card, Deck

CARD: Final = Box(0, 0, 88, 63)
DECK_COLOURS: Final = {"regular": SKY, "wicked": YELLOW}
DECK_ICONS: Final = {"regular": "light-bulb", "wicked": "imp"}
_FRAME = CARD.inset(2.5)
_SPINE = Box(_FRAME.x + 0.9, _FRAME.y, 7.8, _FRAME.height)
_PALETTE = Box.centred(_SPINE.at(0.5, 0.22), 5)
_WINDOW = Box(_FRAME.x + 9.5, _FRAME.y + 2, _FRAME.width - 11.5, _FRAME.height - 4)
_PUZZLE = _WINDOW.inset(0.15)
_LARGE_WINDOW = Box(5, 5, _PUZZLE.width * 3.35, _PUZZLE.height * 3.35)
_LARGE = Box(0, 0, _LARGE_WINDOW.right + 30, _LARGE_WINDOW.bottom + 5)
# With low ink, letters are still dark enough to read across a table.
_PALER_LETTERS, _PALER_PICTURE = 0.4, 0.55


def card_front(card: Card, labels: Labels) -> Drawing:
    return Drawing(CARD.width, CARD.height, (_frame(card, labels), place(puzzle(card), _PUZZLE)))


def large_card(card: Card, labels: Labels) -> Drawing:
    """Its number is at both right-hand corners, which can be lifted without showing a puzzle."""
    spine = Box(_LARGE_WINDOW.right, 0, _LARGE.right - _LARGE_WINDOW.right, _LARGE.height)
    name = label(
        labels.word("whatzit.deck", card.deck).upper(), Box.centred(spine.centre, 70, 11), SOFT_INK
    )
    signs = {0.2: DECK_ICONS[card.deck]} | ({0.8: "artist-palette"} if card.needs_colour else {})
    items: tuple[Item, ...] = (
        Shape(rectangle(_LARGE, 9), DECK_COLOURS[card.deck], NIGHT, 0.5),
        Shape(rectangle(_LARGE_WINDOW, 5), WHITE, NIGHT, 0.3),
        *(label(str(card.number), Box.centred(spine.at(0.5, y), 24, 14)) for y in (0.07, 0.93)),
        rotated(name, 90, spine.centre),
        *(place(icon(sign), Box.centred(spine.at(0.5, y), 17)) for y, sign in signs.items()),
        place(puzzle(card), _LARGE_WINDOW),
    )
    return Drawing(_LARGE.width, _LARGE.height, items)


def card_back(card: Card, labels: Labels) -> Drawing:
    x, y, width = _WINDOW.x + 3, _WINDOW.y, _WINDOW.width - 6
    middle = Anchor.MIDDLE
    items = (
        _frame(card, labels),
        paragraph(card.answer, Box(x, y + 4, width, 22), 7.5, INK, Face.BOLD, middle),
        paragraph(
            also_right(card, labels), Box(x, y + 26, width, 8), 3.1, INK, anchor=middle, down=0
        ),
        Shape(rectangle(Box(x, y + 35, width, 16), 2), lighter(DECK_COLOURS[card.deck], 0.7)),
        paragraph(card.explanation, Box(x + 2, y + 36, width - 4, 14), 3.7, anchor=middle),
    )
    return Drawing(CARD.width, CARD.height, items)


def deck_cover(deck: Deck, labels: Labels) -> Drawing:
    """It lies on top of its deck, to hide the next puzzle."""
    items = (
        Shape(rectangle(_FRAME, 3.5), DECK_COLOURS[deck], NIGHT, 0.5),
        poster(labels("whatzit.title")).logo(Box(8, 7, 72, 22)),
        place(icon(DECK_ICONS[deck]), Box(12, 33, 20, 20)),
        label(labels.word("whatzit.deck", deck).capitalize(), Box(35, 37, 44, 12), face=Face.TITLE),
    )
    return Drawing(CARD.width, CARD.height, items)


def also_right(card: Card, labels: Labels) -> str:
    return labels("whatzit.also_right", answers="; ".join(card.accept)) if card.accept else ""


def running_head(name: str, cards: Sequence[Card], job: PrintJob, y: float) -> Item:
    box = Box(job.paper.upright.centre[0] - 85, y, 170, 5.4)
    span = job.labels(name, first=cards[0].number, last=cards[-1].number)
    return group(
        label(job.labels("whatzit.title"), box, SOFT_INK, Face.TITLE, Anchor.START),
        label(span, box, INK, Face.BOLD, Anchor.END),
    )


# Each is in several books, so there is room for every card that a table can have.
@lru_cache(maxsize=10_000)
def puzzle(card: Card, width: float = _PUZZLE.width, height: float = _PUZZLE.height) -> Drawing:
    drawn = draw_puzzle(card, width * 10, height * 10)
    paler = 0 if shade_is_a_clue(card) else _PALER_PICTURE if card.picture else _PALER_LETTERS
    return Drawing(drawn.width, drawn.height, (Even(drawn.items, paler=paler),))


def _frame(card: Card, labels: Labels) -> Item:
    ground, name, sign = _deck_frame(card.deck, labels.word("whatzit.deck", card.deck))
    return group(
        ground,
        label(str(card.number), Box(_SPINE.x, _SPINE.y + 4, _SPINE.width, 5)),
        name,
        *([place(icon("artist-palette"), _PALETTE)] if card.needs_colour else []),
        sign,
    )


@cache
def _deck_frame(deck: Deck, name: str) -> tuple[Item, Item, Item]:
    """What all of a deck's cards share: their ground, its name and its icon."""
    ground = group(
        Shape(rectangle(_FRAME, 3.5), DECK_COLOURS[deck], NIGHT, 0.5),
        Shape(rectangle(_WINDOW, 2), WHITE, NIGHT, 0.3),
    )
    words = label(name.upper(), Box.centred(_SPINE.centre, 30, 4.2), SOFT_INK)
    sign = place(icon(DECK_ICONS[deck]), Box(_SPINE.x, _SPINE.bottom - 10, _SPINE.width, 7.2))
    return ground, rotated(words, -90, _SPINE.centre), sign
