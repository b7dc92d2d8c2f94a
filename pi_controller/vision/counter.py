"""The close look at each candidate: is it a die, and what is on top?"""

from pathlib import Path
from typing import Final

import cv2
import numpy as np

from pi_controller.vision import boxes
from pi_controller.vision.network import GREY, Floats, Network, Picture, sigmoid

# The network's outputs. Those before LIGHT compete with each other.
NOT_A_DIE: Final = 0
PIPS: Final = slice(1, 7)
HIDDEN: Final = 7
LIGHT: Final = 8
FIT: Final = slice(9, 13)

CLOSE_UP: Final = 48
MARGIN: Final = 1.3
# So many close-ups at a time, which bounds the memory that the network takes.
_BATCH = 64


class Counter:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "counter.onnx")

    def judge(self, picture: Picture, places: Floats, mirrored: bool) -> tuple[Floats, Floats]:
        """For each place, the chance of each answer, and a box that fits its die better."""
        way = -1 if mirrored else 1
        close_ups = np.stack([close_up(picture, box)[:, ::way] for box in places])
        batches = np.split(close_ups, range(_BATCH, len(close_ups), _BATCH))
        told = np.concatenate([self._network(counter_input(b)) for b in batches]).mean(axis=(2, 3))
        odds = np.exp(told[:, :LIGHT] - told[:, :LIGHT].max(axis=1, keepdims=True))
        chances = np.column_stack([odds / odds.sum(axis=1, keepdims=True), sigmoid(told[:, LIGHT])])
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
