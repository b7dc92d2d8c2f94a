"""A teacher's kit: their own cards, track and castle, on Letter."""

import sys

import pypdfium2.raw
import pytest
from PIL import Image

from pi_controller.art.geometry import Box
from pi_controller.art.paper.sheets import UNPRINTABLE, Paper
from pi_controller.cli.main import main
from pi_controller.core.errors import warn
from pi_controller.games.whatzit.kit.books import puzzle_grid
from tests.printing.reader import Kit, holds

AWKWARD = r"<b>50%</b> (a) \n {x} & Żółć"
CARDS = f"""\
number,deck,answer,layout,picture
1001,regular,"{AWKWARD}",MIND over MATTER,
1002,wicked,A snapshot,,photo.jpg
1003,regular,Red tape,red TAPE,
1004,regular,{"Very long " * 6}answer,LONG,
1005,regular,猫,CAT,
1006,regular,Anchorman,⚓ MAN,
"""
SETTINGS = """\
[cards]
files = ["cards.csv"]
replace = true
[whatzit]
timer_seconds = 45
track = "track.toml"
[whoowasit]
castle = "castle.toml"
"""
CASTLE = """\
doors = [["chapel", "hall"], ["armory", "tower"], ["stable", "dungeon"]]
ghost_loop = ["kitchen", "nursery", "courtyard"]
"""


def write_settings(folder):
    (folder / "cards.csv").write_text(CARDS, encoding="utf-8")
    (folder / "track.toml").write_text("circle = 30\nshortcuts = { 5 = 17 }")
    (folder / "castle.toml").write_text(CASTLE)
    (folder / "settings.toml").write_text(SETTINGS)
    Image.effect_noise((300, 200), 60).save(folder / "photo.jpg")
    return folder / "settings.toml"


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    return Kit(folder / "new" / "kit", "--config", write_settings(folder), "--paper", "Letter")


@pytest.mark.parametrize("name", ["whatzit-answers", "whatzit-cards"])
def test_a_users_words_are_printed_just_as_they_were_typed(kit, name):
    assert holds(kit.words(name), AWKWARD)


def test_a_users_picture_is_on_its_card(kit):
    page = kit.documents["whatzit-puzzles"][1]
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 1


def test_own_cards_make_the_short_book(kit):
    corner = Box(240, 0, 40, 40)
    numbers = [sheet.words(corner) for sheet in kit.pages("whatzit-short-large")[1:]]
    assert numbers == ["1001", "1002", "1004", "1005", "1006"]


def test_the_junior_book_has_the_cards_that_replace_ours(kit):
    assert holds(kit.words("whatzit-junior"), "Red tape")


def test_a_changed_track_prints_as_changed(kit):
    board = kit.words("whatzit-board")
    assert "5 » 17" in board
    assert max(int(word) for word in board.split() if word.isdigit()) == 29


def test_the_pieces_and_guides_follow_the_settings(kit):
    assert kit.words("whoowasit-pieces").split().count("Door") == 3
    assert "the ghost in the kitchen" in kit.words("whoowasit-guide")
    assert "45 seconds" in kit.words("whatzit-guide")


def test_every_page_fits_on_letter(kit):
    for name in kit.documents:
        for sheet in kit.pages(name):
            assert min(sheet.box.width, sheet.box.height) == pytest.approx(215.9, abs=0.01)
            assert sheet.box.inset(UNPRINTABLE - 1).contains(sheet.ink()), name


def test_the_peephole_sheets_can_be_turned_to_show_any_puzzle(kit):
    reached = set()
    for sheet in kit.pages("whatzit-pieces")[1:]:
        # The window is the first thing on the sheet.
        x, y = Box(sheet.ink().x, sheet.ink().y, 10, 10).centre
        for turned in ((a, b) for a in (x, sheet.box.width - x) for b in (y, sheet.box.height - y)):
            reached |= {
                cell for cell in puzzle_grid(Paper.LETTER) if cell.overlap(Box(*turned, 0, 0))
            }
    assert len(reached) == 8


def test_cards_that_need_colour_are_left_out_on_request(kit, tmp_path, capsys, caplog):
    warn.cache_clear()
    plain = Kit(tmp_path, "--config", write_settings(tmp_path), "--no-colour")
    for name in "whatzit-puzzles", "whatzit-answers", "whatzit-cards":
        assert "1003" in kit.words(name)
        assert "1003" not in plain.words(name)
        assert "1004" in plain.words(name)
    shown = capsys.readouterr()
    assert "set colour = false under [cards]" in shown.out
    assert "card 1005: the font has no 猫" in caplog.text
    assert "card 1006: the font has no ⚓" in caplog.text


def test_a_file_in_place_of_the_folder_is_refused_and_kept(tmp_path, capsys):
    settings = write_settings(tmp_path)
    assert main(["print", "--config", str(settings), "--out", str(settings)]) == 2
    assert f"{settings}: cannot be written" in capsys.readouterr().err
    assert settings.read_text() == SETTINGS


def test_a_damaged_picture_is_named_before_anything_is_written(tmp_path, capsys):
    settings, photo = write_settings(tmp_path), tmp_path / "photo.jpg"
    photo.write_bytes(photo.read_bytes().replace(b"\xff\xda\0\x08\1", b"\xff\xda\0\x08\7"))
    assert main(["print", "--config", str(settings), "--out", str(tmp_path / "kit")]) == 2
    assert "photo.jpg" in capsys.readouterr().err
    assert not (tmp_path / "kit").exists()
    assert Kit(tmp_path / "kit", "--config", settings, "--only", "whatzit-guide").documents


def test_without_the_extra_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab", None)
    monkeypatch.delitem(sys.modules, "pi_controller.art.pdf", raising=False)
    monkeypatch.delitem(sys.modules, "pi_controller.printing.pdf_files", raising=False)
    assert main(["print", "--out", str(tmp_path)]) == 1
    assert 'pip install -e ".[print]"' in capsys.readouterr().err
