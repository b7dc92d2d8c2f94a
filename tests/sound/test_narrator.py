import codecs
import shutil
import tracemalloc
from pathlib import Path

import pytest

from pi_controller.core.errors import BadInput
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.sound.folder import SHIPPED, Phrase
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script
from pi_controller.sound.settings import SoundSettings
from pi_controller.sound.utterance import Kind, Utterance
from tests.sound.takes import hum
from tests.sound.wordings import wordings

GERMAN = Path(__file__).parents[1] / "samples" / "sounds"
OURS = Narrator(SoundSettings())


def narrator_of(folder):
    return Narrator(SoundSettings(folder=folder))


def test_a_line_gets_its_voice_words_kind_and_clip():
    clue = OURS.render(say("whoowasit.clue", animal="owl", look="no_hat"), turn=0)
    assert (clue.voice, clue.text, clue.kind) == (
        "owl",
        "The thief does not wear a hat.",
        Kind.CLUE,
    )
    assert clue.clips == (Phrase("owl", clue.text).path_in(SHIPPED),)
    assert clue.clips[0].is_absolute()


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [('say = ["Hello."', "Mend that line"), ('sya = "Hello."', "Did you mean say")],
)
def test_a_mistake_in_our_script_is_explained_too(tmp_path, mistake, complaint):
    (tmp_path / "script").mkdir()
    (tmp_path / "script" / "table.toml").write_text(f"[lines.welcome]\n{mistake}\n")
    with pytest.raises(BadInput, match=complaint):
        Script(tmp_path).entry("table.welcome")


def test_a_sentence_that_starts_with_a_slot_is_capitalised():
    wish = OURS.render(say("whoowasit.animal_wants", animal="dog", food="pear"), turn=0)
    assert wish.text.startswith("The dog ")
    assert len(wish.clips) == 2


def test_the_clock_strikes_the_hour_that_it_is():
    assert OURS.render(say("whoowasit.hour_strikes", hour=15), turn=0).effect == "hour_15"


@pytest.mark.parametrize(
    ("number", "pieces"),
    [
        (0, ["0."]),
        (42, ["42."]),
        (400, ["400."]),
        (517, ["500,", "17."]),
        (1001, ["1000,", "1."]),
        (9999, ["9000,", "900,", "99."]),
    ],
)
def test_a_number_is_joined_from_a_few_clips(number, pieces):
    said = OURS.render(say("whatzit.stands_on", player="p1", space=number), turn=0)
    assert said.text.endswith(f" {number}.")
    assert said.clips[-len(pieces) :] == tuple(Phrase("host", p).path_in(SHIPPED) for p in pieces)


def test_wordings_rotate_and_no_player_always_gets_the_same_one():
    line = say("whoowasit.your_roll", player="p1")
    texts = [OURS.render(line, turn).text for turn in range(36)]
    assert set(texts) == {variant.text for variant in wordings(line)}
    assert all(texts[turn] != texts[turn + 1] for turn in range(35))
    assert all(len(set(texts[::players])) > 1 for players in (2, 3, 4))


def test_an_answer_with_no_clip_is_left_to_the_moderator():
    said = OURS.render(say("whatzit.answer", answer="A {card} | of my own"), turn=0)
    assert said == OURS.render(say("whatzit.read_answer"), turn=0)
    assert said.clips


@pytest.mark.parametrize(
    "line",
    [
        say("whatzit.no_such_line"),
        say("no_such_game.title"),
        say(""),
        say("whatzit.joined"),
        say("whatzit.joined", player="p9"),
        say("whatzit.stands_on", player="p1", space=10_000),
        say("whatzit.stands_on", player="p1", space="many"),
        say("whoowasit.hour_strikes", hour=12),
        say("whoowasit.clue", animal="../host", look="hat"),
    ],
)
def test_a_line_from_an_old_save_is_logged_and_left_out(line, caplog):
    assert OURS.render(line, turn=0) == Utterance()
    assert line.name in caplog.text


def test_another_language_falls_back_on_ours_line_by_line(folder):
    root = folder({f"clips/host/{name}.wav": hum() for name in ("Rot", "Grün", "spielt mit")})
    shutil.copytree(GERMAN, root, dirs_exist_ok=True)
    german = narrator_of(root)
    german.check_folder()

    joined = german.render(say("whatzit.joined", player="p3"), turn=0)
    assert (joined.text, joined.voice, joined.kind) == ("Grün spielt mit!", "host", Kind.NEWS)
    assert [clip.name for clip in joined.clips] == ["Grün.wav", "spielt mit.wav"]
    half_recorded = say("whatzit.joined", player="p2")
    not_translated = say("whatzit.starts", player="p1")
    for line in (half_recorded, not_translated, say("whatzit.welcome")):
        assert replace(german.render(line, turn=0), subtitle="") == OURS.render(line, turn=0)


@pytest.mark.parametrize(
    "name",
    [
        "host/welcome-to-the-games-table.ogg",
        "Host/Welcome to the games table!.WAV",
        "host/welcome_to_the_games_table.mp3",
        f"host/{Phrase('host', 'Welcome to the games table!').stem}.flac",
    ],
)
def test_a_familys_recording_needs_no_script_but_only_a_name(folder, name):
    root = folder({f"clips/{name}": hum(name[-4:].strip("."))})
    assert narrator_of(root).render(say("table.welcome"), turn=0).clips == (root / "clips" / name,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(folder, encoding):
    script = codecs.encode('[Lines.Welcome]\r\nSay = "Grüß Gott!"\r\n', encoding)
    root = folder({"script/Table.TOML": script, "clips/host/gru\u0308ß gott.ogg": hum("ogg")})
    assert narrator_of(root).render(say("table.welcome"), turn=0).text == "Grüß Gott!"


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ('[lines.joined]\nsay = "{player ist da!"', "stray brace"),
        ('[lines.joined]\nsay = "?"', "says nothing"),
        ('[lines.joined]\nsay = "Da!"\nvoice = "../x"', "Give one name"),
        ('[lines.joined]\nsay = "Da!"\nkind = "loud"', "Use one of: prompt, news, clue"),
        ("[lines.joined", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_script_is_named_and_never_silences_the_line(folder, script, complaint):
    root = folder({"script/whatzit.toml": script})
    with pytest.raises(BadInput, match=r"whatzit\.toml") as refusal:
        narrator_of(root).check_folder()
    assert complaint in str(refusal.value)
    line = say("whatzit.joined", player="p1")
    assert narrator_of(root).render(line, turn=0) == OURS.render(line, turn=0)


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(BadInput, match="nowhere is not a folder"):
        narrator_of(tmp_path / "nowhere").check_folder()


def test_wide_ranges_cost_no_memory_and_still_limit_a_slot(folder):
    ranges = ", ".join(f'slot{n} = "0-9999"' for n in range(800))
    script = (
        f'[lines.stands_on]\nsay = "Auf {{space:number}}."\nonly = {{ space = "5-7", {ranges} }}'
    )
    narrator = narrator_of(folder({"script/whatzit.toml": script}))
    tracemalloc.start()
    narrator.check_folder()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * 2**20
    said = [narrator.render(say("whatzit.stands_on", player="p1", space=n), 0) for n in (7, 8)]
    assert [each.subtitle for each in said] == ["Auf 7.", ""]
