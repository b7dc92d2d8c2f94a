"""The marks and the wording that every page of the booklet is made of."""

from collections.abc import Iterable, Iterator, Sequence

from pi_controller.art.drawing import Anchor, Group, Item, Shape, bounds, group
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box, Point, Transform, heading, polar
from pi_controller.art.lettering import label, paragraph
from pi_controller.art.palette import GREEN, INK, RED, SOFT_INK, WHITE
from pi_controller.art.paths import circle, line, polygon, rectangle

METAL, PLASTIC, TERMINAL, BLACK = "#c9ccd3", "#44424d", "#7ccb8b", "#000000"
GREEN_BOARD, BLUE_BOARD, PLY, TAPE = "#e3f3e4", "#d9e7fb", "#f0dfbd", "#fff2b8"
# Of a wire.
THICKNESS = 1.3

Page = list[Item]


def solid(path: str, fill: str) -> Shape:
    return Shape(path, fill, INK, 0.3)


def block(box: Box, fill: str, radius: float = 0) -> Shape:
    return solid(rectangle(box, radius), fill)


def word(text: str, at: Point, size: float = 3.2, fill: str = INK) -> Item:
    return label(text, Box.centred(at, 180, size), fill)


def screw(at: Point) -> list[Item]:
    x, y = at
    return [
        solid(circle(at, 2), METAL),
        Shape(line((x - 1, y + 1), (x + 1, y - 1)), None, INK, 0.4),
    ]


def strand(route: Sequence[Point], colour: str, edge: str = INK) -> list[Item]:
    path = line(*route)
    return [Shape(path, None, edge, THICKNESS + 0.5), Shape(path, None, colour, THICKNESS)]


def arrow(start: Point, tip: Point) -> Item:
    back = heading(tip, start)
    head = polygon(tip, polar(tip, 2.6, back - 25), polar(tip, 2.6, back + 25))
    return group(Shape(line(start, polar(tip, 2, back)), None, INK, 0.5), Shape(head, INK))


def pointer(text: str, at: Point, tip: Point) -> Item:
    """Words above or below a thing, with an arrow to it."""
    x, y = at
    return group(word(text, at, 3.8), arrow((x, y + (3 if tip[1] > y else -3)), tip))


def verdict(is_right: bool, text: str, at: Point) -> Item:
    return word(f"{'Right' if is_right else 'Wrong'}: {text}", at, 4.4, GREEN if is_right else RED)


def fitted(items: Iterable[Item], box: Box) -> Group:
    """Centred in the box, and as large as fits."""
    whole = group(*items)
    return Group(whole.items, Transform.fit(bounds(whole), box))


def enlarged(items: Iterable[Item], times: float, origin: Point) -> Group:
    return Group(tuple(items), Transform(times, 0, 0, times, *origin))


def title(section: str, name: str, advice: str) -> list[Item]:
    return [
        label(section, Box(14, 10, 182, 4), SOFT_INK, anchor=Anchor.START),
        label(name, Box(14, 16, 182, 8), face=Face.TITLE, anchor=Anchor.START),
        paragraph(advice, Box(14, 26, 182, 11), 4.2, down=0),
    ]


def numbered(jobs: Sequence[str], top: float) -> Iterator[Item]:
    for row, job in enumerate(jobs):
        y = top + 15 * row
        yield solid(circle((18, y), 3.6), INK)
        yield word(str(row + 1), (18, y), 4.8, WHITE)
        yield paragraph(job, Box(26, y - 6.5, 170, 13), 4.6)
