"""Outlines, written in SVG's path syntax with the absolute commands M, L, H, V, Q, C and Z.

They are plain strings, so adding two makes one outline with two parts.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import TypeAlias

from pi_controller.art.geometry import Box, Point, between, polar

# A command, of M, L, C and Z only, and its points.
Step: TypeAlias = tuple[str, tuple[Point, ...]]

_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
# How far along its tangent a cubic's handle lies, to make a quarter of a circle.
_KAPPA = 0.5523
# How much each of a cubic's four points pulls, at each eighth of the way between its ends.
_PULLS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    for t in (eighth / 8 for eighth in range(1, 8))
]


def line(*points: Point) -> str:
    return "M" + "L".join(map(_xy, points))


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def curve(start: Point, pull: Point, end: Point) -> str:
    return f"M{_xy(start)}Q{_xy(pull)} {_xy(end)}"


def rectangle(box: Box, radius: float = 0) -> str:
    return _rounded(box, radius, radius) if radius else polygon(*box.corners)


def ellipse(box: Box) -> str:
    return _rounded(box, box.width / 2, box.height / 2)


def circle(centre: Point, radius: float) -> str:
    return ellipse(Box.centred(centre, 2 * radius))


def arch(box: Box) -> str:
    """A doorway: square below and round above."""
    spring = box.y + box.width / 2
    left, top, right = (box.x, spring), box.at(0.5, 0), (box.right, spring)
    bends = _quarter(left, box.at(0, 0), top) + _quarter(top, box.at(1, 0), right)
    return f"{line(box.at(0, 1), left)}{bends}L{_xy(box.at(1, 1))}Z"


def star(centre: Point, radius: float, inner: float = 0.5, points: int = 5) -> str:
    radii = [radius, radius * inner] * points
    return polygon(*(polar(centre, r, 180 * i / points - 90) for i, r in enumerate(radii)))


@lru_cache(maxsize=4096)
def steps(path: str) -> tuple[Step, ...]:
    found: list[Step] = []
    here = start = (0.0, 0.0)
    for command, numbers in _commands(path):
        step = _step(command, numbers, here)
        found.append(step)
        here = step[1][-1] if step[1] else start
        start = here if command == "M" else start
    return tuple(found)


def trace(path: str) -> Iterator[Point]:
    """Points along the outline, close enough together to measure it by."""
    here = (0.0, 0.0)
    for command, points in steps(path):
        if command == "C":
            yield from _along_curve((here, *points))
        if points:
            here = points[-1]
            yield here


@lru_cache(maxsize=4096)
def extent(path: str) -> Box:
    return Box.around(trace(path))


def dashed(path: str, pattern: Sequence[float]) -> str:
    """`pattern` is the lengths of dashes and gaps in turn. Each part of the path starts afresh."""
    dashes: list[str] = []
    for part in path.split("M")[1:]:
        points = list(trace(f"M{part}"))
        pieces = list(_cut(points + points[:1] if "Z" in part else points, pattern))
        dashes += (line(*piece) for piece in pieces[::2])
    return "".join(dashes)


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for command, rest in _COMMAND.findall(path):
        numbers = list(map(float, _NUMBER.findall(rest)))
        # SVG lets the L be left out of lines that follow a move, and fontTools leaves it out.
        while command in "ML" and len(numbers) > 2:
            yield command, numbers[:2]
            command, numbers = "L", numbers[2:]
        yield command, numbers


def _step(command: str, numbers: list[float], here: Point) -> Step:
    match command, numbers:
        case "Z", []:
            return "Z", ()
        case "M" | "L", [x, y]:
            return command, ((x, y),)
        case "H", [x]:
            return "L", ((x, here[1]),)
        case "V", [y]:
            return "L", ((here[0], y),)
        case "Q", [px, py, x, y]:
            return "C", (between(here, (px, py), 2 / 3), between((x, y), (px, py), 2 / 3), (x, y))
        case "C", [ax, ay, bx, by, x, y]:
            return "C", ((ax, ay), (bx, by), (x, y))
    raise ValueError(f"{command} with {len(numbers)} numbers is not a path command")


def _along_curve(controls: tuple[Point, ...]) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = controls
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _PULLS
    ]


# Every card has the same frame.
@lru_cache(maxsize=256)
def _rounded(box: Box, rx: float, ry: float) -> str:
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    bends = (
        ((right - rx, y), (right, y), (right, y + ry)),
        ((right, bottom - ry), (right, bottom), (right - rx, bottom)),
        ((x + rx, bottom), (x, bottom), (x, bottom - ry)),
        ((x, y + ry), (x, y), (x + rx, y)),
    )
    return f"M{_xy((x + rx, y))}" + "".join(f"L{_xy(b[0])}{_quarter(*b)}" for b in bends) + "Z"


def _quarter(start: Point, corner: Point, end: Point) -> str:
    handles = between(start, corner, _KAPPA), between(end, corner, _KAPPA)
    return f"C{_xy(handles[0])} {_xy(handles[1])} {_xy(end)}"


def _xy(point: Point) -> str:
    return f"{point[0]:.2f} {point[1]:.2f}"


def _cut(points: list[Point], pattern: Sequence[float]) -> Iterator[list[Point]]:
    lengths = cycle(pattern)
    piece, left = points[:1], next(lengths)
    for point in points[1:]:
        while (distance := math.dist(piece[-1], point)) > left:
            cut = between(piece[-1], point, left / distance)
            yield [*piece, cut]
            piece, left = [cut], next(lengths)
        piece.append(point)
        left -= distance
    yield piece
