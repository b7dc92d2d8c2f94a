"""Buttons on the Pi's own pins, where each edge has its own timestamp.

Wiring: each button goes between its GPIO and ground. The pull-up is the Pi's own.
"""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar, Self

from msgspec import Struct

from pi_controller.core.controls import ACTIONS, BUZZERS, Equipment
from pi_controller.core.events import Edge
from pi_controller.devices.connection import Connection
from pi_controller.devices.interface import (
    ButtonDriver,
    ButtonInput,
    LampOutput,
    Listener,
    Part,
    Places,
    Share,
    Workbench,
)
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import describe_pin, read_gpio


class GpioButtons(ButtonDriver):
    name, chip = "pins", "GPIO"
    default_buttons: ClassVar[Places] = dict(
        zip(
            (*BUZZERS, *ACTIONS, "repeat", "power"),
            (5, 6, 12, 13, 22, 23, 7, 8, 9, 10, 11, 24, 17),
            strict=True,
        )
    )
    button_hint = "a GPIO number up to 27 (not a header pin)"

    def __init__(self, buttons: Places) -> None:
        self.buttons = self.pins = {name: int(gpio) for name, gpio in buttons.items()}

    @classmethod
    def fit(cls, settings: Struct, share: Share) -> list[Self]:
        buttons = share.buttons
        if Part.PIN_BUTTONS not in share.parts:
            buttons = {name: gpio for name, gpio in buttons.items() if name in share.moved}
        return [cls(buttons)] if buttons else []

    @classmethod
    def read_button_place(cls, word: str) -> int | None:
        return read_gpio(word)

    def describe_button(self, name: str) -> str:
        return describe_pin(self.pins[name])

    def open_buttons(self, hardware: Hardware, listener: Listener) -> ButtonInput:
        return _Watcher(self.name, self.pins, listener)

    def closed_buttons(self, bench: Workbench) -> list[str]:
        return [name for name in self.buttons if bench.pins.is_low(name)]


class _Watcher:
    lamps: LampOutput | None = None

    def __init__(self, name: str, pins: Mapping[str, int], listener: Listener) -> None:
        self.connection = Connection(name, self._take_first_levels, self._resample)
        self.equipment = Equipment(buttons=frozenset(pins))
        self._contacts, self._pins, self._clock = listener.contacts, listener.pins, listener.clock
        self._buttons = tuple(pins)
        for button, gpio in pins.items():
            self._pins.watch(button, gpio)
            self._contacts.can_look(button, partial(self._pins.is_low, button))

    @property
    def deadline(self) -> float:
        return self.connection.deadline

    def work(self, now: float) -> None:
        self.connection.tend(now)

    def feed(self, edge: Edge) -> None:
        self._contacts.edge(edge.source, edge.active, edge.at)

    def _take_first_levels(self) -> None:
        for name in self._buttons:
            self._contacts.assume(name, self._pins.is_low(name), self._clock())

    def _resample(self) -> None:
        """Edges can be dropped in a flood, and a dropped release would look like a hold."""
        for name in self._buttons:
            # Timed after the reading, so that it never predates an edge that is still on its way.
            self._contacts.sample(name, self._pins.is_low(name), self._clock())
