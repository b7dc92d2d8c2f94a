"""Four seven-segment digits on an HT16K33 backpack.

Wiring: 5 V, with SDA and SCL through a level shifter, and jumper A0 bridged for 0x71.
"""

from typing import Self

from msgspec import Struct

from pi_controller.devices.interface import (
    LEVEL_SHIFTER,
    TRIES,
    DigitDriver,
    DigitOutput,
    I2cDriver,
    Part,
    Share,
    Workbench,
)
from pi_controller.devices.ports.bus import Bus
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.segments import Segments

_OSCILLATOR_ON, _DISPLAY_ON, _DIMMING = 0x21, 0x81, 0xE0
# The other six bytes drive pins that the backpack leaves unconnected.
_RAM_SIZE = 10
_DIGITS_AT = (0, 2, 6, 8)
_COLON_AT, _COLON = 4, 0x02


class BackpackSettings(Struct):
    display: str
    digit_brightness: int
    digits_address: int = 0x71


class Ht16k33Digits(I2cDriver, DigitDriver):
    settings = BackpackSettings
    chip = "HT16K33"
    jumpers = range(0x70, 0x78)
    supply = f"+ and {LEVEL_SHIFTER}"
    segment_fix = (
        "Check that it has 5 V (header pin 2) and sits the right way up on its backpack, "
        "dots at the bottom. Then solder its pins again."
    )

    def __init__(self, settings: BackpackSettings) -> None:
        super().__init__(Part.DIGITS, settings.digits_address)
        self._percent = settings.digit_brightness

    @classmethod
    def fit(cls, settings: BackpackSettings, share: Share) -> list[Self]:
        return (
            [cls(settings)] if Part.DIGITS in share.parts and settings.display == cls.chip else []
        )

    def open_digits(self, hardware: Hardware) -> DigitOutput:
        return Ht16k33(hardware.bus, self.address, self._percent)

    def examine(self, bench: Workbench) -> None:
        for _ in range(TRIES):
            self.park(bench.hardware, "")


class Ht16k33:
    def __init__(self, bus: Bus, address: int, percent: int) -> None:
        self._bus = bus
        self._address = address
        self._dimming = round(15 * percent / 100)

    def set_up(self, segments: Segments) -> None:
        """RAM holds garbage at power-up, so it is written before the display goes on."""
        self._bus.write_byte(self._address, _OSCILLATOR_ON)
        self._bus.write_i2c_block_data(self._address, 0, _ram(segments))
        self._bus.write_byte(self._address, _DIMMING | self._dimming)
        self._bus.write_byte(self._address, _DISPLAY_ON)

    def change(self, before: Segments, after: Segments) -> None:
        old, new = _ram(before), _ram(after)
        if changed := [at for at in range(_RAM_SIZE) if old[at] != new[at]]:
            first, last = changed[0], changed[-1]
            self._bus.write_i2c_block_data(self._address, first, new[first : last + 1])


def _ram(segments: Segments) -> list[int]:
    ram = [0] * _RAM_SIZE
    for at, digit in zip(_DIGITS_AT, segments.digits, strict=True):
        ram[at] = digit
    ram[_COLON_AT] = _COLON if segments.colon else 0
    return ram
