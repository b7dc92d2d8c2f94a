"""Paints the track. Pawns are put on top."""

import random
from collections.abc import Iterator
from itertools import cycle

from pi_controller.art.drawing import Anchor, Drawing, Item, Shape, group, place, rotated
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box, polar
from pi_controller.art.icons import arrow, icon
from pi_controller.art.lettering import label
from pi_controller.art.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SHADOW,
    SKY,
    WHITE,
    YELLOW,
    lighter,
)
from pi_controller.art.paths import circle, line, polygon, rectangle, star
from pi_controller.core.labels import Labels
from pi_controller.games.whatzit.art.poster import poster
from pi_controller.games.whatzit.art.route import (
    BOARD,
    CIRCLE,
    START_PAD,
    Bridge,
    Route,
    bridges,
    track_route,
)
from pi_controller.games.whatzit.track import Track

_BRIDGE_COLOURS = (RED, BLUE, GREEN, ORANGE, PINK, PURPLE)
_TRINKETS = ("light-bulb", "puzzle-piece", "rocket", "brain", "hourglass", "eyes", "kite")


def track_board(track: Track, labels: Labels) -> Drawing:
    route = track_route(track)
    middle = line(*route.road.points)
    spaces = range(1, track.circle)
    shortcuts = zip(bridges(track), cycle(_BRIDGE_COLOURS))
    items = (
        *puzzled_sky(BOARD),
        Shape(
            line(*((x + 5, y + 8) for x, y in route.road.points)), None, SHADOW, route.width + 12
        ),
        Shape(middle, stroke=NIGHT, width=route.width + 10, sharp=True),
        *_tiles(route, [space for space in spaces if track.is_white(space)], WHITE),
        *_tiles(route, [int(space) for space in track.shortcuts], YELLOW),
        *(place(icon(name), bend) for bend, name in zip(route.bends, cycle(_TRINKETS))),
        *_start(labels),
        *_winners_circle(route, labels),
        *_title(labels),
        *(_bridge(bridge, route.size, colour) for bridge, colour in shortcuts),
        *(_number(route, space, track.shortcut_from(space)) for space in spaces),
    )
    return Drawing(BOARD.width, BOARD.height, items)


def puzzled_sky(box: Box, spacing: float = 105) -> Iterator[Item]:
    """A pale ground strewn with question marks."""
    yield Shape(rectangle(box, spacing / 4), SKY)
    chance = random.Random(3)
    columns, rows = round(box.width / spacing), round(box.height / spacing)
    for cell in box.inset(spacing / 6).cells(columns, rows):
        centre = cell.at(0.2 + 0.6 * chance.random(), 0.2 + 0.6 * chance.random())
        size = spacing * (0.35 + 0.25 * chance.random())
        mark = label("?", Box.centred(centre, size), lighter(SKY, 0.5), Face.TITLE)
        yield rotated(mark, 70 * chance.random() - 35, centre)


def _tiles(route: Route, spaces: list[int], colour: str) -> Iterator[Item]:
    for space in spaces:
        yield Shape(polygon(*route.tile(space)), colour, NIGHT, route.size / 16)


def _number(route: Route, space: int, shortcut: int | None) -> Item:
    """A yellow space has an imp and says where it leads, so that it shows in grey."""
    square = Box.centred(route.centres[space], route.size)
    if shortcut is None:
        face: tuple[Item, ...] = (label(str(space), Box(14, 27, 72, 46), NIGHT, rim=WHITE),)
    else:
        face = (
            place(icon("imp"), Box(27, 8, 46, 46)),
            label(f"{space} » {shortcut}", Box(12, 58, 76, 30), rim=YELLOW),
        )
    return place(Drawing(100, 100, face), square)


def _bridge(bridge: Bridge, size: float, colour: str) -> Item:
    width = size * (0.19 if bridge.length > 2.5 * size else 0.26)
    return arrow(bridge.tail, bridge.pull, bridge.tip, width, colour)


def _start(labels: Labels) -> Iterator[Item]:
    yield Shape(rectangle(START_PAD, 34), WHITE, NIGHT, 10)
    yield Shape(rectangle(START_PAD.inset(14), 22), lighter(GREEN, 0.55))
    yield label(labels("whatzit.start"), START_PAD.inset(26, 50), WHITE, Face.TITLE, rim=INK)


def _winners_circle(route: Route, labels: Labels) -> Iterator[Item]:
    centre, radius = CIRCLE.centre, CIRCLE.width / 2
    x, y = centre
    gate = route.road.points[-1]
    carpet = rectangle(Box(x, gate[1] - route.width / 2, gate[0] - x, route.width))
    yield Shape(carpet, RED, NIGHT, 8)
    yield Shape(star(centre, radius + 12, 0.88, 20), ORANGE, NIGHT, 6)
    yield Shape(circle(centre, radius - 16), YELLOW, NIGHT, 6)
    lights = "".join(circle(polar(centre, radius - 28, 18 * i), 4.5) for i in range(20))
    yield Shape(lights, WHITE, GOLD, 1)
    yield place(icon("trophy"), Box.centred((x, y - 40), 104))
    name = Box.centred((x, y + 48.5), 180, 66)
    lines = labels("whatzit.winners_circle").split(maxsplit=1)
    for words, row in zip(lines, name.cells(1, len(lines) or 1), strict=False):
        yield label(words, Box.centred(row.centre, row.width, 35), face=Face.TITLE)


def _title(labels: Labels) -> Iterator[Item]:
    yield rotated(poster(labels("whatzit.title")).logo(Box(18, 430, 344, 116)), -6, (190, 488))
    yield place(icon("thinking-face"), Box(105, 310, 130, 130))
    key = Box(36, 620, 290, 220)
    yield Shape(rectangle(key, 20), "#ffffffd0", NIGHT, 3)
    rows = ((WHITE, "key_regular"), (YELLOW, "key_wicked"), (None, "key_shortcut"))
    for row, (colour, name) in zip(key.inset(12).cells(1, 3), rows, strict=True):
        sample = Box(row.x, row.y + 8, 48, 48)
        words = labels(f"whatzit.{name}")
        yield _sample(sample, colour)
        yield label(words, Box(row.x + 60, row.y + 20, row.width - 62, 24), anchor=Anchor.START)


def _sample(box: Box, colour: str | None) -> Item:
    if colour is None:
        return arrow(box.at(0.15, 0.5), box.centre, box.at(1, 0.5), 16, RED)
    imp = [place(icon("imp"), box.inset(6))] if colour == YELLOW else []
    return group(Shape(rectangle(box, 8), colour, NIGHT, 3), *imp)
