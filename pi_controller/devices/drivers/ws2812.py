"""Lamps on a WS2812 strip, driven through SPI, which needs no root.

Wiring: DIN to MOSI, 5 V and ground. SPI takes GPIO 7 to 11, whether or not they are wired.
"""

import errno
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Annotated, Any, Final, Self, TypeAlias

from msgspec import Meta, Struct

from pi_controller.core.controls import LIGHTS, Tints
from pi_controller.core.errors import INSTALL_AGAIN
from pi_controller.devices.interface import (
    Claim,
    LampDriver,
    LampOutput,
    Places,
    Share,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import SPI_PINS, describe_pin
from pi_controller.devices.ports.writer import Writer

DEVICE: Final = "/dev/spidev0.0"
MOSI: Final = 10
# A whole frame must fit the 4,096 bytes that the kernel sends without a pause.
MOST_PIXELS: Final = 150

# Its red, green and blue, and the share of them that it shows.
_Pixel: TypeAlias = tuple[bytes, float]

# One byte makes one bit: high for 0.31 or 0.78 microseconds. Each ends low, so the pause that a
# Pi leaves between bytes does no harm.
_HERTZ = 6_400_000
_ZERO, _ONE = 0b1100_0000, 0b1111_1000
# Low for the 280 microseconds after which the newest pixels show a frame.
_LATCH = bytes(230)
_MILLIAMPS_A_STEP, _MILLIAMPS_WHEN_DARK = 20 / 255, 1
_WARM_WHITE = "#ffb060"
# A piece on a lamp that is not lit is still seen.
_UNLIT_PIECE = 0.25


class StripSettings(Struct):
    lamp_brightness: int
    # The most that the strip may draw. All of its lamps dim together to stay under it.
    strip_milliamps: Annotated[int, Meta(ge=200, le=10_000)] = 400


class Ws2812Lamps(LampDriver):
    settings = StripSettings
    name, chip = "strip", "WS2812"
    lamp_hint = f'pixels of a WS2812 strip, as "pixel 0" or "pixels 0-2", up to {MOST_PIXELS - 1}'
    has_colours = True
    packages = ("python3-spidev",)
    # Before the Pi 5, SPI's clock would otherwise follow the core's up and down.
    boot_config = ("dtparam=spi=on", "core_freq_fixed=1")

    def __init__(self, settings: StripSettings, lamps: Places) -> None:
        self.lamps = lamps
        self.device_files = {DEVICE: "spi"}
        self.pixels = {name: _pixels_in(str(place)) for name, place in lamps.items()}
        self._milliamps = settings.strip_milliamps
        self._percent = settings.lamp_brightness

    @classmethod
    def fit(cls, settings: StripSettings, share: Share) -> list[Self]:
        return [cls(settings, share.lamps)] if share.lamps else []

    @classmethod
    def read_lamp_place(cls, word: str) -> str | None:
        if not re.fullmatch(r"PIXELS?[0-9]{1,3}(-[0-9]{1,3})?", word):
            return None
        pixels = _pixels_in(word)
        if pixels.stop > MOST_PIXELS:
            return None
        return f"pixels {pixels[0]}-{pixels[-1]}" if len(pixels) > 1 else f"pixel {pixels[0]}"

    def claims(self) -> Iterator[Claim]:
        yield from (Claim("the strip's SPI", f"GPIO {pin}") for pin in SPI_PINS)
        for name, pixels in self.pixels.items():
            yield from (Claim(f"lamps.{name}", f"pixel {pixel}") for pixel in pixels)

    def describe_lamp(self, name: str) -> str:
        return f"{self.lamps[name]} of the strip, counted from 0 at DIN on {describe_pin(MOSI)}"

    def open_lamps(self, hardware: Hardware) -> LampOutput:
        spi, writer = hardware.port("spi", Spi), hardware.writer(self.name)
        return Strip(spi, writer, self.pixels, self._percent / 100, self._milliamps)

    def park(self, hardware: Hardware, word: str) -> None:
        with suppress(OSError):  # That tells of an earlier write.
            super().park(hardware, word)
        hardware.writer(self.name).finish()

    def examine(self, bench: Workbench) -> Trouble | str:
        try:
            self.park(bench.hardware, "")
        except OSError as error:
            fix = f"{INSTALL_AGAIN} That switches SPI on, from the next start."
            return Trouble(f"{DEVICE} cannot be used ({error.strerror}).", fix)
        return "SPI works. A strip cannot answer, so only the wiring test shows it."


def _pixels_in(place: str) -> range:
    ends = [int(number) for number in re.findall("[0-9]+", place)]
    return range(min(ends), max(ends) + 1)


class Spi:
    """Opens on use, so a port that is missing or late is one more fault to play through."""

    def __init__(self) -> None:
        self._device: Any = None

    def write(self, hertz: int, data: bytes) -> None:
        if self._device is None:
            try:
                from spidev import SpiDev
            except ImportError as error:
                raise OSError(errno.ENOENT, "python3-spidev is not installed") from error
            device = SpiDev()
            device.open(0, 0)
            self._device = device
        self._device.max_speed_hz = hertz
        self._device.writebytes2(data)

    def close(self) -> None:
        if self._device:
            self._device.close()


class Strip(LampOutput):
    def __init__(
        self,
        spi: Spi,
        writer: Writer,
        pixels: Mapping[str, range],
        brightness: float,
        milliamps: int,
    ) -> None:
        self.names = self._pixels = pixels
        self._spi = spi
        self._writer = writer
        self._brightness = brightness
        self._length = max(each.stop for each in pixels.values())
        # Each colour is rounded up by as much as a step, so that a dim lamp does not go dark.
        reserved = (_MILLIAMPS_WHEN_DARK + 3 * _MILLIAMPS_A_STEP) * self._length
        self._spare_milliamps = milliamps - reserved
        self._levels: Mapping[str, float] = {}
        self._tints: Tints = {}

    def set_up(self) -> None:
        self._levels, self._tints = {}, {}
        self.check()

    def check(self) -> None:
        """A strip cannot be asked whether it has lost power, so it is told everything again."""
        self._writer.send(partial(self._show, self._levels, self._tints))

    def write(self, levels: Mapping[str, float]) -> None:
        self._levels = {**self._levels, **levels}
        self.check()

    def tint(self, tints: Tints) -> None:
        self._tints = tints
        self.check()

    def _show(self, levels: Mapping[str, float], tints: Tints) -> None:
        frame: list[_Pixel] = [(bytes(3), 0)] * self._length
        peak = 0.0
        for name, pixels in self._pixels.items():
            level = levels.get(name, 0)
            lamp = list(_light(name, level, tints.get(name, ()), len(pixels)))
            frame[pixels.start : pixels.stop] = lamp
            # A lamp that dips counts in full, or the dimming would undo its dip.
            peak += sum(sum(colour) * (1 if level else share) for colour, share in lamp)
        scale = min(self._brightness, self._spare_milliamps / (_MILLIAMPS_A_STEP * peak or 1))
        values = (
            math.ceil(scale * share * value)
            for (red, green, blue), share in frame
            for value in (green, red, blue)
        )
        self._spi.write(_HERTZ, _LATCH + b"".join(map(_waveform, values)) + _LATCH)


def _light(lamp: str, level: float, tint: tuple[str, ...] | str, count: int) -> Iterator[_Pixel]:
    """Each piece takes one of the lamp's pixels. The rest have the lamp's own colour."""
    own, pieces = (tint, ()) if isinstance(tint, str) else (LIGHTS.get(lamp, _WARM_WHITE), tint)
    for index in range(count):
        if index < len(pieces):
            colour, share = pieces[index], max(level, _UNLIT_PIECE)
        else:
            colour, share = own, level
        yield bytes.fromhex(colour[1:]), share


@cache
def _waveform(value: int) -> bytes:
    return bytes(_ONE if value >> bit & 1 else _ZERO for bit in reversed(range(8)))
