"""Things that move on the screen: pieces that hop, and the confetti of a win."""

import math
import random
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pi_controller.art.drawing import Item, Shape
from pi_controller.art.geometry import Box, between
from pi_controller.art.palette import INK, PLAYERS
from pi_controller.art.paths import star
from pi_controller.art.sprites import Sprite, painted

T = TypeVar("T")

FRAME_SECONDS = 1 / 30

_CONFETTI_PIECES, _CONFETTI_SIDE, _CONFETTI_SECONDS = 36, 44, 4.0


class Motion:
    """Remembers what each thing last was, so that a change can be shown as a move."""

    def __init__(self) -> None:
        self._changes: dict[Hashable, tuple[Any, Any, float]] = {}
        self._now = 0.0
        # Whether anything in the frame being made is still on its way.
        self.moving = False

    def start_frame(self, now: float) -> None:
        self._now, self.moving = now, False

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """A frame that is made meanwhile has everything at rest, and leaves no trace."""
        changes, moving, self._changes = self._changes, self.moving, {}
        try:
            yield
        finally:
            self._changes, self.moving = changes, moving

    def forget(self) -> None:
        self._changes.clear()

    def follow(self, name: Hashable, value: T, seconds: float) -> tuple[T, float]:
        """What it was before it became `value`, and how far the change has got, from 0 to 1."""
        before, latest, since = self._changes.setdefault(name, (value, value, -math.inf))
        if latest != value:
            before, _, since = self._changes[name] = latest, value, self._now
        progress = min(1.0, (self._now - since) / seconds)
        self.moving |= progress < 1
        return before, progress

    def sway(self, seconds: float) -> float:
        """Swings from -1 to 1 and back in this time, for as long as it is asked."""
        self.moving = True
        return math.sin(math.tau * self._now / seconds)


def hop(start: Box, end: Box, progress: float) -> Box:
    """Part of the way through a little jump."""
    if progress >= 1:
        return end
    x, y = between(start.centre, end.centre, progress * progress * (3 - 2 * progress))
    lift = end.height * 0.35 * math.sin(math.pi * progress)
    return Box.centred((x, y - lift), end.width, end.height)


def confetti(box: Box, motion: Motion, *, won: bool) -> Iterator[Sprite]:
    """Call it in every frame, so that it sees the win happen. It ends up lying at the bottom."""
    _, progress = motion.follow("confetti", won, _CONFETTI_SECONDS if won else 0.01)
    luck, colours = random.Random(1), list(PLAYERS.values())
    for index in range(_CONFETTI_PIECES * won):
        fallen = min(1, progress * luck.uniform(1, 2))
        floor = box.height - _CONFETTI_SIDE * luck.uniform(1, 2)
        x = box.x + (box.width - _CONFETTI_SIDE) * (index + luck.random()) / _CONFETTI_PIECES
        place = Box(x, box.y + floor * fallen, _CONFETTI_SIDE, _CONFETTI_SIDE)
        yield painted(place, _paint_star, colours[index % len(colours)])


def _paint_star(box: Box, colour: str) -> Iterator[Item]:
    yield Shape(star(box.centre, box.width / 2 - 3, 0.5, 5), colour, INK, 2)
