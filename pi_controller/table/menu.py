"""The spoken menu, and the choice of a game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, number_on
from pi_controller.core.errors import Refused
from pi_controller.core.events import Offer, Question, Tell
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.roles import Routine
from pi_controller.core.structs import replace
from pi_controller.games.interface import Choose, Option
from pi_controller.table.match import Match
from pi_controller.table.page import Action, Entry, Page, numbered
from pi_controller.table.players_menu import PlayersMenu
from pi_controller.table.save import LOUDEST
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource

_SOURCE_LABELS = {
    RollSource.CONTROLLER: say("table.rolls_controller"),
    RollSource.KEYED: say("table.rolls_keyed"),
    RollSource.CRADLE: say("table.rolls_cradle"),
    RollSource.CAMERA: say("table.rolls_camera"),
}
# Volume, rolls and the service entries, which a public table keeps from its visitors.
_FOR_OWNERS = (2, 4, 8, 9)
_OPTIONS_ON_TOP = 3
# A yes that comes this soon after a question out of the blue was meant for the game.
_SURPRISE_SECONDS = 1.5


class Service(Struct, frozen=True):
    """A routine that the menu offers, such as the wiring test."""

    label: Line
    make: Callable[[], Routine]


class Menu:
    """It has the panel while it is open, and whenever there is no game."""

    def __init__(
        self, session: Session, services: Sequence[Service], next_card: Callable[[], str | None]
    ) -> None:
        self._next_card = next_card
        self._session = session
        self._services = services
        self._open: Page | None = None
        self._games = self._games_page()
        self._players = PlayersMenu(session, self._show, self.close)
        self._stopped_the_timer = False
        self._question: Question | None = None
        self.routine: Routine | None = None
        self.offer: Offer | None = None

    @property
    def page(self) -> Page | None:
        return self._open or (None if self._session.match else self._games)

    def offer_to_resume(self, game: str) -> None:
        """On a public table the game is a stranger's, so `no` needs no second question."""
        leave: Action
        if self._session.is_public:
            question, leave = say("table.left_unfinished"), self._clear
        else:
            question, leave = say("table.resume"), self._go_to(self._leave_page)
        self._ask_to_carry_on(game, question, Entry(say("table.another_game"), leave))

    def _ask_to_carry_on(self, game: str, question: Line, otherwise: Entry) -> None:
        entries = {"yes": Entry(say("table.carry_on"), self._carry_on), "no": otherwise}
        self._open = Page("resume", (say(f"table.title_{game}"), question), entries, digits="PLAY")

    @property
    def has_a_visitors_game(self) -> bool:
        match = self._session.match
        return self._session.is_public and bool(match and not match.empty) and not self.routine

    def greet_a_visitor(self, now: float) -> Lines:
        """Someone new has come to the game that the last visitors left."""
        match = self._session.match
        assert match is not None
        self.close(now)
        if match.over:
            self._session.clear(now)
            return (say("table.welcome"),)
        self.offer_to_resume(match.game.name)
        return ()

    def press(self, button: str, now: float) -> Lines:
        page = self.page
        if page and button in page.entries:
            return page.entries[button].action(now)
        if page and page.on_buzzer and button in BUZZERS:
            return page.on_buzzer(button)
        if button == "menu" and not self._open:
            self._open = self._top_page()
            self._stop_the_timer(now)
            return ()
        if button in ("menu", "no", "undo") and self._open:
            return self.close(now)
        raise Refused(say("table.press_a_lit_button"))

    def close(self, now: float) -> Lines:
        self._open = self.routine = None
        if self._session.match and self._stopped_the_timer:
            self._session.match.resume(now)
        self._stopped_the_timer = False
        question, self._question = self._question, None
        return question.answer(False) if question else ()

    def tell(self, event: Tell) -> Lines:
        if self._question:
            self.close(event.at)
        if event.question:
            self.routine = None
            self._ask(event.question, event.at + _SURPRISE_SECONDS)
            self._stop_the_timer(event.at)
        return event.lines

    def lend_to(self, routine: Routine, now: float) -> Lines:
        if match := self._session.match:
            match.pause(now)
        # A routine may end by itself, long after the players have left.
        self._stopped_the_timer = False
        self.routine = routine
        return routine.start(now)

    def standing(self) -> Lines:
        match = self._session.match
        return match.game.standing(match.state) if match else (say("table.no_game"),)

    def _standing_in_full(self) -> Lines:
        match = self._session.match
        return self.standing() + (match.view.answer_in_full if match else ())

    def _stop_the_timer(self, now: float) -> None:
        if (match := self._session.match) and not match.paused:
            self._stopped_the_timer = True
            match.pause(now)

    def _ask(self, question: Question, heard_at: float) -> Lines:
        def agree(now: float) -> Lines:
            if now < heard_at:
                return ()
            self._question = None
            return self.close(now) + question.answer(True)

        entries = {
            "yes": Entry(say("table.go_ahead"), agree),
            "no": Entry(say("table.leave_it"), self.close),
        }
        self._question, self._open = question, Page("question", question.lines, entries)
        return ()

    def _show(self, page: Page) -> None:
        self._open = page

    def _clear(self, now: float) -> Lines:
        self._session.clear(now)
        return self.close(now)

    def _go_to(self, page: Callable[[], Page]) -> Action:
        def turn_page(_now: float) -> Lines:
            self._open = page()
            return ()

        return turn_page

    def _games_page(self) -> Page:
        entries = (
            Entry(say(f"table.title_{name}"), partial(self._pick_game, name), game=name)
            for name in self._session.games
        )
        return Page("games", (say("table.which_game"),), numbered(entries), digits="PLAY")

    def _pick_game(self, name: str, now: float) -> Lines:
        # The timer of a game that is put aside stays paused.
        self._open, self._stopped_the_timer = None, False
        if not self._session.is_unfinished(name):
            return self._session.begin(name, now)
        if self._session.resume(name, now).empty:
            return self.standing()
        question = say("table.left_unfinished" if self._session.is_public else "table.put_aside")
        self._ask_to_carry_on(name, question, Entry(say("table.start_afresh"), self._start_afresh))
        return ()

    def _start_afresh(self, now: float) -> Lines:
        return self.close(now) + self._session.start_afresh(now)

    def _carry_on(self, now: float) -> Lines:
        self.close(now)
        match = self._session.match
        return (match.last_said if match else ()) + self.standing()

    def _top_page(self) -> Page:
        """Each entry keeps its number in every game, so that a table can learn them."""
        match = self._session.match
        everyday = [
            Entry(say("table.standing"), lambda _now: self._standing_in_full()),
            Entry(say("table.volume"), self._go_to(self._volume_page)),
            Entry(say("table.another_game"), self._another_game),
            Entry(say("table.rolls"), self._go_to(self._rolls_page)),
        ]
        services = [Entry(each.label, partial(self._serve, each)) for each in self._services]
        players = [Entry(say("table.players"), self._players.open)]
        entries = (
            numbered(everyday)
            | numbered(self._option_entries(match) if match else (), first=5)
            | numbered(services, first=8)
            | numbered(players if match and match.view.players is not None else (), first=10)
            | {"menu": Entry(say("table.back"), self.close)}
        )
        if self._session.is_public:
            entries = {at: each for at, each in entries.items() if number_on(at) not in _FOR_OWNERS}
        elif offer := self.offer:
            ask = partial(self._ask, offer.question)
            entries["undo"] = Entry(offer.label, ask, hint=offer.hint)
        return Page("top", (say("table.menu"),), entries)

    def _volume_page(self) -> Page:
        levels = (
            Entry(
                say("table.volume_is", level=level),
                partial(self._set_volume, level),
                in_force=level == self._session.volume,
            )
            for level in range(1, LOUDEST + 1)
        )
        speakers = [Entry(say("table.speaker"), self._try_a_speaker)] if self._next_card() else []
        entries = numbered((*levels, *speakers)) | {"yes": Entry(say("table.back"), self.close)}
        question = say("table.which_volume"), *(say("table.or_a_speaker") for _ in speakers)
        return Page("volume", question, entries, read_out=False)

    def _try_a_speaker(self, _now: float) -> Lines:
        if card := self._next_card():
            self._session.sound_card = card
        return (say("table.from_here"),)

    def _set_volume(self, level: int, _now: float) -> Lines:
        self._session.volume = level
        self._open = self._volume_page()
        return (say("table.volume_is", level=level),)

    def _another_game(self, now: float) -> Lines:
        match = self._session.match
        if match is None or match.over or match.empty:
            return self._leave_game(now)
        self._open = self._leave_page()
        return ()

    def _leave_page(self) -> Page:
        playing = self._session.match.game.name if self._session.match else None
        others = {at: entry for at, entry in self._games.entries.items() if entry.game != playing}
        entries = {
            **{at: replace(entry, game=None) for at, entry in others.items()},
            "yes": Entry(say("table.go_ahead"), self._leave_game),
            "no": Entry(say("table.carry_on"), self.close),
        }
        return Page("leave", (say("table.really_leave"), say("table.or_put_aside")), entries)

    def _leave_game(self, now: float) -> Lines:
        self._session.abandon(now)
        return self.close(now)

    def _rolls_page(self) -> Page:
        entries = (
            Entry(
                _SOURCE_LABELS[source],
                partial(self._set_rolls, source),
                in_force=source is self._session.rolls,
            )
            for source in self._session.sources
        )
        return Page("rolls", (say("table.which_rolls"),), numbered(entries))

    def _set_rolls(self, source: RollSource, now: float) -> Lines:
        self._session.rolls = source
        self.close(now)
        return say("table.chosen"), _SOURCE_LABELS[source]

    def _option_entries(self, match: Match[Any]) -> list[Entry]:
        return [
            Entry(
                _label(match, option.name), self._go_to(partial(self._option_page, match, option))
            )
            for option in match.game.options[:_OPTIONS_ON_TOP]
        ]

    def _option_page(self, match: Match[Any], option: Option) -> Page:
        chosen, options = self._session.options_for(match.game), match.game.options
        on_the_page = (option, *options[_OPTIONS_ON_TOP:]) if option == options[0] else (option,)
        entries = (
            Entry(
                _label(match, each.name, value),
                partial(self._set_option, match, Choose(each.name, value)),
                in_force=value == chosen[each.name],
            )
            for each in on_the_page
            for value in each.values
        )
        return Page(option.name, (_label(match, option.name),), numbered(entries))

    def _set_option(self, match: Match[Any], choice: Choose, now: float) -> Lines:
        self._session.set_option(match.game, choice.option, choice.value)
        chosen = say("table.chosen"), _label(match, choice.option, choice.value)
        try:
            return match.choose(choice) or chosen
        except Refused as not_yet:
            return (*chosen, not_yet.reason)
        finally:
            self.close(now)

    def _serve(self, service: Service, now: float) -> Lines:
        return self.lend_to(service.make(), now)


def _label(match: Match[Any], *option_and_value: str) -> Line:
    return say(f"{match.game.name}.option_{'_'.join(option_and_value)}")
