"""What one player's phone may do now. The page is drawn from this, and each tap is checked by it.

A phone names the button that it means, so it needs no stand-ins and no picks. Each key also names
its question, so that a tap on a page that is out of date cannot answer the next one.
"""

import zlib
from collections.abc import Iterator
from enum import Enum
from typing import Any

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, ROOMS, Equipment, Glow
from pi_controller.core.events import Guessed, Tapped
from pi_controller.core.lines import Line, Lines
from pi_controller.core.structs import replace
from pi_controller.games.interface import View
from pi_controller.table import play
from pi_controller.table.guesses import Guesses
from pi_controller.table.match import Match
from pi_controller.table.modes import Modes
from pi_controller.table.page import Page
from pi_controller.table.phones import PhoneSeats
from pi_controller.table.scene import Mode, Scene
from pi_controller.table.session import Session


class Role(Enum):
    """JOIN, ROLL and BUZZ are the player's own buzzer."""

    JOIN = "join"
    ROLL = "roll"
    BUZZ = "buzz"
    WAKE = "wake"
    # It is marked while some phone's player has yet to join, and is then made small.
    START = "start"
    SKIP = "skip"
    # What the table is asking for, what else the game would take, and the table's own buttons.
    CHOICE = "choice"
    ASIDE = "aside"
    TOOL = "tool"


class Key(Struct, frozen=True):
    button: str
    role: Role
    question: int = 0
    # What it does, if its name does not say.
    deed: Line | None = None
    # A choice that is in force, or a buzzer that has been heard.
    marked: bool = False
    # The game that it opens.
    game: str | None = None


class Handset(Struct, frozen=True, kw_only=True):
    prompt: Lines = ()
    keys: tuple[Key, ...] = ()
    # The question that a guess may be typed for.
    guess: int | None = None
    # These two are for this player's eyes only.
    answer: str = ""
    wrong_guesses: tuple[str, ...] = ()

    def in_step_with(self, scene: Scene) -> "Handset":
        """Like the screen, it asks nothing during a story, and does not give an ending away."""
        if scene.is_a_story:
            return Handset(keys=(Key("repeat", Role.SKIP), _MENU))
        return Handset(keys=(_REPEAT, _MENU)) if scene.is_short_of_the_end else self


_UNDO, _REPEAT, _MENU = (Key(button, Role.TOOL) for button in ("undo", "repeat", "menu"))
_IDLE = Handset(keys=(Key("repeat", Role.WAKE),))
# The question of the key by which an onlooker joins a game that has begun.
JOIN_LATE = 1


class Handsets:
    def __init__(
        self, session: Session, modes: Modes, phones: PhoneSeats, guesses: Guesses
    ) -> None:
        self._session = session
        self._modes = modes
        self._phones = phones
        self._guesses = guesses

    def by_seat(self, equipment: Equipment) -> dict[str, Handset]:
        """For the seats that phones hold."""
        if not (seats := self._phones.seats):
            return {}
        handsets = self._in_this_mode(seats, equipment)
        return {seat: self._with_their_own(seat, each) for seat, each in handsets.items()}

    def allow(self, move: Tapped | Guessed, equipment: Equipment) -> bool:
        """Any other move is dropped in silence: it is late, or is no business of theirs."""
        seat = move.seat if isinstance(move, Tapped) else move.player
        handset = self.by_seat(equipment).get(seat, Handset())
        if isinstance(move, Tapped):
            return (move.button, move.question) in ((k.button, k.question) for k in handset.keys)
        return handset.guess == move.question and not self._guesses.is_too_soon(move)

    def _in_this_mode(self, seats: frozenset[str], equipment: Equipment) -> dict[str, Handset]:
        match self._modes.mode, self._modes.page:
            case Mode.PLAY, _:
                return _in_play(self._session, equipment, seats)
            case Mode.MENU, Page() as page:
                return {seat: _in_the_menu(page, seat) for seat in seats}
            case Mode.ATTRACT | Mode.STANDBY, _:
                return dict.fromkeys(seats, _IDLE)
        return dict.fromkeys(seats, Handset())

    def _with_their_own(self, seat: str, handset: Handset) -> Handset:
        if handset.guess is not None:
            return replace(handset, wrong_guesses=self._guesses.wrong.get(seat, ()))
        if self._may_join_late(seat):
            return replace(handset, keys=(Key(seat, Role.JOIN, JOIN_LATE), *handset.keys))
        return handset

    def _may_join_late(self, seat: str) -> bool:
        """Where a latecomer finds the code, and in play whenever it would not disturb a race."""
        if (match := self._session.match) is None:
            return False
        mode, page = self._modes.mode, self._modes.page
        is_in_the_menu = mode is Mode.MENU and page is not None and page.name in ("top", "phones")
        is_a_lull = mode is Mode.PLAY and match.timer is None
        return (is_in_the_menu or is_a_lull) and match.has_room_for(seat)


