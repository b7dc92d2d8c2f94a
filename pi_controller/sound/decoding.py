"""Judges people's sound files with soundfile, and streams music with miniaudio.

A person's file is judged before anything plays it: SDL can fill the memory with a clip, and
miniaudio can crash on a damaged Ogg. soundfile does not also stream, since it cannot resample,
and its NumPy would add 13 MiB to every table.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final

# The MAX98357A takes 44.1 or 48 kHz, in stereo.
RATE: Final = 44100
FRAME_BYTES: Final = 4

# SDL stretches a whole block to the mixer's rate at once: from 1 Hz, that takes gigabytes.
LOWEST_RATE: Final = 4_000
# A resampler's memory grows with the rate that a file claims, however small the file.
HIGHEST_RATE: Final = 384_000

# SDL chooses its decoder by a file's suffix. These are soundfile's names for what each takes.
_SAMPLES = ("PCM_S8", "PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW")
_FORMATS = {
    ".ogg": (("OGG",), ("VORBIS",)),
    ".flac": (("FLAC",), _SAMPLES),
    ".mp3": (("MP3",), ("MPEG_LAYER_II", "MPEG_LAYER_III")),
    ".wav": (("WAV", "WAVEX", "AIFF"), _SAMPLES),
}
PLAYABLE: Final = tuple(_FORMATS)
# What phones and recorders also write. `pi-controller record` makes clips of these.
_CONVERTIBLE = (
    *(".m4a", ".aac", ".mp4", ".mov", ".3gp", ".3ga", ".amr", ".opus", ".oga", ".webm", ".weba"),
    *(".mka", ".caf", ".aif", ".aiff", ".aifc", ".wma"),
)
SOUND_SUFFIXES: Final = PLAYABLE + _CONVERTIBLE

# A third of a second. No click is played while a piece is decoded.
_PIECE_FRAMES = 16384


class Undecodable(Exception):
    """Its text is the end of a sentence that starts with the file's name."""


def why_unplayable(path: Path) -> str | None:
    """The end of a sentence that starts with the file's name."""
    import soundfile

    if (suffix := path.suffix.lower()) not in _FORMATS:
        return f"is a {suffix} file"
    if not (os.access(path, os.R_OK) and path.is_file()):
        return "cannot be read"
    containers, encodings = _FORMATS[suffix]
    try:
        with soundfile.SoundFile(path) as file:
            if file.format not in containers or file.subtype not in encodings:
                return f"is {file.format} ({file.subtype_info}) inside"
            return why_bad_rate(file.samplerate) or (
                None if len(file.buffer_read(1, "int16")) else "is cut short"
            )
    except (soundfile.SoundFileError, UnicodeError):
        return "is damaged, or is not what its name says"


def why_bad_rate(rate: int) -> str | None:
    if LOWEST_RATE <= rate <= HIGHEST_RATE:
        return None
    return f"has a sample rate of {rate:,} Hz, outside {LOWEST_RATE:,} to {HIGHEST_RATE:,}"


def pieces(path: Path) -> Iterator[bytes]:
    """A file's sound from start to end, as 16-bit stereo samples at `RATE`."""
    # The C library's own calls. The `miniaudio` module round them adds NumPy and urllib: 19 MiB.
    from _miniaudio import ffi, lib

    decoder, form = ffi.new("ma_decoder *"), lib.ma_decoder_config_init(lib.ma_format_s16, 2, RATE)
    if sys.platform == "win32":
        failed = lib.ma_decoder_init_file_w(str(path), ffi.addressof(form), decoder)
    else:
        failed = lib.ma_decoder_init_file(os.fsencode(path), ffi.addressof(form), decoder)
    if failed:
        raise Undecodable("is missing or damaged")
    samples, frames = ffi.new("char[]", _PIECE_FRAMES * FRAME_BYTES), ffi.new("ma_uint64 *")
    try:
        while not lib.ma_decoder_read_pcm_frames(decoder, samples, _PIECE_FRAMES, frames):
            if not frames[0]:
                break
            yield ffi.unpack(samples, frames[0] * FRAME_BYTES)
    finally:
        lib.ma_decoder_uninit(decoder)
