"""The simulator's seating: which seats the bots hold, when it is their go, and how long they take.

The moves themselves come from the game's `Bot`.
"""

from typing import Generic

from pi_controller.core.controls import BUZZERS
from pi_controller.games.interface import Game, Move, P, Press, S

_JOIN_SECONDS = 0.1
_PAUSE_SECONDS = 1.5


class Seats(Generic[P]):
    """The plain ones join, and then ask the game's own bot whenever the turn is theirs."""

    most_players = len(BUZZERS)

    def __init__(self, game: Game[S], seed: int) -> None:
        self.bots: tuple[str, ...] = ()
        self._bot = game.bot(seed)
        self._joined: set[str] = set()

    def give_to_bots(self, seats: tuple[str, ...]) -> None:
        self.bots = seats

    def note_press(self, button: str, public: P) -> None:
        """`Public` does not say who has joined, so the plain seats keep count."""
        if public.waiting == "join" and button in BUZZERS:
            self._joined.add(button)
        elif public.waiting == "over":
            self._joined.clear()

    def seated(self, public: P) -> tuple[str, ...]:
        return tuple(seat for seat in BUZZERS if seat in self._joined or seat == public.turn)

    def has_room(self, public: P) -> bool:
        return len({*self.seated(public), *self.bots}) < self.most_players

    def move(self, public: P, now: float) -> Move | None:
        """None while it is up to a person. `now` stands still while the game is paused."""
        if public.waiting == "over":
            return None
        if public.waiting != "join":
            return self.play(public, now)
        seated = self.seated(public)
        absent = [seat for seat in self.bots if seat not in seated]
        return Press(absent[0]) if absent and len(seated) < self.most_players else None

    def play(self, public: P, now: float) -> Move | None:
        return self._bot.move(public) if public.turn in self.bots else None

    def pause_before(self, button: str, public: P) -> float:
        """Long enough for people to follow."""
        return _JOIN_SECONDS if public.waiting == "join" else _PAUSE_SECONDS
