"""`pi-controller read-dice`: reads photographs, to aim and try the camera."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pi_controller.core import progress
from pi_controller.core.errors import BadInput
from pi_controller.vision import require_extra

if TYPE_CHECKING:
    from pi_controller.vision import SeenDie
    from pi_controller.vision.reader import Reader


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a JPEG, PNG or other picture")
    parser.add_argument("--json", action="store_true", help="print each line as JSON")
    parser.add_argument(
        "--marked", type=Path, metavar="DIR", help="write each picture there, with its dice marked"
    )


@progress.shown()
def run(args: argparse.Namespace) -> int:
    require_extra()
    from pi_controller.vision.reader import Reader

    reader = Reader()
    exit_code = 0
    for name in progress.counted("Reading photograph", args.photos):
        try:
            dice = _read(reader, Path(name), args.marked)
        except BadInput as error:
            exit_code = 2
            if args.json:
                print(json.dumps({"file": name, "error": str(error)}), flush=True)
            else:
                print(error, file=sys.stderr)
        else:
            found = {"file": name, "dice": msgspec.to_builtins(dice)}
            print(json.dumps(found) if args.json else _in_words(name, dice), flush=True)
    return exit_code


def _read(reader: "Reader", path: Path, marked: Path | None) -> list["SeenDie"]:
    from pi_controller.vision.photo import marked_png, open_photo

    photo = open_photo(path)
    dice = reader.read(photo.picture)
    if marked:
        _write_new(marked, path.stem, marked_png(photo.picture, dice))
    return [photo.at_full_size(die) for die in dice]


def _write_new(folder: Path, stem: str, png: bytes) -> None:
    """Never over another file, since photographs from two folders may share a name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target, copies = folder / f"{stem}-marked.png", 1
        while target.exists():
            copies += 1
            target = folder / f"{stem}-marked-{copies}.png"
        target.write_bytes(png)
    except OSError as error:
        raise BadInput(
            f"{folder}: cannot be written to ({error.strerror}). Give --marked another folder."
        ) from error


def _in_words(name: str, dice: list["SeenDie"]) -> str:
    found = ", ".join(f"{die.pips or 'unsure'} ({die.shade.value})" for die in dice)
    return f"{name}: {found or 'no dice'}"
