"""Pictures, and the geometry of boxes in them. A box is always left, top, right, bottom."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Rows, columns, then blue, green and red from 0 to 255.
Picture: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]


def middle(boxes: Floats) -> Floats:
    return (boxes[..., :2] + boxes[..., 2:]) / 2


def extent(boxes: Floats) -> Floats:
    return boxes[..., 2:] - boxes[..., :2]


def longer_side(boxes: Floats) -> Floats:
    return np.asarray(extent(boxes).max(axis=-1))


def around(middles: Floats, extents: Floats) -> Floats:
    return np.concatenate([middles - extents / 2, middles + extents / 2], axis=-1)


def likeness(box: Floats, others: Floats) -> Floats:
    """Intersection over union."""
    shared = _shared_area(box, others)
    return shared / (_area(box) + _area(others) - shared)


def nesting(box: Floats, others: Floats) -> Floats:
    """How much of the smaller box lies in the larger."""
    return _shared_area(box, others) / np.minimum(_area(box), _area(others))


def small_inside(box: Floats, others: Floats, most: float) -> NDArray[np.bool_]:
    """Which of the others lie in the box, and are at most this part of its width."""
    return (nesting(box, others) > 0.8) & (longer_side(others) <= longer_side(box) * most)


def _area(boxes: Floats) -> Floats:
    return np.asarray(extent(boxes).clip(0).prod(axis=-1))


def _shared_area(box: Floats, others: Floats) -> Floats:
    corners = np.maximum(box[:2], others[..., :2]), np.minimum(box[2:], others[..., 2:])
    return _area(np.concatenate(corners, axis=-1))
