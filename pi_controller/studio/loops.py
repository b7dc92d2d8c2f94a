"""Makes each tune and room sound into a loop with no seam, well below the level of speech.

To remake audio/music: python -m pi_controller.studio.loops
"""

from typing import Final

import numpy as np

from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.music import MUSIC_PEAK
from pi_controller.studio import band, clip_files, rooms
from pi_controller.studio.dsp import Samples
from pi_controller.studio.foley import RATE
from pi_controller.studio.mastering import loudness
from pi_controller.studio.tunes import TUNES

LOOPS: Final = (*TUNES, *rooms.ROOM_SOUNDS)
TUNE_LOUDNESS: Final = -30.0
ROOM_LOUDNESS: Final = -38.0
# Vorbis quality 1. It makes peaks a little higher than they were.
_COMPRESSION = 0.9
_ROOM_TO_OVERSHOOT = 0.9


def make_loop(name: str) -> Samples:
    if name in TUNES:
        loop, target = _wrapped(*band.perform(TUNES[name])), TUNE_LOUDNESS
    else:
        loop, target = _wrapped(rooms.ROOM_SOUNDS[name](), rooms.LENGTH), ROOM_LOUDNESS
    headroom = MUSIC_PEAK * _ROOM_TO_OVERSHOOT / float(np.abs(loop).max())
    return loop * min(headroom, float(10 ** ((target - loudness(loop, RATE)) / 20)))


def as_ogg(loop: Samples) -> bytes:
    return clip_files.as_ogg(loop, RATE, _COMPRESSION)


def _wrapped(sound: Samples, length: int) -> Samples:
    """What rings on past the end is heard over the beginning."""
    laps: Samples = np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)
    return laps


def main() -> None:
    (SHIPPED / "music").mkdir(exist_ok=True)
    for name in LOOPS:
        size = (SHIPPED / "music" / f"{name}.ogg").write_bytes(as_ogg(make_loop(name)))
        print(f"{name}: {size:,} bytes")


if __name__ == "__main__":
    main()
