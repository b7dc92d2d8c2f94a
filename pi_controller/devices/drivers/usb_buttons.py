"""Buttons on whatever is plugged into USB. `devices/usb` does the work."""

import errno
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta, Struct

from pi_controller.devices.interface import (
    ButtonDriver,
    ButtonInput,
    Listener,
    Part,
    Places,
    Trouble,
    Workbench,
)
from pi_controller.devices.usb.layouts import Taught
from pi_controller.devices.usb.node import Node, Port

if TYPE_CHECKING:
    from pi_controller.devices.hardware import Hardware
    from pi_controller.devices.wiring import Wiring


class UsbSettings(Struct):
    usb: Annotated[tuple[Taught, ...], Meta(max_length=32)] = ()


class UsbButtons(ButtonDriver):
    """It has no fixed buttons: they come and go with the devices."""

    settings = UsbSettings
    model = "pi_controller.mock.usb:UsbModel"
    name, chip = Part.USB, "USB"
    button_hint = ""
    packages = ("python3-evdev",)

    def __init__(self, wiring: "Wiring") -> None:
        self.buttons = {}
        self._wiring = wiring

    @classmethod
    def fit(cls, wiring: "Wiring", buttons: Places, lamps: Places) -> list[Self]:
        return [cls(wiring)] if wiring.has(Part.USB) else []

    @classmethod
    def read_button_place(cls, word: str) -> None:
        return None

    @property
    def is_all_there_is(self) -> bool:
        return not self._wiring.has(Part.PIN_BUTTONS) and not self._wiring.fitted_buttons

    def describe_button(self, name: str) -> str:
        return "a USB device"

    def open_buttons(self, hardware: "Hardware", listener: Listener) -> ButtonInput:
        from pi_controller.devices.usb.buttons import UsbInput

        written = self._wiring.keys_of(UsbSettings).usb
        return UsbInput(_port(hardware), written, self.is_all_there_is, listener)

    def closed_buttons(self, bench: Workbench) -> list[str]:
        return []

    def examine(self, bench: Workbench) -> Trouble | str:
        optional = not self.is_all_there_is
        try:
            nodes = [n for n in _port(bench.hardware).survey() if n.has_buttons or n.is_pointer]
        except OSError as error:
            fix = "Run setup.sh."
            if error.errno == errno.EACCES:
                fix = "Run `sudo usermod -aG input $USER`, then log out and in again."
            return Trouble(f"USB buttons cannot be read ({error.strerror}).", fix, optional)
        if not optional and (trouble := self._lack_of_buttons(nodes)):
            return trouble
        found = (f'{n.name} (device = "{n.model}", port = "{n.port}").' for n in nodes)
        return " ".join(found) or "Nothing is plugged in, and this build needs nothing."

    def _lack_of_buttons(self, nodes: list[Node]) -> Trouble | None:
        from pi_controller.devices.usb.roster import SCREEN, Roster

        # Lessons given at the table are in the service's folder, which is not ours to read.
        roster = Roster(self._wiring.keys_of(UsbSettings).usb, stored=())
        for node in nodes:
            roster.plug(SCREEN if node.is_pointer else node, at=0)
        if roster.has_one_to_play_with:
            return None
        if remotes := ", ".join(node.name for node in nodes if not node.is_built_in):
            problem = f"Only media keys are plugged in ({remotes}), and they need a lesson."
            fix = "If they have had none, hold a key while you plug them in, or add a keyboard."
            return Trouble(problem, fix, only_a_warning=True)
        return Trouble("Nothing with buttons is plugged in.", "Plug in a keyboard or a pad.")


def _port(hardware: "Hardware") -> Port:
    def real() -> Port:
        from pi_controller.devices.usb.evdev_port import EvdevPort

        return EvdevPort()

    return hardware.port("usb", real)
