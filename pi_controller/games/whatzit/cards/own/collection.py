"""The cards that sticks have brought to a table, in one file that only the table writes.

Each card was checked when it came, so reading thousands takes a moment.
"""

import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_bytes
from pi_controller.games.whatzit.cards.card import Card

_NAME = re.compile(r"cards-[0-9a-f]{8}\.json")
_SIZE_LIMIT = 16 * 2**20


class _Collection(Struct, frozen=True):
    format: Literal[1]
    cards: list[Card]


def is_collection(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def read_collection(path: Path) -> list[Card]:
    data, folder = read_bytes(path, _SIZE_LIMIT), path.absolute().parent
    try:
        stored = msgspec.json.decode(data, type=_Collection, dec_hook=lambda _, name: folder / name)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(
            f"{path}: is damaged ({error}). Take back the last change, or bring the cards again."
        ) from error
    return stored.cards


def collection_file(cards: Iterable[Card]) -> tuple[str, bytes]:
    """Its name, which differs for any other cards, and its data. Give pictures relative paths."""
    in_order = sorted(cards, key=lambda card: card.number)
    data = msgspec.json.encode(_Collection(1, in_order), enc_hook=os.fspath)
    return f"cards-{zlib.crc32(data):08x}.json", data
