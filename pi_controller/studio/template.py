"""Starts a translation: every entry of ours, blank, under its English and where it is heard."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.core.files import write_durably
from pi_controller.core.language import ENGLISH, FILE, code_in, read_language
from pi_controller.core.toml import parse_toml
from pi_controller.core.translations import COMMON
from pi_controller.language import our_folders, our_script
from pi_controller.sound.folder import listed
from pi_controller.sound.script import Entry
from pi_controller.sound.utterance import Kind

_LANGUAGE = """\
# The manual's page on languages explains all of these files.
code = "{code}"

# How a round number is said when more follows it, if that differs, as in Spanish:
#leading_numbers = {{ 100 = "ciento" }}

# English that you keep on purpose, such as a name.
borrowed = []

# What makes no difference to a typed guess at your own cards. To use a key, remove its #.
[guesses]
#articles = []
# What people type before or after a guess, such as "I think".
#chatter = []
# The words for 0, 1, 2 and so on.
#numerals = []
# Spellings that sound like others, such as {{ ph = "f" }}.
#sounds = {{}}
"""
_CAST = """\
# To have the clips made for you, name a Piper voice of your language here. It plays every part that
# has no entry of its own, such as [voices.cat]. If you record the clips yourself, you need none.
#[voices.others]
#model = "de_DE-thorsten-medium"
"""
_HOW = '# Write your words between the quotes. An entry that you leave as "" stays English.'
_KINDS = {
    Kind.PROMPT: "to tell the players what they can do",
    Kind.NEWS: "to tell what has happened",
    Kind.CLUE: "as something that must be heard to its end",
}


def start_language(folder: Path, written_code: str) -> list[Path]:
    """Gives the files that it has made. One that is there already is left as it is."""
    code, begun = code_in(written_code), read_language(folder)[0]
    if code in (None, ENGLISH.code):
        raise BadInput("--start needs the code of a language other than English, such as de.")
    if begun and begun.code != code:
        raise BadInput(f"{folder} holds the language {begun.code}. Give --folder another one.")
    files = {FILE: _LANGUAGE.format(code=code), "cast.toml": _CAST}
    for part, entries in ("script", _lines), ("script/labels", _labels):
        for name, paths in _our_files(part).items():
            notes = _Notes(paths)
            rows = [*notes.header, _HOW, *_words(name, paths, notes), *entries(name, paths, notes)]
            files[f"{part}/{name}.toml"] = "\n".join(rows) + "\n"
    new = {folder / name: text for name, text in files.items() if not (folder / name).exists()}
    try:
        for path, text in new.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_durably(path, text.encode())
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot be written ({error.strerror}). Give --folder one that can."
        ) from error
    return list(new)


class _Notes:
    """What the comments in one of our files say of each entry."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.header: list[str] = []
        self._above: dict[str, list[str]] = {}
        for path in paths:
            comments: list[str] = []
            for row in path.read_text("utf-8").splitlines():
                if row.startswith("#"):
                    comments.append(row)
                elif comments and not self.header and not self._above:
                    self.header, comments = comments, []
                elif key := re.match(r"\[(\w+\.\w+)\]|(\w+) =", row):
                    self._above.setdefault(key[1] or key[2], []).extend(comments)
                    comments = []

    def above(self, key: str) -> list[str]:
        return self._above.get(key, [])


def _our_files(part: str) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in (path for root in our_folders() for path in listed(root / part)):
        if path.suffix == ".toml":
            files[path.stem].append(path)
    return files


def _words(file: str, paths: list[Path], notes: _Notes) -> Iterator[str]:
    tables: dict[str, dict[str, str]] = defaultdict(dict)
    for path in paths:
        for table, words in parse_toml(path).get("words", {}).items():
            tables[table] |= words
    for table, words in tables.items():
        where = "in any file" if file == COMMON else "below"
        yield from ("", *notes.above(f"words.{table}"))
        yield f"# These fill a slot such as {{{table}}} or {{name:{table}}} {where}."
        yield f"[words.{table}]"
        yield from (f'{_key(value)} = ""  # {_quoted(word)}' for value, word in words.items())


def _labels(_file: str, paths: list[Path], notes: _Notes) -> Iterator[str]:
    labels = {key: text for p in paths for key, text in parse_toml(p).get("labels", {}).items()}
    yield from ("", "[labels]") if labels else ()
    for key, text in labels.items():
        yield from (*notes.above(key), f"# {_quoted(text)}", f'{_key(key)} = ""', "")


def _lines(file: str, _paths: list[Path], notes: _Notes) -> Iterator[str]:
    entries = {name: each for name, each in our_script().entries() if name.startswith(f"{file}.")}
    for name, entry in entries.items():
        if entry.say:
            header = f"lines.{name.partition('.')[2]}"
            yield from ("", *notes.above(header))
            yield from (f"# {sentence}" for sentence in _where_heard(name, entries))
            yield from (f"#   {_quoted(way)}" for way in entry.say)
            yield from (f"[{header}]", 'say = [""]')


def _where_heard(name: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    entry = entries[name]
    speaker = re.sub(r"^\{(\w+)\}$", r"\1 whom it concerns", entry.voice).replace("_", " ")
    yield f"The {speaker} says this {_KINDS[entry.kind]}."
    for other, its in entries.items():
        key = other.partition(".")[2]
        if its.instead == name:
            yield f"It is heard in place of {key} at a table without {' or '.join(its.needs)}."
        if its.shorter == name:
            yield f"It is the short form of {key}, for players who know the way."
        if its.fallback == name:
            yield f"It is heard in place of {key} when that has no recording."


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _quoted(name)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
