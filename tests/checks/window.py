"""Plays a whole game of each in a real window, in both views, and measures a still screen.

It needs Linux, Xvfb, xdotool and Openbox, and takes a quarter of an hour, nearly all of it waiting.
"""

import itertools
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy

from pi_controller.daemon.loop import CHECKPOINT_SECONDS
from pi_controller.games.interface import Roll
from pi_controller.games.plain.hints import Tool
from pi_controller.games.whatzit.bots import Bots
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.screen.feed import KIOSK
from pi_controller.screen.stage import Stage
from pi_controller.sim.simulator import Command
from pi_controller.table.presses import DOUBLE_TAP_SECONDS
from tests.screen.moments import DEFAULTS, moments
from tests.screen.reading import scan
from tests.sim.desktop import desktop, eventually, laptop, running, xvfb

SEATS = "p1", "p2", "p3"
MOST_PERCENT = 2
SETTLE_SECONDS, WATCH_SECONDS = 12, 20


def whatzit_move(table, bots):
    """The first guesser is always quick and right, so that nobody waits for the timer."""
    if table.waiting == "guess":
        return "yes" if table.queue else table.guessers[0]
    return "yes" if table.waiting in ("reveal", "verdict") else target_for(bots.move(table))


def target_for(move):
    return Tool.THROW if isinstance(move, Roll) else move.button


def play(game, folder):
    bots, team, moves, codes = Bots(1, SEATS), CarefulTeam(1, 2), 0, 0
    cards = Stage(DEFAULTS).screens["whatzit"].cards
    settings = folder.with_suffix(".toml")
    # Only a Moderator is shown a QR code, and by default the simulator has none.
    settings.write_text('[whatzit]\njudge = "moderator"\n')
    with desktop(folder, "--game", game, "--seed", "1", config=settings) as window:
        hands = itertools.cycle((window.click, window.key))
        while (table := window.public).waiting != "over":
            if table.waiting == "reveal":
                window.after(window.key, table.moderator)
                read_the_code(window, cards[table.card].answer)
                codes += 1
            target = (
                whatzit_move(table, bots) if game == "whatzit" else target_for(team.move(table))
            )
            window.after(next(hands), target)
            if target is Tool.THROW and game == "whatzit":
                eventually(lambda: len(window.public.dice) != 1)
            if table.waiting == "reveal":
                read_the_code(window, "")
            moves += 1
            time.sleep(DOUBLE_TAP_SECONDS + 0.1)
    ending = table.winner if game == "whatzit" else table.outcome
    print(f"{game}: over ({ending}) after {moves} clicks and keys, {codes} QR codes read")
    return window.process.returncode == 0


def play_on_a_laptop(game, folder):
    """Two people, with nothing but what the bar offers."""
    bots, team, moves = Bots(1, SEATS[:2]), CarefulTeam(1, 2), 0
    with laptop(folder, "--game", game, "--seed", "1") as window:
        hands = itertools.cycle((window.click_once_shown, window.key, window.key))
        while (table := window.public).waiting != "over":
            if table.waiting == "reveal":  # The puzzle shows by itself.
                eventually(lambda: window.public.shown)
                continue
            target = (
                whatzit_move(table, bots) if game == "whatzit" else target_for(team.move(table))
            )
            # The copy of the table that says how a key should look has its timer paused.
            hand = window.key if table.waiting == "guess" else next(hands)
            window.after(hand, table.turn if target is Tool.THROW else target)
            moves += 1
            time.sleep(DOUBLE_TAP_SECONDS + 0.1)
        window.click(Command.QUIT)
        print(f"{game}, full screen: over after {moves} clicks and keys")
        return window.process.wait(60) == 0


def come_and_go(window):
    """Starts a lone game of Whatzit?, switches views, minimises at a puzzle, and quits."""

    def fills_the_screen():
        return "{}x{}".format(*window.size) in window.xdotool("getwindowgeometry", window.id)

    for deed, button in (window.click, "nursery"), (window.key, "p1"), (window.click, "yes"):
        window.after(deed, button)
        time.sleep(DOUBLE_TAP_SECONDS + 0.1)
    window.xdotool("key", "F11")
    eventually(lambda: not fills_the_screen())
    window.xdotool("key", "F11")
    window.wait_for_size(window.size)
    while not (table := window.public).shown:
        time.sleep(DOUBLE_TAP_SECONDS + 0.1)
        window.after(window.key, "yes" if table.waiting == "reveal" else "p1")
    window.xdotool("windowminimize", "--sync", window.id)
    time.sleep(2)
    left = window.seconds_left
    time.sleep(2 * CHECKPOINT_SECONDS)
    waited = window.seconds_left == left
    window.xdotool("windowactivate", "--sync", window.id)
    eventually(lambda: window.seconds_left < left)
    window.xdotool("key", "ctrl+q")
    print(f"F11 switched views. Minimised, the timer {'waited' if waited else 'RAN ON'}.")
    return window.process.wait(60) == 0 and waited


def read_the_code(window, expected):
    eventually(lambda: scan(numpy.array(window.screenshot())) == expected, pause=0.3)


def is_cheap_when_still(name, process):
    def nanoseconds():
        threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)

    time.sleep(SETTLE_SECONDS)
    before = nanoseconds()
    time.sleep(WATCH_SECONDS)
    percent = (nanoseconds() - before) / 1e7 / WATCH_SECONDS
    print(f"{name}, still: {percent:.2f}% of a core")
    return process.poll() is None and percent < MOST_PERCENT


def still_simulator(folder):
    with desktop(folder) as window:
        return is_cheap_when_still("the simulator, with its daemon and sound", window.process)


def still_kiosk():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with xvfb() as env, running(KIOSK, env=env, bufsize=0, **pipes) as kiosk:
        kiosk.stdin.write(pickle.dumps(DEFAULTS) + pickle.dumps(moments()["whoowasit room"]))
        cheap = is_cheap_when_still("the kiosk's screen at 1920x1080", kiosk)
        lines = Path(f"/proc/{kiosk.pid}/status").read_text().splitlines()
        print(*next(line for line in lines if line.startswith("VmHWM")).split())
        return cheap


def main():
    with tempfile.TemporaryDirectory() as folder:
        passed = [still_kiosk(), still_simulator(Path(folder, "still"))]
        with laptop(Path(folder, "laptop")) as window:
            passed.append(come_and_go(window))
        for game in "whatzit", "whoowasit":
            passed.append(play(game, Path(folder, game)))
            passed.append(play_on_a_laptop(game, Path(folder, f"{game} on a laptop")))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
