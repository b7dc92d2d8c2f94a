"""Which devices are plugged in, and who is who among them."""

from collections.abc import Iterator, Sequence
from typing import Final

from pi_controller.core.controls import BUTTONS, BUZZERS, Equipment
from pi_controller.devices.usb.layouts import (
    BUZZ_MODELS,
    HANDSETS,
    KEYBOARD,
    SMALL_BUTTONS,
    Layout,
    Taught,
    buzz_layout,
)
from pi_controller.devices.usb.node import POWER_KEY, Node, kernels_order

# The kiosk's screen, while it has a pointer. Its controls are the buttons that it shows.
SCREEN: Final = Node(path="screen", name="screen", model="")
# Devices that come this close together were all there at power-up.
SETTLING_SECONDS: Final = 5.0
_NEW_SECONDS = 0.5
_ON_SCREEN = {button: button for button in BUTTONS}


class Device:
    def __init__(self, node: Node, since: float) -> None:
        self.node = node
        self.since = since
        # Its port. The second of two alike that share one, as on a two-player board, adds " #2".
        self.place = node.port
        # The controls that are down, and since when.
        self.down: dict[str, float] = {}
        # When each was last let go.
        self.up: dict[str, float] = {}
        # Those whose last press went to a lesson.
        self.in_lesson: set[str] = set()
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
    def equipment(self) -> Equipment:
        if self.lesson is None and (self.node == SCREEN or self.node.is_keyboard):
            return Equipment(keyboard=self.node.is_keyboard, pointer=self.node == SCREEN)
        taught = {button: control for control, button in self.layout.items()}
        return Equipment(
            buttons=frozenset(taught),
            lamps=frozenset(self.seats),
            controls=frozenset((taught if self.buzz_set is None else SMALL_BUTTONS).items()),
        )

    def is_new(self, now: float) -> bool:
        """A control that is down this soon was held while the device was plugged in."""
        return now - self.since < _NEW_SECONDS and self.node != SCREEN

    def button_for(self, control: str) -> str | None:
        """A power key needs no lesson, unless it is a television's."""
        if control == POWER_KEY and not self.node.is_built_in:
            return self.layout.get(control, "power")
        return self.layout.get(control)

    def would_lose_by(self, layout: Layout) -> bool:
        """Whether a new layout replaces a lesson, or leaves a whole keyboard with one button."""
        return self.lesson is not None or (bool(self.layout) and len(layout) == 1)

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
        return any(each.layout or each.wants_a_lesson or each.node.is_pointer for each in self)

    def plug(self, node: Node, at: float) -> Device:
        device = self.devices[node.path] = Device(node, at)
        halves = [each for each in self if _is_alike(each.node, node)]
        halves.sort(key=lambda each: kernels_order(each.node.path))
        # The halves may be opened in any order, so those that came too soon move up.
        first = halves.index(device)
        for number, half in enumerate(halves[first:], first + 1):
            half.place = node.port if number == 1 else f"{node.port} #{number}"
            half.assign(None)
        for half in halves[first:]:
            self._find_a_lesson(half)
        return device

    def teach(self, device: Device, layout: Layout) -> None:
        for twin in self:
            # One that has moved out of this port takes its lesson along, or the two would swap.
            has_moved = twin.lesson and twin.lesson.port == device.place != twin.place
            if has_moved and twin.lesson in self.stored:
                self.stored.remove(twin.lesson)
                self._store(twin, twin.layout)
        self._store(device, layout)

    def _store(self, device: Device, layout: Layout) -> None:
        buttons: dict[str, str | int] = {button: control for control, button in layout.items()}
        old, new = device.lesson, Taught(device.node.model, buttons, device.place)
        # Ahead of the old one, so that it is the first to be found from a third port.
        self.stored.insert(self.stored.index(old) if old in self.stored else len(self.stored), new)
        # A lesson that it had only borrowed may still be its twin's.
        if old in self.stored and old.port == new.port:
            self.stored.remove(old)
        device.assign(new)

    def _find_a_lesson(self, device: Device) -> None:
        """Its own port's, or else one whose device is missing: this is it, in another port."""
        lessons = [each for each in (*self._written, *self.stored) if each.suits(device.node)]
        users = {id(other.lesson): other for other in self if other is not device}
        free = [each for each in lessons if id(each) not in users]
        # A two-player board that was moved keeps its halves apart.
        free.sort(key=lambda each: _half(each.port) != _half(device.place))
        for lesson in (each for each in lessons if each.port == device.place):
            user = users.get(id(lesson))
            if user is None:
                device.assign(lesson)
                return
            if user.place != device.place and device.since - user.since < SETTLING_SECONDS:
                # At boot its twin came first, and was taken for it.
                self._assign(user, next(iter(free), None))
                device.assign(lesson)
                return
        suitable = (each for each in free if _half(each.port) in ("", _half(device.place)))
        self._assign(device, next(suitable, None))

    def _assign(self, device: Device, lesson: Taught | None) -> None:
        if lesson is None and device.node.model in BUZZ_MODELS:
            self._buzz_set_at[device.place] = self._free_buzz_set(device)
            device.assign(None, self._buzz_set_at[device.place])
        else:
            device.assign(lesson)

    def _free_buzz_set(self, device: Device) -> int:
        taken = {each.buzz_set for each in self}
        preferred = self._buzz_set_at.get(device.place, 0), *range(len(taken) + 1)
        return next(each for each in preferred if each not in taken)


def _is_alike(one: Node, other: Node) -> bool:
    return (one.model, one.port, one.keys) == (other.model, other.port, other.keys)


def _half(place: str) -> str:
    return place.partition(" #")[2]
