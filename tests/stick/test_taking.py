"""A stick is plugged in, and the table is told yes or no."""

import re
from pathlib import Path

import pytest

from pi_controller.core.lines import say
from pi_controller.language import narrator_for
from pi_controller.settings import load_settings
from tests.install.scratch import files_under
from tests.stick.box import CARD, OTHER_CARD, Box, recording, says
from tests.table.tables import heard, press

BUILDS = Path(__file__).parents[2] / "hardware/settings"
PICTURE = (Path(__file__).parents[2] / "docs/images/card-words.png").read_bytes()
WELCOME = "sounds/clips/host/Welcome to the games table"
YES = says("yes")


def start_a_puzzle(table):
    press(table, "nursery", "p1", "p2", "p3", "yes")
    for face in "612":
        table.roll("white", face)
    table.roll("white", "1")
    table.roll("black", "all")
    table.press("yes")
    assert table.public.waiting == "guess"


def own_clip(box, line):
    (clip,) = narrator_for(box.table.settings).render(say(line), 0).clips
    return clip.read_bytes() if clip.is_relative_to(box.config.parent) else None


def test_it_says_what_it_found_and_takes_it_after_a_yes(box):
    files = {"cards/class.csv": CARD, f"{WELCOME}.wav": recording()}
    said = box.plug_in(files | {"settings.toml": "[sound]\nmusic = false"}, YES)
    assert "New puzzle cards: 1. Recordings: 1. Changes to my settings: 1. Shall I take" in said
    assert "I have taken" in said
    assert box.own_answers == {1001: "Mind over matter"}
    assert own_clip(box, "table.welcome") == recording()
    assert (box.table.settings.sound.music, box.table.settings.whatzit.timer_seconds) == (False, 45)
    assert "# Granny is slow." in box.config.read_text()


@pytest.mark.parametrize("owner", [says("no"), says("menu"), says("p1"), says()])
def test_without_a_yes_nothing_changes(box, owner):
    before = files_under(box.config.parent)
    assert "Nothing has changed" in box.plug_in({"class.csv": CARD}, owner)
    assert box.table.daemon.status.scene.page == "games"
    assert files_under(box.config.parent) == before


def test_a_yes_that_was_meant_for_the_game_takes_nothing(box):
    box.plug_in({"class.csv": CARD}, lambda table: table.press("yes"))
    assert box.own_answers == {}


def test_a_sleeping_table_wakes_to_ask(box):
    box.table.wait(400)
    assert box.table.daemon.table.mode.name == "STANDBY"
    assert box.plug_in({"class.csv": CARD}, YES).startswith("I have found a stick.")
    assert box.own_answers


def test_each_stick_adds_its_cards_and_recordings(box):
    box.plug_in({"a.csv": CARD, f"{WELCOME}.wav": recording()}, YES)
    box.plug_in({"b.csv": OTHER_CARD, "sounds/clips/host/go back.wav": recording(0.2)}, YES)
    box.plug_in({"Cards/A.CSV": f"{CARD}Downtown,down TOWN\n"}, YES)
    assert box.own_answers == {1001: "Mind over matter", 1002: "Long division", 1003: "Downtown"}
    assert [own_clip(box, f"table.{line}") for line in ("welcome", "back")] == [
        recording(),
        recording(0.2),
    ]
    box.plug_in({"sounds/clips/host/welcome-to-the-games-table.WAV": recording(0.3)}, YES)
    assert own_clip(box, "table.welcome") == recording(0.3)
    assert [batch.name[0] for batch in sorted(box.changes.batches())] == ["2", "3"]


@pytest.mark.parametrize("settings", ["", "sound.folder = 'sounds'"])
def test_a_sound_folder_with_nothing_in_it_does_not_keep_the_cards_out(box, settings):
    box.plug_in({"a.csv": CARD, "sounds/clips/.DS_Store": "?", "settings.toml": settings}, YES)
    assert (len(box.own_answers), box.table.settings.sound.folder) == (1, None)


def test_what_a_mac_leaves_beside_a_tune_is_not_counted(box):
    files = {"fire.wav": recording(), "._fire.wav": "?", ".DS_Store": "?"}
    said = box.plug_in({f"sounds/music/{name}": data for name, data in files.items()})
    assert "Recordings: 1." in said


def test_a_levelled_copy_replaces_an_earlier_recording_of_its_line(box):
    (ours,) = narrator_for(box.table.settings).render(say("table.back"), 0).clips
    box.plug_in({f"{WELCOME}.wav": recording()}, YES)
    box.plug_in({f"{WELCOME}.levelled-0123abcd.ogg": ours.read_bytes()}, YES)
    assert own_clip(box, "table.welcome") == ours.read_bytes()


