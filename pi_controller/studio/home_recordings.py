"""Decodes what phones and recorders write, and cuts away what lies before and after the words."""

import io
from pathlib import Path
from typing import Any, Final

import numpy as np

from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.files import read_bytes
from pi_controller.sound.decoding import why_bad_rate
from pi_controller.sound.own_clips import SIZE_LIMIT
from pi_controller.studio import dsp
from pi_controller.studio.clip_files import CLIP_RATE
from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import SPEECH_LOUDNESS, loudness

SECONDS_LIMIT: Final = 120

# FFmpeg also reads playlists, which could send it to other files or to the network.
_CONTAINERS = "mov,aac,amr,amrnb,amrwb,ogg,matroska,caf,aiff,asf,wav,w64,flac,mp3"
_SILENT, _WILD = 10 ** (-66 / 20), 10**6
_SHORTEST_SECONDS = 0.05
# A recording within these of our clips is left as it is.
_CLOSE_DECIBELS, _SPARE_SECONDS = 2.5, 0.3
# A sound this short, and this far from any other, is the tap on the record button.
_TAP_SECONDS, _APART_SECONDS = 0.08, 0.2
# Kept round the words, for a soft first or last consonant.
_MARGIN_SECONDS = 0.08


def read_recording(path: Path) -> Samples:
    """In mono at `CLIP_RATE`. Raises `BadInput` if it is damaged, silent or too long."""
    sound = _decode(path, read_bytes(path, SIZE_LIMIT))
    if len(sound) > SECONDS_LIMIT * CLIP_RATE:
        raise BadInput(f"{path}: is over the limit of {SECONDS_LIMIT} seconds. Shorten it.")
    if len(sound) < _SHORTEST_SECONDS * CLIP_RATE or not np.abs(sound).max() < _WILD:
        raise BadInput(f"{path}: is damaged, or holds no sound. Record it again.")
    if (
        np.abs(
            dsp.filtered(sound, CLIP_RATE, dsp.above(80))[CLIP_RATE // 50 : -CLIP_RATE // 50]
        ).max()
        < _SILENT
    ):
        raise BadInput(f"{path}: is silent. Record it again.")
    return sound


def is_like_ours(sound: Samples) -> bool:
    spare = (len(sound) - len(words_in(sound))) / CLIP_RATE
    return (
        spare < _SPARE_SECONDS
        and abs(loudness(sound, CLIP_RATE) - SPEECH_LOUDNESS) < _CLOSE_DECIBELS
    )


def words_in(sound: Samples) -> Samples:
    """A room is never silent, so the words are what stands out from its noise."""
    power = dsp.moving_average(dsp.filtered(sound, CLIP_RATE, dsp.above(80)) ** 2, CLIP_RATE // 50)
    # Phones begin with a moment of true silence, which says nothing about the room.
    room = np.percentile(power[power >= power.max() * 1e-8], 10)
    speech = np.percentile(power[power >= min(10 * room, power.max())], 90)
    heard = np.flatnonzero(power >= np.clip(6 * room, speech / 10**4, speech / 10))
    bursts = np.split(heard, np.flatnonzero(np.diff(heard) > _APART_SECONDS * CLIP_RATE) + 1)
    words = [burst for burst in bursts if len(burst) > _TAP_SECONDS * CLIP_RATE] or bursts
    margin = round(_MARGIN_SECONDS * CLIP_RATE)
    return sound[max(0, words[0][0] - margin) : words[-1][-1] + margin]


def _decode(path: Path, data: bytes) -> Samples:
    try:
        import av
    except ImportError as error:
        raise Unavailable(
            f'{path}: reading it needs PyAV. Run pip install ".[recordings]" in the checkout.'
        ) from error

    blocks: list[Any] = [np.zeros(0)]
    room = SECONDS_LIMIT * CLIP_RATE
    to_ours = av.AudioResampler("dbl", "mono", CLIP_RATE)
    try:
        options = {"format_whitelist": _CONTAINERS}
        with av.open(io.BytesIO(data), "r", options=options, metadata_errors="ignore") as file:
            for frame in file.decode(audio=0):
                if cause := why_bad_rate(frame.sample_rate):
                    raise BadInput(f"{path}: {cause}. Save it again at 48,000 Hz.")
                for block in to_ours.resample(frame):
                    blocks.append(block.to_ndarray()[0])
                    room -= block.samples
                if room < 0:
                    break
    except BadInput:
        raise
    except Exception as error:  # A damaged file makes its decoder raise almost anything.
        raise BadInput(f"{path}: is damaged, or holds no sound. Record it again.") from error
    return np.concatenate(blocks)
