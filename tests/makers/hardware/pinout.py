"""The 40-pin header, with what the wiring sheets put on each pin."""

from pi_controller.devices.drivers.max98357a import I2S_PINS
from pi_controller.devices.ports.header import HAT_PINS, HEADER_PIN
from tests.makers.hardware.files import NOTICE
from tests.makers.hardware.sheet import Board, Joint, Sheet

_SUPPLIES = {"3V3": (1, 17), "5V": (2, 4), "GND": (6, 9, 14, 20, 25, 30, 34, 39)}
NAMES = {pin: name for name, pins in _SUPPLIES.items() for pin in pins} | {
    pin: f"GPIO {gpio}" for gpio, pin in HEADER_PIN.items()
}
PI = Board("Raspberry Pi", "header pin numbers", labels=tuple(NAMES.items()), joint=Joint.SCREW)

_RESERVED = {HEADER_PIN[gpio] for gpio in (*HAT_PINS, *I2S_PINS)}
_FILLS = {"3V3": "#ffb866", "5V": "#ff8a80", "GND": "#b0b0b0"}
_WIDTH, _TOP, _ROW = 820, 84, 30


def pinout(sheets: list[Sheet]) -> str:
    uses = dict.fromkeys(_RESERVED, "leave free")
    for wire in (wire for sheet in sheets for wire in sheet.wires):
        for here, there in (wire.left, wire.right), (wire.right, wire.left):
            if here.part is PI:
                there_pin = dict(there.part.labels).get(there.pin, there.pin)
                uses[here.pin] = f"{there.part.name}: {there_pin}"
    height = _TOP + 20 * _ROW
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" font-family="arial, sans-serif" font-size="15">',
        f"<!-- {NOTICE} -->",
        f'<rect width="{_WIDTH}" height="{height}" fill="white"/>',
        _text(_WIDTH / 2, 22, "middle", "Seen from above, with the SD card end at the top."),
        _text(_WIDTH / 2, 44, "middle", "Even pins run along the edge of the board."),
        *(_pin(pin, uses.get(pin, "")) for pin in sorted(NAMES)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _pin(pin: int, use: str) -> str:
    side, anchor = (-1, "end") if pin % 2 else (1, "start")
    x, y = _WIDTH / 2 + side * 16, _TOP + (pin - 1) // 2 * _ROW
    fill = _FILLS.get(NAMES[pin], "#b9e4b0" if use and use != "leave free" else "white")
    return (
        f'<g><circle cx="{x:g}" cy="{y - 5}" r="13" fill="{fill}" stroke="black"/>'
        + _text(x, y, "middle", str(pin))
        + _text(x + side * 22, y, anchor, NAMES[pin])
        + _text(x + side * 100, y, anchor, use)
        + "</g>"
    )


def _text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'
