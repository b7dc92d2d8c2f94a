"""What a stick does to the table's cards: it adds some, changes some, and removes those it lists.

The cards that sticks bring are kept as one collection, which the settings name among their card
files. A file that the owner put beside the settings stays theirs to edit, until a stick changes or
removes one of its cards. Then it joins the collection, as do files that earlier releases kept.
"""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import exists
from pi_controller.core.files import read_text
from pi_controller.core.pictures import load_picture, on_background
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus.proof import refuse_faults
from pi_controller.games.whatzit.cards import Card, CardSettings, own
from pi_controller.games.whatzit.cards.own import NUMBERS_PER_FILE, OwnCard, numbers
from pi_controller.games.whatzit.cards.own.collection import collection_file, is_collection
from pi_controller.games.whatzit.cards.own.numbers import LEDGER, Entry, entry_of
from pi_controller.stick.cards import PICTURES, listed_as, listing

EVERY_CARD: Final = "all"

# A little more than is printed. At about 130 KiB a photograph, a year of a class's fit on a card.
_LONGEST_SIDE, _JPEG_QUALITY = 1024, 82
_LIST_LIMIT = 512 * 1024
_SPAN = r"([0-9]{1,4})(?: *(?:-|\u2013|to) *([0-9]{1,4}))?"
_TAKEN_OVER = (
    "is no longer read, since a stick has changed or removed some of its cards. "
    "The table keeps the others. To change them, bring them on a stick."
)


class Tally(Struct, frozen=True):
    """Lines for the report, one a card."""

    added: list[str] = []
    changed: list[str] = []
    removed: list[str] = []
    # Paper shows another number than the table's.
    to_print_again: list[str] = []
    # It may: a card that comes with no number could have been printed, and its ledger left behind.
    to_compare: bool = False


class CardRequest(Struct, frozen=True):
    """What a stick asks for."""

    stick: Path
    card_files: Sequence[Path]
    # It need not exist.
    remove_file: Path
    # As they are once the stick's settings are added to the table's.
    settings: CardSettings


class CardChange(Struct, frozen=True):
    tally: Tally
    changes_nothing: bool
    # Why the table cannot read some of its own files, which it would drop.
    faults: list[str]
    # Those that stay the owner's to edit, and a line for the report about each that does not.
    files_that_stay: set[Path]
    files_taken_over: list[str]
    # Its file's name and data, if it has any cards.
    collection: tuple[str, bytes] | None
    # The source of each that the table lacks.
    new_pictures: dict[Path, Path]
    pictures_on_the_stick: list[Path]
    ledger: bytes
    # So that whatever is printed from the stick has the table's numbers.
    sticks_ledgers: dict[Path, bytes]


class _Arrival(NamedTuple):
    """A card as the stick has it, and as the table would keep it, with the number written on it."""

    read: OwnCard
    card: Card


class _Outcome(NamedTuple):
    """The table's cards by their numbers, before and after."""

    before: dict[int, Card]
    after: dict[int, Card]
    # The numbers of those that stay, changed or not.
    staying: set[int]
    # Every card on the stick, with the table's number for it.
    brought: list[tuple[OwnCard, int]]
    # Every card that the table or the stick has had until now.
    known: list[Entry]


def change_of(present: Sequence[Path], folder: Path, request: CardRequest) -> CardChange:
    """The table has the `present` files, and keeps what sticks bring in `folder`.

    Raises `BadInput` unless every card on the stick is fit to play.
    """
    had, faults = _readable(present)
    files = list(dict.fromkeys(each.file for each in had))
    known = numbers.updated(
        [*numbers.read_ledger(folder / LEDGER), *own.recorded_for(files)],
        (entry_of(each.card) for each in had),
    )
    cards, sources = _as_kept(had, folder)
    before = {card.number: card for card in cards}
    listed, lists_all = _to_remove(request.remove_file, known)
    # The stick may yet bring again a card whose file goes.
    named = set() if lists_all else set(request.settings.files)
    left = {each.card.number for each in had if each.file in named} - listed

    brought = _checked(request)
    cards, new_sources = _as_kept(brought, folder)
    arrivals = [
        _Arrival(each, replace(card, number=each.written))
        for each, card in zip(brought, cards, strict=True)
    ]
    outcome = _outcome(before, left, listed, known, arrivals, request)

    owners = {file for file in files if not file.is_relative_to(folder)}
    altered = {number for number, card in before.items() if outcome.after.get(number) != card}
    taken_over = {e.file for e in had if is_collection(e.file) or e.card.number in altered} & owners
    staying = owners - taken_over
    apart = {each.card.number for each in had if each.file in staying}
    collected = [card for number, card in outcome.after.items() if number not in apart]
    entries = numbers.updated(outcome.known, map(entry_of, collected))
    numbered = (replace(each, card=replace(each.card, number=n)) for each, n in outcome.brought)
    return CardChange(
        tally=_tally(outcome),
        changes_nothing=outcome.after == before and not faults,
        faults=faults,
        files_that_stay=staying,
        files_taken_over=[f"{file}: {_TAKEN_OVER}" for file in sorted(taken_over)],
        collection=collection_file(collected) if collected else None,
        # A picture that the table has lost is mended by the stick that brings it again.
        new_pictures=_lacking(collected, folder, sources | new_sources),
        pictures_on_the_stick=[each.card.picture for each in brought if each.card.picture],
        ledger=numbers.ledger_text(entries),
        sticks_ledgers=own.ledgers_to_write(numbered, entries),
    )


