import codecs
import re
from pathlib import Path

import msgspec
import pytest

import pi_controller
from pi_controller.core.errors import BadInput
from pi_controller.settings import Settings, load_settings

EXAMPLE = Path(pi_controller.__file__).with_name("settings.example.toml")
CLEAN = '# Zoë’s table\n[whatzit]\ntimer_seconds = 45\n\n[sound]\ncard = "Café"\n'  # noqa: RUF001

AS_SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "curly quotes": CLEAN.replace('"Café"', "“Café”").encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
    "capitals": CLEAN.replace("whatzit", "Whatzit").replace("timer_s", "TIMER_S").encode(),
}


@pytest.fixture
def load(tmp_path):
    def load_from(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load_from


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_settings_read_the_same_however_they_were_saved(load, content):
    settings = load(content)
    assert (settings.whatzit.timer_seconds, settings.sound.card) == (45, "Café")


def test_a_fixed_word_may_be_in_any_case(load):
    assert load('[whoowasit]\nlevel = "Hard"').whoowasit.level == "hard"


def test_an_example_may_be_pasted_with_its_fence(load):
    assert load("```toml\n[whatzit]\ntimer_seconds = 45\n```\n").whatzit.timer_seconds == 45


def test_a_number_may_be_in_quotes(load):
    settings = load('[whatzit]\ntimer_seconds = "7.5"\n[sound]\nvolume_cap = "70"\ncard = "1"')
    assert (settings.whatzit.timer_seconds, settings.sound.volume_cap) == (7.5, 70)
    assert settings.sound.card == "1"


def test_a_file_name_starts_beside_the_settings(load, tmp_path):
    assert load('[whatzit]\ntrack = "my/track.toml"').whatzit.track == tmp_path / "my/track.toml"


@pytest.mark.parametrize("truth", ["True", "TRUE  # ours", "yes", '"true"'])
def test_a_truth_and_a_fixed_word_may_be_written_as_in_other_files(load, truth):
    settings = load(f"[cards]\nreplace = {truth}\n[whoowasit]\nlevel = hard  # for now ; see")
    assert (settings.cards.replace, settings.whoowasit.level) == (True, "hard")


@pytest.mark.parametrize(
    "written",
    [
        r'["cards\new.csv"]',
        r'["cards\\new.csv"]',
        r"['cards\new.csv']",
        r'[".\Cards\New.CSV"]',
        r'["C:\Users\teacher\table\cards\new.csv"]',
        "[\n" + r'  "Cards\NEW.csv",' + "\n]",
        r"[cards\new.csv]",
        '"cards/new.csv"',
    ],
)
def test_a_file_is_found_by_its_name_as_windows_has_it(load, tmp_path, written):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards/new.csv").touch()
    (found,) = load(f"[cards]\nfiles = {written}").cards.files
    assert found.samefile(tmp_path / "cards/new.csv")


@pytest.mark.parametrize("name", ["extra.csv", "x2024.csv"])
def test_a_windows_path_is_not_taken_for_the_escapes_of_a_later_toml(load, tmp_path, name):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / name).touch()
    assert load(f'[cards]\nfiles = "cards\\{name}"').cards.files == (tmp_path / "cards" / name,)


MISTAKES = [
    (
        "[whatzit]\ntimer_secnds = 3",
        "unknown key whatzit.timer_secnds. Did you mean timer_seconds?",
    ),
    ("[watzit]", "unknown key watzit. Did you mean whatzit?"),
    ("[whatzit]\nreplace = true", "unknown key whatzit.replace. replace belongs under [cards]."),
    ("timer_seconds = 3", "timer_seconds belongs under [whatzit]"),
    ('[whatzit]\ntimer_seconds = "long"', "whatzit.timer_seconds: expected a number"),
    ("[whatzit]\ntimer_seconds = 0", "whatzit.timer_seconds: expected a number >= 1"),
    ("[whatzit]\ntimer_seconds = nan", "whatzit.timer_seconds"),
    ("[whatzit]\ntimer_seconds = true", "whatzit.timer_seconds"),
    ("[whatzit]\ntimer_seconds = 1\nTimer_Seconds = 2", "given twice"),
    ('[whoowasit]\nlevel = "tricky"', "Use one of: easy, hard, medium"),
    ("[whatzit]\ntrack = 7", "whatzit.track: expected a file name"),
    ("whatzit = 3", "whatzit: expected a [section]"),
    ("[wiring.buttons]\np1 = 6", "both use GPIO 6"),
    ('[table]\nrolls = "cradle"\n[wiring]\nabsent = ["cradle"]', "wiring.absent"),
    ("[wiring.buttons]\np1 = true", "wiring.buttons.p1"),
    ("[whatzit]\n\ntimer_seconds 3", "line 3"),
    ('[sound]\ncard = "USB', "line 2"),
    ("[sound]\ncard = USB Audio", 'Write: card = "USB Audio"'),
    ("[whatzit]\ntimer_seconds: 45", "Write: timer_seconds = 45"),
    ("[whatzit]\ntimer seconds = 45", "Write: timer_seconds = 45"),
    ("[whatzit]\ntimer_seconds = 45 // slow", "Write: timer_seconds = 45 # slow"),
    ("; ours\n[whatzit]", "Write: # ours"),
    ("[sound]\nvolume_cap = 70%", "or end of document after a statement (at line 2"),
    ("[whatzit]\n[sound]\n[whatzit]", "Move its keys under the first [whatzit]"),
    ('[whatzit]\ntimer_seconds = "1.000"', "expected a number, got text"),
    ("[whatzit]\ntimer_seconds = 7,5", "Write: timer_seconds = 7.5"),
    ("[whatzit]\ntimer_seconds = 0x" + "f" * 4000, "too large a number"),
    ('[whatzit]\ntrack = "D:\\Class\\gone.toml"', 'beside this file, and write "gone.toml"'),
    ('"\\u001b[2J" = 1', "unknown key \\x1b[2J."),
    ("{\\rtf1 [whatzit]}", "Save it as plain text"),
    ("a = " + "[" * 5000, "levels deep"),
    ("a" + ".a" * 20_000 + " = 1", "levels deep"),
    ("a = {" + "a." * 20_000 + "a = 1}", "levels deep"),
    ("a = " + "9" * 5000, "not valid TOML"),
    ("#" * 70_000, "over the limit of 64 KiB"),
    (bytes(range(256)), "not a text file"),
]


@pytest.mark.parametrize(("content", "cause"), MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_is_named_with_its_file(load, content, cause):
    with pytest.raises(BadInput, match=r"mine\.toml: .*" + re.escape(cause)):
        load(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.toml: cannot be read"):
        load_settings(tmp_path / "gone.toml")


def test_the_example_changes_nothing_until_it_is_edited():
    assert load_settings(EXAMPLE) == Settings()


def test_the_example_shows_every_default_rightly(load):
    defaults_shown = re.sub(r"(?m)^#(?=\w+ = [^#\n]*$)", "", EXAMPLE.read_text())
    assert load(defaults_shown) == Settings()


def test_the_example_shows_every_setting(added_games):
    added = {name for game in added_games.values() for name in game.sections().__struct_fields__}
    sections = dict(re.findall(r"(?ms)^\[(\w+)\]$(.*?)(?=^\[\w+\]$|\Z)", EXAMPLE.read_text()))
    for section in msgspec.structs.fields(Settings):
        if section.name in added:
            continue
        for setting in section.type.__struct_fields__:
            assert re.search(
                rf"(?m)^#{setting} = |^\[{section.name}\.{setting}\]", sections[section.name]
            )
