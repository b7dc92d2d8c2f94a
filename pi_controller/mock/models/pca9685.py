"""The PCA9685, register by register."""

from pi_controller.core.clock import NEVER
from pi_controller.devices.drivers.pca9685 import Pca9685Lamps
from pi_controller.mock.interface import LampModel
from pi_controller.mock.ports import Chip, Rig

MODE1, MODE2, LED0, ALL_LED, PRE_SCALE = 0x00, 0x01, 0x06, 0xFA, 0xFE
_RESTART, _EXTERNAL_CLOCK, _AUTO_INCREMENT, _SLEEP, _ALL_CALL = 0x80, 0x40, 0x20, 0x10, 0x01
_INVERT = 0x10
_ALL_CALL_ADDRESS = 0x70
_LAST_LED = 0x45
_FULL = 0x1000
_WAKE_SECONDS = 0.0005


class Pca9685Model(Chip, LampModel):
    def __init__(self, driver: Pca9685Lamps, rig: Rig) -> None:
        super().__init__(driver.address, rig.bus)
        # Writes to a lamp before the oscillator was steady. The datasheet promises them nothing.
        self.hasty_writes = 0
        self._clock = rig.clock
        self._outputs = driver.outputs
        self._lit_when_low = driver.inverted
        self.reset()

    def reset(self) -> None:
        self.registers = bytearray(256)
        self.registers[:LED0] = _SLEEP | _ALL_CALL, 0x04, 0xE2, 0xE4, 0xE8, 0xE0
        self.registers[LED0 : _LAST_LED + 1] = [0, 0, 0, _FULL >> 8] * 16
        self.registers[PRE_SCALE] = 0x1E
        self._pointer = 0
        self._steady_at = -NEVER

    def answers(self, address: int) -> bool:
        called = address == _ALL_CALL_ADDRESS and self.registers[MODE1] & _ALL_CALL
        return super().answers(self.address if called else address)

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        for value in data[1:]:
            self._store(self._pointer, value)
            self._advance()

    def read(self) -> int:
        value = self.registers[self._pointer]
        self._advance()
        return value

    def lamp_levels(self) -> dict[str, float]:
        if not self.plugged:
            return dict.fromkeys(self._outputs, 0.0)
        duties = {name: self.duty(output) for name, output in self._outputs.items()}
        return {name: 1 - duty if self._lit_when_low else duty for name, duty in duties.items()}

    def duty(self, output: int) -> float:
        """The share of the time for which an output is high."""
        on_low, on_high, off_low, off_high = self.registers[LED0 + 4 * output :][:4]
        on, off = on_high << 8 | on_low, off_high << 8 | off_low
        if off & _FULL or self.registers[MODE1] & (_SLEEP | _EXTERNAL_CLOCK | _RESTART):
            duty = 0.0
        else:
            duty = 1.0 if on & _FULL else (off - on) % _FULL / _FULL
        return 1 - duty if self.registers[MODE2] & _INVERT else duty

    def _advance(self) -> None:
        if self.registers[MODE1] & _AUTO_INCREMENT:
            self._pointer = 0 if self._pointer in (_LAST_LED, 0xFF) else self._pointer + 1

    def _store(self, register: int, value: int) -> None:
        asleep = bool(self.registers[MODE1] & _SLEEP)
        if register == MODE1:
            self._set_mode(value, asleep)
        elif register == PRE_SCALE:
            self.registers[PRE_SCALE] = max(3, value) if asleep else self.registers[PRE_SCALE]
        elif ALL_LED <= register < PRE_SCALE:
            self.registers[LED0 + register - ALL_LED : _LAST_LED + 1 : 4] = [value] * 16
            self.registers[MODE1] &= ~_RESTART
        elif LED0 <= register <= _LAST_LED:
            self.hasty_writes += self._clock() < self._steady_at
            self.registers[register] = value
            self.registers[MODE1] &= ~_RESTART
        else:
            self.registers[register] = value

    def _set_mode(self, value: int, asleep: bool) -> None:
        # Only a power cycle undoes the external clock, which is how stray traffic stops the chip.
        kept = self.registers[MODE1] & (_EXTERNAL_CLOCK | _RESTART & ~value)
        if asleep and not value & _SLEEP:
            self._steady_at = self._clock() + _WAKE_SECONDS
        elif not asleep and value & _SLEEP:
            kept |= _RESTART
        self.registers[MODE1] = kept | value & ~(_RESTART | (0 if asleep else _EXTERNAL_CLOCK))
