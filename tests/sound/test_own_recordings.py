"""A family's recordings: what plays, what `record` makes of the rest, and what is named."""

import json

import pytest
import soundfile

from pi_controller.core.lines import say
from pi_controller.sound.decoding import why_unplayable
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.own_clips import levelled_path
from pi_controller.sound.settings import SoundSettings
from pi_controller.studio.mastering import SPEECH_LOUDNESS, loudness
from tests.sound.commands import run
from tests.sound.takes import (
    after_a_tag,
    format_last,
    from_a_phone,
    hum,
    hummed,
    in_a_room,
    with_a_latin_title,
)

WELCOME = "clips/host/Welcome to the games table"
OURS = Narrator(SoundSettings()).render(say("table.welcome"), 0)

NOT_PLAYABLE = {
    "opus.ogg": lambda sound: hum("ogg", "opus", sound),
    "flac.ogg": lambda sound: from_a_phone("oga", "flac", sound),
    "rf64.wav": lambda sound: hum("rf64", None, sound),
    "adpcm.wav": lambda sound: hum("wav", "ima_adpcm", sound),
    "titled.wav": lambda sound: with_a_latin_title(hum("wav", "ima_adpcm", sound)),
    "mp3.wav": lambda sound: hum("mp3", None, sound),
    "aac.mp3": lambda sound: from_a_phone("ipod", "aac", sound),
    "aac.m4a": lambda sound: from_a_phone("ipod", "aac", sound),
    "opus.webm": lambda sound: from_a_phone("webm", "libopus", sound),
}


def welcome_from(root):
    narrator = Narrator(SoundSettings(folder=root))
    narrator.check_folder()
    narrator.load()
    return narrator.render(say("table.welcome"), 0)


@pytest.mark.parametrize("kind", NOT_PLAYABLE)
def test_ours_is_said_until_record_has_trimmed_and_levelled_it(folder, caplog, kind):
    name, take = f"{WELCOME}.{kind.partition('.')[2]}", NOT_PLAYABLE[kind](in_a_room())
    root = folder({name: take})
    assert welcome_from(root) == OURS
    assert f"{root / name}: is " in caplog.text

    assert run("record", root) == 0
    said = welcome_from(root)
    sound, rate = soundfile.read(*said.clips)
    assert 0.5 < len(sound) / rate < 0.85
    assert loudness(sound, rate) == pytest.approx(SPEECH_LOUDNESS, abs=1)
    assert (said.spare, (root / name).read_bytes()) == (OURS.clips, take)


@pytest.mark.parametrize("codec", ["pcm_u8", "pcm_24", "float", "ulaw"])
@pytest.mark.parametrize("container", ["wav", "wavex"])
def test_a_plain_wav_plays_as_it_is(folder, container, codec):
    root = folder({f"{WELCOME}.wav": hum(container, codec)})
    assert welcome_from(root).clips == (root / f"{WELCOME}.wav",)


@pytest.mark.parametrize(("kind", "length"), [("ogg", 300), ("wav", 44), ("wav", 45)])
def test_a_clip_that_ends_before_its_sound_begins_gives_way_to_ours(folder, caplog, kind, length):
    assert welcome_from(folder({f"{WELCOME}.{kind}": hum(kind)[:length]})) == OURS
    assert "so the table cannot play it" in caplog.text


def test_a_new_take_is_heard_at_once_and_its_copy_replaces_the_old(folder, capsys):
    root = folder({f"{WELCOME}.wav": hum(sound=in_a_room())})
    assert run("record", root, "--check") == 1
    assert capsys.readouterr().out == f"to level: {root / WELCOME}.wav\n"
    run("record", root)
    assert run("record", root, "--check") == 0

    folder({f"{WELCOME}.wav": hum(sound=in_a_room(1))})
    assert welcome_from(root).clips == (root / f"{WELCOME}.wav",)
    run("record", root)
    (root / f"{WELCOME}.wav").unlink()
    (copy,) = root.glob("clips/host/*")
    assert welcome_from(root).clips == (copy,)
    assert soundfile.info(copy).duration > 1


def test_a_file_that_is_only_named_like_a_levelled_copy_is_never_lost(folder, caplog):
    theirs = {f"{WELCOME}.levelled-0123abcd.ogg": hum("ogg")}
    root = folder(theirs | {f"{WELCOME}.wav": hum(sound=in_a_room())})
    run("record", root)
    place = levelled_path(root / f"{WELCOME}.wav")
    place.write_bytes(take := hum("ogg", "opus"))
    run("record", root)
    assert f"Move {place.name} out of the way" in caplog.text
    assert place.read_bytes() == take
    assert {name: (root / name).read_bytes() for name in theirs} == theirs


def test_a_recording_that_is_like_ours_needs_no_copy(folder):
    root = folder({f"{WELCOME}.wav": b""})
    soundfile.write(root / f"{WELCOME}.wav", *soundfile.read(OURS.clips[0]))
    assert run("record", root, "--check") == 0


