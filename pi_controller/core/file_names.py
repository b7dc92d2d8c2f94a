"""Finds the file that somebody means, by a name that was typed, or written on another system."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

_Listing: TypeAlias = Callable[[Path], Mapping[str, str]]

_DRIVE = re.compile(r"[A-Za-z]:[/\\]")
_QUOTES = str.maketrans("\u2018\u2019“”", "''\"\"")
# A stick's names cannot hold these signs, so a Mac stores private characters in their place.
_FROM_A_MAC = dict(enumerate('"*/<>?\\| .', 0xF020))
_LEFT_BY_SYSTEMS = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}
_DEEPEST = 32


def folded(name: str) -> str:
    """The same for names that look alike: in any case, spacing or way of writing an accent."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_QUOTES).casefold().split())


def as_shown(name: str) -> str:
    """With the signs that a Mac shows in it."""
    return name.translate(_FROM_A_MAC)


def look_of(name: str) -> str:
    """The same for files' names that look alike. A Mac's own disk holds a slash as a colon."""
    return re.sub(r"[:\\]", "/", folded(as_shown(name)))


def is_litter(name: str) -> bool:
    """Whether a system left it in a folder, unseen by the folder's owner."""
    return name.startswith((".", "~$")) or name.lower() in _LEFT_BY_SYSTEMS


def is_on_windows_drive(written: str) -> bool:
    return os.name != "nt" and bool(_DRIVE.match(written))


def names_in(folder: Path) -> Sequence[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return ()


def names_by_look(folder: Path) -> dict[str, str]:
    """A look that several names share has an empty one."""
    names: dict[str, str] = {}
    for name in names_in(folder):
        look = look_of(name)
        names[look] = "" if look in names else name
    return names


def find_file(folder: Path, written: str, listing: _Listing = names_by_look) -> Path:
    """The path from `folder`: as written if that exists, or else the only one that looks like it.

    A path on a Windows drive cannot exist here, so as much of its end is used as does.
    """
    if exists(folder / written):
        return folder / written
    parts = Path(written.replace("\\", "/")).parts
    starts = range(1, min(len(parts), _DEEPEST)) if is_on_windows_drive(written) else ()
    paths = [_follow(folder, parts[start:], listing) for start in (0, *starts)]
    return next(filter(exists, paths), paths[0])


def exists(path: Path) -> bool:
    """False, and not an error, for a name that is too long or in a closed folder."""
    return os.path.exists(path)  # noqa: PTH110


def _follow(path: Path, parts: Sequence[str], listing: _Listing) -> Path:
    for depth, part in enumerate(parts):
        if not exists(path / part):
            names = listing(path)
            # What looks like a path may be one name, such as 24/7.png.
            if whole := names.get(look_of("/".join(parts[depth:]))):
                return path / whole
            if not (part := names.get(look_of(part), "")):
                return path.joinpath(*parts[depth:])
        path /= part
    return path
