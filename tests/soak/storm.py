"""The real-time daemon under a storm of presses, with a real mixer and a real state folder."""

import os
import random
import re
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from pi_controller.core.controls import LAMPS
from pi_controller.daemon.assembly import live_daemon
from pi_controller.daemon.loop import Stop
from pi_controller.daemon.storage import StateFolder
from pi_controller.mock.hardware import MockHardware
from pi_controller.settings import Settings

SAMPLES = 20
# How much higher each may peak in the last quarter than in the second.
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
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    settings, luck, samples, presses = Settings(), random.Random(1), [], 0
    mock = MockHardware(settings.wiring, time.monotonic)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(live_daemon(settings, mock.hardware, StateFolder(Path(folder)))) as daemon,
    ):
        daemon.open(None, 1)
        loop = threading.Thread(target=daemon.serve, daemon=True)
        loop.start()
        for _ in range(SAMPLES):
            presses += press_for(60 * minutes / SAMPLES, mock, luck)
            assert loop.is_alive(), "the daemon died"
            samples.append(measure(folder))
        daemon.inbox.put(Stop())
        loop.join(15)
        assert not loop.is_alive(), "the daemon is stuck"
    print(f"{presses:,} presses in {minutes:g} minutes. Peaks in the second and last quarters:")
    quarter, flat = SAMPLES // 4, True
    for name, slack in SLACK.items():
        early = max(sample[name] for sample in samples[quarter : 2 * quarter])
        late = max(sample[name] for sample in samples[-quarter:])
        flat &= late <= early + slack
        print(f"  {name}: {early:.3g}, then {late:.3g}{'' if late <= early + slack else ' GREW'}")
    return flat
