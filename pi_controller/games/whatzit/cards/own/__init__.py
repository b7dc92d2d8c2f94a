"""Users' own cards. A file is checked whole, so that no card can fail in the middle of a game."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists
from pi_controller.games.whatzit.cards.card import Card
from pi_controller.games.whatzit.cards.own.other_formats import cure_for
from pi_controller.games.whatzit.cards.own.picture_files import PictureFinder
from pi_controller.games.whatzit.cards.own.picture_folder import read_folder
from pi_controller.games.whatzit.cards.own.record import Record, make_card
from pi_controller.games.whatzit.cards.own.sheets import read_csv, read_workbook
from pi_controller.games.whatzit.cards.own.tables import read_tables
from pi_controller.games.whatzit.settings import CardSettings

CARD_LIMIT = 999
# Numbers below this are kept for the built-in decks. Each file has the next thousand as its own.
NUMBERS_PER_FILE = 1000

_FAULTS_SHOWN = 20
_READERS = {
    ".toml": read_tables,
    **dict.fromkeys((".csv", ".tsv", ".txt"), read_csv),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), read_workbook),
}


class OwnCard(Struct, frozen=True):
    """`source` is its file and line."""

    card: Card
    source: str


def read_own_cards(settings: CardSettings) -> list[OwnCard]:
    found: dict[int, OwnCard] = {}
    faults = []
    for nth_file, path in enumerate(settings.files, 1):
        is_folder = exists(path) and path.is_dir()
        records = _records(path, read_folder if is_folder else _reader_for(path))
        pictures = PictureFinder(path.absolute() if is_folder else path.absolute().parent)
        for number, record in enumerate(records, nth_file * NUMBERS_PER_FILE + 1):
            try:
                card = make_card(record, number, pictures)
                _check_number(card.number, found, settings)
                found[card.number] = OwnCard(card, record.source)
            except BadInput as fault:
                faults.append(f"{record.source}: {fault}")
    refuse(faults)
    return list(found.values())


def refuse(faults: Iterable[str]) -> None:
    """Raises them all at once, if there are any, so that they can be mended in one sitting."""
    lines = list(faults)
    if len(lines) > _FAULTS_SHOWN:
        lines[_FAULTS_SHOWN:] = [f"...and {len(lines) - _FAULTS_SHOWN} more."]
    if lines:
        raise BadInput("\n".join(lines))


def _reader_for(path: Path) -> Callable[[Path], Iterator[Record]]:
    if path.suffix.lower() in _READERS:
        return _READERS[path.suffix.lower()]
    if not exists(path):
        raise BadInput(f"{path}: is not there. Check its name and place.")
    if cure := cure_for(path):
        raise BadInput(f"{path}: {cure}")
    raise BadInput(
        f"{path}: is not a .csv, .xlsx, .ods or .toml file, or a folder of pictures. "
        "In a spreadsheet, save it as CSV."
    )


def _records(path: Path, read: Callable[[Path], Iterator[Record]]) -> list[Record]:
    records = list(islice(read(path), CARD_LIMIT + 1))
    if not records:
        raise BadInput(f"{path}: has no cards. Add one, with an answer and a layout.")
    if len(records) > CARD_LIMIT:
        raise BadInput(
            f"{records[-1].source}: is over the limit of {CARD_LIMIT} cards in a file. "
            "Move the rest to another file."
        )
    return records


def _check_number(number: int, found: dict[int, OwnCard], settings: CardSettings) -> None:
    if number in found:
        raise BadInput(f"number {number} is taken by {found[number].source}. Change one of them.")
    if number < NUMBERS_PER_FILE and not settings.replace:
        raise BadInput(
            f"number {number} is kept for the built-in cards. Use {NUMBERS_PER_FILE} or more, "
            "or set replace = true under [cards]."
        )
