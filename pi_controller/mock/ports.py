"""The pins, bus and writers that the models are wired to. Anything in them can be made to fail."""

import errno
import os
import threading
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_
from typing import Final

from gpiozero.pins.mock import MockFactory, MockPin
from msgspec import Struct

from pi_controller.core.clock import Clock
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.mock.interface import Pluggable

# Linux's numbers, which other systems lack.
NO_ACKNOWLEDGE, TIMED_OUT, BUS_ERROR = 121, 110, errno.EIO

_BLOCK_LIMIT = 32
_LOG_LENGTH = 512


class PiModel(Struct, frozen=True, kw_only=True):
    """The Pi that the ports stand for, in the ways that differ from one model to another."""

    name: str
    revision: str
    kernel: str = "6.12.47"
    # The label of each /dev/gpiochipN.
    gpio_chips: dict[int, str]
    # The errno of a read that no chip answers. The BCM2835's driver calls it a short read.
    unanswered_read: int = BUS_ERROR


PI_4: Final = PiModel(
    name="Raspberry Pi 4 Model B Rev 1.4",
    revision="c03114",
    gpio_chips={0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"},
)


class WiredPin(MockPin):  # type: ignore[misc]
    """An input is low while its wire is grounded or its pull-up is off. It keeps no history."""

    _duty = 0.0
    _frequency: float | None = None

    @property
    def driven(self) -> float | None:
        """The share of the time for which an output is high."""
        return self._duty if self._function == "output" else None

    def _get_state(self) -> float:
        if self.driven is not None:
            return self.driven
        return self._pull == "up" and self._number not in self.factory.grounded

    def _set_function(self, value: str) -> None:
        # As the kernel does, it starts an output low.
        self._duty = 0.0
        super()._set_function(value)
        self.factory.changed(self._number)

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        # gpiozero gives lgpio a whole percentage.
        self._duty = int(value * 100) / 100 if self._frequency else float(bool(value))
        self.factory.changed(self._number)

    def _get_frequency(self) -> float | None:
        return self._frequency

    def _set_frequency(self, value: float | None) -> None:
        self._frequency = value

    def _change_state(self, value: bool) -> bool:
        return False

    def signal(self, at: float) -> None:
        if callback := self.when_changed:
            callback(at, self.state)


class MockPins(MockFactory):  # type: ignore[misc]
    """gpiozero's mock pins, on our clock, with wires that outlive the program that reads them."""

    def __init__(self, clock: Clock, pi: PiModel = PI_4) -> None:
        super().__init__(revision=pi.revision, pin_class=WiredPin)
        self.grounded: set[int] = set()
        # Changes on these pins raise no callback.
        self.deaf: set[int] = set()
        # Each is told when its pin is driven differently.
        self.listeners: dict[int, Callable[[], None]] = {}
        self.changes = 0
        self._clock = clock
        self._in_use: dict[int, WiredPin] = {}

    def ticks(self) -> float:
        return self._clock()

    def pin(self, name: int) -> WiredPin:
        pin: WiredPin = super().pin(name)
        self._in_use[name] = pin
        return pin

    def driven(self, gpio: int) -> float | None:
        return self._in_use[gpio].driven if gpio in self._in_use else None

    def changed(self, gpio: int) -> None:
        self.changes += 1
        if gpio in self.listeners:
            self.listeners[gpio]()

    def ground(self, gpio: int, grounded: bool, at: float | None = None) -> None:
        """`at` backdates the edge, as the kernel's timestamp does when a callback runs late."""
        if grounded == (gpio in self.grounded):
            return
        self.grounded ^= {gpio}
        if gpio in self._in_use and gpio not in self.deaf:
            self._in_use[gpio].signal(self._clock() if at is None else at)


class Chip(Pluggable):
    def __init__(self, address: int, bus: "MockBus") -> None:
        self.address = address
        bus.chips.append(self)

    @property
    def socket(self) -> str:
        return f"{self.address:#04x}"

    def answers(self, address: int) -> bool:
        return self.plugged and address == self.address

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self) -> int: ...


class Transfer(Struct, frozen=True):
    at: float
    address: int
    written: bytes
    read: bytes
    # An errno, or 0.
    error: int


class MockBus:
    """It has smbus2's interface and limits."""

    def __init__(self, clock: Clock, pi: PiModel = PI_4) -> None:
        self.chips: list[Chip] = []
        self.log: deque[Transfer] = deque(maxlen=_LOG_LENGTH)
        self.transfers = 0
        self.on_transfer: Callable[[Transfer], None] | None = None
        # While this is an errno, every transfer fails with it.
        self.jammed = 0
        # Fingers come from other threads than the daemon's.
        self.lock = threading.RLock()
        self._clock = clock
        self._pi = pi
        self._failures: dict[int, tuple[int, int]] = {}

    def fail(self, nth: int = 1, error: int = NO_ACKNOWLEDGE, delivered: int = 0) -> None:
        """The nth transfer from now fails, after `delivered` of its bytes have got through."""
        self._failures[self.transfers + nth] = error, delivered

    def read_byte(self, address: int, /) -> int:
        return self._transfer(address, (), 1)[0]

    def write_byte(self, address: int, value: int, /) -> None:
        self._transfer(address, (value,), 0)

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]:
        return list(self._transfer(address, (register,), length))

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        self._transfer(address, (register, *data), 0)

    def close(self) -> None:
        """The chips keep their state, as real ones do."""

    def _transfer(self, address: int, values: Sequence[int], length: int) -> bytes:
        if max(len(values) - 1, length) > _BLOCK_LIMIT:
            raise ValueError(f"Data length cannot exceed {_BLOCK_LIMIT} bytes")
        # smbus2 truncates without a word.
        written = bytes([value & 0xFF for value in values])
        with self.lock:
            self.transfers += 1
            chips = [chip for chip in self.chips if chip.answers(address)]
            error, delivered = self._failures.pop(self.transfers, (0, len(written) + length))
            if self.jammed or not chips:
                unanswered = self._pi.unanswered_read if length else NO_ACKNOWLEDGE
                error, delivered = self.jammed or unanswered, 0
            written, length = written[:delivered], min(length, delivered - len(written))
            for chip in chips if written else ():
                chip.write(written)
            # The lines are open-drain, so where two chips answer, a 0 wins.
            read = bytes(reduce(and_, [chip.read() for chip in chips]) for _ in range(length))
            transfer = Transfer(self._clock(), address, written, read, error)
            self.log.append(transfer)
        if self.on_transfer:
            self.on_transfer(transfer)
        if error:
            raise OSError(error, os.strerror(error))
        return read


class InstantWriter:
    """Makes each write at once, so that a virtual clock need not wait for a thread."""

    def __init__(self) -> None:
        # The time that the writes have spent in pauses, by which a model checks their timing.
        self.paused = 0.0
        self._error: OSError | None = None

    def send(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self._error = error
            raise
        self._error = None

    def pause(self, seconds: float) -> None:
        self.paused += seconds

    def finish(self) -> None:
        if self._error:
            raise self._error

    def close(self) -> None:
        """Nothing is ever under way."""


class Rig(Struct, frozen=True):
    """What a model is wired to. It is made as `Model(driver, rig)`."""

    clock: Clock
    pins: MockPins
    bus: MockBus
    hardware: Hardware
