"""Changes the settings on the boot partition, so that a power cut leaves the old or the new.

What a stick brings goes into new files, which are never changed afterwards. So the settings file
alone says what the table has, and a change is taken back by putting the earlier file back. Only the
ledger of card numbers outlasts that, so that a card which returns has its old number.

FAT has no journal, and a cut can spoil even a file that is being renamed. So the files are first
noted down as they are, and the next boot restores them if that note is still there.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from pi_controller.core.errors import BadInput
from pi_controller.core.files import decode_json, read_text, write_durably
from pi_controller.settings import SIZE_LIMIT
from pi_controller.stick import cards
from pi_controller.stick.messages import History

UNFINISHED_FILE: Final = "unfinished.json"
# Left free on the boot partition, for a new kernel.
SPARE_BYTES: Final = 64 * 2**20

# FAT gives each file whole clusters, and a card's are seldom larger than this.
_CLUSTER_BYTES = 8192
# A count of the sticks that have been taken, and a tag that no other name is likely to hold.
_BATCH = re.compile(r"[0-9]+-[0-9a-f]{8}")


class _Snapshot(NamedTuple):
    """The settings, and those on each side of the last change. None stands for no file."""

    settings: bytes | None
    before: bytes | None
    after: bytes | None
    ledger: bytes | None = None


class Changes(History):
    def __init__(self, config: Path) -> None:
        super().__init__(config)
        self._note = self.folder / UNFINISHED_FILE
        self._ledger = self.folder / cards.LEDGER

    def batches(self) -> list[Path]:
        return [path for path in self.folder.glob("*") if _BATCH.fullmatch(path.name)]

    def new_batch(self) -> Path:
        counts = (int(path.name.partition("-")[0]) for path in self.batches())
        return self.folder / f"{max(counts, default=0) + 1}-{os.urandom(4).hex()}"

    def check_room(self, sizes: list[int]) -> None:
        needed = sum(sizes) + len(sizes) * _CLUSTER_BYTES
        if sizes and needed + SPARE_BYTES > shutil.disk_usage(self.config.parent).free:
            raise BadInput(
                "The table's card has no room for these. Bring fewer, or first remove some cards "
                "with a stick that has a remove.txt."
            )

    def put_by(self, path: Path, data: bytes) -> None:
        """A file for a change that may follow. Until the settings name it, `tidy` deletes it."""
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise OSError(f"{path} is no place for a stick's file")
        self.check_room([len(data)])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def take(self, settings: str, ledger: bytes | None) -> None:
        """The change lasts only after `keep`."""
        self.folder.mkdir(exist_ok=True)
        new, old = settings.encode(), _read(self.config) or b""
        self._change(_Snapshot(new, before=old, after=new, ledger=ledger or _read(self._ledger)))

    def take_back(self) -> None:
        self._change(_Snapshot(self.before.read_bytes(), None, None, _read(self._ledger)))
        self.keep()

    def keep(self) -> None:
        self._note.unlink()
        os.sync()

    def recover(self) -> None:
        """Undoes a change that was begun and not kept, if there is one."""
        if (note := _read(self._note)) is not None:
            # If the note itself is torn, nothing else has been touched yet.
            with suppress(BadInput):
                snapshot = decode_json(note, _Snapshot)
                # The card may have been mended in a laptop meanwhile.
                write_durably(self.folder / "settings-not-kept.toml", _read(self.config) or b"")
                self._write(snapshot)
            self.keep()

    def tidy(self) -> None:
        """Deletes what neither the settings need, nor those on either side of the last change."""
        if self._note.exists() or not self.folder.exists():
            return
        with suppress(BadInput, OSError):
            files = [self.config, *filter(Path.exists, [self.before, self.after])]
            named = "".join(read_text(file, SIZE_LIMIT) for file in files).lower()
            for batch in self.batches():
                if batch.name not in named:
                    shutil.rmtree(batch, ignore_errors=True)
            cards.tidy(self.folder, named)
            os.sync()

    @property
    def _files(self) -> tuple[Path, ...]:
        return self.config, self.before, self.after, self._ledger

    def _change(self, snapshot: _Snapshot) -> None:
        write_durably(self._note, msgspec.json.encode([*map(_read, self._files)]))
        # The note, and every file that the settings will name, must be on the card first.
        os.sync()
        self._write(snapshot)

    def _write(self, snapshot: _Snapshot) -> None:
        for file, data in zip(self._files, snapshot, strict=True):
            if data is None:
                file.unlink(missing_ok=True)
            else:
                write_durably(file, data)
        os.sync()


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.exists() else None
