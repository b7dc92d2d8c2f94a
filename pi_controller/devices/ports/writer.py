"""Writes to a slow part on a thread of its own, so that no press waits for it."""

import errno
import threading
import time
from collections.abc import Callable
from typing import Protocol

_FINISH_SECONDS = 1


class Writer(Protocol):
    def send(self, write: Callable[[], None]) -> None:
        """Replaces any write that has not begun. Raises OSError while the writes are failing."""

    def pause(self, seconds: float) -> None:
        """For use inside a write."""

    def finish(self) -> None:
        """Waits for the last write. Raises OSError if it failed."""

    def close(self) -> None: ...


class ThreadWriter:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._next: Callable[[], None] | None = None
        self._busy = False
        self._error: OSError | None = None
        threading.Thread(target=self._work, name="writer", daemon=True).start()

    def send(self, write: Callable[[], None]) -> None:
        with self._changed:
            self._next, self._busy = write, True
            self._changed.notify_all()
        self._complain()

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def finish(self) -> None:
        self.close()
        self._complain()

    def close(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._busy, _FINISH_SECONDS)

    def _complain(self) -> None:
        if error := self._error:
            raise error.with_traceback(None)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._busy = self._next is not None
                self._changed.notify_all()
                write = self._changed.wait_for(lambda: self._next)
                self._next = None
            assert write
            try:
                write()
                self._error = None
            except OSError as error:
                self._error = error
            except Exception as error:  # The pin libraries have errors of their own.
                self._error = OSError(errno.EIO, repr(error))
