"""Bots in some of the seats. They press the same pins as people, slowly enough to follow."""

import logging
from collections.abc import Collection, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import BUZZERS
from pi_controller.core.errors import BadInput
from pi_controller.core.files import decode_json
from pi_controller.daemon.status import Status
from pi_controller.daemon.storage import Storage
from pi_controller.games.interface import Press, Public, Roll, Wait
from pi_controller.games.plain.seats import Seats
from pi_controller.sound.utterance import Kind, Utterance
from pi_controller.table.scene import Mode

log = logging.getLogger(__name__)

BOTS_FILE = "sim-bots.json"
# An eager buzzer can start the same refusal again and again.
_PROMPT_SECONDS = 4.0
# A press that changed nothing was lost, as on an unplugged chip, and is made again.
_RETRY_SECONDS = 3.0


class Seat(Struct, frozen=True):
    """Hands this seat to a bot, or takes it back."""

    buzzer: str


class _SavedSeats(Struct, frozen=True):
    format: Literal[1]
    seats: tuple[str, ...]


class BotSeats:
    def __init__(self, games: Mapping[str, Seats[Any]]) -> None:
        self.seats: tuple[str, ...] = ()
        self._games = games
        self._storage: Storage | None = None
        self._seen: Public | None = None
        self._asked: tuple[Utterance, float] | None = None
        self._plan: str | None = None
        # These two count only the time for which a game has been running.
        self._played = self._due = 0.0
        self._polled_at = NEVER

    def keep_in(self, storage: Storage, public: Public | None) -> None:
        """A game that was resumed gets its bots back. From now on each change is saved."""
        self._storage = storage
        self.take(recall_bots(storage) if self.seated(public) else ())

    def take(self, seats: Collection[str]) -> None:
        self.seats, self._seen = tuple(seat for seat in BUZZERS if seat in seats), None
        for game in self._games.values():
            game.give_to_bots(self.seats)
        if self._storage:
            _keep_bots(self._storage, self.seats)

    def toggle(self, seat: str) -> None:
        self.take({*self.seats} ^ {seat})

    def add(self, public: Public | None, fitted: Collection[str]) -> None:
        """The first seat is filled last, since it is the one that a newcomer reaches for."""
        taken = {*self.seated(public), *self.seats}
        free = [seat for seat in (*BUZZERS[1:], BUZZERS[0]) if seat in fitted and seat not in taken]
        if free and self.has_room(public):
            self.toggle(free[0])

    def seated(self, public: Public | None) -> tuple[str, ...]:
        return self._games[public.game].seated(public) if public else ()

    def has_room(self, public: Public | None) -> bool:
        if public is None or public.waiting != "join":
            return False
        return self._games[public.game].has_room(public)

    def note_press(self, button: str, status: Status) -> None:
        if status.scene.mode is Mode.PLAY and (public := status.scene.public):
            self._games[public.game].note_press(button, public)

    def wait(self, now: float) -> None:
        """In place of `poll`, for time that is not to count."""
        self._polled_at = now

    def poll(self, status: Status, now: float) -> str | None:
        """The button that a bot presses now."""
        scene, public = status.scene, status.scene.public
        passed, self._polled_at = max(0, now - self._polled_at), now
        if public is None and self.seats:
            self.take(())
        if public is None or not self.seats or scene.mode is not Mode.PLAY or scene.waits_for_yes:
            return None
        self._played += passed
        if public != self._seen or (self._plan is None and self._played >= self._due):
            self._make_a_plan(public)
        if self._listening(status, now) or self._plan is None or self._played < self._due:
            return None
        button, self._plan, self._due = self._plan, None, self._played + _RETRY_SECONDS
        self.note_press(button, status)
        return button

    def _listening(self, status: Status, now: float) -> bool:
        """Bots hear out the news and the first line of a prompt, but never delay a buzz."""
        scene, caption = status.scene, status.caption
        joining = scene.public is None or scene.public.waiting == "join"
        if caption is None or joining or scene.seconds_left is not None:
            return False
        if caption.kind is not Kind.PROMPT:
            return True
        self._asked = self._asked or (caption, now + _PROMPT_SECONDS)
        first_line, until = self._asked
        return caption == first_line and now < until

    def _make_a_plan(self, public: Public) -> None:
        game = self._games[public.game]
        self._asked, self._seen, self._plan, wait = None, public, None, NEVER
        match game.move(public, self._played):
            case Wait(seconds):
                wait = seconds
            case Roll():
                self._plan = public.turn
            case Press(button):
                self._plan = button
        if self._plan:
            wait = game.pause_before(self._plan, public)
        self._due = self._played + wait


def recall_bots(storage: Storage) -> tuple[str, ...]:
    try:
        data = storage.read(BOTS_FILE)
        seats = decode_json(data, _SavedSeats).seats if data else ()
    except BadInput as error:
        log.warning("%s is ignored, because %s. Seat the bots again.", BOTS_FILE, error)
        return ()
    return tuple(seat for seat in BUZZERS if seat in seats)


def _keep_bots(storage: Storage, seats: tuple[str, ...]) -> None:
    try:
        storage.write(BOTS_FILE, msgspec.json.encode(_SavedSeats(1, seats)))
    except OSError as error:
        log.warning("The bots' seats were not saved: %s", error)
