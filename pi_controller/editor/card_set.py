"""The cards that are being written, which are saved at each change, and can be taken back.

The teacher's own file is only ever read. The work is kept in a file beside it, which is read
again before each change, so that what another program or tab has done is never overwritten.
"""

import time
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from pi_controller.core.errors import BadInput, noting_warnings
from pi_controller.core.file_names import exists, names_in
from pi_controller.core.files import read_bytes, write_durably
from pi_controller.core.structs import replace
from pi_controller.editor import card_file
from pi_controller.editor.sketch import Sketch, finished
from pi_controller.games.whatzit.cards import Card, CardSettings, own
from pi_controller.games.whatzit.cards.card import DECKS
from pi_controller.games.whatzit.cards.own import CARD_LIMIT, numbers
from pi_controller.games.whatzit.cards.own.record import SIZE_LIMIT, NoCards

Sketches: TypeAlias = Mapping[int, Sketch]
# What each file holds. None stands for no file.
Files: TypeAlias = Mapping[Path, bytes | None]

STEPS_KEPT: Final = 1000
# Typing that goes on with no longer a pause is taken back as one step.
_PAUSE_SECONDS = 1.5


class Step(Struct, frozen=True):
    """How things stood on the other side of a change, and the card to show there."""

    what: str
    number: int | None
    sketches: Sketches
    files: Files = {}


