"""Climb by the die, and slip a rung on the snake. The first to the top wins."""

from collections.abc import Mapping

from msgspec import Struct

from pi_controller.core.chance import Chance
from pi_controller.core.controls import BUZZERS, Glow
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Bot, Input, Press, Roll, Sheet, Step, View

from .bots import Climber
from .dice import RUNG
from .public import LadderPublic
from .settings import Sections


class State(Struct, frozen=True):
    top: int
    heights: dict[str, int] = {}
    turn: str | None = None
    turns_played: int = 0

    @property
    def waiting(self) -> str:
        if self.turn is None:
            return "join"
        return "over" if self.heights[self.turn] == self.top else "roll"


class Ladder:
    name = "ladder"
    state_type = State
    options = ()

    def __init__(self, rungs: int) -> None:
        self._rungs = rungs

    def new(
        self, chance: Chance, choices: Mapping[str, str], previous: State | None
    ) -> Step[State]:
        return Step(State(self._rungs))

    def accepts(self, state: State) -> tuple[Input, ...]:
        if state.waiting == "join":
            return tuple(map(Press, (*BUZZERS, "yes") if state.heights else BUZZERS))
        return tuple(Roll(RUNG.name, face) for face in RUNG.faces if state.waiting == "roll")

    def step(self, state: State, event: Input) -> Step[State]:
        match event:
            case Press("yes") if event in self.accepts(state):
                return Step(replace(state, turn=min(state.heights)))
            case Press(seat) if event in self.accepts(state):
                return Step(replace(state, heights=state.heights | {seat: 0}))
            case Roll(die, face) if Roll(die, face) in self.accepts(state):
                return Step(_climb(state, -1 if face == "snake" else int(face)))
        raise Refused(say("table.press_a_lit_button"))

    def view(self, state: State) -> View:
        joining = [event.button for event in self.accepts(state) if isinstance(event, Press)]
        return View(
            public=LadderPublic(
                game=self.name,
                waiting=state.waiting,
                turn=state.turn,
                top=state.top,
                heights=state.heights,
            ),
            prompt=(say(f"ladder.{state.waiting}", player=state.turn or ""),),
            lamps=dict.fromkeys(joining, Glow.PULSE),
            digits=str(state.heights[state.turn]) if state.turn else "",
            turns_played=state.turns_played,
            dice=(RUNG.name,) if state.waiting == "roll" else (),
            roller=state.turn,
        )

    def standing(self, state: State) -> Lines:
        return ()

    def sheet(self, state: State) -> Sheet:
        return Sheet(" ".join(f"{seat}: {height}" for seat, height in state.heights.items()))

    def bot(self, seed: int) -> Bot:
        return Climber(seed)


def _climb(state: State, rungs: int) -> State:
    assert state.turn is not None
    height = max(0, min(state.top, state.heights[state.turn] + rungs))
    seats = sorted(state.heights)
    following = seats[(seats.index(state.turn) + 1) % len(seats)]
    return replace(
        state,
        heights=state.heights | {state.turn: height},
        turn=state.turn if height == state.top else following,
        turns_played=state.turns_played + 1,
    )


def load(sections: Sections) -> Ladder:
    return Ladder(sections.ladder.rungs)
