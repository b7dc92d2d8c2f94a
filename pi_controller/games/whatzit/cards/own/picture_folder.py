"""Reads records from a folder of pictures, each named after its answer."""

import re
from collections.abc import Iterator
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.file_names import folded, is_litter
from pi_controller.core.pictures import SUFFIXES
from pi_controller.games.whatzit.cards.card import DECKS
from pi_controller.games.whatzit.cards.own.record import Record

_FROM_A_CAMERA = re.compile(r"(?i)(img|dsc[fn]?|pxl|image|screen ?shot|whatsapp image)[ _-]*[0-9]")


def read_folder(folder: Path) -> Iterator[Record]:
    """In order of name. Those in an inner folder that is named after a deck come last."""
    decks = [path for path in _listed(folder) if path.name.lower() in DECKS and path.is_dir()]
    outer = [path for path in _listed(folder) if path not in decks]
    records = [
        *_records(folder, outer, ""),
        *(record for deck in decks for record in _records(folder, _listed(deck), deck.name)),
    ]
    if not records:
        raise BadInput(f"{folder}: has no pictures. Add some, each named after its answer.")
    if unnamed := [r.source for r in records if _FROM_A_CAMERA.match(r.cells["answer"])]:
        warn(
            f"{unnamed[0]}: a picture's name is its answer, but {len(unnamed)} still have the "
            "name that a camera gave. Rename them."
        )
    return iter(records)


def _listed(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not is_litter(path.name)]
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot be read ({error.strerror}). Let every user read it."
        ) from error
    return sorted(paths, key=lambda path: (folded(path.stem), path.name))


def _records(folder: Path, paths: list[Path], deck: str) -> Iterator[Record]:
    for path in paths:
        if path.suffix.lower() not in SUFFIXES:
            warn(f"{path}: is skipped, as it is not a picture of a kind that we read.")
            continue
        cells = {"answer": _answer(path), "picture": str(path.relative_to(folder)), "deck": deck}
        is_garbled = re.search("[\udc80-\udcff]", path.name)
        yield Record(str(path), cells, "its name is garbled. Type it again." if is_garbled else "")


def _answer(path: Path) -> str:
    # Where suffixes are hidden, people add one that is there already.
    name = Path(path.stem).stem if path.stem.lower().endswith(SUFFIXES) else path.stem
    # Hyphens stand for spaces as they do on the web, but not in "Jack-in-the-box" or "X-ray eyes".
    is_slug = name.islower() and not re.search("[ _]", name)
    return name.replace("-" if is_slug else "_", " ")
