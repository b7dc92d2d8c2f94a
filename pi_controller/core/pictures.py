"""Opens pictures as phones, scanners and PCs save them, for the screen, for paper and for dice.

Pillow is imported by each function that uses it, since most tables never show a picture.
"""

from __future__ import annotations

import io
import math
import mmap
import stat
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Final

from msgspec import Struct

from pi_controller.core.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES: Final = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".webp"),
    *(".avif", ".gif", ".bmp", ".tif", ".tiff"),
)


class Limits(Struct, frozen=True):
    """A JPEG that is stored in one pass is decoded straight to a smaller size, so may be larger."""

    mebibytes: int
    side: int
    megapixels: int
    jpeg_megapixels: int


# What a Pi Zero 2 W has the memory for.
ON_A_TABLE: Final = Limits(mebibytes=64, side=32_000, megapixels=52, jpeg_megapixels=210)

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM")
_JPEG_END = b"\xff\xd9"
_BAND_ROWS = 64


class _Opened(Struct, frozen=True):
    """`band` gives the rows from one up to another, so that a picture is never copied whole."""

    size: tuple[int, int]
    band: Callable[[int, int], Image]
    profile: object
    orientation: Callable[[], object]


def check_picture(path: Path, limits: Limits = ON_A_TABLE) -> tuple[int, int]:
    """Its size as it is stored. Raises `BadInput` for any fault that shows without decoding it."""
    with _opened(path, limits) as picture:
        return picture.size


