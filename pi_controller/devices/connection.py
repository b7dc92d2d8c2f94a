"""Keeps a chip in service: it may be absent, fail in any transfer, reset itself, or come back."""

import logging
import math
from collections.abc import Callable, Collection, Sequence

from pi_controller.core.clock import NEVER
from pi_controller.core.events import Notice
from pi_controller.core.lines import Line, say

CHECK_SECONDS = 1.0
RESTING_CHECK_SECONDS = 2.0

# A glitch is mended quickly and in silence. A loose wire is named once, however it flickers.
_RETRY_SECONDS = 0.01
_FAILURES_TO_BE_LOST = 3
_CHECKS_TO_BE_BACK = 3

_log = logging.getLogger(__name__)

_MARGIN_SECONDS = 0.1


def next_beat(now: float, period: float) -> float:
    """All periodic work keeps to one grid, so that it shares its wake-ups."""
    return (math.floor(now / period + 1e-6) + 1) * period


class Connection:
    """After any failure the chip's state is unknown, so it is set up afresh and redrawn."""

    def __init__(self, part: str, set_up: Callable[[], None], check: Callable[[], None]) -> None:
        self.part = str(part)
        self.up = False
        self.lost = False
        self.deadline = -NEVER
        self.period = CHECK_SECONDS
        self._set_up = set_up
        self._check = check
        self._failures = 0
        self._good_checks = 0

    def tend(self, now: float) -> None:
        """Does what is due at `deadline`: checks the chip, or tries to bring it up."""
        self.deadline = next_beat(now, self.period)
        if not self.up:
            self.up = self.attempt(self._set_up, now)
        elif self.attempt(self._check, now):
            self._failures = 0
            self._good_checks += 1
            self.lost &= self._good_checks < _CHECKS_TO_BE_BACK

    def attempt(self, transfers: Callable[[], None], now: float) -> bool:
        try:
            transfers()
        except OSError as error:
            self._fail(error, now)
            return False
        return True

    def _fail(self, error: OSError, now: float) -> None:
        self.up = False
        self._good_checks = 0
        self._failures += 1
        if self._failures < _FAILURES_TO_BE_LOST:
            self.deadline = now + _RETRY_SECONDS
            return
        self.deadline = next_beat(now, self.period)
        if not self.lost:
            _log.warning("Lost the %s: %s. Run `pi-controller doctor`.", self.part, error)
        self.lost = True


class FaultNotices:
    """Tells the players once when a part is lost, and once when it is back."""

    def __init__(self, connections: Sequence[Connection], on_the_bus: Collection[str] = ()) -> None:
        self.deadline = NEVER
        self._connections = connections
        self._on_the_bus = {each.part for each in connections if each.part in on_the_bus}
        self._told: list[str] = []

    def poll(self, now: float) -> list[Notice]:
        lost = [connection.part for connection in self._connections if connection.lost]
        if lost == self._told:
            self.deadline = NEVER
        elif self.deadline == NEVER:
            # Wait until every chip has been checked, to tell one loose wire from a dead bus.
            self.deadline = now + self._connections[0].period + _MARGIN_SECONDS
        elif now >= self.deadline:
            lines = self._news(lost)
            self._told, self.deadline = lost, NEVER
            return [Notice(line, now) for line in lines]
        return []

    def _news(self, lost: list[str]) -> list[Line]:
        gone = [part for part in lost if part not in self._told]
        back = [part for part in self._told if part not in lost]
        return [
            *self._name(gone, say("service.bus_lost"), "service.part_lost"),
            *self._name(back, say("service.bus_back"), "service.part_back"),
        ]

    def _name(self, parts: list[str], whole_bus: Line, line: str) -> list[Line]:
        if len(self._on_the_bus) > 1 and self._on_the_bus.issubset(parts):
            others = (say(line, part=part) for part in parts if part not in self._on_the_bus)
            return [whole_bus, *others]
        return [say(line, part=part) for part in parts]
