"""Feeds the kiosk's screen, which is a process of its own.

Drawing then holds no lock that the deciding thread needs, and a crash in it stops nothing. This
module is all that the daemon imports.
"""

import logging
import os
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from pi_controller.core.children import start_child
from pi_controller.core.events import Edge
from pi_controller.daemon.loop import Daemon
from pi_controller.daemon.status import Status, VideoModeSet
from pi_controller.devices.interface import Part
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.usb.buttons import Plugged
from pi_controller.devices.usb.evdev_port import usb_port
from pi_controller.devices.usb.pointers import Pointed, PointerNews, PointerReporter, Pointers
from pi_controller.devices.usb.roster import SCREEN
from pi_controller.settings import Settings

log = logging.getLogger(__name__)

KIOSK = (sys.executable, "-m", "pi_controller.screen.kiosk")
LOOK_SECONDS = 5.0
_LONGEST_REST_SECONDS = 300.0
_CONNECTORS = Path("/sys/class/drm")


def screen_is_attached(connectors: Path = _CONNECTORS) -> bool:
    """A desktop counts as a screen, as does a video driver that is asked for by name."""
    if any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return True
    for status in connectors.glob("card*-*/status"):
        with suppress(OSError):
            if status.read_bytes().strip() == b"connected":
                return True
    return False


class ScreenFeed:
    def __init__(
        self,
        daemon: Daemon,
        settings: Settings,
        attached: Callable[[], bool] = screen_is_attached,
        command: Sequence[str] = KIOSK,
        look_seconds: float = LOOK_SECONDS,
    ) -> None:
        self._daemon = daemon
        self._settings = settings
        self._is_plugged_in = attached
        self._command = command
        self._look_seconds = look_seconds
        self._changed = threading.Event()
        self._closed = threading.Event()
        self._has_set_the_mode = False
        self._pointers = Pointers(present=False)
        self._pointed: deque[Pointed] = deque(maxlen=256)
        self._end_process: Callable[[], None] = lambda: None
        self._thread = threading.Thread(target=self._mind_the_screen, name="screen", daemon=True)
        daemon.watchers.append(lambda _status: self._changed.set())
        self._thread.start()

    def follow_pointers(self, hardware: Hardware) -> None:
        """The screen cannot read them itself, as a mouse may be part of a keyboard that we hold."""
        if self._settings.wiring.has(Part.USB):
            usb_port(hardware).watch(lambda node: node.is_pointer, PointerReporter(self._point))

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._end_process()
        self._thread.join(timeout=1)

    def _point(self, news: PointerNews) -> None:
        if isinstance(news, Pointers):
            self._pointers = news
        else:
            self._pointed.append(news)
        self._changed.set()

    def _attached(self) -> bool:
        """The login prompt shows only while nothing else draws."""
        return not self._daemon.status.equipment.logging_in and self._is_plugged_in()

    def _mind_the_screen(self) -> None:
        rest = self._look_seconds
        while not self._closed.is_set():
            started = time.monotonic()
            problem = self._show() if self._attached() else None
            if problem is None or time.monotonic() - started > _LONGEST_REST_SECONDS:
                rest = self._look_seconds
            if problem and not self._closed.is_set():
                rest = min(2 * rest, _LONGEST_REST_SECONDS)
                log.warning("The screen stopped: %s. Trying again in %.0f s.", problem, rest)
            self._closed.wait(rest)

    def _show(self) -> str | None:
        """Until the screen is pulled out, or else returns what went wrong."""
        try:
            process = start_child(self._command)
        except OSError as error:
            return str(error)
        assert process.stdin
        self._end_process = process.kill
        listener = threading.Thread(
            target=self._pass_presses_on, args=[process.stdout], daemon=True
        )
        listener.start()
        with suppress(OSError), process:
            try:
                self._feed(process.stdin, running=lambda: process.poll() is None)
            finally:
                process.kill()
                listener.join()
        # The kernel goes back to the console's mode as the process ends.
        if self._has_set_the_mode:
            self._has_set_the_mode = False
            self._daemon.inbox.put(VideoModeSet())
        return f"its process ended with code {process.returncode}" if self._attached() else None

    def _feed(self, pipe: IO[bytes], running: Callable[[], bool]) -> None:
        """A slow screen blocks only this thread, and then gets the latest status, not each one."""
        pickle.dump(self._settings, pipe)
        sent: Status | None = None
        sent_pointers = Pointers(present=False)
        # A click that was made with no screen pointed at nothing.
        self._pointed.clear()
        look_at = 0.0
        while running() and not self._closed.is_set():
            if time.monotonic() >= look_at or self._daemon.status.equipment.logging_in:
                if not self._attached():
                    return
                look_at = time.monotonic() + self._look_seconds
            self._changed.clear()
            if (status := self._daemon.status) is not sent:
                pickle.dump(sent := status, pipe)
            while self._pointed and sent_pointers.present:
                pickle.dump(self._pointed.popleft(), pipe)
            if (pointers := self._pointers) != sent_pointers:
                pickle.dump(sent_pointers := pointers, pipe)
                self._changed.set()
            pipe.flush()
            self._changed.wait(look_at - time.monotonic())

    def _pass_presses_on(self, pipe: IO[bytes]) -> None:
        has_a_pointer = False
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._daemon.inbox.put(news := pickle.load(pipe))
                has_a_pointer |= isinstance(news, Edge)
                self._has_set_the_mode |= isinstance(news, VideoModeSet)
        if has_a_pointer:
            self._daemon.inbox.put(Plugged(Part.USB, False, time.monotonic(), SCREEN))
