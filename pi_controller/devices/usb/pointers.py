"""Mice, touchpads and touch screens, as places on a display that go down and up."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from pi_controller.devices.usb.node import (
    BTN_LEFT,
    BTN_TOUCH,
    EV_ABS,
    EV_KEY,
    EV_REL,
    EV_SYN,
    Node,
    X,
    Y,
)

# How far a mouse moves to cross the picture, in its own counts.
_COUNTS_ACROSS = {X: 1280, Y: 720}
# The axes by which a touch screen tells its fingers apart.
_SLOT, _FINGER_AXES, _TRACKING_ID = 0x2F, {0x35: X, 0x36: Y}, 0x39


class Pointers(NamedTuple):
    """Whether there is any."""

    present: bool


class Pointed(NamedTuple):
    """`x` and `y` run from 0 to 1: over the display for a touch, and the picture for a mouse."""

    finger: tuple[str, int]
    x: float
    y: float
    down: bool
    is_mouse: bool
    # Whether an arrow must show where it is.
    hovers: bool
    at: float


PointerNews: TypeAlias = Pointers | Pointed


class _Finger:
    def __init__(self) -> None:
        self.place = {X: 0.5, Y: 0.5}
        self.down = self.changed = False
        # Where the finger last was on a touchpad, while it stays on it.
        self.on_the_pad: dict[int, float] = {}

    def move(self, axis: int, by: float) -> None:
        self.place[axis] = min(1, max(0, self.place[axis] + by))


class PointerReporter:
    """Runs on the port's thread, and so only posts."""

    def __init__(self, post: Callable[[PointerNews], None]) -> None:
        self._post = post
        self._fingers: dict[str, defaultdict[int, _Finger]] = {}
        self._slots: dict[str, int] = {}

    def plugged(self, node: Node, at: float) -> None:
        self._fingers[node.path], self._slots[node.path] = defaultdict(_Finger), 0
        self._post(Pointers(present=True))

    def unplugged(self, node: Node, at: float) -> None:
        for finger in self._fingers[node.path].values():
            finger.changed, finger.down = finger.down, False
        self._tell(node, at)
        del self._fingers[node.path]
        self._post(Pointers(present=bool(self._fingers)))

    def report(self, node: Node, kind: int, code: int, value: int, at: float) -> None:
        if node.path not in self._fingers:
            return
        if kind == EV_SYN:
            self._tell(node, at)
        elif node.is_touchpad:
            _stroke(self._fingers[node.path][0], node, kind, code, value)
        elif (kind, code) == (EV_ABS, _SLOT):
            self._slots[node.path] = value
        else:
            _follow(self._fingers[node.path][self._slots[node.path]], node, kind, code, value)

    def _tell(self, node: Node, at: float) -> None:
        is_mouse, hovers = X not in node.axes or node.is_touchpad, BTN_LEFT in node.keys
        for slot, finger in self._fingers[node.path].items():
            if finger.changed:
                finger.changed, (x, y) = False, finger.place.values()
                self._post(Pointed((node.path, slot), x, y, finger.down, is_mouse, hovers, at))


def _follow(finger: _Finger, node: Node, kind: int, code: int, value: int) -> None:
    # A screen that knows its fingers also reports the oldest as if it were the only one.
    many = _SLOT in node.axes
    axes = _FINGER_AXES if many else {X: X, Y: Y}
    if kind == EV_REL and code in _COUNTS_ACROSS:
        finger.move(code, value / _COUNTS_ACROSS[code])
    elif kind == EV_ABS and code in axes:
        finger.place[axes[code]] = _share(node, code, value)
    elif (kind, code) == (EV_ABS, _TRACKING_ID):
        finger.down = value >= 0
    elif kind == EV_KEY and code in (BTN_LEFT, BTN_TOUCH) and not many:
        finger.down = bool(value)
    else:
        return
    finger.changed = True


def _stroke(arrow: _Finger, node: Node, kind: int, code: int, value: int) -> None:
    """A finger on a touchpad moves the arrow as a mouse does, and only a click presses."""
    if kind == EV_ABS and code in (X, Y):
        here = _share(node, code, value)
        arrow.move(code, here - arrow.on_the_pad.get(code, here))
        arrow.on_the_pad[code] = here
    elif (kind, code) == (EV_KEY, BTN_LEFT):
        arrow.down = bool(value)
    else:
        if (kind, code) in ((EV_KEY, BTN_TOUCH), (EV_ABS, _TRACKING_ID)):
            arrow.on_the_pad.clear()
        return
    arrow.changed = True


def _share(node: Node, axis: int, value: int) -> float:
    least, most = node.axes[axis]
    return (value - least) / ((most - least) or 1)
