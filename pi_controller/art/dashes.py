"""Cuts an outline into dashes.

SDL's SVG reader can too, but it draws the last dash from memory that it has not set.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

from pi_controller.art.geometry import Point, between
from pi_controller.art.paths import line, trace


def dashed(path: str, pattern: Sequence[float]) -> str:
    """`pattern` is the lengths of dashes and gaps in turn. Each part of the path starts afresh."""
    dashes: list[str] = []
    for part in path.split("M")[1:]:
        points = list(trace(f"M{part}"))
        pieces = list(_cut(points + points[:1] if "Z" in part else points, pattern))
        dashes += (line(*piece) for piece in pieces[::2])
    return "".join(dashes)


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
