"""The script: every line's words, voice and kind, and how a wording is split into clips.

docs/sound.md gives the format.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct

from pi_controller.core.controls import FEATURES
from pi_controller.core.errors import BadInput
from pi_controller.core.language import ENGLISH, Language
from pi_controller.core.slots import (
    NUMBER,
    TEXT,
    Slot,
    Values,
    Words,
    fill,
    has_stray_braces,
    slots_in,
)
from pi_controller.core.structs import replace
from pi_controller.core.toml import convert, parse_toml, read_our_toml, read_toml, suggest
from pi_controller.core.translations import (
    COMMON,
    STRAY_BRACE,
    Remark,
    drop_unknown_keys,
    drop_unknown_keys_of_entries,
    lacking_words,
    lower_keys,
    unknown_words,
    why_unfillable,
    without_blanks,
)
from pi_controller.sound.effects import EFFECTS
from pi_controller.sound.folder import SHIPPED, Phrase, listed
from pi_controller.sound.utterance import Kind

_SAYS_NOTHING = 'says nothing. Give it say = ["Some words."].'

_Text = Annotated[str, Meta(max_length=600)]
_Range = Annotated[str, Meta(pattern=r"^[0-9]{1,4}-[0-9]{1,4}$")]

LARGEST_NUMBER: Final = 9999

_OPEN_SLOT = re.compile(rf"(\{{\w+:(?:{NUMBER}|{TEXT})\}})")
_SENTENCE_START = re.compile(r"(?:^|[.!?] )\W*\w")


class _Written(Struct, frozen=True):
    """An entry as its file has it. A translation may leave out all but `say`."""

    say: Annotated[tuple[_Text, ...], Meta(max_length=50)] | _Text = ()
    voice: str | None = None
    kind: Kind | None = None
    effect: str | None = None
    only: dict[str, tuple[str | int, ...] | _Range] = {}
    fallback: str | None = None
    needs: tuple[str, ...] = ()
    instead: str | None = None
    shorter: str | None = None
    formerly: tuple[_Text, ...] = ()

    @property
    def wordings(self) -> tuple[str, ...]:
        return (self.say,) if isinstance(self.say, str) else self.say

    @property
    def limits(self) -> dict[str, Collection[str]]:
        return {slot: _as_texts(kept) for slot, kept in self.only.items()}


class _File(Struct, frozen=True):
    words: dict[str, dict[str, _Text]] = {}
    lines: dict[str, _Written] = {}


class _Numerals(Struct, frozen=True):
    """A range as texts, without making them: "0-9999" is six bytes, and they are half a MiB."""

    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[str]:
        return map(str, self.numbers)

    def __contains__(self, text: object) -> bool:
        numeral = re.fullmatch("0|[1-9][0-9]{0,3}", str(text))
        return numeral is not None and int(numeral[0]) in self.numbers


class Entry(Struct, frozen=True):
    """`voice` is a name or a slot. Other entries are given by their full names."""

    voice: str
    kind: Kind
    say: tuple[str, ...]
    words: Words
    only: dict[str, Collection[str]]
    effect: str | None
    fallback: str | None
    # The buttons and lamps that it names. A table that lacks one says `instead`, or nothing.
    needs: tuple[str, ...] = ()
    instead: str | None = None
    # What is said to players who know the way.
    shorter: str | None = None
    # Wordings of earlier releases, which are said only where a family has recorded them.
    formerly: tuple[str, ...] = ()
    language: Language = ENGLISH

    @property
    def slots(self) -> tuple[Slot, ...]:
        return slots_in(" ".join(self.say))

    @property
    def speakers(self) -> dict[str, Collection[str]]:
        """The values that a slot in `voice` can take."""
        return {s.name: tuple(self.words.get(s.table, ())) for s in slots_in(self.voice)}

    def voice_for(self, values: Values) -> str:
        return self.voice.format_map(values)

    def effect_for(self, values: Values) -> str | None:
        return self.effect and self.effect.format_map(values)

    def phrases(self, template: str, values: Values) -> tuple[Phrase, ...]:
        return tuple(each for part in parts_of(template) for each in self._clips_of(part, values))

    def _clips_of(self, part: str, values: Values) -> Iterator[Phrase]:
        text, tables = fill(part, values, self.words), {slot.table for slot in slots_in(part)}
        if TEXT in tables and not text.endswith((".", "!", "?")):
            text += "."
        for piece in _number_texts(text, self.language) if NUMBER in tables else (text,):
            words = piece.lstrip(",.;:!? ")
            yield Phrase(self.voice_for(values), words[:1].upper() + words[1:], TEXT in tables)


class Script:
    """The files in some folders' script/, each read when first needed.

    Files of the same name are read as one. A mistake in an entry raises `BadInput`.
    `stand_ins` gives a wording, by a line's full name, in case no file has that line.
    """

    def __init__(self, *roots: Path, stand_ins: Mapping[str, str] | None = None) -> None:
        self._stand_ins = stand_ins or {}
        self._paths: dict[str, list[Path]] = {}
        for path in (path for root in roots for path in listed(root / "script")):
            if path.suffix.lower() == ".toml":
                self._paths.setdefault(path.stem.lower(), []).append(path)
        self._files: dict[str, _File] = {}
        self._words_by_file: dict[str, Words] = {}
        self._entries: dict[str, Entry | None] = {}

    def entry(self, name: str) -> Entry | None:
        if name not in self._entries:
            file, _, key = name.partition(".")
            if (written := self._file(file).lines.get(key)) is None:
                return None
            try:
                _check_spelling(written)
                self._entries[name] = self._complete(file, key, written)
            except ValueError as error:
                where = " or ".join(map(str, self._paths[file]))
                raise BadInput(f"{where}: lines.{key} {error}") from error
        return self._entries[name]

    def entries(self) -> Iterator[tuple[str, Entry]]:
        for name in self.names():
            if entry := self.entry(name):
                yield name, entry

    def names(self, *files: str) -> list[str]:
        """In these files, or else in all."""
        return [f"{file}.{key}" for file in files or self._paths for key in self._file(file).lines]

    def load(self) -> None:
        for name in self._paths:
            self._file(name)

    def _file(self, name: str) -> _File:
        if name not in self._paths:
            return _File()
        if name not in self._files:
            # Left in place if reading fails, so that a broken file is read and reported once.
            self._files[name] = _File()
            files = [self._read(path) for path in self._paths[name]]
            lines = {key.lower(): line for file in files for key, line in file.lines.items()}
            for line, wording in self._stand_ins.items():
                if line.startswith(f"{name}."):
                    lines.setdefault(line.partition(".")[2], _Written(wording))
            self._files[name] = _File(_joined(file.words for file in files), lines)
        return self._files[name]

    def _read(self, path: Path) -> _File:
        read = read_our_toml if path.is_relative_to(SHIPPED) else read_toml
        return read(path, _File)

    def _words(self, file: str) -> Words:
        if file not in self._words_by_file:
            self._words_by_file[file] = _joined(self._layers_of_words(file))
        return self._words_by_file[file]

    def _layers_of_words(self, file: str) -> list[Words]:
        return [self._file(COMMON).words, self._file(file).words]

    def _complete(self, file: str, key: str, written: _Written) -> Entry | None:
        def in_full(other: str | None) -> str | None:
            if other and other not in self._file(file).lines:
                raise ValueError(f"falls back on {other}, which is not in this file.")
            return other and f"{file}.{other}"

        if unknown := [need for need in written.needs if need not in FEATURES]:
            raise ValueError(f"cannot need {unknown[0]}. {suggest(unknown[0], FEATURES)}")
        entry = Entry(
            voice=(written.voice or "host").lower(),
            kind=written.kind or Kind.PROMPT,
            say=written.wordings,
            words=self._words(file),
            only=written.limits,
            effect=written.effect,
            fallback=in_full(written.fallback),
            needs=written.needs,
            instead=in_full(written.instead),
            shorter=in_full(written.shorter),
            formerly=written.formerly,
        )
        if not (entry.say or entry.effect):
            raise ValueError(_SAYS_NOTHING)
        wordings = " ".join(entry.say)
        if why := _unknown_effect(entry) or why_unfillable(wordings, entry.slots, entry.words):
            raise ValueError(why)
        return entry


class Translation(Script):
    """Our script, reworded or in another language. See `core.translations` for what it forgives.

    It takes the words that it lacks from the translation `under` it, and from English only if it
    is English itself, so that no line comes out half in one language and half in another.
    """

    def __init__(
        self,
        root: Path,
        ours: Script,
        language: Language = ENGLISH,
        under: "Translation | None" = None,
    ) -> None:
        super().__init__(root)
        self._language = language
        self._under = under
        self._paths = {name: paths for name, paths in self._paths.items() if name in ours._paths}
        self._ours = ours
        self._remarks: list[Remark] = []

    def remarks(self) -> list[Remark]:
        """All that is left out of it. Raises `BadInput` for the first thing that is malformed."""
        wordings = [way for _, entry in self.entries() for way in entry.say]
        ours = [self._ours._file(name).words for name in self._ours._paths] if self._paths else []
        return self._remarks + [
            (paths[-1], why)
            for name, paths in self._paths.items()
            for why in unknown_words(self._file(name).words, ours, wordings)
        ]

    def lacking(self) -> list[str]:
        """The names of our lines that have words, and that stay English."""
        worded = (name for name, our in self._ours.entries() if our.say)
        names = self._under.lacking() if self._under else worded
        return [name for name in names if not self.entry(name)]

    def omitted_slots(self) -> Iterator[Remark]:
        """Those that we always say and it never does. We may have added them since."""
        for name, entry in self.entries():
            file, _, key = name.partition(".")
            our, used = self._ours.entry(name), {slot.name for slot in entry.slots}
            ways = [{slot.name for slot in slots_in(way)} for way in our.say] if our else []
            for slot in sorted(set.intersection(*ways) - used) if ways else ():
                yield self._paths[file][-1], f"lines.{key} leaves out {{{slot}}}. Ours says it."

    def _read(self, path: Path) -> _File:
        document = parse_toml(path)
        unknown = drop_unknown_keys(document, _File.__struct_fields__)
        unknown += drop_unknown_keys_of_entries(document, "lines", _Written.__struct_fields__)
        self._remarks += ((path, why) for why in unknown)
        file = convert(document, _File, path)
        if self._language.is_english:
            return file
        # What is blank is still to be translated.
        lines = {key: each for key, each in file.lines.items() if each.wordings != ("",)}
        return _File(without_blanks(file.words, self._ours._words(path.stem.lower())), lines)

    def _layers_of_words(self, file: str) -> list[Words]:
        beneath = (self._under or self._ours)._words(file)
        if not (self._under or self._language.is_english):
            beneath = {table: {} for table in beneath}
        return [beneath, *super()._layers_of_words(file)]

    def _complete(self, file: str, key: str, written: _Written) -> Entry | None:
        """Which line gives way to which is ours to say, whatever a translation has copied."""

        def usable(why_not: str | None) -> bool:
            if why_not:
                self._remarks.append((self._paths[file][-1], f"lines.{key} {why_not}"))
            return not why_not

        if (our := self._ours.entry(name := f"{file}.{key}")) is None:
            usable(f"is not a line of ours. {suggest(name, self._ours.names())}")
            return None
        if not (written.say or written.effect):
            usable(_SAYS_NOTHING)
            return None
        words, given = self._words(file), (*slots_in(our.voice), *our.slots)
        say = tuple(way for way in written.wordings if usable(_why_unsayable(way, our, words)))
        if written.say and not say:
            return None
        only, kind = our.speakers | our.only | written.limits, written.kind or our.kind
        entry = replace(our, say=say, words=words, only=only, kind=kind, language=self._language)
        entry = entry if self._language.is_english else replace(entry, formerly=())
        if written.voice and usable(why_unfillable(written.voice.lower(), given, words)):
            entry = replace(entry, voice=written.voice.lower())
        if written.effect and usable(_unknown_effect(replace(entry, effect=written.effect))):
            entry = replace(entry, effect=written.effect)
        # It is still said for the values that it has words for.
        values = {s.name: only.get(s.name) or our.words.get(s.table, ()) for s in given}
        usable(lacking_words(" ".join(say), values, words))
        return entry


def _joined(layers: Iterable[Words]) -> dict[str, dict[str, str]]:
    """Where two have the same word, the later one wins."""
    words: dict[str, dict[str, str]] = {}
    for layer in layers:
        for table, values in layer.items():
            words.setdefault(table.lower(), {}).update(lower_keys(values))
    return words


def _as_texts(values: tuple[str | int, ...] | str) -> Collection[str]:
    if isinstance(values, str):
        first, last = map(int, values.split("-"))
        return _Numerals(range(first, last + 1))
    return tuple(map(str, values))


def _check_spelling(written: _Written) -> None:
    if written.voice and not re.fullmatch(r"\w{1,40}|\{[a-z]\w*\}", written.voice.lower()):
        raise ValueError(f"has the voice {written.voice!r}. Give one name, or one {{slot}}.")
    if not all(any(parts_of(way)) for way in written.wordings):
        raise ValueError(_SAYS_NOTHING)
    if any(map(has_stray_braces, written.wordings)):
        raise ValueError(STRAY_BRACE)


def _unknown_effect(entry: Entry) -> str | None:
    """An effect's name may hold a slot whose values `only` lists, as in "hour_{hour}"."""
    effects = [entry.effect] if entry.effect else []
    for slot, values in entry.only.items():
        if entry.effect and (marker := f"{{{slot}}}") in entry.effect:
            effects = [entry.effect.replace(marker, value) for value in values]
    unknown = next((effect for effect in effects if effect not in EFFECTS), None)
    return unknown and f"has the effect {unknown!r}. {suggest(unknown, EFFECTS)}"


