"""What has changed in the picture? Pixels answer more cheaply and steadily than the networks."""

from collections import deque

import cv2
import numpy as np

from pi_controller.vision import SeenDie
from pi_controller.vision.boxes import Floats, Picture
from pi_controller.vision.networks import close_up

# Levels of 255 by which a pixel must differ, once noise has been averaged away.
_NOTICEABLE = 20
_THUMBNAIL = (160, 120)
_DIE_PIXELS = 16
# The part of the tray around a die that must change for it to be more than the die's own shadow.
_DISTURBED = 0.15

_ROWS = 240
# A hand may lie still in view for a while, so the last picture is not always the one to go by.
_PICTURES_KEPT = 4
# Two dice were lifted and two have landed, each perhaps apart from its shadow.
_MOST_PATCHES = 8
_MOST_CHANGE_OF_LIGHT = 1.2
# Least and most, as parts of the picture's height, or else of a die's known width.
_ANY_DIE = (0.028, 0.3)
_KNOWN_DIE = (0.5, 3.0)
_JOINER = np.ones((5, 5), np.uint8)


def thumbnail(picture: Picture) -> Picture:
    return cv2.resize(picture, _THUMBNAIL, interpolation=cv2.INTER_AREA)


def anything_moved(before: Picture, after: Picture) -> bool:
    """Takes thumbnails, in which the smallest die covers some twenty pixels."""
    return bool(_changed(before, after).sum() > 4)


def die_changed(die: SeenDie, before: Picture, after: Picture) -> bool:
    """One pip more or fewer is enough."""
    return bool(_changed_near(die, before, after, widths=1).mean() > 0.015)


def die_lifted(die: SeenDie, before: Picture, after: Picture) -> bool:
    """Its place has changed but not the tray around it, as it would under a hand or in the dark."""
    place, surroundings = _changed_in_and_around(die, before, after)
    return place > 0.1 and surroundings < _DISTURBED


def die_obscured(die: SeenDie, before: Picture, after: Picture) -> bool:
    """The tray around it has changed: a hand or a shadow is over it."""
    return _changed_in_and_around(die, before, after)[1] >= _DISTURBED


def _changed_in_and_around(die: SeenDie, before: Picture, after: Picture) -> tuple[float, float]:
    near = _changed_near(die, before, after, widths=3)
    place = near[_DIE_PIXELS:-_DIE_PIXELS, _DIE_PIXELS:-_DIE_PIXELS]
    return float(place.mean()), float((near.sum() - place.sum()) / (near.size - place.size))


def _changed_near(die: SeenDie, before: Picture, after: Picture, widths: int) -> Picture:
    box, size = np.array(die.box, np.float32), widths * _DIE_PIXELS
    return _changed(close_up(before, box, widths, size), close_up(after, box, widths, size))


def _changed(before: Picture, after: Picture) -> Picture:
    return np.asarray(cv2.absdiff(before, after).max(axis=2) > _NOTICEABLE)


class Landings:
    """Finds where something of a die's size has landed, even if the reader sees nothing there."""

    def __init__(self, first: Picture) -> None:
        self._earlier = deque([_small(first)], _PICTURES_KEPT)

    def see(self, picture: Picture, die_width: float | None) -> list[Floats]:
        """Boxes around what is new in a picture of the tray at rest."""
        after = _small(picture)
        before = min(self._earlier, key=lambda old: int(_changed(old, after).sum()))
        self._earlier.appendleft(after)
        zoom = len(picture) / len(after)
        unit, parts = (die_width / zoom, _KNOWN_DIE) if die_width else (_ROWS, _ANY_DIE)
        least, most = (unit * part for part in parts)
        patches = _patches(before, after)
        bumped = len(patches) > _MOST_PATCHES or any(max(patch[2:]) > most for patch in patches)
        if bumped or _light_changed(before, after):
            return []
        return [
            np.array([left, top, left + width, top + height], np.float32) * zoom
            for left, top, width, height in patches
            if min(width, height) >= least and _has_arrived(before, after, left, top, width, height)
        ]


def _small(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    return cv2.resize(picture, (width * _ROWS // height, _ROWS), interpolation=cv2.INTER_AREA)


def _light_changed(before: Picture, after: Picture) -> bool:
    dim, bright = sorted(float(np.median(picture[::4, ::4])) for picture in (before, after))
    return bright > dim * _MOST_CHANGE_OF_LIGHT + 2


def _patches(before: Picture, after: Picture) -> list[list[int]]:
    """Left, top, width and height of each change, but for specks and for what reaches in."""
    mask = _changed(before, after).astype(np.uint8)
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _JOINER)
    rows, columns = joined.shape
    return [
        [left, top, width, height]
        for left, top, width, height, area in cv2.connectedComponentsWithStats(joined)[2][1:]
        if area > _JOINER.size and 0 < left < columns - width and 0 < top < rows - height
    ]


def _has_arrived(
    before: Picture, after: Picture, left: int, top: int, width: int, height: int
) -> bool:
    """It stands out where nothing did, which a die taken away does not. Its edge is sharp, which
    that of a shadow or a pool of light is not."""
    around = np.s_[max(0, top - 3) : top + height + 3, max(0, left - 3) : left + width + 3]
    was, now = _standing_out(before[around]), _standing_out(after[around])
    new = now > 2 * was + _NOTICEABLE / 2
    steepest = cv2.morphologyEx(now, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max()
    return bool(new.sum() > width * height / 4 and steepest > now.max() / 2)


def _standing_out(patch: Picture) -> Floats:
    """How far each pixel is from the colour at the patch's border."""
    border = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    return np.asarray(abs(patch - np.median(border, axis=0)).max(axis=2), np.float32)
