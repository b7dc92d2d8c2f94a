"""Recording into a folder of one's own, with a hum standing in for the voices."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from pi_controller.cli.main import main
from pi_controller.core.errors import BadInput
from pi_controller.core.lines import say
from pi_controller.games.registry import GAMES, GameFolder
from pi_controller.language import narrator_for
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED, Phrase
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.settings import SoundSettings
from pi_controller.studio import dsp, voices
from pi_controller.studio.mastering import SPEECH_LOUDNESS, loudness
from pi_controller.studio.recorder import (
    Work,
    game_orders,
    orders_for,
    perform,
    record,
    take_inventory,
)
from pi_controller.studio.survey import with_folder
from pi_controller.studio.voice_cast import Cast, Part, Treatment
from tests.sound.measures import median_pitch
from tests.sound.takes import hum

SAMPLES = Path(__file__).parents[1] / "samples"
MODEL = "de_DE-thorsten-medium"
WELCOME = '[lines.welcome]\nsay = "Hallo!"\n'
GOODBYE = '[lines.goodbye]\nsay = "Bis bald!"\n'


class Hummer:
    def __init__(self):
        self.asked = []

    def __call__(self, model, text, stretch):
        self.asked.append(text)
        t = dsp.times(round(8000 * stretch), 16000)
        return np.sum([np.sin(2 * np.pi * 200 * n * t) / n for n in range(1, 30)], axis=0), 16000


def recorded(root):
    hummer = Hummer()
    order = orders_for(with_folder(Settings(), root))[0]
    list(record(order, take_inventory(order), hummer))
    return hummer.asked


def test_only_what_changed_is_made_again_and_old_clips_go(folder):
    root = folder({"script/table.toml": WELCOME + GOODBYE})
    assert recorded(root) == ["Hallo!", "Bis bald!"]
    assert recorded(root) == []

    folder({"script/table.toml": WELCOME.replace("Hallo!", "Hallo?") + GOODBYE})
    inventory = take_inventory(orders_for(with_folder(Settings(), root))[0])
    assert inventory.missing == [Phrase("host", "Hallo?")]
    assert inventory.unused == [Phrase("host", "Hallo!").path_in(root)]
    assert recorded(root) == ["Hallo?"]
    assert len(list(root.glob("clips/*/*"))) == 2


def test_an_old_clip_in_a_folder_that_is_named_from_here_brings_no_warning(folder, monkeypatch):
    root = folder({"script/table.toml": WELCOME + GOODBYE})
    recorded(root)
    folder({"script/table.toml": WELCOME})
    monkeypatch.chdir(root.parent)
    settings = with_folder(Settings(), Path(root.name))
    work = Work(orders_for(settings)[0], settings)
    assert work.remarks == []
    assert f"unused: {Phrase('host', 'Bis bald!').path_in(root)}" in work.listed()


def test_a_new_voice_or_pronunciation_makes_a_clip_stale(folder):
    root = folder({"script/table.toml": WELCOME + GOODBYE})
    recorded(root)
    folder({"cast.toml": '[pronounce]\nbald = "balt"'})
    assert recorded(root) == ["Bis balt!"]
    folder({"cast.toml": f'[voices.host]\nmodel = "{MODEL}"'})
    assert recorded(root) == ["Hallo!", "Bis bald!"]


def test_a_reading_is_for_one_whole_phrase_and_one_model(folder):
    voice = f'[voices.host]\nmodel = "{MODEL}"\n'
    root = folder({"script/table.toml": WELCOME + GOODBYE, "cast.toml": voice})
    recorded(root)
    readings = f'[readings.{MODEL}]\n"Hallo!" = "Halloo!"\nbald = "balt"\n'
    folder({"cast.toml": voice + readings + '[readings.other]\n"Bis bald!" = "Bis balt!"'})
    assert recorded(root) == ["Halloo!"]


@pytest.mark.parametrize(
    ("text", "spoken"), [("A bow! Yes.", "A [[baU!]] Yes."), ("A bow", "A [[baU,]]")]
)
def test_a_mark_after_phonemes_goes_inside_them_and_is_not_read_aloud(text, spoken):
    assert Cast(pronounce={"bow": "[[baU]]"}).spoken(text) == spoken


def test_a_persons_own_recordings_are_never_replaced_or_removed(folder):
    names = ("hallo.wav", f"{Phrase('host', 'Bis bald!').stem}.ogg", "grandma singing.ogg")
    root = folder({f"clips/host/{name}": b"precious" for name in names})
    folder({"script/table.toml": WELCOME + GOODBYE})
    assert recorded(root) == []
    assert [path.read_bytes() for path in root.glob("clips/*/*")] == [b"precious"] * 3


@pytest.mark.parametrize("name", ["Hallo", Phrase("host", "Hallo!").stem])
def test_a_clip_of_ours_goes_once_a_persons_recording_of_it_plays(folder, name):
    root = folder({"script/table.toml": WELCOME})
    recorded(root)
    for take, suffixes in (b"damaged", {".mp3", ".ogg"}), (hum("mp3"), {".mp3"}):
        folder({f"clips/host/{name}.mp3": take})
        assert recorded(root) == []
        assert {path.suffix for path in root.glob("clips/*/*")} == suffixes


def test_a_misspelt_folder_is_not_called_up_to_date(tmp_path, capsys):
    assert main(["record", "--folder", str(tmp_path / "my-sonds"), "--check"]) == 2
    assert "my-sonds is not a folder. Check its name." in capsys.readouterr().err


def edited(clip):
    """As an editor saves it: with the tags that it had."""
    with soundfile.SoundFile(clip) as old:
        sound, rate, title, comment = old.read(), old.samplerate, old.title, old.comment
    with soundfile.SoundFile(clip, "w", rate, 1) as new:
        new.title, new.comment = title, comment
        new.write(sound[::-1])


def test_our_clips_that_a_person_has_renamed_moved_or_edited_are_theirs(folder):
    root = folder({"script/table.toml": WELCOME + GOODBYE})
    recorded(root)
    hallo, bis_bald = (Phrase("host", text).path_in(root) for text in ("Hallo!", "Bis bald!"))
    owls = Phrase("owl", "The thief is tall.")
    shutil.copy(owls.path_in(SHIPPED), Phrase("host", owls.text).path_in(root))
    shutil.copy(hallo, hallo.with_name("Welcome to the games table.ogg"))
    shutil.copy(hallo, bis_bald)
    edited(hallo)
    before = {path: path.read_bytes() for path in root.glob("clips/*/*")}

    folder({"cast.toml": f'[voices.host]\nmodel = "{MODEL}"'})
    assert recorded(root) == []
    assert {path: path.read_bytes() for path in root.glob("clips/*/*")} == before


def test_with_no_options_it_keeps_what_people_put_among_our_own_files(tmp_path):
    for part in "pi_controller", "audio":
        shutil.copytree(SHIPPED.parent / part, tmp_path / part)
    names = (
        "clips/host/Grandma.wav",
        "clips/host/takes/first.wav",
        Phrase("owl", "The thief is tall.").path_in(Path()),
        "effects/door.wav",
        "music/castle.ogg",
    )
    theirs = [tmp_path / "audio" / name for name in names]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(b"precious")
    (beep := tmp_path / "audio/effects/beep.wav").unlink()

    command = [sys.executable, "-m", "pi_controller", "record"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert {path.read_bytes() for path in theirs} == {b"precious"}
    assert "Grandma.wav: is unused here" in done.stderr
    assert beep.exists()


def test_a_recorded_language_is_spoken(folder):
    root = shutil.copytree(SAMPLES / "sounds", folder())
    assert len(recorded(root)) == 1 + 6 + 1
    said = Narrator(SoundSettings(folder=root)).render(say("whatzit.joined", player="p6"), turn=0)
    assert said.text == "Lila spielt mit!"
    assert [soundfile.SoundFile(clip).title for clip in said.clips] == ["Lila", "Spielt mit!"]


def test_the_command_records_the_answers_of_ones_own_cards(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(voices, "synthesise", lambda files, *asked: Hummer()(*asked))
    (tmp_path / "mine.csv").write_text("number,deck,answer,layout\n1001,regular,Our cat Bo,BO\n")
    config = tmp_path / "settings.toml"
    config.write_text('[cards]\nfiles = ["mine.csv"]\n')
    command = ["record", "--config", str(config)]
    assert main(command) == 2
    assert "under [sound]" in capsys.readouterr().err

    config.write_text('[cards]\nfiles = ["mine.csv"]\n[sound]\nfolder = "sounds"\n')
    assert main([*command, "--check"]) == 1
    assert capsys.readouterr().out == "no clip: host: Our cat Bo.\n"
    assert main(command) == 0
    assert main([*command, "--check"]) == 0

    narrator = Narrator(SoundSettings(folder=tmp_path / "sounds"))
    said = narrator.render(say("whatzit.answer", answer="Our cat Bo"), turn=0)
    assert said.text.endswith("Our cat Bo")
    assert said.clips[-1].parent == tmp_path / "sounds/clips/host"


def test_a_game_with_its_own_script_has_its_clips_checked_and_kept_beside_it(
    tmp_path, monkeypatch, capsys
):
    game = shutil.copytree(SAMPLES.parent / "ladder", tmp_path / "copied_ladder")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(GAMES, "ladder", GameFolder(game.name))
    assert main(["record", "--check"]) == 1
    assert "no clip: host: Red is at the top!" in capsys.readouterr().out

    (order,) = (order for order in game_orders() if order.folder == game / "audio")
    list(record(order, take_inventory(order), Hummer()))
    assert main(["record", "--check"]) == 0
    # It would add NumPy to the memory of every table that has the game.
    monkeypatch.setitem(sys.modules, "soundfile", None)
    (clip,) = narrator_for(Settings()).render(say("ladder.over", player="p1"), turn=0).clips
    assert clip.is_relative_to(game)


def test_a_game_with_no_script_has_its_name_recorded(tmp_path, monkeypatch):
    game = shutil.copytree(SAMPLES.parent / "twenty", tmp_path / "copied_twenty")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(GAMES, "twenty", GameFolder(game.name))
    (order,) = (order for order in game_orders() if order.folder == game / "audio")
    list(record(order, take_inventory(order), Hummer()))
    title = narrator_for(Settings()).render(say("table.title_twenty"), turn=0)
    assert (title.text, len(title.clips)) == ("Twenty.", 1)


def test_the_list_names_each_file_with_its_words(capsys):
    assert main(["record", "--list"]) == 0
    row = "clips/owl/the-thief-is-tall-", "\tThe thief is tall."
    assert any(all(part in line for part in row) for line in capsys.readouterr().out.splitlines())


def test_a_voice_that_is_not_in_the_cast_is_named(folder):
    root = folder({"script/table.toml": WELCOME + 'voice = "gost"'})
    with pytest.raises(BadInput, match="Did you mean ghost"):
        recorded(root)


def test_a_take_that_babbles_on_is_made_again():
    stretches = [10, 1]
    clip = perform(
        Phrase("host", "15."),
        Cast({"host": Part(MODEL)}),
        lambda model, text, _: Hummer()(model, text, stretches.pop(0)),
    )
    assert soundfile.info(io.BytesIO(clip)).duration < 1


def take(tmp_path, part):
    clip = tmp_path / "take.ogg"
    clip.write_bytes(perform(Phrase("host", "Hum."), Cast({"host": part}), Hummer()))
    return soundfile.read(clip)


def test_pitch_moves_the_voice_and_leaves_its_pace(tmp_path):
    plain, rate = take(tmp_path, Part(MODEL))
    high, _ = take(tmp_path, Part(MODEL, pitch=7))
    assert median_pitch(plain, rate) == pytest.approx(200, rel=0.02)
    assert median_pitch(high, rate) == pytest.approx(300, rel=0.02)
    assert len(high) == pytest.approx(len(plain), rel=0.02)


@pytest.mark.parametrize("treatment", Treatment)
def test_each_treatment_changes_the_voice_but_not_its_loudness(tmp_path, treatment):
    plain, rate = take(tmp_path, Part(MODEL))
    treated, _ = take(tmp_path, Part(MODEL, treatments=(treatment,)))
    assert np.std(treated[: rate // 2] - plain[: rate // 2]) > 0.1 * np.std(plain)
    assert loudness(treated, rate) == pytest.approx(SPEECH_LOUDNESS, abs=1)
