"""A family brings its sound folder, and then brings changes to it."""

import pytest

from pi_controller.core.lines import say
from pi_controller.language import narrator_for
from pi_controller.sound.folder import SHIPPED, Phrase
from tests.install.scratch import files_under
from tests.stick.box import CARD, recording, says
from tests.stick.test_taking import WELCOME, own_clip
from tests.whoowasit.made_up import SAMPLE

YES = says("yes")
BACK = "sounds/clips/host/Go back"
BACK_SAYS = "Go back."
GERMAN = {
    "sounds/language.toml": 'code = "de"',
    "sounds/script/common.toml": "[words.player]\n"
    + "".join(f'p{seat} = "Nummer {seat}"\n' for seat in range(1, 7)),
}
JOINED = '[lines.joined]\nsay = ["{player} | spielt mit!"]\n[lines.answer]\nsay = [""]'


def sounds_on(box):
    return files_under(box.table.settings.sound.folder)


def test_the_sticks_own_folder_may_be_the_sound_folder(box):
    clues = {f"clips/cat/The thief has {x} beard.wav": recording() for x in ("a", "no")}
    kept = {"castle.toml": SAMPLE.read_bytes(), **clues}
    said = box.plug_in(kept | {"a.csv": CARD, "settings.toml": "sound.folder = '.'"}, YES)
    assert (len(box.own_answers), sounds_on(box), "warnings" in said) == (1, kept, False)
    assert "There is nothing new" in box.plug_in_again(YES)


@pytest.mark.parametrize("settings", ["", "table.language = 'de'"])
def test_a_translation_may_come_a_file_at_a_time(box, settings):
    box.plug_in(GERMAN | {"settings.toml": settings}, YES)
    said = box.plug_in({"sounds/script/whatzit.toml": JOINED}, YES)
    said += box.plug_in({"sounds/clips/host/spielt mit.wav": recording()}, YES)
    assert (said.count("I have taken"), "warnings" in said) == (2, False)
    joined = narrator_for(box.table.settings).read((say("whatzit.joined", player="p2"),))
    assert joined == "Nummer 2 spielt mit!"


def test_a_remark_names_its_file_on_the_stick_or_on_the_table(box):
    box.plug_in(GERMAN | {"sounds/script/table.toml": "[lines.godbye]\nsay = 'Ade'"}, YES)
    box.plug_in({"sounds/script/Whatzit.toml": "[lines.joind]\nsay = 'Da'"})
    report = box.report("stick.txt")
    assert f"\n{box.table.settings.sound.folder}/script/table.toml: lines.godbye" in report
    assert "\npi-controller/sounds/script/Whatzit.toml: lines.joind" in report
    box.plug_in({"sounds/script/Whatzit.toml": "[lines.joined]\nsay = 1"})
    assert "\npi-controller/sounds/script/Whatzit.toml" in box.report("stick.txt")


@pytest.mark.parametrize(
    ("good", "useless"),
    [
        (f"{WELCOME}.wav", f"{WELCOME}.aup3"),
        ("sounds/music/castle.wav", "sounds/music/castle.m4a"),
        ("sounds/music/castle.wav", "sounds/music/castle.wav"),
        ("sounds/script/table.toml", "sounds/script/table.bak"),
    ],
)
def test_a_file_that_the_table_cannot_use_replaces_nothing(box, good, useless):
    data = recording() if good.endswith(".wav") else b"[lines.back]\nsay = 'Back!'"
    box.plug_in({good: data}, YES)
    assert "warnings" in box.plug_in({useless: "?", f"{BACK}.wav": recording()}, YES)
    assert sounds_on(box)[good.removeprefix("sounds/")] == data


def test_a_tune_that_gives_way_to_the_tables_is_not_offered_again(box):
    box.plug_in({"sounds/music/castle.wav": recording()}, YES)
    box.plug_in({"sounds/music/castle.wav": "?", f"{BACK}.wav": recording()}, YES)
    assert "There is nothing new" in box.plug_in_again(YES)
    assert "castle.wav: will not play" in box.report("stick.txt", 2)
    assert sounds_on(box)["music/castle.wav"] == recording()


def test_a_named_folder_with_a_tune_that_will_not_play_is_not_offered_again(box):
    files = {"sounds/music/castle.m4a": "?", f"{BACK}.wav": recording()}
    files["settings.toml"] = "sound.folder = 'sounds'"
    box.plug_in(files, YES)
    assert "There is nothing new" in box.plug_in_again(YES)
    box.plug_in(files | {f"{WELCOME}.wav": recording()})
    assert "Recordings: 1 new, 0 removed" in box.report("stick.txt")


def test_a_recording_that_is_deleted_from_a_named_folder_leaves_the_table(box):
    files = {"settings.toml": "sound.folder = 'sounds'", f"{WELCOME}.wav": recording()}
    box.plug_in(files | {f"{BACK}.wav": recording()}, YES)
    assert "Sound files that I would remove: 1." in box.plug_in(files, YES)
    assert own_clip(box, "table.back") is None
    assert "There is nothing new" in box.plug_in_again(YES)


def test_only_new_recordings_are_counted(box):
    files = {f"{WELCOME}.wav": recording(), "sounds/music/fire.wav": recording()}
    box.plug_in(files, YES)
    assert "Recordings: 1." in box.plug_in(files | {f"{BACK}.wav": recording()}, YES)
    assert "Recordings: 1 new" in box.report("stick.txt")


def with_checksum(words):
    return f"sounds/clips/host/{Phrase('host', words).stem}"


def test_a_recording_replaces_one_that_is_named_by_its_words_alone(box):
    box.plug_in({f"{BACK}.wav": recording(), f"{WELCOME}.wav": recording()}, YES)
    later = {f"{with_checksum(BACK_SAYS)}.wav": recording(0.2)}
    assert "warnings" not in box.plug_in(later, YES)
    assert (own_clip(box, "table.back"), len(sounds_on(box))) == (recording(0.2), 2)
    assert "There is nothing new" in box.plug_in_again(YES)


def test_a_synthetic_clip_does_not_replace_a_persons_recording(box):
    box.plug_in({f"{BACK}.wav": recording()}, YES)
    synthetic = Phrase("host", BACK_SAYS).path_in(SHIPPED).read_bytes()
    box.plug_in({f"{with_checksum(BACK_SAYS)}.ogg": synthetic}, YES)
    assert own_clip(box, "table.back") == recording()
    assert "is unused, as the table's Go back.wav is played" in box.report("stick.txt")


def test_a_recording_stays_while_another_line_has_its_words(box):
    box.plug_in({"sounds/clips/host/The red buzzer.wav": recording()}, YES)
    assert "warnings" in box.plug_in({f"{with_checksum('the red buzzer.')}.wav": recording()}, YES)
    assert len(sounds_on(box)) == 2
