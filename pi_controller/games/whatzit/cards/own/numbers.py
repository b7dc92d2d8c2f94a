"""Gives an owner's cards their numbers, and keeps each with its card for good.

Paper and the table's history know a card only by its number, but most owners write none. So a
ledger beside the cards notes which card has which. A card that has gone keeps its entry: no new
card is given its number, and it gets that back if it returns.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists, folded
from pi_controller.core.files import decode_json, read_bytes
from pi_controller.games.whatzit.cards.card import Card
from pi_controller.games.whatzit.cards.own.record import LAST_NUMBER

LEDGER: Final = "card-numbers.json"
FIRST_NUMBER: Final = 1001

_SIZE_LIMIT = 8 * 2**20


class Entry(Struct, frozen=True):
    """What a card is known by. The number is 0 until it has one."""

    number: Annotated[int, Meta(ge=0, le=LAST_NUMBER)]
    answer: str
    # Its layout, or the name of its picture's file.
    puzzle: str


class _Ledger(Struct, frozen=True):
    format: Literal[1]
    cards: list[Entry]


# What two entries must share to be the same card, from the surest sign to the weakest.
_LIKENESSES: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (entry.number, plain(entry.answer), entry.puzzle),
    lambda entry: (plain(entry.answer), entry.puzzle),
    lambda entry: (entry.number, plain(entry.answer)),
    lambda entry: (entry.number, entry.puzzle),
    lambda entry: plain(entry.answer),
)


def entry_of(card: Card) -> Entry:
    return Entry(card.number, card.answer, card.picture.name if card.picture else card.layout)


def plain(answer: str) -> str:
    return folded(answer).rstrip(".!?")


def recognised(cards: Sequence[Card], known: Iterable[Entry]) -> list[int]:
    """The number that each card is known by, or 0. No entry stands for two cards."""
    numbers = [0] * len(cards)
    left = list(known)
    strangers = dict(enumerate(map(entry_of, cards))) if left else {}
    for likeness in _LIKENESSES:
        if not (strangers and left):
            break
        alike: defaultdict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in left:
            alike[likeness(entry)].append(entry)
        found = set()
        for place, stranger in list(strangers.items()):
            if twins := alike.get(likeness(stranger)):
                entry = twins.popleft()
                found.add((entry.number, entry.answer))
                numbers[place] = entry.number
                del strangers[place]
        # Two ledgers may note one card, and call its picture by different names.
        left = [entry for entry in left if (entry.number, entry.answer) not in found]
    return numbers


def allotted(choices: Sequence[Sequence[int]], once_used: Collection[int]) -> list[int]:
    """A different number for each card. Every first choice comes before any second; 0 is a pass.

    A card whose choices are all taken gets the lowest number that has never been used.
    """
    numbers, taken = [0] * len(choices), {0}
    for this_round in zip_longest(*choices, fillvalue=0):
        for place, choice in enumerate(this_round):
            if not numbers[place] and choice not in taken:
                taken.add(choice)
                numbers[place] = choice
    free = [number for number in range(FIRST_NUMBER, LAST_NUMBER + 1) if number not in taken]
    if numbers.count(0) > len(free):
        raise BadInput(
            f"That is over the limit of {LAST_NUMBER - FIRST_NUMBER + 1} cards of your own. "
            "Remove some."
        )
    spare = iter(sorted(free, key=once_used.__contains__))
    return [number or next(spare) for number in numbers]


def read_ledger(path: Path) -> list[Entry]:
    if not exists(path):
        return []
    data = read_bytes(path, _SIZE_LIMIT)
    try:
        return decode_json(data, _Ledger).cards
    except BadInput as error:
        raise BadInput(
            f"{path}: {error}. Put a good copy in its place. Or delete it, and print the cards "
            "again, since their numbers may change."
        ) from error


def updated(ledger: Iterable[Entry], entries: Iterable[Entry]) -> list[Entry]:
    """Each of the entries takes the place of one with its number, or one for the very same card."""
    new = {entry.number: entry for entry in entries}
    cards = {(entry.answer, entry.puzzle) for entry in new.values()}
    old = {entry.number: entry for entry in ledger if (entry.answer, entry.puzzle) not in cards}
    return sorted((old | new).values(), key=lambda entry: entry.number)


def ledger_text(entries: list[Entry]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_Ledger(1, entries)), indent=1) + b"\n"
