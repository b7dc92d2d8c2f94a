"""Decides who gets each input: the game, the menu or a routine. It has no clock and does no I/O."""

from collections import deque
from collections.abc import Callable
from typing import Any

from pi_controller.core.build import Build
from pi_controller.core.clock import NEVER
from pi_controller.core.controls import BUZZERS, ROOMS
from pi_controller.core.errors import Refused
from pi_controller.core.events import (
    Borrow,
    Event,
    Held,
    Notice,
    Offer,
    Pressed,
    Rolled,
    Shown,
    Tell,
)
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.roles import Routine
from pi_controller.core.structs import replace
from pi_controller.games.interface import Roll, TimeUp
from pi_controller.table import play
from pi_controller.table.idle import FRAMES_BETWEEN_CALLS, Idle, attract_scene
from pi_controller.table.late_presses import LatePresses
from pi_controller.table.match import Match
from pi_controller.table.menu import Menu
from pi_controller.table.picker import Choices, Picker, page_choices, play_choices, with_pick
from pi_controller.table.scene import Cut, Mode, Reply, Scene
from pi_controller.table.session import Session
from pi_controller.table.settings import TableSettings
from pi_controller.table.taps import TapGuard

_NOTICES_KEPT_IN_STANDBY = 4


class Table:
    def __init__(
        self,
        session: Session,
        menu: Menu,
        settings: TableSettings,
        now: float,
        build: Build,
        stage_check: Routine | None = None,
    ) -> None:
        self.session = session
        self._menu = menu
        self._settings = settings
        self.build = build
        self._picker = Picker()
        self._idle = Idle(settings, now)
        self._taps = TapGuard()
        self._late = LatePresses()
        self._missed: deque[Line] = deque(maxlen=_NOTICES_KEPT_IN_STANDBY)
        self._refusal: Lines = ()
        self._off = False
        self._stage_check = stage_check

    def open(self, game: str | None, seed: int | None, now: float) -> Reply:
        """The first words. A game that is named opens or resumes without asking."""
        greeting = self._greet(game, seed, now)
        if self._stage_check:
            return self._answer(self._menu.lend_to(self._stage_check, now))
        return greeting

    def _greet(self, game: str | None, seed: int | None, now: float) -> Reply:
        match = self.session.match
        name = game or (match.game.name if match else None)
        if name is None or not self.session.is_unfinished(name):
            return self._answer(self._start_afresh(game, seed, now))
        if self.session.resume(name, now).joining or game:
            return self._answer(self._last_said() + self._menu.standing(), in_full=True)
        self._menu.offer_to_resume(name)
        return self._answer(())

    def handle(self, event: Event) -> Reply:
        match event:
            case _ if self._off:
                return Reply()
            case Shown():
                if match := self.session.match:
                    match.count_from(event.at)
                return Reply()
            case Notice():
                return self._pass_on(event)
            case Borrow():
                self._idle = Idle(self._settings, event.at)
                return self._answer(self._menu.lend_to(event.routine, event.at))
            case Tell():
                self._idle = Idle(self._settings, event.at)
                return self._answer(self._menu.tell(event), in_full=True)
            case Offer():
                self._menu.offer = event
                return Reply()
            case Held() if event.button in self._power_buttons():
                self._off = True
                return Reply((say("table.goodbye"),), cut=Cut.EVERYTHING, moved=True)
            case Held():
                return Reply()
            case _:
                return self._hear(event)

    @property
    def standing_by(self) -> bool:
        return self._idle.standing_by and not self._off

    @property
    def deadline(self) -> float:
        return self._next_job()[0]

    def run_next_job(self, now: float) -> Reply:
        """Does what was due at `deadline`."""
        _, job = self._next_job()
        return job(now)

    def scene(self) -> Scene:
        scene = self._bare_scene()
        if scene.mode in (Mode.OFF, Mode.STANDBY, Mode.ATTRACT):
            return scene
        choices = self._choices()
        scene = replace(scene, choices=tuple(choices))
        picked = self._picker.picked(choices, self._question())
        return with_pick(scene, picked, choices[picked]) if picked else scene

    @property
    def _half_built(self) -> bool:
        """Until its stages are checked, it names no missing part and does not stand by."""
        return self._stage_check is not None and self._stage_check is self._menu.routine

    def _pass_on(self, notice: Notice) -> Reply:
        if self._half_built:
            return Reply()
        if self._idle.standing_by:
            self._missed.append(notice.line)
            return Reply()
        return Reply((notice.line,))

    def _bare_scene(self) -> Scene:
        match = self.session.match
        public = match.view.public if match else None
        page = self._menu.page
        page_name = page.name if page else None
        if self._off:
            return Scene(mode=Mode.OFF, public=public)
        if self._idle.standing_by:
            return Scene(mode=Mode.STANDBY, public=public, page=page_name)
        if self._idle.frame is not None:
            return replace(attract_scene(self._idle.frame), public=public, page=page_name)
        if routine := self._menu.routine:
            lamps, digits = routine.lamps, routine.digits
            return Scene(mode=Mode.ROUTINE, lamps=lamps, digits=digits, public=public, page="test")
        if page is None:
            assert match is not None
            return play.scene(self.session, match, self.build)
        return Scene(
            mode=Mode.MENU,
            lamps=page.lamps,
            digits=page.digits,
            prompt=page.prompt,
            public=public,
            page=page.name,
            entries={button: entry.label for button, entry in page.entries.items()},
            in_force=tuple(button for button, entry in page.entries.items() if entry.in_force),
            games={button: entry.game for button, entry in page.entries.items() if entry.game},
        )

    def _start_afresh(self, game: str | None, seed: int | None, now: float) -> Lines:
        if seed is not None:
            self.session.reseed(seed)
        if game:
            return self.session.begin(game, now)
        self.session.abandon(now)
        return (say("table.welcome"),)

    def _hear(self, event: Pressed | Rolled) -> Reply:
        was_standing_by, was_deserted = self._idle.standing_by, self._idle.is_deserted(event.at)
        was_inviting = self._idle.frame is not None
        self._idle = Idle(self._settings, event.at)
        if isinstance(event, Pressed) and self._taps.swallows(event.button, event.at):
            return Reply()
        try:
            if was_deserted and self._menu.has_a_visitors_game:
                reply = self._answer(self._menu.greet_a_visitor(event.at))
            else:
                reply = self._wake() if was_standing_by else self._act_on(event)
        except Refused as refusal:
            if was_inviting:
                # Any button is the right one for a visitor to begin with.
                return Reply(self._answer((), in_full=True).said, "click", Cut.NEWS, self._turn())
            self.session.hesitate()
            self._refusal, page = (refusal.reason,), self._menu.page
            said = self._refusal + (page.prompt if page else ())
            return Reply(said, "nope", Cut.PROMPTS, self._turn())
        if isinstance(event, Rolled):
            return reply
        # Stepping quickly is no double tap.
        if event.button != "next":
            self._taps.count(event.button, event.at)
        return replace(reply, effect=_sound_of(event.button))

    def _wake(self) -> Reply:
        self._picker.drop()
        missed = tuple(self._missed)
        self._missed.clear()
        if match := self.session.match:
            # So that `repeat` does not go back to a move that was made long ago.
            match.last_said = self._menu.standing()
        return self._answer(missed + (self._last_said() or (say("table.welcome"),)), in_full=True)

    def _act_on(self, event: Pressed | Rolled) -> Reply:
        if isinstance(event, Rolled):
            match = None if self._menu.page or self._menu.routine else self.session.match
            if match is None:
                raise Refused(say("table.no_dice_now"))
            return self._answer(self.session.play([Roll(event.die, event.face)], event.at))
        if event.button == "next" and (choices := self._choices()):
            name = choices[self._picker.step(choices, self._question())]
            return Reply((name, say("table.take_it")), cut=Cut.NEWS, turn=self._turn())
        picked = self._picker.has_picked and self._picker.picked(self._choices(), self._question())
        if event.button not in BUZZERS:
            self._picker.drop()
        if picked and event.button == "no":
            return self._answer((), in_full=True)
        return self._press(picked if picked and event.button == "yes" else event.button, event.at)

    def _press(self, button: str, now: float) -> Reply:
        match = None if self._menu.page else self.session.match
        if routine := self._menu.routine:
            return self._after_routine(routine.press(button, now), now, Cut.NEWS)
        if button == "power":
            raise Refused(say("table.hold_power"))
        if button == "repeat":
            self.session.hesitate()
            again = match.last_said + match.view.answer if match else ()
            return self._answer(again + self._refusal, in_full=True)
        if match is None or button == "menu":
            return self._answer(self._menu.press(button, now), in_full=True)
        return self._answer(self._move(match, button, now))

    def _move(self, match: Match[Any], button: str, now: float) -> Lines:
        if self._late.is_late(button, now):
            raise Refused(say("table.too_late"))
        was_counting = match.timer is not None
        said = play.press(self.session, match, self.build, button, now)
        if was_counting and match.timer is None:
            self._late.countdown_was_stopped(now)
        return said

    def _answer(self, said: Lines, *, in_full: bool = False, cut: Cut = Cut.NEWS) -> Reply:
        """Whatever happened, the table ends by saying who is to do what."""
        self._refusal, match = (), self.session.match
        if self._menu.routine:
            prompt: Lines = ()
        elif page := self._menu.page:
            prompt = page.prompt
        else:
            assert match is not None
            prompt = play.prompt(self.session, match, self.build, in_full=in_full)
            prompt += self._lamps_aloud(match)
        if match and match.take_ending():
            # Clues that are still to be heard must not hold up the finale.
            cut = Cut.EVERYTHING
        cues = match.take_cues() if match else ()
        said = self.session.take_apology() + said
        return Reply(said + prompt, cut=cut, turn=self._turn(), moved=True, cues=cues)

    def _lamps_aloud(self, match: Match[Any]) -> Lines:
        if self._settings.say_choices:
            return play.choices_aloud(match, self._choices())
        return () if "room_lamps" in self.build.features else match.view.lamps_aloud

    def _choices(self) -> Choices:
        if routine := self._menu.routine:
            return routine.choices
        if page := self._menu.page:
            return page_choices(page)
        assert self.session.match is not None
        return play_choices(self.session, self.session.match, self.build)

    def _question(self) -> object:
        """Differs whenever the table is asking something else."""
        page, match = self._menu.page, self.session.match
        view = match.view if match else None
        game = view and (view.public.waiting, view.public.turn, view.turns_played, view.dice)
        return self._menu.routine, page and page.name, game

    def _power_buttons(self) -> tuple[str, ...]:
        """Any visitor could hold Menu, and a Pi that has halted stays so."""
        menu_stands_in = "power" not in self.build.buttons and not self.session.is_public
        return ("power", "menu") if menu_stands_in else ("power",)

    def _after_routine(self, said: Lines, now: float, cut: Cut = Cut.NOTHING) -> Reply:
        if self._menu.routine and self._menu.routine.done:
            self._menu.close(now)
        return self._answer(said, in_full=True, cut=cut)

    def _last_said(self) -> Lines:
        return self.session.match.last_said if self.session.match else ()

    def _turn(self) -> int:
        return self.session.match.view.turns_played if self.session.match else 0

    def _next_job(self) -> tuple[float, Callable[[float], Reply]]:
        match, idle, routine = self.session.match, self._idle, self._menu.routine
        if self._off:
            return NEVER, self._stand_by
        if match and match.timer and match.timer.running:
            return match.timer.deadline, self._beat
        jobs: list[tuple[float, Callable[[float], Reply]]] = [(idle.clear_at, self._clear_game)]
        if not idle.standing_by:
            if not self._half_built:
                jobs.append((idle.standby_at, self._stand_by))
            if routine:
                jobs.append(
                    (routine.deadline, lambda at: self._after_routine(routine.poll(at), at))
                )
            elif match is None or match.over:
                jobs.append((idle.next_frame_at, self._attract))
            elif match.view.patience and self.session.is_practised:
                jobs.append((idle.since + match.view.patience, self._remind))
        return min(jobs, key=lambda job: job[0])

    def _beat(self, now: float) -> Reply:
        match = self.session.match
        assert match is not None
        assert match.timer is not None
        match.timer.beat()
        if match.timer.seconds_shown > 0:
            said = match.pass_halfway()
            return self._answer(said, cut=Cut.PROMPTS) if said else Reply(effect="tick")
        self._idle = Idle(self._settings, now)
        question = self._question()
        said = self.session.play([TimeUp(match.timer.key)], now)
        self._late.time_ran_out(now, question_changed=question != self._question())
        return self._answer(said, cut=Cut.PROMPTS)

    def _remind(self, _now: float) -> Reply:
        self.session.hesitate()
        return self._answer((), in_full=True, cut=Cut.NOTHING)

    def _attract(self, now: float) -> Reply:
        frame = self._idle.show_next_frame(now)
        if self._settings.attract_aloud and frame % FRAMES_BETWEEN_CALLS == 0:
            return Reply((say("table.come_and_play"),), turn=frame // FRAMES_BETWEEN_CALLS)
        return Reply()

    def _stand_by(self, _now: float) -> Reply:
        self._idle.standing_by = True
        self._menu.routine = None
        return Reply()

    def _clear_game(self, now: float) -> Reply:
        self._idle.clear_at = NEVER
        self._idle.next_frame_at = max(self._idle.next_frame_at, now)
        self.session.clear(now)
        self._menu.close(now)
        return Reply(moved=True)


def _sound_of(button: str) -> str:
    if button in BUZZERS:
        return f"buzz_{button}"
    return "beep" if button in ROOMS else "click"
