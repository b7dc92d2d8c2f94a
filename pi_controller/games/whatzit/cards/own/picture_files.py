"""Finds the picture that a card names."""

import os
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import product
from pathlib import Path, PureWindowsPath

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import (
    as_shown,
    exists,
    find_file,
    is_litter,
    is_on_windows_drive,
    look_of,
    names_by_look,
    names_in,
)
from pi_controller.core.pictures import SUFFIXES, check_picture

# Looking for a near name is slow among many, and only the first faults are shown.
_SUGGESTIONS = 20
# A card file may lie in a home folder, with everything else below it.
_FOLDERS_SEARCHED = 100


class PictureFinder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Each folder is indexed once, since a sheet may name a thousand pictures in it.
        self._names = cache(names_by_look)
        self._by_stem = cache(_pictures_by_stem)
        self._misses = 0
        self._from_windows: dict[Path, str] = {}

    def find(self, written: str) -> Path:
        """Beside the cards, or else in one inner folder. Raises `BadInput` unless it is whole."""
        if written.strip().lower().startswith(("http://", "https://")):
            raise BadInput("the picture is a web address. Save it beside the cards, and name it.")
        path = find_file(self._folder, written, self._names)
        # Windows copies a path with quotes round it.
        typed = "".join(filter(str.isprintable, " ".join(as_shown(written).split()))).strip('"')
        if not exists(path):
            path = find_file(self._folder, typed, self._names)
        if not exists(path):
            path = self._meant_by(typed, path)
        check_picture(path)
        if is_on_windows_drive(typed):
            # Only the end of such a name is used, so two that differ may lead to one file.
            first = self._from_windows.setdefault(path, typed)
            if PureWindowsPath(first) != PureWindowsPath(typed):
                warn(
                    f"{path}: is shown for both {first} and {typed}. "
                    "Copy their folders beside the cards, or give the pictures different names."
                )
        return path

    def _meant_by(self, typed: str, path: Path) -> Path:
        """Windows and macOS hide the end of a file's name, and people leave out its folder."""
        found = self._by_stem(path.parent).get(look_of(path.name))
        found = found or self._by_ending.get(look_of(typed), [])
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(os.path.relpath(each, self._folder) for each in found[:3])
            raise BadInput(f"the picture {typed} could be {choices}. Write one of those.")
        self._misses += 1
        names = _pictures_in(path.parent) if self._misses <= _SUGGESTIONS else []
        near = get_close_matches(path.name, names)
        fix = f"Did you mean {near[0]}?" if near else "Check its name and place."
        raise BadInput(f"there is no picture {path}. {fix}")

    @cached_property
    def _by_ending(self) -> dict[str, list[Path]]:
        """art/cat.png is under the looks of art/cat.png, art/cat, cat.png and cat."""
        index: dict[str, list[Path]] = {}
        for folder in self._nearest_folders():
            inner = folder.relative_to(self._folder).parts
            for name, start in product(_pictures_in(folder), range(len(inner) + 1)):
                for end in name, Path(name).stem:
                    ending = "/".join((*inner[start:], end))
                    index.setdefault(look_of(ending), []).append(folder / name)
        return index

    def _nearest_folders(self) -> list[Path]:
        folders = [self._folder]
        for folder in folders:
            paths = (folder / name for name in names_in(folder) if not is_litter(name))
            folders += (path for path in paths if names_in(path) and not path.is_symlink())
            del folders[_FOLDERS_SEARCHED:]
        return folders


def _pictures_in(folder: Path) -> list[str]:
    names = names_in(folder)
    return [name for name in names if name.lower().endswith(SUFFIXES) and not is_litter(name)]


def _pictures_by_stem(folder: Path) -> dict[str, list[Path]]:
    index: dict[str, list[Path]] = {}
    for path in map(folder.joinpath, _pictures_in(folder)):
        index.setdefault(look_of(path.stem), []).append(path)
    return index
