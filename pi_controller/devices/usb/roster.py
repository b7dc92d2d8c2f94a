"""Which devices are plugged in, and who is who among them."""

from collections.abc import Iterator, Sequence
from typing import Final

from pi_controller.core.build import Build
from pi_controller.core.controls import BUTTONS, BUZZERS
from pi_controller.devices.usb.layouts import (
    BUZZ_MODELS,
    HANDSETS,
    KEYBOARD,
    Layout,
    Taught,
    buzz_layout,
)
from pi_controller.devices.usb.node import Node

# The kiosk's screen, while it has a pointer. Its controls are the buttons that it shows.
SCREEN: Final = Node(path="screen", name="screen", model="")
# Devices that come this close together were all there at power-up.
SETTLING_SECONDS: Final = 5.0
_ON_SCREEN = {button: button for button in BUTTONS}
_MOST_LESSONS = 32


class Device:
    def __init__(self, node: Node, since: float) -> None:
        self.node = node
        self.since = since
        # The controls that are down, and since when.
        self.down: dict[str, float] = {}
        self.assign(None)

    def assign(self, lesson: Taught | None, buzz_set: int | None = None) -> None:
        """`buzz_set` counts sets of Buzz! handsets from 0."""
        self.lesson, self.buzz_set = lesson, buzz_set
        # Worked out here, and not while a press waits for its lamp.
        self.layout = self._layout()

    @property
    def seats(self) -> tuple[str, ...]:
        return () if self.buzz_set is None else BUZZERS[HANDSETS * self.buzz_set :][:HANDSETS]

    @property
    def wants_a_lesson(self) -> bool:
        return not self.layout and not self.node.is_media_keys

    @property
    def build(self) -> Build:
        if self.lesson is None and (self.node == SCREEN or self.node.is_keyboard):
            return Build(keyboard=self.node.is_keyboard, pointer=self.node == SCREEN)
        return Build(buttons=frozenset(self.layout.values()), lamps=frozenset(self.seats))

    def _layout(self) -> Layout:
        if self.lesson:
            return self.lesson.layout
        if self.buzz_set is not None:
            return buzz_layout(self.seats)
        if self.node.is_keyboard:
            return KEYBOARD
        return _ON_SCREEN if self.node == SCREEN else {}


class Roster:
    """A device that stays plugged in keeps its buttons, whatever the others do."""

    def __init__(self, written: Sequence[Taught], stored: Sequence[Taught]) -> None:
        self.stored = list(stored)
        self.devices: dict[str, Device] = {}
        self._written = written
        self._buzz_set_at: dict[str, int] = {}

    def __iter__(self) -> Iterator[Device]:
        return iter(self.devices.values())

    @property
    def has_one_to_play_with(self) -> bool:
        return any(device.layout or device.wants_a_lesson for device in self)

    def plug(self, node: Node, at: float) -> Device:
        device = Device(node, at)
        self._find_a_lesson(device)
        if device.lesson is None and node.model in BUZZ_MODELS:
            self._buzz_set_at[node.port] = self._free_buzz_set(node)
            device.assign(None, self._buzz_set_at[node.port])
        self.devices[node.path] = device
        return device

    def teach(self, device: Device, layout: Layout) -> None:
        buttons: dict[str, str | int] = {button: control for control, button in layout.items()}
        lesson = Taught(device.node.model, buttons, device.node.port)
        # A lesson that it had only borrowed is still its twin's.
        outdated = device.lesson if device.lesson and device.lesson.port == lesson.port else None
        kept = (each for each in self.stored if each is not outdated)
        self.stored = [*kept, lesson][-_MOST_LESSONS:]
        device.assign(lesson)

    def _find_a_lesson(self, device: Device) -> None:
        """Its own port's, or else one whose device is missing: this is it, in another port."""
        node = device.node
        lessons = [each for each in (*self._written, *self.stored) if each.suits(node)]
        users = {id(other.lesson): other for other in self if other is not device}
        for lesson in (each for each in lessons if each.port == node.port):
            user = users.get(id(lesson))
            if user is None:
                device.assign(lesson)
                return
            if user.node.port != node.port and device.since - user.since < SETTLING_SECONDS:
                # At boot its twin came first, and was taken for it.
                user.assign(next((e for e in lessons if id(e) not in users), None))
                device.assign(lesson)
                return
        device.assign(next((each for each in lessons if id(each) not in users), None))

    def _free_buzz_set(self, node: Node) -> int:
        taken = {device.buzz_set for device in self}
        wishes = self._buzz_set_at.get(node.port, 0), *range(len(taken) + 1)
        return next(each for each in wishes if each not in taken)
