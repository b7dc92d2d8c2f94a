"""The screen's process. It reads the settings, and then statuses and pointers, from its input.

Presses on the screen go back on its output, and so do the moments at which the first picture and
each timer were shown.
"""

import ctypes
import os
import pickle
import platform
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import IO, TypeAlias

from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.events import Shown
from pi_controller.daemon.status import Status, VideoModeSet
from pi_controller.devices.usb.pointers import PointerNews
from pi_controller.settings import Settings
from pi_controller.table.scene import Mode

_NICENESS = 15
# A desktop expects its windows to answer now and then.
_PUMP_SECONDS = 1.0
_ADVICE = "See docs/screen.md, or set enabled = false under [screen]."
# From glibc's malloc.h, and the value with which it starts.
_M_MMAP_THRESHOLD, _LARGE_BYTES = -3, 128 * 1024

Inbox: TypeAlias = SimpleQueue[Status | PointerNews | None]


def main(pipe: IO[bytes], answers: IO[bytes]) -> int:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    keep_small()
    settings: Settings = pickle.load(pipe)
    inbox: Inbox = SimpleQueue()
    threading.Thread(target=_read, args=(pipe, inbox), daemon=True).start()
    try:
        _draw(settings, inbox, answers)
    except (BadInput, Unavailable) as error:
        print(f"pi-controller: {error}", file=sys.stderr)
        return 1
    return 0


def keep_small() -> None:
    """So that a Pi Zero 2 W has room for a camera too. Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        # Left alone, the threshold rises, and freed pictures stay in the heap as holes.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)


def _read(pipe: IO[bytes], inbox: Inbox) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(pipe))
    inbox.put(None)


def _draw(settings: Settings, inbox: Inbox, answers: IO[bytes]) -> None:
    # Only now, so that the slow imports are done at a low priority.
    from pi_controller.art.motion import FRAME_SECONDS
    from pi_controller.screen.fullscreen import FullScreen, Touches

    screen = FullScreen(settings, _ADVICE)
    tell = partial(pickle.dump, file=answers)
    touches = Touches(screen, tell)
    if not isinstance(status := inbox.get(), Status):
        return
    # With no desktop, SDL sets the mode only as it shows its first picture.
    screen.show(status, time.monotonic())
    tell(VideoModeSet())
    timer = None
    while True:
        screen.show(status, time.monotonic())
        if status.scene.running_timer not in (None, timer):
            tell(Shown(time.monotonic()))
        timer = status.scene.running_timer
        if inbox.empty() and not screen.moving:
            screen.draw_ahead(interrupted=lambda: not inbox.empty())
        asleep = status.scene.mode is Mode.STANDBY
        patience = FRAME_SECONDS if screen.moving else None if asleep else _PUMP_SECONDS
        for news in _all_of(inbox, patience):
            if news is None:
                return
            if isinstance(news, Status):
                status = news
            else:
                touches.take(news, asleep=asleep, now=time.monotonic())


def _all_of(inbox: Inbox, patience: float | None) -> Iterator[Status | PointerNews | None]:
    with suppress(Empty):
        yield inbox.get(timeout=patience)
    while not inbox.empty():
        yield inbox.get()


if __name__ == "__main__":
    # Not sys.stdin, whose lock the reading thread would still hold when the interpreter ends.
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    # Whatever a library prints must not be taken for a press.
    os.dup2(2, 1)
    sys.exit(main(*pipes))
