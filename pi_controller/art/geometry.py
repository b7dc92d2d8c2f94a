"""Points, boxes and transforms. x runs right and y runs down, on paper as on a screen."""

import math
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Point: TypeAlias = tuple[float, float]


class Box(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
        x, y = min(xs), min(ys)
        return cls(x, y, max(xs) - x, max(ys) - y)

    @classmethod
    def holding(cls, boxes: Iterable["Box"]) -> "Box":
        left = top = math.inf
        right = bottom = -math.inf
        for x, y, width, height in map(astuple, boxes):
            left = x if x < left else left
            top = y if y < top else top
            right = x + width if x + width > right else right
            bottom = y + height if y + height > bottom else bottom
        return cls(left, top, right - left, bottom - top) if left <= right else cls(0, 0, 0, 0)

    @classmethod
    def centred(cls, centre: Point, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        x, y, right, bottom = self.x, self.y, self.x + self.width, self.y + self.height
        return (x, y), (right, y), (right, bottom), (x, bottom)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + across * self.width, self.y + down * self.height

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def contains(self, other: "Box") -> bool:
        shared = self.overlap(other)
        return shared is not None and math.isclose(
            shared.width + shared.height, other.width + other.height, abs_tol=1e-6
        )

    def overlap(self, other: "Box") -> "Box | None":
        x, right = max(self.x, other.x), min(self.x + self.width, other.x + other.width)
        if x > right:
            return None
        y, bottom = max(self.y, other.y), min(self.y + self.height, other.y + other.height)
        return Box(x, y, right - x, bottom - y) if y <= bottom else None

    def cells(self, columns: int, rows: int) -> list["Box"]:
        """Equal parts, in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.x + column * width, self.y + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Transform(Struct, frozen=True):
    """An affine map, with its six numbers in the order that SVG and PDF use."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def move(cls, dx: float, dy: float) -> "Transform":
        return cls(e=dx, f=dy)

    @classmethod
    def scale(cls, sx: float, sy: float, about: Point = (0, 0)) -> "Transform":
        return cls(a=sx, d=sy)._about(about)

    @classmethod
    def rotate(cls, degrees: float, about: Point = (0, 0)) -> "Transform":
        """Clockwise."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return cls(cos, sin, -sin, cos)._about(about)

    @classmethod
    def fit(cls, source: Box, target: Box) -> "Transform":
        """Centres `source` in `target`, as large as fits without stretching."""
        scale = min(target.width / (source.width or 1), target.height / (source.height or 1))
        (sx, sy), (tx, ty) = source.centre, target.centre
        return cls(scale, 0, 0, scale, tx - sx * scale, ty - sy * scale)

    def then(self, outer: "Transform") -> "Transform":
        a, b, c, d, e, f = astuple(self)
        oa, ob, oc, od, oe, of = astuple(outer)
        return Transform(
            a * oa + b * oc,
            a * ob + b * od,
            c * oa + d * oc,
            c * ob + d * od,
            e * oa + f * oc + oe,
            e * ob + f * od + of,
        )

    def moved(self, dx: float, dy: float) -> "Transform":
        """This, and then a move."""
        return Transform(self.a, self.b, self.c, self.d, self.e + dx, self.f + dy)

    def point(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box round what this one becomes."""
        a, b, c, d, e, f = astuple(self)
        x, y, width, height = astuple(box)
        ax, cx, by, dy = a * width, c * height, b * width, d * height
        left = a * x + c * y + e + (ax if ax < 0 else 0) + (cx if cx < 0 else 0)
        top = b * x + d * y + f + (by if by < 0 else 0) + (dy if dy < 0 else 0)
        return Box(left, top, abs(ax) + abs(cx), abs(by) + abs(dy))

    def _about(self, centre: Point) -> "Transform":
        x, y = centre
        return Transform.move(-x, -y).then(self).moved(x, y)


def between(start: Point, end: Point, fraction: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """0 degrees is to the right, and 90 is down."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
