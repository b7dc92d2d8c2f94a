"""Prints one card file by itself, with its answers, under the numbers that the table will call."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Final

from pi_controller.art.paper.sheets import Document, Page, PrintJob
from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.games.registry import GameSettings, share_of
from pi_controller.games.whatzit.art.rebus.proof import refuse_faults
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.cards.own import read_own_cards
from pi_controller.games.whatzit.kit import (
    advice_for,
    books,
    check_cards,
    loose_cards,
    note_numbers,
)
from pi_controller.games.whatzit.kit.answers import flap_sheet
from pi_controller.games.whatzit.kit.pieces import peephole_pages
from pi_controller.games.whatzit.settings import Sections

# Each is one PDF, so that its answers cannot be left behind. The masks serve for any book.
FORMS: Final[dict[str, Callable[[Sequence[Card], PrintJob], list[Page]]]] = {
    "book": books.own_book,
    "loose": loose_cards,
    "large": books.own_large_book,
    "masks": lambda _, job: [*peephole_pages(job), partial(flap_sheet, job)],
}


def card_file_documents(
    file: Path, forms: Iterable[str], job: PrintJob, settings: GameSettings | None = None
) -> list[Document]:
    """For `write_documents`, which notes the cards' numbers beside the file as it checks them.

    The other card files that `settings` names keep their numbers. Raises `BadInput`.
    """
    table = share_of(settings, Sections).cards
    file = next((each for each in table.files if each.resolve() == file.resolve()), file)
    table = replace(table, files=tuple(dict.fromkeys((*table.files, file))))
    own = [each for each in read_own_cards(table) if each.file == file]
    refuse_faults(own)
    cards = [each.card for each in own if each.card.suits(table.colour and job.colour)]
    if not cards:
        raise BadInput(f"{file}: every card needs colour, so none is left. Print it in colour.")
    cards.sort(key=lambda card: card.number)
    name = file.resolve().name if file.is_dir() else file.resolve().stem

    @cache
    def check() -> None:
        check_cards(cards)
        note_numbers(table)

    return [Document(f"{name}-{form}", name, FORMS[form](cards, job), check) for form in forms]


def card_file_advice(file: Path, job: PrintJob, settings: GameSettings) -> str:
    return advice_for(replace(share_of(settings, Sections).cards, files=(file,)), job)
