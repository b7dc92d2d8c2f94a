"""Pictures in a PDF, kept on disk until it is written, so that any number fit in memory.

reportlab holds a whole document in memory. So it gets an empty form in place of each picture, and
the pictures replace those in an incremental update (ISO 32000-1, section 7.5.6).
"""

import io
import os
import re
import tempfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import IO

from msgspec import Struct

from pi_controller.core.pictures import load_picture, on_background

# Over 300 dots an inch, on a card.
LONGEST_SIDE = 900
_JPEG_QUALITY = 88


class Prepared(Struct, frozen=True):
    """A picture as it is printed, and where that lies in the spool."""

    width: int
    height: int
    decoder: str
    start: int
    length: int


def prepare(source: Path) -> Prepared:
    """Raises `BadInput` if it is damaged. Each is decoded once, in however many books it is."""
    return _prepared(source, source.stat().st_mtime_ns)


def write_with_pictures(file: IO[bytes], document: bytes, forms: Mapping[str, Prepared]) -> None:
    """Writes reportlab's `document`, with each form of these names replaced by its picture."""
    at = file.write(document)
    if not forms:
        return
    numbers = dict(re.findall(rb"/FormXob\.(\w+)\s+([0-9]+)\s+0\s+R", document))
    index = b"xref\n0 1\n0000000000 65535 f \n"
    for name, picture in forms.items():
        number = numbers[name.encode()]
        index += b"%s 1\n%010d 00000 n \n" % (number, at)
        at += file.write(b"%s 0 obj\n%s\nendobj\n" % (number, _image_object(picture)))
    trailer, _, end = document[document.rindex(b"trailer") :].rpartition(b">>")
    earlier_index = end.split()[1]
    file.write(b"%s%s/Prev %s\n>>\nstartxref\n%d\n%%%%EOF\n" % (index, trailer, earlier_index, at))


@cache
def _prepared(source: Path, _version: int) -> Prepared:
    image, jpeg = on_background(load_picture(source, LONGEST_SIDE), "white"), io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    decoder, data = "DCTDecode", jpeg.getvalue()
    # Drawings and lettering stay crisp, where that costs little.
    if image.getcolors(2**13) and len(exact := zlib.compress(image.tobytes())) < 2 * len(data):
        decoder, data = "FlateDecode", exact
    start = _spool().seek(0, os.SEEK_END)
    return Prepared(image.width, image.height, decoder, start, _spool().write(data))


def _image_object(picture: Prepared) -> bytes:
    _spool().seek(picture.start)
    head = (
        f"<< /Type /XObject /Subtype /Image /Width {picture.width} /Height {picture.height}"
        f" /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /{picture.decoder}"
        f" /Length {picture.length} >>"
    )
    return b"%s\nstream\n%s\nendstream" % (head.encode(), _spool().read(picture.length))


@cache
def _spool() -> IO[bytes]:
    return tempfile.TemporaryFile()
