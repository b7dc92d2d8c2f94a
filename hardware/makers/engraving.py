"""The names that the laser engraves. They are outlines, so the cutter needs no font."""

from collections.abc import Iterator
from typing import NamedTuple

from hardware.makers.files import LABELS
from hardware.makers.layout import Layout, Placed
from pi_controller.art.drawing import Anchor, Group, Item, Shape, Text, outlines, rotated
from pi_controller.art.font import CAP_HEIGHT
from pi_controller.art.geometry import Point, Transform
from pi_controller.art.paths import steps
from pi_controller.core.controls import number_on

SIZE = 5
# From the edge of a thing to the middle of its name.
_ASIDE = 4.5


class Name(NamedTuple):
    text: str
    at: Point


def title(button: str) -> str:
    number = number_on(button)
    return f"{number} {LABELS.button(button)}" if number else LABELS.button(button)


def names_on(layout: Layout, panel: str) -> Iterator[Name]:
    if panel == "top":
        yield from _names_on_top(layout)
    if panel == "floor":
        yield from (Name(board.name, board.at) for board in layout.boards)
    for opening in layout.openings:
        if opening.name and opening.wall == panel:
            along, up = opening.at
            yield Name(opening.name, (along, up + opening.size[1] / 2 + _ASIDE))
    for hole in layout.wall_holes:
        if hole.name and panel == "back":
            along, up = hole.at
            yield Name(title(hole.name), (along, up - hole.diameter / 2 - 2 * _ASIDE))


def engraving(layout: Layout, panels: list[Placed]) -> str:
    """An SVG group, with a path for each name."""
    paths = []
    for placed in panels:
        for name in names_on(layout, placed.panel):
            x, y = at = layout.onto_sheet(placed).point(name.at)
            text = Text(name.text, x, y + SIZE * CAP_HEIGHT / 2, SIZE, anchor=Anchor.MIDDLE)
            letters = _one_path(rotated(outlines(text), -placed.degrees, at), Transform())
            paths.append(f'<path d="{letters}"><title>{name.text}</title></path>\n')
    return f'<g id="engrave" fill="black">\n{"".join(paths)}</g>\n'


def _names_on_top(layout: Layout) -> Iterator[Name]:
    for button in layout.buttons:
        (x, y), away = button.at, button.rim / 2 + _ASIDE
        has_room_in_front = y - away - SIZE > -layout.inside[1]
        yield Name(title(button.name), (x, y - away if has_room_in_front else y + away))
    for room, (x, y) in layout.lit_rooms.items():
        yield Name(title(room), (x, y - layout.pixel_hole - 2 * _ASIDE))


def _one_path(item: Item, transform: Transform) -> str:
    if isinstance(item, Group):
        return "".join(_one_path(inner, item.transform.then(transform)) for inner in item.items)
    assert isinstance(item, Shape)
    return "".join(
        command + " ".join(f"{x:.2f} {y:.2f}" for x, y in map(transform.point, points))
        for command, points in steps(item.path)
    )
