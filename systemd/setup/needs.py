"""Tells setup.sh what to install, one item a line. It runs in the new environment."""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pi_controller.settings import Settings

# What SDL loads by name to draw with no desktop. Without libgl1 it draws black, and says nothing.
SCREEN_PACKAGES = ("libdrm2", "libgbm1", "libegl1", "libgl1", "libgles2", "libgl1-mesa-dri")
# The system's build, because picamera2 works only with the system's numpy.
CAMERA_PACKAGE = "python3-opencv"
# PyPI has no wheels of these for 32-bit Arm, so software.sh gets them in other ways.
NOT_FOR_32_BITS = ("pygame", "pillow")
# The wheel would bring a numpy that hides the system's, so software.sh installs the system's.
NOT_FOR_ANY_PI = ("soundfile",)


def wheels(pyproject: Path, architecture: str) -> Iterator[str]:
    # A marker could not say this: on a 64-bit kernel, 32-bit Python reports aarch64.
    elsewhere = NOT_FOR_ANY_PI + (NOT_FOR_32_BITS if architecture == "armhf" else ())
    for requirement in tomllib.loads(pyproject.read_text("utf-8"))["project"]["dependencies"]:
        if not requirement.startswith(elsewhere):
            yield requirement


def packages(settings: "Settings") -> Iterator[str]:
    from pi_controller.table.settings import RollSource

    yield from settings.wiring.apt_packages
    if settings.screen.enabled:
        yield from SCREEN_PACKAGES
    if settings.table.rolls is RollSource.CAMERA:
        yield CAMERA_PACKAGE
        if settings.camera.kind == "pi":
            yield "python3-picamera2"


def _load(path: str) -> "Settings":
    from pi_controller.core.errors import BadInput
    from pi_controller.settings import load_settings

    try:
        return load_settings(Path(path))
    except BadInput as error:
        sys.exit(str(error))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["wheels", pyproject, architecture]:
            print(*wheels(Path(pyproject), architecture), sep="\n")
        case ["packages", path]:
            print(*packages(_load(path)), sep="\n")
        case ["overlays", path]:
            print(*_load(path).wiring.boot_config, sep="\n")
        case _:
            sys.exit("usage: needs.py wheels PYPROJECT ARCH | packages FILE | overlays FILE")
