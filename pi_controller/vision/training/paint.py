"""Colours, noise and surfaces, and then what a cheap camera does to them.

Pictures here are float32, blue-green-red, from 0 to 1, until they are developed.
"""

import colorsys
from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from pi_controller.vision.boxes import Floats, Picture

# The least and the most that a random number may be.
Range: TypeAlias = tuple[float, float]

LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def colour(
    rng: Generator, saturation: Range = (0, 1), value: Range = (0.1, 1), hue: Range = (0, 1)
) -> Floats:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return floats(rgb[::-1])


def noise(rng: Generator, shape: Sequence[int], cells: Sequence[float]) -> Floats:
    """Smooth noise of spread 1, with this many (rows, columns) of bumps."""
    coarse = rng.standard_normal([max(2, int(n)) for n in cells], dtype=np.float32)
    return floats(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC))


def mix(under: Picture, over: Picture, amount: ArrayLike) -> Picture:
    """Each of the two is a picture or a colour."""
    amount = floats(amount)
    under, over = (tinted(c, np.ones_like(amount)) if c.ndim == 1 else c for c in (under, over))
    return cv2.blendLinear(floats(under), floats(over), 1 - amount, amount)


def surface(rng: Generator, size: int, backdrops: Sequence[Picture]) -> Picture:
    """Something that dice might lie on."""
    makers = [_wood, _wood, _cloth, _carpet, _tweed, _tweed, _stone, _pattern]
    if backdrops and rng.random() < 0.2:
        return _backdrop(rng, size, backdrops[int(rng.integers(len(backdrops)))])
    if rng.random() < 0.15:
        return felt(rng, (size, size), colour(rng, (0, 0.12), (0.7, 1)), roughness=0.02)  # paper
    if rng.random() < 0.38:
        return felt(rng, (size, size), any_ground(rng), roughness=0.04)
    ground = makers[rng.integers(len(makers))](rng, (size * 3 // 2,) * 2)
    turn = cv2.getRotationMatrix2D((size * 0.75, size * 0.75), rng.uniform(0, 360), 1)
    turn[:, 2] = turn[:, 2] - size / 4
    return cv2.warpAffine(ground, turn, (size, size))


def tinted(base: Floats, brightness: Floats) -> Picture:
    return cv2.merge([brightness * channel for channel in base])


def any_ground(rng: Generator) -> Floats:
    return colour(rng, (0, 0.15) if rng.random() < 0.55 else (0.2, 1), (0.04, 1))


def felt(rng: Generator, shape: Sequence[int], base: Floats, roughness: float) -> Picture:
    cells = rng.choice([6, 150])
    return tinted(base, 1 + noise(rng, shape, (cells, cells)) * rng.uniform(0, roughness))


def _wood(rng: Generator, shape: Sequence[int]) -> Picture:
    across = np.linspace(0, rng.uniform(15, 150), shape[0], dtype=np.float32)[:, None]
    rings = np.sin(across + noise(rng, shape, (7, 3)) * rng.uniform(1, 7)) ** 3
    fibres = noise(rng, shape, (rng.uniform(60, 300), rng.uniform(4, 40)))
    grain = 1 + rings * rng.uniform(0, 0.25) + fibres * rng.uniform(0.02, 0.14)
    for _ in range(rng.integers(3)):
        knot = rng.integers(shape[0], size=2).tolist()
        cv2.ellipse(grain, knot, rng.integers(3, 18, 2).tolist(), 0, 0, 360, 0.5, -1)
    return tinted(colour(rng, (0.25, 0.8), (0.25, 0.9), (0.03, 0.12)), cv2.blur(grain, (3, 2)))


def _cloth(rng: Generator, shape: Sequence[int]) -> Picture:
    threads = rng.uniform(50, 300)
    weave = noise(rng, shape, (threads, threads)) * rng.uniform(0.02, 0.25)
    return tinted(any_ground(rng), 1 + weave)


def _carpet(rng: Generator, shape: Sequence[int]) -> Picture:
    """Tufts as large as pips, with dark gaps between them."""
    cells = rng.uniform(25, 110) * rng.uniform(0.7, 1.3, 2)
    tufts = np.abs(noise(rng, shape, cells.tolist()))
    return tinted(any_ground(rng), 1 + (tufts.clip(0, 1.2) - 0.7) * rng.uniform(0.2, 1.1))


def _tweed(rng: Generator, shape: Sequence[int]) -> Picture:
    """Flecks or stitches as large as pips, at random or in rows, that stand out as pips do."""
    pitches = rng.uniform(8, 26) * rng.uniform(0.7, 1.5, 2)
    x, y = (np.sin(np.arange(shape[0], dtype=np.float32) * 2 * np.pi / pitch) for pitch in pitches)
    rows = x[None] * y[:, None] * rng.choice([0, 1, 2])
    flecks = rows + noise(rng, shape, (shape / pitches * 1.5).tolist()) * rng.uniform(0.4, 1)
    ground = any_ground(rng)
    is_pale = ground @ LUMA > 0.4
    thread = ground * rng.uniform(0.1, 0.6) if is_pale else colour(rng, (0, 0.4), (0.5, 1))
    return mix(ground, thread, ((flecks - rng.uniform(0, 1.2)) * rng.uniform(1, 4)).clip(0, 1))


def _stone(rng: Generator, shape: Sequence[int]) -> Picture:
    veins = sum(noise(rng, shape, (n, n)) * rng.uniform(0, 0.5) for n in (6, 20, 60))
    sharpened = np.clip(veins * rng.uniform(0.5, 4) + rng.uniform(-1, 1), 0, 1)
    return mix(any_ground(rng), any_ground(rng), sharpened)


def _pattern(rng: Generator, shape: Sequence[int]) -> Picture:
    """Polka dots, checks or ruled paper."""
    wave = np.sin(np.arange(shape[0], dtype=np.float32) / rng.uniform(2, 16))
    x, y = wave[None], wave[:, None]
    motif = [x + y - rng.uniform(0.8, 1.7), x * y, np.maximum(x, y) - 0.95][rng.integers(3)]
    return mix(any_ground(rng), any_ground(rng), np.clip(motif * 10, 0, 1))


def _backdrop(rng: Generator, size: int, backdrop: Picture) -> Picture:
    side = int(min(backdrop.shape[:2]) * rng.uniform(0.25, 1))
    top, left = (rng.integers(extent - side + 1) for extent in backdrop.shape[:2])
    patch = np.rot90(backdrop[top : top + side, left : left + side], int(rng.integers(4)))
    patch = cv2.resize(patch, (size, size), interpolation=cv2.INTER_CUBIC)
    return patch.take(rng.permutation(3), axis=2) * (colour(rng, (0, 0.5), (0.7, 1)) / 255)


def photograph(rng: Generator, scene: Picture, least_shrink: float = 0.42) -> Picture:
    """An 8-bit picture of a float scene."""
    # Blurred before it is clipped, so that a die that is too bright eats into its pips.
    picture = _blur(rng, _expose(rng, scene))
    grain = rng.standard_normal(picture.shape[:2], dtype=np.float32) * rng.exponential(0.01)
    picture = develop(picture + cv2.merge([grain] * 3))
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2.5))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    # Few pixels and JPEG's blocks, as when the dice are far away.
    shrink = min(1, rng.uniform(least_shrink, 1.3))
    small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 98))])
    return cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), scene.shape[1::-1])


