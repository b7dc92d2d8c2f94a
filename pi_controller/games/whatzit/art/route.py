"""Where each space lies on the board, and where each shortcut's arrow runs.

The road winds out along the bottom and back along the top. A shortcut that spans one bend is a
short bridge. The standard track's are chosen so.
"""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Final

from msgspec import Struct

from pi_controller.art.geometry import Box, Point, between, heading, polar
from pi_controller.games.whatzit.track import Track

BOARD: Final = Box(0, 0, 1560, 1100)
START_PAD: Final = Box(40, 910, 230, 160)
CIRCLE: Final = Box(22, 22, 270, 270)
# The middle line of the road keeps within this.
_FIELD = Box(410, 85, 1020, 930)
_HALF_GAP = 62
_WIDEST = 100
# The most spaces that each number of legs carries.
_LEGS = ((24, 1), (42, 3), (62, 5), (104, 7), (150, 9), (math.inf, 11))

# How far a bridge may bow out, as a share of its span.
_SWAYS = (0.12, -0.12, 0.24, -0.24, 0.4, -0.4)
_SAMPLES = 16


class Road:
    """A line measured by the distance along it."""

    def __init__(self, points: list[Point]) -> None:
        self.points = points
        self._marks = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(points))]
        self.length = self._marks[-1]

    def at(self, distance: float, aside: float = 0) -> Point:
        way = heading(self._on_line(distance - 8), self._on_line(distance + 8))
        return polar(self._on_line(distance), aside, way + 90)

    def _on_line(self, distance: float) -> Point:
        index = min(max(bisect_right(self._marks, distance), 1), len(self.points) - 1)
        start, end = self._marks[index - 1 : index + 1]
        fraction = (distance - start) / (end - start)
        return between(self.points[index - 1], self.points[index], fraction)


class Route(Struct, frozen=True):
    """In the coordinates of `track_board`."""

    road: Road
    width: float
    # The length of one space.
    step: float
    # The middle of every space, from the start to the Winner's Circle.
    centres: tuple[Point, ...]
    # The room inside each bend for a small picture.
    bends: tuple[Box, ...]

    @property
    def size(self) -> float:
        """The side of a square that fits on any space."""
        return min(self.width, self.step)

    def tile(self, space: int) -> list[Point]:
        """The outline of a space between the start and the Winner's Circle."""
        count = math.ceil(self.step / 10)
        marks = [(space - 1 + i / count) * self.step for i in range(count + 1)]
        right, left = ([self.road.at(m, side * self.width / 2) for m in marks] for side in (1, -1))
        return right + left[::-1]

    def beside(self, space: int, widths: float) -> list[Point]:
        """The points this far to the right and the left of the middle of a space."""
        return [self.road.at((space - 0.5) * self.step, s * widths * self.width) for s in (1, -1)]

    def piece_boxes(self, space: int, count: int, size: float = 64) -> list[Box]:
        """A square each for `count` pieces on one space. A crowd stands in a ring."""
        centre = self.centres[space]
        spread = 0 if count == 1 else size * (0.26 + 0.06 * count)
        places = (polar(centre, spread, 180 + 360 * i / count) for i in range(count))
        return [Box.centred(place, size) for place in places]


def track_route(track: Track) -> Route:
    return _route(track.circle)


@lru_cache(maxsize=2)
def _route(circle: int) -> Route:
    legs = next(legs for most, legs in _LEGS if circle <= most)
    pitch = _FIELD.width / (legs - 1) if legs > 1 else _FIELD.height
    width, radius = min(_WIDEST, pitch * 0.62), min(pitch / 2, _WIDEST)
    lower, bends = _lower_half(legs, pitch, radius)
    upper = [_mirrored(point) for point in reversed(lower)]
    start, end = (START_PAD.right, _FIELD.bottom), (CIRCLE.right - 4, _FIELD.y)
    road = Road([start, *lower, *upper, end])
    step = road.length / (circle - 1)
    middles = (road.at((space - 0.5) * step) for space in range(1, circle))
    centres = START_PAD.centre, *middles, CIRCLE.centre
    hollows = (
        Box.centred(at, 1.4 * (radius - width / 2)) for at in (*bends, *map(_mirrored, bends))
    )
    return Route(road, width, step, centres, tuple(hollows))


def _lower_half(legs: int, pitch: float, radius: float) -> tuple[list[Point], list[Point]]:
    top, bottom = _FIELD.centre[1] + _HALF_GAP + radius, _FIELD.bottom - radius
    xs = [_FIELD.right - pitch * leg for leg in reversed(range(legs))]
    points = _arc((xs[0] - radius, bottom), radius, 90, 0)
    bends = []
    for index, (left, right) in enumerate(pairwise(xs)):
        y, apex = (bottom, 90) if index % 2 else (top, 270)
        points += _arc((left + radius, y), radius, 180, apex)
        points += _arc((right - radius, y), radius, apex, 0 if index % 2 else 360)[1:]
        bends.append(((left + right) / 2, y))
    return points, bends


def _arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    return [polar(centre, radius, start + (end - start) * i / 24) for i in range(25)]


def _mirrored(point: Point) -> Point:
    return point[0], BOARD.height - point[1]


class Bridge(Struct, frozen=True):
    """A curve that bends towards `pull`."""

    tail: Point
    pull: Point
    tip: Point

    @property
    def length(self) -> float:
        return math.dist(self.tail, self.pull) + math.dist(self.pull, self.tip)

    def at(self, t: float) -> Point:
        return between(between(self.tail, self.pull, t), between(self.pull, self.tip, t), t)


def bridges(track: Track) -> list[Bridge]:
    route = track_route(track)
    shortcuts = [(int(start), end) for start, end in track.shortcuts.items()]
    ends = {space for shortcut in shortcuts for space in shortcut}
    return [_best(route, start, end, ends - {start, end}) for start, end in shortcuts]


def _best(route: Route, start: int, end: int, others: set[int]) -> Bridge:
    """A short curve that keeps clear of the numbers, and well clear of other arrows' ends."""
    berths = [(c, route.size * (0.95 if i in others else 0.6)) for i, c in enumerate(route.centres)]

    def cost(bridge: Bridge) -> float:
        points = [bridge.at(step / _SAMPLES) for step in range(1, _SAMPLES)]
        extent = Box.around(points)
        if not BOARD.inset(20).contains(extent):
            return math.inf
        reach = extent.inset(-route.size)
        near = [
            ((x, y), berth)
            for (x, y), berth in berths
            if reach.x < x < reach.right and reach.y < y < reach.bottom
        ]
        crowding = sum(max(0, berth - math.dist(p, c)) for p in points for c, berth in near)
        return 4 * crowding + bridge.length

    candidates = (
        Bridge(
            tail,
            polar(between(tail, tip), math.dist(tail, tip) * sway, heading(tail, tip) + 90),
            tip,
        )
        for tail in route.beside(start, 0.55)
        for tip in route.beside(end, 0.36)
        for sway in _SWAYS
    )
    return min(candidates, key=cost)
