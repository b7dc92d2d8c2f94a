"""Streams loops of music, fades them in and out, and keeps them down under speech.

It is for the sound thread, and calls no pygame itself.
"""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final, Protocol

from pi_controller.sound.decoding import FRAME_BYTES, RATE, Undecodable, pieces, why_unplayable
from pi_controller.sound.folder import own_music, shipped_music

log = logging.getLogger(__name__)

# Of full scale. A family's louder music is turned down to it.
MUSIC_PEAK: Final = 0.2
UNDER_SPEECH: Final = 0.25

# One stretch plays while the next waits, so the sound thread may be this late, less one look.
_STRETCH_BYTES = RATE * FRAME_BYTES * 7 // 10
_LOOK_SECONDS, _BUSY_LOOK_SECONDS = 0.25, 0.012
# How long it takes to go all the way down for speech, up again, and out.
_DUCK_SECONDS, _RISE_SECONDS, _FADE_SECONDS = 0.05, 1.2, 0.6
# It stays down through the pause between two lines.
_HOLD_SECONDS = 0.4


class Channel(Protocol):
    """A mixer channel that plays stretches of 16-bit stereo samples with no gap between them."""

    @property
    def has_room(self) -> bool: ...

    def add(self, samples: bytes) -> None: ...

    def set_volume(self, volume: float) -> None: ...

    def stop(self) -> None: ...


class _Loop:
    def __init__(self, samples: Iterator[bytes]) -> None:
        self.level = 0.0
        self._samples = samples
        self._stretch = b""
        self._peak = MUSIC_PEAK

    @property
    def volume(self) -> float:
        return self.level * MUSIC_PEAK / self._peak

    def feed(self, channel: Channel, gain: float) -> bool:
        """Decodes one piece at most, so that no click waits long. False if nothing will play."""
        if (samples := next(self._samples, None)) is None:
            return False
        # A few samples are enough to tell loud from quiet.
        loudest = max(map(abs, memoryview(samples).cast("h")[::51]), default=0)
        self._peak = max(self._peak, loudest / 2**15)
        self._stretch += samples
        if len(self._stretch) >= _STRETCH_BYTES:
            channel.set_volume(gain * self.volume)
            channel.add(self._stretch)
            self._stretch = b""
        return True


class Music:
    def __init__(self, folder: Path | None, channels: Sequence[Channel]) -> None:
        self._folder = folder
        self._free = list(channels)
        # Kept when they stop, so that a tune goes on from there and is not always its first bars.
        self._loops: dict[str, _Loop] = {}
        self._playing: dict[str, Channel] = {}
        self._unplayable: set[str] = set()
        self._tended_at = self._held_until = 0.0

    def tend(self, wanted: Sequence[str], gain: float, speech: bool, now: float) -> float | None:
        """Returns the seconds until it must be called again, or None if nothing is playing."""
        # After a long sleep a fade still starts from its beginning.
        elapsed, self._tended_at = min(now - self._tended_at, 4 * _BUSY_LOOK_SECONDS), now
        if speech:
            self._held_until = now + _HOLD_SECONDS
        full = UNDER_SPEECH if now < self._held_until else 1.0
        self._start(wanted)
        busy = False
        for name, channel in list(self._playing.items()):
            loop, target = self._loops[name], full if name in wanted else 0.0
            fall = _DUCK_SECONDS if speech and loop.level > UNDER_SPEECH else _FADE_SECONDS
            lowest, highest = loop.level - elapsed / fall, loop.level + elapsed / _RISE_SECONDS
            loop.level = min(max(target, lowest), highest)
            if name in wanted and channel.has_room and not loop.feed(channel, gain):
                self._unplayable.add(name)
            channel.set_volume(gain * loop.volume)
            if name in self._unplayable or not (loop.level or target):
                channel.stop()
                self._free.append(self._playing.pop(name))
            busy = busy or loop.level != target or channel.has_room
        return _BUSY_LOOK_SECONDS if busy else _LOOK_SECONDS if self._playing else None

    def _start(self, wanted: Sequence[str]) -> None:
        for name in wanted:
            if self._free and name not in self._playing and name not in self._unplayable:
                self._playing[name] = self._free.pop()
                self._loops.setdefault(name, _Loop(self._round_and_round(name)))

    def _round_and_round(self, name: str) -> Iterator[bytes]:
        """A family's file for as long as it plays, and then ours."""
        ours = shipped_music(name)
        for path in (*own_music(self._folder, name), ours):
            try:
                if path != ours and (cause := why_unplayable(path)):
                    raise Undecodable(cause)
                while True:
                    yield from _once_through(path)
            except Undecodable as error:
                log.warning("The music %s is skipped: it %s.", path, error)


def _once_through(path: Path) -> Iterator[bytes]:
    length = 0
    for samples in pieces(path):
        length += len(samples)
        yield samples
    if length < RATE * FRAME_BYTES:
        raise Undecodable("is shorter than a second")
