"""The sound effects, worked out from sine waves and noise at the mixer's own rate."""

import io
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Final

import numpy as np
import soundfile
from numpy.typing import NDArray

from pi_controller.sound.decoding import RATE
from pi_controller.sound.effects import EFFECTS, HOURS
from pi_controller.studio import dsp
from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import master_effect

# A timbre is its partials: (multiple of the pitch, strength).
_Timbre = Sequence[tuple[float, float]]
_PURE = ((1, 1.0), (2, 0.15))
_REED = tuple((n, 1 / n) for n in (1, 3, 5, 7, 9))
_BRASS = tuple((n, 1 / n) for n in range(1, 10))
_CHIME = ((1, 1.0), (2.76, 0.25), (5.4, 0.08))
_BELL = ((0.5, 0.4), (1, 0.8), (1.19, 0.6), (1.5, 0.3), (2, 1.0), (2.66, 0.35), (4.1, 0.2))


def _hertz(note: float) -> float:
    """Notes are numbered as in MIDI: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def _tone(notes: Sequence[float], seconds: float, timbre: _Timbre, wobble: float = 0) -> Samples:
    """Glides through the notes, with a vibrato of `wobble` semitones."""
    t = dsp.times(round(seconds * RATE), RATE)
    note = np.interp(t, np.linspace(0, seconds, len(notes)), notes)
    if wobble:
        note += wobble * np.sin(40 * t)
    turns = np.cumsum(_hertz(0) * np.exp2(note / 12)) / RATE
    wave = np.zeros(len(t))
    for multiple, strength in timbre:
        wave += strength * _sine(multiple * turns)
    return dsp.faded(wave, RATE, 0.003, min(0.04, seconds / 3))


def _sine(turns: Samples) -> NDArray[np.float32]:
    """Single precision is several times as quick, and within one turn is finer than 16 bits."""
    return np.sin((2 * np.pi * (turns - np.floor(turns))).astype(np.float32))


def _dying(sound: Samples) -> Samples:
    return sound * np.exp(np.linspace(0, np.log(0.01), len(sound)))


# Every hour is struck on the same bell.
@cache
def _struck(note: float, seconds: float, timbre: _Timbre = _CHIME) -> Samples:
    return _dying(_tone([note], seconds, timbre))


def _rustle(centre: float, octaves: float, seconds: float, seed: int = 0) -> Samples:
    sound = dsp.filtered(dsp.noise(round(seconds * RATE), seed), RATE, dsp.band(centre, octaves))
    return sound / float(np.abs(sound).max())


def _knock(centre: float, seconds: float = 0.05, seed: int = 0) -> Samples:
    return _dying(_rustle(centre, 0.35, seconds, seed))


def _in_turn(gap: float, sounds: Sequence[Samples]) -> Samples:
    return dsp.mixed(RATE, *((index * gap, sound) for index, sound in enumerate(sounds)))


def _chimes(gap: float, notes: Sequence[float], seconds: float = 0.5) -> Samples:
    return _in_turn(gap, [_struck(note, seconds) for note in notes])


def _creak(slips_a_second: Sequence[float], seconds: float) -> Samples:
    """A hinge sticks and slips, and each slip rings the wood."""
    t = dsp.times(round(seconds * RATE), RATE)
    pace = np.interp(t, np.linspace(0, seconds, len(slips_a_second)), slips_a_second)
    slips = np.diff(np.floor(np.cumsum(pace * (1 + dsp.noise(len(t), 2))) / RATE), prepend=0)
    wood = _in_turn(0, [_struck(note, 0.03, _PURE) for note in (71, 80, 87.5, 94)])
    return dsp.faded(np.convolve(slips, wood).astype(np.float64), RATE, 0.08, 0.15) / 4


def _dice() -> Samples:
    bounces = ((0, 1), (0.04, 0.7), (0.11, 0.9), (0.17, 0.6), (0.24, 0.7), (0.29, 0.4), (0.33, 0.3))
    knocks = [
        (at, force * _knock(1900 + 500 * (n % 3), 0.06, n)) for n, (at, force) in enumerate(bounces)
    ]
    return dsp.mixed(RATE, *knocks)


def _ghost() -> Samples:
    moan = _tone([62, 69, 73, 71, 66, 61], 1.3, _PURE, wobble=0.6) + 0.5 * _rustle(700, 0.5, 1.3)
    return dsp.reverberant(dsp.faded(moan, RATE, 0.2, 0.7), RATE, 0.8, 0.6)


def _wizard() -> Samples:
    thunder = _dying(_rustle(260, 1.2, 1.5))
    spell = _dying(_tone([84, 60, 48, 45], 0.9, _BRASS, wobble=0.5))
    return dsp.mixed(RATE, (0, 0.3 * spell), (0.15, thunder))


def _strike(times: int) -> Samples:
    return _in_turn(0.55, [_struck(67, 1.3, _BELL)] * times)


def _win() -> Samples:
    call = _in_turn(0.13, [_tone([note], 0.12, _BRASS) for note in (67, 72, 76, 79, 76)])
    chord = _in_turn(0, [_dying(_tone([note], 1.6, _BRASS, 0.1)) for note in (72, 76, 79, 84)])
    return dsp.mixed(RATE, (0, call), (0.65, 0.6 * chord), (0.8, _chimes(0.08, (91, 96, 100)) / 3))


def _lose() -> Samples:
    steps = [_tone([note, note - 0.4], 0.27, _BRASS) for note in (62, 61, 60)]
    return _in_turn(0.3, [*steps, _dying(_tone([59, 58], 1.2, _BRASS, wobble=0.4))])


# The six buzzes differ in rhythm and timbre as well as pitch, for ears that are poor at pitch.
_RECIPES: Final[Mapping[str, Callable[[], Samples]]] = {
    "click": lambda: _knock(2400, 0.04),
    "beep": lambda: _tone([81], 0.09, _PURE),
    "tick": lambda: _struck(86, 0.08, _CHIME),
    "nope": lambda: _in_turn(0.1, [_tone([note], 0.08, _REED) for note in (60, 56)]),
    "buzz_p1": lambda: _tone([57], 0.4, _BRASS),
    "buzz_p2": lambda: _in_turn(0.16, [_tone([69], 0.12, _REED)] * 2),
    "buzz_p3": lambda: _tone([64, 88], 0.35, _PURE),
    "buzz_p4": lambda: _in_turn(0.18, [_tone([note], 0.18, _CHIME) for note in (88, 84)]),
    "buzz_p5": lambda: _tone([86, 62], 0.35, _REED),
    "buzz_p6": lambda: _in_turn(0.05, [_tone([note], 0.05, _REED) for note in (76, 81) * 4]),
    "time_up": lambda: _in_turn(0.17, [_tone([55], s, _BRASS) for s in (0.12, 0.12, 0.4)]),
    "right": lambda: _chimes(0.09, (79, 84, 88)),
    "wrong": lambda: _in_turn(0.2, [_tone([58], 0.17, _REED), _tone([53, 51], 0.3, _REED)]),
    "dice": _dice,
    "door": lambda: dsp.mixed(RATE, (0, _knock(900)), (0.05, _creak((25, 70, 50, 140, 95), 0.9))),
    "chest": lambda: dsp.mixed(
        RATE,
        (0, 0.7 * _knock(3200)),
        (0.1, 0.7 * _knock(2300)),
        (0.2, _creak((90, 180, 260), 0.4)),
        (0.6, 0.8 * _knock(300, 0.25)),
    ),
    "ghost": _ghost,
    **{f"hour_{hour}": partial(_strike, hour - 12) for hour in HOURS},
    "fairy": lambda: _chimes(0.055, (84, 88, 91, 93, 96, 100, 96, 103), 0.6),
    "wizard": _wizard,
    "found": lambda: _chimes(0.1, (76, 83), 0.55),
    "munch": lambda: _in_turn(0.17, [_dying(_rustle(1300, 1.1, 0.16, bite)) for bite in range(3)]),
    "win": _win,
    "lose": _lose,
}


def make_effect(name: str) -> Samples:
    return master_effect(_RECIPES[name](), RATE, EFFECTS[name])


def as_wav(sound: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, sound, RATE, "PCM_16", format="WAV")
    return file.getvalue()
