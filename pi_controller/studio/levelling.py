"""Makes a trimmed and levelled copy of each of a family's recordings, which are left untouched."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final

import numpy as np
from msgspec import Struct

from pi_controller.core import progress
from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.files import read_bytes, write_durably
from pi_controller.sound.decoding import why_bad_rate, why_unplayable
from pi_controller.sound.folder import Phrase, slug
from pi_controller.sound.own_clips import SIZE_LIMIT, OwnClips, keys_of, levelled_path
from pi_controller.studio import dsp
from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import (
    CLIP_RATE,
    SPEECH_LOUDNESS,
    Tags,
    as_clip,
    loudness,
    tags_of,
)

_COMMENT = "levelled"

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


class Levelling(Struct, frozen=True):
    """`due` has each recording that needs a copy, with the copies of older takes that it ends."""

    due: dict[Path, list[Path]] = {}
    faults: dict[Path, str] = {}


def plan_levelling(folder: Path, phrases: Iterable[Phrase]) -> Levelling:
    clips, plan = OwnClips(folder), Levelling()
    keys = {key for phrase in phrases for key in keys_of(phrase)} & set(clips.recordings)
    for key in progress.counted("Checking recording", sorted(keys)):
        copies = {path: clips.copy_of(key, path) for path in clips.recordings[key]}
        made = [copy for copy in clips.copies.get(key, ()) if _is_our_copy(copy, key[1])]
        outdated = [copy for copy in made if copy not in copies.values()]
        for path, copy in copies.items():
            if (copy and not why_unplayable(copy)) or tags_of(path).comment:
                continue
            try:
                if is_like_ours(read_recording(path)) and not why_unplayable(path):
                    continue
                if os.path.lexists(place := levelled_path(path)) and place not in made:
                    plan.faults[path] = f"cannot be levelled. Move {place.name} out of the way."
                else:
                    plan.due[path] = outdated
            except BadInput as fault:
                plan.faults[path] = str(fault).removeprefix(f"{path}: ")
    return plan


def _is_our_copy(path: Path, words: str) -> bool:
    title, comment = tags_of(path)
    return comment == _COMMENT and slug(title) == words


def level(recording: Path, outdated: Iterable[Path]) -> Path:
    path = levelled_path(recording)
    title = recording.stem.encode(errors="replace").decode()
    write_durably(path, levelled_clip(recording, title))
    for copy in outdated:
        copy.unlink(missing_ok=True)
    return path


def levelled_clip(recording: Path, title: str) -> bytes:
    return as_clip(words_in(read_recording(recording)), Tags(title, _COMMENT))


def read_recording(path: Path) -> Samples:
    """In mono at `CLIP_RATE`. Raises `BadInput` if it is damaged, silent or too long."""
    sound = _decode(path, read_bytes(path, SIZE_LIMIT))
    if len(sound) > SECONDS_LIMIT * CLIP_RATE:
        raise BadInput(f"{path}: is over the limit of {SECONDS_LIMIT} seconds. Shorten it.")
    if len(sound) < _SHORTEST_SECONDS * CLIP_RATE or not np.abs(sound).max() < _WILD:
        raise BadInput(f"{path}: is damaged, or holds no sound. Record it again.")
    audible = dsp.filtered(sound, CLIP_RATE, dsp.above(80))[CLIP_RATE // 50 : -CLIP_RATE // 50]
    if np.abs(audible).max() < _SILENT:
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
            f'{path}: reading it needs PyAV. Run pip install ".[print]" in the checkout.'
        ) from error

    blocks: list[Any] = [np.zeros(0)]
    room = SECONDS_LIMIT * CLIP_RATE
    to_ours = av.AudioResampler("dbl", "mono", CLIP_RATE)
    how: dict[str, Any] = {"options": {"format_whitelist": _CONTAINERS}}
    # Python 3.11 gets an older PyAV, which must be told not to refuse tags that are not UTF-8.
    if int(av.__version__.partition(".")[0]) < 19:
        how["metadata_errors"] = "ignore"
    try:
        with av.open(io.BytesIO(data), "r", **how) as file:
            for frame in file.decode(audio=0):
                if cause := why_bad_rate(frame.sample_rate):
                    raise BadInput(f"{path}: {cause}. Save it again at 48,000 Hz.")
                for block in to_ours.resample(frame):
                    blocks.append(block.to_ndarray()[0])
                    room -= block.samples
                if room < 0:
                    break
    except (av.FFmpegError, IndexError, ValueError) as error:  # IndexError is for no sound.
        raise BadInput(f"{path}: is damaged, or holds no sound. Record it again.") from error
    return np.concatenate(blocks)
