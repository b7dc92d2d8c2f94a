"""What lies on a made-up table besides dice, and can be mistaken for them.

From far enough away, a tray with dice in it looks like a die. Clutter has corners, dots or both.
"""

import string
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from pi_controller.vision.boxes import Floats, Picture
from pi_controller.vision.training import paint
from pi_controller.vision.training.paint import floats


@dataclass
class Tray:
    depth: Floats  # for each pixel, how far inside the outer edge it is
    rim: float  # widths in pixels, of the rim's top and of the inner wall
    wall: float

    @property
    def box(self) -> Floats:
        left, top, width, height = cv2.boundingRect((self.depth > 0).astype(np.uint8))
        return floats([left, top, left + width, top + height])

    def holds(self, pixel: Floats, die_pixels: float) -> bool:
        x, y = pixel.astype(int)
        return bool(self.depth[y, x] > self.rim + self.wall / 2 + die_pixels / 2)


def any_tray(rng: Generator, size: int, whole: bool) -> Tray:
    """All of one, or else so close that only some of its rim shows."""
    radius = size * (rng.uniform(0.33, 0.48) if whole else rng.uniform(0.5, 1))
    middle = size / 2 + rng.uniform(-1, 1, 2) * abs(radius - size * (0.5 if whole else 0.3))
    # If every whole tray lay square to the picture, a die that did would be taken for one.
    x, y = axes(size, middle, rng.normal(0, 0.04 if whole and rng.random() < 0.4 else 1))
    outline = [circle, circle, _oblong, _oblong, _hexagon][rng.integers(5)]
    depth = outline(rng, x, y * rng.choice([1, rng.uniform(1, 1.35)]), radius)
    return Tray(floats(depth), *radius * rng.uniform(0.01, (0.1, 0.16)))


def axes(size: int, middle: Floats | tuple[float, float], angle: float) -> tuple[Floats, Floats]:
    """Each pixel's place, measured from the middle along turned axes."""
    steps = np.arange(size, dtype=np.float32)
    x, y = steps[None] - float(middle[0]), steps[:, None] - float(middle[1])
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return x * cos + y * sin, y * cos - x * sin


def circle(_rng: Generator, x: Floats, y: Floats, radius: float) -> Floats:
    return radius - np.sqrt(x * x + y * y)


