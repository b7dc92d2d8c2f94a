"""Says on stderr what a slow command is doing, once a second. A quick one says nothing.

Outside `shown`, as in the daemon, it is silent.
"""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from pi_controller.core.clock import NEVER
from pi_controller.core.errors import harmless

T = TypeVar("T")

_SECONDS_APART = 1.0
_due_at = ContextVar("due_at", default=NEVER)


@contextmanager
def shown() -> Iterator[None]:
    token = _due_at.set(monotonic() + _SECONDS_APART)
    try:
        yield
    finally:
        _due_at.reset(token)


def doing(words: str) -> None:
    if (now := monotonic()) >= _due_at.get():
        print(harmless(words), file=sys.stderr, flush=True)
        _due_at.set(now + _SECONDS_APART)


def counted(words: str, things: Collection[T]) -> Iterator[T]:
    """Says which is in hand, as in "Checking card 3 of 20"."""
    for number, thing in enumerate(things, 1):
        doing(f"{words} {number} of {len(things)}")
        yield thing
