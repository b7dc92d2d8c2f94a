"""Writes a clip as Ogg Vorbis, and tells a file that we wrote from any other."""

import io
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
import soundfile

from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import SPEECH_PEAK, master_speech

CLIP_RATE: Final = 22050
# Vorbis quality 0, about 30 kbit/s.
_COMPRESSION = 1.0
# Vorbis makes peaks a little higher than they were, and now and then a lot.
_ROOM_TO_OVERSHOOT = 0.82
# Where an Ogg Vorbis file states its channels, sample rate and bit rate.
_FORMAT = slice(28, 58)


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
    if path.is_symlink() or not path.is_file():
        return Tags()
    try:
        with path.open("rb") as file, soundfile.SoundFile(path) as clip:
            is_like_ours = file.read(_FORMAT.stop)[_FORMAT] == _our_format()
            return Tags(clip.title, clip.comment) if is_like_ours else Tags()
    except (soundfile.SoundFileError, OSError, UnicodeError):
        return Tags()


@cache
def _our_format() -> bytes:
    return as_ogg(np.zeros(1), CLIP_RATE, _COMPRESSION)[_FORMAT]
