"""USB devices as buttons of the panel."""

import errno
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from operator import or_
from typing import Final

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import Equipment
from pi_controller.core.events import Borrow, Edge, Notice, Post
from pi_controller.core.lines import say
from pi_controller.devices.connection import Connection
from pi_controller.devices.guess_line import OPENING_KEY
from pi_controller.devices.interface import DIP, LampOutput, Listener, Part
from pi_controller.devices.usb import layouts
from pi_controller.devices.usb.keymap import Keymap, load_keymap
from pi_controller.devices.usb.layouts import Layout, Taught
from pi_controller.devices.usb.lesson import Lesson, Pupil
from pi_controller.devices.usb.node import EV_KEY, KEY_NAMES, LEVERS, Decoder, Node, Port
from pi_controller.devices.usb.roster import SCREEN, SETTLING_SECONDS, Device, Roster

TEACH_SECONDS: Final = 2.0
# Many encoders do not debounce. A control that closes again this soon was never let go.
_BOUNCE_SECONDS = 0.04
_SWITCH_OFF = ("menu", "power")
_LOG_IN_KEYS, _PLAY_KEY = ("f1", "f2", "f3", "f4", "f5", "f6"), "f7"
_MODIFIERS = frozenset(("ctrl", "rightctrl", "alt", "rightalt"))


class Plugged(Edge, frozen=True):
    """A device has come, or gone."""

    node: Node


class Worked(Edge, frozen=True):
    node: Node
    control: str
    # What it types, on a keyboard.
    text: str = ""


