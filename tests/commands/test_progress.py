import itertools

import pytest
from PIL import Image

from pi_controller.cli.main import main
from pi_controller.core import progress
from tests.sound.commands import run

CARDS = "answer,layout,picture\nMind over matter,MIND over MATTER,\nA red square,,red.png\n"


@pytest.fixture
def slow(monkeypatch):
    """Each look at the clock finds it two seconds later."""
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=2).__next__)


@pytest.fixture
def cards(tmp_path):
    Image.new("RGB", (400, 300), "red").save(tmp_path / "red.png")
    (tmp_path / "class.csv").write_text(CARDS)
    return str(tmp_path / "class.csv")


def test_a_line_comes_once_a_second(monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=0.25).__next__)
    with progress.shown():
        assert list(progress.counted("Card", range(9))) == list(range(9))
    assert capsys.readouterr().err == "Card 4 of 9\nCard 8 of 9\n"


def test_a_name_cannot_steer_the_terminal(slow, capsys):
    with progress.shown():
        progress.doing("Reading \x1b[2J.csv")
    assert capsys.readouterr().err == "Reading \\x1b[2J.csv\n"


def test_nothing_is_said_unless_a_command_asks(slow, capsys):
    progress.doing("Reading")
    assert list(progress.counted("Card", "ab")) == ["a", "b"]
    assert capsys.readouterr().err == ""


def test_a_quick_command_says_nothing(cards, capsys):
    assert main(["cards", cards]) == 0
    assert capsys.readouterr().err == ""


def test_cards_tells_of_each_step_and_keeps_stdout_for_the_list(slow, cards, capsys):
    assert main(["cards", cards]) == 0
    out, err = capsys.readouterr()
    steps = {"Reading class.csv", "Reading card 2 of 2", "Checking card 2 of 2"}
    assert steps | {"Checking picture 1 of 1"} <= set(err.splitlines())
    assert len(out.splitlines()) == 3


def test_print_tells_of_the_pictures_the_pages_and_the_files(slow, cards, tmp_path, capsys):
    assert main(["print", cards, "--only", "loose", "--out", str(tmp_path)]) == 0
    steps = {"Preparing card 2 of 2", "Drawing page 2 of 2", "Writing class-loose.pdf"}
    assert steps <= set(capsys.readouterr().err.splitlines())


def test_record_tells_of_the_clips_and_effects_that_it_checks(slow, capsys):
    main(["record", "--check"])
    err = capsys.readouterr().err
    assert "Checking clip 1 of" in err
    assert "Checking effect 1 of" in err


def test_record_tells_of_a_clip_before_it_is_made(slow, tmp_path, monkeypatch, capsys):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pi_controller.studio.voices.synthesise", interrupted)
    (tmp_path / "own/script").mkdir(parents=True)
    (tmp_path / "own/script/table.toml").write_text('[lines.welcome]\nsay = "Hello, all of you!"')
    assert run("record", tmp_path / "own") == 130
    assert capsys.readouterr().err.endswith("Recording clip 1 of 1\n")


def test_read_dice_counts_the_photographs(slow, cards, tmp_path, capsys):
    assert main(["read-dice", *[str(tmp_path / "red.png")] * 2]) == 0
    assert "Reading photograph 2 of 2" in capsys.readouterr().err
