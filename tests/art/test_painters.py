import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageOps

from pi_controller.art import font, paths
from pi_controller.art.drawing import (
    Drawing,
    Picture,
    Shape,
    Text,
    bounds,
    clipped,
    place,
    rotated,
    scaled,
    texts,
)
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.lettering import label, logo, paragraph
from pi_controller.art.pdf import to_pdf
from tests.art.eyes import pixels

PICTURES = TemporaryDirectory()


def picture_file(mode, kind, **options):
    """Dark at the top left only, so that a flip would show."""
    image = Image.new("RGBA", (60, 30), "gold")
    image.paste("navy", (0, 0, 30, 15))
    if mode == "RGBA":
        image.paste((0, 0, 0, 0), (30, 15, 60, 30))
    if mode == "I;16":
        image = Image.fromarray(np.array(image.convert("L"), dtype=np.uint16) * 257)
    return saved(image.convert(mode), kind, **options)


def saved(image, kind, **options):
    path = Path(PICTURES.name, uuid4().hex)
    image.save(path, kind, **options)
    return path


def on_paper(drawing):
    return pypdfium2.PdfDocument(to_pdf([drawing], "Test"))[0]


MIDDLE = Box(40, 40, 220, 120)
WORD = Text("Łódź 42", 30, 120, 60, "#203080")
SAMPLES = {
    "curves": Shape("M30 150Q150 0 270 150C200 190 100 100 30 150Z", "#ff0000", "#000000", 8),
    "hole": Shape(
        paths.circle((150, 100), 80) + paths.star((150, 100), 50), "#008000", even_odd=True
    ),
    "dashes": Shape(paths.line((20, 100), (280, 100)), None, "#000000", 30, (40, 20), sharp=True),
    "see-through": Shape(paths.rectangle(MIDDLE, 20), "#00000080"),
    "text": WORD,
    "rimmed": Text("Who?", 40, 130, 80, "#ffcc00", font.Face.TITLE, stroke="#000000", width=12),
    "turned": rotated(WORD, 30, (150, 100)),
    "mirrored and stretched": scaled(WORD, -1, 2, (150, 100)),
    "cut off": rotated(clipped(WORD, paths.rectangle(Box(60, 0, 150, 100))), 10, (150, 100)),
    "icon": place(icon("owl"), MIDDLE),
    "png": Picture(picture_file("RGBA", "PNG"), MIDDLE),
    "palette png": Picture(picture_file("P", "PNG"), MIDDLE),
    "16-bit png": Picture(picture_file("I;16", "PNG"), MIDDLE),
    "jpeg": Picture(picture_file("RGB", "JPEG"), MIDDLE),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_screen_and_paper_show_the_same_picture(name):
    drawing = Drawing(300, 200, (SAMPLES[name],))
    screen = pixels(drawing, 2)
    paper = np.array(on_paper(drawing).render(2).to_pil().convert("RGB")).astype(int)
    inked = (screen.min(axis=2) < 200).sum()
    unlike = (np.abs(screen - paper).max(axis=2) > 100).sum()
    assert inked > 3000
    assert unlike < inked * 0.05


@pytest.mark.parametrize("name", ["curves", "text", "rimmed", "mirrored and stretched", "icon"])
def test_bounds_are_where_the_ink_is(name):
    ys, xs = np.nonzero(pixels(Drawing(300, 200, (SAMPLES[name],))).min(axis=2) < 250)
    box = bounds(SAMPLES[name])
    assert (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) == pytest.approx(
        (box.x, box.y, box.right, box.bottom), abs=2
    )


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("byte_order", "<>")
def test_a_phones_photograph_stands_the_right_way_up(orientation, byte_order):
    note = Image.Exif()
    note.endian, note[ExifTags.Base.Orientation] = byte_order, orientation
    photo = picture_file("RGB", "JPEG", exif=note)
    turned = saved(ImageOps.exif_transpose(Image.open(photo)), "PNG")
    drawing, wanted = (Drawing(300, 200, (Picture(p, MIDDLE),)) for p in (photo, turned))
    for shown in pixels(drawing), np.array(on_paper(drawing).render().to_pil().convert("RGB")):
        assert (np.abs(shown - pixels(wanted)).max(axis=2) > 100).mean() < 0.01


def test_words_in_a_pdf_can_be_searched_for_once_even_with_a_rim():
    page = on_paper(Drawing(300, 200, (SAMPLES["rimmed"], Text("Łódź 42", 30, 180, 20))))
    assert page.get_textpage().get_text_range().split() == ["Who?", "Łódź", "42"]


def test_an_accent_typed_apart_from_its_letter_is_joined_to_it():
    assert font.printable("cafe\u0301") == "café"
    assert font.missing("cafe\u0301") == ""


def test_a_glyph_is_measured_in_thousandths_of_the_size_whatever_the_fonts_own_units():
    for face in font.Face:
        ink = font.text_ink("H", font.EM, face)
        assert ink.y == pytest.approx(-font.CAP_HEIGHT * font.EM, rel=0.1)
        assert 0 < ink.x < ink.right < font.text_width("H", font.EM, face) < font.EM


@pytest.mark.parametrize("face", font.Face)
def test_a_glyphs_outline_fills_its_ink_even_when_it_is_made_of_parts(face):
    for letter in "HgÅéŁęřß€":
        (glyph,) = font.glyphs(letter, face)
        drawn, ink = bounds(Shape(glyph.outline)), font.text_ink(letter, font.EM, face)
        assert ink.inset(-2).contains(drawn)
        assert drawn.inset(-2).contains(ink)


def test_a_letter_that_the_font_lacks_is_named_and_marked():
    assert font.missing("a猫b猫") == "猫"
    assert font.printable("a猫b") == "a?b"


@pytest.mark.parametrize("words", ["I", "W" * 200, "many small words " * 40])
@pytest.mark.parametrize("set_in", [label, lambda words, box: paragraph(words, box, 60)])
def test_lettering_stays_in_its_box(words, set_in):
    assert MIDDLE.inset(-1).contains(bounds(set_in(words, MIDDLE)))


@pytest.mark.parametrize(
    ("title", "face"),
    [("Łódź", font.Face.TITLE), ("Łódź 猫", font.Face.TITLE), ("Кто это был?", font.Face.BOLD)],
)
def test_a_title_changes_font_only_to_gain_letters(title, face):
    for lettering in (
        label(title, MIDDLE, face=font.Face.TITLE),
        paragraph(title, MIDDLE, 20, face=font.Face.TITLE),
        logo(title, MIDDLE, ("#ff0000",)),
    ):
        assert {text.face for text in texts(lettering)} == {face}


def test_a_damaged_picture_does_not_stop_the_screen(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\nrubbish")
    shown = pixels(Drawing(300, 200, (Picture(tmp_path / "a.png", MIDDLE),)))
    assert shown.min() < 100


def test_the_screen_draws_without_the_print_extra():
    script = (
        "import sys, pi_controller.art.raster, pi_controller.games.whoowasit.art.board;"
        "import pi_controller.games.whatzit.art.board;"
        "print(*{'reportlab', 'PIL'} & set(sys.modules), end='|')"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.splitlines()[-1] == "|"


def printed(drawing):
    return pypdfium2.PdfDocument(to_pdf([drawing], "test"))[0].render().to_numpy().astype(int)


@pytest.mark.parametrize(("fill", "forms"), [("#dd1f26", 1), ("#dd1f2680", 0)])
def test_shapes_that_recur_print_alike_and_are_stored_once_if_opaque(fill, forms):
    motif = Drawing(50, 50, (Shape(paths.star((25, 25), 30, points=40), fill),))
    page = Drawing(400, 100, tuple(place(motif, Box(x, 25, 50, 50)) for x in (25, 125, 225, 325)))
    first, *others = np.hsplit(printed(page), 4)
    assert first.min() < 200
    assert all(np.abs(first - other).max() <= 2 for other in others)
    assert to_pdf([page], "test").count(b"/Subtype /Form") == forms


def test_more_signs_than_one_subset_of_a_font_holds_can_all_be_searched_for():
    signs = [chr(code) for code in range(33, 0x450) if not font.missing(chr(code))]
    signs = [sign for sign in signs if sign.isalpha() or sign in "()\\"]
    assert len(signs) > 256
    page = Drawing(9000, 50, (Text("".join(signs), 5, 30, 10),))
    found = pypdfium2.PdfDocument(to_pdf([page], "test"))[0].get_textpage().get_text_range()
    assert found == font.printable("".join(signs))
