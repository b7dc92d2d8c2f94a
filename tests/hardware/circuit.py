"""Follows the committed diagrams wire by wire, as a builder would."""

from collections import defaultdict

import yaml
from gpiozero.pins.pi import PiBoardInfo

from hardware.makers.files import WIRING
from pi_controller.core.controls import BUTTONS, LAMPS
from pi_controller.devices.wiring import Part, Wiring

ALL_SHEETS = sorted(path.stem for path in WIRING.glob("*.yml"))
PI = "Raspberry Pi"
ZERO_2_W = 0x902120
# What gpiozero knows of the header: "GPIO5", "3V3", "GND".
HEADER = {
    number: pin.name
    for number, pin in PiBoardInfo.from_revision(ZERO_2_W).headers["J8"].pins.items()
}
BOARDS = {
    Part.EXPANDER: "Expander",
    Part.LAMPS: "Lamp board 1",
    Part.EXTRA_LAMPS: "Lamp board 2",
    Part.DIGITS: "Digits",
    Part.CRADLE: "Cradle",
    Part.AMPLIFIER: "Amplifier",
}
# From the datasheet, for the 28-leg package.
LEGS = {"VDD": 9, "VSS": 10, "SCL": 12, "SDA": 13, "RESET": 18, "INTA": 20}
ADDRESS_LEGS = (15, 16, 17)
INPUT_LEGS = {1 + n: f"B{n}" for n in range(8)} | {21 + n: f"A{n}" for n in range(8)}


def read_sheet(name):
    return yaml.safe_load((WIRING / f"{name}.yml").read_text("utf-8"))


class Circuit:
    def __init__(self, sheets=ALL_SHEETS):
        self.wires = [
            (*left.items(), *right.items())
            for sheet in sheets
            for left, _, right in read_sheet(sheet)["connections"]
        ]
        self._nets = defaultdict(set)
        for ends in self.wires:
            net = set(ends).union(*(self._nets[end] for end in ends))
            self._nets.update(dict.fromkeys(net, net))

    def joined(self, part, pin, other):
        """The pins of `other` that this pin reaches."""
        return {theirs for name, theirs in self._nets.get((part, pin), ()) if name == other}

    def at_the_pi(self, part, pin):
        return {HEADER[number] for number in self.joined(part, pin, PI)}

    def pins(self, *parts):
        return [(part, pin) for part, pin in self._nets if part in parts]

    def wiring(self):
        """The settings that describe what has been built."""
        # With no expander, any free pin will do.
        (interrupt,) = self.at_the_pi("Expander", LEGS["INTA"]) or {"GPIO4"}
        straps = [self.at_the_pi("Expander", leg) == {"3V3"} for leg in ADDRESS_LEGS]
        return Wiring(
            absent=tuple(part for part, board in BOARDS.items() if not self.pins(board)),
            expander_address=0x20 + sum(high << bit for bit, high in enumerate(straps)),
            lamps_address=0x40 + self._bridged("Lamp board 1"),
            extra_lamps_address=0x40 + self._bridged("Lamp board 2"),
            digits_address=0x70 + self._bridged("Digits"),
            buttons=dict.fromkeys(BUTTONS, "none") | dict(self._buttons()),
            lamps=dict.fromkeys(LAMPS, "none") | dict(self._lamps()),
            interrupt_pin=int(interrupt.removeprefix("GPIO")),
        )

    def _bridged(self, board):
        return sum(1 << int(pin[1]) for _, pin in self.pins(board) if pin.endswith(" pads"))

    def _buttons(self):
        for part, pin in self.pins("Buzzers", "Actions", "Rooms"):
            if pin != "every COM":
                legs = {INPUT_LEGS[leg] for leg in self.joined(part, pin, "Expander")}
                (place,) = legs | self.at_the_pi(part, pin)
                yield pin.split()[0], place

    def _lamps(self):
        for part, pin in self.pins("Lamps", "More lamps"):
            for first, board in (0, "Lamp board 1"), (16, "Lamp board 2"):
                for output in self.joined(part, pin, board) - {"GND"}:
                    yield pin.split()[0], first + int(output.removeprefix("PWM "))
