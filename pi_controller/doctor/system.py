"""Checks of the Pi itself, which need no pin and no bus."""

import re
from collections.abc import Iterator

from pi_controller.core.controls import ACTIONS, BUZZERS, ROOMS
from pi_controller.core.errors import INSTALL_AGAIN
from pi_controller.core.file_names import folded
from pi_controller.devices.interface import HEADER_BUS
from pi_controller.devices.ports.header import (
    OVERLAY_PINS,
    SCL,
    SDA,
    SPI_PINS,
    describe_pin,
    header_chip,
)
from pi_controller.devices.wiring import NOT_FITTED, Part, PinLibrary, Wiring
from pi_controller.doctor.findings import Finding, fault, ok, skipped, warning
from pi_controller.doctor.host import Host

BOOT_CONFIG = "/boot/firmware/config.txt"
_BOOT_CONFIG_BEFORE_BOOKWORM = "/boot/config.txt"
_MODEL = "/proc/device-tree/model"
_SERVICE = "pi-controller.service"
# The sections of config.txt that hold for only some models, and the names of those.
_MODEL_SECTIONS = {
    "pi0": "Pi Zero",
    "pi0w": "Pi Zero (2 )?W",
    "pi02": "Pi Zero 2",
    "pi1": "Pi Model|Module Rev",
    "pi2": "Pi 2",
    "pi3": "Pi 3|Module 3",
    "pi3+": "Pi 3 Model . Plus",
    "pi4": "Pi 4|Module 4",
    "pi400": "Pi 400",
    "cm4": "Module 4",
    "cm4s": "Module 4S",
    "pi5": "Pi 5|Module 5",
    "pi500": "Pi 500",
    "cm5": "Module 5",
}
# Bits of `vcgencmd get_throttled`.
_LOW_NOW, _HOT_NOW, _LOW_SINCE_BOOT = 0x1, 0xE, 0x10000


def boot_config(host: Host) -> str:
    is_old = not host.exists(BOOT_CONFIG) and host.exists(_BOOT_CONFIG_BEFORE_BOOKWORM)
    return _BOOT_CONFIG_BEFORE_BOOKWORM if is_old else BOOT_CONFIG


def check_board(host: Host) -> Finding:
    if "Raspberry Pi" in (model := host.read(_MODEL)):
        return ok("board", model)
    return warning(
        "board",
        "This is not a Raspberry Pi.",
        "`pi-controller doctor --mock` shows the checks on mock hardware.",
    )


def check_service(host: Host) -> Finding:
    if host.run("systemctl", "is-active", _SERVICE) in ("active", "activating", "reloading"):
        return fault(
            "service",
            "The running service holds the pins, the bus and the sound card.",
            "Run `sudo systemctl stop pi-controller`, then the doctor again, then "
            "`sudo systemctl start pi-controller`. Or press menu and 8 for the wiring test.",
        )
    return ok("service", "It is not running, so the pins are free.")


def check_power(host: Host) -> Finding:
    answer = re.fullmatch(r"throttled=(0x[0-9a-f]+)", host.run("vcgencmd", "get_throttled"))
    if not answer:
        return skipped("power", "vcgencmd gave no answer. It needs a Pi, and the group video.")
    flags = int(answer[1], 16)
    supply = "Use the official supply and a short lead, and give big lamps a supply of their own."
    if flags & _LOW_NOW:
        return fault("power", "The voltage is too low.", supply)
    if flags & _LOW_SINCE_BOOT:
        return warning("power", "The voltage has dipped since the Pi started.", supply)
    if flags & _HOT_NOW:
        return warning("power", "The Pi is slowing down to keep cool.", "Give the case some vents.")
    if "Zero" in host.read(_MODEL):
        return skipped("power", "A Zero cannot sense low voltage. Use the official supply.")
    return ok("power", "No low voltage since the Pi started.")


def check_permissions(host: Host, wiring: Wiring) -> list[Finding]:
    groups = {_pins_device(host, wiring): "gpio"} if wiring.gpios else {}
    groups |= {path: group for each in wiring.drivers for path, group in each.device_files.items()}
    if wiring.i2c_drivers:
        groups[f"/dev/i2c-{wiring.i2c_bus}"] = "i2c"
    present = [device for device in groups if host.exists(device)]
    found = [
        fault(
            "permissions",
            f"This user may not use {device}.",
            f"Run `sudo usermod -aG {groups[device]} $USER`, then log out and in again.",
        )
        for device in present
        if not host.may_write(device)
    ]
    through_lgpio = {PinLibrary.LGPIO: wiring.ports.pulsed_pins, PinLibrary.RPI_LGPIO: wiring.gpios}
    if through_lgpio.get(wiring.pin_library) and not host.may_write("."):
        detail = "lgpio must write a file in the current folder, and may not."
        found.append(fault("permissions", detail, "Run `cd`, and try again."))
    if not present:
        return found or [
            skipped("permissions", f"There is no {' or '.join(groups) or 'pin or bus in use'}.")
        ]
    return found or [ok("permissions", f"This user may use {' and '.join(present)}.")]


