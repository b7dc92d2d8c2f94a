"""The moat, the walls and the floors: all that is the same in every castle."""

import random
from collections.abc import Iterator

from pi_controller.art.drawing import Item, Shape
from pi_controller.art.geometry import Box, Point, between, polar
from pi_controller.art.palette import (
    BLUE,
    GOLD,
    INK,
    RED,
    ROOM_COLOURS,
    SHADOW,
    STONE,
    WATER,
    darker,
    lighter,
    mix,
)
from pi_controller.art.paths import circle, line, polygon, rectangle, star
from pi_controller.games.whoowasit.art.plan import TURRET
from pi_controller.games.whoowasit.art.rooms import BOARD, KEEP, STYLES, WALL, Floor

_OUTSIDE = KEEP.inset(-WALL)
_MORTAR = darker(STONE, 0.55)
STONES = (STONE, darker(STONE, 0.16), darker(STONE, 0.3))


def moat() -> Iterator[Item]:
    yield Shape(rectangle(BOARD, 24), WATER)
    ripples = "".join(
        f"M{x - 16:.0f} {y:.0f}Q{x - 8:.0f} {y - 8:.0f} {x:.0f} {y:.0f}"
        f"Q{x + 8:.0f} {y + 8:.0f} {x + 16:.0f} {y:.0f}"
        for x, y in _along_the_edges(BOARD.inset(20, 11), 95)
    )
    yield Shape(ripples, stroke=lighter(WATER, 0.65), width=3.5)


def walls() -> Iterator[Item]:
    """One slab of stones, on which the floors are then laid."""
    merlons = "".join(
        rectangle(Box.centred(at, 30, 24), 3) for at in _along_the_edges(_OUTSIDE, 56)
    )
    yield Shape(merlons, STONE, INK, 3)
    yield Shape(rectangle(_OUTSIDE), _MORTAR, INK, 4)
    floors = [style.walls.inset(WALL / 2) for style in STYLES.values()]
    chance = random.Random(1)
    by_tone = dict.fromkeys(STONES, "")
    for stone in _courses(_OUTSIDE, 40, 18):
        if not any(_is_inside(stone, floor) for floor in floors):
            by_tone[STONES[int(chance.random() * 3)]] += rectangle(stone.inset(1.3))
    yield from (Shape(path, tone) for tone, path in by_tone.items())


def floor(room: str, box: Box) -> Iterator[Item]:
    colour = ROOM_COLOURS[room]
    yield Shape(rectangle(box), colour)
    yield _pattern(STYLES[room].floor, box, colour)
    eaves = rectangle(Box(box.x, box.y, box.width, 9)) + rectangle(Box(box.x, box.y, 7, box.height))
    yield Shape(eaves, SHADOW)
    yield Shape(rectangle(box), stroke=INK, width=3.5)


def standing_place(room: str, box: Box) -> Iterator[Item]:
    """A rug on a fine floor, and a worn patch on a rough one."""
    colour = ROOM_COLOURS[room]
    if STYLES[room].floor in (Floor.FLAGS, Floor.TUFTS):
        pebbles = (cell.inset(2, 3) for cell in _courses(box, 42, box.height / 2))
        cobbles = "".join(
            rectangle(pebble, min(pebble.width, pebble.height) / 2.5) for pebble in pebbles
        )
        yield Shape(cobbles, lighter(colour, 0.6), darker(colour, 0.25), 2)
        return
    dye = mix(colour, RED if STYLES[room].floor is Floor.PLANKS else BLUE, 0.5)
    fringe = line(box.at(0, 0), box.at(0, 1)) + line(box.at(1, 0), box.at(1, 1))
    cloth = box.inset(6, 0)
    lozenges = (star(cell.centre, box.height / 4, 0.6, 4) for cell in cloth.inset(10).cells(4, 1))
    yield Shape(fringe, stroke=darker(dye, 0.1), width=10, dash=(3, 4), sharp=True)
    yield Shape(rectangle(cloth, 4), dye, darker(dye, 0.3), 2.5)
    yield Shape("".join(lozenges), lighter(dye, 0.7))


def turrets() -> Iterator[Item]:
    for corner in KEEP.corners:
        yield Shape(circle(corner, TURRET), STONE, INK, 4)
        yield Shape(
            circle(corner, TURRET - 7), stroke=_MORTAR, width=11, dash=(3, 14.6), sharp=True
        )
        yield Shape(circle(corner, TURRET - 13), RED, INK, 3)
        rim = [polar(corner, TURRET - 15, 30 * step) for step in range(12)]
        tiles = "".join(polygon(corner, rim[i], rim[i + 1]) for i in range(0, 12, 2))
        yield Shape(tiles, darker(RED, 0.25))
        yield Shape(circle(corner, 7), GOLD, INK, 3)


def _pattern(kind: Floor, box: Box, colour: str) -> Shape:
    joints = darker(colour, 0.11)
    if kind is Floor.CHECKS:
        columns, rows = round(box.width / 46), round(box.height / 46)
        cells = enumerate(box.cells(columns, rows))
        light = (cell for i, cell in cells if sum(divmod(i, columns)) % 2)
        return Shape("".join(map(rectangle, light)), lighter(colour, 0.55))
    if kind is Floor.TUFTS:
        chance = random.Random(2)
        plots = box.inset(14).cells(round(box.width / 62), round(box.height / 52))
        roots = (cell.at(chance.random(), chance.random()) for cell in plots)
        tufts = (
            line((x - 7, y - 8), (x, y), (x, y - 11), (x, y), (x + 7, y - 8)) for x, y in roots
        )
        return Shape("".join(tufts), stroke=darker(colour, 0.18), width=2.5)
    size = (150, 28) if kind is Floor.PLANKS else (70, 46)
    return Shape("".join(map(rectangle, _courses(box, *size))), None, joints, 2, sharp=True)


def _courses(area: Box, length: float, height: float) -> Iterator[Box]:
    """Rows of blocks, each row half a block along from the last."""
    count = round(area.width / length)
    length = area.width / count
    for index, row in enumerate(area.cells(1, round(area.height / height))):
        for step in range(count + index % 2):
            x = row.x + (step - index % 2 / 2) * length
            left, right = max(x, row.x), min(x + length, row.right)
            yield Box(left, row.y, right - left, row.height)


def _is_inside(stone: Box, box: Box) -> bool:
    return box.x < stone.x < box.right - stone.width and box.y < stone.y < box.bottom - stone.height


def _along_the_edges(box: Box, spacing: float) -> Iterator[Point]:
    corners = box.corners
    for start, end, side in zip(
        corners, corners[1:] + corners[:1], (box.width, box.height) * 2, strict=True
    ):
        count = round(side / spacing)
        yield from (between(start, end, step / count) for step in range(1, count))
