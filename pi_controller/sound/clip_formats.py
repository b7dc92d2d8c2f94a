"""Whether the mixer will play a file, judged by its first bytes, with no decoder to import.

SDL chooses its decoder by a file's suffix, so what is in it must match.
"""

import os
import re
import struct
from pathlib import Path
from typing import BinaryIO, Final

PLAYABLE: Final = (".ogg", ".flac", ".mp3", ".wav")
# What phones and recorders also write. `pi-controller record` makes clips of these.
CONVERTIBLE: Final = (
    *(".m4a", ".aac", ".mp4", ".mov", ".3gp", ".3ga", ".amr", ".opus", ".oga", ".webm", ".weba"),
    *(".mka", ".caf", ".aif", ".aiff", ".aifc", ".wma"),
)

# SDL stretches a whole block to the mixer's rate at once: from 1 Hz, that takes gigabytes.
LOWEST_RATE: Final = 4_000

_TOO_SLOW = f"has a sample rate below {LOWEST_RATE:,} Hz"
# The start of 4,000 as an 80-bit float. Such floats sort as their bytes do.
_LOWEST_AIFF_RATE = bytes.fromhex("400afa00")
_HEAD_BYTES = 4096
_VORBIS = rb"OggS.{24,300}?\x01vorbis"
# By their first bytes: the suffix under which each plays, if any, and what to call it.
_KINDS = (
    (_VORBIS, ".ogg", "Ogg Vorbis"),
    (rb"OggS.{24,300}?OpusHead", None, "Opus"),
    (rb"OggS", None, "an Ogg file that is not Vorbis"),
    (rb"fLaC", ".flac", "FLAC"),
    (rb"RIFF....WAVE|FORM....AIF", ".wav", "WAV"),
    (rb"....ftyp|\xff[\xf0\xf1\xf8\xf9]", None, "AAC"),
    (rb"\x1aE\xdf\xa3", None, "WebM"),
    (rb"RF64|#!AMR|caff|0&\xb2u", None, "in another format"),
)
_MP3 = re.compile(rb"^ID3|\xff[\xe2-\xff]")
# Whole numbers, floating point, A-law and mu-law. The last says that the real tag comes later.
_WAV_TAGS, _WAV_EXTENSIBLE = (1, 3, 6, 7), 0xFFFE
_MOST_CHUNKS = 100
_LONGEST_PAGE = 2**16


def why_unplayable(path: Path) -> str | None:
    """The end of a sentence that starts with the file's name."""
    suffix = path.suffix.lower()
    if suffix not in PLAYABLE:
        return f"is a {suffix} file"
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            if suffix == ".wav" and head.startswith(b"RIFF"):
                return _fault_in_wav(file)
            if head.startswith(b"OggS") and not _has_sound_pages(file):
                return "is cut short"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    if _is_too_slow(head):
        return _TOO_SLOW
    for start, plays_as, name in _KINDS:
        if re.match(start, head, re.DOTALL):
            return None if suffix == plays_as else f"is {name} inside"
    # A tag may come before FLAC too, and anything at all before an MP3's first frame.
    if (suffix == ".mp3" and _MP3.search(head)) or (suffix == ".flac" and head[:3] == b"ID3"):
        return None
    return "is not what its name says" if head else "is empty"


def _is_too_slow(head: bytes) -> bool:
    """For Vorbis, FLAC and AIFF. MP3 has no such rate."""
    if found := re.match(_VORBIS + rb".{5}(.{4})", head, re.DOTALL):
        return int.from_bytes(found[1], "little") < LOWEST_RATE
    if found := re.match(rb"(?s)(?:ID3.*?)?fLaC.{14}(.{3})", head):
        return int.from_bytes(found[1], "big") >> 4 < LOWEST_RATE
    if found := re.match(rb"(?s)FORM.*?COMM.{12}(.{4})", head):
        return found[1] < _LOWEST_AIFF_RATE
    return False


def _has_sound_pages(ogg: BinaryIO) -> bool:
    """Each page says how many samples have gone by, and those of the headers say none."""
    ogg.seek(max(0, ogg.seek(0, os.SEEK_END) - 2 * _LONGEST_PAGE))
    return any(map(any, re.findall(rb"(?s)OggS\0.(.{8})", ogg.read(2 * _LONGEST_PAGE))))


def _fault_in_wav(file: BinaryIO) -> str | None:
    at = len(b"RIFF....WAVE")
    for _ in range(_MOST_CHUNKS):
        file.seek(at)
        chunk = file.read(34)
        if len(chunk) < 10:
            break
        kind, length, tag = struct.unpack_from("<4sIH", chunk)
        if kind == b"data":
            return None if length else "is empty"
        if kind == b"fmt ":
            tag = int.from_bytes(chunk[32:], "little") if tag == _WAV_EXTENSIBLE else tag
            if tag not in _WAV_TAGS:
                return "is a compressed WAV"
            if len(chunk) >= 16 and int.from_bytes(chunk[12:16], "little") < LOWEST_RATE:
                return _TOO_SLOW
        at += 8 + length + length % 2
    return "is cut short"
