"""The real-time daemon under a storm of presses, with a real mixer, state folder and server."""

import asyncio
import os
import random
import re
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from pi_controller.core.controls import BUZZERS, LAMPS
from pi_controller.daemon.assembly import live_daemon
from pi_controller.daemon.loop import Stop
from pi_controller.daemon.storage import StateFolder
from pi_controller.mock.hardware import MockHardware
from pi_controller.phones.launch import as_a_child
from pi_controller.phones.link import PhoneLink
from pi_controller.settings import Settings
from pi_controller.table.settings import TableSettings
from tests.phones.bare_phone import BarePhone, on_loopback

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


class Crowd:
    """Phones that come, tap at whatever they are offered, and go. Their server is often killed."""

    def __init__(self, daemon, settings):
        self.taps = self.servers = 0
        self._daemon, self._luck, self._phones = daemon, random.Random(2), []
        self._link = PhoneLink(daemon, settings, self._launch, self._scan)

    def close(self):
        self._link.close()

    async def visit_during(self, work):
        # The storm's presses turn them off now and then.
        if self._daemon.table.phones.now is None:
            self._daemon.table.phones.turn(True, time.monotonic())
        working = asyncio.create_task(asyncio.to_thread(work))
        while not working.done():
            phones = self._luck.sample(self._phones, self._luck.randint(0, len(self._phones)))
            calls = asyncio.gather(*(phone.stay() for phone in phones))
            for _ in range(10):
                await asyncio.sleep(0.1)
                for phone in phones:
                    if keys := [button for button in phone.keys if button != "menu"]:
                        phone.tap(self._luck.choice(keys))
                        self.taps += 1
            if phones and self._luck.random() < 0.03:
                self._line.hang_up()
            calls.cancel()
            await asyncio.gather(calls, return_exceptions=True)
        return working.result()

    @contextmanager
    def _launch(self):
        self.servers += 1
        with as_a_child() as self._line:
            yield self._line

    def _scan(self, address):
        self._phones = [BarePhone(on_loopback(address), seat) for seat in BUZZERS]


def storm(minutes):
    """Returns whether everything stayed flat."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    settings = Settings(table=TableSettings(phones=True))
    luck, samples, presses = random.Random(1), [], 0
    mock = MockHardware(settings.wiring, time.monotonic)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(live_daemon(settings, mock.hardware, StateFolder(Path(folder)))) as daemon,
        closing(Crowd(daemon, settings)) as crowd,
    ):
        daemon.open(None, 1)
        loop = threading.Thread(target=daemon.serve, daemon=True)
        loop.start()
        # The phones come first, since a colour that the buttons are playing is locked.
        asyncio.run(crowd.visit_during(partial(time.sleep, 5)))
        for _ in range(SAMPLES):
            work = partial(press_for, 60 * minutes / SAMPLES, mock, luck)
            presses += asyncio.run(crowd.visit_during(work))
            assert loop.is_alive(), "the daemon died"
            samples.append(measure(folder))
        daemon.inbox.put(Stop())
        loop.join(15)
        assert not loop.is_alive(), "the daemon is stuck"
    assert crowd.taps, "no phone got a seat"
    print(f"{presses:,} presses, {crowd.taps:,} taps and {crowd.servers} servers", end=" ")
    print(f"in {minutes:g} minutes. Peaks in the second and last quarters:")
    quarter, flat = SAMPLES // 4, True
    for name, slack in SLACK.items():
        early = max(sample[name] for sample in samples[quarter : 2 * quarter])
        late = max(sample[name] for sample in samples[-quarter:])
        flat &= late <= early + slack
        print(f"  {name}: {early:.3g}, then {late:.3g}{'' if late <= early + slack else ' GREW'}")
    return flat