UNUSED = {
    "clips/host/Welcom to the game table.wav": "mean clips/host/welcome-to-the-games-table?",
    "clips/host/The thief is tall.wav": "/the-thief-is-tall?",
    "clips/hots/Welcome to the games table.wav": "mean clips/host/welcome-to-the-games-table?",
    f"{WELCOME}.flac": "the table cannot play it",
    "clips/host/take.aup3": "not a sound file",
    "clips/Hello.wav": "Move it into its speaker's folder",
    "Hello.wav": "Recordings go in clips/VOICE/",
    "script/whatzit.toml.txt": "Did you mean whatzit.toml?",
    "script/labels/common.tmol": "Did you mean common.toml?",
    "cast.toml.txt": "Did you mean cast.toml?",
    "Scripts/table.toml": "Did you mean script?",
}


def test_every_unused_file_is_named_with_its_fix_and_none_stops_the_table(folder, capsys):
    root = folder(dict.fromkeys((*UNUSED, "README.txt", "clips/host/Thumbs.db"), hum()))
    assert welcome_from(root) == OURS

    assert run("doctor", root, "--mock", "--json", "--no-walk") == 0
    findings = json.loads(capsys.readouterr().out)["findings"]
    told = [f"{f['detail']} {f['fix']}" for f in findings if f["check"] == "recordings"]
    assert run("record", root, "--check") == 1
    listed = [row for row in capsys.readouterr().out.splitlines() if not row.startswith("note:")]
    assert len(told) == len(listed) == len(UNUSED)
    for name, fix in UNUSED.items():
        path = str(root / name.removesuffix("/table.toml"))
        assert any(line.startswith(path) and fix in line for line in told), name
        assert any(path in line for line in listed), name


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("common", '[words.playr]\np1 = "Rot"', "playr] is unused. Did you mean player"),
        ("labels/common", '[words.button]\nyess = "Ja"', "yess is unused. Did you mean yes"),
        ("table", '[lines]\nwelcome = "Hallo"', "lines.welcome: expected a [section]"),
    ],
)
def test_a_slip_in_a_translation_is_named(folder, capsys, name, text, fix):
    assert run("record", folder({f"script/{name}.toml": text.encode()}), "--check") != 0
    assert fix in "".join(capsys.readouterr())


def test_a_translation_may_have_a_table_of_its_own(folder):
    words = "".join(f'p{seat} = "Nummer {seat}"\n' for seat in range(1, 7))
    text = f'[words.dative]\n{words}[lines.joined]\nsay = "Mit {{player:dative}}"'
    assert (
        Narrator(SoundSettings(folder=folder({"script/whatzit.toml": text}))).check_folder() == []
    )


@pytest.mark.parametrize(
    ("take", "cause"),
    [
        (lambda: b"", "is damaged"),
        (lambda: hum(sound=0 * hummed()), "is silent"),
        (lambda: hum()[:30], "is damaged"),
        (lambda: hum("flac", sound=0 * hummed(1).repeat(121)), "is over the limit of 120 seconds"),
        (lambda: hum(rate=167_820_160), "has a sample rate of 167,820,160 Hz"),
        (lambda: hum(rate=1), "has a sample rate of 1 Hz"),
    ],
)
def test_a_recording_that_cannot_be_levelled_is_named_and_kept(folder, caplog, take, cause):
    root = folder({f"{WELCOME}.wav": take()})
    assert run("record", root) == 0
    assert f"{WELCOME}.wav: {cause}" in caplog.text
    assert [path.read_bytes() for path in root.glob("clips/*/*")] == [take()]


AT_RATE = {
    "plain.wav": lambda rate: hum("wav", rate=rate),
    "aiff.wav": lambda rate: hum("aiff", rate=rate),
    "plain.ogg": lambda rate: hum("ogg", rate=rate),
    "plain.flac": lambda rate: hum("flac", rate=rate),
    "tagged.flac": lambda rate: after_a_tag(hum("flac", rate=rate)),
    "aiff, format last.wav": lambda rate: format_last(hum("aiff", rate=rate), b"SSND", "big"),
}


@pytest.mark.parametrize("name", AT_RATE)
@pytest.mark.parametrize(("rate", "plays"), [(100, 0), (3999, 0), (4000, 1), (96000, 1)])
def test_the_mixer_gets_no_clip_that_would_fill_its_memory(tmp_path, name, rate, plays):
    (path := tmp_path / name).write_bytes(AT_RATE[name](rate))
    refusal = f"has a sample rate of {rate:,} Hz, outside 4,000 to 384,000"
    assert why_unplayable(path) == (None if plays else refusal)


def test_nor_one_whose_rate_is_stated_only_after_its_sound(tmp_path):
    (path := tmp_path / "late.wav").write_bytes(format_last(hum(rate=1), b"data", "little"))
    assert why_unplayable(path)
