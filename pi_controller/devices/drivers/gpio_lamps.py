"""Plain LEDs on the Pi's own pins.

Wiring: each GPIO through 330 ohms and an LED to ground. A pin can give 16 mA, and all of them
together about 50 mA.
"""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from pi_controller.devices.interface import LampDriver, LampOutput, Places, Share, Workbench
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.ports.header import describe_pin, read_gpio
from pi_controller.devices.ports.pins import claiming

_HERTZ = 200
# gpiozero rounds down to a whole percentage for lgpio.
_LEAST_DUTY = 0.01


class LedSettings(Struct):
    lamp_brightness: int


class GpioLamps(LampDriver):
    settings = LedSettings
    name, chip = "leds", "LEDs"
    lamp_hint = 'an LED on a pin, as "GPIO 26"'

    def __init__(self, settings: LedSettings, lamps: Places) -> None:
        self.lamps = lamps
        self.output_pins = {name: int(str(at).split()[1]) for name, at in lamps.items()}
        self.pulsed_pins = self.output_pins.values()
        self._percent = settings.lamp_brightness

    @classmethod
    def fit(cls, settings: LedSettings, share: Share) -> list[Self]:
        return [cls(settings, share.lamps)] if share.lamps else []

    @classmethod
    def read_lamp_place(cls, word: str) -> str | None:
        """A bare number is a channel of the lamp boards."""
        gpio = read_gpio(word) if word.startswith("GP") else None
        return None if gpio is None else f"GPIO {gpio}"

    def describe_lamp(self, name: str) -> str:
        return f"{describe_pin(self.output_pins[name])}, through 330 ohms"

    def open_lamps(self, hardware: Hardware) -> LampOutput:
        return _Leds(hardware, self.output_pins, self._percent / 100)

    def examine(self, bench: Workbench) -> str:
        self.park(bench.hardware, "")
        return f"All {len(self.lamps)} pins can be driven. Only the wiring test shows the LEDs."


class _Leds(LampOutput):
    def __init__(self, hardware: Hardware, gpios: Mapping[str, int], brightness: float) -> None:
        self.names = gpios
        self._brightness = brightness
        self._pins = {}
        for name, gpio in gpios.items():
            with claiming(hardware, f"the {name} lamp", gpio) as pin:
                pin.frequency = None
                pin.output_with_state(False)
            self._pins[name] = pin

    def set_up(self) -> None:
        self.write(dict.fromkeys(self._pins, 0))

    def write(self, levels: Mapping[str, float]) -> None:
        """Pulses are made by the processor, so a lamp that is fully on or off has none."""
        for name, level in levels.items():
            pin, duty = self._pins[name], level * self._brightness
            pin.frequency = _HERTZ if 0 < duty < 1 else None
            pin.state = max(duty, _LEAST_DUTY) if duty else 0
