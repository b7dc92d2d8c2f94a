"""Bad files, a pulled stick, a full card and a power cut: none of them changes anything."""

import errno
import os
import shutil
from itertools import count

import pytest

from pi_controller.core.errors import Unavailable
from pi_controller.stick import changes, contents
from pi_controller.stick.changes import Changes
from tests.install.scratch import files_under
from tests.stick.box import BAD_CARD, CARD, OTHER_CARD, Box, recording, says
from tests.stick.test_taking import PICTURE, WELCOME, start_a_puzzle

YES = says("yes")


def assert_refused(box, plug_in, kind, cause):
    before = files_under(box.config.parent)
    assert f"Something is wrong with the {kind} on the stick" in plug_in()
    assert cause in box.report("stick.txt")
    assert files_under(box.config.parent) == before


@pytest.mark.parametrize(
    ("name", "data", "kind", "cause"),
    [
        ("cards/b.csv", BAD_CARD, "cards", "pi-controller/cards/b.csv, line 2"),
        ("b.xlsx", "PK", "cards", "b.xlsx"),
        ("b.csv", "answer,layout\nCat,big 猫", "cards", "font"),
        ("picture-cards/Cat.png", PICTURE[:200], "cards", "Cat.png"),
        (f"{WELCOME}.wav", "RIFF", "recordings", "cannot play it"),
        ("sounds/hello.wav", recording(), "recordings", "Recordings go in clips/VOICE/"),
        ("sounds/script/table.toml", "[lines.welcome]\nsay = 1", "recordings", "table.toml"),
        ("settings.toml", "[whatzit]\ntimer = 1", "settings", "\npi-controller/settings.toml: unk"),
        ("settings.toml", "[Sound]\nmusic = false\n[sound]", "settings", "sound is given twice"),
        ("settings.toml", "cards = 1", "settings", "expected a [section]"),
        ("settings.toml", "[whatzit]\ntrack = 'a.csv'", "settings", "a.csv: is not valid TOML"),
        ("settings.toml", "[wiring]\nbuttons = 1", "settings", "wiring.buttons"),
        ("settings.toml", "whatzit.timer_seconds.a = 1", "settings", "expected a number"),
        ("settings.toml", "cards.files = [1]", "settings", "not in the stick's folder"),
        ("a/b/c/d/e/f/g.txt", "", "files", "6 folders deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_bad_file_has_the_whole_stick_refused_aloud(box, name, data, kind, cause):
    assert_refused(box, lambda: box.plug_in({"a.csv": CARD, name: data}, YES), kind, cause)


@pytest.mark.parametrize("litter", [".DS_Store", "._hello.wav", "clips/host/Thumbs.db"])
def test_litter_does_not_pass_for_a_recording_that_would_be_heard(box, litter):
    files = {"sounds/hello.wav": recording(), f"sounds/{litter}": "?"}
    assert_refused(box, lambda: box.plug_in(files, YES), "recordings", "Recordings go in clips/")


@pytest.mark.parametrize(
    "setting",
    ["cards.files = ['{}']", "whatzit.track = '{}'", "sound.folder = '{}'", "camera.video = '{}'"],
)
@pytest.mark.parametrize(
    "name", ["{folder}/mine.csv", "../../../../..{folder}/mine.csv", "mine.csv"]
)
def test_settings_cannot_name_a_file_that_is_not_on_the_stick(box, setting, name):
    (box.config.parent / "mine.csv").write_text(CARD)
    files = {"settings.toml": setting.format(name.format(folder=box.config.parent))}
    assert_refused(box, lambda: box.plug_in(files, YES), "settings", "not in the stick's folder")


def test_a_card_cannot_name_a_picture_that_is_not_on_the_stick(box, tmp_path):
    (tmp_path / "private.png").write_bytes(PICTURE)
    files = {"a.csv": f"answer,picture\nMine,{tmp_path}/private.png"}
    assert_refused(box, lambda: box.plug_in(files, YES), "cards", "not on the stick")


@pytest.mark.parametrize("kind", ["file", "folder", "pipe"])
def test_no_link_is_followed_and_no_pipe_is_opened(box, tmp_path, kind):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/a.csv").write_text(CARD)
    (folder := box.stick / "pi-controller").mkdir(parents=True)
    if kind == "pipe":
        os.mkfifo(folder / "a.csv")
    elif kind == "file":
        (folder / "a.csv").symlink_to(tmp_path / "private/a.csv")
    else:
        (folder / "cards").symlink_to(tmp_path / "private")
    assert_refused(box, lambda: box.plug_in_again(YES), "files", "is a link, or not a file")


def test_the_report_is_not_written_through_a_link(box, tmp_path):
    (tmp_path / "private").mkdir()
    (box.stick / "pi-controller").mkdir(parents=True)
    (box.stick / "pi-controller/reports").symlink_to(tmp_path / "private")
    assert "I could not write my report" in box.plug_in_again()
    assert not list((tmp_path / "private").iterdir())


def test_too_much_is_refused_before_any_of_it_is_read(box):
    (box.stick / "pi-controller/sounds").mkdir(parents=True)
    with (box.stick / "pi-controller/sounds/film.mp4").open("wb") as file:
        file.truncate(2**40)
    assert_refused(box, lambda: box.plug_in_again(YES), "files", "has no room")


def test_too_many_files_are_refused(box, monkeypatch):
    monkeypatch.setattr(contents, "COUNT_LIMIT", 3)
    files = {f"._{number}": "" for number in range(4)}
    assert_refused(box, lambda: box.plug_in(files, YES), "files", "limit of 3 files")


def test_no_folder_from_elsewhere_on_the_card_is_copied_to_the_boot_partition(tmp_path):
    (tmp_path / "private/clips").mkdir(parents=True)
    box = Box(tmp_path, f"[sound]\nfolder = '{tmp_path}/private'")
    files = {f"{WELCOME}.wav": recording()}
    assert_refused(box, lambda: box.plug_in(files, YES), "files", "is not beside its settings")


def test_room_is_left_on_the_boot_partition(box, monkeypatch):
    monkeypatch.setattr(changes, "SPARE_BYTES", 2**60)
    assert_refused(box, lambda: box.plug_in({"a.csv": CARD}, YES), "files", "has no room")


@pytest.mark.parametrize("reads", [-1, 0, 1])
def test_a_stick_that_is_pulled_while_it_is_read_changes_nothing(box, reads):
    start_a_puzzle(box.table)
    before = files_under(box.config.parent), box.table.public, box.starts
    said = box.plug_in({"a.csv": CARD, "b.csv": OTHER_CARD}, YES, pulled_after_reads=reads)
    assert "I could not read that stick" in said
    assert (files_under(box.config.parent), box.table.public, box.starts) == before


def test_a_stick_may_be_pulled_before_the_yes(box):
    box.plug_in({"a.csv": CARD}, lambda table: (shutil.rmtree(box.stick), YES(table)))
    assert box.own_answers


def test_settings_that_pass_the_check_but_do_not_start_are_not_kept(box, monkeypatch):
    def assemble(settings, make=box._make_table):
        if settings.wiring.gpio_chip == 9:
            raise Unavailable("lgpio cannot open the pins")
        return make(settings)

    monkeypatch.setattr(box, "_make_table", assemble)
    before = box.config.read_bytes()
    said = box.plug_in({"settings.toml": "wiring.gpio_chip = 9"}, YES, YES)
    assert "That did not work" in said
    assert box.config.read_bytes() == before


class PowerCut(BaseException):
    pass


class Card:
    """It fails at the nth write. As on FAT, a cut spoils whatever has not been synced."""

    def __init__(self, box, monkeypatch, nth, failure):
        self._folder, self._writes_left, self._failure = box.config.parent, nth, failure
        self._synced = files_under(self._folder)
        # sync(2) reports no error.
        box.sync = self._sync if isinstance(failure, OSError) else self._failing(self._sync)
        monkeypatch.setattr(changes, "write_durably", self._failing(changes.write_durably))
        monkeypatch.setattr(Changes, "put_by", self._failing(Changes.put_by))

    @property
    def has_failed(self):
        return self._writes_left < 0

    def spoil(self):
        for name, data in files_under(self._folder).items():
            if data != self._synced.get(name):
                (self._folder / name).write_bytes(data[: len(data) // 2])

    def _sync(self):
        self._synced = files_under(self._folder)

    def _failing(self, write):
        def maybe(*arguments):
            self._writes_left -= 1
            if self._writes_left == -1:
                raise self._failure
            write(*arguments)

        return maybe


@pytest.mark.parametrize("failure", [PowerCut(), OSError(errno.ENOSPC, "Full")], ids=repr)
@pytest.mark.parametrize("job", ["take", "take back"])
def test_a_failure_at_any_write_leaves_the_old_table_or_the_new(tmp_path, job, failure):
    first, second = {1001: "Mind over matter"}, {1001: "Mind over matter", 1002: "Long division"}
    box = Box(tmp_path / "box")
    box.plug_in({"a.csv": CARD}, YES)
    if job == "take back":
        box.plug_in({"a.csv": OTHER_CARD}, YES)
    old, new = (first, second) if job == "take" else (second, first)
    shutil.copytree(box.config.parent, tmp_path / "card")

    def do_the_job():
        box.wants_to_take_back = True
        return box.plug_in({"a.csv": OTHER_CARD}, YES) if job == "take" else box.let_systemd_act()

    outcomes = []
    for nth in count():
        shutil.rmtree(box.config.parent)
        shutil.copytree(tmp_path / "card", box.config.parent)
        with pytest.MonkeyPatch.context() as monkeypatch:
            card = Card(box, monkeypatch, nth, failure)
            try:
                said = do_the_job()
            except PowerCut:
                said = ""
                card.spoil()
        box.power_on()
        outcomes.append(box.own_answers)
        assert box.own_answers in ([new] if "I have taken" in said else [old, new])
        assert not box.config.with_name("settings-problem.txt").exists()
        assert box.changes.can_take_back() or (job, box.own_answers) == ("take back", new)
        if not card.has_failed:
            break
    assert (outcomes[0], outcomes[-1]) == (old, new)
