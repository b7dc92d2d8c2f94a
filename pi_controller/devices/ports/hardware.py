"""The bottom of everything: the pins, the bus and any other port, real or mock."""

import os
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from msgspec import Struct

from pi_controller.core.errors import Unavailable
from pi_controller.devices.ports.bus import Bus, LinuxBus
from pi_controller.devices.ports.header import gpio_chips, header_chip
from pi_controller.devices.ports.writer import ThreadWriter, Writer

if TYPE_CHECKING:
    from gpiozero import Factory


class PinLibrary(Enum):
    LGPIO = "lgpio"
    RPI_GPIO = "RPi.GPIO"
    RPI_LGPIO = "rpi-lgpio"


_TRY_WITHOUT_A_PI = "To play with no Pi, use `pi-controller sim` or `pi-controller run --mock`."
PACKAGES = {
    PinLibrary.LGPIO: "python3-lgpio",
    PinLibrary.RPI_GPIO: "python3-rpi.gpio",
    PinLibrary.RPI_LGPIO: "python3-rpi-lgpio",
}


class PortSettings(Struct, frozen=True):
    pin_library: PinLibrary
    gpio_chip: int
    i2c_bus: int
    uses_pins: bool
    # The outputs that are dimmed by pulses.
    pulsed_pins: frozenset[int]


class _Port(Protocol):
    def close(self) -> None: ...


Port = TypeVar("Port", bound=_Port)


class Hardware:
    """Each port is opened when a driver first asks for it. The mocks supply theirs in advance."""

    def __init__(
        self,
        settings: PortSettings,
        new_writer: Callable[[], Writer] = ThreadWriter,
        **ports: _Port,
    ) -> None:
        self.ports = ports
        self._new_writer = new_writer
        self._settings = settings

    @property
    def pins(self) -> "Factory":
        return self.port("pins", lambda: _open_pins(self._settings))

    @property
    def bus(self) -> Bus:
        return self.port("bus", lambda: LinuxBus(Path(f"/dev/i2c-{self._settings.i2c_bus}")))

    def writer(self, part: str) -> Writer:
        return self.port(f"writer of {part}", self._new_writer)

    def port(self, name: str, open_port: Callable[[], Port]) -> Port:
        if name not in self.ports:
            self.ports[name] = open_port()
        return cast(Port, self.ports[name])

    def close(self) -> None:
        # A writer finishes before the port that it writes to is closed.
        for port in reversed(self.ports.values()):
            port.close()


def open_hardware(settings: PortSettings) -> Hardware:
    """Raises `Unavailable` at once if the build needs pins, and they cannot be had."""
    return (
        Hardware(settings, pins=_open_pins(settings)) if settings.uses_pins else Hardware(settings)
    )


def _open_pins(settings: PortSettings) -> "Factory":
    library = settings.pin_library
    try:
        return _named_factory(settings)
    except ImportError as error:
        raise Unavailable(
            f"The pin library {library.value} cannot be loaded ({error}). On a Pi, run setup.sh "
            f"or `sudo apt install {PACKAGES[library]}`. {_TRY_WITHOUT_A_PI}"
        ) from error
    except Exception as error:  # Each library has errors of its own, with no common base.
        raise Unavailable(
            f"{library.value} cannot open the pins ({error}). On a Pi, check gpio_chip under "
            f"[wiring], and that this user is in the group gpio. {_TRY_WITHOUT_A_PI}"
        ) from error


def _named_factory(settings: PortSettings) -> "Factory":
    """Left to choose, gpiozero would fall back from one library to the next with only a warning."""
    if settings.pin_library is PinLibrary.LGPIO:
        from pi_controller.devices.ports.kernel_pins import KernelPins

        return KernelPins(_gpio_chip(settings), settings.pulsed_pins)
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    if settings.pin_library is PinLibrary.RPI_LGPIO:
        os.environ["RPI_LGPIO_CHIP"] = str(_gpio_chip(settings))
    pins = RPiGPIOFactory()
    pins.board_info  # noqa: B018 - raises unless this is a Pi
    return pins


def _gpio_chip(settings: PortSettings) -> int:
    """Left to choose, the libraries guess 0 or 4, and an updated Pi 5 has neither."""
    chip = settings.gpio_chip if settings.gpio_chip >= 0 else header_chip(gpio_chips())
    if chip is None:
        raise LookupError("no /dev/gpiochip that this user may open is a Pi's header")
    return chip
