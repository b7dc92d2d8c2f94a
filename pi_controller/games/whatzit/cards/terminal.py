"""A card as plain text, for a terminal.

A layout becomes blocks of text. Each effect and colour is acted out where it can be, and else
told in a footnote.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from msgspec import Struct

from pi_controller.games.whatzit.cards.card import Card
from pi_controller.games.whatzit.cards.layout import (
    Join,
    Joined,
    Part,
    Related,
    Repeated,
    Styled,
    Word,
    crossing_point,
    halves,
    in_order,
    in_working_order,
    pair,
    repeat_rows,
    scramble,
    spelling,
    unwrapped,
)
from pi_controller.games.whatzit.cards.notation import parse
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation, Shape


class Block(Struct, frozen=True):
    """`top` is the first line's row, counted down from the row that its neighbours are on.

    `stars` name the footnotes that tell what text cannot show, such as size or colour.
    """

    lines: tuple[str, ...]
    top: int = 0
    stars: frozenset[str] = frozenset()

    @property
    def width(self) -> int:
        return max(map(len, self.lines))

    @property
    def height(self) -> int:
        return len(self.lines)


# Things in a row that can still be taken one by one: usually the letters of a word.
Run: TypeAlias = list[Block]
# A block, with the column and row of its top left corner.
Placed: TypeAlias = tuple[Block, int, int]


def text(*lines: str) -> Block:
    return Block(lines, top=-(len(lines) // 2))


def lowered(block: Block, rows: int) -> Block:
    return Block(block.lines, block.top + rows, block.stars)


def centred(block: Block) -> Block:
    return Block(block.lines, -(block.height // 2), block.stars)


def paste(placed: Sequence[Placed]) -> Block:
    """One block, with the footnotes of them all."""
    cells = {
        (column + x, row + y): character
        for block, column, row in placed
        for y, line in enumerate(block.lines)
        for x, character in enumerate(line.ljust(block.width))
    }
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    lines = tuple("".join(cells.get((x, y), " ") for x in xs) for y in ys)
    return Block(lines, ys[0], frozenset().union(*(block.stars for block, _, _ in placed)))


def side_by_side(run: Run) -> Block:
    """Brackets show which part a footnote is about, unless it is about them all."""
    groups = [_abreast(list(group)) for _, group in groupby(run, lambda block: block.stars)]
    return groups[0] if len(groups) == 1 else _abreast(map(bracketed, groups))


def stack(blocks: Sequence[Block]) -> Block:
    if len({block.stars for block in blocks}) > 1:
        blocks = [bracketed(block) for block in blocks]
    width = max(block.width for block in blocks)
    placed, row = [], 0
    for block in blocks:
        placed.append((block, (width - block.width) // 2, row))
        row += block.height
    return centred(paste(placed))


def framed(block: Block, corners: str = "++++") -> Block:
    inner = bracketed(block)
    rule = "-" * (inner.width + 2)
    sides = (f"| {line.ljust(inner.width)} |" for line in inner.lines)
    return text(corners[0] + rule + corners[1], *sides, corners[2] + rule + corners[3])


def bracketed(block: Block) -> Block:
    if not block.stars:
        return block
    *lines, last = (f"[{line.ljust(block.width)}]" for line in block.lines)
    return Block((*lines, last + ",".join(sorted(block.stars))), block.top)


def _abreast(blocks: Iterable[Block]) -> Block:
    placed, column = [], 0
    for block in blocks:
        placed.append((block, column, block.top))
        column += block.width
    return paste(placed)


_ROUND_CORNERS = r"/\\/"
_ROOM_ON_A_RING = 16
# A footnote describes the look without naming it, since its name is often in the answer.
FOOTNOTES: dict[Effect | Colour, str] = {
    Effect.TIGHT: "is pressed together, with no room between the letters",
    Effect.UPSIDE_DOWN: "is rotated by 180 degrees",
    Effect.MIRRORED: "faces the opposite way, as in a looking glass",
    Effect.SIDEWAYS: "is rotated by 90 degrees",
    Effect.LEANING: "is at a slant, and about to topple",
    Effect.SHAKY: "is trembling",
    Effect.BIG: "is printed at twice the usual size",
    Effect.SMALL: "is printed at a fraction of the usual size",
    Effect.TALL: "has three times the usual height",
    Effect.FLAT: "looks as if it had been sat on",
    Effect.WIDE: "is pulled out to twice the usual breadth",
    Effect.THIN: "has very skinny letters",
    Effect.GROWING: "gets larger with each letter",
    Effect.SHRINKING: "gets tinier with each letter",
    Effect.SLICED: "looks as if a knife had passed along it",
    Effect.BROKEN: "has snapped, and has a jagged gap",
    Effect.HALF: "shows only its upper 50%",
    Effect.BOLD: "is in very fat, black type",
    Effect.FAINT: "is very pale",
    Effect.FADING: "gets paler with each letter",
    Effect.HOLLOW: "is an outline with nothing in it",
    Effect.SHADOWED: "casts a dark copy of itself on the ground",
    Effect.CROSSED: "has a large X drawn on it",
    Effect.STRUCK: "has a pen stroke along its middle",
    Colour.RED: "is the colour of a tomato",
    Colour.ORANGE: "is the colour of a carrot",
    Colour.YELLOW: "is the colour of a lemon",
    Colour.GREEN: "is the colour of a lawn",
    Colour.BLUE: "is the colour of a clear sky",
    Colour.PURPLE: "is the colour of a plum",
    Colour.PINK: "is the colour of a flamingo",
    Colour.BROWN: "is the colour of chocolate",
    Colour.GOLD: "is the colour of a winner's medal",
    Colour.RAINBOW: "has every colour of the spectrum",
    Colour.GREY: "is the colour of ash",
    Colour.WHITE: "is the colour of milk",
}


def encircle(run: Run, middle: Block | None = None) -> Block:
    """Clockwise from the top. A character is about half as wide as it is high."""
    middle = bracketed(middle or text(" "))
    widest, tallest = max(b.width for b in run), max(b.height for b in run)
    if widest * tallest > _ROOM_ON_A_RING:
        # A ring of such large things would run to thousands of lines.
        return framed(stack([side_by_side(run), middle]), _ROUND_CORNERS)
    rise = max(len(run) / 4 * max(tallest, widest / 2), middle.height / 2 + tallest + 1)
    reach = max(2 * rise, middle.width / 2 + widest + 3)
    placed = [(middle, -(middle.width // 2), -(middle.height // 2))]
    for i, block in enumerate(run):
        angle = math.tau * i / len(run)
        placed.append((block, round(reach * math.sin(angle)), round(-rise * math.cos(angle))))
    return centred(paste(placed))


def _follow(row_of: Callable[[int, int], float]) -> Callable[[Run], Run]:
    """Puts the i-th of n letters on the row that `row_of(i, n)` gives."""

    def follow(run: Run) -> Run:
        return [lowered(block, round(row_of(i, len(run)))) for i, block in enumerate(run)]

    return follow


def _spread(run: Run, gap: int) -> Run:
    padded = [
        Block(tuple(line + " " * gap for line in block.lines), block.top, block.stars)
        for block in run[:-1]
    ]
    return [*padded, run[-1]]


def _topped(mark: Callable[[int], list[str]]) -> Callable[[Run], Run]:
    """Adds the lines that `mark` makes for the thing's width, above it."""

    def top(run: Run) -> Run:
        block = bracketed(side_by_side(run))
        above = [line.center(block.width) for line in mark(block.width)]
        return [Block((*above, *block.lines), block.top - len(above))]

    return top


