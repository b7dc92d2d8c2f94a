import itertools
import logging
import os
import re
import sys
from pathlib import Path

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
def still(monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)


@pytest.fixture
def cards(tmp_path):
    Image.new("RGB", (400, 300), "red").save(tmp_path / "red.png")
    (tmp_path / "class.csv").write_text(CARDS)
    return str(tmp_path / "class.csv")


class Terminal:
    """It is thirty columns wide, and takes both stdout and stderr."""

    def __init__(self, monkeypatch):
        self.written = ""
        monkeypatch.setattr(sys, "stdout", self)
        monkeypatch.setattr(sys, "stderr", self)
        monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((30, 24)))

    def write(self, text):
        self.written += text

    def flush(self):
        pass

    def fileno(self):
        return 2

    @property
    def lines(self):
        lines = []
        for written in self.written.split("\n"):
            line = ""
            for over in written.split("\r"):
                line = over + line[len(over) :]
            lines.append(line.rstrip())
        return lines


def test_a_terminal_gets_one_line_which_fits_and_is_wiped(monkeypatch, slow):
    terminal = Terminal(monkeypatch)
    with progress.shown():
        progress.doing("Reading a file\nwith a very long name")
        assert terminal.lines == ["Reading a file with a very lo"]
        seen = [terminal.lines for _ in progress.counted("Card", "ab")]
    assert seen == [["Card 1 of 2"], ["Card 2 of 2"]]
    assert terminal.lines == [""]


def test_a_terminal_is_told_of_each_new_step_but_not_of_every_count(monkeypatch, still):
    terminal = Terminal(monkeypatch)
    with progress.shown():
        list(progress.counted("Card", range(999)))
        list(progress.counted("Page", range(999)))
    assert re.findall(r"\w+ \d+ of 999", terminal.written) == ["Card 1 of 999", "Page 1 of 999"]


def test_a_warning_is_not_mixed_with_the_line(monkeypatch):
    terminal = Terminal(monkeypatch)
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(terminal)])
    with progress.shown():
        progress.doing("Checking the cards")
        logging.warning("Oh")
    assert terminal.lines == ["Oh", ""]


def test_a_name_cannot_steer_the_terminal(slow, capsys):
    with progress.shown():
        progress.doing("Reading \x1b[2J.csv")
    assert capsys.readouterr().err == "Reading \\x1b[2J.csv\n"


def test_nothing_is_said_unless_a_command_asks(slow, capsys):
    progress.doing("Reading")
    assert list(progress.counted("Card", "ab")) == ["a", "b"]
    assert capsys.readouterr().err == ""


def test_a_log_hears_nothing_from_a_quick_command(still, cards, capsys):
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


@pytest.mark.parametrize(
    "command",
    [
        "cards class.csv",
        "cards gone.csv",
        "print class.csv --only loose --out .",
        "record --check",
        "read-dice red.png gone.png red.png",
    ],
)
def test_a_terminal_is_left_with_only_the_results(command, still, cards, monkeypatch, capsys):
    monkeypatch.chdir(Path(cards).parent)
    main(command.split())
    results = "".join(capsys.readouterr()).split("\n")
    terminal = Terminal(monkeypatch)
    main(command.split())
    assert "\r" in terminal.written
    assert sorted(terminal.lines) == sorted(line.rstrip() for line in results)
