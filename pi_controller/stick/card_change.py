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
from functools import cache
from pathlib import Path
from typing import Final

from msgspec import Struct

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.files import read_text
from pi_controller.core.pictures import load_picture, on_background
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus.proof import refuse_faults
from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards, own
from pi_controller.games.whatzit.cards.own import NUMBERS_PER_FILE, OwnCard, numbers
from pi_controller.games.whatzit.cards.own.collection import collection_file, is_collection
from pi_controller.games.whatzit.cards.own.numbers import LEDGER, Entry, entry_of
from pi_controller.settings import Settings
from pi_controller.stick.cards import card_settings, listed_as, listing
from pi_controller.stick.changes import PICTURES

EVERY_CARD: Final = "all"

# A little more than is printed. At about 130 KiB a photograph, a year of a class's fit on a card.
_LONGEST_SIDE, _JPEG_QUALITY = 1024, 82
_LIST_LIMIT = 512 * 1024
_SPAN = r"([0-9]{1,4})(?: *(?:-|\u2013|to) *([0-9]{1,4}))?"


class Tally(Struct, frozen=True):
    """Lines for the report, one a card."""

    added: list[str] = []
    changed: list[str] = []
    removed: list[str] = []
    # Paper shows another number than the table's.
    to_print_again: list[str] = []
    # It may: a card that comes with no number could have been printed, and its ledger left behind.
    to_compare: bool = False


class CardChange:
    """Remove cards first, and then `bring` the stick's."""

    def __init__(self, present: Sequence[Path], folder: Path) -> None:
        """`folder` is where the table keeps what sticks bring."""
        self._folder = folder
        self._stored_as = cache(_stored_as)
        # The source of each picture, by its name in `folder`.
        self._sources: dict[Path, Path] = {}
        self._own, self.faults = _readable(present)
        files = list(dict.fromkeys(each.file for each in self._own))
        self._known = numbers.updated(
            [*numbers.read_ledger(folder / LEDGER), *own.recorded_for(files)],
            (entry_of(each.card) for each in self._own),
        )
        self._before = {each.card.number: self._as_kept(each.card) for each in self._own}
        self._after = dict(self._before)
        # The numbers of the cards that stay, changed or not, and those that a list names.
        self._staying = set(self._before)
        self._listed: set[int] = set()
        self._brought: list[tuple[OwnCard, int]] = []

    def bring(self, files: Sequence[Path], stick: Path, settings: CardSettings) -> None:
        """Raises `BadInput` unless every card is fit to play."""
        # A collection is read on trust.
        own.refuse(
            f"{file}: is a table's own file. Bring the cards that it was made from."
            for file in files
            if is_collection(file)
        )
        brought = own.read_files(files)
        own.refuse(
            f"{each.source}: the picture is not on the stick. Put it there."
            for each in brought
            if each.card.picture and not each.card.picture.resolve().is_relative_to(stick)
        )
        own.refuse_built_in_numbers(brought, settings)
        refuse_faults(brought)
        cards = [replace(self._as_kept(each.card), number=each.written) for each in brought]
        originals = _originals(brought, cards)
        arrivals = {at: (brought[at], cards[at]) for at in sorted(set(originals))}
        given = self._numbers_for(arrivals, own.recorded_for(files), settings)
        self._brought = [(each, given[at]) for each, at in zip(brought, originals, strict=True)]
        self._take_in({number: arrivals[place] for place, number in given.items()})

    def remove_listed(self, file: Path) -> None:
        """Each line has an answer, or numbers and spans of them, or is copied from a listing."""
        by_name: defaultdict[str, list[int]] = defaultdict(list)
        for entry in self._known:
            for name in entry.answer, listed_as(entry):
                by_name[numbers.plain(name)].append(entry.number)
        known = {entry.number for entry in self._known}
        for line_number, line in enumerate(read_text(file, _LIST_LIMIT).split("\n"), 1):
            if (name := numbers.plain(line)) == EVERY_CARD:
                self.remove_files({each.file for each in self._own})
            elif named := by_name.get(name) or _numbers_in(name, known):
                self._listed.update(named)
                self._staying.difference_update(named)
            elif name:
                raise BadInput(
                    f"{file}, line {line_number}: the table has had no card {line[:80]!r} of "
                    "yours. Give a number or an answer from cards.txt in this report."
                )

    def remove_files(self, files: set[Path]) -> None:
        """The stick may yet bring some of their cards again."""
        self._staying -= {each.card.number for each in self._own if each.file in files}

    @property
    def changes_nothing(self) -> bool:
        return self._after == self._before and not self.faults

    @property
    def pictures_on_the_stick(self) -> list[Path]:
        return [each.card.picture for each, _ in self._brought if each.card.picture]

    def files_that_stay(self) -> set[Path]:
        """Those that stay the owner's to edit."""
        files = {each.file for each in self._own if not each.file.is_relative_to(self._folder)}
        for each in self._own:
            number = each.card.number
            if is_collection(each.file) or self._after.get(number) != self._before[number]:
                files.discard(each.file)
        return files

    def files_taken_over(self) -> list[str]:
        files = {each.file for each in self._own} - self.files_that_stay()
        return [
            f"{file}: is no longer read, since a stick has changed or removed some of its cards. "
            "The table keeps the others. To change them, bring them on a stick."
            for file in sorted(files)
            if not file.is_relative_to(self._folder)
        ]

    def collection(self) -> tuple[str, bytes] | None:
        """Its file's name and data, if it has any cards."""
        return collection_file(cards) if (cards := self._collected()) else None

    def new_pictures(self) -> dict[Path, Path]:
        """The source of each that the table lacks."""
        names = {card.picture for card in self._collected() if card.picture}
        paths = {self._folder / name: self._sources[name] for name in sorted(names)}
        return {path: source for path, source in paths.items() if not path.exists()}

    def ledger(self) -> bytes:
        return numbers.ledger_text(self._entries())

    def sticks_ledgers(self) -> dict[Path, bytes]:
        """So that whatever is printed from the stick has the table's numbers."""
        kept = (replace(each, card=replace(each.card, number=n)) for each, n in self._brought)
        return own.ledgers_to_write(kept, self._entries())

    def tally(self) -> Tally:
        before, after, staying = self._before, self._after, self._staying
        brought = [(each, number) for each, number in self._brought if number in after]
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

    def _as_kept(self, card: Card) -> Card:
        """With its picture named by what it holds, so that none is shrunk or stored twice."""
        if card.picture is None:
            return card
        is_stored = card.picture.parent == self._folder / PICTURES
        name = Path(PICTURES, card.picture.name) if is_stored else self._stored_as(card.picture)
        # One that the card has lost is mended by the stick that brings it again.
        self._sources[name] = card.picture
        return replace(card, picture=name)

    def _numbers_for(
        self, arrivals: dict[int, tuple[OwnCard, Card]], ledger: list[Entry], settings: CardSettings
    ) -> dict[int, int]:
        """`ledger` is the stick's. Also notes which of the table's cards are among the arrivals."""
        recorded = {each.recorded for each, _ in arrivals.values()}
        # These may be on paper too, so their numbers are not free.
        absent = [entry for entry in ledger if entry.number not in recorded]
        self._known = numbers.updated(absent, self._known)
        cards = [card for _, card in arrivals.values()]
        known = numbers.recognised(cards, self._candidates_for(cards, absent))
        if not settings.replace:
            # The built-in cards want these numbers back, so the owner's must move.
            low = {number for number in known if number < NUMBERS_PER_FILE}
            self._staying -= low
            known = [0 if number in low else number for number in known]
        self._staying |= (self._before.keys() & known) - self._listed
        used = {entry.number for entry in self._known}
        wishes = [
            (0, known_as, each.claim, 0 if each.card.number in used else each.card.number)
            for (each, _), known_as in zip(arrivals.values(), known, strict=True)
        ]
        # A list may stay on the stick, and would then remove a newcomer with one of its numbers.
        held = [(number,) for number in (self._staying | self._listed) - set(known)]
        return dict(zip(arrivals, numbers.allotted(wishes + held, used), strict=False))

    def _candidates_for(self, cards: list[Card], absent: list[Entry]) -> list[Entry]:
        """Not a card that the stick counts as another, although it may share an answer with one."""
        puzzles = {entry_of(card).puzzle for card in cards}
        others = {(entry.number, entry.answer) for entry in absent}
        present = [entry_of(card) for card in self._before.values()]
        gone = [entry for entry in self._known if entry.number not in self._before]
        return [
            entry
            for entry in present + gone
            if entry.puzzle in puzzles or (entry.number, entry.answer) not in others
        ]

    def _take_in(self, arrivals: dict[int, tuple[OwnCard, Card]]) -> None:
        self._after = {n: card for n, card in self._before.items() if n in self._staying}
        puzzles = {entry_of(card).puzzle: card for card in self._after.values()}
        for number, (each, card) in arrivals.items():
            if number in self._listed:
                warn(
                    f"{each.source}: {card.answer!r} is not taken, since it is listed among the "
                    "cards to remove. Delete it from that list, or from here."
                )
                continue
            self._after[number] = replace(card, number=number)
            if number not in self._staying and (twin := puzzles.get(entry_of(card).puzzle)):
                warn(
                    f"{each.source}: is a new card, with the same puzzle as card {twin.number}, "
                    f"{twin.answer!r}. If that one is wrong, list it among the cards to remove."
                )

    def _collected(self) -> list[Card]:
        staying = self.files_that_stay()
        apart = {each.card.number for each in self._own if each.file in staying}
        return [card for number, card in self._after.items() if number not in apart]

    def _entries(self) -> list[Entry]:
        return numbers.updated(self._known, map(entry_of, self._collected()))


