"""All that the table asks for itself: which game to play, whether to carry on, and the menu."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, ROOMS, Board, number_on
from pi_controller.core.errors import Refused
from pi_controller.core.events import Offer, Question, Routine, Tell
from pi_controller.core.lines import FIRST_LANGUAGE, WITH_LANGUAGES, Line, Lines, invitation, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Choose, Option, Seating
from pi_controller.table.modes import Modes
from pi_controller.table.page import Action, Entry, Page, numbered
from pi_controller.table.phones import PhoneSeats
from pi_controller.table.save import LOUDEST
from pi_controller.table.scene import Mode
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource

_SOURCE_LABELS = {
    RollSource.CONTROLLER: say("table.rolls_controller"),
    RollSource.KEYED: say("table.rolls_keyed"),
    RollSource.CRADLE: say("table.rolls_cradle"),
    RollSource.CAMERA: say("table.rolls_camera"),
}
_BOARD_LABELS: dict[Board, Line] = {
    "printed": say("table.board_printed"),
    "screen": say("table.board_screen"),
}
# A public table keeps these from its visitors: volume, dice, board, phones and the services.
_FOR_OWNERS = (2, 4, 8, 9)
_OPTIONS_ON_TOP = 3
# A yes that comes this soon after a question out of the blue was meant for the game.
_SURPRISE_SECONDS = 1.5


class Service(Struct, frozen=True):
    """A routine that the menu offers, such as the wiring test."""

    label: Line
    make: Callable[[], Routine]


class Menu:
    """It has the panel while a page is open, and one is open whenever there is no game."""

    def __init__(
        self,
        session: Session,
        modes: Modes,
        phones: PhoneSeats,
        services: Sequence[Service],
        next_card: Callable[[], str | None],
    ) -> None:
        self._session = session
        self._modes = modes
        self._phones = phones
        self._services = services
        self._next_card = next_card
        self._games = self._games_page()
        self._back = Entry(say("table.back"), self.close)
        self._stopped_the_timer = False
        self._question: Question | None = None
        self.offer: Offer | None = None
        self.close(0)

    @property
    def page(self) -> Page:
        assert self._modes.page is not None
        return self._modes.page

    def press(self, button: str, now: float) -> Lines:
        page = self._modes.page
        if page and button in page.entries:
            return page.entries[button].action(now)
        if page and page.on_buzzer and button in BUZZERS:
            return page.on_buzzer(button)
        can_close = page is not None and page is not self._games
        if button in ("menu", "no", "undo") and can_close:
            return self.close(now)
        if button == "menu":
            self.stop_the_timer(now)
            return self._show(self._top_page())
        raise Refused(say("table.press_a_lit_button"))

    def close(self, now: float) -> Lines:
        """Ends a routine too."""
        match = self._session.match
        self._modes.show(None if match else self._games)
        if match and self._stopped_the_timer:
            match.resume(now)
        self._stopped_the_timer = False
        question, self._question = self._question, None
        return question.answer(False) if question else ()

    def tell(self, event: Tell) -> Lines:
        if self._question:
            self.close(event.at)
        if event.question:
            self._ask(event.question, event.at + _SURPRISE_SECONDS)
            self.stop_the_timer(event.at)
        return event.lines

    def lend_to(self, routine: Routine, now: float) -> Lines:
        if match := self._session.match:
            match.pause(now)
        # A routine may end by itself, long after the players have left.
        self._stopped_the_timer = False
        self._modes.lend_to(routine)
        return routine.start(now)

    def _show(self, page: Page) -> Lines:
        """There is nothing to say but the page's own prompt, which the table adds."""
        self._modes.show(page)
        return ()

    def _go_to(self, page: Callable[[], Page]) -> Action:
        return lambda _now: self._show(page())

    def stop_the_timer(self, now: float) -> None:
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
        self._question = question
        return self._show(Page("question", question.lines, entries))

    # Opening and leaving a game

    def open_the_table(self, game: str | None, seed: int | None, now: float) -> Lines:
        session = self._session
        name = game or (session.match.game.name if session.match else None)
        if name and session.is_unfinished(name):
            joining = session.resume(name, now).joining
            return self._carry_on(now) if game or joining else self._offer_to_resume()
        if seed is not None:
            session.reseed(seed)
        if game:
            return session.begin(game, now) + self.close(now)
        return say("table.welcome"), *self._leave_game(now)

    @property
    def has_a_visitors_game(self) -> bool:
        match, is_free = self._session.match, self._modes.mode is not Mode.ROUTINE
        return self._session.is_public and bool(match and not match.empty) and is_free

    def tidy_for_a_visitor(self, now: float) -> None:
        """The last ones may have left no game to ask about, but only their seats and choices."""
        match = self._session.match
        if self._session.is_public and (match is None or match.empty):
            self._session.start_with_newcomers(now)

    def greet_a_visitor(self, now: float) -> Lines:
        """Someone new has come to the game that the last visitors left."""
        if self._session.playing.over:
            self.clear(now)
            return (say("table.welcome"),)
        self.close(now)
        self._session.playing.pause(now)
        return self._offer_to_resume()

    def clear(self, now: float) -> Lines:
        self._session.clear(now)
        return self.close(now)

    def _games_page(self) -> Page:
        entries = (
            Entry(say(f"table.title_{name}"), partial(self._pick_game, name), game=name)
            for name in self._session.games
        )
        return Page("games", (say("table.which_game"),), numbered(entries), digits="PLAY")

    def _pick_game(self, name: str, now: float) -> Lines:
        # The timer of a game that is put aside stays paused.
        self._stopped_the_timer = False
        if not self._session.is_unfinished(name):
            return self._session.begin(name, now) + self.close(now)
        if self._session.resume(name, now).empty:
            return self._standing() + self.close(now)
        question = say("table.left_unfinished" if self._session.is_public else "table.put_aside")
        return self._ask_to_carry_on(question, Entry(say("table.start_afresh"), self._start_afresh))

    def _offer_to_resume(self) -> Lines:
        """On a public table the game is a stranger's, so `no` needs no second question."""
        leave: Action
        if self._session.is_public:
            question, leave = say("table.left_unfinished"), self.clear
        else:
            question, leave = say("table.resume"), self._go_to(self._leave_page)
        return self._ask_to_carry_on(question, Entry(say("table.another_game"), leave))

    def _ask_to_carry_on(self, question: Line, otherwise: Entry) -> Lines:
        title = say(f"table.title_{self._session.playing.game.name}")
        entries = {"yes": Entry(say("table.carry_on"), self._carry_on), "no": otherwise}
        return self._show(Page("resume", (title, question), entries, digits="PLAY"))

    def _carry_on(self, now: float) -> Lines:
        closed, standing = self.close(now), self._standing()
        last = self._session.playing.last_said
        news = tuple(line for line in last if replace(line, told=None) not in standing)
        return closed + news + standing

    def _start_afresh(self, now: float) -> Lines:
        return self.close(now) + self._session.start_afresh(now)

    def _another_game(self, now: float) -> Lines:
        match = self._session.match
        if match is None or match.over or match.empty:
            return self._leave_game(now)
        return self._show(self._leave_page())

    def _leave_page(self) -> Page:
        playing = self._session.playing.game.name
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

    # The top page, and the choices that it leads to

    def _top_page(self) -> Page:
        """Each entry keeps its number in every game, so that a table can learn them."""
        match = self._session.match
        rolls = say("table.rolls_and_phones" if self._phones.can_be_served else "table.rolls")
        everyday = [
            Entry(say("table.standing"), lambda _now: self._standing_in_full()),
            Entry(Line("table.volume", {WITH_LANGUAGES: ""}), self._go_to(self._volume_page)),
            Entry(say("table.another_game"), self._another_game),
            Entry(rolls, self._go_to(self._rolls_page)),
        ]
        services = [
            Entry(each.label, partial(self._serve, each), at_the_table=True)
            for each in self._services
        ]
        players = [Entry(say("table.players"), self._go_to(self._players_page))]
        entries = (
            numbered(everyday)
            | numbered(self._option_entries() if match else (), first=5)
            | numbered(services, first=8)
            | numbered(players if match and match.view.players is not None else (), first=10)
            | {"menu": self._back}
        )
        if self._session.is_public:
            entries = {at: each for at, each in entries.items() if number_on(at) not in _FOR_OWNERS}
        elif offer := self.offer:
            ask = partial(self._ask, offer.question)
            entries["undo"] = Entry(offer.label, ask, hint=offer.hint, at_the_table=True)
        return Page("top", (say("table.menu"),), entries)

    def _standing(self) -> Lines:
        match = self._session.match
        return match.standing if match else (say("table.no_game"),)

    def _standing_in_full(self) -> Lines:
        match = self._session.match
        return self._standing() + (match.view.answer_in_full if match else ())

    def _volume_page(self) -> Page:
        levels = (
            Entry(
                say("table.volume_is", level=level),
                partial(self._set_volume, level),
                in_force=level == self._session.chosen.volume,
            )
            for level in range(1, LOUDEST + 1)
        )
        speaker = Entry(say("table.speaker"), self._try_a_speaker, risky=True)
        speakers = [speaker] if self._next_card() else []
        chosen = self._session.chosen
        codes = chosen.languages[: len(ROOMS) - FIRST_LANGUAGE + 1]
        languages = (
            Entry(
                invitation("name", code),
                partial(self._set_language, code),
                in_force=code == chosen.language,
                by_next=True,
            )
            for code in codes
        )
        entries = numbered((*levels, *speakers)) | numbered(languages, FIRST_LANGUAGE)
        question = (
            say("table.which_volume"),
            *(say("table.or_a_speaker") for _ in speakers),
            *(invitation("press", code) for code in codes if code != chosen.language),
        )
        return Page("volume", question, entries | {"yes": self._back}, read_out=False)

    def _set_language(self, code: str, now: float) -> Lines:
        self._session.chosen.language = code
        self.close(now)
        return (say("table.language_chosen"),)

    def _try_a_speaker(self, _now: float) -> Lines:
        if card := self._next_card():
            self._session.chosen.sound_card = card
        return (say("table.from_here"),)

    def _set_volume(self, level: int, _now: float) -> Lines:
        self._session.chosen.volume = level
        return say("table.volume_is", level=level), *self._show(self._volume_page())

    def _rolls_page(self) -> Page:
        sources = (
            Entry(
                _SOURCE_LABELS[source],
                partial(self._set_rolls, source),
                in_force=source is self._session.chosen.rolls,
            )
            for source in self._session.chosen.sources
        )
        in_use = self._session.chosen.board
        boards = (
            Entry(label, partial(self._set_board, board), in_force=board == in_use)
            for board, label in _BOARD_LABELS.items()
        )
        phones = [self._phones_entry()] if self._phones.can_be_served else []
        entries = numbered(sources) | numbered((*boards, *phones), first=len(RollSource) + 1)
        return Page("rolls", (say("table.which_rolls"),), entries)

    def _phones_entry(self) -> Entry:
        if self._phones.now is None:
            return Entry(say("table.turn_phones_on"), self._turn_phones_on)
        return Entry(say("table.turn_phones_off"), self._turn_phones_off, at_the_table=True)

    def _turn_phones_on(self, now: float) -> Lines:
        """The screen shows the code for as long as a page is open."""
        self._phones.turn(True, now)
        entries = {"yes": Entry(say("table.carry_on"), self.close)}
        return self._show(Page("phones", (say("table.scan_the_code"),), entries))

    def _turn_phones_off(self, now: float) -> Lines:
        self._phones.turn(False, now)
        return say("table.phones_are_off"), *self.close(now)

    def _set_rolls(self, source: RollSource, now: float) -> Lines:
        self._session.chosen.rolls = source
        self.close(now)
        return say("table.chosen"), _SOURCE_LABELS[source]

    def _set_board(self, board: Board, now: float) -> Lines:
        self._session.move_to(board)
        self.close(now)
        return say("table.chosen"), _BOARD_LABELS[board]

    def _option_entries(self) -> list[Entry]:
        return [
            Entry(self._label(option.name), self._go_to(partial(self._option_page, option)))
            for option in self._session.playing.game.options[:_OPTIONS_ON_TOP]
        ]

    def _option_page(self, option: Option) -> Page:
        game = self._session.playing.game
        chosen, options = self._session.chosen.options_for(game), game.options
        on_the_page = (option, *options[_OPTIONS_ON_TOP:]) if option == options[0] else (option,)
        values = [(each, value) for each in on_the_page for value in each.values]
        values.sort(key=lambda pair: pair[1] in pair[0].later)
        entries = (
            Entry(
                self._label(each.name, value),
                partial(self._set_option, Choose(each.name, value)),
                in_force=value == chosen[each.name],
            )
            for each, value in values
        )
        return Page(option.name, (self._label(option.name),), numbered(entries))

    def _set_option(self, choice: Choose, now: float) -> Lines:
        match = self._session.playing
        self._session.chosen.set_option(match.game, choice.option, choice.value)
        chosen = say("table.chosen"), self._label(choice.option, choice.value)
        try:
            return match.choose(choice) or chosen
        except Refused as not_yet:
            return (*chosen, not_yet.reason)
        finally:
            self.close(now)

    def _label(self, *option_and_value: str) -> Line:
        return say(f"{self._session.playing.game.name}.option_{'_'.join(option_and_value)}")

    def _serve(self, service: Service, now: float) -> Lines:
        return self.lend_to(service.make(), now)

    # The Players page

    def _players_page(self) -> Page:
        view = self._session.playing.view
        entries = numbered([Entry(say("table.skip_turn"), self._skip)])
        if view.juniors is not None:
            juniors = Entry(say("table.juniors"), self._go_to(self._juniors_page))
            entries |= numbered([juniors], first=2)
        records = [Entry(say("table.records"), lambda _now: self._session.tell_the_records())]
        if not self._session.is_public:
            records.append(Entry(say("table.forget"), self._go_to(self._forget_page)))
        entries |= numbered(records, first=3) | {"menu": self._back}
        question, seated = (say("table.players_how"),), view.players or ()
        return Page("players", question, entries, on_buzzer=self._join_or_leave, marked=seated)

    def _join_or_leave(self, player: str) -> Lines:
        is_in = player in (self._session.playing.view.players or ())
        said = self._session.reseat(Seating("leave" if is_in else "join", player))
        return said + self._show(self._players_page())

    def _skip(self, now: float) -> Lines:
        return self._session.reseat(Seating("skip")) + self.close(now)

    def _juniors_page(self) -> Page:
        question, juniors = (say("table.juniors_how"),), self._session.playing.view.juniors or ()
        entries = {"menu": self._back}
        return Page("juniors", question, entries, on_buzzer=self._junior, marked=juniors)

    def _junior(self, player: str) -> Lines:
        """A child who has not joined yet joins as a junior."""
        match = self._session.playing
        said: Lines = ()
        if player not in (match.view.players or ()):
            said = self._session.reseat(Seating("join", player))
        if not (said and player in (match.view.juniors or ())):
            said += self._session.reseat(Seating("junior", player))
        return said + self._show(self._juniors_page())

    def _forget_page(self) -> Page:
        entries = {"yes": Entry(say("table.forget"), self._forget), "no": self._back}
        return Page("forget", (say("table.really_forget"),), entries)

    def _forget(self, now: float) -> Lines:
        self._session.forget_the_records()
        return say("table.forgotten"), *self.close(now)
