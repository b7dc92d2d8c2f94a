import pytest

from pi_controller.core.errors import BadInput
from pi_controller.games.whatzit.game import load
from pi_controller.games.whatzit.settings import Sections, WhatzitSettings
from pi_controller.games.whatzit.track import STANDARD_TRACK, Track, load_track
from tests.whatzit.play import Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "our board.toml"


def test_the_standard_track_has_shortcuts_that_match_or_beat_any_roll():
    track = load_track()
    assert len(track.shortcuts) >= 10
    assert all(end - int(yellow) >= 6 for yellow, end in track.shortcuts.items())


def test_the_settings_name_an_owners_track(path):
    path.write_text("circle = 12\n[shortcuts]\n3 = 9\n")
    table = Table()
    table.game = load(Sections(WhatzitSettings(track=path)))
    table.new_game()
    assert table.track == Track(12, {"3": 9})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_track_reads_the_same_however_it_was_saved(path, encoding):
    path.write_bytes("# Café\r\nCircle = 12\r\n[SHORTCUTS]\r\n10=11\r\n03 = 9\r\n".encode(encoding))
    assert list(load_track(path).shortcuts.items()) == [("3", 9), ("10", 11)]


def test_a_track_may_have_no_shortcuts(path):
    path.write_text("circle = 12")
    assert load_track(path) == Track(12, {})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "needs the key `circle`"),
        ("circle = 1", "circle: expected a whole number >= 2"),
        ("circle = 201", "circle: expected a whole number <= 200"),
        ("cirlce = 20", "Did you mean circle?"),
        ("circle = 20\n[shortcuts]\nfive = 9", "shortcuts.five: is not a space"),
        ("circle = 20\n[shortcuts]\n0 = 9", "shortcuts.0: is not a space"),
        ("circle = 20\n[shortcuts]\n20 = 21", "Use a number from 1 to 19"),
        ("circle = 20\n[shortcuts]\n5 = 9\n05 = 8", "space 5 is given twice"),
        ("circle = 20\n[shortcuts]\n5 = 5", "shortcuts.5: a shortcut leads forward"),
        ("circle = 20\n[shortcuts]\n5 = 20", "shortcuts.5: ends on 20, but the Winner's Circle"),
        ("circle = 20\n[shortcuts]\n5 = 9\n9 = 12", "shortcuts.5: ends on 9, which is yellow"),
        ("circle = 20\n[shortcuts]\n5 = 'nine'", "shortcuts.5: expected a whole number"),
        ("circle = 20\n[shortcuts]\n5 -> 9", "line 3"),
    ],
)
def test_a_bad_track_is_refused_by_file_and_key(path, text, fault):
    path.write_text(text)
    with pytest.raises(BadInput) as error:
        load_track(path)
    assert str(error.value).startswith(str(path))
    assert fault in str(error.value)


def test_a_space_in_quotes_is_read_as_its_number(path):
    path.write_text('circle = "20"\n[shortcuts]\n5 = "9"')
    assert load_track(path) == Track(20, {"5": 9})


def test_our_own_track_passes_the_checks_of_an_owners():
    assert load_track(STANDARD_TRACK) == load_track()
