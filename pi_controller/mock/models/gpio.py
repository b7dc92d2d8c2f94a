"""Buttons and LEDs between the Pi's own pins and ground."""

from pi_controller.devices.drivers.gpio_buttons import GpioButtons
from pi_controller.devices.drivers.gpio_lamps import GpioLamps
from pi_controller.mock.interface import ButtonModel, LampModel, Pluggable
from pi_controller.mock.ports import Rig


class GpioButtonsModel(ButtonModel):
    def __init__(self, driver: GpioButtons, rig: Rig) -> None:
        self._gpios = driver.pins
        self._pins = rig.pins

    def set_button(self, name: str, down: bool, at: float | None) -> None:
        self._pins.ground(self._gpios[name], down, at)


class GpioLampsModel(LampModel, Pluggable):
    socket = "GND"

    def __init__(self, driver: GpioLamps, rig: Rig) -> None:
        self._gpios = driver.output_pins
        self._pins = rig.pins

    def reset(self) -> None:
        """An LED remembers nothing."""

    def lamp_levels(self) -> dict[str, float]:
        return {n: self.plugged * (self._pins.driven(at) or 0.0) for n, at in self._gpios.items()}
