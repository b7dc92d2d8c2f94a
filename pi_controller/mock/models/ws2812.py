"""A WS2812B strip on MOSI, which goes by the length of each pulse."""

import os
import re
from functools import lru_cache

from pi_controller.devices.drivers.ws2812 import Ws2812Lamps
from pi_controller.mock.interface import LampModel, Pluggable
from pi_controller.mock.ports import Rig

# In microseconds, from the datasheet.
_HIGH_FOR_0, _HIGH_FOR_1, _LOW_TO_LATCH = (0.22, 0.38), (0.58, 1.0), 280
_KERNEL_BUFFER = 4096
_CORE_HERTZ = 400e6


class Ws2812Model(LampModel, Pluggable):
    socket = "SPI"

    def __init__(self, driver: Ws2812Lamps, rig: Rig) -> None:
        self._lamps = driver.pixels
        self._pins = rig.pins
        # While this is an errno, as when SPI is off, every write fails with it.
        self.failing = 0
        rig.hardware.ports["spi"] = self
        self.reset()

    def reset(self) -> None:
        # Red, green and blue, from 0 to 255.
        self.pixels = [(0, 0, 0)] * max(each.stop for each in self._lamps.values())

    @property
    def milliamps(self) -> float:
        return len(self.pixels) + 20 * sum(map(sum, self.pixels)) / 255

    def lamp_levels(self) -> dict[str, float]:
        return {
            name: max(max(self.pixels[at]) for at in pixels) / 255
            for name, pixels in self._lamps.items()
        }

    def write(self, hertz: int, data: bytes) -> None:
        if self.failing:
            raise OSError(self.failing, os.strerror(self.failing))
        self._pins.changes += 1
        # A longer write is sent in parts, and the pause between them shows the frame too soon.
        if self.plugged and (colours := _decode(hertz, data[:_KERNEL_BUFFER])):
            count = min(len(colours), len(self.pixels))
            self.pixels[:count] = colours[:count]

    def close(self) -> None:
        """The pixels keep their colours, as real ones do."""


@lru_cache(256)
def _decode(hertz: int, data: bytes) -> list[tuple[int, int, int]] | None:
    # The Pi divides its core's clock by an even number, and never goes faster than it was asked.
    microseconds = 2 * -(-_CORE_HERTZ // (2 * hertz)) / _CORE_HERTZ * 1e6
    wire = f"{int.from_bytes(data):0{8 * len(data)}b}"
    if (len(wire) - len(wire.rstrip("0"))) * microseconds < _LOW_TO_LATCH:
        return None
    pulses = [len(pulse) * microseconds for pulse in re.findall("1+", wire)]
    if not all(any(a <= p <= b for a, b in (_HIGH_FOR_0, _HIGH_FOR_1)) for p in set(pulses)):
        return None
    bits = "".join("01"[pulse >= _HIGH_FOR_1[0]] for pulse in pulses)
    values = [int(byte, 2) for byte in re.findall(".{8}", bits)]
    return list(zip(values[1::3], values[0::3], values[2::3], strict=False))