class Reporter:
    """Runs on the port's thread, and so only posts."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._decoders: dict[str, Decoder] = {}
        self._keymaps: dict[str, Keymap | None] = {}
        self._text = ""

    def plugged(self, node: Node, at: float) -> None:
        self._decoders[node.path] = Decoder(node, self._worked)
        self._post(Plugged(Part.USB, True, at, node))

    def report(self, node: Node, kind: int, code: int, value: int, at: float) -> None:
        self._text = self._typed(node, code, value) if kind == EV_KEY else ""
        self._decoders[node.path].decode(kind, code, value, at)

    def unplugged(self, node: Node, at: float) -> None:
        self._post(Plugged(Part.USB, False, at, node))

    def _typed(self, node: Node, code: int, value: int) -> str:
        """Only a device that has reported the key that opens a line needs the layout."""
        if KEY_NAMES.get(code) == OPENING_KEY and node.path not in self._keymaps:
            self._keymaps[node.path] = load_keymap()
        keymap = self._keymaps.get(node.path)
        return keymap.type(code, value) if keymap else ""

    def _worked(self, node: Node, control: str, down: bool, at: float) -> None:
        self._post(Worked(Part.USB, down, at, node, control, self._text))


class UsbInput:
    def __init__(self, port: Port, written: Sequence[Taught], alone: bool, to: Listener) -> None:
        """`alone` means that the build has no wired button."""
        stored = to.files.recall(layouts.FILE, layouts.decode) if to.files else None
        self.connection = Connection(Part.USB, lambda: None, lambda: None)
        self.equipment = Equipment()
        self._port = port
        self._to = to
        self._alone = alone
        self._roster = Roster(written, stored or ())
        self.lamps: LampOutput | None = _HandsetLamps(port, self._roster)
        self._settled_at = to.clock() + SETTLING_SECONDS
        self._ask_for_one_at = self._settled_at if alone else NEVER
        self._changed_at = NEVER
        self._held: tuple[Device, str] | None = None
        self._pupil: Pupil | None = None
        self._typing_on: Device | None = None
        self._logging_in = self._coming_back = False
        port.grab(to.takes_keyboards)
        port.watch(lambda node: node.has_buttons, Reporter(to.post))

    @property
    def deadline(self) -> float:
        teach_at = self._held[0].down[self._held[1]] + TEACH_SECONDS if self._held else NEVER
        return min(self._changed_at, self._ask_for_one_at, teach_at)

    def work(self, now: float) -> None:
        if now >= self._changed_at:
            self._changed_at = NEVER
            start = Equipment(logging_in=self._logging_in)
            self.equipment = reduce(or_, (device.equipment for device in self._roster), start)
        if now >= self._ask_for_one_at:
            self._ask_for_one_at = NEVER
            if not self._roster.has_one_to_play_with:
                self._tell("service.usb_wanted", now)
        if self._held and now >= self.deadline:
            self._begin_a_lesson(self._held[0], now)

    def feed(self, edge: Edge) -> None:
        devices = self._roster.devices
        if isinstance(edge, Worked) and edge.node.path in devices:
            if edge.active:
                self._press(devices[edge.node.path], edge.control, edge.text, edge.at)
            else:
                self._release(devices[edge.node.path], edge.control, edge.at)
        elif isinstance(edge, Plugged) and edge.active:
            self._plug(edge.node, edge.at)
        elif isinstance(edge, Plugged) and edge.node.path in devices:
            self._unplug(devices[edge.node.path], edge.at)

    def _plug(self, node: Node, at: float) -> None:
        device, self._changed_at = self._roster.plug(node, at), at
        if device.layout and node != SCREEN and at > self._settled_at:
            self._tell("service.usb_plugged", at)

    def _unplug(self, device: Device, at: float) -> None:
        for control in list(device.down):
            self._release(device, control, at)
        if device is self._typing_on:
            self._to.guess_line.close(at)
        if pupil := self._pupil_for(device, at):
            pupil.give_up(at)
        del self._roster.devices[device.node.path]
        self._changed_at = at
        if self._alone:
            self._ask_for_one_at = at + SETTLING_SECONDS
        if device.layout and device.node != SCREEN:
            self._tell("service.usb_unplugged", at)

    def _press(self, device: Device, control: str, text: str, at: float) -> None:
        if control in device.down:
            return
        device.down[control] = at
        bounced = at - device.up.get(control, -NEVER) < _BOUNCE_SECONDS
        is_a_shortcut = not _MODIFIERS.isdisjoint(device.down) and self._takes_a_shortcut(
            device, control, at
        )
        if (self._logging_in and device.node.is_keyboard) or (
            bounced and control in device.in_lesson
        ):
            return
        if pupil := self._pupil_for(device, at):
            device.in_lesson.add(control)
            pupil.press(control, at)
            return
        if self._types(device, control, text, at):
            return
        if not is_a_shortcut and (button := device.button_for(control)):
            self._to.contacts.press(_switch(device, control), button, at)
            if button in _SWITCH_OFF and device.is_new(at):
                # If it is jammed, it would switch the table off at every start.
                self._open(device, control, at, at)
        device.in_lesson.discard(control)
        # Some sticks rest at the end of their travel.
        if control not in LEVERS or device.node.is_keyboard:
            self._offer_a_lesson(device, control, bounced, at)

    def _pupil_for(self, device: Device, at: float) -> Pupil | None:
        pupil = self._pupil
        return pupil if pupil and pupil.device is device and pupil.is_learning(at) else None

    def _types(self, device: Device, control: str, text: str, at: float) -> bool:
        """Only the keyboard that opened the line types on it, so the others can still buzz."""
        line = self._to.guess_line
        if control == OPENING_KEY and device.equipment.keyboard and not line.is_open:
            self._typing_on = device
        if device is not self._typing_on or not line.takes(control, at):
            return False
        line.write(text, at)
        return True

    def _offer_a_lesson(self, device: Device, control: str, bounced: bool, at: float) -> None:
        if device.wants_a_lesson:
            self._held = device, control
            if not bounced:
                self._tell("service.usb_unknown", at)
        elif device.is_new(at) and not (self._to.is_public and device.layout):
            self._held = device, control

    def _release(self, device: Device, control: str, at: float) -> None:
        if (since := device.down.pop(control, None)) is None:
            return
        device.up[control] = at
        if self._held == (device, control):
            self._held = None
        self._open(device, control, since, at)
        if self._coming_back and not device.down:
            # Only now, or the login prompt would never see these keys come up.
            self._let_log_in(False, at)

    def _open(self, device: Device, control: str, since: float, at: float) -> None:
        # A touch can be over at once, and the debounce would take it for noise.
        shortest = since + 2 * self._to.contacts.debounce
        self._to.contacts.release(_switch(device, control), max(at + _BOUNCE_SECONDS, shortest))

    def _takes_a_shortcut(self, device: Device, control: str, at: float) -> bool:
        """Is asked while Ctrl or Alt is down."""
        ctrl, alt = (key in device.down or f"right{key}" in device.down for key in ("ctrl", "alt"))
        if ctrl and alt and self._to.takes_keyboards and not self._to.is_public:
            if control in _LOG_IN_KEYS and not self._logging_in:
                self._let_log_in(True, at)
            self._coming_back |= control == _PLAY_KEY and self._logging_in
        return device.node.is_keyboard and device.lesson is None

    def _let_log_in(self, logging_in: bool, at: float) -> None:
        self._logging_in, self._coming_back, self._changed_at = logging_in, False, at
        self._port.grab(not logging_in)
        if logging_in:
            self._tell("service.logging_in", at)

    def _begin_a_lesson(self, device: Device, now: float) -> None:
        self._held = None
        for control in device.down:
            self._to.contacts.release(_switch(device, control), now)
        others = (other.equipment.buttons for other in self._roster if other is not device)
        taken = {*self._to.contacts.wired, *(button for each in others for button in each)}
        learn = partial(self._learn, device)
        lesson = Lesson(len(device.node.controls), taken, learn, device.would_lose_by)
        if self._pupil:
            self._pupil.lesson.abandon()
        self._pupil = Pupil(device, lesson, self._to.post, now)
        device.in_lesson.update(device.down)
        self._to.post(Borrow(lesson, now))

    def _learn(self, device: Device, layout: Layout) -> None:
        self._roster.teach(device, layout)
        self._changed_at = self._to.clock()
        if self._to.files:
            self._to.files.keep(layouts.FILE, layouts.encode(self._roster.stored))

    def _tell(self, line: str, at: float) -> None:
        self._to.post(Notice(say(line), at))


class _HandsetLamps(LampOutput):
    """They are only on or off."""

    def __init__(self, port: Port, roster: Roster) -> None:
        self.names = ()
        self._port = port
        self._roster = roster
        self._handsets: dict[str, tuple[Device, int]] = {}
        self._lit: dict[str, bool] = {}

    def set_up(self) -> None:
        # Handsets that have just had a lesson are still plugged in, but have no seats any more.
        self.write(dict.fromkeys(self.names, 0))
        self._handsets, self._lit = self._plugged_in(), {}
        self.names = tuple(self._handsets)
        self.write(dict.fromkeys(self.names, 0))

    def check(self) -> None:
        if self._handsets != self._plugged_in():
            raise OSError(errno.ESTALE, "the handsets have changed")

    def write(self, levels: Mapping[str, float]) -> None:
        for seat, level in levels.items():
            device, handset = self._handsets[seat]
            if self._lit.get(seat) != (lit := level > DIP):
                self._lit[seat] = lit
                self._port.light(device.node, handset, lit)

    def _plugged_in(self) -> dict[str, tuple[Device, int]]:
        return {seat: (each, n) for each in self._roster for n, seat in enumerate(each.seats)}


def _switch(device: Device, control: str) -> str:
    return f"{device.node.path} {control}"