def _pins_device(host: Host, wiring: Wiring) -> str:
    if wiring.pin_library is PinLibrary.RPI_GPIO:
        return "/dev/gpiomem"
    labels = host.gpio_chips()
    chip = wiring.gpio_chip if wiring.gpio_chip >= 0 else header_chip(labels)
    if chip is None:
        # The header may be among the chips that would not tell this user their labels.
        chip = min((chip for chip, label in labels.items() if not label), default=None)
    return f"/dev/gpiochip{'*' if chip is None else chip}"


def check_overlays(host: Host, wiring: Wiring) -> list[Finding]:
    config = boot_config(host)
    used = {pin: f"the {purpose}" for pin, purpose in wiring.gpios.items()}
    if wiring.i2c_drivers and wiring.i2c_bus == HEADER_BUS:
        used |= {SDA: "the I2C data line", SCL: "the I2C clock"}
    found = [
        fault(
            "overlays",
            f"The {overlay} overlay takes {describe_pin(pin)} from {used[pin]}.",
            f"Remove its line from {config}, or give it another pin, and restart.",
        )
        for overlay, pin in _overlay_pins(host.read(config), host.read(_MODEL))
        if pin in used
    ]
    if host.exists("/dev/spidev0.0") and used.keys() & SPI_PINS:
        detail = "SPI is on, and takes GPIO 7 to 11 (header pins 26, 24, 21, 19, 23) from buttons."
        found.append(fault("overlays", detail, f"Set dtparam=spi=off in {config}, and restart."))
    return found or [ok("overlays", "None takes a pin that the panel needs.")]


def check_pin_library(host: Host, wiring: Wiring) -> list[Finding]:
    """A library can load, and yet never report an edge."""
    if wiring.pin_library is not PinLibrary.RPI_GPIO:
        return _check_gpio_chip(host, wiring)
    release = re.match(r"(\d+)\.(\d+)", host.read("/proc/sys/kernel/osrelease"))
    new_kernel = release and (int(release[1]), int(release[2])) >= (6, 6)
    if not new_kernel and not re.search(_MODEL_SECTIONS["pi5"], host.read(_MODEL)):
        return []
    detail = "RPi.GPIO cannot see presses on a Pi 5, or on any Pi from kernel 6.6."
    setting = '[wiring]\npin_library = "lgpio"'
    return [fault("pins", detail, f"Choose rpi-lgpio instead. {INSTALL_AGAIN}", setting)]


def _check_gpio_chip(host: Host, wiring: Wiring) -> list[Finding]:
    """A number in the settings goes stale when an update renumbers the chips."""
    header = header_chip(host.gpio_chips())
    if header is None or wiring.gpio_chip in (-1, header):
        return []
    detail = f"gpio_chip is {wiring.gpio_chip}, but the header is /dev/gpiochip{header}."
    return [fault("pins", detail, "Remove gpio_chip from [wiring]. It is not needed.")]


def check_build(wiring: Wiring) -> list[Finding]:
    fitted = wiring.fitted_buttons
    if not fitted and not wiring.has(Part.PIN_BUTTONS):
        return []
    # With next, the rooms and actions can be done without.
    needed = ("yes", "no", "menu") if "next" in fitted else (*ROOMS, *ACTIONS, "yes", "no", "menu")
    lacking = [name for name in needed if name not in fitted]
    if len(fitted.keys() & BUZZERS) < 2:
        lacking.append("two buzzers")
    if not lacking:
        return []
    detail = f"To play both games, the panel still needs: {', '.join(lacking)}."
    return [warning("build", detail, "Give each a place under [wiring.buttons] once it is wired.")]


def check_places(wiring: Wiring) -> Iterator[Finding]:
    for section, written, fitted in (
        ("buttons", wiring.buttons, wiring.fitted_buttons),
        ("lamps", wiring.lamps, wiring.fitted_lamps),
    ):
        placed = (name.lower() for name, at in written.items() if folded(str(at)) != NOT_FITTED)
        if ignored := ", ".join(name for name in placed if name not in fitted):
            detail = f"These {section} are ignored, as wiring.absent lists their part: {ignored}."
            yield warning("build", detail, "Take the part out of that list once it is wired.")


def _overlay_pins(config: str, model: str) -> Iterator[tuple[str, int]]:
    for line in _lines_in_force(config, model):
        overlay = re.match(r"dtoverlay=([\w-]+)([^#]*)", line)
        if overlay and overlay[1] in OVERLAY_PINS and "no-sdmode" not in overlay[2]:
            parameter, default = OVERLAY_PINS[overlay[1]]
            moved = re.search(rf"\b{parameter}=(\d{{1,2}})\b", overlay[2])
            yield overlay[1], int(moved[1]) if moved else default


def _lines_in_force(config: str, model: str) -> Iterator[str]:
    in_force = True
    for line in map(str.strip, config.splitlines()):
        section = line.removeprefix("[").partition("]")[0] if line.startswith("[") else None
        if section in ("all", "none"):
            in_force = section == "all"
        elif section in _MODEL_SECTIONS:
            in_force = bool(re.search(_MODEL_SECTIONS[section], model))
        elif in_force:
            yield line
