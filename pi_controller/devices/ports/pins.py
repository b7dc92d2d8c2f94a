"""The Pi's own pins: inputs, each pulled up and with the time of every edge, and outputs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from pi_controller.core.clock import Clock
from pi_controller.core.errors import Unavailable
from pi_controller.core.events import Edge, Post
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import describe_pin

if TYPE_CHECKING:
    from gpiozero import Pin

# Kernels before 5.7 stamp edges with the wall clock. No true stamp is as far off as this.
_IMPLAUSIBLE_SECONDS = 60


@contextmanager
def claiming(hardware: Hardware, name: str, gpio: int) -> Iterator["Pin"]:
    """For setting a pin up. Raises `Unavailable` if something else holds it."""
    factory = hardware.pins
    try:
        yield factory.pin(gpio)
    except Exception as error:  # Each library has errors of its own, with no common base.
        raise Unavailable(
            f"Cannot use {describe_pin(gpio)} for {name} ({error}). "
            "Stop the service or program that holds it, or remove the overlay that does: "
            "`gpioinfo` names the holder. On a recent system, use lgpio and not RPi.GPIO."
        ) from error


class InputPins:
    """Uses bare pins, as gpiozero's `Button` drops the edge's timestamp and runs a thread each."""

    def __init__(self, hardware: Hardware, clock: Clock, post: Post) -> None:
        self._hardware = hardware
        self._clock = clock
        self._post = post
        self._pins: dict[str, _Watched] = {}

    @cached_property
    def _offset(self) -> float:
        """One for every edge, so that converting can never reorder two of them."""
        # Being interrupted between the two readings only lowers it, hence the best of three.
        return float(max(self._clock() - self._hardware.pins.ticks() for _ in range(3)))

    def watch(self, name: str, gpio: int) -> None:
        offset = self._offset

        def changed(ticks: float, high: int) -> None:
            at, now = ticks + offset, self._clock()
            self._post(Edge(name, not high, at if abs(now - at) < _IMPLAUSIBLE_SECONDS else now))

        with claiming(self._hardware, name, gpio) as pin:
            pin.input_with_pull("up")
            pin.when_changed = changed
        self._pins[name] = _Watched(pin, changed)

    def is_low(self, name: str) -> bool:
        return not self._pins[name].pin.state

    def close(self) -> None:
        for watched in self._pins.values():
            watched.pin.when_changed = None


class _Watched(Struct, frozen=True):
    pin: "Pin"
    # gpiozero holds only a weak reference to it.
    callback: Callable[[float, int], None]
