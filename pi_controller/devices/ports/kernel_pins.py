"""The Pi's pins, as the kernel's lines through gpiod. They stand in for gpiozero's.

gpiozero would use lgpio, which wakes 2,000 times a second to watch the lines, and 50 times a second
once it has so much as opened a chip. So those two get only the pins that need lgpio's pulses, and
most tables start a sixth sooner for not importing them.
"""

import os
import select
import threading
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

import gpiod
from gpiod.line import Bias, Direction, Edge, Value

from pi_controller.devices.ports.header import chip_file

if TYPE_CHECKING:
    from gpiozero import Factory, Pin

_PULLS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
# When its usual 16 overflow, the kernel drops the first edge of a bounce, which dates the press.
_EDGES_KEPT = 256


class KernelPins:
    """As much of gpiozero's `Factory` as the drivers use."""

    def __init__(self, chip: int, pulsed: Collection[int]) -> None:
        self._pulsed = pulsed
        self._lgpio = _lgpio_factory(chip) if pulsed else None
        self._chip = gpiod.Chip(str(chip_file(chip)))
        self._watcher = _EdgeWatcher()
        self._pins: dict[int, KernelPin] = {}

    def pin(self, number: int) -> "Pin | KernelPin":
        if self._lgpio and number in self._pulsed:
            return self._lgpio.pin(number)
        if number not in self._pins:
            self._pins[number] = KernelPin(self._chip, number, self._watcher)
        return self._pins[number]

    def ticks(self) -> float:
        """The clock that the kernel stamps edges with."""
        return time.monotonic()

    def close(self) -> None:
        for pin in self._pins.values():
            pin.close()
        self._watcher.close()
        self._chip.close()
        if self._lgpio:
            self._lgpio.close()


class KernelPin:
    """As much of gpiozero's `Pin` as the drivers use. It reports both edges."""

    # So that setting one of gpiozero's other properties is an error.
    __slots__ = ("_bias", "_callback", "_number", "_watcher", "line")

    def __init__(self, chip: gpiod.Chip, number: int, watcher: "_EdgeWatcher") -> None:
        self.line = chip.request_lines(
            {number: gpiod.LineSettings(Direction.INPUT)},
            consumer="pi-controller",
            event_buffer_size=_EDGES_KEPT,
        )
        self._number = number
        self._watcher = watcher
        self._bias = Bias.DISABLED
        self._callback: Callable[[float, int], None] | None = None

    @property
    def state(self) -> bool:
        return self.line.get_value(self._number) is Value.ACTIVE

    @property
    def when_changed(self) -> Callable[[float, int], None] | None:
        return self._callback

    @when_changed.setter
    def when_changed(self, callback: Callable[[float, int], None] | None) -> None:
        if self._callback:
            self._watcher.forget(self)
        self._callback = callback
        if callback:
            while self.line.wait_edge_events(0):
                self.line.read_edge_events()  # Any from before now are no news.
            self._watcher.watch(self)
            self._configure(Direction.INPUT, Edge.BOTH)

    def input_with_pull(self, pull: str) -> None:
        self._bias = _PULLS[pull]
        self._configure(Direction.INPUT, Edge.BOTH if self._callback else Edge.NONE)

    def output_with_state(self, high: bool) -> None:
        self._configure(Direction.OUTPUT, Edge.NONE, Value(high))

    def tell(self, edge: gpiod.EdgeEvent) -> None:
        if callback := self._callback:
            callback(edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE)

    def close(self) -> None:
        self.when_changed = None
        self._configure(Direction.INPUT, Edge.NONE)
        self.line.release()

    def _configure(self, direction: Direction, edges: Edge, value: Value = Value.INACTIVE) -> None:
        settings = gpiod.LineSettings(direction, edges, self._bias, output_value=value)
        self.line.reconfigure_lines({self._number: settings})


class _EdgeWatcher:
    """One thread for all pins, which sleeps until the kernel has an edge."""

    def __init__(self) -> None:
        self._watched: dict[int, KernelPin] = {}
        self._lock = threading.Lock()
        self._stop = os.eventfd(0)
        self._poll = select.epoll()
        self._poll.register(self._stop, select.EPOLLIN)
        self._thread = threading.Thread(target=self._pass_edges_on, name="edges", daemon=True)
        self._thread.start()

    def watch(self, pin: KernelPin) -> None:
        with self._lock:
            self._watched[pin.line.fd] = pin
            self._poll.register(pin.line.fd, select.EPOLLIN)

    def forget(self, pin: KernelPin) -> None:
        with self._lock:
            self._poll.unregister(pin.line.fd)
            del self._watched[pin.line.fd]

    def close(self) -> None:
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        self._poll.close()
        os.close(self._stop)

    def _pass_edges_on(self) -> None:
        while self._stop not in dict(self._poll.poll()):
            with self._lock:
                # Asked again under the lock, since reading a line that has no edge would block.
                pins = [self._watched[fd] for fd, _ in self._poll.poll(0) if fd != self._stop]
                edges = [(edge, pin) for pin in pins for edge in pin.line.read_edge_events()]
            for edge, pin in sorted(edges, key=lambda pair: pair[0].timestamp_ns):
                pin.tell(edge)


def _lgpio_factory(chip: int) -> "Factory":
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)
