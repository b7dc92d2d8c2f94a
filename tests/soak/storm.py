"""The real-time daemon under a storm of presses, with a real mixer and a real state folder."""

import os
import random
import re
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pi_controller.core.controls import LAMPS
from pi_controller.daemon.assembly import live_daemon
from pi_controller.daemon.storage import StateFolder
from pi_controller.mock.hardware import MockHardware
from pi_controller.settings import Settings
from tests.soak.growth import samples_of, stays_flat

SLACK = {"memory, MiB": 1.5, "threads": 1, "open files": 2, "state files": 1, "state, KiB": 16}


def measure(folder):
    status = Path("/proc/self/status").read_text()
    files = [entry for entry in os.scandir(folder) if not entry.name.endswith(".new")]
    return {
        "memory, MiB": int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024,
        "threads": int(re.search(r"Threads:\s*(\d+)", status)[1]),
        "open files": len(list(Path("/proc/self/fd").iterdir())),
        "state files": len(files),
        "state, KiB": sum(entry.stat().st_size for entry in files) / 1024,
    }


def press_for(seconds, mock, luck):
    """Lit buttons mostly, so that games go forward. The menu rarely, or it would take over."""
    presses, until = 0, time.monotonic() + seconds
    while time.monotonic() < until:
        button = luck.choice((luck.random() < 0.5 and mock.lit()) or LAMPS)
        if button != "menu" or luck.random() < 0.1:
            mock.set_button(button, True)
            time.sleep(luck.uniform(0.008, 0.03))
            mock.set_button(button, False)
            presses += 1
    return presses


def storm(minutes):
    """Returns whether everything stayed flat."""
    settings, luck, presses = Settings(), random.Random(1), []
    mock = MockHardware(settings.wiring, time.monotonic)

    def play_for(seconds):
        presses.append(press_for(seconds, mock, luck))

    with (
        tempfile.TemporaryDirectory() as folder,
        closing(live_daemon(settings, mock.hardware, StateFolder(Path(folder)))) as daemon,
    ):
        daemon.open(None, 1)
        samples = samples_of(daemon, minutes, play_for, lambda: measure(folder))
    print(f"{sum(presses):,} presses in {minutes:g} minutes.")
    return stays_flat(samples, SLACK)
