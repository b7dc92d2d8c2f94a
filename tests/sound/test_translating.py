"""A translator's way from nothing to recorded clips, and the mistakes that stop `record`."""

import re
import tomllib

import pytest

from pi_controller.cli.main import main
from pi_controller.core.lines import say
from pi_controller.language import narrator_for, our_script
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.languages import Languages
from pi_controller.studio import voices
from pi_controller.studio.survey import with_folder
from tests.sound.commands import run
from tests.sound.test_record import MODEL, Hummer

GERMAN = {"language.toml": 'code = "de"', "cast.toml": f'[voices.others]\nmodel = "{MODEL}"'}
WELCOME = '[lines.welcome]\nsay = "Willkommen am Spieltisch!"\n'
ROOMS = "[words.room]\n" + "".join(
    f'{room} = "Raum {number}"\n'
    for number, room in enumerate(our_script().entry("whoowasit.ghost_is_in").words["room"])
)
GHOST = '[lines.ghost_is_in]\nsay = "Der Geist wartet: {room}."\n'


@pytest.fixture(autouse=True)
def hummer(monkeypatch):
    hummer = Hummer()
    monkeypatch.setattr(voices, "synthesise", lambda _files, *asked: hummer(*asked))
    return hummer


def fill_in(path, entry, words):
    text, count = re.subn(
        rf'(?m)^({re.escape(entry)}\s+(?:say )?= \[?)""', rf'\1"{words}"', path.read_text("utf-8")
    )
    assert count == 1
    path.write_text(text, "utf-8")


def left(root, capsys):
    capsys.readouterr()
    main(["record", "--folder", str(root), "--check"])
    found = re.search(r"has (\d+) of (\d+) lines and (\d+) labels left", capsys.readouterr().out)
    return [int(number) for number in found.groups()]


def test_a_started_language_has_every_entry_and_is_filled_in_a_little_at_a_time(
    tmp_path, monkeypatch, capsys, hummer
):
    monkeypatch.chdir(tmp_path)
    assert main(["record", "--start", "DE"]) == 0
    script = (root := tmp_path / "sounds-de") / "script"
    blank = {
        f"{p.stem}.{key}"
        for p in script.glob("*.toml")
        for key in tomllib.loads(p.read_text("utf-8")).get("lines", ())
    }
    assert blank == {name for name, entry in our_script().entries() if entry.say}
    note = 'in place of which_game at a table without numbers.\n#   "Which game shall we play?'
    assert note in (script / "table.toml").read_text("utf-8")
    lines, of_all, labels = left(root, capsys)
    assert lines == of_all == len(blank)

    fill_in(script / "table.toml", "[lines.welcome]", "Hallo!")
    fill_in(script / "labels/sim.toml", "throw", "Werfen")
    (root / "cast.toml").write_text(GERMAN["cast.toml"])
    assert main(["record", "--start", "de"]) == 0
    assert left(root, capsys) == [lines - 1, of_all, labels - 1]
    assert main(["record", "--folder", str(root)]) == 0
    assert hummer.asked == ["Hallo!"]
    narrator = narrator_for(with_folder(Settings(), root))
    assert [narrator.render(say(f"table.{key}"), 0).text for key in ("welcome", "back")] == [
        "Hallo!",
        "Go back.",
    ]


def test_a_language_is_not_started_in_the_folder_that_the_settings_name(folder, monkeypatch):
    root = folder({"script/table.toml": '[lines.welcome]\nsay = "Hello, you lot!"'})
    monkeypatch.chdir(root.parent)
    assert run("record", root, "--start", "de") == 0
    assert [path.parent.name for path in root.parent.glob("*/language.toml")] == ["sounds-de"]


