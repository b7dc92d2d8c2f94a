"""Gives each input to the game, the menu or a routine, as the mode says. No clock, and no I/O."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import BUZZERS, ROOMS, Equipment
from pi_controller.core.errors import Refused
from pi_controller.core.events import (
    Borrow,
    Covered,
    Event,
    Guessed,
    Held,
    Notice,
    Offer,
    PhonesChanged,
    Pressed,
    Rolled,
    Routine,
    Shown,
    Tapped,
    Tell,
    Typing,
    Unread,
)
from pi_controller.core.language import Language
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Seating, TimeUp
from pi_controller.table import handsets, play
from pi_controller.table.choosing import Chooser
from pi_controller.table.guesses import Guesses
from pi_controller.table.handsets import Handsets
from pi_controller.table.menu import Menu, Service
from pi_controller.table.modes import Idle, Modes, Trigger
from pi_controller.table.phones import PhoneSeats
from pi_controller.table.presses import LatePresses, TapGuard
from pi_controller.table.replies import Replies
from pi_controller.table.scene import Cut, Mode, Reply, Scene, attract_scene
from pi_controller.table.session import Session
from pi_controller.table.settings import TableSettings
from pi_controller.table.stand_ins import NONE, StandIns

_NOTICES_KEPT_IN_STANDBY = 4
_FRAMES_BETWEEN_CALLS = 120

# When it is due, and what does it.
_Job: TypeAlias = tuple[float, Callable[[float], Reply]]


class Table:
    def __init__(
        self,
        session: Session,
        settings: TableSettings,
        now: float,
        equipment: Equipment,
        services: Sequence[Service] = (),
        next_card: Callable[[], str | None] = lambda: None,
        stage_check: Routine | None = None,
        *,
        serves_phones: bool = False,
    ) -> None:
        self.session = session
        self.equipment = equipment
        self._settings = settings
        self._stage_check = stage_check
        self.phones = PhoneSeats(session.chosen, now, can_be_served=serves_phones)
        self._modes = Modes()
        self._menu = Menu(session, self._modes, self.phones, services, next_card)
        self._idle = Idle(settings, now)
        self._chooser = Chooser(session, self._modes)
        self._guesses = Guesses(session)
        self.handsets = Handsets(session, self._modes, self.phones, self._guesses)
        self._replies = Replies(
            session, self._modes, self._chooser, self._guesses, settings, lambda: self.equipment
        )
        self._taps = TapGuard()
        self._late = LatePresses()
        self._missed: deque[Line] = deque(maxlen=_NOTICES_KEPT_IN_STANDBY)

    @property
    def mode(self) -> Mode:
        return self._modes.mode

    @property
    def features(self) -> frozenset[str]:
        """What the lines that it says may mention."""
        is_printed = self.session.chosen.board == "printed"
        seats, match = self.phones.seats, self.session.match
        extras = {
            "pieces": is_printed,
            "next_alone": not self._stand_ins(),
            "phones_off": self.phones.now is None,
            "answer_to_find": not (seats and match and seats.intersection(match.confided)),
        }
        return self.equipment.features | {name for name, is_so in extras.items() if is_so}

    def open(self, game: str | None, seed: int | None, now: float) -> Reply:
        """The first words. A game that is named opens or resumes without asking."""
        greeting = self._replies.answer(self._menu.open_the_table(game, seed, now), in_full=True)
        if self._stage_check:
            return self._replies.answer(self._menu.lend_to(self._stage_check, now))
        return greeting

    def handle(self, event: Event) -> Reply:  # noqa: C901 - a line for each event
        match event:
            case _ if self.mode is Mode.OFF:
                pass
            case Pressed() | Rolled() | Unread():
                return self._hear(event, self._stand_ins())
            case Tapped() | Guessed(question=int()) if not self.handsets.allow(
                event, self.equipment
            ):
                pass
            case Tapped(question=handsets.JOIN_LATE):
                return self._seat_a_latecomer(event)
            case Tapped():
                self._chooser.drop()
                return self._hear(Pressed(event.button, event.at), NONE)
            case PhonesChanged():
                return self._follow_the_phones(event)
            case Guessed() | Typing():
                return self._read(event)
            case Held() if event.button in self._power_buttons():
                self._modes.fire(Trigger.POWER_IS_HELD)
                return Reply((say("table.goodbye"),), cut=Cut.EVERYTHING, moved=True)
            case Borrow():
                self._stir(event.at)
                return self._replies.answer(self._menu.lend_to(event.routine, event.at))
            case Tell():
                self._stir(event.at)
                return self._replies.answer(self._menu.tell(event), in_full=True)
            case Notice() if self.mode is Mode.STANDBY:
                self._missed.append(event.line)
            case Notice() if not self._is_half_built:
                return Reply((event.line,))
            case Offer():
                self._menu.offer = event
            case Shown() | Covered():
                return self._follow_the_screen(event)
        return Reply()

    def judge_in(self, language: Language) -> None:
        """Call it when the chosen language has been read."""
        self._guesses.language = language

    def wait_for_the_voice(self, now: float) -> None:
        """Call it while anything is still to be said."""
        if self.session.match and self.session.match.timer:
            self.session.match.timer.wait_for_the_voice(now)

    @property
    def deadline(self) -> float:
        return self._next_job()[0]

    def run_next_job(self, now: float) -> Reply:
        """Does what was due at `deadline`."""
        _, job = self._next_job()
        return job(now)

    @property
    def phones_may_race(self) -> bool:
        """Whether a phone may have buzzed or guessed before whatever has just happened."""
        if not (self.phones.awake and self.mode is Mode.PLAY):
            return False
        view = self.session.playing.view
        return bool(view.typists or (view.countdown and not view.countdown.leads_in))

    def scene(self) -> Scene:
        phones, match = self.phones.now, self.session.match
        if phones is None or match is None:
            return replace(self._scene(), phones=phones)
        phones = replace(phones, playing=match.view.players or (), is_mid_game=match.under_way)
        return replace(self._scene(), phones=phones, confidants=tuple(match.confided))

    def _scene(self) -> Scene:
        match, page = self.session.match, self._modes.page
        public, page_name = match.view.public if match else None, page.name if page else None
        stand_ins = self._stand_ins()
        match self.mode:
            case Mode.OFF:
                return Scene(mode=Mode.OFF, public=public)
            case Mode.STANDBY:
                return Scene(mode=Mode.STANDBY, public=public, page=page_name)
            case Mode.ATTRACT:
                return replace(attract_scene(self._idle.frame), public=public, page=page_name)
            case Mode.ROUTINE:
                lamps, digits = self._modes.routine.lamps, self._modes.routine.digits
                scene = Scene(mode=Mode.ROUTINE, lamps=lamps, digits=digits, page="test")
            case Mode.MENU:
                scene = self._menu.page.scene(stand_ins)
            case Mode.PLAY:
                typist = self._guesses.typist(has_a_keyboard=self.equipment.keyboard)
                scene = replace(play.scene(self.session, self.equipment), typist=typist)
        scene = replace(scene, public=public, board=self.session.chosen.board)
        return self._chooser.shown_in(scene, stand_ins, self.equipment)

    # Presses and rolls

    def _seat_a_latecomer(self, tap: Tapped) -> Reply:
        self._stir(tap.at)
        said = self.session.reseat(Seating("join", tap.seat)) + self._menu.close(tap.at)
        return replace(self._replies.answer(said), effect=_sound_of(tap.seat))

    def _follow_the_phones(self, event: PhonesChanged) -> Reply:
        """A player who changes colour before the start must not leave a pawn that nobody plays."""
        given_up, match = self.phones.given_up_in(event.phones), self.session.match
        self.phones.hear(event.phones)
        joined = match.view.players if match and match.joining else None
        said: Lines = ()
        for seat in given_up.intersection(joined or ()):
            with suppress(Refused):
                said += self.session.reseat(Seating("leave", seat))
        if not said:
            return Reply()
        self._stir(event.at)
        return self._replies.answer(said)

    def _hear(self, event: Pressed | Rolled | Unread, stand_ins: StandIns) -> Reply:
        """`stand_ins` are from before it wakes: a table that invites or sleeps offers nothing."""
        was, match = self.mode, self.session.match
        is_deserted = self._idle.is_deserted(event.at) and not (match and match.counting_down)
        is_someone_new = was is Mode.STANDBY or is_deserted
        self._stir(event.at)
        if isinstance(event, Pressed) and self._taps.swallows(event.button, event.at):
            return Reply()
        if is_someone_new:
            self._menu.tidy_for_a_visitor(event.at)
        try:
            if is_someone_new and self._menu.has_a_visitors_game:
                reply = self._replies.answer(self._menu.greet_a_visitor(event.at))
            elif was is Mode.STANDBY:
                reply = self._say_where_we_were()
            elif not isinstance(event, Pressed):
                reply = self._roll(event)
            else:
                reply = self._pick_or_press(event.button, stand_ins, event.at)
        except Refused as refusal:
            if was is Mode.ATTRACT:
                return self._replies.invite_in()
            return self._replies.refuse(refusal.reason)
        if not isinstance(event, Pressed):
            return reply
        # Stepping quickly is no double tap.
        if event.button != "next":
            self._taps.count(event.button, event.at)
        return replace(reply, effect=_sound_of(stand_ins.buzzers.get(event.button, event.button)))

    def _stir(self, now: float) -> None:
        """Somebody is at the table."""
        self._idle = Idle(self._settings, now)
        self._modes.wake()

    def _say_where_we_were(self) -> Reply:
        missed = tuple(self._missed)
        self._missed.clear()
        said: Lines = ()
        if match := self.session.match:
            # So that `repeat` does not go back to a move that was made long ago.
            said = match.last_said = match.standing
        return self._replies.answer(missed + (said or (say("table.welcome"),)), in_full=True)

    def _roll(self, event: Rolled | Unread) -> Reply:
        if self.mode is not Mode.PLAY:
            raise Refused(say("table.no_dice_now"))
        if isinstance(event, Rolled):
            return self._replies.answer(play.roll(self.session, event))
        said = play.leave_unread(self.session, event)
        return self._replies.answer(said) if said else Reply()

    def _pick_or_press(self, button: str, stand_ins: StandIns, now: float) -> Reply:
        if button in stand_ins.buzzers:
            self._refuse_if_late(button, now)
        again = self._taps.was_last(button)
        match self._chooser.read(button, stand_ins, self.equipment, again=again):
            case str(meant):
                return self._press(meant, now)
            case None:
                return self._replies.answer((), in_full=not self._chooser.is_going_back)
            case said:
                return Reply(said, cut=Cut.NEWS, turn=self._replies.turn())

    def _press(self, button: str, now: float) -> Reply:
        match self.mode, button:
            case Mode.ROUTINE, _:
                return self._after_routine(self._modes.routine.press(button, now), now, Cut.NEWS)
            case _, "power":
                raise Refused(say("table.hold_power"))
            case _, "repeat":
                return self._replies.repeat()
            case (Mode.MENU, _) | (_, "menu"):
                return self._replies.answer(self._menu.press(button, now), in_full=True)
            case _:
                return self._replies.answer(self._move(button, now))

    def _refuse_if_late(self, button: str, now: float) -> None:
        if self.mode is Mode.PLAY and self._late.is_late(button, now):
            raise Refused(say("table.too_late"))

    def _move(self, button: str, now: float) -> Lines:
        self._refuse_if_late(button, now)
        match = self.session.playing
        was_counting = match.timer is not None
        said = play.press(self.session, self.equipment, button, now)
        if was_counting and match.timer is None:
            self._late.countdown_was_stopped(now)
        if button not in self.phones.awake:
            self._guesses.offer_the_keyboard(button)
        return said

    def _power_buttons(self) -> tuple[str, ...]:
        """Any visitor could hold Menu, and a Pi that has halted stays so."""
        menu_stands_in = "power" not in self.equipment.buttons and not self.session.is_public
        return ("power", "menu") if menu_stands_in else ("power",)

    # Typed guesses

    def _read(self, event: Guessed | Typing) -> Reply:
        """A wrong guess is saved, and gets no sound and no word."""
        if isinstance(event, Typing) and (event.text is None or self.mode is not Mode.PLAY):
            self._guesses.close_the_line()
            return Reply()
        self._stir(event.at)
        if isinstance(event, Typing):
            self._guesses.type(event)
            return Reply()
        try:
            said = self._judge(event)
        except Refused as refusal:
            return self._replies.refuse(refusal.reason)
        return self._replies.answer(said) if said else Reply(moved=True)

    def _judge(self, event: Guessed) -> Lines:
        typists = self.session.playing.view.typists if self.mode is Mode.PLAY else ()
        if event.player not in typists:
            self._refuse_if_late(event.player, event.at)
            raise Refused(say("table.no_typing_now"))
        said = self._guesses.judge(event)
        if not self.session.playing.view.typists:
            self._late.countdown_was_stopped(event.at)
        return said

    def _after_routine(self, said: Lines, now: float, cut: Cut) -> Reply:
        if self._modes.routine.done:
            self._menu.close(now)
        return self._replies.answer(said, in_full=True, cut=cut)

    def _stand_ins(self) -> StandIns:
        return self._chooser.stand_ins(self.equipment)

    # What happens with time

    @property
    def _is_half_built(self) -> bool:
        """Until its stages are checked, it names no missing part and is never idle."""
        return self._modes.is_lent_to(self._stage_check)

    def _next_job(self) -> _Job:
        match, idle = self.session.match, self._idle
        clear = idle.clear_at, self._clear_game
        stand_by = idle.standby_at, self._stand_by
        match self.mode:
            case Mode.OFF:
                return NEVER, self._stand_by
            case _ if match and match.timer and match.timer.running:
                return match.timer.deadline, self._beat
            case Mode.STANDBY:
                return clear
            case Mode.ROUTINE:
                own: _Job = self._modes.routine.deadline, self._poll_the_routine
                if self._is_half_built:
                    return own
            case _ if match is None or match.over:
                own = idle.next_frame_at, self._attract
            case _:
                patience = match and self.session.is_practised and match.view.patience
                own = idle.since + (patience or NEVER), self._remind
        advise = self.phones.advice_at, self._advise_on_phones
        return min(clear, stand_by, own, advise, key=lambda job: job[0])

    def _advise_on_phones(self, _now: float) -> Reply:
        """Those who have begun a game without them need no advice."""
        advice = self.phones.advise()
        return Reply((advice,) if self.scene().is_open_to_phones else ())

    def _follow_the_screen(self, event: Shown | Covered) -> Reply:
        """The timer runs only while the players can see what it is timing."""
        if isinstance(event, Shown):
            if self.session.match and self.session.match.timer:
                self.session.match.timer.count_from(event.at)
            return Reply()
        self._stir(event.at)
        if self.mode is Mode.PLAY:
            (self._menu.stop_the_timer if event.covered else self._menu.close)(event.at)
        return Reply(moved=True)

    def _beat(self, now: float) -> Reply:
        match = self.session.playing
        assert match.timer is not None
        match.timer.beat()
        if match.timer.seconds_shown > 0:
            said = match.pass_halfway()
            return self._replies.answer(said, cut=Cut.PROMPTS) if said else Reply(effect="tick")
        self._stir(now)
        question = self._chooser.question()
        timer = match.timer
        said = self.session.play([TimeUp(timer.key)], now)
        if not timer.leads_in:
            self._late.time_ran_out(now, question_changed=question != self._chooser.question())
        return self._replies.answer(said, cut=Cut.PROMPTS)

    def _poll_the_routine(self, now: float) -> Reply:
        return self._after_routine(self._modes.routine.poll(now), now, Cut.NOTHING)

    def _remind(self, _now: float) -> Reply:
        self.session.hesitate()
        return self._replies.answer((), in_full=True, cut=Cut.NOTHING)

    def _attract(self, now: float) -> Reply:
        self._modes.fire(Trigger.TIME_TO_INVITE)
        calls, frames = divmod(self._idle.next_frame(now), _FRAMES_BETWEEN_CALLS)
        if self._settings.attract_aloud and frames == 0:
            return Reply((say("table.come_and_play"),), turn=calls)
        return Reply()

    def _stand_by(self, _now: float) -> Reply:
        self._modes.fire(Trigger.TIME_TO_STAND_BY)
        return Reply()

    def _clear_game(self, now: float) -> Reply:
        self._idle.clear_at = NEVER
        self._idle.next_frame_at = max(self._idle.next_frame_at, now)
        self._menu.clear(now)
        return Reply(moved=True)


def _sound_of(button: str) -> str:
    if button in BUZZERS:
        return f"buzz_{button}"
    return "beep" if button in ROOMS else "click"
