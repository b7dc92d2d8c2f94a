"""The PCA9685's registers."""

import errno
import math
from collections.abc import Mapping

from pi_controller.devices.bus import Bus
from pi_controller.devices.interface import LampOutput

_MODE1, _LED0_OFF, _ALL_LED, _PRE_SCALE = 0x00, 0x08, 0xFA, 0xFE
_RESTART, _AUTO_INCREMENT, _SLEEP = 0x80, 0x20, 0x10
_INVERT, _TOTEM_POLE = 0x10, 0x04
_LONGEST_PULSE, _FULL_OFF = 4095, 0x1000
# Fast enough that neither an eye nor the dice camera sees flicker.
_HERTZ = 1000


class Pca9685(LampOutput):
    # About 1.5 ms of a 100 kHz bus.
    writes_at_once = 4
    # The oscillator needs this long.
    wake_seconds = 0.0005

    def __init__(
        self, bus: Bus, address: int, outputs: Mapping[str, int], percent: int, *, inverted: bool
    ) -> None:
        self._bus = bus
        self._address = address
        self.names = self._outputs = outputs
        self._brightest = _LONGEST_PULSE * percent / 100
        self._mode2 = _TOTEM_POLE | (_INVERT if inverted else 0)

    def set_up(self) -> None:
        """Leaves every lamp dark, and all-call off: it shares its address with the display's."""
        self._write(_MODE1, _AUTO_INCREMENT | _SLEEP)
        self._write(_PRE_SCALE, round(25e6 / (4096 * _HERTZ)) - 1)
        self._write(_ALL_LED, 0, 0, *_FULL_OFF.to_bytes(2, "little"))
        self._write(_MODE1, _AUTO_INCREMENT, self._mode2)

    def check(self) -> None:
        mode1, mode2 = self._bus.read_i2c_block_data(self._address, _MODE1, 2)
        if (mode1 & ~_RESTART, mode2) != (_AUTO_INCREMENT, self._mode2):
            raise OSError(errno.ESTALE, "the chip has lost its set-up")

    def write(self, levels: Mapping[str, float]) -> None:
        """Every pulse starts at count 0, so a level is only the two bytes of its end."""
        for name, level in levels.items():
            end = math.ceil(level * self._brightest) or _FULL_OFF
            register = _LED0_OFF + 4 * self._outputs[name]
            self._write(register, end & 0xFF, end >> 8)

    def _write(self, register: int, *data: int) -> None:
        self._bus.write_i2c_block_data(self._address, register, data)