def develop(scene: Picture) -> Picture:
    return cv2.convertScaleAbs(scene.clip(0), alpha=255)


def _expose(rng: Generator, scene: Picture) -> Picture:
    shape = scene.shape[:2]
    light = 1 + noise(rng, shape, (3, 3)) * rng.uniform(0, 0.18)
    if rng.random() < 0.15:
        light *= 1 - (noise(rng, shape, (3, 3)) * 8).clip(0, 1) * rng.uniform(0.2, 0.5)
    gain = colour(rng, (0, 0.25), (1, 1)) * rng.uniform(0.65, 1.3)
    if scene[::8, ::8].mean() < 0.3 and rng.random() < 0.3:
        gain *= rng.uniform(1.1, 1.7)  # The camera makes up for a dark tray.
    picture = scene * cv2.merge([light * channel for channel in gain])
    if rng.random() < 0.2:
        glare = (noise(rng, shape, (5, 5)) - 0.6).clip(0, 1) ** 2 * rng.uniform(0.2, 0.6)
        picture += glare[..., None]
    return picture


def _blur(rng: Generator, picture: Picture) -> Picture:
    if rng.random() < 0.1:
        streak = np.zeros((7, 7), np.float32)
        cv2.line(streak, (3, 3), rng.integers(7, size=2).tolist(), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    return cv2.GaussianBlur(picture, (0, 0), 0.4 + min(rng.exponential(0.4), 1.6))