def shrunk(picture: Path) -> bytes:
    """Raises `BadInput`."""
    image = on_background(load_picture(picture, _LONGEST_SIDE), "white")
    image.save(data := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, optimize=True)
    return data.getvalue()


def _readable(files: Sequence[Path]) -> tuple[list[OwnCard], list[str]]:
    """The cards, and why any file is left out. A stick is how a closed box gets rid of that."""
    with suppress(BadInput):
        return own.read_files(files), []
    good, faults = [], []
    for file in files:
        try:
            own.read_files([file])
            good.append(file)
        except BadInput as fault:
            faults.append(str(fault))
    return own.read_files(good), faults


def _checked(request: CardRequest) -> list[OwnCard]:
    """The stick's cards."""
    # A collection is read on trust.
    own.refuse(
        f"{file}: is a table's own file. Bring the cards that it was made from."
        for file in request.card_files
        if is_collection(file)
    )
    brought = own.read_files(request.card_files)
    own.refuse(
        f"{each.source}: the picture is not on the stick. Put it there."
        for each in brought
        if each.card.picture and not each.card.picture.resolve().is_relative_to(request.stick)
    )
    own.refuse_built_in_numbers(brought, request.settings)
    refuse_faults(brought)
    return brought


def _to_remove(file: Path, known: list[Entry]) -> tuple[set[int], bool]:
    """The numbers that it lists, and whether it asks for every card to go.

    Each line has an answer, or numbers and spans of them, or is copied from a listing.
    """
    if not exists(file):
        return set(), False
    by_name: defaultdict[str, list[int]] = defaultdict(list)
    for entry in known:
        for name in entry.answer, listed_as(entry):
            by_name[numbers.plain(name)].append(entry.number)
    known_numbers = {entry.number for entry in known}
    listed, lists_all = set[int](), False
    for line_number, line in enumerate(read_text(file, _LIST_LIMIT).split("\n"), 1):
        if (name := numbers.plain(line)) == EVERY_CARD:
            lists_all = True
        elif named := by_name.get(name) or _numbers_in(name, known_numbers):
            listed.update(named)
        elif name:
            raise BadInput(
                f"{file}, line {line_number}: the table has had no card {line[:80]!r} of "
                "yours. Give a number or an answer from cards.txt in this report."
            )
    return listed, lists_all


def _numbers_in(line: str, known: set[int]) -> list[int]:
    """None at all, unless each number or span on the line holds a known one."""
    if not re.fullmatch(rf"(?:{_SPAN}[,; ]*+)++", line):
        return []
    spans = (range(int(first), int(last or first) + 1) for first, last in re.findall(_SPAN, line))
    found = [known.intersection(span) for span in spans]
    return [number for each in found for number in each] if all(found) else []


def _as_kept(read: Sequence[OwnCard], folder: Path) -> tuple[list[Card], dict[Path, Path]]:
    """The cards with their pictures' names in `folder`, and the source of each of those."""
    pictures = [each.card.picture for each in read if each.card.picture]
    names = {picture: _stored_as(picture, folder) for picture in dict.fromkeys(pictures)}
    cards = [replace(e.card, picture=e.card.picture and names[e.card.picture]) for e in read]
    return cards, {names[picture]: picture for picture in pictures}


def _stored_as(picture: Path, folder: Path) -> Path:
    """It is named by what it holds, so that none is shrunk or stored twice."""
    if picture.parent == folder / PICTURES:
        return Path(PICTURES, picture.name)
    with picture.open("rb") as file:
        return Path(PICTURES, f"{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}.jpg")


def _lacking(cards: list[Card], folder: Path, sources: dict[Path, Path]) -> dict[Path, Path]:
    names = sorted({card.picture for card in cards if card.picture})
    return {folder / name: sources[name] for name in names if not (folder / name).exists()}


