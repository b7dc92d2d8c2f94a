"""The TCS34725 under a die, register by register.

Its readings are simulated: a white LED lights the sticker, room light leaks in, the filters
overlap and every count is noisy. The figures are plausible, but none was measured.
"""

import random
import struct

from pi_controller.core.clock import NEVER
from pi_controller.devices.drivers.tcs34725 import Tcs34725Sensor
from pi_controller.mock.ports import Chip, Rig

ENABLE, ATIME, CONTROL, ID, STATUS, CLEAR = 0x00, 0x01, 0x0F, 0x12, 0x13, 0x14
_COMMAND, _AUTO_INCREMENT = 0x80, 0x20
_POWER, _MEASURE, _INTERRUPT = 0x01, 0x02, 0x10
_VALID, _INTERRUPTED = 0x01, 0x10
_CYCLE_SECONDS = 0.0024
_GAINS = (1, 4, 16, 60)

# How much red, green and blue light gets through the red, green and blue filters.
_FILTERS = ((0.80, 0.14, 0.06), (0.10, 0.72, 0.18), (0.05, 0.20, 0.60))
# Counts in a cycle at a gain of 1, from white paper.
_WHITE = 55
_BLACK_INK = 0.04
_EMPTY_GLINT = 0.015
_LEAK_PAST_A_DIE = 0.1


class Tcs34725Model(Chip):
    def __init__(self, driver: Tcs34725Sensor, rig: Rig) -> None:
        super().__init__(driver.address, rig.bus)
        # The colour that faces the sensor, such as "#e02020", and how much of its view that fills.
        self.sticker: str | None = None
        self.cover = 1.0
        # Both relative to what the LED gives at first.
        self.led = 1.0
        self.room_light = (0.03, 0.03, 0.02)
        self.noise = 0.01
        self.led_joined_to_interrupt = True
        self._clock = rig.clock
        self._random = random.Random(0)
        self.reset()

    def reset(self) -> None:
        self.registers = bytearray(32)
        self.registers[ATIME], self.registers[ID] = 0xFF, 0x44
        self._pointer, self._increments = 0, False
        self._warm_at = self._fresh_at = NEVER

    def write(self, data: bytes) -> None:
        if not data[0] & _COMMAND:
            return
        self._pointer, self._increments = data[0] & 0x1F, bool(data[0] & _AUTO_INCREMENT)
        self._measure()
        for value in data[1:]:
            register = self._advance()
            if register == ENABLE:
                self._enable(value)
            if register < ID:
                self.registers[register] = value

    @property
    def led_is_on(self) -> bool:
        self._measure()
        return self._led_is_on

    @property
    def _led_is_on(self) -> bool:
        interrupting = self.registers[ENABLE] & _INTERRUPT and self.registers[STATUS] & _INTERRUPTED
        return not (interrupting and self.led_joined_to_interrupt)

    def read(self) -> int:
        return self.registers[self._advance()]

    def _advance(self) -> int:
        at, self._pointer = self._pointer, (self._pointer + self._increments) % len(self.registers)
        return at

    def _enable(self, value: int) -> None:
        now = self._clock()
        self._warm_at = min(self._warm_at, now + _CYCLE_SECONDS) if value & _POWER else NEVER
        if not (value & _MEASURE and value & _POWER):
            self._fresh_at = NEVER
            self.registers[STATUS] &= ~_VALID
        else:
            # The worst case: a measurement has only just begun, under the old light.
            self._fresh_at = max(now, self._warm_at) + 2 * self._cycles * _CYCLE_SECONDS

    @property
    def _cycles(self) -> int:
        return 256 - self.registers[ATIME]

    def _measure(self) -> None:
        if self._clock() < self._fresh_at:
            return
        cycles = self._cycles
        self._fresh_at = self._clock() + cycles * _CYCLE_SECONDS
        self.registers[STATUS] = _VALID | _INTERRUPTED
        light = self._light()
        scale = _WHITE * cycles * _GAINS[self.registers[CONTROL] & 3]
        colours = [scale * sum(map(float.__mul__, passes, light)) for passes in _FILTERS]
        ceiling = min(0xFFFF, 1024 * cycles)
        counts = (min(ceiling, self._noisy(count)) for count in (sum(colours), *colours))
        struct.pack_into("<4H", self.registers, CLEAR, *counts)

    def _light(self) -> list[float]:
        cover = self.cover if self.sticker else 0.0
        inks = bytes.fromhex((self.sticker or "#000000")[1:])
        reflected = (_BLACK_INK + (1 - _BLACK_INK) * (ink / 255) ** 2.2 for ink in inks)
        leak = 1 - cover * (1 - _LEAK_PAST_A_DIE)
        return [
            self.led * self._led_is_on * (_EMPTY_GLINT + cover * share) + leak * room
            for share, room in zip(reflected, self.room_light, strict=True)
        ]

    def _noisy(self, count: float) -> int:
        return max(0, round(self._random.gauss(count, 2 + self.noise * count)))