def polygon(x: Floats, y: Floats, sides: int, radius: float) -> Floats:
    turns = np.arange(sides // 2, dtype=np.float32) * 2 * np.pi / sides
    return radius - np.max([abs(x * np.cos(turn) + y * np.sin(turn)) for turn in turns], axis=0)


def _oblong(rng: Generator, x: Floats, y: Floats, radius: float) -> Floats:
    corner = radius * rng.uniform(0.03, 0.45)
    x, y = abs(x) - radius + corner, abs(y) - radius + corner
    return circle(rng, x.clip(0), y.clip(0), corner) - np.maximum(x, y).clip(None, 0)


def _hexagon(_rng: Generator, x: Floats, y: Floats, radius: float) -> Floats:
    return polygon(x, y, 6, radius * 0.88)


def any_finish(rng: Generator, table: Picture, tray: Tray, matt: bool) -> Picture:
    """The table with the tray on it: lined or all of one colour, flat or dished."""
    size, kind = len(table), rng.random()
    lining = paint.colour(rng, (0, 0.9), (0.06, 0.35)) if kind < 0.5 else paint.any_ground(rng)
    floor = paint.felt(rng, (size, size), lining, roughness=0 if matt else 0.08)
    if kind > 0.85:
        floor = paint.surface(rng, size, ())
    rim = lining * rng.uniform(0.6, 1.6) if rng.random() < 0.55 else paint.any_ground(rng)
    return put(rng, table, tray, floor, rim, relief=0 if matt else rng.uniform(0.1, 0.5))


def put(
    rng: Generator, table: Picture, tray: Tray, floor: Picture, rim: Picture, relief: float
) -> Picture:
    """`floor` and `rim` are colours or pictures. `relief` is how much the light shapes them."""
    depth, towards = tray.depth, rng.normal(0, 0.7, 2).tolist()
    down, across = np.gradient(depth)
    facing = down * towards[0] + across * towards[1]
    inside = depth - tray.rim
    dished = relief and rng.random() < 0.4
    wall = (1 - inside / (tray.wall * 4) if dished else tray.wall - inside).clip(0, 1)
    shade = 1 + wall * (facing * relief - rng.uniform(0, 0.45))
    if dished:
        gleam = (wall * (1 - wall) * 4) ** 20 * (facing - 0.4).clip(0, 1)
        floor = floor + gleam[..., None] * rng.uniform(0, 1.5)
    shadow = (1 + depth / (tray.rim + tray.wall)).clip(0, 1) * relief * (1 - facing).clip(0, 1.5)
    picture = paint.mix(table * (1 - shadow)[..., None], rim, depth.clip(0, 1))
    return paint.mix(picture, floor * shade[..., None], inside.clip(0, 1))


def scatter(rng: Generator, picture: Picture) -> None:
    things = [_counter, _counter, _tile, _writing, _specks, _wall, _finger, _shard]
    for _ in range(rng.choice([0, 0, 1, 2, 4, 8])):
        place = rng.uniform(0, len(picture), 2)
        things[rng.integers(len(things))](rng, picture, place)


def _ink(rng: Generator) -> list[float]:
    if rng.random() < 0.5:
        return paint.colour(rng).tolist()
    return paint.colour(rng, (0, 0.1), (0, 0.2) if rng.random() < 0.5 else (0.75, 1)).tolist()


def _pixels(point: Floats) -> list[int]:
    return np.round(point).astype(int).tolist()


def _counter(rng: Generator, picture: Picture, place: Floats) -> None:
    """A coin, screw, button or draughts piece."""
    radii = rng.uniform(8, 40) * np.array([1, rng.uniform(0.7, 1)])
    cv2.ellipse(picture, _pixels(place + 3), _pixels(radii), 0, 0, 360, (0.1, 0.1, 0.1), -1)
    for ring in [1, *sorted(rng.uniform(0.2, 0.9, rng.integers(3)), reverse=True)]:
        cv2.ellipse(picture, _pixels(place), _pixels(radii * ring), 0, 0, 360, _ink(rng), -1)


def _tile(rng: Generator, picture: Picture, place: Floats) -> None:
    """A key, a lettered tile or a card."""
    side = rng.uniform(25, 80)
    extent = side, side * rng.choice([1, 1, 2])
    outline = cv2.boxPoints((place.tolist(), extent, rng.uniform(0, 90)))
    cv2.fillConvexPoly(picture, (outline + 3).astype(np.int32), (0.1, 0.1, 0.1))
    cv2.fillConvexPoly(picture, outline.astype(np.int32), _ink(rng))
    letter = rng.choice([*string.ascii_uppercase, *"23456789    "])
    corner = _pixels(place + np.array([-side, side]) / 4)
    _write(picture, letter, corner, side / 45, _ink(rng), int(rng.integers(2, 5)))


def _writing(rng: Generator, picture: Picture, place: Floats) -> None:
    size, ink = rng.uniform(0.4, 1.6), _ink(rng)
    for row in range(rng.integers(1, 5)):
        words = "".join(rng.choice([*string.ascii_letters, *"0689:.%   "], 14))
        _write(picture, words, _pixels(place + np.array([-80, row * size * 32])), size, ink, 2)


def _write(
    picture: Picture, words: str, corner: list[int], size: float, ink: list[float], weight: int
) -> None:
    # OpenCV 5 writes only on 8-bit pictures.
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.putText(mask, words, corner, cv2.FONT_HERSHEY_SIMPLEX, size, 255, weight)
    picture[mask > 127] = ink


def _specks(rng: Generator, picture: Picture, place: Floats) -> None:
    radius, ink = int(rng.integers(2, 10)), _ink(rng)
    for _ in range(rng.integers(1, 9)):
        cv2.circle(picture, _pixels(place + rng.normal(0, radius * 4, 2)), radius, ink, -1)


def _wall(rng: Generator, picture: Picture, _place: Floats) -> None:
    middle = rng.normal(0.5, 0.1, 2) * len(picture)
    extent = rng.uniform(0.6, 1.1, 2) * len(picture)
    outline = cv2.boxPoints((middle.tolist(), extent.tolist(), rng.normal(0, 15)))
    for width in (rng.integers(10, 30), rng.integers(1, 10)):
        cv2.polylines(picture, [outline.astype(np.int32)], True, _ink(rng), int(width))


def _finger(rng: Generator, picture: Picture, place: Floats) -> None:
    skin = paint.colour(rng, (0.25, 0.6), (0.3, 0.95), (0.02, 0.09))
    knuckle, width = _pixels(place + rng.normal(0, 120, 2)), rng.uniform(20, 55)
    for shade, part in ((0.7, 1), (0.85, 0.85), (1, 0.6)):
        cv2.line(picture, _pixels(place), knuckle, (skin * shade).tolist(), int(width * part))


def _shard(rng: Generator, picture: Picture, place: Floats) -> None:
    corners = place + rng.normal(0, 40, (rng.integers(3, 7), 2))
    cv2.fillPoly(picture, [corners.astype(np.int32)], _ink(rng))