def _in_the_menu(page: Page, seat: str) -> Handset:
    question = _numbered(page.name)
    keys = [
        Key(button, Role.CHOICE, question, entry.label, entry.in_force, entry.game)
        for button, entry in page.entries.items()
        if not entry.at_the_table and button != "menu"
    ]
    if page.on_buzzer:
        keys.insert(0, Key(seat, Role.CHOICE, question, marked=seat in page.marked))
    return Handset(prompt=page.question, keys=(*keys, _REPEAT, replace(_MENU, question=question)))


def _in_play(session: Session, equipment: Equipment, seats: frozenset[str]) -> dict[str, Handset]:
    match, scene = session.playing, play.scene(session, equipment)
    choices, confided = play.choices(session, equipment), match.confided
    view, public = match.view, match.view.public
    question = _numbered(public.game, public.waiting, public.turn, view.turns_played, view.dice)
    # Another player's buzz changes what the table asks, but must not turn this one away.
    race = _numbered(public.game, view.turns_played)

    def keys_of(seat: str) -> Iterator[Key]:
        for button in _open_buttons(scene):
            if seat not in _owners(button, scene, match):
                continue
            if button == "yes" and view.players and match.joining:
                yield Key(button, Role.START, question, marked=not seats.issubset(view.players))
            elif button != seat:
                yield Key(button, _role_of(button, scene, view), question, choices.get(button))
            elif match.joining:
                yield Key(seat, Role.JOIN, question, marked=seat in (view.players or ()))
            elif seat == view.roller:
                yield Key(seat, Role.ROLL, question)
            elif seat in view.owners:
                yield Key(seat, Role.CHOICE, question)
            else:
                yield Key(seat, Role.BUZZ, race, marked=scene.lamps.get(seat) is not Glow.PULSE)
        if "undo" in scene.lamps and seat in _everyone(match):
            yield replace(_UNDO, question=question)

    return {
        seat: _asking(
            scene.prompt,
            Handset(
                keys=(*keys_of(seat), _REPEAT, _MENU),
                guess=race if seat in view.typists else None,
                answer=confided.get(seat, ""),
            ),
        )
        for seat in seats
    }


def _asking(prompt: Lines, handset: Handset) -> Handset:
    """To be told to pick a room would puzzle a player who is only waiting."""
    has_a_part = handset.answer or any(key.role is not Role.TOOL for key in handset.keys)
    return replace(handset, prompt=prompt) if has_a_part else handset


def _open_buttons(scene: Scene) -> list[str]:
    """The table lights what it takes for itself: a die's numbers, and a yes that it borrows."""
    lit = (each for each in scene.lamps if each not in BUZZERS)
    return [each for each in dict.fromkeys((*scene.accepted, *lit)) if each != "undo"]


def _owners(button: str, scene: Scene, match: Match[Any]) -> tuple[str, ...]:
    view = match.view
    if match.over or (button == "yes" and scene.waits_for_yes):
        return _everyone(match)
    if button in view.owners:
        return view.owners[button]
    if button in BUZZERS:
        return (button,)
    return (view.public.turn,) if view.public.turn else _everyone(match)


def _everyone(match: Match[Any]) -> tuple[str, ...]:
    """Once a game has begun, an onlooker has no say in it."""
    return match.view.players if match.view.players and match.under_way else BUZZERS


def _role_of(button: str, scene: Scene, view: View) -> Role:
    is_asked = button in ("yes", "no", *BUZZERS, *(view.ask.among if view.ask else ()))
    is_a_roll = bool(view.dice) and button in ROOMS
    is_urged = scene.lamps.get(button) is Glow.BLINK
    return Role.CHOICE if is_asked or is_a_roll or is_urged else Role.ASIDE


def _numbered(*question: object) -> int:
    return zlib.crc32(repr(question).encode())