def test_pictures_come_with_their_cards(box):
    files = {"cards/class.csv": "answer,picture\nWords,../Photos/w.png", "photos/w.png": PICTURE}
    box.plug_in(files | {"picture-cards/Bär.png": PICTURE}, YES)
    assert box.own_answers == {1001: "Words", 2001: "Bär"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_people_save_them_are_merged(tmp_path, encoding):
    box = Box(tmp_path, "[Whoowasit]\r\nLevel = hard\r\n".encode(encoding))
    settings = '[WHOOWASIT]\r\nyoung_child = True\r\n[cards]\r\nfiles = "Mine\\new.txt"\r\n'
    box.plug_in({"Settings.toml.txt": settings.encode(encoding), "mine/new.txt": CARD}, YES)
    rules = box.table.settings.whoowasit
    assert (rules.level, rules.young_child, len(box.own_answers)) == ("hard", True, 1)


def test_the_same_stick_again_has_nothing_new(box):
    box.plug_in({"class.csv": CARD, f"{WELCOME}.wav": recording()}, YES)
    before = files_under(box.config.parent)
    assert "There is nothing new" in box.plug_in_again(YES)
    assert files_under(box.config.parent) == before


def test_settings_that_are_all_comments_are_nothing_new(box):
    example = Path(__file__).parents[2] / "pi_controller/settings.example.toml"
    assert "There is nothing new" in box.plug_in({"settings.toml": example.read_text()}, YES)


def test_the_settings_in_a_report_can_be_edited_and_brought_back(box):
    box.plug_in({"a.csv": CARD}, YES)
    box.plug_in({})
    edited = box.report("settings.toml").replace("= 45", "= 20")
    box.plug_in({"settings.toml": edited, "b.csv": OTHER_CARD}, YES)
    assert (box.table.settings.whatzit.timer_seconds, len(box.own_answers)) == (20, 2)
    box.plug_in({"settings.toml": "cards.files = []"}, YES)
    assert not box.own_answers


def test_a_stick_mends_settings_that_are_broken(box):
    box.config.write_text("[whatzit]\ntimer_secnds = 5")
    box.power_on()
    box.plug_in({"settings.toml": "[whatzit]\njunior = true"}, YES)
    rules = load_settings(box.config).whatzit
    assert (rules.timer_seconds, rules.junior) == (45, True)


def test_a_stick_that_has_only_the_last_good_settings_mends_them_too(box):
    good = box.config.read_text()
    box.config.write_text(f"{good}\n[whatzit]\ntimer_secnds = 5")
    box.power_on()
    assert "There is nothing new" in box.plug_in({}, YES)
    assert "Changes to my settings: 1." in box.plug_in({"settings.toml": good}, YES)
    assert box.config.read_text() == good
    assert "There is nothing new" in box.plug_in_again(YES)


def test_it_warns_before_it_drops_the_edits_in_broken_settings(box):
    box.config.write_text(broken := "[whatzit]\ntimer_secnds = 5")
    box.power_on()
    assert "some warnings" in box.plug_in({"a.csv": CARD}, YES)
    assert re.search("timer_secnds.* are dropped", box.report("stick.txt"))
    assert box.report("settings.toml") == broken
    assert "some warnings" not in box.plug_in({"b.csv": OTHER_CARD}, YES)


def test_a_table_whose_settings_have_never_been_right_keeps_its_wiring(tmp_path):
    box = Box(tmp_path, "[whatzit]\ntimer_secnds = 5\n[Wiring.buttons]\nyes = 26")
    box.plug_in({"a.csv": CARD}, YES)
    assert box.own_answers
    assert box.table.settings.wiring.fitted_buttons["yes"] == 26


@pytest.mark.parametrize(("answer", "starts"), [("yes", 2), ("no", 1)])
def test_a_game_in_progress_goes_on_with_the_time_that_it_had(box, answer, starts):
    start_a_puzzle(box.table)
    before, seconds = box.table.public, box.table.daemon.status.scene.seconds_left
    box.plug_in({"class.csv": CARD}, says(answer))
    if answer == "yes":
        press(box.table, "yes", "yes")
    scene = box.table.daemon.status.scene
    assert (box.table.public, scene.paused, box.starts) == (before, False, starts)
    assert seconds - scene.seconds_left <= 2
    assert "A game was being played" in box.report("doctor.txt")


def test_a_stick_of_cards_says_how_to_play_only_those_unless_it_sees_to_that(box):
    assert "To play only your own cards" in box.plug_in({"a.csv": CARD}, YES)
    said = box.plug_in({"b.csv": OTHER_CARD, "settings.toml": 'whatzit.cards = "own"'}, YES)
    assert ("I have taken" in said, "To play only" in said) == (True, False)


def test_the_last_change_is_taken_back_from_the_menu(box):
    box.plug_in({"a.csv": CARD}, YES)
    before = box.config.read_bytes()
    box.plug_in({"b.csv": OTHER_CARD}, YES)
    press(box.table, "menu", "undo", "no")
    assert "Or press undo to take back" in heard(box.table)
    assert not box.let_systemd_act()

    press(box.table, "menu", "undo", "yes")
    assert "I have taken back" in box.let_systemd_act()
    assert (box.config.read_bytes(), len(box.own_answers)) == (before, 1)
    assert len([*box.changes.folder.glob("cards-*")]) == 1
    box.table.press("menu")
    assert "undo" not in box.table.daemon.status.scene.entries


def test_ten_buttons_take_a_stick_and_take_it_back(tmp_path):
    box = Box(tmp_path, (BUILDS / "morning.toml").read_text())
    box.plug_in({"a.csv": CARD}, YES)
    assert box.own_answers
    box.table.press("menu")
    assert "undo" not in heard(box.table)
    while box.table.daemon.status.scene.picked != "undo":
        box.table.press("next")
    press(box.table, "yes", "yes")
    box.let_systemd_act()
    assert box.config.read_text() == (BUILDS / "morning.toml").read_text()


def test_a_usb_keyboard_takes_a_stick_and_takes_it_back(tmp_path):
    box = Box(tmp_path, (BUILDS / "usb.toml").read_text())
    box.plug_in({"a.csv": CARD}, YES)
    assert box.own_answers
    press(box.table, "menu", "undo", "yes")
    box.let_systemd_act()
    assert not box.own_answers


def test_an_edit_in_a_laptop_is_never_taken_back(box):
    box.plug_in({"a.csv": CARD}, YES)
    box.config.write_text(box.config.read_text() + "\n# Mine.\n")
    box.power_on()
    press(box.table, "menu", "undo")
    assert box.table.daemon.status.scene.page == "games"


@pytest.mark.parametrize(("second_answer", "is_kept"), [(YES, True), (says(), False)])
def test_new_wiring_is_kept_only_if_a_button_still_works(box, second_answer, is_kept):
    before = box.config.read_bytes()
    said = box.plug_in({"settings.toml": "[wiring.buttons]\nyes = 26"}, YES, second_answer)
    assert "Press yes if you can hear me" in said
    assert (box.table.settings.wiring.fitted_buttons["yes"] == 26) is is_kept
    assert (box.config.read_bytes() != before) is is_kept


def test_a_public_table_ignores_sticks(tmp_path):
    box = Box(tmp_path, "[table]\nkiosk = true")
    files = {"settings.toml": "[table]\nsticks = true"}
    assert box.plug_in(files, YES) == ""
    assert list(files_under(box.stick)) == ["pi-controller/settings.toml"]


@pytest.mark.parametrize(("more", "warns"), [("", True), ("sticks = true", False)])
def test_it_warns_before_a_stick_shuts_sticks_out(box, more, warns):
    words = box.plug_in({"settings.toml": f"[table]\nkiosk = true\n{more}"})
    assert ("some warnings" in words, "ignores sticks" in box.report("stick.txt")) == (warns, warns)


def test_a_public_table_that_takes_sticks_lets_only_their_owner_take_one_back(tmp_path):
    box = Box(tmp_path, "[table]\nkiosk = true\nsticks = true")
    box.plug_in({"a.csv": CARD}, YES)
    press(box.table, "menu")
    assert box.own_answers
    assert "undo" not in box.table.daemon.status.scene.entries
    assert "I have taken back" in box.plug_in_again(YES)
    assert not box.own_answers


def test_each_visit_leaves_a_report_of_its_own(box):
    assert "I have written a report" in box.plug_in({"holiday.mov": "?"})
    box.plug_in_again()
    assert "holiday.mov: is unused" in box.report("stick.txt", 2)
    assert "FAULT    digits       No answer." in box.report("doctor.txt")
    assert "Lost the digits" in box.report("log.txt")
    assert box.report("saves/table.json", 2) == (box.state / "table.json").read_text()
    assert box.report("settings.toml") == box.config.read_text()


def test_what_is_misnamed_among_good_files_is_pointed_out(box):
    good = {"cards/a.csv": "answer,picture\nWords,art/a.png\n", "cards/art/a.png": PICTURE}
    good |= {f"{WELCOME}.wav": recording(), "settings.toml": "sound.buffer = 1024"}
    strays = {"cards/art/b.png": PICTURE, "cards/b.numbers": "?", "pictures/c.png": PICTURE}
    strays["notes"] = "?"
    assert "some warnings" in box.plug_in(good | strays, YES)
    unused = re.findall("(?m)^pi-controller/(.*?): is", box.report("stick.txt"))
    assert unused == ["cards/b.numbers", "pictures/c.png", "cards/art/b.png", "notes"]
    assert box.own_answers


def test_files_that_the_settings_name_are_not_called_unused(box):
    files = {"settings.toml": "cards.files = ['Mine/A.csv']", "mine/a.csv": CARD}
    assert "some warnings" not in box.plug_in(files, YES) + box.plug_in_again()


def test_a_table_that_is_dead_takes_nothing_but_still_reports(box):
    box.is_dead = True
    box.plug_in({"a.csv": CARD}, YES)
    assert "Lost the digits" in box.report("log.txt")
    assert not files_under(box.changes.folder)


def test_a_write_protected_stick_is_still_taken(box):
    box.is_write_protected = True
    assert "I could not write my report" in box.plug_in({"a.csv": CARD}, YES)
    assert box.own_answers


def test_one_card_file_that_is_named_without_brackets_is_no_change(box):
    box.config.with_name("ours.csv").write_text(CARD)
    box.config.write_text("cards.files = 'ours.csv'")
    box.power_on()
    assert "There is nothing new" in box.plug_in({}, YES)
