"""What the table says to an input: the news or the refusal, and then who is to do what."""

from collections.abc import Callable

from pi_controller.core.controls import Equipment
from pi_controller.core.lines import Line, Lines
from pi_controller.table import play
from pi_controller.table.choosing import CHOOSE_AGAIN, Chooser
from pi_controller.table.guesses import Guesses
from pi_controller.table.modes import Modes
from pi_controller.table.scene import Cut, Mode, Reply
from pi_controller.table.session import Session
from pi_controller.table.settings import TableSettings
from pi_controller.table.stand_ins import StandIns


class Replies:
    def __init__(
        self,
        session: Session,
        modes: Modes,
        chooser: Chooser,
        guesses: Guesses,
        settings: TableSettings,
        equipment: Callable[[], Equipment],
    ) -> None:
        self._session = session
        self._modes = modes
        self._chooser = chooser
        self._guesses = guesses
        self._settings = settings
        self._equipment = equipment
        # The last one, which `repeat` says again.
        self._refusal: Lines = ()

    def answer(self, said: Lines, *, in_full: bool = False, cut: Cut = Cut.NEWS) -> Reply:
        """Whatever happened, the table ends by saying who is to do what."""
        self._refusal, match = (), self._session.match
        self._guesses.follow_the_game()
        # The question is asked afresh, and a yes must answer that. But in a race a buzz can come
        # between next and yes, and must not turn that yes into a verdict.
        if self._modes.mode is not Mode.ROUTINE and not (match and match.counting_down):
            self._chooser.drop()
        if self._modes.mode is Mode.MENU and (page := self._modes.page):
            said += page.prompt(self._stand_ins())
        elif self._modes.mode is Mode.PLAY:
            said += self._session.take_warning() + self._prompt_in_play(in_full=in_full)
        if match and match.take_ending():
            # Clues that are still to be heard must not hold up the finale.
            cut = Cut.EVERYTHING
        cues = match.take_cues() if match else ()
        said = self._session.take_apology() + said
        return Reply(said, cut=cut, turn=self.turn(), moved=True, cues=cues)

    def refuse(self, reason: Line) -> Reply:
        self._session.hesitate()
        self._refusal, page = (reason,), self._modes.page
        said: Lines = self._refusal
        stand_ins = self._stand_ins()
        if self._modes.mode is Mode.MENU and page:
            said += page.prompt(stand_ins)
        elif self._modes.mode is Mode.PLAY and self._session.unread.first:
            said += self._prompt_in_play(in_full=True)
        elif stand_ins:
            said += self._chooser.aloud(stand_ins, self._equipment(), in_full=True)
        return Reply(said, "nope", Cut.PROMPTS, self.turn())

    def invite_in(self) -> Reply:
        """Any button is the right one for a visitor to begin with."""
        return Reply(self.answer((), in_full=True).said, "click", Cut.NEWS, self.turn())

    def repeat(self) -> Reply:
        self._session.hesitate()
        again: Lines = ()
        if self._modes.mode is Mode.PLAY:
            again = self._session.playing.last_said + self._session.playing.view.answer
        return self.answer(again + self._refusal, in_full=True)

    def _prompt_in_play(self, *, in_full: bool) -> Lines:
        session, equipment, stand_ins = self._session, self._equipment(), self._stand_ins()
        prompt = play.prompt(session, equipment, in_full=in_full)
        if stand_ins:
            in_full |= self._settings.say_choices
            which = self._chooser.aloud(stand_ins, equipment, in_full=in_full)
            return (CHOOSE_AGAIN if self._chooser.is_going_back else prompt) + which
        if self._settings.say_choices:
            return prompt + play.choices_aloud(session, equipment)
        can_be_seen = "room_lamps" in equipment.features or session.chosen.board == "screen"
        return prompt + (() if can_be_seen else session.playing.view.lamps_aloud)

    def _stand_ins(self) -> StandIns:
        return self._chooser.stand_ins(self._equipment())

    def turn(self) -> int:
        return self._session.match.view.turns_played if self._session.match else 0
