"""The TCS34725 colour sensor in the die cradle.

Wiring: VIN to 3.3 V, and the breakout's LED pin joined to its own INT pin. The chip then switches
its LED by raising an interrupt, and needs no GPIO.
"""

import errno
import struct
from contextlib import suppress
from typing import Final, Self

from msgspec import Struct

from pi_controller.devices.interface import (
    LOGIC_POWER,
    TRIES,
    I2cDriver,
    Part,
    Share,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.bus import Bus
from pi_controller.devices.ports.hardware import Hardware

ADDRESS: Final = 0x29

# 50 ms, which is a whole number of flickers of a lamp on either 50 or 60 Hz.
_CYCLES = 21
CEILING: Final = 1024 * _CYCLES
# Two measurements on a slow oscillator: by then a whole one has followed any change of light.
FRESH_SECONDS: Final = 0.11

_COMMAND = 0xA0
_ENABLE, _ATIME, _CONTROL, _ID, _STATUS = 0x00, 0x01, 0x0F, 0x12, 0x13
_POWER, _MEASURE, _INTERRUPT = 0x01, 0x02, 0x10
_VALID = 0x01
_IDS = (0x44, 0x4D, 0x10)
_GAINS = (1, 4, 16, 60)


class Tcs34725Sensor(I2cDriver):
    chip = "TCS34725"
    jumpers = range(ADDRESS, ADDRESS + 1)
    supply = f"VIN to {LOGIC_POWER}"

    @classmethod
    def fit(cls, settings: Struct, share: Share) -> list[Self]:
        return [cls(Part.CRADLE, ADDRESS)] if Part.CRADLE in share.parts else []

    def park(self, hardware: Hardware, word: str) -> None:
        """Its LED is lit from power-up. A cradle that is missing is named only when it is used."""
        with suppress(OSError):
            Tcs34725(hardware.bus, self.address).set_up()

    def examine(self, bench: Workbench) -> Trouble | None:
        def brightness(*, lit: bool) -> int:
            chip.measure(lit=lit)
            bench.wait(FRESH_SECONDS)
            return chip.read()[0]

        chip = Tcs34725(bench.hardware.bus, self.address, bench.sensor_gain)
        try:
            for _ in range(TRIES):
                chip.set_up()
        except WrongChip as error:
            fix = "Fit a TCS34725. Several distance and light sensors share its address."
            return Trouble(f"The chip at {self.address:#x} is wrong: {error}.", fix)
        lit, unlit = brightness(lit=True), brightness(lit=False)
        if lit >= CEILING:
            fix = "Shade the cradle, or lower gain under [dice]."
            return Trouble("The sensor is dazzled.", fix, only_a_warning=True)
        if lit - unlit < max(CEILING / 500, lit / 10):
            fix = (
                "Join the LED pin on its board to the INT pin beside it. "
                "If they are joined, put a die in the cradle and run the doctor again."
            )
            problem = "The sensor does not see its own LED switch off."
            return Trouble(problem, fix, only_a_warning=True)
        return None


class WrongChip(OSError):
    """Something else answers at the sensor's address."""


class Tcs34725:
    def __init__(self, bus: Bus, address: int, gain: int = 1) -> None:
        self._bus = bus
        self._address = address
        self._gain = gain

    def set_up(self) -> None:
        """Leaves the LED out. Like Linux's driver, it lets the chip time its own warm-up."""
        (identity,) = self._read(_ID, 1)
        if identity not in _IDS:
            raise WrongChip(f"its ID is {identity:#x}, so it is not a TCS34725")
        self._write(_ATIME, 256 - _CYCLES)
        self._write(_CONTROL, _GAINS.index(self._gain))
        self.measure(lit=False)

    def measure(self, *, lit: bool) -> None:
        """With the filters as they are at reset, every measurement raises the interrupt."""
        self._write(_ENABLE, _POWER | _MEASURE | (0 if lit else _INTERRUPT))

    def read(self) -> tuple[int, ...]:
        """Clear, red, green and blue."""
        status, *counts = struct.unpack("<B4H", self._read(_STATUS, 9))
        # A chip that reset just before `measure` runs on, but with the wrong timing and gain.
        if not status & _VALID or self._read(_ATIME, 1)[0] != 256 - _CYCLES:
            raise OSError(errno.ESTALE, "the chip has lost its set-up")
        return tuple(counts)

    def _read(self, register: int, length: int) -> bytes:
        return bytes(self._bus.read_i2c_block_data(self._address, _COMMAND | register, length))

    def _write(self, register: int, value: int) -> None:
        self._bus.write_i2c_block_data(self._address, _COMMAND | register, [value])
