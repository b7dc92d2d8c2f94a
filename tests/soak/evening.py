"""The fullest table in real time: bots play each game in turn, before a screen and a camera."""

import os
import random
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from pi_controller.core.controls import button_for
from pi_controller.daemon.assembly import live_daemon
from pi_controller.daemon.storage import StateFolder
from pi_controller.games.interface import Press
from pi_controller.games.registry import GAMES
from pi_controller.mock.hardware import MockHardware
from pi_controller.screen.feed import KIOSK
from pi_controller.settings import Settings
from pi_controller.table.settings import RollSource, TableSettings
from pi_controller.vision.camera_tray import WATCHER
from pi_controller.vision.settings import CameraSettings
from tests.benchmark import film
from tests.benchmark.contenders import children, mib
from tests.benchmark.load import FULL_HD_KIOSK, attach_screen, post
from tests.soak.growth import samples_of, stays_flat
from tests.vision.staging import light

MOVE_SECONDS = 0.3
THROW_SECONDS = 10
# The film always shows the same faces, so the bots roll the other dice themselves.
THROWN_IN_THE_TRAY = 0.3
# Whoowasit? has one die, and asks again if it sees two.
THROWS = film.TWO_DICE, (light(2),)
SLACK = {"screen, MiB": 3, "camera, MiB": 3}


class Players:
    def __init__(self, daemon):
        self.counts = Counter()
        self._daemon = daemon
        self._luck = random.Random(1)
        self._bots = {name: game.bot(1) for name, game in daemon.table.session.games.items()}

    def play_for(self, seconds):
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            time.sleep(MOVE_SECONDS)
            scene = self._daemon.status.scene
            if scene.dice and self._luck.random() < THROWN_IN_THE_TRAY:
                self._await_the_camera(scene)
            elif scene.public.waiting == "over":
                self._change_game(scene.public.game)
            else:
                post(self._daemon, self._move(scene.public))
                self.counts["moves"] += 1

    def _move(self, public):
        # A bot would sit and think about each card.
        if public.waiting == "guess":
            return Press(self._luck.choice(public.guessers))
        if public.waiting == "verdict":
            return Press(self._luck.choice(("yes", "yes", "no")))
        return self._bots[public.game].move(public)

    def _await_the_camera(self, before):
        until = time.monotonic() + THROW_SECONDS
        while self._daemon.status.scene.public == before.public and time.monotonic() < until:
            time.sleep(0.05)
        was_read = self._daemon.status.scene.public != before.public
        self.counts["throws read" if was_read else "throws not read"] += 1

    def _change_game(self, ended):
        self.counts[f"games of {ended}"] += 1
        other = 1 + (list(GAMES).index(ended) + 1) % len(GAMES)
        for button in "menu", button_for(3), button_for(other):
            post(self._daemon, Press(button))


def evening(minutes):
    """Returns whether each game ended, every throw was read, and no process grew or restarted."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        video = film.of_throws(folder, round(60 * minutes) + THROW_SECONDS, THROWS)
        settings = Settings(
            table=TableSettings(rolls=RollSource.CAMERA), camera=CameraSettings(video=video)
        )
        mock = MockHardware(settings.wiring, time.monotonic)
        with (
            closing(live_daemon(settings, mock.hardware, StateFolder(folder))) as daemon,
            closing(attach_screen(daemon, settings, FULL_HD_KIOSK)),
        ):
            daemon.open("whatzit", 1)
            players = Players(daemon)
            samples = samples_of(daemon, minutes, players.play_for, measure)
    counts = players.counts
    counts["restarts"] = len({sample["processes"] for sample in samples}) - 1
    print(f"{minutes:g} minutes with a screen and a camera:")
    for name, total in sorted(counts.items()):
        print(f"  {total:,} {name}")
    played = all(counts[f"games of {name}"] for name in GAMES)
    return (
        stays_flat(samples, SLACK) and played and not counts["throws not read"] + counts["restarts"]
    )


def measure():
    commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children(os.getpid())}
    (screen,) = (pid for pid, command in commands.items() if KIOSK[-1] in command)
    (camera,) = (pid for pid, command in commands.items() if WATCHER[-1] in command)
    return {
        "screen, MiB": mib(screen, "VmHWM"),
        "camera, MiB": mib(camera, "VmHWM"),
        "processes": (screen, camera),
    }
