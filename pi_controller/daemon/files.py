"""The files that the table reads back. Each has a spare, which stands in if it is ruined."""

import logging
from collections.abc import Callable
from typing import TypeVar

from pi_controller.core.clock import Clock
from pi_controller.core.errors import BadInput
from pi_controller.daemon.saver import Saver
from pi_controller.daemon.storage import Storage, spare_of

log = logging.getLogger(__name__)

T = TypeVar("T")


class StateFiles:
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