class CardSet:
    def __init__(self, given: Path) -> None:
        """Raises `BadInput` if the file cannot be read. Nothing is written until a change."""
        given = given.resolve()
        self.file = _file_for(given)
        self.folder = self.file.parent
        # For the photographs and recordings.
        self.annex = self.file.with_name(f"{self.file.stem} files")
        self.source = given if given != self.file and exists(given) else None
        self.sketches: Sketches = {}
        self.notices: list[str] = []
        self.past, self.future = deque[Step](maxlen=STEPS_KEPT), deque[Step]()
        self._cards: dict[Sketch, Card | None] = {}
        self._taken: Collection[str] = ()
        self._on_disk: bytes | None = None
        self._is_hand_edited = False
        self._source_as_read: object = None
        # The source's cards and warnings, while we are unable to save them.
        self._unsaved: tuple[list[Sketch], list[str]] | None = None
        self._typing: tuple[object, float] = None, 0
        if not self.folder.is_dir():
            raise BadInput(f"{self.folder}: is not a folder. Check its name and place.")
        self._read_file()
        if self._on_disk:
            self.refresh()
        else:
            with suppress(NoCards):
                self._read_source()
        if not (self.sketches or self.source) and given != self.file:
            self.notices.append(f"There is no {given.name}, so this is a new set of cards.")

    def card(self, sketch: Sketch) -> Card | None:
        """None until it is fit to play."""
        return self._cards[sketch] if sketch in self._cards else self.check(sketch)

    def check(self, sketch: Sketch) -> Card | None:
        """The same afresh, since its picture may have come or gone."""
        outcome = finished(sketch, self.folder)
        self._cards[sketch] = card = outcome if isinstance(outcome, Card) else None
        return card

    def finished_cards(self) -> list[Card]:
        return list(filter(None, map(self.card, self.sketches.values())))

    def free_numbers(self, how_many: int) -> list[int]:
        """Never one that a card in this folder has had, since that may have been printed."""
        taken = [(number,) for number in self.sketches]
        return numbers.allotted([()] * how_many + taken, self.numbers_used())[:how_many]

    def numbers_used(self) -> set[int]:
        return {entry.number for entry in own.recorded_for([self.source or self.file])}

    def refresh(self) -> None:
        """Takes in what other programs have done. Raises `BadInput` if they spoilt our file."""
        before = self.sketches
        if self._read_file():
            self._remember(Step("the other program's change", None, before))
            self.notices.append(
                f"{self.file.name} was changed elsewhere. This is how it is now, "
                "and Undo brings back what you had."
            )
        try:
            self._read_source()
        except BadInput as error:
            self.notices.append(str(error))

    def edit(self, before: Sketch, after: Sketch) -> int:
        """Makes the changes from `before` to `after`, and gives the card's number.

        If that would undo somebody else's change, both are kept, as two cards.
        """
        number, now = after.number, self.sketches.get(after.number)
        was = asdict(before)
        changes = {name: value for name, value in asdict(after).items() if value != was[name]}
        if now is None:
            is_taken = before.is_blank and number in self.numbers_used()
            return self._add(after) if is_taken else self._put("the new card", after)
        if before.is_blank and now not in (before, after):
            return self._add(after)
        if any(getattr(now, name) not in (was[name], value) for name, value in changes.items()):
            copy = self._add(after)
            self.notices.append(
                f"Card {number} was changed elsewhere while you typed. Yours is now card {copy}."
            )
            return copy
        if (edited := replace(now, **changes)) != now:
            (last_place, last_time), place = self._typing, (number, *changes)
            adds = all(str(value).startswith(str(was[name])) for name, value in changes.items())
            self._put(f"the change to card {number}", edited)
            if adds and place == last_place and time.monotonic() < last_time + _PAUSE_SECONDS:
                self.past.pop()
            self._typing = place, time.monotonic()
        return number

    def delete(self, number: int) -> None:
        others = {n: each for n, each in self.sketches.items() if n != number}
        self._change(f"deleting card {number}", number, others)

    def renumber(self, moves: Mapping[int, int]) -> None:
        moved = [replace(each, number=moves.get(n, n)) for n, each in self.sketches.items()]
        if len(sketches := _by_number(moved)) < len(moved):
            raise BadInput("Another card has that number. Choose a different one.")
        self._change("the new numbers", None, sketches)

    def bring(self, sketches: Iterable[Sketch]) -> list[int]:
        """Adds those that are not here already, and gives their numbers."""
        here, used = {each.fingerprint for each in self.sketches.values()}, self.numbers_used()
        new = [each for each in sketches if each.fingerprint not in here]
        arrivals = (replace(each, number=0) if each.number in used else each for each in new)
        after = self._with(self.sketches, arrivals)
        added = sorted(after.keys() - self.sketches.keys())
        self._change("bringing in cards", None, after)
        return added

    def put_files(self, what: str, number: int, files: Files) -> None:
        self._remember(self._take(Step(what, number, self.sketches, files)))

    def undo(self) -> Step | None:
        return self._travel(self.past, self.future)

    def redo(self) -> Step | None:
        return self._travel(self.future, self.past)

    def ready(self) -> list[Card]:
        """The finished cards, which the file then holds. Raises `BadInput` if there are none."""
        checked = (self.check(s) if s.picture else self.card(s) for s in self.sketches.values())
        if not (cards := list(filter(None, checked))):
            raise BadInput("No card is finished yet. Give one an answer and a layout or picture.")
        self._save(self.sketches)
        return cards

    def as_settings(self) -> CardSettings:
        """What puts the finished cards in play. Raises `BadInput` if there are none."""
        has_our_numbers = any(card.number < own.NUMBERS_PER_FILE for card in self.ready())
        return CardSettings((self.file,), replace=has_our_numbers)

    def _add(self, sketch: Sketch) -> int:
        return self._put("the new card", replace(sketch, number=self.free_numbers(1)[0]))

    def _put(self, what: str, sketch: Sketch) -> int:
        self._change(what, sketch.number, _by_number([*self.sketches.values(), sketch]))
        return sketch.number

    def _with(self, sketches: Sketches, more: Iterable[Sketch]) -> Sketches:
        """Each of the `more` keeps its number, if that is free."""
        every = [*sketches.values(), *more]
        given = numbers.allotted([(each.number,) for each in every], self.numbers_used())
        return _by_number(replace(each, number=n) for each, n in zip(every, given, strict=True))

    def _change(self, what: str, number: int | None, sketches: Sketches) -> None:
        if sketches != self.sketches:
            self._remember(self._take(Step(what, number, sketches)))

    def _remember(self, step: Step) -> None:
        self.past.append(step)
        self.future.clear()
        self._typing = None, 0

    def _travel(self, ahead: deque[Step], behind: deque[Step]) -> Step | None:
        if not ahead:
            return None
        behind.append(self._take(ahead[-1]))
        self._typing = None, 0
        return ahead.pop()

    def _take(self, step: Step) -> Step:
        """Gives the step that leads back."""
        files = {path: path.read_bytes() if exists(path) else None for path in step.files}
        back = replace(step, sketches=self.sketches, files=files)
        self._save(step.sketches)
        for path, data in step.files.items():
            write(path, data)
        return back

    def _save(self, sketches: Sketches) -> None:
        if len(sketches) > CARD_LIMIT:
            raise BadInput(f"A file holds up to {CARD_LIMIT} cards. Delete one, or start another.")
        if len(data := self._text(sketches).encode()) > SIZE_LIMIT:
            raise BadInput(f"A file holds up to {SIZE_LIMIT // 1024} KiB. Delete or shorten cards.")
        if data != self._on_disk or not exists(self.file):
            self._note_numbers(sketches)
            if self._is_hand_edited:
                self._keep_a_copy()
            write(self.file, data)
        self.sketches, self._on_disk = sketches, data

    def _text(self, sketches: Sketches) -> str:
        done = filter(self.card, sketches.values())
        rest = (each for each in sketches.values() if not self.card(each))
        return card_file.text_of(card_file.HEADING, done, rest, self._taken)

    def _note_numbers(self, sketches: Sketches) -> None:
        """So that no later card gets one of them, in this file or in another beside it."""
        ledger = numbers.read_ledger(path := self.folder / numbers.LEDGER)
        entries = {entry.number: entry for entry in ledger}
        for number, sketch in sketches.items():
            entry = entries.setdefault(number, numbers.Entry(number, "", ""))
            if not entry.answer and (card := self.card(sketch)):
                entries[number] = numbers.entry_of(card)
        if list(entries.values()) != ledger:
            write(path, numbers.ledger_text(list(entries.values())))

    def _keep_a_copy(self) -> None:
        """Somebody's comments and spelling would not outlast our rewriting."""
        names = (self.annex / f"{self.file.name}.as-typed-{n}.txt" for n in count(1))
        write(copy := next(name for name in names if not exists(name)), self._on_disk)
        self.notices.append(f"{self.file.name} had been edited by hand. That is kept as {copy}.")
        self._is_hand_edited = False

    def _read_file(self) -> bool:
        """Whether its cards have changed. One that has gone is written again at the next change."""
        if not exists(self.file) or (data := read_bytes(self.file, SIZE_LIMIT)) == self._on_disk:
            return False
        with noting_warnings() as warnings:
            sketches, self._taken = card_file.read_kept(self.file)
        self.notices += warnings
        before, self.sketches, self._on_disk = self.sketches, self._with({}, sketches), data
        self._is_hand_edited = data != self._text(self.sketches).encode()
        return self.sketches != before

    def _read_source(self) -> None:
        if not (self.source and exists(self.source)):
            return
        if (version := _version_of(self.source)) != self._source_as_read:
            self._source_as_read, self._unsaved = version, None
            with noting_warnings() as warnings:
                theirs = card_file.read_any(self.source, self.folder)
            self._take_in(self.source, theirs, warnings)
        elif self._unsaved:
            # The teacher has been told already.
            with suppress(BadInput):
                self._take_in(self.source, *self._unsaved)

    def _take_in(self, source: Path, theirs: list[Sketch], warnings: list[str]) -> None:
        """Takes the new cards. A changed one replaces ours, unless ours has been changed too."""
        self._unsaved = None
        taken, self._taken = self._taken, {each.fingerprint for each in theirs}
        if not (new := [each for each in theirs if each.fingerprint not in taken]):
            return
        if not (self.sketches or self._on_disk):
            self.sketches = self._with({}, new)
            self.notices += warnings
            return
        gone = set(taken) - self._taken
        stale = [each for each in self.sketches.values() if each.fingerprint in gone]
        kept = dict(self.sketches)
        for at, sketch in enumerate(new):
            if old := next((each for each in stale if _is_like(each, sketch)), None):
                stale.remove(old)
                new[at] = replace(sketch, number=kept.pop(old.number).number)
        try:
            self._change(f"the changes from {source.name}", None, self._with(kept, new))
        except BadInput:
            self._taken, self._unsaved = taken, (theirs, warnings)
            raise
        self.notices += warnings
        self.notices.append(
            f"{source.name} has changed, so {len(new)} of its cards came in. "
            "Whatever you changed here is kept."
        )


