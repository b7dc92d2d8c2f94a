"""The Pi's 40-pin header: where each GPIO is on it, and which of the kernel's chips drives it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

# GPIO 0 to 27, in order.
_POSITIONS = "27 28 3 5 7 29 31 26 24 21 19 23 32 33 8 10 36 11 12 35 38 40 15 16 18 22 37 13"
HEADER_PIN: Final[Mapping[int, int]] = dict(enumerate(map(int, _POSITIONS.split())))

DEVICES = Path("/dev")

SDA: Final = 2
SCL: Final = 3
HAT_PINS: Final = (0, 1)
SPI_PINS: Final = range(7, 12)
# Overlays that take a pin: the parameter that moves it, and its default.
OVERLAY_PINS: Final[Mapping[str, tuple[str, int]]] = {
    "gpio-shutdown": ("gpio_pin", SCL),
    "w1-gpio": ("gpiopin", 4),
    "max98357a": ("sdmode-pin", 4),
}

# On a Pi 5, a Pi 4, and all before them. A chip's number changes from kernel to kernel.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def describe_pin(gpio: int) -> str:
    return f"GPIO {gpio} (header pin {HEADER_PIN[gpio]})"


def read_gpio(word: str) -> int | None:
    """Takes 5, and also the names that are printed on boards: GPIO5 and GP5."""
    number = word.removeprefix("GPIO").removeprefix("GP")
    is_a_pin = number.isdecimal() and len(number) <= 2 and int(number) in HEADER_PIN
    return int(number) if is_a_pin else None


def header_chip(labels: Mapping[int, str]) -> int | None:
    return min((chip for chip, label in labels.items() if label in _HEADER_LABELS), default=None)


def chip_file(chip: int) -> Path:
    return DEVICES / f"gpiochip{chip}"


def gpio_chips() -> dict[int, str]:
    """The label of each /dev/gpiochipN. It is empty where this user may not ask."""
    numbers = {path: path.name.removeprefix("gpiochip") for path in DEVICES.glob("gpiochip*")}
    return {int(number): _label(path) for path, number in numbers.items() if number.isdecimal()}


def _label(device: Path) -> str:
    import gpiod  # It exists only on Linux.

    try:
        with gpiod.Chip(str(device)) as chip:
            return chip.get_info().label
    except OSError:
        return ""