def count_left_out(old: Settings, new: Settings) -> int:
    """How many more cards, built in or not, the new settings would keep out of play."""
    chosen = card_settings(new)
    if (as_before := replace(card_settings(old), files=chosen.files)) != chosen:
        with suppress(BadInput):
            return len(set(load_cards(as_before)) - set(load_cards(chosen)))
    return 0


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


def _numbers_in(line: str, known: set[int]) -> list[int]:
    """None at all, unless each number or span on the line holds a known one."""
    if not re.fullmatch(rf"(?:{_SPAN}[,; ]*+)++", line):
        return []
    spans = (range(int(first), int(last or first) + 1) for first, last in re.findall(_SPAN, line))
    found = [known.intersection(span) for span in spans]
    return [number for each in found for number in each] if all(found) else []


def _stored_as(picture: Path) -> Path:
    with picture.open("rb") as file:
        return Path(PICTURES, f"{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}.jpg")


def _originals(brought: Sequence[OwnCard], cards: Sequence[Card]) -> list[int]:
    """The place of each card, or of the one in an earlier file that it is a copy of."""
    firsts: dict[Entry, int] = {}
    places = []
    for place, (each, card) in enumerate(zip(brought, cards, strict=True)):
        first = firsts.setdefault(entry_of(card), place)
        # One that has been printed under a number of its own is a card of its own.
        is_copy = brought[first].file != each.file and not each.recorded
        if is_copy and cards[first] != card:
            warn(
                f"{each.source}: is skipped, since {brought[first].source} has the same puzzle "
                "and answer. Keep only the one that you want."
            )
        places.append(first if is_copy else place)
    return places
