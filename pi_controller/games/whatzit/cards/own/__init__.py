"""Users' own cards. A file is checked whole, so that no card can fail in the middle of a game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Final

from msgspec import Struct

from pi_controller.core import progress
from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import exists
from pi_controller.core.files import write_durably
from pi_controller.core.pictures import SUFFIXES
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.cards.card import Card
from pi_controller.games.whatzit.cards.mistake import Mistake
from pi_controller.games.whatzit.cards.own import numbers
from pi_controller.games.whatzit.cards.own.collection import is_collection, read_collection
from pi_controller.games.whatzit.cards.own.numbers import LEDGER, Entry, entry_of, plain
from pi_controller.games.whatzit.cards.own.picture_files import PictureFinder
from pi_controller.games.whatzit.cards.own.picture_folder import read_folder
from pi_controller.games.whatzit.cards.own.record import LAST_NUMBER, NoCards, Record, make_card
from pi_controller.games.whatzit.cards.own.sheets import read_csv, read_toml, read_workbook
from pi_controller.games.whatzit.settings import CardSettings

CARD_LIMIT = 999
# Numbers below this are kept for the built-in decks. Each file has the next thousand as its own.
NUMBERS_PER_FILE = 1000
READERS: Final = {
    ".toml": read_toml,
    **dict.fromkeys((".csv", ".tsv", ".txt"), read_csv),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), read_workbook),
}

_FAULTS_SHOWN = 20
_COPY_OUT = "Copy the cards into a spreadsheet with the headings answer and layout, and save that."
_SLIDES = "Export each page as a picture, and name each picture after its answer."
# Files that people keep cards in but we cannot read, and how to make one that we can.
_CURES = {
    ".numbers": "is a Numbers file. In Numbers, choose File, Export To, Excel.",
    ".gsheet": "is only a link to Google Sheets. There, choose File, Download, Microsoft Excel.",
    ".pdf": f"is a PDF. {_SLIDES} Or type the cards in a spreadsheet.",
    **dict.fromkeys(
        (".xlsb", ".xltx", ".xlt", ".fods", ".ots", ".et"),
        "is a kind of workbook that we cannot read. Open it, and save it as .xlsx or CSV.",
    ),
    **dict.fromkeys(
        (".docx", ".doc", ".odt", ".pages", ".rtf", ".gdoc"), f"is a document. {_COPY_OUT}"
    ),
    **dict.fromkeys((".pptx", ".ppt", ".odp", ".key", ".gslides"), f"is a presentation. {_SLIDES}"),
    **dict.fromkeys(
        (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"),
        "is a packed folder. Unpack it, and use the files that are in it.",
    ),
}


class Draft(Struct, frozen=True):
    """A card as it was typed, and what came of it. The card's number is 0 if none is written."""

    record: Record
    outcome: Card | Mistake


class OwnCard(Struct, frozen=True):
    card: Card
    file: Path
    # Its file and line, for messages, and its place among that file's cards, from 1.
    source: str
    place: int
    # The number that its file gives it, and the one that a ledger does. 0 is none.
    written: int
    recorded: int = 0

    @property
    def claim(self) -> int:
        """The number that paper may show, or 0 if we know of none."""
        return self.written or self.recorded


def read_own_cards(settings: CardSettings) -> list[OwnCard]:
    own = read_files(settings.files)
    refuse_built_in_numbers(own, settings)
    _warn_of_lost_numbers(own)
    return own


def read_files(files: Sequence[Path]) -> list[OwnCard]:
    """In order, and each with a number of its own."""
    faults: list[str] = []
    own = [each for file in files for each in _cards_in(file, faults)]
    refuse(faults)
    return with_numbers(own, files)


