"""Whoowasit? behind the `Game` interface."""

from collections.abc import Mapping
from typing import Final

from pi_controller.core.chance import Chance
from pi_controller.core.labels import Labels
from pi_controller.core.lines import Lines, say
from pi_controller.games.interface import Bot, Input, Option, Press, Roll, Sheet, Step, View
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.games.whoowasit.castle import Castle, load_castle
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.public import NAME, public_of
from pi_controller.games.whoowasit.rules.deal import thieves_so_far
from pi_controller.games.whoowasit.rules.inputs import OPTIONS, play, with_option
from pi_controller.games.whoowasit.rules.refusals import why_not_roll
from pi_controller.games.whoowasit.settings import Sections, WhoowasitSettings
from pi_controller.games.whoowasit.sheet import sheet
from pi_controller.games.whoowasit.state import State
from pi_controller.games.whoowasit.view import allowed_buttons, standing, view

_ROLLS = tuple(Roll(CASTLE.name, face) for face in CASTLE.faces)


class Whoowasit:
    name: Final = NAME
    state_type: Final = State

    def __init__(self, settings: WhoowasitSettings, castle: Castle) -> None:
        self.options = _options(settings)
        self.castle = castle

    def new(
        self, chance: Chance, choices: Mapping[str, str], previous: State | None
    ) -> Step[State]:
        state = State(castle=self.castle, chance=chance, past_thieves=thieves_so_far(previous))
        for option in self.options:
            chosen = choices.get(option.name, option.default)
            value = chosen if chosen in option.values else option.default
            state = with_option(state, option.name, value)
        return Step(state, (say("whoowasit.welcome"),))

    def step(self, state: State, event: Input) -> Step[State]:
        return play(state, event, public_of)

    def accepts(self, state: State) -> tuple[Input, ...]:
        rolls = (roll for roll in _ROLLS if why_not_roll(state, roll) is None)
        return (*map(Press, allowed_buttons(state)), *rolls)

    def view(self, state: State) -> View:
        return view(state)

    def standing(self, state: State) -> Lines:
        return standing(state)

    def sheet_in(self, state: State, labels: Labels) -> Sheet:
        return sheet(public_of(state), labels)

    def bot(self, seed: int) -> Bot:
        return CarefulTeam(seed)


def _options(settings: WhoowasitSettings) -> tuple[Option, ...]:
    young = "on" if settings.young_child else "off"
    defaults = {"level": settings.level, "young": young, "mode": settings.mode}
    length = Option(
        "length", OPTIONS["length"], settings.length or "full", settings.length or "quick"
    )
    return *(Option(name, OPTIONS[name], default) for name, default in defaults.items()), length


def load(sections: Sections) -> Whoowasit:
    """Raises `BadInput` for a castle that cannot be played."""
    return Whoowasit(sections.whoowasit, load_castle(sections.whoowasit.castle))
