"""Our two small networks, run through OpenCV. The `training` package makes them.

The finder takes the first look at a picture: where might dice be? It knows dice of one size, 11 to
36 pixels, so it is shown the picture again and again, each time half as large. It errs on the side
of too many. The counter then looks closely at each candidate: is it a die, and what is on top?
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import cv2
import numpy as np

from pi_controller.vision import boxes
from pi_controller.vision.boxes import Floats, Picture

MODELS: Final = Path(__file__).parent / "models"
# What the networks were taught lies beyond the edge of a picture.
GREY: Final = (128, 128, 128)

# The finder gives one vote for each cell of this many pixels a side.
STRIDE: Final = 8
USUAL_SIDE: Final = 24
_SMALLEST_SIDE = 16
# A picture is first shrunk to this many pixels, which sets the time that it takes...
_PIXELS = 560 * 560
# ...but never so far that a die of 30 pixels is lost.
_LEAST_SCALE = 0.42
# Clutter must not take long, so beyond this many only the plainest candidates are kept.
_MANY = 60
_PLAIN = 0.9
_SAME_DIE = 0.45

# The counter's outputs. Those before LIGHT compete with each other.
NOT_A_DIE: Final = 0
PIPS: Final = slice(1, 7)
HIDDEN: Final = 7
LIGHT: Final = 8
FIT: Final = slice(9, 13)

CLOSE_UP: Final = 48
MARGIN: Final = 1.3
# So many close-ups at a time, which bounds the memory that the network takes.
_BATCH = 8


class _Network:
    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(path))

    def __call__(self, batch: Floats) -> Floats:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray((np.tanh(logits / 2) + 1) / 2)


class Finder:
    def __init__(self, models: Path) -> None:
        self._network = _Network(models / "finder.onnx")

    def find(self, picture: Picture, least_score: float) -> tuple[Floats, Floats]:
        """Boxes and their scores from 0 to 1, best first."""
        votes = [np.empty((0, 5), np.float32)]
        for level in _pyramid(picture):
            found = self._votes(level, least_score)
            found[:, :4] *= np.tile(np.divide(picture.shape[1::-1], level.shape[1::-1]), 2)
            votes.append(found)
        merged = _merge(np.concatenate(votes))
        return merged[:, :4], merged[:, 4]

    def _votes(self, level: Picture, least_score: float) -> Floats:
        """Each cell near the middle of a die gives a box for it, and a score."""
        below, beside = (-side % STRIDE + STRIDE for side in level.shape[:2])
        padded = cv2.copyMakeBorder(level, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=GREY)
        cells = self._network(finder_input(padded[None]))[0]
        scores = _sigmoid(cells[0])
        rows, columns = np.nonzero(scores > least_score)
        told = cells[:, rows, columns].T
        middles = np.column_stack([columns, rows]) * STRIDE + told[:, 1:3] * USUAL_SIDE
        found = boxes.around(middles, np.exp(told[:, 3:5].clip(-1, 1)) * USUAL_SIDE)
        return np.column_stack([found, scores[rows, columns]]).astype(np.float32)


def finder_input(pictures: Picture) -> Floats:
    return (np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32) - 128) / 64


def _pyramid(picture: Picture) -> Iterator[Picture]:
    height, width = picture.shape[:2]
    scale = min(1, max(_LEAST_SCALE, math.sqrt(_PIXELS / (height * width))))
    while min(height, width) * scale >= _SMALLEST_SIDE:
        size = round(width * scale), round(height * scale)
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        yield picture
        scale /= 2


def _merge(votes: Floats) -> Floats:
    """Averages the votes for each die into one box, which keeps the best score."""
    votes = votes[np.argsort(-votes[:, 4])]
    merged: list[list[float]] = []
    while len(votes) and (len(merged) < _MANY or votes[0, 4] > _PLAIN):
        same = boxes.likeness(votes[0, :4], votes[:, :4]) > _SAME_DIE
        merged.append([*np.average(votes[same, :4], 0, votes[same, 4] ** 2), votes[0, 4]])
        votes = votes[~same]
    return np.array(merged, np.float32).reshape(-1, 5)


class Counter:
    def __init__(self, models: Path) -> None:
        self._network = _Network(models / "counter.onnx")

    def judge(self, picture: Picture, places: Floats, mirrored: bool) -> tuple[Floats, Floats]:
        """For each place, the chance of each answer, and a box that fits its die better."""
        way = -1 if mirrored else 1
        close_ups = np.stack([close_up(picture, box)[:, ::way] for box in places])
        batches = np.split(close_ups, range(_BATCH, len(close_ups), _BATCH))
        told = np.concatenate([self._network(counter_input(b)) for b in batches]).mean(axis=(2, 3))
        odds = np.exp(told[:, :LIGHT] - told[:, :LIGHT].max(axis=1, keepdims=True))
        chances = np.column_stack(
            [odds / odds.sum(axis=1, keepdims=True), _sigmoid(told[:, LIGHT])]
        )
        shift, growth = np.hsplit(told[:, FIT].clip(-0.5, 0.5), 2)
        sides = boxes.longer_side(places)[:, None]
        middles = boxes.middle(places) + shift * (way, 1) * sides
        return chances, boxes.around(middles, np.exp(growth) * sides)


def close_up(
    picture: Picture, box: Floats, margin: float = MARGIN, size: int = CLOSE_UP
) -> Picture:
    """The square around a box, `margin` times as wide, as `size` pixels."""
    side = max(2, round(float(boxes.longer_side(box)) * margin))
    left, top = boxes.middle(box) - side / 2
    # Skipping pixels of a huge die costs nothing, as long as plenty are left to average.
    step = max(1, side / (size * 4))
    shift = np.array([[1, 0, -round(left)], [0, 1, -round(top)]]) / step
    square = cv2.warpAffine(picture, shift, (round(side / step),) * 2, borderValue=GREY)
    smoothing = cv2.INTER_AREA if side > size else cv2.INTER_CUBIC
    return cv2.resize(square, (size, size), interpolation=smoothing)


def counter_input(close_ups: Picture) -> Floats:
    """Evens out exposure and contrast, going by the middle of each close-up."""
    batch = np.ascontiguousarray(close_ups.transpose(0, 3, 1, 2), np.float32)
    core = batch[:, :, 10:-10, 10:-10]
    mean, spread = core.mean((1, 2, 3), keepdims=True), core.std((1, 2, 3), keepdims=True)
    return np.asarray(((batch - mean) / (spread + 6)).clip(-4, 4))
