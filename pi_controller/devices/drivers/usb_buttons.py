"""Buttons on whatever is plugged into USB. `devices/usb` does the work."""

import errno
from typing import Annotated, Self

from msgspec import Meta, Struct

from pi_controller.core.errors import INSTALL_AGAIN, BadInput
from pi_controller.devices.interface import (
    ButtonDriver,
    ButtonInput,
    Listener,
    Part,
    Share,
    Trouble,
    Workbench,
)
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.usb import keymap, layouts
from pi_controller.devices.usb.buttons import UsbInput
from pi_controller.devices.usb.evdev_port import usb_port
from pi_controller.devices.usb.layouts import Taught
from pi_controller.devices.usb.node import Node
from pi_controller.devices.usb.roster import Roster


class UsbSettings(Struct):
    usb: Annotated[tuple[Taught, ...], Meta(max_length=32)] = ()


class UsbButtons(ButtonDriver):
    """It has no fixed buttons: they come and go with the devices."""

    settings = UsbSettings
    name, chip = Part.USB, "USB"
    button_hint = ""
    packages = ("python3-evdev", *keymap.PACKAGES)

    def __init__(self, settings: UsbSettings, *, is_all_there_is: bool) -> None:
        self.buttons = {}
        self.is_all_there_is = is_all_there_is
        self._written = settings.usb

    @classmethod
    def fit(cls, settings: UsbSettings, share: Share) -> list[Self]:
        alone = Part.PIN_BUTTONS not in share.parts and not share.wired
        return [cls(settings, is_all_there_is=alone)] if Part.USB in share.parts else []

    @classmethod
    def read_button_place(cls, word: str) -> None:
        return None

    def describe_button(self, name: str) -> str:
        return "a USB device"

    def open_buttons(self, hardware: Hardware, listener: Listener) -> ButtonInput:
        return UsbInput(usb_port(hardware), self._written, self.is_all_there_is, listener)

    def closed_buttons(self, bench: Workbench) -> list[str]:
        return []

    def examine(self, bench: Workbench) -> Trouble | str:
        optional = not self.is_all_there_is
        try:
            nodes = [n for n in usb_port(bench.hardware).survey() if n.has_buttons or n.is_pointer]
        except OSError as error:
            fix = INSTALL_AGAIN
            if error.errno == errno.EACCES:
                fix = "Run `sudo usermod -aG input $USER`, then log out and in again."
            return Trouble(f"USB buttons cannot be read ({error.strerror}).", fix, optional)
        for written in self._written:
            if problem := _why_ignored(written, nodes):
                fix = "Name only controls that it has. A pad's button is a number, with no quotes."
                return Trouble(problem, fix, only_a_warning=True)
        roster = Roster(self._written, _stored_lessons(bench))
        devices = [roster.plug(node, at=0) for node in nodes]
        if optional or roster.has_one_to_play_with:
            found = (
                f'{each.node.name} (device = "{each.node.model}", port = "{each.place}").'
                for each in devices
            )
            return " ".join(found) or "Nothing is plugged in, and this build needs nothing."
        if remotes := ", ".join(node.name for node in nodes if not node.is_built_in):
            problem = f"Only media keys are plugged in ({remotes}), and no lesson was found."
            fix = (
                "Hold a key while you plug them in, or add a keyboard. "
                "If they have had a lesson, run the doctor with sudo, so that it can read it."
            )
            return Trouble(problem, fix, only_a_warning=True)
        return Trouble("Nothing with buttons is plugged in.", "Plug in a keyboard or a pad.")


def _why_ignored(written: Taught, nodes: list[Node]) -> str:
    """Empty unless its device is plugged in, and lacks a control that it names."""
    alike = [node for node in nodes if node.model == written.device.lower()]
    if not alike or any(map(written.suits, alike)):
        return ""
    node = min(alike, key=lambda node: len(written.layout.keys() - node.controls))
    lacked = " or ".join(f'"{each}"' for each in written.layout if each not in node.controls)
    return f"{node.name} has no {lacked}, so its entry in wiring.usb is ignored."


def _stored_lessons(bench: Workbench) -> list[Taught]:
    try:
        return layouts.decode(bench.read_state(layouts.FILE).encode())
    except BadInput:
        return []
