"""A small, immutable model of a vector drawing. `raster` and `pdf` paint it alike.

Colours are "#rrggbb", or "#rrggbbaa" to show through. Later items cover earlier ones.
"""

import math
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from pi_controller.art import paths
from pi_controller.art.font import EM, Face, glyphs, text_ink, text_width
from pi_controller.art.geometry import Box, Point, Transform


class Shape(Struct, frozen=True, omit_defaults=True):
    """A path from `paths`. Its stroke has round ends and corners, unless it is `sharp`."""

    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()
    sharp: bool = False
    even_odd: bool = False


class Anchor(Enum):
    """Which part of a text lies at its x."""

    START = 0.0
    MIDDLE = 0.5
    END = 1.0


class Text(Struct, frozen=True):
    """One line, with its baseline at y. A stroke is drawn behind the letters, as a rim."""

    text: str
    x: float
    y: float
    size: float
    fill: str | None = "#000000"
    face: Face = Face.BOLD
    anchor: Anchor = Anchor.START
    stroke: str | None = None
    width: float = 1

    @property
    def left(self) -> float:
        share = self.anchor.value
        return self.x - text_width(self.text, self.size, self.face) * share if share else self.x


class Picture(Struct, frozen=True):
    """A file, on white, centred in `box` and as large as fits. It cannot turn."""

    source: Path
    box: Box


class Group(Struct, frozen=True):
    """Only what lies inside the path `clip` shows. It is in the items' own coordinates."""

    items: "tuple[Item, ...]"
    transform: Transform = Transform()
    clip: str | None = None


Item: TypeAlias = Shape | Text | Picture | Group


class Drawing(Struct, frozen=True):
    """Items on a clear ground that runs from (0, 0) to (width, height)."""

    width: float
    height: float
    items: tuple[Item, ...]

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)


def group(*items: Item) -> Group:
    return Group(items)


def moved(item: Item, dx: float, dy: float) -> Group:
    return Group((item,), Transform.move(dx, dy))


def scaled(item: Item, sx: float, sy: float | None = None, about: Point = (0, 0)) -> Group:
    """A negative scale mirrors."""
    return Group((item,), Transform.scale(sx, sx if sy is None else sy, about))


def rotated(item: Item, degrees: float, about: Point = (0, 0)) -> Group:
    """Clockwise."""
    return Group((item,), Transform.rotate(degrees, about))


def clipped(item: Item, path: str) -> Group:
    return Group((item,), clip=path)


def place(drawing: Drawing, box: Box) -> Group:
    """Centres a whole drawing in `box`, as large as fits."""
    return Group(drawing.items, Transform.fit(drawing.box, box))


def bounds(item: Item) -> Box:
    """A box round all the ink."""
    return Box.holding(_inked((item,), Transform()))


def outlines(text: Text) -> Group:
    """The letters as shapes: every rim first, then every fill."""
    scale = text.size / EM
    pen = text.left
    rims, fills = [], []
    for glyph in glyphs(text.text, text.face):
        at = Transform(scale, 0, 0, scale, pen, text.y)
        if text.stroke:
            rims.append(Group((Shape(glyph.outline, None, text.stroke, text.width / scale),), at))
        if text.fill:
            fills.append(Group((Shape(glyph.outline, text.fill),), at))
        pen += glyph.advance * scale
    return group(*rims, *fills)


@lru_cache(maxsize=1024)
def opacity(colour: str | None) -> float:
    return int(colour[7:], 16) / 255 if colour and colour[7:] else 1


def texts(item: Item | Drawing) -> Iterator[Text]:
    """In the order that they are drawn."""
    waiting = [item]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Text):
            yield item
        elif isinstance(item, (Group, Drawing)):
            waiting += item.items[::-1]


def _inked(items: tuple[Item, ...], transform: Transform) -> list[Box]:
    """Boxes that hold their ink between them."""
    boxes = []
    for item in items:
        if isinstance(item, Group):
            inner = item.transform.then(transform)
            inked = _inked(item.items, inner)
            boxes += inked if item.clip is None else _shown(inked, item.clip, inner)
        elif isinstance(item, Picture):
            boxes.append(transform.box(item.box))
        elif box := _ink_of(item, transform):
            boxes.append(box)
    return boxes


def _ink_of(item: Text | Shape, t: Transform) -> Box | None:
    if isinstance(item, Text):
        ink = text_ink(item.text, item.size, item.face)
        if not ink.width:
            return None
        box = t.box(ink.moved(item.left, item.y))
    elif not item.path:
        return None
    elif t.b or t.c:
        # A turned outline takes less room than its turned box.
        box = Box.around(map(t.point, paths.trace(item.path)))
    else:
        box = t.box(paths.extent(item.path))
    if not item.stroke:
        return box
    rim = item.width / 2
    return box.inset(-rim * math.hypot(t.a, t.c), -rim * math.hypot(t.b, t.d))


def _shown(inked: list[Box], clip: str, transform: Transform) -> list[Box]:
    window = Box.around(map(transform.point, paths.trace(clip)))
    shown = Box.holding(inked).overlap(window) if inked else None
    return [shown] if shown else []
