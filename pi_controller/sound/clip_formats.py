"""Whether the mixer will play a file, judged by its headers, with no decoder to import.

SDL chooses its decoder by a file's suffix, so what is in it must match.
"""

import os
import re
import struct
from pathlib import Path
from typing import BinaryIO, Final, Literal

PLAYABLE: Final = (".ogg", ".flac", ".mp3", ".wav")
# What phones and recorders also write. `pi-controller record` makes clips of these.
CONVERTIBLE: Final = (
    *(".m4a", ".aac", ".mp4", ".mov", ".3gp", ".3ga", ".amr", ".opus", ".oga", ".webm", ".weba"),
    *(".mka", ".caf", ".aif", ".aiff", ".aifc", ".wma"),
)

# SDL stretches a whole block to the mixer's rate at once: from 1 Hz, that takes gigabytes.
LOWEST_RATE: Final = 4_000

_CUT_SHORT, _MISNAMED = "is cut short", "is not what its name says"
_TOO_SLOW = f"has a sample rate below {LOWEST_RATE:,} Hz"
# The start of 4,000 as an 80-bit float. Such floats sort as their bytes do.
_LOWEST_AIFF_RATE = bytes.fromhex("400afa00")
_HEAD_BYTES = 4096
_VORBIS, _AIFF = rb"OggS.{24,300}?\x01vorbis", rb"FORM....AIF"
# By their first bytes: the suffix under which each plays, if any, and what to call it.
_KINDS = (
    (_VORBIS, ".ogg", "Ogg Vorbis"),
    (rb"OggS.{24,300}?OpusHead", None, "Opus"),
    (rb"OggS", None, "an Ogg file that is not Vorbis"),
    (rb"fLaC", ".flac", "FLAC"),
    (rb"RIFF....WAVE|" + _AIFF, ".wav", "WAV"),
    (rb"....ftyp|\xff[\xf0\xf1\xf8\xf9]", None, "AAC"),
    (rb"\x1aE\xdf\xa3", None, "WebM"),
    (rb"RF64|#!AMR|caff|0&\xb2u", None, "in another format"),
)
_MP3 = re.compile(rb"^ID3|\xff[\xe2-\xff]")
# Whole numbers, floating point, A-law and mu-law. The last says that the real tag comes later.
_WAV_TAGS, _WAV_EXTENSIBLE = (1, 3, 6, 7), 0xFFFE
_MOST_CHUNKS, _CHUNK_START_BYTES = 100, 32
_LONGEST_PAGE = 2**16


def why_unplayable(path: Path) -> str | None:
    """The end of a sentence that starts with the file's name."""
    suffix = path.suffix.lower()
    if suffix not in PLAYABLE:
        return f"is a {suffix} file"
    try:
        with path.open("rb") as file:
            return _fault_in(file, suffix)
    except OSError as error:
        return f"cannot be read ({error.strerror})"


def _fault_in(file: BinaryIO, suffix: str) -> str | None:
    head = file.read(_HEAD_BYTES)
    if suffix == ".wav" and head.startswith(b"RIFF"):
        return _fault_in_wav(file)
    if suffix == ".wav" and re.match(_AIFF, head, re.DOTALL):
        return _fault_in_aiff(file)
    if suffix == ".flac" and head.startswith((b"fLaC", b"ID3")):
        return _fault_in_flac(file, head)
    if head.startswith(b"OggS") and (fault := _fault_in_ogg(file, head)):
        return fault
    for start, plays_as, name in _KINDS:
        if re.match(start, head, re.DOTALL):
            return None if suffix == plays_as else f"is {name} inside"
    # Anything at all may come before an MP3's first frame, and MP3 has no rate that is too low.
    if suffix == ".mp3" and _MP3.search(head):
        return None
    return _MISNAMED if head else "is empty"


def _fault_in_ogg(file: BinaryIO, head: bytes) -> str | None:
    # Each page says how many samples have gone by, and those of the headers say none.
    file.seek(max(0, file.seek(0, os.SEEK_END) - 2 * _LONGEST_PAGE))
    if not any(map(any, re.findall(rb"(?s)OggS\0.(.{8})", file.read(2 * _LONGEST_PAGE)))):
        return _CUT_SHORT
    found = re.match(_VORBIS + rb".{5}(.{4})", head, re.DOTALL)
    return _TOO_SLOW if found and int.from_bytes(found[1], "little") < LOWEST_RATE else None


def _fault_in_flac(file: BinaryIO, head: bytes) -> str | None:
    """libFLAC skips one ID3 tag, and gives up at anything else before its own header."""
    file.seek(0)
    if tag := re.match(rb"(?s)ID3...(.{4})", head):
        # ID3 writes a length with seven bits to the byte.
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(tag[1])))
        file.seek(tag.end() + length)
    if not (found := re.match(rb"(?s)fLaC.{14}(.{3})", file.read(_HEAD_BYTES))):
        return _MISNAMED
    return _TOO_SLOW if int.from_bytes(found[1], "big") >> 4 < LOWEST_RATE else None


def _fault_in_aiff(file: BinaryIO) -> str | None:
    if not (form := _chunks(file, "big").get(b"COMM")):
        return _CUT_SHORT
    return _TOO_SLOW if form[8:12] < _LOWEST_AIFF_RATE else None


def _fault_in_wav(file: BinaryIO) -> str | None:
    chunks = _chunks(file, "little")
    if len(form := chunks.get(b"fmt ", b"")) < 8:
        return _CUT_SHORT
    tag, rate = struct.unpack_from("<H2xI", form)
    if (int.from_bytes(form[24:26], "little") if tag == _WAV_EXTENSIBLE else tag) not in _WAV_TAGS:
        return "is a compressed WAV"
    if rate < LOWEST_RATE:
        return _TOO_SLOW
    if b"data" not in chunks:
        return _CUT_SHORT
    return None if chunks[b"data"] else "is empty"


def _chunks(file: BinaryIO, order: Literal["big", "little"]) -> dict[bytes, bytes]:
    """How each chunk of a WAV or an AIFF starts, by its name. They may come in any order."""
    chunks, at = {}, len(b"RIFF....WAVE")
    for _ in range(_MOST_CHUNKS):
        file.seek(at)
        if len(header := file.read(8)) < 8:
            break
        length = int.from_bytes(header[4:], order)
        wanted = min(length, _CHUNK_START_BYTES)
        if len(start := file.read(wanted)) == wanted:
            chunks[header[:4]] = start
        at += len(header) + length + length % 2
    return chunks
