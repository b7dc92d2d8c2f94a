"""The table of drivers. The settings, panel, doctor, mocks and installer all read it."""

from typing import Final

from pi_controller.devices.drivers.gpio_buttons import GpioButtons
from pi_controller.devices.drivers.gpio_lamps import GpioLamps
from pi_controller.devices.drivers.ht16k33 import Ht16k33Digits
from pi_controller.devices.drivers.max98357a import Max98357aAmplifier
from pi_controller.devices.drivers.mcp23017 import Mcp23017Buttons
from pi_controller.devices.drivers.pca9685 import Pca9685Lamps
from pi_controller.devices.drivers.tcs34725 import Tcs34725Sensor
from pi_controller.devices.drivers.tm1637 import Tm1637Digits
from pi_controller.devices.drivers.usb_buttons import UsbButtons
from pi_controller.devices.drivers.ws2812 import Ws2812Lamps
from pi_controller.devices.interface import Driver

# The first display is the default one, so add new drivers at the end.
DRIVERS: Final[list[type[Driver]]] = [
    Max98357aAmplifier,
    GpioButtons,
    Mcp23017Buttons,
    UsbButtons,
    Pca9685Lamps,
    GpioLamps,
    Ws2812Lamps,
    Ht16k33Digits,
    Tm1637Digits,
    Tcs34725Sensor,
]
