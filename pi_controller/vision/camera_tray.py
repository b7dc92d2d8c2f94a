"""The camera tray, as the table sees it. Point a camera straight down at a tray.

The looking is done by `watcher`, in a process of its own. A thread would not do: while one loads
OpenCV's libraries, which takes seconds from a cold card, Python runs no other.
"""

import logging
import os
import sys
import threading
from contextlib import suppress
from subprocess import Popen

from pi_controller.core.children import start_child
from pi_controller.core.clock import NEVER, Clock
from pi_controller.core.dice import Dice, Die
from pi_controller.core.events import Event, Notice, Post, Rolled, Unread
from pi_controller.core.lines import say
from pi_controller.vision import SeenDie
from pi_controller.vision.messages import Lost, Report, Thrown, Watch, Working, encode, reports_from
from pi_controller.vision.settings import CameraSettings

log = logging.getLogger(__name__)

WATCHER = (sys.executable, "-m", "pi_controller.vision.watcher")
RETRY_SECONDS = 3.0
_LONGEST_REST_SECONDS = 60.0


class CameraTray:
    """A `DieReader`. The camera runs only while a roll is awaited."""

    # The tray's thread posts what is seen, so the loop never has to come and ask.
    deadline = NEVER

    def __init__(self, settings: CameraSettings, dice: Dice, clock: Clock, post: Post) -> None:
        self._dice = dice
        self._settings = settings
        self._clock = clock
        self._post = post
        self._lost = False
        self._rest = RETRY_SECONDS
        self._closed = threading.Event()
        self._lock = threading.Lock()  # guards the next two
        self._awaited: tuple[Die, ...] = ()
        self._process: Popen[bytes] | None = None
        threading.Thread(target=self._keep_a_watcher, name="camera", daemon=True).start()

    def watch(self, dice: tuple[str, ...], now: float) -> None:
        with self._lock:
            self._awaited = tuple(self._dice[name] for name in dice)
            self._send(Watch(len(dice)))

    def poll(self, now: float) -> None:
        """Nothing is ever due."""

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._awaited = ()
            if self._process:
                self._process.kill()

    def _keep_a_watcher(self) -> None:
        while not self._closed.is_set():
            try:
                cause = f"The camera's process ended with code {self._run_watcher()}."
            except OSError as error:
                cause = f"The camera's process cannot be started: {error}."
            self._take(Lost(cause))
            self._closed.wait(self._rest)
            self._rest = min(2 * self._rest, _LONGEST_REST_SECONDS)

    def _run_watcher(self) -> int:
        with start_child(WATCHER) as process:
            assert process.stdout
            with self._lock:
                self._process = process
                self._send(self._settings)
                self._send(Watch(len(self._awaited)))
            if not self._closed.is_set():
                for report in reports_from(process.stdout):
                    self._take(report)
            with self._lock:
                self._process = None
            process.kill()
        return process.returncode

    def _send(self, order: CameraSettings | Watch) -> None:
        """The pipe holds thousands of orders, so this does not wait for the watcher."""
        if self._process and self._process.stdin:
            with suppress(OSError):  # It has died, and the next one will be told.
                os.write(self._process.stdin.fileno(), encode(order))

    def _take(self, report: Report) -> None:
        awaited, now = self._awaited, self._clock()
        match report:
            case Lost() if awaited and not self._lost:
                self._lost = True
                log.warning("%s", report.cause)
                self._post(Notice(say("service.camera_lost"), now))
            case Working():
                if self._lost:
                    self._post(Notice(say("service.camera_back"), now))
                self._lost, self._rest = False, RETRY_SECONDS
            case Thrown(dice) if awaited:
                for event in events_for(dice, awaited, self._settings, now):
                    self._post(event)


def events_for(
    thrown: list[SeenDie], awaited: tuple[Die, ...], settings: CameraSettings, now: float
) -> list[Event]:
    """A roll for each awaited die that is beyond doubt. Others that may have landed are unread."""
    rolls, doubtful, absent = [], [], []
    for die in awaited:
        match [seen.pips for seen in thrown if seen.shade.value in die.shades]:
            case [int(pips)]:
                rolls.append(Rolled(die.name, settings.faces(die)[pips - 1], now, pips))
            case []:
                absent.append(die)
            case _:
                doubtful.append(die)
    # More has landed than is accounted for, so a shade may have been mistaken.
    if len(thrown) > len(rolls) + len(doubtful):
        doubtful += absent
    unread = {die.name: settings.faces(die) for die in awaited if die in doubtful}
    return [Unread(unread, now, tuple(rolls))] if unread else [*rolls]
