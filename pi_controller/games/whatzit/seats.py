"""Bots in the simulator roll, moderate and race people to the buzzer."""

import random

from pi_controller.core.controls import BUZZERS
from pi_controller.games.interface import Game, Move, Wait
from pi_controller.games.plain import seats as plain
from pi_controller.games.whatzit.bots import Bots
from pi_controller.games.whatzit.public import WhatzitPublic
from pi_controller.games.whatzit.state import State

# Long enough to read a bot's guess before another bot judges it.
_VERDICT_SECONDS = 2.5
# Bots think this much faster while the only person in the round already knows the answer.
_HASTE = 4


class Seats(plain.Seats[WhatzitPublic]):
    def __init__(self, game: Game[State], seed: int) -> None:
        super().__init__(game, seed)
        self._random = random.Random(seed)
        self._guessers: Bots | None = None
        self._thinking_until = 0.0

    def give_to_bots(self, seats: tuple[str, ...]) -> None:
        super().give_to_bots(seats)
        self._guessers = None

    def seated(self, public: WhatzitPublic) -> tuple[str, ...]:
        return tuple(public.positions)

    def play(self, public: WhatzitPublic, now: float) -> Move | None:
        if self._guessers is None or not public.shown:
            self._guessers = Bots(self._random.getrandbits(32), self.bots)
            self._thinking_until = now
        if now < self._thinking_until and not public.time_up:
            return Wait(self._thinking_until - now)
        move = self._guessers.next_move(public)
        if not isinstance(move, Wait):
            return move
        seconds = move.seconds / _HASTE if self.keep_a_moderator_waiting(public) else move.seconds
        self._thinking_until = now + seconds
        return Wait(seconds)

    def pause_before(self, button: str, public: WhatzitPublic) -> float:
        if public.waiting in ("guess", "verdict"):
            return 0 if button in BUZZERS else _VERDICT_SECONDS
        return super().pause_before(button, public)

    def is_right(self, seat: str) -> bool:
        return bool(self._guessers and self._guessers.knows(seat))

    def keep_a_moderator_waiting(self, public: WhatzitPublic) -> bool:
        """Whether a person moderates a card that only bots may guess."""
        return public.moderator not in (None, *self.bots) and set(public.guessers) <= set(self.bots)
