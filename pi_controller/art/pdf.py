"""Paints drawings as vector PDF, with real text. Importing this needs the `print` extra.

Pictures are kept on disk until the file is written, so that any number fit in memory. reportlab
holds a whole document in memory. So it gets an empty form in place of each picture, and the
pictures replace those in an incremental update (ISO 32000-1, section 7.5.6).
"""

import io
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import astuple
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pi_controller.art import font, paths
from pi_controller.art.drawing import Drawing, Group, Item, Picture, Shape, Text, opacity, outlines
from pi_controller.art.geometry import Box, Transform
from pi_controller.art.layout import largest
from pi_controller.core.pictures import load_picture, on_background
from pi_controller.core.structs import replace

_OPERATORS = {"M": "%.2f %.2f m", "L": "%.2f %.2f l", "C": "%.2f " * 6 + "c", "Z": "h"}
_MATRIX = " ".join(["%.6f"] * 6)
_ROUND, _SQUARE = 1, 0
# Shapes with shorter paths than this are cheaper to write again than to keep as a form.
_WORTH_A_FORM = 500
# A form is clipped to its box, so it gets the largest that PDF allows.
_EVERYWHERE = (-32767, -32767, 32767, 32767)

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


class _Canvas(Canvas):
    def __init__(self) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file, invariant=True)
        self.pictures: dict[Prepared, str] = {}
        # Shapes that recur together, such as the icon on every card, are stored once, as a form.
        self.motifs: dict[tuple[Item, ...], str] = {}
        self._seen: set[tuple[Item, ...]] = set()
        self._letterings: dict[tuple[str, font.Face, float], str] = {}

    def motif(self, items: tuple[Item, ...]) -> str | None:
        """The name of their form, from the second time that they are drawn."""
        for item in items:
            if not isinstance(item, Shape):
                return None
        name = self.motifs.get(items)
        if name is None and items not in self._seen:
            self._seen.add(items)
        elif name is None and _suit_a_form(items):
            name = self.motifs[items] = f"motif{len(self.motifs)}"
        return name

    def lettering(self, text: Text) -> str:
        """The operators that show it at the origin. Each file has its own codes for the letters."""
        key = text.text, text.face, text.size
        if key not in self._letterings:
            line = self.beginText()
            line.setFont(_font_name(text.face), round(text.size, 4), leading=0)
            line.textLine(font.printable(text.text, text.face))
            self._letterings[key] = line.getCode()
        return self._letterings[key]


def to_pdf(pages: Iterable[Drawing], title: str, points_per_unit: float = 1) -> bytes:
    file = io.BytesIO()
    write_pdf(file, pages, title, points_per_unit)
    return file.getvalue()


def write_pdf(
    file: IO[bytes], pages: Iterable[Drawing], title: str, points_per_unit: float
) -> None:
    """A page for each drawing. The same drawings always give the same bytes."""
    # Left alone, reportlab names Helvetica, which is not embedded, and swells the file as ASCII.
    rl_config.canvas_basefontname = _font_name(font.Face.BOLD)
    rl_config.useA85 = False
    canvas = _Canvas()
    canvas.setTitle(title)
    canvas.setAuthor("pi-controller")
    canvas.setSubject("")
    # Shrinking to fit would spoil the sizes of stickers and the joins of boards.
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.setPageSize((page.width * points_per_unit, page.height * points_per_unit))
        canvas.transform(points_per_unit, 0, 0, -points_per_unit, 0, page.height * points_per_unit)
        _draw(canvas, page.items)
        canvas.showPage()
    for items, name in canvas.motifs.items():
        canvas.beginForm(name, *_EVERYWHERE)
        _draw(canvas, items)
        canvas.endForm()
    forms = {name: picture for picture, name in canvas.pictures.items()}
    for name in forms:
        canvas.beginForm(name)
        canvas.endForm()
    canvas.save()
    _write_with_pictures(file, canvas.file.getvalue(), forms)


def prepare(source: Path) -> Prepared:
    """Raises `BadInput` if it is damaged. Each is decoded once, in however many books it is."""
    return _prepared(source, source.stat().st_mtime_ns)