def write(path: Path, data: bytes | None) -> None:
    """None deletes the file. Raises `BadInput`."""
    try:
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_durably(path, data)
    except OSError as error:
        raise BadInput(
            f"{path} cannot be written ({error.strerror}). Check that its drive is there and has "
            "room, and that no other program has the file open."
        ) from error


def _file_for(given: Path) -> Path:
    if given.is_dir():
        # The top of a drive has no name.
        return given.parent / f"{given.name or 'cards'}-edited.toml"
    if not exists(given) and given.suffix.lower() not in own.READERS.keys() - {".toml"}:
        is_named_so = given.suffix.lower() == ".toml"
        return given if is_named_so else _file_for(given.with_name(f"{given.name}.toml"))
    is_ours = card_file.is_the_editors(given)
    return given if is_ours else given.with_name(f"{given.stem}-edited.toml")


def _version_of(source: Path) -> object:
    """A folder's own time tells nothing of those within it, and on FAT it may never change."""
    names = names_in(source)
    decks = [names_in(source / name) for name in names if name.lower() in DECKS]
    return source.stat().st_mtime_ns, names, decks


def _by_number(sketches: Iterable[Sketch]) -> Sketches:
    return dict(sorted({each.number: each for each in sketches}.items()))


def _is_like(one: Sketch, other: Sketch) -> bool:
    same_puzzle = (one.layout, one.picture) == (other.layout, other.picture)
    return same_puzzle or numbers.plain(one.answer) == numbers.plain(other.answer)
