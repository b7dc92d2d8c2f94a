"""The HT16K33 with its four digits, command by command."""

from pi_controller.devices.drivers.ht16k33 import Ht16k33Digits
from pi_controller.devices.segments import Segments
from pi_controller.mock.interface import DigitModel
from pi_controller.mock.ports import Chip, Rig

_GARBAGE = bytes.fromhex("a53c5ae1 7b96c30f 69d21eb4 872df04b")
_RAM, _SYSTEM, _DISPLAY, _DIMMING = 0x00, 0x20, 0x80, 0xE0


class Ht16k33Model(Chip, DigitModel):
    def __init__(self, driver: Ht16k33Digits, rig: Rig) -> None:
        super().__init__(driver.address, rig.bus)
        # Bits of the segments whose pin is not soldered.
        self.dead_segments = 0
        self.reset()

    def reset(self) -> None:
        self.ram = bytearray(_GARBAGE)
        self.oscillating = self.on = False
        # 0 is dim, not off.
        self.dimming = 15
        self._pointer = 0

    def write(self, data: bytes) -> None:
        command, argument = data[0] & 0xF0, data[0] & 0x0F
        if command == _SYSTEM:
            self.oscillating = bool(argument & 1)
        elif command == _DISPLAY:
            self.on = bool(argument & 1)
        elif command == _DIMMING:
            self.dimming = argument
        elif command == _RAM:
            self._pointer = argument
            for value in data[1:]:
                self.ram[self._advance()] = value

    def read(self) -> int:
        return self.ram[self._advance()]

    def segments(self) -> Segments:
        if not (self.plugged and self.oscillating and self.on):
            return Segments()
        digits = tuple(self.ram[at] & ~self.dead_segments for at in (0, 2, 6, 8))
        return Segments(digits, bool(self.ram[4] & 0x02))

    def _advance(self) -> int:
        at, self._pointer = self._pointer, (self._pointer + 1) % len(self.ram)
        return at
