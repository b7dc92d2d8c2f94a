"""Lamps on one or two PCA9685 boards: channels 0 to 15, and 16 to 31.

Wiring: VCC to 5 V, SDA and SCL through a level shifter, and each lamp from its channel's PWM pin
to ground. A pin sources 10 mA, so anything bigger than one LED needs a driver stage.
"""

import errno
import math
from collections.abc import Iterator, Mapping
from typing import ClassVar, Final, Self

from msgspec import Struct

from pi_controller.core.controls import LAMPS
from pi_controller.devices.interface import (
    LEVEL_SHIFTER,
    TRIES,
    Claim,
    I2cDriver,
    LampDriver,
    LampOutput,
    Part,
    Places,
    Share,
    Workbench,
)
from pi_controller.devices.ports.bus import Bus
from pi_controller.devices.ports.hardware import Hardware

OUTPUTS: Final = 16
_ALL_CALL = 0x70

_MODE1, _LED0_OFF, _ALL_LED, _PRE_SCALE = 0x00, 0x08, 0xFA, 0xFE
_RESTART, _AUTO_INCREMENT, _SLEEP = 0x80, 0x20, 0x10
_INVERT, _TOTEM_POLE = 0x10, 0x04
_LONGEST_PULSE, _FULL_OFF = 4095, 0x1000
# Fast enough that neither an eye nor the dice camera sees flicker.
_HERTZ = 1000


class LampBoardSettings(Struct):
    lamp_brightness: int
    invert_lamps: bool
    lamps_address: int = 0x40
    extra_lamps_address: int = 0x41


class Pca9685Lamps(I2cDriver, LampDriver):
    settings = LampBoardSettings
    chip = "PCA9685"
    jumpers, all_call = range(0x40, 0x78), _ALL_CALL
    supply = f"VCC (not only V+) and {LEVEL_SHIFTER}"
    default_lamps: ClassVar[Places] = {lamp: channel for channel, lamp in enumerate(LAMPS)}
    lamp_hint = "a channel of the lamp boards from 0 to 31"

    def __init__(self, part: Part, settings: LampBoardSettings, lamps: Places) -> None:
        self._is_second = part is Part.EXTRA_LAMPS
        address = settings.extra_lamps_address if self._is_second else settings.lamps_address
        super().__init__(part, address)
        self.lamps = {n: at for n, at in lamps.items() if (int(at) >= OUTPUTS) == self._is_second}
        # The number that is printed beside each lamp's pin.
        self.outputs = {name: int(channel) % OUTPUTS for name, channel in self.lamps.items()}
        self.inverted = settings.invert_lamps
        self._percent = settings.lamp_brightness

    @classmethod
    def fit(cls, settings: LampBoardSettings, share: Share) -> list[Self]:
        boards = Part.LAMPS, Part.EXTRA_LAMPS
        return [cls(part, settings, share.lamps) for part in boards if part in share.parts]

    @classmethod
    def read_lamp_place(cls, word: str) -> int | None:
        is_channel = word.isdecimal() and len(word) <= 2 and int(word) < 2 * OUTPUTS
        return int(word) if is_channel else None

    @property
    def title(self) -> str:
        return f"second {self.chip}" if self._is_second else self.chip

    def claims(self) -> Iterator[Claim]:
        if not self._is_second:
            yield Claim("every lamp board at power-up", f"address {_ALL_CALL:#x}")
        yield from super().claims()
        for name, channel in self.lamps.items():
            yield Claim(f"lamps.{name}", f"lamp channel {channel}")

    def describe_lamp(self, name: str) -> str:
        return f"output {self.outputs[name]} of the {self.title} at {self.address:#x}"

    @classmethod
    def is_likely_at(cls, address: int) -> bool:
        return cls.jumpers.start <= address < _ALL_CALL

    def silence_fix(self) -> str:
        hidden = f"{self.jumper_fix()} With no jumper it hides behind the first."
        return hidden if self._is_second else ""

    def open_lamps(self, hardware: Hardware) -> LampOutput:
        return Pca9685(
            hardware.bus, self.address, self.outputs, self._percent, inverted=self.inverted
        )

    def examine(self, bench: Workbench) -> None:
        chip = self.open_lamps(bench.hardware)
        chip.set_up()
        for _ in range(TRIES):
            chip.check()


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