def _why_unsayable(way: str, our: Entry, words: Words) -> str | None:
    for slot in slots_in(way):
        tables = [each.table for each in our.slots if each.name == slot.name]
        if slot.table == NUMBER and tables and NUMBER not in tables:
            values = our.only.get(slot.name) or words.get(tables[0], ["any text"])
            if not all(value.isdecimal() for value in values):
                return f"must write that slot as {{{slot.name}:{tables[0]}}}."
    return why_unfillable(way, (*slots_in(our.voice), *our.slots), words)


def parts_of(template: str) -> Iterator[str]:
    """A number or a text is always a part of its own, whether or not it is marked as one."""
    for marked in template.split("|"):
        yield from (part for part in _OPEN_SLOT.split(marked) if re.search(r"\w", part))


def caption(template: str, values: Values, words: Words) -> str:
    text = fill(template.replace("|", " "), values, words)
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)


def _number_texts(digits: str, language: Language) -> tuple[str, ...]:
    """Thousands, hundreds and the rest. They stay digits, which any language's voice can read."""
    number = int(digits)
    if not 0 <= number <= LARGEST_NUMBER:
        raise ValueError(f"{number} is not between 0 and {LARGEST_NUMBER}")
    pieces = (number // 1000 * 1000, number % 1000 // 100 * 100, number % 100)
    *leading, last = [piece for piece in pieces if piece] or [0]
    said = (language.leading_numbers.get(str(piece), piece) for piece in leading)
    return (*(f"{piece}," for piece in said), f"{last}.")
