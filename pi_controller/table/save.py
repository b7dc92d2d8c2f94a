"""What the table keeps, and the bytes that it is stored as."""

import zlib
from collections.abc import Callable, Collection, Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Raw, Struct

from pi_controller.core.chance import Chance
from pi_controller.core.controls import BUZZERS, Board
from pi_controller.core.errors import BadInput
from pi_controller.core.files import decode_json
from pi_controller.core.lines import Line, Lines, say
from pi_controller.games.interface import Result
from pi_controller.table.memory import Memory
from pi_controller.table.settings import RollSource
from pi_controller.table.unread import CameraRecord

FORMAT: Final = 1
LOUDEST: Final = 5
_MOST_TIMES_IN_WORDS = 10


class SavedMatch(Struct, frozen=True):
    """A game's last state. It is kept when the game ends, for what carries over to the next."""

    state: Raw
    seconds_left: Annotated[float, Meta(ge=0)] | None = None
    last_said: Lines = ()
    abandoned: bool = False
    recorded: bool = False


class Records(Struct, frozen=True, omit_defaults=True):
    """The wins and bests of one game."""

    wins: dict[str, int] = {}
    # By kind of game: the lowest score, and the most points.
    bests: dict[str, int] = {}
    points: dict[str, int] = {}

    def adding(self, result: Result | None) -> "Records":
        if result is None or result.winner is None:
            return self
        wins = self.wins | {result.winner: self.wins.get(result.winner, 0) + 1}
        bests = _with_the_best(self.bests, result.kind, result.score, min)
        return Records(wins, bests, _with_the_best(self.points, result.kind, result.points, max))

    def news_of(self, result: Result | None) -> Lines:
        """What there is to say of a result that is not yet among these."""
        if result is None or result.winner is None:
            return ()
        news = []
        if result.score is not None and result.score < self.bests.get(result.kind, 0):
            news.append(say("table.new_best"))
        if result.points is not None and (best := self.points.get(result.kind)) is not None:
            news.append(say("table.new_best") if result.points > best else _most_points(best))
        if result.winner in self.wins:
            news.append(_wins(result.winner, self.wins[result.winner] + 1))
        return tuple(news)

    def told(self, kind: str) -> Iterator[Line]:
        for winner, count in sorted(self.wins.items(), key=lambda entry: -entry[1]):
            yield _wins(winner, count)
        if kind in self.points:
            yield _most_points(self.points[kind])
        if kind in self.bests:
            yield say("table.best_is", turns=self.bests[kind])


def _with_the_best(
    bests: dict[str, int], kind: str, new: int | None, better: Callable[[int, int], int]
) -> dict[str, int]:
    return bests if new is None else bests | {kind: better(new, bests.get(kind, new))}


def _most_points(points: int) -> Line:
    return say("table.most_points_is", points=points)


def _wins(winner: str, count: int) -> Line:
    is_few = count <= _MOST_TIMES_IN_WORDS
    if winner in BUZZERS:
        return say("table.wins_of" if is_few else "table.many_wins_of", player=winner, count=count)
    return say("table.wins_of_all" if is_few else "table.many_wins_of_all", count=count)


class LeftBehind(Struct, frozen=True):
    """A game that one press has replaced with a new one, and its records from before that."""

    game: str
    match: SavedMatch
    records: Records


class RollChoice(Struct, frozen=True):
    """A choice from the menu. It lapses when the setting that it overrode is changed."""

    source: RollSource
    instead_of: RollSource


class CardChoice(Struct, frozen=True):
    """A sound card that was chosen from the menu. It lapses in the same way."""

    card: str
    instead_of: str


class BoardChoice(Struct, frozen=True):
    """A board that was chosen from the menu. It lapses in the same way."""

    board: Board
    instead_of: Board


class PhonesChoice(Struct, frozen=True):
    """Phones were turned on or off from the menu. It lapses in the same way."""

    on: bool
    instead_of: bool


class LanguageChoice(Struct, frozen=True):
    """A language that was chosen from the menu. It lapses in the same way."""

    code: str
    instead_of: str


class Save(Struct):
    """`Session` and `Preferences` change it in place."""

    chance: Chance
    playing: str | None = None
    matches: dict[str, SavedMatch] = {}
    # Undo brings it back, until another game has begun.
    left_behind: LeftBehind | None = None
    # By game: a checksum of the settings that its last match was set up with.
    set_ups: dict[str, int] = {}
    # By game: the menu's choices, and the setting that each overrode. It lapses as `rolls` does.
    options: dict[str, dict[str, str]] = {}
    overridden: dict[str, dict[str, str]] = {}
    # By game: what "play again" keeps of its last match, unless the menu has changed that since.
    kept: dict[str, dict[str, str]] = {}
    volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 3
    rolls: RollChoice | None = None
    sound_card: CardChoice | None = None
    board: BoardChoice | None = None
    language: LanguageChoice | None = None
    phones: PhonesChoice | None = None
    # Who played last, in any game.
    players: tuple[str, ...] = ()
    juniors: tuple[str, ...] = ()
    records: dict[str, Records] = {}
    memory: Memory = Memory()
    camera: CameraRecord = CameraRecord()

    def language_among(self, codes: Collection[str], setting: str) -> str:
        choice = self.language
        stands = choice and choice.instead_of == setting and choice.code in codes
        return choice.code if choice and stands else setting


class _Envelope(Struct):
    format: int
    crc32: int
    table: Raw


def encode(save: Save) -> bytes:
    body = msgspec.json.encode(save)
    return msgspec.json.encode(_Envelope(FORMAT, zlib.crc32(body), Raw(body))) + b"\n"


def decode(data: bytes) -> Save:
    """The checksum catches a worn card's flipped digit, which would still be good JSON."""
    envelope = decode_json(data, _Envelope)
    if envelope.format != FORMAT:
        raise BadInput(f"its format is {envelope.format}, and this release reads {FORMAT}")
    if envelope.crc32 != zlib.crc32(envelope.table):
        raise BadInput("its checksum is wrong")
    return decode_json(envelope.table, Save)