def load_picture(path: Path, longest_side: int, limits: Limits = ON_A_TABLE) -> Image:
    """Upright, in sRGB, no larger than asked, and with no metadata. Raises `BadInput`.

    Its mode is RGBA if any of it can be seen through, and otherwise RGB.
    """
    from PIL.Image import Resampling

    with _opened(path, limits, longest_side) as picture:
        image = _reduced(picture, max(1, max(picture.size) // (2 * longest_side)))
        image = image.resize(_within(picture.size, longest_side), Resampling.LANCZOS)
        image = _in_srgb(image, picture.profile)
        with suppress(Exception):  # Damaged notes are no reason to lose the picture.
            image = _upright(image, picture.orientation())
    image.info.clear()
    return image


def on_background(image: Image, colour: str | tuple[int, int, int]) -> Image:
    """A loaded picture as RGB."""
    from PIL.Image import alpha_composite, new

    if image.mode == "RGB":
        return image
    return alpha_composite(new("RGBA", image.size, colour), image).convert("RGB")


@contextmanager
def _opened(path: Path, limits: Limits, longest_side: int | None = None) -> Iterator[_Opened]:
    from PIL.Image import DecompressionBombError

    try:
        if not stat.S_ISREG((status := path.stat()).st_mode):
            raise BadInput("is not a file. Name the picture itself.")
        if status.st_size > limits.mebibytes * 2**20:
            raise BadInput(_too_large(f"{limits.mebibytes} MiB"))
        # Pillow warns of odd tags, which do no harm, and of sizes that are checked here anyway.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            yield _open(file, limits, longest_side)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    except DecompressionBombError as error:
        raise BadInput(f"{path}: {_too_large(f'{limits.megapixels} megapixels')}") from error
    except Exception as error:  # A damaged picture makes its decoder raise almost anything.
        if isinstance(error, OSError) and error.strerror:
            problem = f"cannot be read ({error.strerror}). Check its name and place."
        else:
            problem = "is damaged, or is of a kind that we cannot read. Save it as a JPEG or PNG."
        raise BadInput(f"{path}: {problem}") from error


def _open(file: IO[bytes], limits: Limits, longest_side: int | None) -> _Opened:
    from PIL import Image, UnidentifiedImageError
    from PIL.ExifTags import Base

    Image.MAX_IMAGE_PIXELS = limits.jpeg_megapixels * 10**6  # Its own is below what a phone takes.
    Image.init()
    try:
        image = Image.open(file, formats=[kind for kind in _FORMATS if kind in Image.OPEN])
    except UnidentifiedImageError:
        return _open_heif(file, limits)
    is_jpeg = image.format in ("JPEG", "MPO")
    shrinks = is_jpeg and not image.info.get("progressive")
    _check_size(image.size, limits.jpeg_megapixels if shrinks else limits.megapixels, limits.side)
    if longest_side and image.format == "TIFF":
        image.load()  # This turns it upright, and Bookworm's Pillow only then gives its true size.
        image.getexif().clear()
    elif longest_side:
        image.draft(None, _within(image.size, longest_side))
    elif is_jpeg:
        # Pillow finds that a JPEG has been cut short only by decoding it.
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if data.rfind(_JPEG_END, file.tell()) < 0:
                raise EOFError
    else:
        image.verify()
    return _Opened(
        image.size,
        lambda top, bottom: image.crop((0, top, image.width, bottom)),
        image.info.get("icc_profile"),
        lambda: image.getexif().get(Base.Orientation),
    )


def _open_heif(file: IO[bytes], limits: Limits) -> _Opened:
    """HEIC, and on a 32-bit Pi also AVIF. As a plugin of Pillow, it would be held twice."""
    from PIL.Image import frombytes
    from pillow_heif import is_supported, open_heif

    file.seek(0)
    if not is_supported(file):
        raise BadInput("is not a picture that we can read. Save it as a JPEG or PNG.")
    heif = open_heif(file)
    _check_size(heif.size, limits.megapixels, limits.side)

    def band(top: int, bottom: int) -> Image:
        rows = memoryview(heif.data)[top * heif.stride : bottom * heif.stride]
        size = heif.size[0], bottom - top
        return frombytes(heif.mode, size, bytes(rows), "raw", heif.mode, heif.stride)

    # libheif turns it upright itself.
    return _Opened(heif.size, band, heif.info.get("icc_profile"), lambda: None)


def _check_size(size: tuple[int, int], megapixels: int, side: int) -> None:
    if math.prod(size) > megapixels * 10**6 or max(size) > side:
        raise BadInput(_too_large(f"{megapixels} megapixels, or {side:,} pixels a side"))


def _too_large(limit: str) -> str:
    return f"is too large: it is over the limit of {limit}. Make it smaller."


def _within(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _reduced(picture: _Opened, factor: int) -> Image:
    from PIL.Image import new

    width, height = picture.size
    mode = _working_mode(picture.band(0, 1))
    small = new(mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, small.height, _BAND_ROWS):
        band = picture.band(top * factor, min(height, (top + _BAND_ROWS) * factor))
        small.paste(band.convert(mode).reduce(factor), (0, top))
    if mode == "F":
        # Pillow would clip deep greys to white. A sensor may fill any number of the 16 bits.
        _, peak = small.getextrema()
        white = 2 ** math.ceil(math.log2(peak)) if isinstance(peak, float) and peak > 0 else 1
        small = small.point(lambda level: level * (256 / white)).convert("L")
    return small


def _working_mode(image: Image) -> str:
    if image.mode.startswith(("I", "F")):
        return "F"
    if image.mode.endswith(("A", "a")) or "transparency" in image.info:
        return "RGBA"
    return "CMYK" if image.mode == "CMYK" else "RGB"


def _in_srgb(image: Image, profile: object) -> Image:
    from PIL import ImageCms

    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if isinstance(profile, bytes):
        with suppress(ImageCms.PyCMSError):  # It may be damaged, or be for greys.
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    is_clear = mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)
    return image if is_clear else image.convert("RGB")


def _upright(image: Image, orientation: object) -> Image:
    """Phones store a photograph as the sensor lay, with a note to turn it."""
    from PIL.ExifTags import Base
    from PIL.ImageOps import exif_transpose

    image.getexif()[Base.Orientation] = orientation
    return exif_transpose(image)
