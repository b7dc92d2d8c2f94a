"""A family's recordings, and the levelled copies that `pi-controller record` makes of them."""

import os
import re
import zlib
from pathlib import Path
from typing import Final, TypeAlias

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_bytes
from pi_controller.sound.decoding import PLAYABLE, SOUND_SUFFIXES, why_unplayable
from pi_controller.sound.folder import HOW_TO_SHARE, Phrase, listed, slug

# Of a recording that is to be levelled.
SIZE_LIMIT: Final = 32 * 2**20

_CONVERT = "Run pi-controller record on a PC to convert it, or record it again."
_LEVELLED = re.compile(r"(.*)\.levelled-[0-9a-f]{8}")

# A voice, and the slug of a file's name.
Key: TypeAlias = tuple[str, str]


def keys_of(phrase: Phrase) -> tuple[Key, Key]:
    """A file may be named by its words alone, spelt in any letter case."""
    return (phrase.voice, slug(phrase.text)), (phrase.voice, slug(phrase.stem))


def levelled_path(recording: Path) -> Path:
    """It holds a checksum of the recording, so a new take is never hidden by an old one's copy."""
    checksum = zlib.crc32(read_bytes(recording, SIZE_LIMIT))
    return recording.with_name(f"{recording.stem}.levelled-{checksum:08x}.ogg")


def line_in(file: Path) -> str:
    """The same for a recording and for its levelled copy."""
    copy = _LEVELLED.fullmatch(file.stem)
    return slug(copy[1] if copy else file.stem)


class OwnClips:
    def __init__(self, *roots: Path, shipped: bool = False) -> None:
        """Raises `BadInput` if one may not be read, since then it is likely that none may.

        An Ogg that is `shipped` with a game is trusted as ours are, since judging it loads NumPy.
        """
        self._shipped = shipped
        self.recordings: dict[Key, list[Path]] = {}
        self.copies: dict[Key, list[Path]] = {}
        self._chosen: dict[Key, Path | None] = {}
        self._folders = [root.absolute() / "clips" for root in roots]
        voices = [voice for folder in self._folders for voice in listed(folder)]
        for path in (path for voice in voices for path in listed(voice)):
            suffix, copy = path.suffix.lower(), _LEVELLED.fullmatch(path.stem)
            if suffix in PLAYABLE and not os.access(path, os.R_OK):
                raise BadInput(f"sound.folder: {path} cannot be read. {HOW_TO_SHARE}")
            if suffix in SOUND_SUFFIXES and os.path.isfile(path):  # noqa: PTH113
                key = path.parent.name.lower(), line_in(path)
                (self.copies if copy else self.recordings).setdefault(key, []).insert(0, path)

    def find(self, phrase: Phrase) -> Path | None:
        """Only a file that will play, so that ours can stand in for one that will not."""
        return next(filter(None, map(self.chosen, keys_of(phrase))), None)

    def files(self, key: Key) -> list[Path]:
        """Whether they play or not."""
        return [*self.recordings.get(key, ()), *self.copies.get(key, ())]

    def holds(self, clip: Path) -> bool:
        return clip.parent.parent in self._folders

    def load(self) -> None:
        """Looks now into each file that `find` would look into."""
        for key in (*self.recordings, *self.copies):
            self.chosen(key)

    def unplayable(self) -> dict[Path, str]:
        """Each with the end of a sentence that starts with its name."""
        return {
            path: f"{cause}, so the table cannot play it. {_CONVERT}"
            for key, paths in (self.copies | self.recordings).items()
            for path in paths
            if path != self.chosen(key)
            and not self.copy_of(key, path)
            and (cause := why_unplayable(path))
        }

    def chosen(self, key: Key) -> Path | None:
        if not self.files(key):
            return None
        if key not in self._chosen:
            recordings = self.recordings.get(key, [])
            copies = [copy for each in recordings if (copy := self.copy_of(key, each))]
            # A copy goes on being used if its recording is taken away.
            paths = [*copies, *recordings] or self.copies[key]
            self._chosen[key] = next(filter(self._plays, paths), None)
        return self._chosen[key]

    def _plays(self, path: Path) -> bool:
        return (self._shipped and path.suffix == ".ogg") or not why_unplayable(path)

    def copy_of(self, key: Key, recording: Path) -> Path | None:
        if key not in self.copies:
            return None
        try:
            checksum = levelled_path(recording).suffixes[-2]
        except BadInput:
            return None
        # Not by its whole name, which a copy to another system may spell otherwise.
        return next((copy for copy in self.copies[key] if copy.stem.endswith(checksum)), None)
