"""The first look at a picture: where might dice be?

The network knows dice of one size, 11 to 36 pixels, so it is shown the picture again and again,
each time half as large. It errs on the side of too many; the counter weeds them out.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import cv2
import numpy as np

from pi_controller.vision import boxes
from pi_controller.vision.network import GREY, Floats, Network, Picture, sigmoid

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


class Finder:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "finder.onnx")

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
        scores = sigmoid(cells[0])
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
