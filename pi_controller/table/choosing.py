"""How a few buttons do for all: `next` picks a choice, and a buzzer may stand for one.

A pick waits for `yes`. So does a buzzer's choice if it is risky, or if the same buzzer was the last
button to be pressed, so that drumming on one buzzer never takes one choice after another.
"""

from pi_controller.core.controls import ACTIONS, BUZZERS, Equipment, Glow
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import View
from pi_controller.table import play
from pi_controller.table.modes import Modes
from pi_controller.table.scene import Choices, Mode, Scene
from pi_controller.table.session import Session
from pi_controller.table.stand_ins import NONE, TAKE_IT, StandIns, stand_ins_for

_CONFIRM = say("table.confirm")
CHOOSE_AGAIN = (say("table.choose_again"),)


class Chooser:
    def __init__(self, session: Session, modes: Modes) -> None:
        self._session = session
        self._modes = modes
        self._picker = _Picker()
        # The view from which players have gone back to an earlier choice. Any move makes a new one.
        self._went_back_from: View | None = None

    def stand_ins(self, equipment: Equipment) -> StandIns:
        if "numbers" in equipment.features and "actions" in equipment.features:
            return NONE
        if self._modes.mode is Mode.PLAY:
            return play.stand_ins(self._session, equipment, going_back=self.is_going_back)
        page = self._modes.page if self._modes.mode is Mode.MENU else None
        return stand_ins_for(page.ask, equipment) if page else NONE

    @property
    def is_going_back(self) -> bool:
        return self._modes.mode is Mode.PLAY and self._session.playing.view is self._went_back_from

    def read(
        self, button: str, stand_ins: StandIns, equipment: Equipment, *, again: bool
    ) -> str | Lines | None:
        """The button that a press is meant for, or the words for what it has picked.

        None if it only takes back a pick or a choice, so that the question must be asked again.
        """
        # Naming the choices takes longer than all the rest, and most presses pick nothing.
        may_pick = button == "next" or button in stand_ins.buzzers or self._picker.prompt
        choices = self._choices(stand_ins, equipment) if may_pick else {}
        picked = self._picker.picked(choices, self.question())
        if button == "next" and choices:
            return self._pick(self._picker.following(choices, self.question()), choices, TAKE_IT)
        if choice := stand_ins.buzzers.get(button):
            self._session.learn(*stand_ins.learned_from(choice))
            if again or choice == picked or choice in stand_ins.ask.risky:
                return self._pick(choice, choices, _CONFIRM)
            self.drop()
            return choice
        if button in BUZZERS:
            if stand_ins and button != stand_ins.roller:
                raise Refused(say("table.not_that_buzzer"))
            return button
        if picked and button == "yes":
            self._session.learn(self._picker.prompt[-1].name)
            self.drop()
            return picked
        self.drop()
        if button == "no" and (picked or self._go_back_or_forth(stand_ins)):
            return None
        return stand_ins.offered().get(button, button)

    def drop(self) -> None:
        self._picker.drop()

    def shown_in(self, scene: Scene, stand_ins: StandIns, equipment: Equipment) -> Scene:
        choices = self._choices(stand_ins, equipment)
        scene = replace(scene, choices=choices)
        if stand_ins and self.is_going_back:
            scene = replace(scene, prompt=CHOOSE_AGAIN)
        if picked := self._picker.picked(choices, self.question()):
            scene = _with_pick(scene, picked, self._picker.prompt)
        return stand_ins.shown_in(scene)

    def aloud(self, stand_ins: StandIns, equipment: Equipment, *, in_full: bool) -> Lines:
        """Which buzzer is which in a game, but for what is shown or has been learned."""
        session, known = self._session, set[str]()
        if not in_full:
            known = set(session.learned).difference(() if session.is_practised else ACTIONS)
            if "room_colours" in equipment.features or session.chosen.board == "screen":
                known |= set(stand_ins.ask.plain)
        return stand_ins.aloud(play.choices(session, equipment), known)

    def question(self) -> object:
        """Differs whenever the table is asking something else."""
        page, match = self._modes.page, self._session.match
        view = match.view if match else None
        game = view and (view.public.waiting, view.public.turn, view.turns_played, view.dice)
        routine = self._modes.mode is Mode.ROUTINE and self._modes.routine
        return routine, page and page.name, game, self._session.unread.first

    def _pick(self, button: str, choices: Choices, how: Line) -> Lines:
        how = replace(how, short=how.name in self._session.learned)
        self._picker.pick(button, self.question(), (choices[button], how))
        return self._picker.prompt

    def _go_back_or_forth(self, stand_ins: StandIns) -> bool:
        if self.is_going_back:
            self._went_back_from = None
        elif stand_ins.ask.earlier:
            self._went_back_from = self._session.playing.view
        else:
            return False
        return True

    def _choices(self, stand_ins: StandIns, equipment: Equipment) -> Choices:
        if self._modes.mode is Mode.ROUTINE:
            return self._modes.routine.choices
        page = self._modes.page
        choices = page.choices if page else play.choices(self._session, equipment)
        return stand_ins.in_stepping_order(choices)


class _Picker:
    """`next` steps through the choices that are open, so that a few buttons can do for all.

    A pick lapses when the question changes, so that `yes` never takes a stale one.
    """

    def __init__(self) -> None:
        self._button: str | None = None
        self._question: object = None
        # What was said of the pick.
        self.prompt: Lines = ()

    def picked(self, choices: Choices, question: object) -> str | None:
        if self._button not in choices or question != self._question:
            self.drop()
        return self._button

    def following(self, choices: Choices, question: object) -> str:
        buttons, before = list(choices), self.picked(choices, question)
        return buttons[(buttons.index(before) + 1) % len(buttons) if before else 0]

    def pick(self, button: str, question: object, prompt: Lines) -> None:
        self._button, self._question, self.prompt = button, question, prompt

    def drop(self) -> None:
        self._button, self.prompt = None, ()


def _with_pick(scene: Scene, picked: str, prompt: Lines) -> Scene:
    """Only the pick blinks."""
    lamps = dict.fromkeys((*scene.lamps, "yes", "no"), Glow.STEADY) | {picked: Glow.BLINK}
    return replace(scene, lamps=lamps, picked=picked, prompt=prompt)
