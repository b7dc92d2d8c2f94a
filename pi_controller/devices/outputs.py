"""Keeps lamps and digits showing what is wanted, and writes only what differs."""

import math
from collections.abc import Mapping
from functools import partial

from pi_controller.core.clock import NEVER, Clock
from pi_controller.core.controls import Glow, Lamps, Tints
from pi_controller.devices.connection import Connection, next_beat
from pi_controller.devices.interface import DIP, DigitOutput, LampOutput
from pi_controller.devices.segments import draw

FLASH_SECONDS = 0.15

_FRAME_SECONDS = {Glow.STEADY: NEVER, Glow.BLINK: 0.5, Glow.PULSE: 0.1}
_PULSE_FRAMES = 20


def share_of_full(glow: Glow, now: float) -> float:
    frame = math.floor(now / _FRAME_SECONDS[glow] + 1e-6)
    if glow is Glow.PULSE:
        # Squared, because the eye is more sensitive at the dim end.
        swell = ((1 + math.cos(math.tau * frame / _PULSE_FRAMES)) / 2) ** 2
        return DIP + (1 - DIP) * swell
    return DIP if frame % 2 else 1


class LampBank:
    """One driver's lamps, animated."""

    def __init__(self, part: str, output: LampOutput, clock: Clock) -> None:
        self.connection = Connection(part, self._set_up, output.check)
        self._output = output
        self._clock = clock
        self._wanted: Lamps = {}
        self._tints: Tints = {}
        self._written_tints: Tints = {}
        self._written: dict[str, float] = {}
        self._flashing_until: dict[str, float] = {}
        self._awake_at = self._draw_at = NEVER

    def show(self, lamps: Lamps, tints: Tints, now: float) -> None:
        wanted = {name: glow for name, glow in lamps.items() if name in self._output.names}
        if (wanted, tints) != (self._wanted, self._tints):
            self._wanted, self._tints, self._draw_at = wanted, tints, now

    def flash(self, name: str) -> None:
        """Answers a press ahead of all other work. A lamp that is bright already dips instead."""
        if (
            name in self._written
            and self.connection.up
            and (now := self._clock()) >= self._awake_at
        ):
            level = DIP if self._written[name] > 0.5 else 1
            self.connection.attempt(partial(self._write, {name: level}), now)
            self._flashing_until[name] = now + FLASH_SECONDS
            self._draw_at = min(self._draw_at, now + FLASH_SECONDS)

    @property
    def deadline(self) -> float:
        draw_at = max(self._draw_at, self._awake_at) if self.connection.up else NEVER
        return min(self.connection.deadline, draw_at)

    def work(self, now: float) -> None:
        if now >= self.connection.deadline:
            self.connection.tend(now)
        else:
            self.connection.attempt(partial(self._draw, now), now)

    def _set_up(self) -> None:
        self._output.set_up()
        self._written = dict.fromkeys(self._output.names, 0)
        self._written_tints = {}
        self._flashing_until.clear()
        self._awake_at = self._draw_at = self._clock() + self._output.wake_seconds

    def _draw(self, now: float) -> None:
        self._flashing_until = {n: end for n, end in self._flashing_until.items() if end > now}
        levels = {glow: share_of_full(glow, now) for glow in set(self._wanted.values())}
        stale = [
            (name, level)
            for name, written in self._written.items()
            if (level := levels[self._wanted[name]] if name in self._wanted else 0) != written
            and name not in self._flashing_until
        ]
        if self._tints != self._written_tints:
            self._output.tint(self._tints)
            self._written_tints = self._tints
        at_once = self._output.writes_at_once
        if stale:
            self._write(dict(stale[:at_once]))
        if len(stale) <= at_once:
            frames = (next_beat(now, _FRAME_SECONDS[glow]) for glow in levels)
            self._draw_at = min([NEVER, *frames, *self._flashing_until.values()])

    def _write(self, levels: Mapping[str, float]) -> None:
        self._output.write(levels)
        self._written.update(levels)


class Digits:
    def __init__(self, part: str, output: DigitOutput) -> None:
        self.connection = Connection(part, set_up=self._redraw, check=self._redraw)
        self._output = output
        self._wanted = self._written = ""

    def show(self, text: str) -> None:
        self._wanted = text

    @property
    def deadline(self) -> float:
        stale = self.connection.up and self._wanted != self._written
        return -NEVER if stale else self.connection.deadline

    def work(self, now: float) -> None:
        if now >= self.connection.deadline:
            self.connection.tend(now)
        else:
            self.connection.attempt(self._change, now)

    def _redraw(self) -> None:
        self._output.set_up(draw(self._wanted))
        self._written = self._wanted

    def _change(self) -> None:
        self._output.change(draw(self._written), draw(self._wanted))
        self._written = self._wanted
