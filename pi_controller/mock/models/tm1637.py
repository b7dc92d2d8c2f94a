"""The TM1637 on its module, edge by edge."""

from pi_controller.devices.drivers.tm1637 import CLOCK, DATA, Tm1637Digits
from pi_controller.devices.segments import Segments
from pi_controller.mock.interface import DigitModel, Pluggable
from pi_controller.mock.ports import InstantWriter, Rig

_DATA_COMMAND, _CONTROL_COMMAND, _ADDRESS_COMMAND = 0x40, 0x80, 0xC0
_FIXED_ADDRESS, _ON = 0x04, 0x08
# 10 k and 10 nF reach the chip's threshold, 0.7 of the supply, after this long.
_RISE_SECONDS = 0.00012


class Tm1637Model(DigitModel, Pluggable):
    def __init__(self, driver: Tm1637Digits, rig: Rig) -> None:
        self._pins = rig.pins
        self._clock_pin, self._data_pin = driver.output_pins[CLOCK], driver.output_pins[DATA]
        writer = rig.hardware.writer(driver.name)
        assert isinstance(writer, InstantWriter)
        self._writer = writer
        # Changes that came while a wire was still rising, and times that the Pi drove one high.
        self.hasty_edges = self.clashes = 0
        self._clock = self._data = True
        self._risen_at = 0.0
        self._rises_to_a_miss = 0
        self._missing = False
        rig.pins.listeners |= dict.fromkeys((self._clock_pin, self._data_pin), self._look)
        self.reset()

    @property
    def socket(self) -> str:
        return f"{self._clock_pin}, {self._data_pin}"

    def reset(self) -> None:
        self.ram = bytearray.fromhex("a53c5ae17b96")
        self.on, self.brightness, self._increments = False, 0, True
        self._frame: list[int] | None = None
        self._bits: list[bool] = []
        self._pins.grounded.discard(self._data_pin)

    def miss_pulse(self, nth: int) -> None:
        """The nth clock pulse from now does not reach the chip."""
        self._rises_to_a_miss = nth

    def segments(self) -> Segments:
        if not (self.plugged and self.on):
            return Segments()
        return Segments(tuple(digit & 0x7F for digit in self.ram[:4]), bool(self.ram[1] & 0x80))

    def _look(self) -> None:
        driven = self._pins.driven(self._clock_pin), self._pins.driven(self._data_pin)
        self.clashes += any(driven)
        clock, data = (level != 0 for level in driven)
        if (clock, data) == (self._clock, self._data):
            return
        self.hasty_edges += self._writer.paused < self._risen_at
        if clock > self._clock or data > self._data:
            self._risen_at = self._writer.paused + _RISE_SECONDS
        ticked, self._clock, self._data = clock != self._clock, clock, data
        if self.plugged and ticked and self._frame is not None:
            self._tick(self._frame)
        elif self.plugged and clock and not ticked and self._data_pin not in self._pins.grounded:
            # Data that moves while the clock is high starts or stops a frame. While the chip
            # holds the wire low, it cannot move.
            self._frame, self._bits = None if data else [], []

    def _tick(self, frame: list[int]) -> None:
        if self._clock:
            self._rises_to_a_miss -= 1
            self._missing = self._rises_to_a_miss == 0
        if self._missing:
            return
        if self._clock:
            self._bits.append(self._data)
        elif len(self._bits) == 8:
            frame.append(sum(bit << place for place, bit in enumerate(self._bits)))
            self._obey(frame)
            self._pins.grounded.add(self._data_pin)
        elif len(self._bits) == 9:
            self._bits = []
            self._pins.grounded.discard(self._data_pin)

    def _obey(self, frame: list[int]) -> None:
        command, *data = frame
        if command & 0xC0 == _DATA_COMMAND:
            self._increments = not command & _FIXED_ADDRESS
        elif command & 0xC0 == _CONTROL_COMMAND:
            self.on, self.brightness = bool(command & _ON), command & 7
        elif command & 0xC0 == _ADDRESS_COMMAND and data:
            at = (command & 7) + self._increments * (len(data) - 1)
            if at < len(self.ram):
                self.ram[at] = data[-1]
