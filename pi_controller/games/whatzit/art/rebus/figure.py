"""Pieces of a puzzle, each with the room that it takes, and ways to put them together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from pi_controller.art.drawing import Group, Item, Shape, Text
from pi_controller.art.font import CAP_HEIGHT, Face, text_ink, text_width
from pi_controller.art.geometry import Box, Transform

# The height of an ordinary capital letter. Every length in a puzzle is on this scale.
CAP = 100
BLACK = "#1d1d28"
PAPER = "#ffffff"
PEN = 9
_SIZE = CAP / CAP_HEIGHT
_TRACKING = 5


class Ink(Struct, frozen=True):
    colour: str = BLACK
    # A light colour needs an edge to be read on white.
    edge: str | None = None
    face: Face = Face.BOLD
    # The layout chose the colour, so a picture takes it in place of its own.
    is_clue: bool = False
    is_bold: bool = False
    is_hollow: bool = False
    is_faint: bool = False

    @property
    def fill(self) -> str:
        return PAPER if self.is_hollow else self.colour

    @property
    def rim(self) -> tuple[str | None, float]:
        """The colour and width of the line round a letter."""
        if self.is_hollow:
            return self.edge or self.colour, 20 if self.is_bold else 9
        if self.is_bold:
            return self.colour, 13
        return self.edge, 5 if self.edge else 0


class Figure(Struct, frozen=True):
    """Figures in a row line up on y = 0, which runs through the middle of a capital letter."""

    item: Item
    box: Box

    def transformed(self, transform: Transform) -> "Figure":
        group = self._group()
        item = Group(group.items, group.transform.then(transform), group.clip)
        return Figure(item, transform.box(self.box))

    def moved(self, dx: float, dy: float) -> "Figure":
        group = self._group()
        item = Group(group.items, group.transform.moved(dx, dy), group.clip)
        return Figure(item, self.box.moved(dx, dy))

    def scaled(self, sx: float, sy: float | None = None) -> "Figure":
        return self.transformed(Transform.scale(sx, sx if sy is None else sy))

    def rotated(self, degrees: float) -> "Figure":
        return self.transformed(Transform.rotate(degrees, self.box.centre))

    def centred(self) -> "Figure":
        x, y = self.box.centre
        return self.moved(-x, -y)

    def clipped(self, path: str) -> "Figure":
        return Figure(Group((self.item,), clip=path), self.box)

    def _group(self) -> Group:
        """One group takes all of a figure's moves, since each level slows whoever walks it."""
        return self.item if isinstance(self.item, Group) else Group((self.item,))


# Things in a row that can still be taken one by one: usually the letters of a word.
Run: TypeAlias = list[Figure]


@lru_cache(maxsize=1024)
def letter(character: str, ink: Ink) -> Figure:
    rim, rim_width = ink.rim
    text = Text(character, 0, CAP / 2, _SIZE, ink.fill, ink.face, stroke=rim, width=rim_width)
    body = Box(0, -CAP / 2, text_width(character, _SIZE, ink.face), CAP)
    marks = Transform.move(0, CAP / 2).box(text_ink(character, _SIZE, ink.face))
    room = Box.around(body.corners + marks.corners)
    return Figure(text, room.inset(-(_TRACKING + rim_width) / 2, -rim_width / 2))


def gap(width: float) -> Figure:
    return Figure(Group(()), Box(0, 0, width, 0))


def stroke(path: str, box: Box, colour: str = BLACK, width: float = PEN) -> Figure:
    """A pen line that stays within `box`."""
    return Figure(Shape(path, stroke=colour, width=width), box.inset(-width / 2))


def overlay(figures: Iterable[Figure]) -> Figure:
    """All where they already are, the first at the back."""
    layers = list(figures)
    if len(layers) == 1:
        return layers[0]
    room = Box.holding([figure.box for figure in layers])
    return Figure(Group(tuple([figure.item for figure in layers])), room)


def lined_up(run: Sequence[Figure], spacing: float = 0) -> Run:
    placed, x = [], 0.0
    for figure in run:
        placed.append(figure.moved(x - figure.box.x, 0))
        x += figure.box.width + spacing
    return placed


def row(run: Sequence[Figure], spacing: float = 0) -> Figure:
    return overlay(lined_up(run, spacing))


def column(figures: Sequence[Figure], spacing: float) -> Figure:
    placed, y = [], 0.0
    for figure in figures:
        placed.append(figure.moved(-figure.box.centre[0], y - figure.box.y))
        y += figure.box.height + spacing
    return overlay(placed).centred()
