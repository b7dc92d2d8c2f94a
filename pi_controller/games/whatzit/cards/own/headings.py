"""Which of a sheet's columns are ours, whatever they are called, and which are its writer's."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import folded
from pi_controller.core.pictures import SUFFIXES

COLUMNS = (
    *("number", "deck", "answer", "accept", "explanation"),
    *("layout", "picture", "colour", "hint", "junior"),
)
# Before these were ours, a file could use them for anything.
LATER_COLUMNS = frozenset(("hint", "junior"))

_SPELLINGS = {"color": "colour", "answers": "answer", "no": "number", "#": "number"}
# These count only where our own heading is absent. The number and the deck have none, so that a
# column of ids or levels cannot move cards that have been printed.
_OTHER_NAMES = {
    "answer": ("solution", "phrase", "correct answer", "right answer"),
    "picture": (
        *("image", "photo", "photograph", "img", "pic", "file", "filename", "file name"),
        *("image file", "image filename", "image name", "image path", "picture file"),
        *("picture filename", "picture name", "picture path", "photo file", "photo name"),
    ),
    "layout": ("puzzle", "rebus"),
    "accept": ("also accept", "alternative", "accepted answer", "other answer"),
    "explanation": ("why",),
    "hint": ("clue",),
    "junior": (),
}
_MEANINGS = {name: column for column, names in _OTHER_NAMES.items() for name in (column, *names)}
_LONGEST = 60


def column_name(written: str) -> str:
    name = " ".join(written.split()).strip(' "').strip(":.*").strip()[:_LONGEST].lower()
    return _SPELLINGS.get(name, name)


def meaning(name: str) -> str | None:
    """Our column that a heading stands for, as "Image_files (optional)" does for the picture."""
    if name in COLUMNS:
        return name
    plain = folded(name).partition("(")[0].replace("_", " ").strip(" ?")
    return _MEANINGS.get(plain.removesuffix("s"))


def is_row_of_headings(row: Sequence[str]) -> bool:
    meant = {meaning(column_name(cell)) for cell in row}
    return "answer" in meant and bool(meant & {"layout", "picture"})


def is_meant_as_headings(row: Sequence[str]) -> bool:
    names = {column_name(cell) for cell in row}
    return len({meaning(name) or _misspelt(name, COLUMNS) for name in names} - {None}) > 1


def has_an_answer_column(row: Sequence[str]) -> bool:
    names = [name for name in map(column_name, row) if name]
    return len(names) > 1 and "answer" in map(meaning, names)


class Headings:
    def __init__(self, source: str, row: Sequence[str]) -> None:
        self.names = [column_name(cell) for cell in row]
        self.places = {name: self.names.index(name) for name in COLUMNS if name in self.names}
        for name in self.places:
            # A later column's twin was once as much its writer's own as it was.
            if name not in LATER_COLUMNS and self.names.count(name) > 1:
                raise BadInput(f"{source}: there are two {name} columns. Keep one.")
        ours = set(self.places)
        for place, name in enumerate(self.names):
            if column := meaning(name):
                self.places.setdefault(column, place)
        self.optional = frozenset(set(self.places) - ours) | LATER_COLUMNS
        self._check(source)
        self._warn_of_rivals(source, ours)

    def cells(self, row: Sequence[str]) -> dict[str, str]:
        cells = {name: row[place] for name, place in self.places.items() if place < len(row)}
        cells = {name: cell for name, cell in cells.items() if cell.strip()}
        if "layout" in cells and "picture" in cells:
            # Beside the real thing, a column called "image" or "puzzle" is only a note.
            for name in sorted(self.optional & {"layout", "picture"})[:1]:
                del cells[name]
        if "layout" in self.optional and cells.get("layout", "").lower().endswith(SUFFIXES):
            cells["picture"] = cells.pop("layout")
        return cells

    def _check(self, source: str) -> None:
        absent = [column for column in COLUMNS if column not in self.places]
        slips = {_misspelt(name, absent): name for name in self.names if not meaning(name)}
        for needed in (("answer",), ("layout", "picture")):
            if self.places.keys().isdisjoint(needed):
                fixes = (f"Rename {slips[name]} to {name}." for name in needed if name in slips)
                raise BadInput(
                    f"{source}: there is no {' or '.join(needed)} column. {next(fixes, 'Add one.')}"
                )
        for column, name in slips.items():
            if column:
                warn(f"{source}: the column {name} is skipped. Did you mean {column}?")

    def _warn_of_rivals(self, source: str, ours: set[str]) -> None:
        """Of Phrase and Solution, either could be the answer."""
        for place, name in enumerate(self.names):
            column = meaning(name)
            if column and column not in ours and place != self.places[column]:
                warn(
                    f"{source}: {self.names[self.places[column]]} is taken as the {column}, and "
                    f"{name} is skipped. To choose, call one of them {column}."
                )


def _misspelt(name: str, columns: Sequence[str]) -> str | None:
    """A letter more or less, two swapped, or more words after it. Desk and Lecture are neither."""
    first_word = re.split(r"[\W_]", name)[0]
    alike = [c for c in columns if c == first_word or sorted(c) == sorted(name)]
    return next(iter(alike or get_close_matches(name, columns, 1, 0.8)), None)
