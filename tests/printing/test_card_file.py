"""Printing one card file by itself."""

import pytest
from PIL import Image

from pi_controller.cli.main import main
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from tests.printing.reader import Kit

ROWS = ["Mind over matter,MIND over MATTER", "Red tape,red TAPE"]


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "class.csv").write_text("\n".join(["answer,layout", *ROWS]))
    return tmp_path / "class.csv"


def test_each_form_has_just_those_cards_and_their_answers(sheet, tmp_path):
    kit = Kit(tmp_path / "out", sheet)
    pages = {name: len(document) for name, document in kit.documents.items()}
    assert pages == {"class-book": 3, "class-loose": 2, "class-large": 4, "class-masks": 3}
    assert all(word in kit.words("class-masks") for word in ("Peephole", "One answer at a time"))
    for name in pages.keys() - {"class-masks"}:
        assert all(word in kit.words(name) for word in ("1001", "1002", "MATTER", "Red tape"))


def test_the_table_calls_the_printed_numbers_after_the_file_is_sorted(sheet, tmp_path):
    assert list(Kit(tmp_path / "out", sheet, "--only", "Loose").documents) == ["class-loose"]
    sheet.write_text("\n".join(["answer,layout", *reversed(ROWS)]))
    assert load_cards(CardSettings(files=(sheet,)))[-1].answer == "Red tape"


def test_a_file_has_the_numbers_of_its_place_in_the_settings(sheet, tmp_path):
    (tmp_path / "old.csv").write_text("answer,layout\nBig deal,big DEAL")
    (tmp_path / "table.toml").write_text('[cards]\nfiles = ["old.csv", "class.csv"]')
    options = "--config", tmp_path / "table.toml", "--no-colour", "--only", "loose"
    words = Kit(tmp_path / "out", sheet, *options).words("class-loose")
    assert "2001" in words
    assert not any(word in words for word in ("Big deal", "Red tape"))


def test_a_form_that_there_is_not_is_refused(sheet, tmp_path, capsys):
    assert main(["print", str(sheet), "--out", str(tmp_path), "--only", "books"]) == 2
    assert "Did you mean book?" in capsys.readouterr().err


def test_a_folder_gives_its_whole_name_to_the_files(tmp_path):
    (folder := tmp_path / "Year 5.1").mkdir()
    Image.new("RGB", (8, 8)).save(folder / "Black out.png")
    assert list(Kit(tmp_path / "out", folder, "--only", "book").documents) == ["Year 5.1-book"]


def test_without_colour_it_says_how_to_make_the_table_agree(sheet, tmp_path, capsys):
    Kit(tmp_path / "out", sheet, "--no-colour", "--only", "book")
    assert "set colour = false under [cards]" in capsys.readouterr().out


def test_a_file_that_cannot_be_replaced_leaves_no_draft(sheet, tmp_path, capsys):
    (in_the_way := tmp_path / "out" / "class-book.pdf").mkdir(parents=True)
    assert main(["print", str(sheet), "--out", str(in_the_way.parent)]) == 2
    assert "Close it if it is open" in capsys.readouterr().err
    assert list(in_the_way.parent.iterdir()) == [in_the_way]
