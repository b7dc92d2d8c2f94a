"""One of the kernel's input devices, and names for its controls."""

from collections.abc import Callable, Mapping
from typing import Final, Protocol

from msgspec import Struct

# From linux/input-event-codes.h.
EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
X, Y = range(2)
BTN_MISC, BTN_LEFT, BTN_JOYSTICK, BTN_TOUCH = 0x100, 0x110, 0x120, 0x14A
HAT_X, HAT_Y = 0x10, 0x11
_POWER_KEYS, _VOLUME_KEYS = {116, 142, 143}, {114, 115}
_PAD_BUTTONS = range(BTN_JOYSTICK, 0x140)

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
STICK: Final = (*_ACROSS, *_DOWN)
_DIRECTIONS = {X: _ACROSS, Y: _DOWN, HAT_X: _ACROSS, HAT_Y: _DOWN}
# How far a stick must go to count, and how far it must come back, of the way to its end.
_PUSHED, _LET_GO = 0.6, 0.4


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

    @property
    def is_keyboard(self) -> bool:
        return self.keys >= _LETTERS

    @property
    def is_pointer(self) -> bool:
        """A keyboard with a touchpad in the same device counts as a keyboard."""
        return not self.is_keyboard and not self.keys.isdisjoint((BTN_LEFT, BTN_TOUCH))

    @property
    def has_buttons(self) -> bool:
        """A power button is left to the system."""
        return not self.is_pointer and not self.keys <= _POWER_KEYS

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
        return {*self.key_names.values(), *sticks}


class Decoder:
    """Turns one device's reports into its controls going down and up."""

    def __init__(self, node: Node, changed: Callable[[Node, str, bool, float], None]) -> None:
        self._node = node
        self._names = node.key_names
        self._axes = node.axes
        self._changed = changed
        self._down: dict[str, bool] = {}

    def decode(self, kind: int, code: int, value: int, at: float) -> None:
        if kind == EV_KEY and code in self._names:
            self._set(self._names[code], value != 0, at)
        elif kind == EV_ABS and code in _DIRECTIONS and code in self._axes:
            least, most = self._axes[code]
            tilt = (2 * value - least - most) / ((most - least) or 1)
            for sign, way in zip((-1, 1), _DIRECTIONS[code], strict=True):
                self._set(way, sign * tilt > (_LET_GO if self._down.get(way) else _PUSHED), at)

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

    def watch(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None: ...

    def grab(self, grabbed: bool) -> None:
        """While they are grabbed, the wanted devices report to nobody else."""

    def light(self, node: Node, handset: int, lit: bool) -> None: ...

    def close(self) -> None: ...