def test_starting_from_our_spanish_keeps_its_words_for_guesses(tmp_path):
    ours = Languages().read("es")
    main(["record", "--start", "es", "--folder", str(tmp_path)])
    assert Languages(tmp_path).read("es") == ours
    (tmp_path / "language.toml").write_text('code = "es"\nguesses.chatter = ["oye"]')
    guesses = Languages(tmp_path).read("es").guesses
    assert (guesses.chatter, guesses.articles) == (("oye",), ours.guesses.articles)


def test_an_owners_empty_list_of_articles_replaces_ours(tmp_path):
    (tmp_path / "language.toml").write_text('code = "es"\n[Guesses]\nArticles = []\nodd = []')
    ours, guesses = Languages().read("es").guesses, Languages(tmp_path).read("es").guesses
    assert (guesses.articles, guesses.chatter) == ((), ours.chatter)


def test_a_family_that_rewords_its_english_is_not_told_what_is_left_to_translate(folder, capsys):
    run("record", folder({"script/table.toml": '[lines.welcome]\nsay = "Hello, Bo!"'}), "--check")
    assert capsys.readouterr().out == "no clip: host: Hello, Bo!\n"


@pytest.mark.parametrize("code", ["en", "German", "", "../x"])
def test_only_another_languages_code_starts_one(tmp_path, monkeypatch, capsys, code):
    monkeypatch.chdir(tmp_path)
    assert main(["record", "--start", code]) == 2
    assert "such as de" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"script/table.toml": WELCOME + '[lines.godbye]\nsay = "Tschüss!"'}, "mean table.goodbye"),
        ({"script/table.toml": '[lines.welcome]\nsay = "Hallo to the games"'}, '"to the games"'),
        ({"script/table.toml": '[lines.back]\nsay = "Go back."'}, "lines.back is partly English"),
        (
            {"script/whoowasit.toml": ROOMS.replace("kitchen", "#") + GHOST},
            "needs kitchen under [words.room]",
        ),
        ({"script/labels/sim.toml": '[labels]\njoin_as = "Als {player:button}"'}, "[words.button]"),
        ({"script/table.toml": WELCOME, "cast.toml": ""}, "has an English voice for host"),
        # Neither says that it is German.
        ({"script/table.toml": WELCOME, "cast.toml": "", "language.toml": None}, "English voice"),
        ({"script/whoowasit.toml": GHOST, "language.toml": None}, "under [words.room]"),
    ],
)
def test_a_mistake_stops_the_recording_and_the_table_still_opens(
    folder, capsys, hummer, files, cause
):
    root = folder({name: text for name, text in (GERMAN | files).items() if text is not None})
    assert run("record", root) == 2
    assert cause in capsys.readouterr().err
    assert hummer.asked == []
    narrator = narrator_for(with_folder(Settings(), root))
    narrator.check_folder()
    assert narrator.render(say("whoowasit.ghost_is_in", room="kitchen"), 0).clips


@pytest.mark.parametrize(
    "files",
    [
        {"script/table.toml": '[lines.welcome]\nsay = "Hello, Siobhan and Aoife!"'},
        {"script/table.toml": WELCOME, "language.toml": 'code = "en"'},
        GERMAN
        | {
            "script/table.toml": '[lines.welcome]\nsay = "Hier ist The Games Table!"',
            "language.toml": 'code = "de"\nborrowed = ["the games table"]',
        },
    ],
)
def test_names_and_english_that_is_meant_stop_nothing(folder, hummer, files):
    assert run("record", folder(files)) == 0
    assert len(hummer.asked) == 1


def test_our_cards_keep_their_english_clips_inside_a_translated_line(folder, hummer):
    script = '[lines.answer]\nsay = "Die Lösung: | {answer:text}"'
    root = folder(GERMAN | {"script/whatzit.toml": script})
    assert run("record", root) == 0
    assert hummer.asked == ["Die Lösung,"]
    line = say("whatzit.answer", answer="Tongue in cheek")
    host, answer = narrator_for(with_folder(Settings(), root)).render(line, 0).clips
    assert (host.is_relative_to(root), answer.parent) == (True, SHIPPED / "clips/host")
