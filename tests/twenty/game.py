"""A game that is only its rules, in a folder that holds nothing else."""

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, Glow
from pi_controller.core.errors import Refused
from pi_controller.core.lines import say
from pi_controller.games.interface import Press, Public, Roll, Sheet, Step, View


class Score(Struct, frozen=True):
    player: str | None = None
    total: int = 0


class Twenty:
    """Roll until the dice add up to twenty. It is its own bot, and borrows the table's lines."""

    name, state_type, options = "twenty", Score, ()

    def new(self, chance, choices, previous):
        return Step(Score())

    def accepts(self, state):
        if state.player is None:
            return tuple(map(Press, BUZZERS))
        return tuple(Roll("white", face) for face in "123456" if state.total < 20)

    def step(self, state, event):
        match event:
            case Press(button) if event in self.accepts(state):
                return Step(Score(button))
            case Roll("white", face) if Roll("white", face) in self.accepts(state):
                return Step(Score(state.player, state.total + int(face)))
        raise Refused(say("table.press_a_lit_button"))

    def view(self, state):
        waiting = "join" if state.player is None else "roll" if state.total < 20 else "over"
        return View(
            public=Public(game=self.name, waiting=waiting, turn=state.player),
            prompt=(say("table.press_a_lit_button"),),
            lamps=dict.fromkeys(BUZZERS if waiting == "join" else (), Glow.PULSE),
            digits=str(state.total),
            turns_played=0,
            dice=("white",) if waiting == "roll" else (),
            roller=state.player,
        )

    def standing(self, state):
        return ()

    def sheet(self, state):
        return Sheet(f"{state.total} so far")

    def bot(self, seed):
        return self

    def move(self, public):
        return Press(public.turn or "p1")


def load(sections):
    return Twenty()
