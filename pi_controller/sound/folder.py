"""Where an audio folder keeps clips, effects and music. Ours and a family's are laid out alike."""

import os
import re
import unicodedata
import zlib
from functools import cached_property
from pathlib import Path
from typing import Final

from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists, find_file
from pi_controller.sound.decoding import PLAYABLE

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries audio/ inside the package; a checkout has it at the top.
_IN_WHEEL = _PACKAGE / "audio"
SHIPPED: Final = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "audio"

# A family's folder may be that of its settings, and hold much else.
PARTS: Final = ("clips", "script", "music", "cast.toml", "language.toml")

_LONGEST_SLUG = 40
HOW_TO_SHARE: Final = (
    "Let every user read it, with `chmod -R a+rX`. The service cannot see home folders, so on a Pi"
    " keep it in /etc/pi-controller."
)


class Phrase(Struct, frozen=True, order=True):
    """The words of one clip, and who says them."""

    voice: str
    text: str
    # It is a card's text, and so stays in the card's language whatever the table speaks.
    is_quoted: bool = False

    @property
    def stem(self) -> str:
        """Ends in a checksum of the words, so an old clip is never played for a new text."""
        checksum = zlib.crc32(self.text.lower().encode(errors="replace"))
        return f"{slug(self.text)[:_LONGEST_SLUG].rstrip('-')}-{checksum:08x}"

    def path_in(self, root: Path) -> Path:
        return root / "clips" / self.voice / f"{self.stem}.ogg"


def slug(text: str) -> str:
    plain = re.sub("['\u2019]", "", unicodedata.normalize("NFC", text).lower())
    return "-".join(re.findall(r"[^\W_]+", plain))


def listed(folder: Path) -> list[Path]:
    """What a folder holds, if it is there. Raises `BadInput` where `glob` would find nothing."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise BadInput(
            f"sound.folder: {folder} cannot be read ({error.strerror}). {HOW_TO_SHARE}"
        ) from error


def effect_path(name: str) -> Path:
    return SHIPPED / "effects" / f"{name}.wav"


def shipped_music(name: str) -> Path:
    return SHIPPED / "music" / f"{name}.ogg"


def own_music(root: Path | None, name: str) -> list[Path]:
    """A family's files for this loop. The first that will play is used."""
    paths = [find_file(root, f"music/{name}{suffix}") for suffix in PLAYABLE] if root else []
    return [path for path in paths if exists(path)]


class ShippedClips:
    """Ours are trusted to play, and are found by the names that `record` gave them."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[str, str] = {}

    def find(self, phrase: Phrase) -> Path | None:
        if phrase.voice not in self._voices:
            return None
        path = phrase.path_in(self._root)
        # The first word need not wait for a list of them all.
        if phrase.voice not in self._listings and exists(path):
            return path
        listing = self._listing(phrase.voice)
        if f"/{path.name}/" in listing:
            return path
        return None if path.name.isascii() else _by_checksum(path, listing.split("/"))

    def load(self) -> None:
        """After this, `find` does not ask the disk."""
        for voice in self._voices:
            self._listing(voice)

    @cached_property
    def _voices(self) -> frozenset[str]:
        return frozenset(voice.name for voice in listed(self._root / "clips") if voice.is_dir())

    def _listing(self, voice: str) -> str:
        """Its thousands of names as one text, "/a.ogg/b.ogg/", in a third of a set's memory."""
        if voice not in self._listings:
            names = os.listdir(self._root / "clips" / voice)  # noqa: PTH208
            self._listings[voice] = f"/{'/'.join(names)}/"
        return self._listings[voice]


def _by_checksum(path: Path, names: list[str]) -> Path | None:
    """Of a name with accents, only the checksum survives every copy.

    A Mac may part each accent from its letter, and a new Pi reads both as ? on its boot drive.
    """
    ending = f"-{path.name.rpartition('-')[2]}"
    copies = (name for name in names if name.endswith(ending) and not name.startswith("."))
    return next(map(path.with_name, copies), None)


ENGLISH_CLIPS: Final = ShippedClips(SHIPPED)
