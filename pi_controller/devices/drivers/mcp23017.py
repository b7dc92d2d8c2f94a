"""Buttons on an MCP23017 expander.

Wiring: VDD and RESET to 3.3 V, A0-A2 to ground for 0x20, INTA to the interrupt pin, and each
button between its input and ground.
"""

import errno
import struct
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Final, Self

from msgspec import Meta, Struct

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import ROOMS, Equipment
from pi_controller.core.events import Edge
from pi_controller.devices.connection import Connection
from pi_controller.devices.interface import (
    LOGIC_POWER,
    TRIES,
    ButtonDriver,
    ButtonInput,
    Claim,
    I2cDriver,
    LampOutput,
    Listener,
    Part,
    Places,
    Share,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.bus import Bus
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import describe_pin

# Each input's bit in the two ports. A7 and B7 corrupt the bus as inputs.
INPUTS: Final[Mapping[str, int]] = {
    f"{port}{line}": 8 * index + line for index, port in enumerate("AB") for line in range(7)
}
INTERRUPT: Final = "interrupt"
_SETTLE_SECONDS = 0.01

_IODIR, _DEFVAL, _IOCON, _GPPU, _GPIO = 0x00, 0x06, 0x0A, 0x0C, 0x12
_IOCON_WHEN_BANKED = 0x05
_MIRRORED_OPEN_DRAIN = 0x44
# GPA7 and GPB7 corrupt the bus as inputs, so they become outputs.
_INPUT_BITS = 0x7F7F

# Longer than a read takes, so that a bouncing button leaves the lamps some of the bus.
_GAP_SECONDS = 0.002
# The pace when the interrupt is no help: its wire is off or shorted, or a button chatters.
_POLL_SECONDS = 0.03
_DISTRUST_SECONDS = 60


class ExpanderSettings(Struct):
    expander_address: int = 0x20
    # The GPIO that its INTA goes to.
    interrupt_pin: Annotated[int, Meta(ge=0, le=27)] = 25


class Mcp23017Buttons(I2cDriver, ButtonDriver):
    settings = ExpanderSettings
    chip = "MCP23017"
    jumpers = range(0x20, 0x28)
    supply = f"VDD and RESET to {LOGIC_POWER}"
    default_buttons: ClassVar[Places] = dict(
        zip((*ROOMS, "yes", "no", "undo", "menu"), INPUTS, strict=True)
    )
    button_hint = 'an expander input from "A0" to "A6" or "B0" to "B6"'

    def __init__(self, settings: ExpanderSettings, buttons: Places) -> None:
        super().__init__(Part.EXPANDER, settings.expander_address)
        self.buttons = buttons
        self.pins = {INTERRUPT: settings.interrupt_pin}
        self.bits = {name: INPUTS[str(place)] for name, place in buttons.items()}

    @classmethod
    def fit(cls, settings: ExpanderSettings, share: Share) -> list[Self]:
        return [cls(settings, share.buttons)] if Part.EXPANDER in share.parts else []

    @classmethod
    def read_button_place(cls, word: str) -> str | None:
        line = word.removeprefix("GPIO").removeprefix("GP")
        if line in ("A7", "B7"):
            raise ValueError(f"{line}, which is output only. Move it")
        return line if line in INPUTS else None

    def claims(self) -> Iterator[Claim]:
        yield from super().claims()
        for name, line in self.buttons.items():
            yield Claim(f"buttons.{name}", f"expander input {line}")

    def describe_button(self, name: str) -> str:
        return f"GP{self.buttons[name]} of the {self.title}"

    def jumper_fix(self) -> str:
        high, ground = self._high_address_lines(), "to ground (header pin 6)."
        return f"Tie {high} to 3.3 V, and the rest {ground}" if high else f"Tie A0 to A2 {ground}"

    def open_buttons(self, hardware: Hardware, listener: Listener) -> ButtonInput:
        listener.pins.watch(INTERRUPT, self.pins[INTERRUPT])
        return Poller(self.name, self._chip(hardware), self.bits, listener)

    def closed_buttons(self, bench: Workbench) -> list[str]:
        closed = self._chip(bench.hardware).read().closed
        return [name for name, bit in self.bits.items() if closed >> bit & 1]

    def examine(self, bench: Workbench) -> Trouble | None:
        def interrupt_is_low() -> bool:
            bench.wait(_SETTLE_SECONDS)
            return bench.pins.is_low(INTERRUPT)

        chip = self._chip(bench.hardware)
        chip.set_up()
        for _ in range(TRIES):
            chip.read()
        low_at_rest = interrupt_is_low()
        chip.force_interrupt()
        low_when_raised = interrupt_is_low()
        chip.set_up()
        chip.read()
        wire = f"Wire its INTA to {describe_pin(self.pins[INTERRUPT])}, and nothing else."
        if low_at_rest:
            return Trouble("The interrupt line is always low.", wire)
        if not low_when_raised:
            return Trouble(f"The {self.title}'s interrupt does not reach the Pi.", wire)
        return None

    def _chip(self, hardware: Hardware) -> "Mcp23017":
        return Mcp23017(hardware.bus, self.address)


class Snapshot(Struct, frozen=True):
    """A set bit is a closed button. Port A is the low byte."""

    closed: int
    # What the chip latched when it raised its interrupt, if it has raised one.
    latched: int | None


class Mcp23017:
    def __init__(self, bus: Bus, address: int) -> None:
        self._bus = bus
        self._address = address
        self._closed = 0

    def set_up(self) -> None:
        # The chip outlives programs, and one of them may have left it on the other register map.
        self._write(_IOCON_WHEN_BANKED, b"\0")
        self._write(_IOCON, bytes([_MIRRORED_OPEN_DRAIN]))
        self._write(_GPPU, struct.pack("<H", _INPUT_BITS))
        # Direction, polarity, interrupts on, and interrupts on any change.
        self._write(_IODIR, struct.pack("<5H", _INPUT_BITS, 0, _INPUT_BITS, 0, 0))

    def read(self) -> Snapshot:
        """Clears the interrupt. The set-up is read too, because a reset chip's inputs float."""
        block = bytes(self._bus.read_i2c_block_data(self._address, _IOCON, _GPIO + 2 - _IOCON))
        control, pull_ups, flags, captured, levels = struct.unpack("<Bx4H", block)
        if (control, pull_ups) != (_MIRRORED_OPEN_DRAIN, _INPUT_BITS):
            raise OSError(errno.ESTALE, "the chip has lost its set-up")
        # A port that raised no interrupt still holds an old capture.
        fresh = sum(port for port in (0x00FF, 0xFF00) if flags & port)
        latched = (~captured & fresh | self._closed & ~fresh) & _INPUT_BITS
        self._closed = ~levels & _INPUT_BITS
        return Snapshot(self._closed, latched if fresh else None)

    def force_interrupt(self) -> None:
        """To test the wire: until the next `set_up`, every open button raises the interrupt."""
        self._write(_DEFVAL, struct.pack("<2H", 0, _INPUT_BITS))

    def _write(self, register: int, data: bytes) -> None:
        self._bus.write_i2c_block_data(self._address, register, list(data))


class Poller:
    lamps: LampOutput | None = None

    def __init__(self, part: str, chip: Mcp23017, bits: Mapping[str, int], to: Listener) -> None:
        self.connection = Connection(part, self._set_up, self._read)
        self.equipment = Equipment(buttons=frozenset(bits))
        self._chip = chip
        self._pins = to.pins
        self._contacts = to.contacts
        self._bits = {name: 1 << bit for name, bit in bits.items()}
        # How far back to date a tap that came and went between two reads.
        self._tap_seconds = 2 * to.contacts.debounce
        self._now = self._read_at = self._poll_until = -NEVER
        self._next_read = self._interrupted_at = NEVER
        self._following = False

    def feed(self, edge: Edge) -> None:
        if not edge.active:
            return
        self._poll_until = -NEVER
        self._interrupted_at = min(self._interrupted_at, edge.at)
        gap = _POLL_SECONDS if self._chatters else _GAP_SECONDS
        self._next_read = min(self._next_read, self._read_at + gap)

    @property
    def deadline(self) -> float:
        return min(self.connection.deadline, self._next_read if self.connection.up else NEVER)

    def work(self, now: float) -> None:
        self._now = now
        if now >= self.connection.deadline:
            self.connection.tend(now)
        else:
            self.connection.attempt(self._read, now)
        if self._following and self.connection.lost and not self.connection.up:
            # A button that was down when the chip went must not count as held.
            self._assume(closed=0)
            self._following = False

    @property
    def _chatters(self) -> bool:
        return any(map(self._contacts.chatters, self._bits))

    def _set_up(self) -> None:
        self._chip.set_up()
        # The inputs may have floated until now, so what the chip has latched means nothing.
        closed = self._chip.read().closed
        if self._following:
            self._sample(closed, self._now)
        else:
            self._assume(closed)
        self._following = True
        self._plan_next_read(_POLL_SECONDS)

    def _read(self) -> None:
        snapshot = self._chip.read()
        if snapshot.latched is not None:
            self._take_latched(snapshot.latched)
        self._sample(snapshot.closed, self._now)
        self._plan_next_read(_POLL_SECONDS if snapshot.latched is None else _GAP_SECONDS)

    def _take_latched(self, latched: int) -> None:
        at = self._interrupted_at
        if at == NEVER:
            at = self._now - self._tap_seconds
            if self._next_read == NEVER or self._now < self._poll_until:
                # The chip raised an interrupt, and no edge came.
                self._poll_until = self._now + _DISTRUST_SECONDS
        self._sample(latched, max(at, self._read_at))

    def _sample(self, closed: int, at: float) -> None:
        for name, bit in self._bits.items():
            self._contacts.sample(name, bool(closed & bit), at)

    def _assume(self, closed: int) -> None:
        for name, bit in self._bits.items():
            self._contacts.assume(name, bool(closed & bit), self._now)

    def _plan_next_read(self, pause: float) -> None:
        """While the line stays low no edge can come, so it has to be read again unasked."""
        self._read_at, self._interrupted_at = self._now, NEVER
        if self._now < self._poll_until or self._chatters:
            self._next_read = self._now + _POLL_SECONDS
        else:
            self._next_read = self._now + pause if self._pins.is_low(INTERRUPT) else NEVER
