"""Reads records from a folder of pictures, each named after its answer."""

import re
import sys
from collections.abc import Container, Iterator
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import as_shown, folded, is_litter
from pi_controller.core.pictures import SUFFIXES
from pi_controller.games.whatzit.cards.card import DECKS
from pi_controller.games.whatzit.cards.own.numbers import LEDGER
from pi_controller.games.whatzit.cards.own.record import NoCards, Record

_SKIPPED_FILE = "is skipped, as it is not a picture of a kind that we read."
_SKIPPED_FOLDER = "is skipped. Move its pictures up, or into a folder called wicked."

_COPY = "(?:copy|copia|cópia|copie|kopie|kopia)"
# What Windows, macOS, Linux, browsers and Google add to the name of a copy.
_COPY_MARK = re.compile(
    rf"""(?ix)
    ^{_COPY}[ ](?:of|de|von)[ ]
    | (?: [ ]-[ ]{_COPY} | [ _-]{_COPY}[ _-][0-9]{{1,2}} | [ _]?\([0-9]{{1,2}}\)
        | [ ]\((?:another[ ]|[0-9]+\w\w[ ])?{_COPY}(?:[ ][0-9]+)?\) | ~[0-9] | -edited | @[23]x
    )$
    """
)
# These may be part of an answer, as in "Carbon copy" and "Catch 22".
_POSSIBLE_COPY = re.compile(rf"(?i)[ _-]{_COPY}$")
_POSSIBLE_COUNT = re.compile(r"[ _-][0-9]{1,2}$")

_WORD_FOR_PICTURE = (
    "img|image|imagen|pic|picture|photo|foto|scan|slide|page|card|puzzle|rebus|file|capture"
    "|download|untitled|unnamed|screen[ ]?shot|clipboard"
    "|pasted|design|drawing|document"
)
# Names that a camera or a program gave, in whole or in part.
_NO_ANSWER = re.compile(
    rf"""(?ix)
    ^(?:(?:{_WORD_FOR_PICTURE})s?[\W0-9]*)+$  # Untitled design, Scan 3
    | ^[ ]?(?:img|dsc[fn]?|pxl|dji|gopr|mvimg|screen[ ]?shot)[ -]?e?[0-9]  # A camera's count
    | [0-9]{{5}} | ^[a-z]{{1,4}}[0-9]{{4}}\b  # A serial number, or a date with no gaps
    | \b(?:19|20)[0-9]{{2}}[-. /][0-9]{{1,2}}[-. /][0-9]{{1,2}}  # A date, either way round
    | \b[0-9]{{1,2}}[-. /][0-9]{{1,2}}[-. /](?:19|20)?[0-9]{{2}}\b
    | \b[0-9a-f]{{8}}(?:[- ][0-9a-f]{{4}}){{3}}  # A UUID
    | \b(?=\w{{12}})(?:[a-z]*[0-9]+[a-z]){{2}}  # A checksum, or a web site's code
    | ^0[0-9]+\b | ^[0-9]{{1,3}}(?:[.)]|[ ]-)[ ] | ^[0-9]$  # A place in a list
    | \b(?:v[0-9]{{1,2}}|[0-9]{{3,4}}x[0-9]{{3,4}})$  # A version, or a size
    """
)


def read_folder(folder: Path) -> Iterator[Record]:
    """In order of name. Those in an inner folder that is named after a deck come last."""
    decks = [path for path in _listed(folder) if path.name.lower() in DECKS and path.is_dir()]
    outer = [path for path in _listed(folder) if path not in decks]
    records = [
        *_records(folder, outer, ""),
        *(record for deck in decks for record in _records(folder, _listed(deck), deck.name)),
    ]
    if not records:
        raise NoCards(f"{folder}: has no pictures. Add some, each named after its answer.")
    return iter(records)


def likely_answer(picture: Path) -> str:
    """What its name makes the answer, or nothing if a camera or a program has named it."""
    answer = _spaced(_without_copy_marks(_name(picture), ()))
    return "" if _NO_ANSWER.search(answer) else answer


def _listed(folder: Path) -> list[Path]:
    try:
        paths = [
            path for path in folder.iterdir() if not (is_litter(path.name) or path.name == LEDGER)
        ]
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot be read ({error.strerror}). Let every user read it."
        ) from error
    return sorted(paths, key=lambda path: (folded(path.stem), path.name))


def _records(folder: Path, paths: list[Path], deck: str) -> Iterator[Record]:
    names = {_name(path) for path in paths}
    for path in paths:
        if path.suffix.lower() not in SUFFIXES:
            warn(f"{path}: {_SKIPPED_FOLDER if path.is_dir() else _SKIPPED_FILE}")
            continue
        answer = _answer(path, names)
        cells = {"answer": answer, "picture": str(path.relative_to(folder)), "deck": deck}
        is_garbled = re.search("[\udc80-\udcff]", path.name)
        yield Record(str(path), cells, "its name is garbled. Type it again." if is_garbled else "")


def _name(path: Path) -> str:
    # Where suffixes are hidden, people add one that is there already.
    name = Path(path.stem).stem if path.stem.lower().endswith(SUFFIXES) else path.stem
    # What a Mac shows as a slash is a colon on its own disk.
    return as_shown(name.replace(":", "/") if sys.platform == "darwin" else name)


def _answer(path: Path, names: Container[str]) -> str:
    """Warns unless it is plain that the name is the answer. `names` are its neighbours'."""
    name = _without_copy_marks(_name(path), names)
    answer = _spaced(name)
    is_counted = name.isdecimal() and any(str(int(name) + step) in names for step in (-1, 1))
    is_second = name != (first := _POSSIBLE_COUNT.sub("", name)) and first in names
    if is_counted or is_second or _NO_ANSWER.search(answer) or _POSSIBLE_COPY.search(name):
        warn(f"{path}: its name makes the answer {answer!r}. If that is wrong, rename the picture.")
    elif name != _name(path):
        warn(f"{path}: is named as a copy, so its answer is taken to be {answer!r}.")
    return answer


def _spaced(name: str) -> str:
    # Hyphens stand for spaces as they do on the web, but not in "Jack-in-the-box" or "X-ray eyes".
    is_slug = name.islower() and not re.search("[ _]", name)
    return name.replace("-" if is_slug else "_", " ")


def _without_copy_marks(name: str, names: Container[str]) -> str:
    shorter = _COPY_MARK.sub("", name)
    if shorter == name and (original := _POSSIBLE_COPY.sub("", name)) in names:
        shorter = original
    return _without_copy_marks(shorter, names) if shorter.strip() and shorter != name else name
