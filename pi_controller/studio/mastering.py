"""Makes every sound equally loud, with room for the others and clean ends, and encodes it.

A clip's encoding and tags also tell a file that we wrote from any other.
"""

import io
import stat
import struct
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
import soundfile

from pi_controller.sound.effects import Layer
from pi_controller.studio import dsp
from pi_controller.studio.dsp import Samples

SPEECH_LOUDNESS: Final = -20.0
# Speech and one effect on each layer add up to no more than full scale, so no mix can clip.
SPEECH_PEAK: Final = 0.5
EFFECT_PEAKS: Final[Mapping[Layer, float]] = {Layer.TAP: 0.13, Layer.BUZZ: 0.16, Layer.SCENE: 0.2}
# A buzz must carry over a shouting table; the rest must leave the words clear.
EFFECT_LOUDNESS: Final[Mapping[Layer, float]] = {Layer.TAP: -26, Layer.BUZZ: -22, Layer.SCENE: -26}

CLIP_RATE: Final = 22050
# Vorbis quality 0, about 30 kbit/s.
_COMPRESSION = 1.0
# Vorbis makes peaks a little higher than they were, and now and then a lot.
_ROOM_TO_OVERSHOOT = 0.82
# Where an Ogg Vorbis file states its channels, sample rate and bit rate.
_FORMAT = slice(28, 58)
# Its tags follow. This is room for the longest title.
_HEAD_BYTES = 8192
# After this mark, each text follows its length.
_COMMENTS, _NUMBER = b"\x03vorbis", struct.Struct("<I")

# The silence kept at a clip's start and end. At a join they make the pause of a comma.
_LEAD_SECONDS = 0.03
_TAIL_SECONDS = 0.06


def loudness(sound: Samples, rate: int) -> float:
    """Close to LUFS, but gated in tenths of a second, so that one word can be measured too."""
    weighted = dsp.filtered(sound, rate, _k_weighting)
    power = dsp.moving_average(weighted**2, rate // 10)
    sounding = power[power > power.mean() / 10]
    return float(10 * np.log10(sounding.mean()) - 0.691)


def trimmed(sound: Samples, rate: int) -> Samples:
    level = dsp.moving_average(sound**2, rate // 100)
    heard = np.flatnonzero(level >= level.max() * 10 ** (-42 / 10))
    margin = rate // 100
    return sound[max(0, heard[0] - margin) : heard[-1] + margin]


def master_speech(sound: Samples, rate: int, ceiling: float) -> Samples:
    # A small loudspeaker turns deep bass into nothing but rattle.
    sound = dsp.faded(trimmed(dsp.filtered(sound, rate, dsp.above(80)), rate), rate, 0.005, 0.015)
    sound = np.pad(sound, (round(_LEAD_SECONDS * rate), round(_TAIL_SECONDS * rate)))
    for _ in range(3):  # Limiting takes away some loudness, so each pass gets closer.
        sound = _limited(sound * _gain_to(SPEECH_LOUDNESS, sound, rate), rate, ceiling)
    return sound


def master_effect(sound: Samples, rate: int, layer: Layer) -> Samples:
    sound = dsp.faded(trimmed(sound, rate), rate, 0.0005, 0.01)
    headroom = EFFECT_PEAKS[layer] / float(np.abs(sound).max())
    return sound * min(headroom, _gain_to(EFFECT_LOUDNESS[layer], sound, rate))


def _gain_to(target: float, sound: Samples, rate: int) -> float:
    return float(10 ** ((target - loudness(sound, rate)) / 20))


def _limited(sound: Samples, rate: int, ceiling: float) -> Samples:
    """Turns the gain down smoothly around each peak, where clipping it would crackle."""
    reach = rate // 200
    allowed = ceiling / np.maximum(np.abs(sound), ceiling)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(allowed, reach, "edge"), 2 * reach + 1)
    return sound * dsp.moving_average(around.min(axis=1), reach)


def _k_weighting(hertz: Samples) -> Samples:
    """The ear's weighting in ITU-R BS.1770: no deep bass, and 4 dB more treble."""
    return hertz**2 / (hertz**2 + 38**2) * np.sqrt(1 + 1.51 * dsp.above(1680)(hertz) ** 2)


class Tags(NamedTuple):
    title: str = ""
    comment: str = ""


def as_clip(sound: Samples, tags: Tags) -> bytes:
    """From samples at `CLIP_RATE` to a file that is as loud as every other."""
    ceiling = SPEECH_PEAK * _ROOM_TO_OVERSHOOT
    while True:
        clip = as_ogg(master_speech(sound, CLIP_RATE, ceiling), CLIP_RATE, _COMPRESSION, tags)
        if abs(soundfile.read(io.BytesIO(clip))[0]).max() <= SPEECH_PEAK:
            return clip
        ceiling *= 0.93


def as_ogg(sound: Samples, rate: int, compression: float, tags: Tags | None = None) -> bytes:
    file = io.BytesIO()
    with soundfile.SoundFile(
        file, "w", rate, 1, format="OGG", compression_level=compression
    ) as ogg:
        if tags:
            ogg.title, ogg.comment = tags
        # libsndfile's Vorbis encoder overflows the stack if it is given too much at once.
        for start in range(0, len(sound), 10 * CLIP_RATE):
            ogg.write(sound[start : start + 10 * CLIP_RATE])
    return file.getvalue()


def tags_of(path: Path) -> Tags:
    """Empty unless it is encoded as ours are, since an editor keeps the tags of what it edits."""
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return Tags()
        with path.open("rb", buffering=0) as file:
            head = file.read(_HEAD_BYTES)
        found = _vorbis_comments(head) if head[_FORMAT] == _our_format() else {}
    except (OSError, ValueError, struct.error):
        return Tags()
    return Tags(found.get("title", ""), found.get("comment", ""))


def _vorbis_comments(head: bytes) -> dict[str, str]:
    """A decoder would take thirty times as long, as it first sets itself up to play the clip."""
    at = head.index(_COMMENTS) + len(_COMMENTS)
    at += 4 + _NUMBER.unpack_from(head, at)[0]  # The encoder's name.
    (count,), at = _NUMBER.unpack_from(head, at), at + 4
    comments = {}
    for _ in range(count):
        start, at = at + 4, at + 4 + _NUMBER.unpack_from(head, at)[0]
        key, _, value = head[start:at].decode().partition("=")
        comments[key.lower()] = value
    return comments


@cache
def _our_format() -> bytes:
    return as_ogg(np.zeros(1), CLIP_RATE, _COMPRESSION)[_FORMAT]
