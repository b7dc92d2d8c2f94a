"""Plays a written tune on instruments that are worked out from sine waves and noise."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

import numpy as np

from pi_controller.sound.decoding import RATE
from pi_controller.studio import dsp
from pi_controller.studio.dsp import Samples
from pi_controller.studio.tunes import Tune, Verse

_NAME = re.compile(r"([A-G])([#b]?)(m|\d?)")
_LETTERS = "C D EF G A B"


def _struck(
    partials: Sequence[tuple[float, float]], ring: float, hertz: float, seconds: float
) -> Samples:
    """Higher partials die sooner, as they do on a string or a bar."""
    t = dsp.times(round((seconds + ring) * RATE), RATE)
    waves = [
        strength * np.sin(2 * np.pi * hertz * n * t) * np.exp(-4 * t * n**0.7 / ring)
        for n, strength in partials
    ]
    return dsp.faded(np.sum(waves, axis=0), RATE, 0.004, 0.1)


def _blown(strengths: Sequence[float], hertz: float, seconds: float) -> Samples:
    """A held note, whose vibrato grows as it goes on."""
    t = dsp.times(round(seconds * RATE), RATE)
    vibrato = 0.004 * np.minimum(1, t / 0.5) * np.sin(2 * np.pi * 5 * t)
    phase = 2 * np.pi * hertz * np.cumsum(1 + vibrato) / RATE
    waves = [strength * np.sin(n * phase) for n, strength in enumerate(strengths, start=1)]
    return dsp.faded(np.sum(waves, axis=0) * np.exp(-0.5 * t), RATE, 0.035, 0.07)


def _shaker(_hertz: float, _seconds: float) -> Samples:
    hiss = dsp.filtered(dsp.noise(RATE // 12, seed=3), RATE, dsp.band(6000, 0.4))
    return dsp.faded(hiss, RATE, 0.015, 0.065)


_INSTRUMENTS: Mapping[str, Callable[[float, float], Samples]] = {
    "harp": partial(_struck, ((1, 1.0), (2, 0.4), (3, 0.2), (4, 0.08)), 1.3),
    # Rich in overtones, which are all that a small loudspeaker gives of a low note.
    "pluck": partial(_struck, ((1, 0.8), (2, 0.7), (3, 0.4), (4, 0.2), (5, 0.1)), 0.6),
    "marimba": partial(_struck, ((1, 1.2), (4, 0.25)), 0.6),
    "bell": partial(_struck, ((1, 0.8), (2, 0.1), (4, 0.12)), 1.8),
    "block": partial(_struck, ((1, 1.0), (1.6, 0.5)), 0.06),
    "drum": partial(_struck, ((1, 1.0), (1.5, 0.6), (1.98, 0.4), (2.44, 0.2)), 0.2),
    "flute": partial(_blown, (0.5, 0.12, 0.05)),
    "horn": partial(_blown, (0.42, 0.28, 0.16, 0.08, 0.04)),
    "shaker": _shaker,
}


def perform(tune: Tune) -> tuple[Samples, int]:
    """The sound, with its last notes ringing on, and the sample at which it starts again."""
    timed, beats = [], 0
    for verse in tune.verses:
        for bar in verse.bars.split("|"):
            for beat, length, instrument, note, strength in _notes(bar, verse, tune):
                sound = _sound(instrument, note, length * tune.beat_seconds)
                accent = 1.0 if beat % (tune.beats_in_a_bar // 2) == 0 else 0.8
                timed.append(((beats + beat) * tune.beat_seconds, sound * strength * accent))
            beats += tune.beats_in_a_bar
    played = dsp.reverberant(dsp.mixed(RATE, *timed), RATE, 1.2, 0.3)
    return played, round(beats * tune.beat_seconds * RATE)


def _notes(bar: str, verse: Verse, tune: Tune) -> Iterator[tuple[int, int, str, int, float]]:
    chord, *melody = bar.split()
    for beat, length, name in _rhythm(melody, tune):
        semitone, octave = _read(name)
        yield beat, length, verse.lead, 12 * (int(octave) + 1) + semitone, 1.0
    root, minor = _read(chord)
    triad = (0, 3 if minor else 4, 7)
    for figure in verse.figures:
        for beat, length, step in _rhythm(figure.notes.split(), tune):
            octaves, place = divmod(int(step), len(triad))
            # Roots from G upwards drop an octave, so that figures stay below the melody.
            note = 12 * (figure.octave + 1 + octaves - (root >= 7)) + root + triad[place]
            yield beat, length, figure.instrument, note, figure.strength


def _rhythm(written: Sequence[str], tune: Tune) -> Iterator[tuple[int, int, str]]:
    beat = 0
    for each in written:
        name, _, beats = each.partition(":")
        if name != "-":
            yield beat, int(beats or 1), name
        beat += int(beats or 1)
    if beat != tune.beats_in_a_bar:
        raise ValueError(f"{' '.join(written)!r} has {beat} beats, not {tune.beats_in_a_bar}.")


def _read(name: str) -> tuple[int, str]:
    """Semitones above C, and what follows: a note's octave, or a minor chord's "m"."""
    if not (parts := _NAME.fullmatch(name)):
        raise ValueError(f"{name!r} is not a note or a chord.")
    letter, accidental, rest = parts.groups()
    return _LETTERS.index(letter) + (accidental == "#") - (accidental == "b"), rest


@cache
def _sound(instrument: str, note: int, seconds: float) -> Samples:
    return _INSTRUMENTS[instrument](440 * 2 ** ((note - 69) / 12), seconds)
