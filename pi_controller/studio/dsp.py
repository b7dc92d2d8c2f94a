"""The few operations on sampled sound that voices and effects are both built from."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]
# The gain at each of an array of frequencies in hertz.
Response: TypeAlias = Callable[[Samples], Samples]


def times(length: int, rate: int) -> Samples:
    return np.arange(length, dtype=np.float64) / rate


def noise(length: int, seed: int) -> Samples:
    # RandomState, unlike Generator, promises the same numbers in every version of NumPy.
    return np.random.RandomState(seed).standard_normal(length)


def filtered(sound: Samples, rate: int, response: Response) -> Samples:
    size = _snug_fft_size(len(sound) + rate // 10)
    spectrum = np.fft.rfft(sound, size)
    spectrum *= response(np.fft.rfftfreq(size, 1 / rate).astype(np.float64, copy=False))
    return np.fft.irfft(spectrum, size)[: len(sound)]


def band(centre: float, octaves: float) -> Response:
    return lambda hertz: np.exp(-0.5 * (np.log2((hertz + 1) / centre) / octaves) ** 2)


def above(corner: float) -> Response:
    return lambda hertz: hertz**2 / np.sqrt((hertz**2) ** 2 + corner**4)


def resampled(sound: Samples, ratio: float) -> Samples:
    """The same sound in `ratio` times as many samples."""
    size = _fft_size(len(sound))
    stretched = np.fft.irfft(np.fft.rfft(sound, size), round(size * ratio))
    return stretched[: round(len(sound) * ratio)] * ratio


def reverberant(sound: Samples, rate: int, seconds: float, wet: float) -> Samples:
    """As in a room whose echo dies away by 60 dB in `seconds`."""
    t = times(round(seconds * rate), rate)
    room = noise(len(t), seed=1) * 10 ** (-3 * t / seconds) * (t > 0.02)
    room *= wet / np.sqrt(np.sum(room**2))
    room[0] = 1
    length = len(sound) + len(room)
    size = _fft_size(length)
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(room, size), size)[:length]


def mixed(rate: int, *timed: tuple[float, Samples]) -> Samples:
    """Each sound, starting at its time in seconds."""
    mix = np.zeros(max(round(at * rate) + len(sound) for at, sound in timed))
    for at, sound in timed:
        start = round(at * rate)
        mix[start : start + len(sound)] += sound
    return mix


def faded(sound: Samples, rate: int, rise: float, fall: float) -> Samples:
    t = times(min(len(sound), math.ceil(max(rise, fall) * rate)), rate)
    ramp = np.ones(len(sound))
    ramp[: len(t)] = np.minimum(1, t / rise)
    backwards = ramp[::-1][: len(t)]
    np.minimum(backwards, t / fall, out=backwards)
    return sound * ramp


def moving_average(values: Samples, width: int) -> Samples:
    padded = np.pad(values, (width // 2 + 1, (width - 1) // 2), mode="edge")
    total = np.cumsum(padded, out=padded)
    return (total[width:] - total[:-width]) / width


def _fft_size(length: int) -> int:
    return 1 << (length - 1).bit_length()


def _snug_fft_size(length: int) -> int:
    """With less padding. A factor of 3 or 5 is nearly as quick as those of 2."""
    return min(factor * _fft_size(math.ceil(length / factor)) for factor in (1, 3, 5))
