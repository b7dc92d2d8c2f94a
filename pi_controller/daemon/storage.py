"""The state folder: one daemon at a time, and nothing in it is ever thrown away."""

import itertools
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pi_controller.core.errors import BadInput
from pi_controller.core.files import durable_file

log = logging.getLogger(__name__)

SAVE_FILE = "table.json"
SIZE_LIMIT = 4 * 1024 * 1024


def spare_of(name: str) -> str:
    return f"{name}.spare"


class Storage(Protocol):
    def read(self, name: str) -> bytes | None:
        """Raises `BadInput` for a file that is there but cannot be read."""

    def write(self, name: str, data: bytes) -> None:
        """Returns once the data would survive a power cut, or raises `OSError`.

        The game is saved too often to be written twice, so the save that is replaced is its spare.
        """

    def set_aside(self, name: str) -> None: ...

    def close(self) -> None: ...


class MemoryStorage:
    """For a table that is to leave nothing behind."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, data: bytes) -> None:
        if name == SAVE_FILE and name in self.files:
            self.files[spare_of(name)] = self.files[name]
        self.files[name] = data

    def set_aside(self, name: str) -> None:
        self.files[f"{name}.ruined"] = self.files.pop(name)

    def close(self) -> None:
        """It holds no lock."""


class StateFolder:
    """A folder that cannot be written is no error here: the table warns, and plays on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: int | None = None
        self._to_set_aside: set[str] = set()
        try:
            self._claim()
        except (FileExistsError, NotADirectoryError):
            raise BadInput(f"{path}: is not a folder. Give --state-dir a folder.") from None
        except BlockingIOError:
            raise BadInput(
                f"{path}: is in use by another pi-controller. "
                "Stop that one, or give this one another --state-dir."
            ) from None
        except OSError as error:
            log.warning("%s: cannot be used yet: %s", path, error.strerror)

    def read(self, name: str) -> bytes | None:
        try:
            with (self.path / name).open("rb") as file:
                data = file.read(SIZE_LIMIT + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise BadInput(f"it cannot be read: {error.strerror}") from error
        if len(data) > SIZE_LIMIT:
            raise BadInput(f"it is over the limit of {SIZE_LIMIT // 2**20} MiB")
        return data

    def write(self, name: str, data: bytes) -> None:
        self._claim()
        if name in self._to_set_aside:
            self._move_aside(name)
        with durable_file(self.path / name) as file:
            file.write(data)
            # A full disk must fail here, before the last spare is let go.
            file.flush()
            if name == SAVE_FILE:
                self._link_as_spare(name)

    def set_aside(self, name: str) -> None:
        try:
            self._move_aside(name)
        except OSError:
            # The disk may become writable later, and the first save must not bury the file.
            self._to_set_aside.add(name)

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _claim(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        if self._lock is None:
            self._lock = _lock(self.path)

    def _link_as_spare(self, name: str) -> None:
        """A link copies no data, and unlike a rename it never leaves the save missing."""
        path, spare = self.path / name, self.path / spare_of(name)
        # A disk that has no links, as with FAT, still saves.
        with suppress(OSError):
            if path.exists():
                spare.unlink(missing_ok=True)
                spare.hardlink_to(path)

    def _move_aside(self, name: str) -> None:
        places = (self.path / f"{name}.ruined-{n}" for n in itertools.count(1))
        place = next(place for place in places if not place.exists())
        if (self.path / name).exists():
            (self.path / name).rename(place)
            log.warning("%s is kept as %s", name, place)
        self._to_set_aside.discard(name)


def _lock(folder: Path) -> int:
    """Raises `BlockingIOError` if another process holds the folder. Dying lets go of it."""
    if sys.platform == "win32":
        import msvcrt

        handle = os.open(folder / "lock", os.O_CREAT | os.O_RDWR)
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError as error:
            os.close(handle)
            raise BlockingIOError from error
    else:
        import fcntl

        # Locking the folder itself needs no write, so it works on a read-only disk too.
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(handle)
            raise
    return handle
