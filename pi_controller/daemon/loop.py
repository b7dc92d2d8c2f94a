"""The deciding loop. Every input reaches it through one queue, and it alone changes anything."""

import gc
import logging
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeAlias

from msgspec import Struct

from pi_controller.core.clock import NEVER, Clock
from pi_controller.core.controls import LONGEST_DELAY
from pi_controller.core.events import Edge, Event, Guessed, Typing
from pi_controller.core.structs import replace
from pi_controller.daemon.accessories import Readers
from pi_controller.daemon.announcer import Announcer
from pi_controller.daemon.roll_call import AllAnswered, RollCall
from pi_controller.daemon.saver import Saver, Written
from pi_controller.daemon.status import Status, VideoModeSet
from pi_controller.daemon.storage import SAVE_FILE
from pi_controller.daemon.systemd import Watchdog
from pi_controller.devices.panel import Panel
from pi_controller.sound.speaker import Speaker
from pi_controller.table import save
from pi_controller.table.handsets import Handset
from pi_controller.table.scene import Mode, Reply
from pi_controller.table.table import Table

log = logging.getLogger(__name__)

# How much of a running timer a power cut may hand back.
CHECKPOINT_SECONDS = 5
# A deadline waits this long for an edge that came before it but is still on its way here.
EDGE_DELAY_SECONDS = 0.003
# A sound card that hangs must not keep the table switched on.
GOODBYE_SECONDS = 10
# With no sound, the digits say so for the last of every few seconds.
MUTE_WORD, MUTE_EVERY_SECONDS = "HUSH", 6


class Stop(Struct, frozen=True):
    """Save and finish, as a signal asks."""


class Nudge(Struct, frozen=True):
    """Wakes the loop to look at the speaker and the loader."""


Message: TypeAlias = Edge | Event | Written | Stop | Nudge | VideoModeSet | AllAnswered
Inbox: TypeAlias = SimpleQueue[Message]


class Loader:
    """Reads what play will need on a thread of its own, so that start-up need not.

    Its `jobs` fill caches that the deciding thread would otherwise fill from the disk, so that
    thread must leave those alone while this is `busy`.
    """

    def __init__(self, jobs: Sequence[Callable[[], object]], wake: Callable[[], None]) -> None:
        self.jobs = list(jobs)
        self._wake = wake
        self.started = self.busy = False

    def start(self) -> None:
        self.started = self.busy = True
        threading.Thread(target=self._load, name="loader", daemon=True).start()

    def _load(self) -> None:
        for job in self.jobs:
            try:
                job()
            except Exception:  # One broken game must not cost the table the others.
                log.exception("A part of the table cannot be loaded.")
        # All but the start's garbage lasts for good, and searching it again holds up a press.
        gc.collect()
        gc.freeze()
        self.busy = False
        self._wake()


