"""Sees what is in the cradle by its own light alone, whatever the room's light is doing.

The LED is on for every other measurement. The difference between two in a row is the LED's light,
reflected. An empty cradle reflects next to nothing.
"""

from enum import Enum

from pi_controller.core.clock import NEVER
from pi_controller.devices.connection import Connection
from pi_controller.devices.cradle.calibration import NOTHING, Colour
from pi_controller.devices.drivers.tcs34725 import ADDRESS, CEILING, FRESH_SECONDS, Tcs34725
from pi_controller.devices.interface import Part
from pi_controller.devices.ports.bus import Bus


class NoColour(Enum):
    NOT_YET = "not yet"
    DAZZLED = "dazzled"


class Sensor:
    def __init__(self, bus: Bus, gain: int) -> None:
        self._chip = Tcs34725(bus, ADDRESS, gain)
        self.connection = Connection(Part.CRADLE, self._set_up, self._step)
        self.deadline = NEVER
        self._lit: bool | None = None
        self._counts: dict[bool, tuple[int, ...]] = {}

    def open(self, now: float) -> None:
        self.deadline = now
        self._forget()

    def close(self, now: float) -> None:
        """Puts the LED out."""
        if self.connection.up and self.deadline < NEVER:
            self.connection.attempt(lambda: self._chip.measure(lit=False), now)
        self.deadline = NEVER

    def look(self, now: float) -> Colour | NoColour:
        """Does what is due at `deadline`."""
        self.connection.tend(now)
        self.deadline = now + FRESH_SECONDS if self.connection.up else self.connection.deadline
        if not self.connection.up or len(self._counts) < 2:
            return NoColour.NOT_YET
        lit, unlit = self._counts[True], self._counts[False]
        if unlit[0] >= CEILING:
            # So much daylight gets in only when no die covers the sensor.
            return NOTHING
        if lit[0] >= CEILING:
            return NoColour.DAZZLED
        return Colour(*(max(0, on - off) for on, off in zip(lit[1:], unlit[1:], strict=True)))

    def _set_up(self) -> None:
        self._chip.set_up()
        self._forget()

    def _forget(self) -> None:
        self._lit = None
        self._counts.clear()

    def _step(self) -> None:
        if self._lit is not None:
            self._counts[self._lit] = self._chip.read()
        self._lit = not self._lit
        self._chip.measure(lit=self._lit)
