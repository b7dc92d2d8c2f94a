"""One of the kernel's input devices, and names for its controls."""

from collections.abc import Callable, Mapping
from typing import Final, Protocol

from msgspec import Struct

# From linux/input-event-codes.h.
EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
X, Y = range(2)
Z, RZ, GAS, BRAKE, HAT_X, HAT_Y = 0x02, 0x05, 0x09, 0x0A, 0x10, 0x11
BTN_MISC, BTN_LEFT, BTN_JOYSTICK, BTN_TOOL_FINGER, BTN_TOUCH = 0x100, 0x110, 0x120, 0x145, 0x14A
_POWER_KEYS, _VOLUME_KEYS = {116, 142, 143}, {114, 115}
_PAD_BUTTONS = range(BTN_JOYSTICK, 0x140)
_SONY = "054c:"

# A key is named for what a US keyboard has in its place.
_ROWS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter ctrl",
    30: "a s d f g h j k l ; ' ` shift \\ z x c v b n m , . /",
    56: "alt space capslock f1 f2 f3 f4 f5 f6 f7",
    71: "pad7 pad8 pad9 pad- pad4 pad5 pad6 pad+ pad1 pad2 pad3 pad0",
    96: "padenter rightctrl",
    100: "rightalt",
    102: "home up pageup left right end down pagedown",
}
KEY_NAMES: Final[Mapping[int, str]] = {
    code: name for first, row in _ROWS.items() for code, name in enumerate(row.split(), first)
}
_LETTERS = {code for code, name in KEY_NAMES.items() if len(name) == 1 and name.isalpha()}
# An encoder's stick comes as axes or as a hat, by its mode button, so both have the same names.
_ACROSS, _DOWN = ("left", "right"), ("up", "down")
TRIGGERS: Final = ("left trigger", "right trigger")
# The controls that are worked by an axis.
LEVERS: Final = (*_ACROSS, *_DOWN, *TRIGGERS)
POWER_KEY: Final = "key 116"
_DIRECTIONS = {X: _ACROSS, Y: _DOWN, HAT_X: _ACROSS, HAT_Y: _DOWN}
# How far an axis must go from its middle to count, of the way to its end. A trigger rests at the
# other end, so it has come a long way already.
_PUSHED, _PULLED = 0.6, 0.3
# It must then come back by this much, so that a trembling hand makes one press.
_SLACK = 0.2


class Node(Struct, frozen=True, kw_only=True):
    path: str
    name: str
    # Its maker's and product's numbers, as in "0079:0006".
    model: str
    # Where it is plugged in, which is all that tells two of the same model apart.
    port: str = ""
    keys: frozenset[int] = frozenset()
    # The least and the most that each axis reports.
    axes: Mapping[int, tuple[int, int]] = {}
    # Whether it lies over a display, which the kernel calls INPUT_PROP_DIRECT.
    is_direct: bool = False

    @property
    def is_keyboard(self) -> bool:
        return self.keys >= _LETTERS

    @property
    def is_touchpad(self) -> bool:
        return BTN_TOOL_FINGER in self.keys and not self.is_direct

    @property
    def is_pointer(self) -> bool:
        """It may be a keyboard too. A PlayStation pad's touchpad is only in the way of thumbs."""
        return self._points and not (self.is_touchpad and self.model.startswith(_SONY))

    @property
    def has_buttons(self) -> bool:
        """A device that is only a power button is left to the system."""
        return self.is_keyboard or not (self._points or self.keys <= _POWER_KEYS)

    @property
    def _points(self) -> bool:
        return not self.keys.isdisjoint((BTN_LEFT, BTN_TOUCH))

    @property
    def is_media_keys(self) -> bool:
        """Keyboards, sound cards and the Pi's own HDMI sockets bring such a device unasked."""
        is_for_play = self.is_keyboard or not self.keys.isdisjoint(_PAD_BUTTONS)
        return self.keys >= _VOLUME_KEYS and not is_for_play

    @property
    def is_built_in(self) -> bool:
        """The kernel names no maker or product for the remote of an HDMI socket."""
        return self.model == "0000:0000"

    @property
    def key_names(self) -> dict[int, str]:
        """A pad's buttons are counted as SDL counts them, so a PC can share its lesson."""
        buttons = sorted(
            (c for c in self.keys if c >= BTN_MISC), key=lambda c: (c < BTN_JOYSTICK, c)
        )
        keys = {code: KEY_NAMES.get(code, f"key {code}") for code in self.keys if code < BTN_MISC}
        return keys | {code: f"button {number}" for number, code in enumerate(buttons, 1)}

    @property
    def controls(self) -> set[str]:
        sticks = (way for axis in self.axes for way in _DIRECTIONS.get(axis, ()))
        return {*self.key_names.values(), *sticks, *self.triggers.values()}

    @property
    def triggers(self) -> dict[int, str]:
        """A joystick has other things on these axes, and so has a pad with a gas and a brake."""
        if BTN_JOYSTICK in self.keys:
            return {}
        axes = (BRAKE, GAS) if GAS in self.axes else (Z, RZ)
        return {axis: name for axis, name in zip(axes, TRIGGERS, strict=True) if axis in self.axes}


def kernels_order(path: str) -> tuple[int, str]:
    """Sorts event9 before event10."""
    return len(path), path


class Decoder:
    """Turns one device's reports into its controls going down and up."""

    def __init__(self, node: Node, changed: Callable[[Node, str, bool, float], None]) -> None:
        self._node = node
        self._names = node.key_names
        self._triggers = node.triggers
        self._changed = changed
        self._down: dict[str, bool] = {}

    def decode(self, kind: int, code: int, value: int, at: float) -> None:
        if kind == EV_KEY and code in self._names:
            self._set(self._names[code], value != 0, at)
        elif kind == EV_ABS and code in self._node.axes:
            least, most = self._node.axes[code]
            tilt = (2 * value - least - most) / ((most - least) or 1)
            if code in self._triggers:
                self._lean(self._triggers[code], tilt - _PULLED, at)
            for sign, way in zip((-1, 1), _DIRECTIONS.get(code, ()), strict=False):
                self._lean(way, sign * tilt - _PUSHED, at)

    def _lean(self, control: str, beyond: float, at: float) -> None:
        self._set(control, beyond > (-_SLACK if self._down.get(control) else 0), at)

    def _set(self, control: str, down: bool, at: float) -> None:
        """A key that is held repeats, and is still one press."""
        if down != self._down.get(control, False):
            self._down[control] = down
            self._changed(self._node, control, down, at)


class Watcher(Protocol):
    """Is called on the port's own thread. Times are on the monotonic clock."""

    def plugged(self, node: Node, at: float) -> None: ...

    def report(self, node: Node, kind: int, code: int, value: int, at: float) -> None: ...

    def unplugged(self, node: Node, at: float) -> None: ...


class Port(Protocol):
    """All of a machine's input devices. Only `survey` waits for anything."""

    def survey(self) -> list[Node]:
        """What is plugged in. Raises OSError if that cannot be told."""

    def watch(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        """Adds a watcher. A device that several want reports to each."""

    def grab(self, grabbed: bool) -> None:
        """While they are grabbed, the devices with buttons report to no other program."""

    def light(self, node: Node, handset: int, lit: bool) -> None: ...

    def close(self) -> None: ...