class Daemon:
    def __init__(
        self,
        *,
        clock: Clock,
        inbox: Inbox,
        table: Table,
        panel: Panel,
        readers: Readers,
        speaker: Speaker,
        announcer: Announcer,
        saver: Saver,
        loader: Loader,
        judges: Loader,
    ) -> None:
        self.inbox = inbox
        self.table = table
        self.announcer = announcer
        self.loader = loader
        self.judges = judges
        self._language = announcer.narrator.language.code
        self.status = Status(
            table.scene(),
            None,
            mute=False,
            cannot_save=False,
            equipment=table.equipment,
            language=self._language,
        )
        # What each phone shows. It is no part of the status, since one may hold an answer.
        self.handsets: dict[str, Handset] = {}
        self.roll_call = RollCall()
        # They are called on the deciding thread, so they must only hand those two on.
        self.watchers: list[Callable[[Status], None]] = []
        self.clock = clock
        self._panel = panel
        self._readers = readers
        self._speaker = speaker
        self._saver = saver
        self._events: list[Event] = []
        # None after each input, since the speaker must then be told again, to keep it playing.
        self._music: tuple[str, ...] | None = None
        self._scene, self._handsets = self.status.scene, self.handsets
        self._now = self._saved_at = clock()
        self._redraw_at = self._stop_at = NEVER
        self._resting = False
        self._volume: int | None = None
        self._card: str | None = None

    @property
    def deadline(self) -> float:
        waiting = self._job_is_due_at, *(event.at + LONGEST_DELAY for event in self._events)
        return min(
            # What is overdue is waiting for a press to settle, which the panel will report.
            *(due if due > self._now else NEVER for due in waiting),
            self._panel.deadline,
            self._readers.deadline,
            self._speaker.deadline,
            self._saver.deadline,
            self._redraw_at,
            self._stop_at if self._stop_at > self._now else NEVER,
        )

    @property
    def _job_is_due_at(self) -> float:
        """A buzz that was made in time must count, however late it arrives."""
        delay = LONGEST_DELAY if self.table.phones_may_race else EDGE_DELAY_SECONDS
        return self.table.deadline + delay

    @property
    def switched_off(self) -> bool:
        return self._scene.mode is Mode.OFF

    @property
    def finished(self) -> bool:
        has_said_goodbye = self.switched_off and not self.announcer.busy
        return (self._now >= self._stop_at or has_said_goodbye) and not self._saver.busy

    def open(self, game: str | None, seed: int | None) -> None:
        self._answer(self.table.open(game, seed, self._now))
        self.step()

    def stop_on_signals(self) -> None:
        """Being told to end, Ctrl-C and a closed terminal all save first. For the main thread."""
        signals = [signal.SIGTERM, signal.SIGINT]
        # Under nohup it is ignored, and must stay so.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signals.append(signal.SIGHUP)
        for number in signals:
            signal.signal(number, lambda *_: self.inbox.put(Stop()))

    def serve(self) -> None:
        """Runs in real time, asleep until the next input or deadline."""
        watchdog = Watchdog(self.clock())
        # No other thread may hold up a press for long.
        sys.setswitchinterval(0.0005)
        self.loader.start()
        while not self.finished:
            wait = min(self.deadline, watchdog.deadline) - self.clock()
            try:
                message = self.inbox.get(timeout=None if wait == NEVER else max(0, wait))
            except Empty:
                message = None
            self.step(message)
            watchdog.poll(self._now)

    def step(self, first: Message | None = None) -> None:
        """Does all that is due, in the order in which it happened."""
        self._now = now = self.clock()
        self._take(first)
        for _ in range(self.inbox.qsize()):
            self._take(self.inbox.get())
        self._events += self._panel.poll(now)
        # A press in the moment after start-up flashes its lamp, and is decided when all is loaded.
        if not self.loader.busy:
            self._decide(now)
        self._readers.follow(self.table.session.chosen.rolls, self._scene.dice, now)
        self._readers.poll(now)
        self._saver.poll(now)
        self.announcer.poll(now)
        self._draw()

    def checkpoint(self) -> None:
        self._saved_at = self._now
        self._saver.save(SAVE_FILE, save.encode(self.table.session.snapshot(self._now)), self._now)

    def close(self) -> None:
        self._readers.close()
        self._panel.close()
        self._speaker.close()

    def _decide(self, now: float) -> None:
        self.table.judge_in(self.announcer.narrator.language)
        if self.table.equipment is not self._panel.equipment:
            self.table.equipment = self._panel.equipment
            self._look()
        if self.announcer.busy:
            self.table.wait_for_the_voice(now)
        for event in self._take_events(now):
            while self.table.deadline <= event.at:
                self._answer(self.table.run_next_job(now))
            if not self.announcer.would_lose_the_ending(event, self._scene):
                self._answer(self.table.handle(event))
        while self._job_is_due_at <= self._panel.horizon(now):
            self._answer(self.table.run_next_job(now))

    def _take_events(self, now: float) -> list[Event]:
        """Those that need not wait, in the order in which they happened."""
        events = sorted(self._events, key=lambda event: event.at)
        self._events = [event for event in events if self._must_wait(event, now)]
        return [event for event in events if event not in self._events]

    def _must_wait(self, event: Event, now: float) -> bool:
        """The first guess waits for what judges it to be read from the disk, and presses go on.

        On a virtual clock no loader runs, and whatever is needed is read on the spot.
        """
        is_typed = isinstance(event, Guessed | Typing)
        if (is_typed or self.handsets) and self.loader.started and not self.judges.started:
            self.judges.start()
        if is_typed and self.judges.busy:
            return True
        if not self.table.phones_may_race:
            return False
        self.roll_call.ask_about(event.at, now)
        return not self.roll_call.has_settled(event.at, now) or event.at > self._panel.horizon(now)

    def _take(self, message: Message | None) -> None:
        match message:
            case Edge():
                self._panel.feed(message)
            case Written():
                self._saver.finish(message, self._now)
            case Stop():
                self._stop_at = self._now
                self.checkpoint()
            case VideoModeSet():
                self._speaker.follow_video_mode()
            case AllAnswered():
                self.roll_call.hear(message)
            case Nudge() | None:
                pass
            case _:
                self._events.append(message)

    def _answer(self, reply: Reply) -> None:
        if self._resting != (self.table.mode is Mode.STANDBY):
            self._resting = not self._resting
            self._speaker.rest(self._resting)
            self._panel.rest(self._resting)
        if self._volume != self.table.session.chosen.volume:
            self._volume = self.table.session.chosen.volume
            self._speaker.set_volume(self._volume)
        if self._card != self.table.session.chosen.sound_card:
            self._card = self.table.session.chosen.sound_card
            self._speaker.choose_card(self._card)
        if self._language != self.table.session.chosen.language:
            self._language = self.table.session.chosen.language
            self._read(self.announcer.switch_to(self._language))
        if reply.effect:
            self._speaker.play(reply.effect)
        if reply.moved or self._now - self._saved_at >= CHECKPOINT_SECONDS:
            self.checkpoint()
        self.announcer.announce(reply, self.table.features)
        self._look()
        self._music = None
        if self.switched_off:
            self._stop_at = min(self._stop_at, self._now + GOODBYE_SECONDS)

    def _read(self, job: Callable[[], None]) -> None:
        """Play goes on meanwhile. On a virtual clock it is done on the spot."""
        if self.loader.started:
            Loader([job], partial(self.inbox.put, Nudge())).start()
        else:
            job()

    def _look(self) -> None:
        scene = self.table.scene()
        self._scene = replace(scene, prompt=self.announcer.fit(scene.prompt, self.table.features))
        self._handsets = {
            seat: replace(each, prompt=self.announcer.fit(each.prompt, self.table.features))
            for seat, each in self.table.handsets.by_seat(self.table.equipment).items()
        }

    def _draw(self) -> None:
        scene, mute = self.announcer.in_step(self._scene), self._speaker.mute
        if scene.music != self._music:
            self._music = scene.music
            self._speaker.set_music(scene.music, self._now)
        digits, self._redraw_at = scene.digits, NEVER
        if mute and not self._resting and scene.seconds_left is None:
            second = int(self._now)
            self._redraw_at = second + 1
            if second % MUTE_EVERY_SECONDS == MUTE_EVERY_SECONDS - 1:
                digits = MUTE_WORD
        self._panel.guess_line.follow(scene.typist.player if scene.typist else None, self._now)
        self._panel.show(scene.lamps, digits, self._now, scene.tints)
        status = Status(
            scene,
            self._speaker.caption,
            mute,
            self._saver.failing,
            self.table.equipment,
            self.announcer.narrator.language.code,
        )
        handsets = {seat: each.in_step_with(scene) for seat, each in self._handsets.items()}
        if (status, handsets) != (self.status, self.handsets):
            self.status, self.handsets = status, handsets
            for watcher in self.watchers:
                watcher(status)
