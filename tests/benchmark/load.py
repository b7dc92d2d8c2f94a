"""Gives the daemon other things to do while it is being timed."""

import os
import sys
import threading
import time

from pi_controller.core.events import Pressed, Rolled
from pi_controller.games.interface import Press, Roll
from pi_controller.screen.feed import KIOSK, ScreenFeed

# SDL's unseen drivers have a small desktop.
FULL_HD_KIOSK = (
    sys.executable,
    "-c",
    "import pygame, runpy\n"
    "pygame.display.set_mode = lambda *_, real=pygame.display.set_mode: real((1920, 1080))\n"
    f"runpy.run_module({KIOSK[-1]!r}, run_name='__main__')",
)


def attach_screen(daemon, settings, command=KIOSK):
    """The kiosk's own process, drawing frames that nobody sees."""
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    ScreenFeed(daemon, settings, command=command)


def post(daemon, move):
    """Straight into the queue, so that the pins and lamps are left to the stopwatch."""
    if isinstance(move, Press):
        daemon.inbox.put(Pressed(move.button, time.monotonic()))
    elif isinstance(move, Roll):
        daemon.inbox.put(Rolled(move.die, move.face, time.monotonic()))


def keep_busy(daemon):
    """Plays Whatzit? without end. Each move is saved, spoken and drawn."""

    def play():
        game = daemon.table.session.games["whatzit"]
        bot = game.bot(1)
        while True:
            time.sleep(0.1)
            table = daemon.status.scene.public
            if table.waiting == "guess":
                post(daemon, Press(table.guessers[0]))
            elif table.waiting in ("verdict", "over"):
                post(daemon, Press("yes"))
            else:
                post(daemon, bot.move(table))

    threading.Thread(target=play, daemon=True).start()
