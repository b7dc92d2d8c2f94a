"""Saves without ever making the deciding thread wait for the disk, and reads back at start-up."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeAlias, TypeVar

from msgspec import Struct

from pi_controller.core.clock import NEVER, Clock
from pi_controller.core.errors import BadInput
from pi_controller.daemon.storage import Storage, spare_of

log = logging.getLogger(__name__)

T = TypeVar("T")

# A write that takes this long counts as failed, so that speech is not held up for ever.
STALL_SECONDS = 10
RETRY_SECONDS = 15


class Written(Struct, frozen=True):
    """The disk's answer to one batch of files."""

    version: int
    error: str | None


# Runs a write somewhere else, and puts its result on the daemon's queue.
Background: TypeAlias = Callable[[Callable[[], Written]], None]


class Saver:
    """One batch is written at a time. Meanwhile only the newest data for each file is kept."""

    def __init__(self, storage: Storage, background: Background) -> None:
        self._storage = storage
        self._background = background
        self._newest: dict[str, bytes] = {}
        self._unsaved: dict[str, int] = {}
        self._writing = False
        self._saved_version = 0
        self.version = 0
        self.failing = False
        self.deadline = NEVER

    @property
    def busy(self) -> bool:
        """A write is under way, and has not stalled."""
        return self._writing and self.deadline != NEVER

    def has_settled(self, version: int) -> bool:
        """That version is on the disk, or there is no point in waiting for it."""
        return self.failing or version <= self._saved_version

    def save(self, name: str, data: bytes, now: float) -> None:
        if self._newest.get(name) != data:
            self.version += 1
            self._newest[name] = data
            self._unsaved[name] = self.version
        self._start(now)

    def finish(self, written: Written, now: float) -> None:
        self._writing = False
        if written.error:
            self._fail(written.error)
            self.deadline = now + RETRY_SECONDS
            if self.version > written.version:
                self._start(now)
            return
        # Moves were announced unsaved meanwhile, so all is well only once it has caught up.
        self.failing &= written.version < self.version
        self.deadline = NEVER
        self._saved_version = written.version
        self._unsaved = {name: v for name, v in self._unsaved.items() if v > written.version}
        self._start(now)

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        self.deadline = NEVER
        if self._writing:
            self._fail(f"the disk has not answered for {STALL_SECONDS} s")
        self._start(now)

    def _start(self, now: float) -> None:
        if self._unsaved and not self._writing:
            self._writing = True
            self.deadline = now + STALL_SECONDS
            batch = {name: self._newest[name] for name in self._unsaved}
            self._background(partial(_write, self._storage, batch, self.version))

    def _fail(self, cause: str) -> None:
        if not self.failing:
            log.warning("cannot save: %s", cause)
        self.failing = True


def _write(storage: Storage, batch: dict[str, bytes], version: int) -> Written:
    cause = None
    for name, data in batch.items():
        try:
            storage.write(name, data)
        except OSError as error:
            cause = str(error)
    return Written(version, cause)


class StateFiles:
    """The files that are read back. Each has a spare, which stands in if it is ruined."""

    def __init__(self, storage: Storage, saver: Saver, clock: Clock) -> None:
        self._storage = storage
        self._saver = saver
        self._clock = clock
        self._recalled: set[str] = set()
        self.ruined: set[str] = set()

    def read(self, name: str, decode: Callable[[bytes], T]) -> T | None:
        """A file that cannot be read, or that `decode` refuses, is set aside."""
        try:
            data = self._storage.read(name)
            return None if data is None else decode(data)
        except BadInput as error:
            log.warning("%s is set aside, because %s", name, error)
            self._storage.set_aside(name)
            self.ruined.add(name)
            return None

    def recall(self, name: str, decode: Callable[[bytes], T]) -> T | None:
        """For a part's own file. It is seldom written, so its spare is an exact copy."""
        self._recalled.add(name)
        first, spare = (
            self.read(each, lambda data: (data, decode(data))) for each in (name, spare_of(name))
        )
        if (good := first or spare) is None:
            return None
        if first is None:
            log.warning("%s is restored from its spare", name)
        data, contents = good
        if first != spare:
            self.keep(name, data)
        return contents

    def keep(self, name: str, data: bytes) -> None:
        self._saver.save(name, data, self._clock())
        if name in self._recalled:
            self._saver.save(spare_of(name), data, self._clock())
