"""Reading files as people really save them, and writing ours so that no power cut tears them."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from pi_controller.core.errors import BadInput, warn

T = TypeVar("T")

# What spreadsheets and editors on Windows, Macs and DOS save in.
_ENCODINGS = (
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("mac-roman", "mac-cyrillic", "iso8859-2", "koi8-r", "cp850", "cp852", "cp866"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)
# A few accents tell a detector little, and chardet then leans to Cyrillic. These odds give the
# commonest encoding a start. tests/checks/older_encodings.py measures them.
_ODDS: dict[str | None, float] = {
    "cp1252": 1.4,
    **dict.fromkeys(("cp1251", "mac-cyrillic", "koi8-r", "cp866"), 0.7),
}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with open(path, "rb", opener=_open_without_waiting) as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: cannot be read ({cause}). Check its name and place.") from error
    if len(data) > limit:
        size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 1024} KiB"
        raise BadInput(f"{path}: is over the limit of {size}. Make it smaller.")
    return data


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes, in any usual encoding, with plain line ends."""
    data = read_bytes(path, limit)
    encoding = "utf-8" if _is_utf8(data) else likeliest_encoding(data)
    text = data.decode(encoding or "utf-8", "replace")
    if not encoding or "\0" in text or text.startswith("{\\rtf"):
        raise BadInput(f"{path}: is not a text file. Save it as plain text in UTF-8.")
    text = re.sub("\r\r\n|\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if not encoding.startswith("utf"):
        _warn_of_guess(path, text, encoding)
    return text


def likeliest_encoding(data: bytes) -> str | None:
    """None if it is not text."""
    from chardet import detect_all  # It takes 40 MiB, and few files need it.

    guesses = detect_all(
        data.rstrip(b"\x1a"),  # DOS ends a file so.
        max_bytes=len(data),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=_ENCODINGS,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
    return best["encoding"]


def _is_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()
    except UnicodeDecodeError:
        return False


def _warn_of_guess(path: Path, text: str, encoding: str) -> None:
    lines = enumerate(text.split("\n"), 1)
    number, line = next((each for each in lines if not each[1].isascii()), (1, ""))
    warn(
        f"{path}: is not in UTF-8, so it is taken to be in {encoding}. Line {number} then reads "
        f'{line[:120]!r}. If that is wrong, save it as UTF-8: in a spreadsheet, "CSV UTF-8".'
    )


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a named pipe would wait for ever for something to write to it."""
    if sys.platform == "win32":
        return os.open(path, flags)
    handle = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(handle, True)
    return handle


def decode_json(data: bytes | msgspec.Raw, shape: type[T]) -> T:
    """For a file that we wrote, which a worn card may have turned into anything."""
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"it is damaged ({error})") from error


def write_durably(path: Path, data: bytes) -> None:
    with durable_file(path) as file:
        file.write(data)


@contextmanager
def durable_file(path: Path) -> Iterator[BinaryIO]:
    """After a power cut the file is the old one or the new one, never a part of either."""
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
