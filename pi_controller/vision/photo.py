"""A photograph of dice, at the size at which they are read."""

import math
from pathlib import Path
from typing import Final

import cv2
import numpy as np
from msgspec import Struct

from pi_controller.core.pictures import Limits, check_picture, load_picture, on_background
from pi_controller.core.structs import replace
from pi_controller.vision.die import Die
from pi_controller.vision.network import GREY, Picture

LIMITS: Final = Limits(mebibytes=200, side=20_000, megapixels=65, jpeg_megapixels=65)
# A larger photograph is read at a half, a third or a quarter of its size.
_WORKING_PIXELS = 4_200_000


class Photo(Struct, frozen=True):
    """`picture` is upright, and `reduction` times smaller than the file's."""

    picture: Picture
    reduction: float

    def at_full_size(self, die: Die) -> Die:
        return replace(die, box=tuple(int(edge * self.reduction) for edge in die.box))


def open_photo(path: Path) -> Photo:
    size = check_picture(path, LIMITS)
    reduction = math.ceil(math.sqrt(math.prod(size) / _WORKING_PIXELS))
    image = on_background(load_picture(path, max(size) // reduction, LIMITS), GREY)
    picture = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    return Photo(picture, max(size) / max(image.size))
