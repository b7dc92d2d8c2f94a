"""The table's memory, and the bytes that it is stored as."""

import zlib
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Raw, Struct

from pi_controller.core.chance import Chance
from pi_controller.core.errors import BadInput
from pi_controller.core.files import decode_json
from pi_controller.core.lines import Lines
from pi_controller.table.memory import Memory
from pi_controller.table.records import Records
from pi_controller.table.settings import RollSource

FORMAT: Final = 1
LOUDEST: Final = 5


class SavedMatch(Struct, frozen=True):
    """A game's last state. It is kept when the game ends, for what carries over to the next."""

    state: Raw
    seconds_left: Annotated[float, Meta(ge=0)] | None = None
    last_said: Lines = ()
    abandoned: bool = False
    recorded: bool = False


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


class Save(Struct, frozen=True):
    chance: Chance
    playing: str | None = None
    matches: dict[str, SavedMatch] = {}
    # Undo brings it back, until another game has begun.
    left_behind: LeftBehind | None = None
    # By game: the menu's choices, and the setting that each overrode. It lapses as `rolls` does.
    options: dict[str, dict[str, str]] = {}
    overridden: dict[str, dict[str, str]] = {}
    volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 3
    rolls: RollChoice | None = None
    sound_card: CardChoice | None = None
    # Who played last, in any game.
    players: tuple[str, ...] = ()
    juniors: tuple[str, ...] = ()
    records: dict[str, Records] = {}
    memory: Memory = Memory()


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