def _underlined(run: Run) -> Run:
    block = side_by_side(run)
    return [Block((*block.lines, "=" * block.width), block.top, block.stars)]


def _steps(run: Run) -> Run:
    treads = [stack([block, Block(("__|",), stars=block.stars)]) for block in run]
    return _follow(lambda i, n: n // 2 - i)(treads)


def _bent(run: Run) -> Run:
    along, down = halves(run)
    top = side_by_side(along)
    side = [(block, top.width - 1, top.height + i * block.height) for i, block in enumerate(down)]
    return [centred(paste([(top, 0, 0), *side]))]


def _split(run: Run) -> Run:
    first, second = halves(run)
    return [*first, text("  <-  ->  "), *second]


ACTED: dict[Effect | Colour, Callable[[Run], Run]] = {
    Effect.REVERSED: lambda run: run[::-1],
    Effect.SCRAMBLED: scramble,
    Effect.MISSING: lambda run: [text("_")] * len(run),
    Effect.UP: lambda run: [stack(run[::-1])],
    Effect.DOWN: lambda run: [stack(run)],
    Effect.RISING: _follow(lambda i, n: n // 2 - i),
    Effect.FALLING: _follow(lambda i, n: i - n // 2),
    Effect.STEPS: _steps,
    Effect.WAVY: _follow(lambda i, _: -math.sin(i * math.pi / 2)),
    Effect.ARCHED: lambda run: _follow(lambda i, n: -min(i, n - 1 - i, 2))(_spread(run, 1)),
    Effect.RING: lambda run: [encircle(run)],
    Effect.BENT: _bent,
    Effect.SCATTERED: lambda run: _follow(lambda i, _: i * 3 // 2 % 5 - 2)(_spread(run, 2)),
    Effect.SPACED: lambda run: _spread(run, 4),
    Effect.RAISED: _follow(lambda *_: -2),
    Effect.DROPPED: _follow(lambda *_: 2),
    Effect.SPLIT: _split,
    Effect.UNDERLINED: _underlined,
    Effect.TICKED: _topped(lambda _: ["(tick)"]),
    Effect.ARROW: _topped(lambda _: ["|", "v"]),
    Effect.HANGING: _topped(lambda width: ["=" * width, "|" * width]),
    Effect.BOXED: lambda run: [framed(side_by_side(run))],
    Effect.CIRCLED: lambda run: [framed(side_by_side(run), _ROUND_CORNERS)],
}


# How much of the card's spare room goes to the left of the puzzle, and how much above it.
_PLACES = {
    Place.TOP: (0.5, 0.0),
    Place.BOTTOM: (0.5, 1.0),
    Place.LEFT: (0.0, 0.5),
    Place.RIGHT: (1.0, 0.5),
    Place.CORNER: (1.0, 1.0),
    Place.EDGE: (1.0, 0.5),
}
_SPARE_COLUMNS, _SPARE_ROWS = 30, 6
_SHAPES = {
    Shape.LINE: "------------",
    Shape.POINTER: "-->",
    Shape.WATER: "~~~~~~~~~~~~",
    Shape.BARS: "|#|#|#|#|",
    Shape.BUBBLE: "<speech balloon>",
    Shape.BOLT: "<lightning>",
}
_SPACE = text("  ")


def as_text(card: Card) -> str:
    if card.picture:
        # The file's name may well be the answer.
        return f"Card {card.number} is a picture. See the screen or the puzzle book."
    layout = parse(card.layout)
    typist = _Typist()
    block = bracketed(typist.block(layout.part))
    if layout.place:
        block = _on_a_card(block, layout.place)
    notes = [f"[ ]{star} {note}" for note, star in typist.footnotes.items()]
    lines = [*block.lines, *([""] if notes else []), *notes]
    return "\n".join(line.rstrip() for line in lines)


def _on_a_card(block: Block, place: Place) -> Block:
    across, down = _PLACES[place]
    card = text(*[" " * (block.width + _SPARE_COLUMNS)] * (block.height + _SPARE_ROWS))
    column, row = round(across * _SPARE_COLUMNS), round(down * _SPARE_ROWS)
    if place is Place.EDGE:
        # Over the margin, to touch the frame.
        return paste([(framed(card), 0, 0), (block, column + 3, row + 1)])
    return framed(paste([(card, 0, 0), (block, column, row)]))


class _Typist:
    def __init__(self) -> None:
        self.footnotes: dict[str, str] = {}

    def block(self, part: Part) -> Block:
        return side_by_side(self._run(part))

    def _run(self, part: Part) -> Run:
        match part:
            case Word():
                return [text(letter if letter.isprintable() else "?") for letter in part.text]
            case Shape():
                return [text(_SHAPES.get(part, f"<{part}>"))]
            case Styled() | Repeated():
                return self._changed(part)
            case Related():
                return self._related(part)
            case Joined():
                return self._joined(part)

    def _changed(self, part: Part) -> Run:
        thing, changes = unwrapped(part)
        run = self._run(thing)
        for change in in_working_order(changes):
            if isinstance(change, int):
                run = [_repeated(side_by_side(run), change)]
            elif change in ACTED:
                run = ACTED[change](run)
            else:
                run = self._noted(run, FOOTNOTES[change])
        return run

    def _noted(self, run: Run, note: str) -> Run:
        star = self.footnotes.setdefault(note, f"*{len(self.footnotes) + 1}")
        return [Block(block.lines, block.top, block.stars | {star}) for block in run]

    def _joined(self, joined: Joined) -> Run:
        if joined.join is Join.STACKED:
            return [stack([self.block(part) for part in joined.parts])]
        gap = [_SPACE] if joined.join is Join.SPACED else []
        return [block for part in joined.parts for block in gap + self._run(part)][len(gap) :]

    def _related(self, related: Related) -> Run:
        first, second = self._run(related.first), self._run(related.second)
        one, other = side_by_side(first), side_by_side(second)
        match related.relation:
            case Relation.OVER | Relation.UNDER:
                upper, lower = in_order(related.relation, one, other)
                return [stack([upper, text(" "), lower])]
            case Relation.ON:
                return [stack([one, other])]
            case Relation.BESIDE:
                return [*first, _SPACE, *second]
            case Relation.BEFORE | Relation.AFTER:
                early, late = in_order(related.relation, first, second)
                both = side_by_side([*early, _SPACE, _SPACE, *late])
                return [stack([both, text(">".rjust(both.width, "-"))])]
            case Relation.APART:
                return [*first, text(" " * 24), *second]
            case Relation.AROUND:
                return [encircle(first, other)]
            case Relation.BEHIND:
                return [stack([*self._noted([one], "is partly hidden by the next line"), other])]
            case Relation.CROSSING:
                return [_crossing(related, one, stack(second))]
        return self._amid(related, first, second)

    def _amid(self, related: Related, first: Run, second: Run) -> Run:
        if related.relation is Relation.INSIDE and isinstance(related.second, Shape):
            outline = f"has a frame in the form of {side_by_side(second).lines[0]}"
            return self._noted([framed(side_by_side(first))], outline)
        if sides := pair(related.second):
            left, right = map(self._run, sides)
        else:
            left, right = (second,) * 2 if related.relation is Relation.BETWEEN else halves(second)
        middle = [stack(first)] if related.relation is Relation.THROUGH else first
        gap = _SPACE if related.relation is Relation.BETWEEN else text(" ")
        return [*left, gap, *middle, gap, *right]


def _repeated(block: Block, times: int) -> Block:
    copy = bracketed(block)
    rows = repeat_rows(times, (copy.width + 2) / (2 * copy.height))
    return stack([side_by_side([copy, _SPACE] * (count - 1) + [copy]) for count in rows])


def _crossing(related: Related, across: Block, down: Block) -> Block:
    column, row = crossing_point(spelling(related.first), spelling(related.second)) or (0, 0)
    return centred(paste([(across, 0, row), (down, column, 0)]))
