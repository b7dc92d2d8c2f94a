"""The shipped fonts: their glyphs, and how much room a text takes in them."""

import re
import unicodedata
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Final

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from msgspec.structs import astuple

from pi_controller.art.geometry import Box, Point, Transform

ASSETS: Final = Path(__file__).with_name("assets")
# Glyphs are measured in thousandths of the text's size.
EM: Final = 1000
# The height of a capital letter, as a fraction of the text's size.
CAP_HEIGHT: Final = 0.705
# Stands for a character that the font lacks.
UNKNOWN: Final = "?"
# Pasted text brings these along: soft hyphens, joiners, marks of direction, and choices of style.
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_SPACE = re.compile(r"\s")


class Face(StrEnum):
    REGULAR = "Nunito-SemiBold"
    BOLD = "Nunito-ExtraBold"
    TITLE = "Grandstander-ExtraBold"

    @property
    def file(self) -> Path:
        return ASSETS / f"{self.value}.ttf"


class Glyph:
    """The origin is on the baseline, so most of the ink has a negative y.

    Its shape is read when it is first needed, and rounded to whole thousandths.
    """

    def __init__(self, font: "_Font", name: str) -> None:
        self._font = font
        self._source = font.glyph_set[name]
        self.advance: float = self._source.width * font.scale

    @cached_property
    def outline(self) -> str:
        """A path, as in `paths`. A space has an empty one."""
        pen = SVGPathPen(self._font.glyph_set, ntos=lambda number: str(round(number)))
        self._source.draw(TransformPen(pen, astuple(self._font.to_ours)))
        return str(pen.getCommands())

    @cached_property
    def ink(self) -> tuple[Point, ...]:
        """Opposite corners of the tightest box round the outline. A space has none."""
        pen = BoundsPen(self._font.glyph_set)
        self._source.draw(pen)
        corners = (pen.bounds[:2], pen.bounds[2:]) if pen.bounds else ()
        return tuple((round(x), round(y)) for x, y in map(self._font.to_ours.point, corners))


@lru_cache(maxsize=1024)
def missing(text: str, face: Face = Face.BOLD) -> str:
    """The characters of `text` that the font lacks, once each."""
    shown = _composed(text)
    lacking = set(shown).difference(_font(face).names)
    return "".join(sorted(lacking, key=shown.index))


@lru_cache(maxsize=1024)
def printable(text: str, face: Face = Face.BOLD) -> str:
    """`text` as it will be drawn: accents composed, on one line, and unknown characters marked."""
    shown = _composed(text)
    for character in missing(text, face):
        shown = shown.replace(character, UNKNOWN)
    return shown


def glyphs(text: str, face: Face = Face.BOLD) -> list[Glyph]:
    return list(map(_font(face).glyph, _composed(text)))


def text_width(text: str, size: float, face: Face = Face.BOLD) -> float:
    """How far the pen moves. There is no kerning, so the widths of letters add up."""
    return _advance(text, face) * size / EM


@lru_cache(maxsize=1024)
def text_ink(text: str, size: float, face: Face = Face.BOLD) -> Box:
    """The tightest box round the letters, when the baseline starts at (0, 0)."""
    corners = []
    pen = 0.0
    for glyph in glyphs(text, face):
        corners += [(pen + x, y) for x, y in glyph.ink]
        pen += glyph.advance
    return Box.around((x * size / EM, y * size / EM) for x, y in corners)


def wrap(text: str, size: float, width: float, face: Face = Face.BOLD) -> list[str]:
    """Breaks at spaces only, so a very long word is left wider than `width`."""
    lines: list[str] = []
    used = 0.0
    for word in text.split():
        used += text_width(f" {word}", size, face)
        if lines and used <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
            used = text_width(word, size, face)
    return lines


@lru_cache(maxsize=1024)
def _advance(text: str, face: Face) -> float:
    return sum(map(_font(face).advance, _composed(text)))


def _composed(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    shown = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
    return _SPACE.sub(" ", shown)


class _Font:
    def __init__(self, file: Path) -> None:
        font = TTFont(file)
        self.scale: float = EM / font["head"].unitsPerEm
        # The font has units of its own, in which y runs upwards.
        self.to_ours = Transform(a=self.scale, d=-self.scale)
        self.glyph_set: Any = font.getGlyphSet()
        self.names: dict[str, str] = {
            chr(code): name for code, name in font.getBestCmap().items() if chr(code).isprintable()
        }
        self.glyph = lru_cache(maxsize=2048)(self._glyph)
        self.advance = lru_cache(maxsize=2048)(lambda character: self.glyph(character).advance)

    def _glyph(self, character: str) -> Glyph:
        return Glyph(self, self.names.get(character, self.names[UNKNOWN]))


@cache
def _font(face: Face) -> _Font:
    return _Font(face.file)