def _outcome(
    before: dict[int, Card],
    left: set[int],
    listed: set[int],
    known: list[Entry],
    brought: list[_Arrival],
    request: CardRequest,
) -> _Outcome:
    """Numbers the stick's cards, and adds them to those that are `left` after the removals."""
    originals = _originals(brought)
    places = sorted(set(originals))
    arrivals = [brought[place] for place in places]
    recorded = {each.read.recorded for each in arrivals}
    # These may be on paper too, so their numbers are not free.
    absent = [each for each in own.recorded_for(request.card_files) if each.number not in recorded]
    known = numbers.updated(absent, known)
    known_as = _recognised([each.card for each in arrivals], before, known, absent)
    # The built-in cards want these numbers back, so the owner's must move.
    low = set() if request.settings.replace else {n for n in known_as if n < NUMBERS_PER_FILE}
    known_as = [0 if number in low else number for number in known_as]
    staying = (left - low) | ((before.keys() & known_as) - listed)
    # A list may stay on the stick, and would then remove a newcomer with one of its numbers.
    given = _allotted(arrivals, known_as, staying | listed, known)
    kept = {number: card for number, card in before.items() if number in staying}
    after = kept | _taken_in(dict(zip(given, arrivals, strict=True)), kept, listed)
    by_place = dict(zip(places, given, strict=True))
    numbered = [(each.read, by_place[at]) for each, at in zip(brought, originals, strict=True)]
    return _Outcome(before, after, staying, numbered, known)


def _originals(brought: list[_Arrival]) -> list[int]:
    """The place of each card, or of the one in an earlier file that it is a copy of."""
    firsts: dict[Entry, int] = {}
    places = []
    for place, (each, card) in enumerate(brought):
        first = firsts.setdefault(entry_of(card), place)
        original = brought[first]
        # One that has been printed under a number of its own is a card of its own.
        is_copy = original.read.file != each.file and not each.recorded
        if is_copy and original.card != card:
            warn(
                f"{each.source}: is skipped, since {original.read.source} has the same puzzle "
                "and answer. Keep only the one that you want."
            )
        places.append(first if is_copy else place)
    return places


def _recognised(
    cards: list[Card], before: dict[int, Card], known: list[Entry], absent: list[Entry]
) -> list[int]:
    """Never as a card that the stick counts as another, although it may share that one's answer."""
    puzzles = {entry_of(card).puzzle for card in cards}
    others = {(entry.number, entry.answer) for entry in absent}
    gone = [entry for entry in known if entry.number not in before]
    candidates = (
        entry
        for entry in (*map(entry_of, before.values()), *gone)
        if entry.puzzle in puzzles or (entry.number, entry.answer) not in others
    )
    return numbers.recognised(cards, candidates)


def _allotted(
    arrivals: list[_Arrival], known_as: list[int], held: set[int], known: list[Entry]
) -> list[int]:
    """A number that is `held` goes only to the card that is known by it."""
    used = {entry.number for entry in known}
    choices = [
        (0, number, each.claim, 0 if each.card.number in used else each.card.number)
        for (each, _), number in zip(arrivals, known_as, strict=True)
    ]
    holders = [(number,) for number in held - set(known_as)]
    return numbers.allotted(choices + holders, used)[: len(arrivals)]


def _taken_in(
    arrivals: dict[int, _Arrival], kept: dict[int, Card], listed: set[int]
) -> dict[int, Card]:
    puzzles = {entry_of(card).puzzle: card for card in kept.values()}
    taken = {}
    for number, (each, card) in arrivals.items():
        if number in listed:
            warn(
                f"{each.source}: {card.answer!r} is not taken, since it is listed among the "
                "cards to remove. Delete it from that list, or from here."
            )
            continue
        taken[number] = replace(card, number=number)
        if number not in kept and (twin := puzzles.get(entry_of(card).puzzle)):
            warn(
                f"{each.source}: is a new card, with the same puzzle as card {twin.number}, "
                f"{twin.answer!r}. If that one is wrong, list it among the cards to remove."
            )
    return taken


def _tally(outcome: _Outcome) -> Tally:
    before, after, staying = outcome.before, outcome.after, outcome.staying
    brought = [(each, number) for each, number in outcome.brought if number in after]
    holders = {number: card.answer for number, card in after.items()}
    return Tally(
        added=listing(card for n, card in after.items() if n not in staying),
        changed=listing(after[n] for n in staying if after[n] != before[n]),
        removed=listing(card for n, card in before.items() if n not in staying),
        to_print_again=[
            f"{each.source}: {own.print_again(each, number, holders.get(each.claim))}"
            for each, number in brought
            if each.claim not in (0, number)
        ],
        to_compare=not all(each.claim for each, _ in brought),
    )
