import pytest
from PIL import Image, ImageCms

from pi_controller.core.errors import BadInput
from pi_controller.core.pictures import check_picture, load_picture, on_background


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.gif", "a.tif"])
def test_what_can_be_seen_through_stays_so(tmp_path, name):
    image = Image.new("RGBA", (400, 200))
    image.paste("red", (0, 0, 200, 200))
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image.save(tmp_path / name, icc_profile=profile)
    loaded = load_picture(tmp_path / name, 40)
    assert (loaded.mode, loaded.size, loaded.info) == ("RGBA", (40, 20), {})
    assert on_background(loaded, "blue").getpixel((35, 10)) == (0, 0, 255)
    assert loaded.getpixel((5, 10)) == pytest.approx((255, 0, 0, 255), abs=5)


def test_a_screenshot_that_is_solid_comes_as_rgb_and_is_not_enlarged(tmp_path):
    Image.new("RGBA", (30, 20), "red").save(tmp_path / "a.png")
    loaded = load_picture(tmp_path / "a.png", 900)
    assert (loaded.mode, loaded.size) == ("RGB", (30, 20))


def test_nothing_that_a_phone_noted_is_kept(tmp_path):
    notes = Image.Exif()
    notes[0x010E], notes[0x0112] = "our house", 6
    Image.new("RGB", (30, 20)).save(tmp_path / "a.jpg", exif=notes, comment="our house")
    loaded = load_picture(tmp_path / "a.jpg", 900)
    assert (loaded.size, loaded.info, dict(loaded.getexif())) == ((20, 30), {}, {})


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_the_check_finds_a_file_that_was_cut_short(tmp_path, name):
    path = tmp_path / name
    Image.effect_noise((200, 100), 60).save(path)
    assert check_picture(path) == (200, 100)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(BadInput, match=f"{name}: is damaged"):
        check_picture(path)