def _draw(canvas: _Canvas, items: Iterable[Item]) -> None:
    """Paths and text are written as PDF's own operators, twice as quick as reportlab's calls."""
    for item in items:
        if isinstance(item, Group):
            _draw_group(canvas, item)
        elif isinstance(item, Text):
            _draw_text(canvas, item)
        elif isinstance(item, Shape):
            _draw_shape(canvas, item)
        else:
            _draw_picture(canvas, item)


def _draw_group(canvas: _Canvas, group: Group) -> None:
    start = _matrix(group.transform) + (f" {_operators(group.clip)} W n" if group.clip else "")
    if start:
        canvas.addLiteral(f"q{start}")
    if name := canvas.motif(group.items):
        canvas.doForm(name)
    else:
        _draw(canvas, group.items)
    if start:
        canvas.addLiteral("Q")


def _suit_a_form(items: tuple[Item, ...]) -> bool:
    """reportlab leaves out of a form what a colour needs to show through."""
    shapes = [item for item in items if isinstance(item, Shape)]
    is_long = sum(len(shape.path) for shape in shapes) >= _WORTH_A_FORM
    return is_long and all(opacity(shape.fill) == opacity(shape.stroke) == 1 for shape in shapes)


def _draw_shape(canvas: Canvas, shape: Shape) -> None:
    if not shape.path or not (shape.fill or shape.stroke):
        return
    _paint(canvas, _painted(shape), opacity(shape.fill), opacity(shape.stroke))


def _paint(canvas: Canvas, operators: str, fill_alpha: float, stroke_alpha: float = 1) -> None:
    if fill_alpha == stroke_alpha == 1:
        canvas.addLiteral(operators)
        return
    canvas.saveState()
    canvas.setFillAlpha(fill_alpha)
    canvas.setStrokeAlpha(stroke_alpha)
    canvas.addLiteral(operators)
    canvas.restoreState()


@lru_cache(maxsize=1024)
def _painted(shape: Shape) -> str:
    style = f"{_rgb(shape.fill)} rg " if shape.fill else ""
    if shape.stroke:
        ends = _SQUARE if shape.sharp else _ROUND
        dash = " ".join(f"{length:.4f}" for length in shape.dash)
        style += f"{_rgb(shape.stroke)} RG {shape.width:.4f} w {ends} J {ends} j [{dash}] 0 d "
    filling = ("B" if shape.stroke else "f") + ("*" if shape.even_odd else "")
    return f"q {style}{_operators(shape.path)} {filling if shape.fill else 'S'} Q"


def _draw_text(canvas: _Canvas, text: Text) -> None:
    if text.stroke:
        # As outlines, so that a search finds the words once.
        _draw_group(canvas, outlines(replace(text, fill=None)))
    if text.fill:
        start = f"{_rgb(text.fill)} rg 1 0 0 -1 {text.left:.3f} {text.y:.3f} cm"
        _paint(canvas, f"q {start} {canvas.lettering(text)} Q", opacity(text.fill))


def _draw_picture(canvas: _Canvas, picture: Picture) -> None:
    prepared = prepare(picture.source)
    box = largest(Box(0, 0, prepared.width, prepared.height), picture.box)
    canvas.saveState()
    canvas.transform(box.width, 0, 0, -box.height, box.x, box.bottom)
    canvas.doForm(canvas.pictures.setdefault(prepared, f"picture{len(canvas.pictures)}"))
    canvas.restoreState()


@lru_cache(maxsize=4096)
def _operators(path: str) -> str:
    steps = paths.steps(path)
    template = " ".join([_OPERATORS[command] for command, _ in steps])
    numbers = [number for _, points in steps for point in points for number in point]
    return (template % tuple(numbers)).replace(".00 ", " ")


@lru_cache(maxsize=4096)
def _matrix(transform: Transform) -> str:
    if transform == Transform():
        return ""
    return f" {_MATRIX % astuple(transform)} cm".replace(".000000", "")


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{byte / 255:.3f}" for byte in bytes.fromhex(colour[1:7]))


@cache
def _font_name(face: font.Face) -> str:
    # Otherwise every file embeds all of ASCII, in each face that it uses at all.
    pdfmetrics.registerFont(TTFont(face.value, str(face.file), asciiReadable=False))
    return face.value


def _write_with_pictures(file: IO[bytes], document: bytes, forms: Mapping[str, Prepared]) -> None:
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