def with_numbers(own: list[OwnCard], files: Sequence[Path]) -> list[OwnCard]:
    """The cards of these files, which so far have only the numbers that are written there."""
    loose = [each for each in own if not is_collection(each.file)]
    if not loose:
        return own
    fixed = [each for each in own if is_collection(each.file)]
    known, held = recorded_for(files), {each.written for each in fixed}
    used = {entry.number for entry in known}
    recorded = numbers.recognised(
        [each.card for each in loose], (entry for entry in known if entry.number not in held)
    )
    loose = [replace(each, recorded=number) for each, number in zip(loose, recorded, strict=True)]
    starts = {file: nth * NUMBERS_PER_FILE for nth, file in enumerate(files, 1)}
    choices = [_choices(each, starts[each.file], used) for each in loose]
    given = numbers.allotted([*((each.written,) for each in fixed), *choices], used)
    return [
        replace(each, card=replace(each.card, number=number))
        for each, number in zip(fixed + loose, given, strict=True)
    ]


def read_drafts(file: Path) -> list[Draft]:
    """Every card of a file or folder, good or bad. Raises `BadInput` if none can be made out."""
    if exists(file) and file.is_dir():
        return checked(_records(file, read_folder), file.absolute())
    return checked(_records(file, _reader_for(file)), file.absolute().parent)


def checked(records: Iterable[Record], folder: Path) -> list[Draft]:
    """`folder` is where their pictures are looked for."""
    pictures, sources = PictureFinder(folder), dict[int, str]()

    def outcome(record: Record) -> Card | Mistake:
        try:
            card = make_card(record, pictures)
        except Mistake as mistake:
            return mistake
        first = sources.setdefault(card.number, record.source)
        if card.number and first != record.source:
            message = f"number {card.number} is taken by {first}. Change one of them."
            return Mistake(message, "number")
        return card

    in_turn = progress.counted("Reading card", list(records))
    return [Draft(record, outcome(record)) for record in in_turn]


def holds_cards(path: Path) -> bool:
    """Whether a file has our headings. It may still have mistakes."""
    try:
        return any(_reader_for(path)(path))
    except BadInput:
        return False


def cure_for(path: Path) -> str | None:
    """What to say after the file's name, or None if it is of no kind that may hold cards."""
    return _CURES.get(path.suffix.lower())


def recorded_for(files: Sequence[Path]) -> list[Entry]:
    """From the ledgers beside these files. That of a table's collection comes first."""
    paths = (
        path for file in sorted(files, key=is_collection, reverse=True) for path in ledgers(file)
    )
    entries = (entry for path in dict.fromkeys(paths) for entry in numbers.read_ledger(path))
    return list(dict.fromkeys(entries))


def ledgers(file: Path) -> list[Path]:
    """A folder has one inside, which is copied with it, and shares one with its neighbours."""
    place = file.resolve() if file.name == ".." else file.absolute()
    return [folder / LEDGER for folder in (place, place.parent) if folder.is_dir()]


def ledgers_to_write(own: Iterable[OwnCard], others: Sequence[Entry] = ()) -> dict[Path, bytes]:
    """What keeps these cards their numbers, and keeps new cards off those of the `others`."""
    by_file: dict[Path, list[OwnCard]] = {}
    for each in own:
        by_file.setdefault(each.file, []).append(each)
    by_ledger: dict[Path, list[OwnCard]] = {}
    for file, its_cards in by_file.items():
        for path in () if is_collection(file) else ledgers(file):
            by_ledger.setdefault(path, []).extend(its_cards)
    writes = {}
    for path, its_cards in by_ledger.items():
        old = numbers.read_ledger(path)
        is_needed = old or any(each.written != each.card.number for each in its_cards)
        outdated = {each.recorded for each in its_cards}
        others_too = [*others, *(entry for entry in old if entry.number not in outdated)]
        new = numbers.updated(others_too, (entry_of(each.card) for each in its_cards))
        if is_needed and new != old:
            writes[path] = numbers.ledger_text(new)
    return writes


def record_numbers(settings: CardSettings) -> None:
    """For cards that are about to be printed or played. Raises `BadInput`."""
    own = read_files(settings.files)
    _warn_of_lost_numbers(own)  # Once the new numbers are noted, nothing shows that they are new.
    for path, data in ledgers_to_write(own).items():
        try:
            write_durably(path, data)
        except OSError as error:
            raise BadInput(
                f"{path}: cannot be written ({error.strerror}), so the cards' numbers may change "
                "when you edit them. Keep the cards in a folder that you can write to."
            ) from error


