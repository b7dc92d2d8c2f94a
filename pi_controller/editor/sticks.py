"""Fills a USB stick, or a folder that stands for one, in the form that a table takes.

A note on the stick lists the files that were put there. Only those are ever replaced or deleted,
and only while they are as they were written.
"""

import tempfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists, find_file
from pi_controller.core.files import decode_json, read_bytes, read_text
from pi_controller.core.structs import replace
from pi_controller.core.toml import parse_toml
from pi_controller.editor import card_file
from pi_controller.editor.card_set import write
from pi_controller.editor.pictures import name_for
from pi_controller.editor.voices import Voices
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.cards.own import numbers
from pi_controller.games.whatzit.settings import CardStyle
from pi_controller.settings import SIZE_LIMIT
from pi_controller.stick.card_change import EVERY_CARD, shrunk
from pi_controller.stick.changes import Changes
from pi_controller.stick.checking import Refusal, check
from pi_controller.stick.contents import CARDS, SOUNDS, Contents
from pi_controller.stick.sections import Key, listed, lowered, rewritten, with_value

_HEADING = "# Whatzit? cards for the table. This is a copy: make your changes in the card editor."
# A table passes over a name that starts with a dot.
_NOTE, _NOTE_LIMIT = ".from-the-editor.json", 8 * 2**20
_STYLE = Key("whatzit", "cards")


class Options(Struct, frozen=True):
    # The table is to call none of the built-in cards.
    only_own: bool
    # It is to drop those of its owner's cards that are not on this stick.
    remove_others: bool


class _Note(Struct, frozen=True):
    format: Literal[1] = 1
    # For each set of cards, the checksum of each of its files.
    sets: dict[str, dict[str, int]] = {}


class Stick:
    def __init__(self, top: Path, name: str, cards: Sequence[Card]) -> None:
        """For the set of cards with this file name. Raises `BadInput`."""
        self._top, self._name = top.resolve(), name
        self._contents = Contents(self._top)
        self.folder = self._contents.folder
        home = find_file(self.folder, CARDS)
        self._sheet, self._ledger = home / name, home / numbers.LEDGER
        self._pictures: dict[Path, bytes] = {}
        self._cards = list(map(self._with_small_picture, cards))

    def moves(self, options: Options, ours: Collection[int], used: set[int]) -> dict[int, int]:
        """The numbers that must change, or paper would not agree with the table.

        A table writes its numbers on each stick that it takes. `ours` includes unfinished cards.
        """
        entries = list(map(numbers.entry_of, self._cards))
        puzzles, known = {each.puzzle for each in entries}, numbers.read_ledger(self._ledger)
        alike = (each for each in known if each.number in ours or each.puzzle in puzzles)
        known_as = numbers.recognised(self._cards, alike)
        held = set() if options.remove_others else {each.number for each in known}
        choices = {number: (0, number) for number in ours} | {
            each.number: (number, 0 if each.number in held else each.number)
            for each, number in zip(entries, known_as, strict=True)
        }
        given = numbers.allotted(list(choices.values()), used | {each.number for each in known})
        return {old: new for old, new in zip(choices, given, strict=True) if old != new}

    def fill(self, voices: Voices, options: Options) -> None:
        """Raises `BadInput` before it writes anything, if somebody's file is in the way."""
        sounds = find_file(self.folder, SOUNDS)
        clips = voices.clips(self._cards)
        sketches = (card_file.sketch_of(card, self._sheet.parent) for card in self._cards)
        files = {
            **self._pictures,
            **{sounds / clip.relative_to(voices.folder): clip.read_bytes() for clip in clips},
            # Last, so that a stick that is pulled out early names no picture that it lacks.
            self._sheet: card_file.text_of(_HEADING, sketches).encode(),
        }
        instructions = self._settings(options.only_own) | self._removals(options.remove_others)
        entries = map(numbers.entry_of, self._cards)
        ledger = numbers.ledger_text(numbers.updated(numbers.read_ledger(self._ledger), entries))
        self._replace_ours(files)
        for path, data in (instructions | {self._ledger: ledger}).items():
            write(path, data)

    def cautions(self) -> list[str]:
        """What else the table will make of the stick, by its own check."""
        with tempfile.TemporaryDirectory() as table:
            verdict = check(self._top, Changes(Path(table, "settings.toml")), Path(table))
        if isinstance(verdict, Refusal):
            return [f"The table may refuse this stick. {verdict.cause}"]
        contents = Contents(self._top)
        contents.read({})
        if self._sheet not in contents.card_files:
            return [f"{contents.settings_file} names other card files. Add {self._sheet} to them."]
        others = (each.name for each in contents.card_files if each != self._sheet)
        return [f"The table will also take the cards in {name}." for name in others]

    def _with_small_picture(self, card: Card) -> Card:
        if card.picture is None:
            return card
        data = shrunk(card.picture)
        path = self._sheet.with_name(f"{self._sheet.stem} pictures") / name_for(data)
        self._pictures[path] = data
        return replace(card, picture=path)

    def _replace_ours(self, files: Mapping[Path, bytes]) -> None:
        note, sums = self._read_note(), {self._named(p): zlib.crc32(d) for p, d in files.items()}
        written = {item for each in note.sets.values() for item in each.items()}
        now = {path: self._checksum(path) for path in files}
        for path, checksum in now.items():
            name = self._named(path)
            if checksum not in (None, sums[name]) and (name, checksum) not in written:
                raise BadInput(
                    f"{path} is in the way, and is not as the editor left it. Rename or delete it."
                )
        for path, data in files.items():
            if now[path] != sums[self._named(path)]:
                write(path, data)
        sets = note.sets | {self._name: sums}
        needed = {name for each in sets.values() for name in each}
        for name, checksum in note.sets.get(self._name, {}).items():
            path = (self.folder / name).resolve()
            is_ours = path.is_relative_to(self.folder) and self._checksum(path) == checksum
            if is_ours and name not in needed:
                write(path, None)
        write(self.folder / _NOTE, msgspec.json.encode(_Note(1, sets)))

    def _read_note(self) -> _Note:
        with suppress(BadInput):
            return decode_json(read_bytes(self.folder / _NOTE, _NOTE_LIMIT), _Note)
        return _Note()

    def _named(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    @staticmethod
    def _checksum(path: Path) -> int | None:
        return zlib.crc32(path.read_bytes()) if exists(path) and path.is_file() else None

    def _settings(self, only_own: bool) -> dict[Path, bytes | None]:
        """Any other settings on the stick stay as they are."""
        file = self._contents.settings_file
        text = read_text(file, SIZE_LIMIT) if exists(file) else ""
        sections = lowered(parse_toml(file, SIZE_LIMIT)) if text else {}
        if only_own == (listed(sections, _STYLE) == [CardStyle.OWN.value]):
            return {}
        style = CardStyle.OWN if only_own else CardStyle.BOOK
        return {file: rewritten(text, with_value(sections, _STYLE, style.value)).encode()}

    def _removals(self, remove_others: bool) -> dict[Path, bytes | None]:
        """Any other cards that the stick lists stay on its list."""
        file = self._contents.remove_file
        had = read_text(file, SIZE_LIMIT).splitlines() if exists(file) else []
        lines = [line for line in had if numbers.plain(line) != EVERY_CARD]
        lines += [EVERY_CARD] * remove_others
        return (
            {} if lines == had else {file: "".join(f"{each}\n" for each in lines).encode() or None}
        )
