"""Finds the picture that a card names."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists, find_file, folded, names_in
from pi_controller.core.pictures import SUFFIXES, check_picture

# Looking for a near name is slow among many, and only the first faults are shown.
_SUGGESTIONS = 20


class PictureFinder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names_in = cache(names_in)
        self._misses = 0

    def find(self, written: str) -> Path:
        """Raises `BadInput` unless it is there and whole."""
        if written.strip().lower().startswith(("http://", "https://")):
            raise BadInput("the picture is a web address. Save it beside the cards, and name it.")
        path = find_file(self._folder, written, self._names_in)
        if not exists(path):
            # Windows copies a path with quotes round it.
            typed = "".join(filter(str.isprintable, " ".join(written.split()))).strip('"')
            path = find_file(self._folder, typed, self._names_in)
        if not exists(path):
            path = self._with_its_suffix(path)
        check_picture(path)
        return path

    def _with_its_suffix(self, path: Path) -> Path:
        """Windows and macOS hide the end of a file's name."""
        names = [name for name in self._names_in(path.parent) if name.lower().endswith(SUFFIXES)]
        wanted = folded(path.name)
        alike = [name for name in names if folded(name.rpartition(".")[0]) == wanted]
        if len(alike) == 1:
            return path.with_name(alike[0])
        self._misses += 1
        near = alike or get_close_matches(path.name, names if self._misses <= _SUGGESTIONS else [])
        fix = f"Did you mean {near[0]}?" if near else "Check its name and place."
        raise BadInput(f"there is no picture {path}. {fix}")
