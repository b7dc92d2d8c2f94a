"""A photograph of dice: opened at the size at which they are read, and marked with what is seen."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Final

import cv2
import numpy as np
from msgspec import Struct

from pi_controller.core.pictures import Limits, check_picture, load_picture, on_background
from pi_controller.core.structs import replace
from pi_controller.vision import SeenDie
from pi_controller.vision.boxes import Picture
from pi_controller.vision.networks import GREY

LIMITS: Final = Limits(mebibytes=200, side=20_000, megapixels=65, jpeg_megapixels=65)
# A larger photograph is read at a half, a third or a quarter of its size.
_WORKING_PIXELS = 4_200_000

SURE = (60, 220, 60)
UNSURE = (0, 160, 255)
_BLACK = (0, 0, 0)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


class Photo(Struct, frozen=True):
    """`picture` is upright, and `reduction` times smaller than the file's."""

    picture: Picture
    reduction: float

    def at_full_size(self, die: SeenDie) -> SeenDie:
        return replace(die, box=tuple(int(edge * self.reduction) for edge in die.box))


def open_photo(path: Path) -> Photo:
    size = check_picture(path, LIMITS)
    reduction = math.ceil(math.sqrt(math.prod(size) / _WORKING_PIXELS))
    image = on_background(load_picture(path, max(size) // reduction, LIMITS), GREY)
    picture = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    return Photo(picture, max(size) / max(image.size))


def marked_png(picture: Picture, dice: Iterable[SeenDie]) -> bytes:
    marked = picture.copy()
    for die in dice:
        _mark(marked, die)
    return cv2.imencode(".png", marked)[1].tobytes()


def _mark(picture: Picture, die: SeenDie) -> None:
    left, top, right, bottom = die.box
    colour = SURE if die.pips else UNSURE
    label = f"{die.pips or '?'} {die.shade.value}"
    size = max(0.35, (right - left) / 130)
    weight = max(1, round(size * 1.5))
    (width, height), tails = cv2.getTextSize(label, _FONT, size, weight)
    foot = max(top, height + tails)
    cv2.rectangle(picture, (left, top), (right, bottom), colour, weight)
    cv2.rectangle(picture, (left, foot - height - tails), (left + width, foot), colour, cv2.FILLED)
    cv2.putText(picture, label, (left, foot - tails), _FONT, size, _BLACK, weight, cv2.LINE_AA)