def print_again(own: OwnCard, number: int, holder: str | None) -> str:
    """For a card that cannot have the number that it claims. `holder` is the answer that has."""
    why = f", since {own.claim} is {holder!r}" if holder else f", not {own.claim}"
    cure = f"Change its number to {number}, and print" if own.written else "Print"
    return f"{own.card.answer!r} is card {number}{why}. {cure} it again."


def refuse_built_in_numbers(own: Iterable[OwnCard], settings: CardSettings) -> None:
    refuse(
        f"{each.source}: number {each.card.number} is kept for the built-in cards. "
        f"Use {NUMBERS_PER_FILE} or more, or set replace = true under [cards]."
        for each in own
        if each.card.number < NUMBERS_PER_FILE and not settings.replace
    )


def refuse(faults: Iterable[str]) -> None:
    """Raises them all at once, if there are any, so that they can be mended in one sitting."""
    lines = list(faults)
    if len(lines) > _FAULTS_SHOWN:
        lines[_FAULTS_SHOWN:] = [f"...and {len(lines) - _FAULTS_SHOWN} more."]
    if lines:
        raise BadInput("\n".join(lines))


def _cards_in(file: Path, faults: list[str]) -> Iterator[OwnCard]:
    """With only the numbers that are written in the file."""
    if is_collection(file):
        for place, card in enumerate(read_collection(file), 1):
            yield OwnCard(card, file, f"card {card.number}", place, card.number)
        return
    for place, draft in enumerate(read_drafts(file), 1):
        if isinstance(draft.outcome, Card):
            yield OwnCard(draft.outcome, file, draft.record.source, place, draft.outcome.number)
        else:
            faults.append(f"{draft.record.source}: {draft.outcome}")


def _warn_of_lost_numbers(own: Sequence[OwnCard]) -> None:
    holders = {each.card.number: each for each in own}
    noted = {plain(each.card.answer): each for each in own if each.recorded}
    for each in own:
        card, twin = each.card, noted.get(plain(each.card.answer), each)
        if each.claim and each.claim != card.number:
            holder = holders[each.claim].card.answer
            warn(f"{each.source}: {print_again(each, card.number, holder)}")
        elif not each.claim and twin.file != each.file:
            # A card is known by its answer, so files that were printed apart gave both one number.
            warn(
                f"{each.source}: {card.answer!r} is card {card.number}, since {twin.recorded} has "
                "that answer too. If you have printed it, print it again."
            )


def _choices(own: OwnCard, start: int, used: set[int]) -> tuple[int, ...]:
    """The numbers that it would take, best first. See `numbers.allotted`."""
    by_place = start + own.place
    return (
        0,  # The first round is for the cards of a collection.
        own.recorded if own.claim == own.recorded else 0,
        own.written,
        own.recorded,
        by_place if by_place not in used and by_place <= LAST_NUMBER else 0,
    )


def _reader_for(path: Path) -> Callable[[Path], Iterator[Record]]:
    if path.suffix.lower() in READERS:
        return READERS[path.suffix.lower()]
    if not exists(path):
        raise BadInput(f"{path}: is not there. Check its name and place.")
    if cure := cure_for(path):
        raise BadInput(f"{path}: {cure}")
    if path.suffix.lower() in SUFFIXES:
        raise BadInput(f"{path}: is one picture. Name the folder that it is in.")
    raise BadInput(
        f"{path}: is not a .csv, .xlsx, .ods or .toml file, or a folder of pictures. "
        "In a spreadsheet, save it as CSV."
    )


def _records(path: Path, read: Callable[[Path], Iterator[Record]]) -> list[Record]:
    progress.doing(f"Reading {path.name}")
    records = list(islice(read(path), CARD_LIMIT + 1))
    if not records:
        raise NoCards(f"{path}: has no cards. Add one, with an answer and a layout.")
    if len(records) > CARD_LIMIT:
        raise BadInput(
            f"{records[-1].source}: is over the limit of {CARD_LIMIT} cards in a file. "
            "Move the rest to another file."
        )
    return records
