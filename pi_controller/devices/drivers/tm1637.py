"""Four seven-segment digits on a TM1637 module.

Wiring: VCC to 3.3 V, never 5 V, since the module pulls both wires up to VCC. CLK and DIO go to
any two free pins.
"""

import errno
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Final, Self

from msgspec import Meta, Struct

from pi_controller.devices.interface import (
    DigitDriver,
    DigitOutput,
    Part,
    Share,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import describe_pin
from pi_controller.devices.ports.pins import claiming
from pi_controller.devices.segments import Segments

if TYPE_CHECKING:
    from gpiozero import Pin

CLOCK: Final = "display_clock"
DATA: Final = "display_data"

_WRITE_IN_ORDER, _FIRST_DIGIT, _DISPLAY_ON = 0x40, 0xC0, 0x88
# It is the dot of the second digit.
_COLON = 0x80
# Many modules put 10 nF on each wire, which their 10 k pull-ups take this long to raise.
_RISE_SECONDS = 0.00015


class Tm1637Settings(Struct):
    display: str
    digit_brightness: int
    display_clock_pin: Annotated[int, Meta(ge=0, le=27)] = 26
    display_data_pin: Annotated[int, Meta(ge=0, le=27)] = 27


class Tm1637Digits(DigitDriver):
    settings = Tm1637Settings
    name, chip = Part.DIGITS, "TM1637"
    segment_fix = "Use a module with four digits and a colon. Those with four dots have no colon."

    def __init__(self, settings: Tm1637Settings) -> None:
        self.output_pins = {CLOCK: settings.display_clock_pin, DATA: settings.display_data_pin}
        self._percent = settings.digit_brightness

    @classmethod
    def fit(cls, settings: Tm1637Settings, share: Share) -> list[Self]:
        return (
            [cls(settings)] if Part.DIGITS in share.parts and settings.display == cls.chip else []
        )

    def open_digits(self, hardware: Hardware) -> DigitOutput:
        return Tm1637(hardware, self.output_pins[CLOCK], self.output_pins[DATA], self._percent)

    def park(self, hardware: Hardware, word: str) -> None:
        # The write that is under way must not have its pins set up anew beneath it.
        hardware.writer(self.name).close()
        with suppress(OSError):  # That tells of an earlier write.
            super().park(hardware, word)
        hardware.writer(self.name).finish()

    def examine(self, bench: Workbench) -> Trouble | None:
        try:
            self.park(bench.hardware, "")
        except OSError as error:
            clock, data = (describe_pin(self.output_pins[wire]) for wire in (CLOCK, DATA))
            fix = f"Wire CLK to {clock}, DIO to {data}, VCC to 3.3 V (header pin 1) and GND."
            return Trouble(f"The {self.chip} does not answer: {error.strerror}.", fix)
        return None


class Tm1637:
    def __init__(self, hardware: Hardware, clock: int, data: int, percent: int) -> None:
        self._clock, self._data = (_released(hardware, gpio) for gpio in (clock, data))
        self._writer = hardware.writer(Part.DIGITS)
        self._brightness = round(7 * percent / 100)
        self._blank = False

    def set_up(self, segments: Segments) -> None:
        """A chip that has reset is blank too, so a table in standby need not keep telling it."""
        if not (self._blank and segments == Segments()):
            self._blank = False
            self._writer.send(partial(self._show, segments))

    def change(self, before: Segments, after: Segments) -> None:
        self.set_up(after)

    def _show(self, segments: Segments) -> None:
        self._blank = False
        digits = list(segments.digits)
        digits[1] |= _COLON * segments.colon
        frames = [_WRITE_IN_ORDER], [_FIRST_DIGIT, *digits], [_DISPLAY_ON | self._brightness]
        # A garbled frame may have been taken for any command, so the second try sends them all.
        if not (all(map(self._send, frames)) or all(map(self._send, frames))):
            cause = "nothing acknowledges" if self._data.state else "DIO is held low"
            raise OSError(errno.EIO, cause)
        self._blank = segments == Segments()

    def _send(self, frame: list[int]) -> bool:
        """Whether every byte was acknowledged."""
        if not self._free_the_data_wire():
            return False
        self._set(self._data, False)
        acknowledged = all(map(self._send_byte, frame))
        for pin, high in (self._data, False), (self._clock, True), (self._data, True):
            self._set(pin, high)
        return acknowledged

    def _free_the_data_wire(self) -> bool:
        """A chip that missed a clock pulse holds its acknowledge until it gets another."""
        for _ in range(9):
            if self._data.state:
                return True
            self._set(self._clock, False)
            self._set(self._clock, True)
        return bool(self._data.state)

    def _send_byte(self, byte: int) -> bool:
        # The ninth bit is left high, for the chip to pull down.
        for bit in range(9):
            self._set(self._clock, False)
            self._set(self._data, bool((byte | 0x100) >> bit & 1))
            self._set(self._clock, True)
        acknowledged = not self._data.state
        self._set(self._clock, False)
        return acknowledged

    def _set(self, pin: "Pin", high: bool) -> None:
        """A wire is only ever pulled down or let go, since the chip pulls DIO down too."""
        if high:
            pin.input_with_pull("up")
            self._writer.pause(_RISE_SECONDS)
        else:
            pin.output_with_state(False)


def _released(hardware: Hardware, gpio: int) -> "Pin":
    with claiming(hardware, "the TM1637", gpio) as pin:
        pin.input_with_pull("up")
    return pin
