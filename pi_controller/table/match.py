"""One game being played: its state, its timer and the last thing that it said."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import zip_longest
from typing import Generic, Self

import msgspec

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import Board
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Lines
from pi_controller.core.structs import replace
from pi_controller.games.interface import (
    HURRY_SECONDS,
    Choose,
    Confides,
    Countdown,
    Game,
    Input,
    Press,
    S,
    Seating,
    Step,
    TimeUp,
)
from pi_controller.table.memory import at_length
from pi_controller.table.save import SavedMatch
from pi_controller.table.scene import Cue

# A screen that is later than this was not being watched: it has just been plugged in.
LATEST_SCREEN_SECONDS = 5
# In seconds. Drumming on a buzzer keeps the voice going, and must not put a count off for ever.
LONGEST_WAIT_FOR_THE_VOICE = 6


class Timer:
    """Counts down in beats: one a second, then two a second near the end. It starts paused."""

    def __init__(self, countdown: Countdown) -> None:
        self.key, self.leads_in = countdown.key, countdown.leads_in
        self._left_at_beat = self._seconds = countdown.seconds
        self._ends_at = self._set_going_at = self._waits_until = NEVER
        self._left_at_pause = countdown.seconds

    @property
    def running(self) -> bool:
        return self._ends_at != NEVER

    @property
    def seconds_shown(self) -> int:
        return math.ceil(self._left_at_beat)

    @property
    def deadline(self) -> float:
        return self._ends_at - self._next_beat()

    def left(self, now: float) -> float:
        return max(0.0, self._ends_at - now) if self.running else self._left_at_pause

    def run(self, now: float) -> None:
        self._ends_at = now + self.left(now)
        self._set_going_at, self._waits_until = now, now + LONGEST_WAIT_FOR_THE_VOICE

    def count_from(self, shown_at: float) -> None:
        """Gives back the time that the screen took to show what is being timed."""
        if 0 < (lost := shown_at - self._set_going_at) <= LATEST_SCREEN_SECONDS:
            self._ends_at += lost
            self._set_going_at = NEVER

    def wait_for_the_voice(self, now: float) -> None:
        if self.leads_in and self.running and self._left_at_beat == self._seconds:
            self._ends_at = min(now, self._waits_until) + self._seconds

    def pause(self, now: float) -> None:
        self._left_at_pause = self.left(now)
        self._ends_at = NEVER

    def beat(self) -> None:
        self._left_at_beat = self._next_beat()

    def _next_beat(self) -> float:
        beats_a_second = 2 if self._left_at_beat <= HURRY_SECONDS else 1
        return max(0, math.ceil(self._left_at_beat * beats_a_second) - 1) / beats_a_second


class Match(Generic[S]):
    def __init__(self, game: Game[S], step: Step[S]) -> None:
        self.game = game
        self.state = step.state
        self.view = game.view(step.state)
        self.last_said = step.said
        self.timer: Timer | None = None
        # The one that a change in the menu took away, until the next move.
        self._timer_set_aside: Timer | None = None
        # Its result is in the table's records already, or is not to go there.
        self.recorded = False
        self._cues = _cues_of(step)
        self._has_just_ended = False

    @classmethod
    def restore(cls, game: Game[S], saved: SavedMatch) -> Self:
        """A timer that was running comes back paused."""
        state = msgspec.json.decode(saved.state, type=game.state_type)
        match = cls(game, Step(state, saved.last_said))
        match.recorded = saved.recorded
        if countdown := match.view.countdown:
            left = countdown.seconds if saved.seconds_left is None else saved.seconds_left
            match.timer = Timer(replace(countdown, seconds=left))
        return match

    @property
    def joining(self) -> bool:
        return self.view.public.waiting == "join"

    @property
    def empty(self) -> bool:
        """Whether nobody has joined, as far as the game tells."""
        return self.joining and self.view.players == ()

    @property
    def over(self) -> bool:
        return self.view.public.waiting == "over"

    @property
    def under_way(self) -> bool:
        return not (self.joining or self.over)

    @cached_property
    def buttons(self) -> tuple[str, ...]:
        """Those that the game would take now."""
        return tuple(e.button for e in self.game.accepts(self.state) if isinstance(e, Press))

    @property
    def confided(self) -> Mapping[str, str]:
        return self.game.confided(self.state) if isinstance(self.game, Confides) else {}

    @property
    def standing(self) -> Lines:
        return self.game.standing(self.state)

    @property
    def paused(self) -> bool:
        return self.timer is not None and not self.timer.running

    @property
    def counting_down(self) -> bool:
        return self.timer is not None and self.timer.running

    def play(
        self, inputs: Iterable[Input], now: float, retell: Callable[[Step[S]], Step[S]]
    ) -> Lines:
        """Plays the inputs as one move, which sets a paused timer going."""
        said = self._apply(inputs, retell)
        self._timer_set_aside = None
        self.resume(now)
        return said

    def choose(self, choice: Choose | Seating) -> Lines:
        """A change from the menu is no move, so a paused timer stays paused.

        If one change stops the countdown and another brings it back, it has the time that it had.
        """
        before = self._timer_set_aside = self.timer or self._timer_set_aside
        said = self._apply([choice], lambda step: step)
        if before and self.timer and before.key == self.timer.key:
            self.timer = before
        return said

    def has_room_for(self, latecomer: str) -> bool:
        if self.joining or self.view.players is None or latecomer in self.view.players:
            return False
        try:
            self.game.step(self.state, Seating("join", latecomer))
        except Refused:
            return False
        return True

    def move_to(self, board: Board, options: Mapping[str, str]) -> None:
        """Tells rules that depend on the board, if they are being played on the other one.

        Until the game begins, so do those of its `options` that go with the board.
        """
        if self.view.board in (None, board):
            return
        last_said = self.last_said
        self.choose(Choose("board", board))
        for option in self.game.options:
            if option.on_screen and self.joining:
                self.choose(Choose(option.name, options[option.name]))
        self.last_said = last_said

    def follow(self, options: Mapping[str, str]) -> None:
        """Brings a saved game into line with settings that have changed since."""
        last_said = self.last_said
        for name, value in self.view.follows.items():
            if value != options[name] and not self.over:
                self.choose(Choose(name, options[name]))
        self.last_said = last_said

    def pass_halfway(self) -> Lines:
        """Tells a game that asked, once that is due. If it says nothing, `repeat` is unchanged."""
        countdown, before = self.view.countdown, self.last_said
        if not (countdown and countdown.tells_halfway and self.timer):
            return ()
        if self.timer.seconds_shown > countdown.seconds / 2:
            return ()
        said = self._apply([TimeUp(countdown.key, halfway=True)], lambda step: step)
        self.last_said = self.last_said or before
        return said

    def take_cues(self) -> tuple[Cue, ...]:
        """Those of the last move, once. A line that is repeated does not turn the screen back."""
        cues, self._cues = self._cues, ()
        return cues

    def take_ending(self) -> bool:
        """Whether the last move ended the game. It is true only once."""
        ended, self._has_just_ended = self._has_just_ended, False
        return ended

    def pause(self, now: float) -> None:
        if self.timer:
            self.timer.pause(now)

    def resume(self, now: float) -> None:
        if self.timer and not self.timer.running:
            self.timer.run(now)

    def saved(self, now: float, *, abandoned: bool = False) -> SavedMatch:
        return SavedMatch(
            state=msgspec.Raw(msgspec.json.encode(self.state)),
            seconds_left=round(self.timer.left(now), 3) if self.timer else None,
            last_said=self.last_said,
            abandoned=abandoned,
            recorded=self.recorded,
        )

    def _apply(self, inputs: Iterable[Input], retell: Callable[[Step[S]], Step[S]]) -> Lines:
        """If any input is refused, nothing changes."""
        state, was_over = self.state, self.over
        story: Lines = ()
        said: Lines = ()
        cues: tuple[Cue, ...] = ()
        for event in inputs:
            step = retell(self.game.step(state, event))
            cues += _cues_of(step)
            state, story, said = step.state, story + step.story, said + step.said
        self.state, self.view = state, self.game.view(state)
        self.last_said, self._cues = at_length(said, short=False), cues
        self._has_just_ended = self.over and not was_over
        self.recorded &= was_over
        self.__dict__.pop("buttons", None)
        self._follow_countdown()
        return story + said

    def _follow_countdown(self) -> None:
        countdown = self.view.countdown
        if countdown is None:
            self.timer = None
        elif self.timer is None or self.timer.key != countdown.key:
            self.timer = Timer(countdown)


def _cues_of(step: Step[S]) -> tuple[Cue, ...]:
    said = (
        Cue(line, step.suspense and place == 0, still, then_pause=place == step.pause_after)
        for place, (line, still) in enumerate(zip_longest(step.said, step.stills))
    )
    return (
        *(Cue(line, is_story=True) for line in step.story),
        *(cue for cue in said if cue != Cue(cue.line)),
    )
