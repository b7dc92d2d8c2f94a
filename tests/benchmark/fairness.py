"""Whether the real-time daemon is fair: to the first of two buzzes, and to the last second."""

import itertools
import random
import threading
import time
from functools import partial

from pi_controller.core.controls import BUZZERS
from pi_controller.core.events import Pressed, Shown
from tests.benchmark.load import post

# Any faster, and the panel would rightly take a buzzer for a chattering one.
RACE_SECONDS = 0.025


class Race:
    """Two buzzes 1 ms apart, the first bouncing longer. Edges are stamped as a kernel does."""

    def __init__(self, daemon, mock):
        self._mock = mock
        self._pairs = itertools.cycle(zip(BUZZERS[:3], BUZZERS[3:], strict=True))
        self._heard = []
        self._both = threading.Event()
        self._poll = daemon._panel.poll
        daemon._panel.poll = self._overhear
        self._edges = []
        for button in BUZZERS:
            daemon._panel._contacts.can_look(button, partial(self._is_closed, button))

    def run(self):
        first, second = random.sample(next(self._pairs), 2)
        self._heard.clear()
        self._both.clear()
        start = time.monotonic()
        self._edges = sorted(_bounce(first, start, 4) + _bounce(second, start + 0.001, 1))
        for at, button, down in self._edges:
            time.sleep(max(0, at - time.monotonic()))
            self._mock.set_button(button, down, at=at)
        self._both.wait(2)
        self._edges = []
        for button in (first, second):
            self._mock.set_button(button, False)
        time.sleep(max(0.008, start + RACE_SECONDS - time.monotonic()))
        return self._heard == [first, second]

    def _is_closed(self, button):
        """A wire goes on bouncing while the thread that delivers its edges is held up."""
        now = time.monotonic()
        levels = [down for at, name, down in self._edges if name == button and at <= now]
        return bool(levels and levels[-1])

    def _overhear(self, now):
        events = self._poll(now)
        self._heard += [event.button for event in events if isinstance(event, Pressed)]
        if len(self._heard) >= 2:
            self._both.set()
        return events


def _bounce(button, start, bounces):
    gaps = [random.uniform(0.0004, 0.0012) for _ in range(2 * bounces)]
    times = itertools.accumulate(gaps, initial=start)
    return [(at, button, index % 2 == 0) for index, at in enumerate(times)]


def time_a_card(daemon, mock):
    """How many ms late the time ran out, by the screen, and how many seconds the digits skipped.

    All the while a player buzzes and is told no, so the table saves, speaks and draws.
    """
    bot = daemon.table.session.games["whatzit"].bot(1)
    while (table := daemon.status.scene.public).waiting != "reveal":
        post(daemon, bot.move(table))
        time.sleep(0.45)
    shown, started, ended = set(), [], []

    def on_transfer(_transfer):
        shown.add(mock.display())

    def on_status(status):
        if status.scene.seconds_left is None and "1" in shown:
            ended.append(time.monotonic())

    def note_the_screen(event, handle=daemon.table.handle):
        if isinstance(event, Shown):
            started.append(event.at)
        return handle(event)

    mock.bus.on_transfer, daemon.table.handle = on_transfer, note_the_screen
    daemon.watchers.append(on_status)
    for button in itertools.chain(["yes"], itertools.cycle((table.guessers[0], "no"))):
        mock.set_button(button, True)
        time.sleep(0.1)
        mock.set_button(button, False)
        time.sleep(random.uniform(0.15, 0.3))
        if ended:
            break
    daemon.watchers.remove(on_status)
    skipped = {str(second) for second in range(1, 31)} - shown
    return (ended[0] - started[0] - table.timer_seconds) * 1000, len(skipped)
