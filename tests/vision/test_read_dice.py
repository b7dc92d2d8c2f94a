import json
import os
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from pi_controller.cli.main import main
from pi_controller.vision.photo import SURE
from tests.vision.staging import dark, light, tray

EXPECTED = [("light", 5), ("dark", 2)]
ORIENTATION = 0x0112


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def image():
    return Image.fromarray(tray(light(5), dark(2))[:280, :, ::-1])


@pytest.fixture
def read_dice(capsys):
    def read_dice(*arguments):
        exit_code = main(["read-dice", "--json", *arguments])
        return exit_code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return read_dice


def readings(line):
    return [(die["shade"], die["pips"]) for die in line["dice"]]


def middle(die):
    return np.reshape(die["box"], (2, 2)).mean(axis=0)


def png_claiming(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0"))


def test_it_prints_a_line_for_each_photograph_in_order(image, read_dice):
    image.save("b.jpg")
    Image.new("RGB", (1, 1)).save("a.png")
    exit_code, [first, second] = read_dice("./b.jpg", "a.png")
    assert (exit_code, first["file"], readings(first)) == (0, "./b.jpg", EXPECTED)
    assert list(first["dice"][0]) == ["pips", "shade", "box"]
    assert second == {"file": "a.png", "dice": []}


def test_without_json_it_speaks_plainly(image, capsys):
    image.save("a.jpg")
    assert main(["read-dice", "gone.jpg", "a.jpg"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "a.jpg: 5 (light), 2 (dark)\n"
    assert printed.err.startswith("gone.jpg: cannot be read")


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *[("a.png", mode) for mode in ("L", "LA", "RGBA", "P")],
        *[("a.jpg", "L"), ("a.jpg", "CMYK"), ("a.tif", "F"), ("a.tif", "I")],
        *[(name, "RGB") for name in ("a.webp", "a.bmp", "a.gif", "a.ppm", "Würfel 1.JPEG")],
    ],
)
def test_every_usual_kind_of_picture_reads_alike(image, read_dice, name, mode):
    image.convert(mode).save(name)
    assert readings(read_dice(name)[1][0]) == EXPECTED


@pytest.mark.parametrize("bits", [10, 16])
def test_deep_greys_are_not_clipped(image, read_dice, bits):
    Image.fromarray(np.asarray(image.convert("L"), np.uint16) << bits - 8).save("a.png")
    assert readings(read_dice("a.png")[1][0]) == EXPECTED


def test_a_phones_photograph_gets_boxes_for_its_full_size_and_right_way_up(image, read_dice):
    large = Image.new("RGB", (4000, 3000), image.getpixel((0, 0)))
    large.paste(image.resize((1280, 1120)), (2000, 500))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    large.transpose(Image.Transpose.ROTATE_90).save("a.jpg", exif=exif)
    _, [line] = read_dice("a.jpg")
    assert readings(line) == EXPECTED
    assert middle(line["dice"][0]) == pytest.approx((2400, 900), abs=20)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path, jpeg: None, "cannot be read"),
        (lambda path, jpeg: path.mkdir(), "is not a file"),
        (lambda path, jpeg: os.mkfifo(path), "is not a file"),
        (lambda path, jpeg: path.touch(), "is not a picture"),
        (lambda path, jpeg: path.write_text("five"), "is not a picture"),
        (lambda path, jpeg: path.write_bytes(jpeg[: len(jpeg) // 2]), "is damaged"),
        (lambda path, jpeg: path.write_bytes(png_claiming(9000, 9000)), "is too large"),
        (lambda path, jpeg: path.write_bytes(png_claiming(60_000, 60_000)), "is too large"),
        (lambda path, jpeg: path.write_bytes(png_claiming(40_000, 20)), "is too large"),
    ],
)
def test_a_bad_picture_gets_its_own_line_and_the_rest_are_read(
    image, read_dice, tmp_path, spoil, complaint
):
    image.save("good.jpg")
    spoil(tmp_path / "bad.jpg", (tmp_path / "good.jpg").read_bytes())
    exit_code, [bad, good] = read_dice("bad.jpg", "good.jpg")
    assert (exit_code, bad["file"], readings(good)) == (2, "bad.jpg", EXPECTED)
    assert bad["error"].startswith(f"bad.jpg: {complaint}")


def test_marked_pictures_show_the_boxes_and_overwrite_nothing(image, read_dice):
    image.save("a.jpg")
    _, [line, _] = read_dice("--marked", "out", "a.jpg", "a.jpg")
    for name in ("out/a-marked.png", "out/a-marked-2.png"):
        with Image.open(name) as marked:
            assert marked.getpixel(tuple(line["dice"][0]["box"][2:])) == SURE[::-1]


def test_a_folder_that_cannot_be_written_to_is_named(image, read_dice):
    image.save("a.jpg")
    exit_code, [line] = read_dice("--marked", "a.jpg", "a.jpg")
    assert exit_code == 2
    assert "Give --marked another folder" in line["error"]


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert main(["read-dice", "a.jpg"]) == 1
    assert "pip install '.[camera]'" in capsys.readouterr().err
