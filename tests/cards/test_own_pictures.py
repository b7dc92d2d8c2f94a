"""Pictures as phones and PCs make them: found, checked, shown and printed."""

import io
import struct
import tracemalloc

import pillow_heif
import pypdfium2
import pytest
from PIL import ExifTags, Image

from pi_controller.art.drawing import Drawing, Picture
from pi_controller.art.geometry import Box
from pi_controller.art.pdf import to_pdf, write_pdf
from pi_controller.art.raster import render
from pi_controller.cli.main import main
from pi_controller.core.errors import BadInput
from pi_controller.games.whatzit.cards import CardSettings
from pi_controller.games.whatzit.cards.own import read_own_cards, record_numbers

pillow_heif.register_heif_opener()

RED, BLUE = (255, 0, 0), (0, 0, 255)


def photograph(path, mode="RGB", size=(120, 80), turned=False, **options):
    """Blue, and red at the top left once it is upright."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    if turned:
        image, notes = image.transpose(Image.Transpose.ROTATE_90), Image.Exif()
        notes[ExifTags.Base.Orientation] = 6
        options["exif"] = notes.tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    image.convert(mode).save(path, **options)
    return path


def noise(size):
    return Image.merge("RGB", [Image.effect_noise(size, 60) for _ in "RGB"])


def cards_in(path):
    return [entry.card for entry in read_own_cards(CardSettings(files=(path,)))]


def named(folder, name):
    (folder / "class.tsv").write_text(f"answer\timage\nA\t{name}", encoding="utf-8")
    return cards_in(folder / "class.tsv")[0].picture


def page_of(path):
    return Drawing(120, 80, (Picture(path, Box(0, 0, 120, 80)),))


def assert_upright(colour_at):
    for place, colour in {(10, 10): RED, (110, 10): BLUE, (10, 70): BLUE}.items():
        assert tuple(colour_at(place))[:3] == pytest.approx(colour, abs=30)


@pytest.mark.parametrize(
    ("on_disk", "typed"),
    [
        ("Screenshot at 9.41.00\u202fAM.png", "Screenshot at 9.41.00\u202fAM.png"),
        ("Screenshot at 9.41.00\u202fAM.png", "Screenshot at 9.41.00 AM.png"),
        ("cafe\u0301.jpg", "café.jpg"),
        ("café.jpg", "cafe\u0301.jpg"),
        ("two  spaces.png", " two  spaces.png "),
        ("Art/IMG_1.JPG", "art\\img_1.jpg"),
        ("art/cat.png", "C:\\Users\\teacher\\art\\cat.png"),
        ("cat.png", "cat"),
        ("images/01.png", "01.png"),
        ("Week 1/art/Cat.JPG", "art/cat"),
        ("Who is there\uf025.png", "Who is there?.png"),
        ("art/24\uf0227.png", "art/24/7.png"),
        ("art/24\uf0227.png", "24/7"),
        ("24:7.png", "24/7.png"),
    ],
)
def test_a_picture_is_found_by_the_name_that_its_owner_sees(tmp_path, on_disk, typed):
    path = photograph(tmp_path / on_disk)
    assert named(tmp_path, typed).samefile(path)


def test_a_misspelt_picture_gets_the_nearest_name(tmp_path):
    photograph(tmp_path / "giraffe.jpeg")
    with pytest.raises(BadInput, match=r"Did you mean giraffe\.jpeg"):
        named(tmp_path, "girafe.jpg")


def test_a_picture_beside_the_cards_wins_and_two_in_inner_folders_are_both_named(tmp_path):
    for name in "one/a.png", "two/a.png":
        photograph(tmp_path / name)
    with pytest.raises(BadInput, match=r"could be one.a\.png or two.a\.png"):
        named(tmp_path, "a.png")
    with pytest.raises(BadInput, match="there is no picture"):
        named(tmp_path, "three/a.png")
    beside = photograph(tmp_path / "a.png")
    assert named(tmp_path, "a.png") == beside


def test_two_pictures_from_windows_that_would_be_one_are_named(tmp_path, caplog):
    photograph(tmp_path / "1.png")
    (file := tmp_path / "a.csv").write_text("answer,picture\nCat,C:/Cats/1.png\nDog,C:/Dogs/1.png")
    cards_in(file)
    assert "is shown for both C:/Cats/1.png and C:/Dogs/1.png" in caplog.text
    dog = photograph(tmp_path / "Dogs/1.png")
    assert [card.picture for card in cards_in(file)] == [tmp_path / "1.png", dog]


def answers_of(folder, *names):
    for name in names:
        photograph(folder / f"{name}.png")
    return [card.answer for card in cards_in(folder)]


@pytest.mark.parametrize(
    "name",
    [
        *("Cat nap - Copy", "Cat nap - Copy (2)", "Cat nap (1)", "Cat nap(1)", "Cat nap copy 2"),
        *("Copy of Cat nap", "Cat nap (another copy)", "Cat_nap - Kopie", "Cat nap (1) - Copy"),
    ],
)
def test_the_mark_of_a_copy_is_dropped_and_that_is_said(tmp_path, caplog, name):
    assert answers_of(tmp_path, name) == ["Cat nap"]
    assert f"{name}.png: is named as a copy" in caplog.text


def test_the_word_copy_alone_is_a_mark_only_beside_the_original(tmp_path, caplog):
    answers = answers_of(tmp_path, "Carbon copy", "Cat nap", "Cat nap copy", "Cat nap 2")
    assert answers == ["Carbon copy", "Cat nap", "Cat nap 2", "Cat nap"]
    assert len(caplog.messages) == 3


def test_every_name_that_is_no_answer_is_named(tmp_path, caplog):
    names = (
        *("IMG_4021", "IMG_E4021 (1)", "DSC00012", "P1010001", "PXL_20260101_101010", "GOPR0042"),
        *("2026-03-14", "14.03.2026", "20260314_091500", "Screenshot 2026-03-14 at 9.41.00"),
        *("3F2504E0-4F89-11D3-9A0C-0305E82C3301", "a3f9c2e17b4d8f60", "Untitled design", "image"),
        *("download (3)", "Slide1", "Scan 3", "01", "11", "12", "3. Cat nap", "Cat nap v2"),
    )
    assert len(answers_of(tmp_path, *names)) == len(names)
    assert [name for name in names if f"{name}.png: its name makes" not in caplog.text] == []


def test_an_answer_with_numbers_or_signs_is_taken_as_it_is(tmp_path, caplog):
    names = "101 Dalmatians", "1984", "24\uf0227", "240", "Catch 22", "Jaws (1975)", "Photo finish"
    answers = answers_of(tmp_path, *names, "Who is there\uf025")
    # In the order of the names as they are stored, which numbered them before.
    assert answers == [*names[:2], "240", "24/7", *names[4:], "Who is there?"]
    assert not caplog.text


def test_a_folders_pictures_are_named_after_their_answers(tmp_path, caplog):
    names = ("top_secret.PNG", "Jack-in-the-box.jpg", "big-top.webp", "Wicked/1984.png.png")
    for name in names:
        photograph(tmp_path / name)
    for name in ("._big-top.webp", "Thumbs.db", "notes.docx"):
        (tmp_path / name).touch()
    assert [(card.number, card.deck, card.answer) for card in cards_in(tmp_path)] == [
        (1001, "regular", "big top"),
        (1002, "regular", "Jack-in-the-box"),
        (1003, "regular", "top secret"),
        (1004, "wicked", "1984"),
    ]
    assert ["notes.docx: is skipped" in message for message in caplog.messages] == [True]


KINDS = {
    "cmyk.jpg": {"mode": "CMYK"},
    "turned.png": {"turned": True},
    "turned.jpg": {"turned": True, "progressive": True},
    "palette.png": {"mode": "P"},
    "large.jpg": {"size": (4500, 3000)},
    "turned.heic": {"turned": True},
    "turned.webp": {"turned": True},
    "turned.avif": {"turned": True},
    "turned.tif": {"turned": True},
    "a.gif": {},
    "a.bmp": {},
}


@pytest.mark.parametrize("name", KINDS)
def test_a_photograph_is_upright_and_in_its_colours_on_screen_and_paper(tmp_path, name):
    photograph(tmp_path / name, **KINDS[name])
    page = page_of(named(tmp_path, name))
    assert_upright(render(page, (120, 80)).get_at)
    assert_upright(pypdfium2.PdfDocument(to_pdf([page], "Test"))[0].render().to_pil().getpixel)


def test_a_picture_that_would_swell_is_refused_unread(tmp_path):
    path = photograph(tmp_path / "a.jpg")
    sizes = struct.pack(">HH", 80, 120), struct.pack(">HH", 20_000, 20_000)
    path.write_bytes(path.read_bytes().replace(*sizes))
    with pytest.raises(BadInput, match="over the limit of 210 megapixels"):
        named(tmp_path, "a.jpg")


def test_the_cards_command_finds_damage_that_only_decoding_shows(tmp_path, capsys):
    path = photograph(tmp_path / "a.jpg")
    path.write_bytes(path.read_bytes().replace(b"\xff\xda\0\x0c\3", b"\xff\xda\0\x0c\7"))
    assert main(["cards", str(tmp_path)]) == 2
    assert "a.jpg: is damaged" in capsys.readouterr().err


def test_print_scales_a_photograph_and_drops_where_it_was_taken(tmp_path):
    notes = Image.Exif()
    notes.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "our house"
    noise((1800, 1200)).save(tmp_path / "a.jpg", exif=notes, comment="our house", xmp=b"our house")
    pdf = to_pdf([page_of(tmp_path / "a.jpg")], "Test")
    (image,) = pypdfium2.PdfDocument(pdf)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert Image.open(io.BytesIO(image.get_data())).size == (900, 600)
    assert b"our house" not in pdf


def test_printing_does_not_hold_its_pictures_in_memory(tmp_path):
    paths = [tmp_path / f"{n}.jpg" for n in range(31)]
    for path in paths:
        noise((600, 400)).save(path)
    to_pdf([page_of(paths.pop())], "Loads the fonts")
    tracemalloc.start()
    with (tmp_path / "all.pdf").open("wb") as file:
        write_pdf(file, map(page_of, paths), "Test", 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < (tmp_path / "all.pdf").stat().st_size / 2


def test_an_inner_folder_that_is_skipped_is_told_how_to_be_read(tmp_path, caplog):
    photograph(tmp_path / "Top dog.png")
    photograph(tmp_path / "hard" / "Big deal.png")
    assert len(cards_in(tmp_path)) == 1
    assert "hard: is skipped. Move its pictures up, or into a folder called wicked" in caplog.text


def test_one_picture_is_not_taken_for_a_spreadsheet(tmp_path):
    with pytest.raises(BadInput, match=r"is one picture\. Name the folder"):
        cards_in(photograph(tmp_path / "Top dog.JPG"))


def test_a_folder_that_is_named_from_within_has_its_numbers_noted_beside_it(tmp_path):
    photograph(tmp_path / "class" / "wicked" / "Top dog.png")
    record_numbers(CardSettings(files=(tmp_path / "class" / "wicked" / "..",)))
    assert {path.parent for path in tmp_path.rglob("*.json")} == {tmp_path, tmp_path / "class"}
