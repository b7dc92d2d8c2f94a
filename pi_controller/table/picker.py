"""`next` steps through the choices that are open, so that a few buttons can do for all."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from pi_controller.core.build import Build
from pi_controller.core.controls import BUZZERS, Glow, number_on
from pi_controller.core.lines import Line, say
from pi_controller.core.structs import replace
from pi_controller.table.dice import keyed_rolls
from pi_controller.table.match import Match
from pi_controller.table.page import Page
from pi_controller.table.scene import Scene
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource

# Each button that can be picked, and what it is called.
Choices: TypeAlias = Mapping[str, Line]

# Every build has these.
_NEVER_PICKED = ("yes", "no", "menu")


class Picker:
    """A pick lapses when the question changes, so that `yes` never takes a stale one."""

    def __init__(self) -> None:
        self._button: str | None = None
        self._question: object = None

    @property
    def has_picked(self) -> bool:
        return self._button is not None

    def picked(self, choices: Choices, question: object) -> str | None:
        if self._button not in choices or question != self._question:
            self.drop()
        return self._button

    def step(self, choices: Choices, question: object) -> str:
        buttons, before = list(choices), self.picked(choices, question)
        self._button = buttons[(buttons.index(before) + 1) % len(buttons) if before else 0]
        self._question = question
        return self._button

    def drop(self) -> None:
        self._button = None


def page_choices(page: Page) -> Choices:
    return {button: e.label for button, e in page.entries.items() if button not in _NEVER_PICKED}


def play_choices(session: Session, match: Match[Any], build: Build) -> Choices:
    """Rolls come first, and `repeat` last."""
    view = match.view
    pressed = (*match.buttons, "undo") if session.can_go_back else match.buttons
    # A player's buzzer may have been unplugged. Nobody joins on one that is not there.
    buzzers = [] if match.joining else [each for each in (view.roller, *pressed) if each in BUZZERS]
    others = [each for each in pressed if each not in (*_NEVER_PICKED, *BUZZERS)]
    return {
        **(_rolls(session) if session.rolls is not RollSource.CONTROLLER else {}),
        **{each: name_of(each) for each in buzzers if each and each not in build.features},
        **{each: name for each, name in view.choices.items() if each in others},
        **{each: name_of(each) for each in (*others, "repeat") if each not in view.choices},
    }


def name_of(button: str) -> Line:
    if number := number_on(button):
        return say("table.choice_number", digit=number)
    return say("table.choice", button=button)


def with_pick(scene: Scene, picked: str, name: Line) -> Scene:
    """Only the pick blinks."""
    lamps = dict.fromkeys((*scene.lamps, "yes", "no"), Glow.STEADY) | {picked: Glow.BLINK}
    return replace(scene, lamps=lamps, picked=picked, prompt=(name, say("table.take_it")))


def _rolls(session: Session) -> Choices:
    return {
        button: die.names.get(roll.face) or name_of(button)
        for die in session.awaited
        for button, roll in keyed_rolls([die]).items()
    }
