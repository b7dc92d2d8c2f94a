"""The real `sim` in a real window on Xvfb, worked by xdotool and watched through its saves."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import numpy
import pytest
from PIL import ImageGrab

from pi_controller.cli.play import without_wires
from pi_controller.cli.sim import usual_settings
from pi_controller.daemon.loop import SAVE_FILE
from pi_controller.games.registry import Games, all_dice
from pi_controller.settings import load_settings
from pi_controller.sim.simulator import KEYS, Command
from pi_controller.table import save
from pi_controller.table.preferences import Preferences
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource
from tests.screen.moments import screenshot
from tests.screen.reading import pixels_of
from tests.sim.desk import Desk

needs_xvfb = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool"
)
# A quick player can leave the story a minute behind.
PATIENCE_SECONDS = 120
_KEYSYMS = {"esc": "Escape", "end": "End", "tab": "Tab"}


def eventually(look, pause=0.05):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(pause)
    return seen


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def xvfb(size=(1920, 1080)):
    """Yields the environment in which a program opens on it."""
    screen = f"{size[0]}x{size[1]}x24"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        yield os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
        }


@contextmanager
def desktop(folder, *arguments, config=None, size=(1280, 720)):
    command = [sys.executable, "-m", "pi_controller", "sim", "--state-dir", folder, *arguments]
    command += ["--config", config] if config else []
    settings = load_settings(config) if config else usual_settings()
    with xvfb() as environment, running(command, env=environment) as process:
        yield Desktop(environment, process, folder, settings, size)


@contextmanager
def laptop(folder, *arguments, size=(1280, 800), program=(sys.executable,), **variables):
    """`play` on a screen of this size. Only a window manager can fill it, or minimise."""
    command = [*program, "-m", "pi_controller", "play", "--state-dir", folder, *arguments]
    with (
        xvfb(size) as environment,
        running(["openbox"], env=environment, stdout=subprocess.DEVNULL),
    ):
        eventually(lambda: xdotool(environment, "get_num_desktops"))
        environment = {name: value for name, value in (environment | variables).items() if value}
        # Wine needs pipes, and `cat` passes on what comes through.
        with (
            running(["cat"], stdin=subprocess.PIPE) as cat,
            running(
                command, env=environment, stdin=subprocess.PIPE, stdout=cat.stdin, stderr=cat.stdin
            ) as process,
        ):
            settings = without_wires(load_settings(None))
            yield Desktop(environment, process, folder, settings, size, with_panel=False)


def xdotool(environment, *words):
    command = ["xdotool", *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()


class Desktop:
    def __init__(self, environment, process, folder, settings, size, with_panel=True):
        self.process = process
        self.with_panel = with_panel
        self.xdotool = partial(xdotool, environment)
        self._environment = environment
        self._save = folder / SAVE_FILE
        self._games = Games(settings)
        self._settings = settings
        # Under Wine, the window is another process's.
        search = ("search", "--onlyvisible", "--pid", process.pid)
        self.id = eventually(lambda: self.xdotool(*(search if with_panel else ["getactivewindow"])))
        eventually(self._save.exists)
        if with_panel:
            self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)
            self.resize(size)
        else:
            self.wait_for_size(size)

    @property
    def public(self):
        return match.view.public if (match := self._match) else None

    @property
    def seconds_left(self):
        """As of the last save."""
        return self._match.timer.left(0)

    @property
    def _match(self):
        board = "printed" if self._settings.wiring.fitted_buttons else "screen"
        saved = save.decode(self._save.read_bytes())
        chosen = Preferences(saved, RollSource.CRADLE, tuple(RollSource), board=board)
        return Session(self._games, all_dice(), saved, chosen).match

    def frame(self):
        """Where things are in the window, worked out from a copy of the table."""
        saved = self._save.read_bytes()
        return Desk(settings=self._settings, save=saved, with_panel=self.with_panel).frame(
            self.size
        )

    def resize(self, size):
        self.xdotool("windowsize", self.id, *size)
        self.wait_for_size(size)

    def wait_for_size(self, size):
        """Until a key in the window's corner is in its place."""
        self.size = size
        self._wait_for(Command.SWITCH_VIEW)

    def key(self, *targets):
        self.xdotool("key", "--delay", 0, *map(_keysym, targets))

    def click(self, target):
        self._click(_place_of(target, self.frame()))

    def click_once_shown(self, target):
        """The bar offers no move while a story is told."""
        self._click(self._wait_for(target))

    def after(self, deed, *targets):
        """Does it, and waits for the game to move on."""
        before = self.public
        deed(*targets)
        eventually(lambda: self.public != before)
        return self.public

    def screenshot(self):
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self._environment["DISPLAY"])

    def _click(self, box):
        self.xdotool("mousemove", *map(round, box.centre), "click", 1)

    def _wait_for(self, target):
        """Until it is in the window, to the pixel. Returns its place."""
        frame = self.frame()
        box = _place_of(target, frame)
        area = numpy.s_[int(box.y) : int(box.bottom), int(box.x) : int(box.right)]
        expected = pixels_of(screenshot([s for s in frame if s.box.overlap(box)], self.size))[area]
        eventually(lambda: (numpy.array(self.screenshot())[area] == expected).all(), pause=0.2)
        return box


def _place_of(target, frame):
    return next(sprite.box for sprite in reversed(frame) if sprite.target == target)


def _keysym(target):
    return _KEYSYMS.get(KEYS[target], KEYS[target])
