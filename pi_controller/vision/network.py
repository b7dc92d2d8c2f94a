"""Runs our two small networks through OpenCV. The `training` package makes them."""

from pathlib import Path
from typing import Any, Final, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

# Rows, columns, then blue, green and red from 0 to 255.
Picture: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]

MODELS: Final = Path(__file__).parent / "models"
# What the networks were taught lies beyond the edge of a picture.
GREY: Final = (128, 128, 128)


class Network:
    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(path))

    def __call__(self, batch: Floats) -> Floats:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((np.tanh(logits / 2) + 1) / 2)
