"""Says on stderr what a slow command is doing. Outside `shown`, as in the daemon, it is silent.

A terminal gets one line, which is rewritten and at last wiped. A log or a pipe gets a plain line
now and then, and so none from a command that ends quickly.
"""

import logging
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from pi_controller.core.errors import harmless

T = TypeVar("T")

_REWRITE_SECONDS = 0.1
_LOG_SECONDS = 1.5


class _Log:
    def __init__(self) -> None:
        self.make_way()

    def show(self, words: str, *, is_new: bool) -> None:
        if monotonic() >= self._due:
            print(harmless(words), file=sys.stderr, flush=True)
            self.make_way()

    def make_way(self) -> None:
        self._due = monotonic() + _LOG_SECONDS


class _Terminal:
    def __init__(self) -> None:
        self._line = ""
        self._due = 0.0

    def show(self, words: str, *, is_new: bool) -> None:
        if is_new or not self._line or monotonic() >= self._due:
            # A line that wrapped could not be rewritten.
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            self._rewrite(" ".join(harmless(words).split())[: columns - 1])
            self._due = monotonic() + _REWRITE_SECONDS

    def make_way(self) -> None:
        if self._line:
            self._rewrite("")

    def _rewrite(self, line: str) -> None:
        # With spaces, since older Windows consoles know no code for erasing.
        print(line.ljust(len(self._line)), end="\r", file=sys.stderr, flush=True)
        self._line = line


_display: ContextVar[_Log | _Terminal | None] = ContextVar("display", default=None)


@contextmanager
def shown() -> Iterator[None]:
    def before_a_warning(_: logging.LogRecord) -> bool:
        make_way()
        return True

    token = _display.set(_Terminal() if _is_a_terminal() else _Log())
    handlers = list(logging.root.handlers)
    for handler in handlers:
        handler.addFilter(before_a_warning)
    try:
        yield
    finally:
        make_way()
        _display.reset(token)
        for handler in handlers:
            handler.removeFilter(before_a_warning)


def doing(words: str) -> None:
    if display := _display.get():
        display.show(words, is_new=True)


def counted(words: str, things: Collection[T]) -> Iterator[T]:
    """Says which is in hand, as in "Checking card 3 of 20"."""
    display = _display.get()
    for number, thing in enumerate(things, 1):
        if display:
            display.show(f"{words} {number} of {len(things)}", is_new=number == 1)
        yield thing


def make_way() -> None:
    """Call it before printing anything else."""
    if display := _display.get():
        display.make_way()


def _is_a_terminal() -> bool:
    """On Windows, `isatty` takes the null device for one too."""
    try:
        os.get_terminal_size(sys.stderr.fileno())
    except (AttributeError, OSError, ValueError):
        return False
    return True
