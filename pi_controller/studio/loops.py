"""Makes the tunes, and the sounds of the castle's rooms, as seamless loops well below speech.

To remake audio/music: python -m pi_controller.studio.loops
"""

from collections.abc import Callable, Mapping
from typing import Final

import numpy as np

from pi_controller.sound.decoding import RATE
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.music import MUSIC_PEAK
from pi_controller.studio import band, dsp
from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import as_ogg, loudness
from pi_controller.studio.tunes import TUNES

_ROOM_SECONDS = 14
_ROOM_LENGTH = _ROOM_SECONDS * RATE

TUNE_LOUDNESS: Final = -30.0
ROOM_LOUDNESS: Final = -38.0
# Vorbis quality 1. It makes peaks a little higher than they were.
_COMPRESSION = 0.9
_ROOM_TO_OVERSHOOT = 0.9


def _air(centre: float, octaves: float, swells: int, seed: int) -> Samples:
    """Filtered as a circle, and swelling a whole number of times, so that its ends meet."""
    hertz = np.fft.rfftfreq(_ROOM_LENGTH, 1 / RATE).astype(np.float64)
    air = np.fft.irfft(
        np.fft.rfft(dsp.noise(_ROOM_LENGTH, seed)) * dsp.band(centre, octaves)(hertz)
    )
    swell = 1 + 0.6 * np.sin(2 * np.pi * swells * np.arange(_ROOM_LENGTH) / _ROOM_LENGTH + seed)
    swelling: Samples = air / air.std() * swell
    return swelling


def _glide(start: float, end: float, seconds: float) -> Samples:
    hertz = np.geomspace(start, end, round(seconds * RATE))
    wave = np.sin(2 * np.pi * np.cumsum(hertz) / RATE)
    return dsp.faded(wave, RATE, seconds / 10, seconds * 0.8)


def _scattered(count: int, seed: int, make: Callable[[float], Samples]) -> Samples:
    """Sounds at uneven times. Each is made from a number between 0 and 1, so no two are alike."""
    draws = np.random.RandomState(seed).random_sample((count, 2))
    timed = [
        ((n + late) * _ROOM_SECONDS / count, make(kind)) for n, (late, kind) in enumerate(draws)
    ]
    return dsp.mixed(RATE, *timed)


def _together(*sounds: Samples) -> Samples:
    return dsp.mixed(RATE, *((0, sound) for sound in sounds))


def _wind() -> Samples:
    return _together(_air(350, 0.6, 2, 1), 0.5 * _air(620, 0.06, 3, 2), 0.3 * _air(830, 0.05, 1, 3))


def _fire() -> Samples:
    def crackle(kind: float) -> Samples:
        snap = dsp.noise(RATE // 80, round(kind * 1000)) * 10 ** np.linspace(0, -2, RATE // 80)
        return kind**3 * dsp.filtered(snap, RATE, dsp.band(1500 + 2000 * kind, 0.8))

    return _together(0.05 * _air(240, 0.8, 5, 4), _scattered(120, 5, crackle))


def _drips() -> Samples:
    drops = _scattered(11, 6, lambda kind: _glide(700 + 600 * kind, 1500 + 900 * kind, 0.05))
    return _together(0.02 * _air(220, 0.5, 1, 7), dsp.reverberant(drops, RATE, 1.8, 0.9))


def _birds() -> Samples:
    def call(kind: float) -> Samples:
        high = 2600 + 1400 * kind
        chirp = _glide(high, high * (0.7 if kind < 0.5 else 1.25), 0.09)
        return dsp.mixed(RATE, *((n * 0.13, chirp) for n in range(2 + round(kind * 30) % 3)))

    calls = dsp.reverberant(_scattered(8, 8, call), RATE, 0.5, 0.3)
    return _together(0.04 * _air(900, 1.0, 2, 9), calls)


# Each runs on past `_ROOM_LENGTH` if its last sound is still ringing.
ROOM_SOUNDS: Final[Mapping[str, Callable[[], Samples]]] = {
    "wind": _wind,
    "fire": _fire,
    "drips": _drips,
    "birds": _birds,
}
LOOPS: Final = (*TUNES, *ROOM_SOUNDS)


def make_loop(name: str) -> Samples:
    if name in TUNES:
        loop, target = _wrapped(*band.perform(TUNES[name])), TUNE_LOUDNESS
    else:
        loop, target = _wrapped(ROOM_SOUNDS[name](), _ROOM_LENGTH), ROOM_LOUDNESS
    headroom = MUSIC_PEAK * _ROOM_TO_OVERSHOOT / float(np.abs(loop).max())
    return loop * min(headroom, float(10 ** ((target - loudness(loop, RATE)) / 20)))


def _wrapped(sound: Samples, length: int) -> Samples:
    """What rings on past the end is heard over the beginning."""
    laps: Samples = np.pad(sound, (0, -len(sound) % length)).reshape(-1, length).sum(axis=0)
    return laps


def main() -> None:
    (SHIPPED / "music").mkdir(exist_ok=True)
    for name in LOOPS:
        ogg = as_ogg(make_loop(name), RATE, _COMPRESSION)
        size = (SHIPPED / "music" / f"{name}.ogg").write_bytes(ogg)
        print(f"{name}: {size:,} bytes")


if __name__ == "__main__":
    main()
