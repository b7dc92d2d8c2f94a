"""The board: how long it is, and where its shortcuts run."""

from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.toml import read_our_toml, read_toml

START: Final = 0
LONGEST: Final = 200
STANDARD_TRACK: Final = Path(__file__).with_name("track.toml")


class Track(Struct, frozen=True):
    """The yellow spaces are the keys of `shortcuts`: text, as they are in TOML and JSON."""

    circle: int
    shortcuts: dict[str, int] = {}

    def shortcut_from(self, space: int) -> int | None:
        return self.shortcuts.get(str(space))

    def is_white(self, space: int) -> bool:
        return space != self.circle and self.shortcut_from(space) is None

    def ahead(self, space: int, steps: int) -> int:
        return min(space + steps, self.circle)


# By the most players that each is for. More players take more turns over the same distance.
QUICK_TRACKS: Final = {
    2: Track(35, {"4": 10, "13": 20, "23": 30}),
    4: Track(17, {"4": 10}),
    6: Track(14, {"4": 10}),
}


class _File(Struct, frozen=True):
    circle: Annotated[int, Meta(ge=2, le=LONGEST)]
    shortcuts: dict[str, int] = {}


def load_track(path: Path | None = None) -> Track:
    """The track in an owner's file, or else the standard one."""
    if path is None:
        return read_our_toml(STANDARD_TRACK, Track)
    written = read_toml(path, _File)
    track = Track(written.circle, _by_plain_number(written, path))
    for yellow, end in track.shortcuts.items():
        if fault := _fault(track, int(yellow), end):
            raise BadInput(f"{path}: shortcuts.{yellow}: {fault}")
    return track


def quick_track(players: int) -> Track:
    return next(track for most, track in QUICK_TRACKS.items() if players <= most)


def _by_plain_number(written: _File, path: Path) -> dict[str, int]:
    """Reads "07" as 7, and puts the shortcuts in the order in which a pawn meets them."""
    spaces = [str(space) for space in range(START + 1, written.circle)]
    found: dict[str, int] = {}
    for key, end in written.shortcuts.items():
        yellow = key.strip().lstrip("0")
        if yellow not in spaces:
            raise BadInput(
                f"{path}: shortcuts.{key[:40]}: is not a space between the start and the "
                f"Winner's Circle. Use a number from 1 to {written.circle - 1}."
            )
        if yellow in found:
            raise BadInput(f"{path}: shortcuts.{key}: space {yellow} is given twice. Keep one.")
        found[yellow] = end
    return {yellow: found[yellow] for yellow in spaces if yellow in found}


def _fault(track: Track, yellow: int, end: int) -> str | None:
    if end <= yellow:
        return f"a shortcut leads forward, and this one ends on {end}. Write yellow = white."
    if end >= track.circle:
        return f"ends on {end}, but the Winner's Circle is {track.circle}. End it before that."
    if not track.is_white(end):
        return f"ends on {end}, which is yellow too. End it on a white space."
    return None
