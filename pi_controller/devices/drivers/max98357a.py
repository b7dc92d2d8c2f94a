"""The MAX98357A amplifier. The kernel drives it, so it needs only its overlay and its pins."""

from collections.abc import Iterator
from typing import Final, Self

from msgspec import Struct

from pi_controller.devices.interface import Claim, Driver, Part, Share

I2S_PINS: Final = (18, 19, 20, 21)


class Max98357aAmplifier(Driver):
    name, chip = Part.AMPLIFIER, "MAX98357A"
    # Without no-sdmode it would claim GPIO 4 too.
    boot_config = ("dtoverlay=max98357a,no-sdmode",)

    @classmethod
    def fit(cls, settings: Struct, share: Share) -> list[Self]:
        return [cls()] if Part.AMPLIFIER in share.parts else []

    def claims(self) -> Iterator[Claim]:
        return (Claim("the amplifier", f"GPIO {pin}") for pin in I2S_PINS)
