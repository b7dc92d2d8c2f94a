"""`pi-controller panel`: what the table shows while the daemon is not there to draw it."""

import argparse
from contextlib import closing, suppress
from pathlib import Path

from pi_controller.core.errors import Unavailable
from pi_controller.daemon.fallback import best_settings
from pi_controller.devices.interface import Driver
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.wiring import Wiring

WORDS = {"booting": "BOOT", "stopped": "----", "safe": "SAFE"}
# Nothing comes after to mend a glitch on the bus.
TRIES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("state", choices=WORDS, help="darken the lamps, and show this")
    parser.add_argument("--config", type=Path, metavar="FILE", help="a settings file, in TOML")
    parser.add_argument(
        "--state-dir", type=Path, metavar="DIR", help="where the last good settings are kept"
    )


def run(args: argparse.Namespace) -> int:
    park(args.state, args.config, args.state_dir)
    return 0


def park(state: str, config: Path | None, state_dir: Path | None) -> None:
    wiring = best_wiring(config, state_dir)
    with closing(Hardware(wiring.ports)) as hardware:
        show(WORDS[state], wiring, hardware)


def best_wiring(config: Path | None, state_dir: Path | None) -> Wiring:
    """The lamps must go dark, even after a mistake in the settings."""
    return best_settings(config, state_dir or config.parent).wiring if config else Wiring()


def show(word: str, wiring: Wiring, hardware: Hardware) -> None:
    """Reaches every part that it can before it complains of the others."""
    if silent := [each.name for each in wiring.drivers if not _parks(each, hardware, word)]:
        bus = f" on I2C bus {wiring.i2c_bus}" if wiring.addresses.keys() >= set(silent) else ""
        raise Unavailable(
            f"No answer{bus} from: {', '.join(silent)}. `pi-controller doctor` says what to fix."
        )


def _parks(driver: Driver, hardware: Hardware, word: str) -> bool:
    for _ in range(TRIES):
        with suppress(OSError):
            driver.park(hardware, word)
            return True
    return False
