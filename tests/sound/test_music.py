"""Which music plays when, how it is streamed, and the loops that ship."""

import io

import numpy as np
import pytest
import soundfile

from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whoowasit.state import NIGHTFALL, Waiting
from pi_controller.settings import Settings
from pi_controller.sound.decoding import RATE, pieces
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.music import MUSIC_PEAK, UNDER_SPEECH, Music
from pi_controller.sound.output import CardState
from pi_controller.sound.settings import SoundSettings
from pi_controller.sound.speaker import MUSIC_SECONDS
from pi_controller.sound.unused_files import misplaced
from pi_controller.studio import dsp, loops, mastering
from pi_controller.table.settings import TableSettings
from tests.sound.card import NotingCard
from tests.sound.takes import hum
from tests.table import tables
from tests.whoowasit.hunt import Hunt


def tone(seconds=2.0, rate=RATE, peak=0.1, channels=1, title=""):
    file = io.BytesIO()
    wave = peak * np.sin(2 * np.pi * 441 * dsp.times(round(seconds * rate), rate))
    with soundfile.SoundFile(file, "w", rate, channels, format="OGG") as ogg:
        ogg.title = title or "A tone"
        ogg.write(np.tile(wave[:, None], channels))
    return file.getvalue()


class Tape:
    """A channel that plays in virtual time, and keeps all that it was given."""

    def __init__(self):
        self.samples, self.volume, self.left = b"", 0.0, []

    @property
    def has_room(self):
        return len(self.left) < 2

    def add(self, samples):
        self.samples += samples
        self.left.append(len(samples) / 4 / RATE)

    def set_volume(self, volume):
        self.volume = volume

    def stop(self):
        self.left = []

    def play_for(self, seconds):
        while self.left and seconds >= self.left[0]:
            seconds -= self.left.pop(0)
        if self.left:
            self.left[0] -= seconds


class Gramophone:
    def __init__(self, folder=None):
        self.tape, self.now = Tape(), 100.0
        self.music = Music(folder, [self.tape])

    def play(self, seconds, *loops, gain=1.0, speech=False):
        """Whether it is still playing by then."""
        until = self.now + seconds
        while self.now < until:
            if (wait := self.music.tend(loops, gain, speech, self.now)) is None:
                return False
            was_sounding = bool(self.tape.left)
            self.tape.play_for(wait)
            assert self.tape.left or not was_sounding, "it ran dry"
            self.now += wait
        return True


def whole(path):
    return b"".join(pieces(path))


def test_a_loop_is_streamed_sample_for_sample_and_goes_round_with_no_gap():
    gramophone, (sound, _) = Gramophone(), soundfile.read(SHIPPED / "music/fire.ogg")
    gramophone.play(30, "fire")
    heard = np.frombuffer(gramophone.tape.samples, np.int16)[::2] / 2**15
    assert np.allclose(heard[: 2 * len(sound)], np.tile(sound, 2), atol=1e-4)


def test_only_a_moment_is_decoded_ahead():
    gramophone = Gramophone()
    gramophone.play(3, "castle")
    assert 3 < len(gramophone.tape.samples) / 4 / RATE < 5.5


def test_it_ducks_at_once_for_speech_stays_down_between_lines_and_follows_the_volume():
    gramophone = Gramophone()
    gramophone.play(2, "castle")
    assert gramophone.tape.volume == 1
    gramophone.play(0.06, "castle", speech=True)
    assert gramophone.tape.volume == UNDER_SPEECH
    gramophone.play(0.01, "castle")
    assert gramophone.tape.volume == UNDER_SPEECH
    gramophone.play(2, "castle", gain=0.5)
    assert gramophone.tape.volume == 0.5


def test_it_fades_out_then_sleeps_and_later_goes_on_from_where_it_was():
    gramophone = Gramophone()
    gramophone.play(2, "finale")
    gramophone.play(0.2)
    assert 0 < gramophone.tape.volume < 1
    assert not gramophone.play(1)
    gramophone.play(2, "finale")
    assert whole(SHIPPED / "music/finale.ogg").startswith(gramophone.tape.samples)


def test_a_familys_music_replaces_ours_and_is_turned_down_if_it_is_loud(folder):
    own = folder({"Music/Castle.OGG": tone(peak=0.8, channels=2, title="long " * 20_000)})
    gramophone = Gramophone(own)
    gramophone.play(5, "castle")
    assert gramophone.tape.samples.startswith(whole(own / "Music/Castle.OGG") * 2)
    assert gramophone.tape.volume == pytest.approx(MUSIC_PEAK / 0.8, rel=0.1)


@pytest.mark.parametrize("rate", [22050, RATE, 48000])
@pytest.mark.parametrize("kind", ["mp3", "flac", "wav", "ogg"])
def test_a_familys_music_plays_in_tune_in_any_usual_format(folder, kind, rate):
    wave = 0.1 * np.sin(2 * np.pi * 441 * dsp.times(2 * rate, rate))
    own = folder({f"music/castle.{kind}": hum(kind, sound=wave, rate=rate)})
    (gramophone := Gramophone(own)).play(5, "castle")
    second = np.frombuffer(gramophone.tape.samples, np.int16)[::2][RATE // 2 :][:RATE]
    assert np.abs(np.fft.rfft(second)).argmax() == 441
    assert misplaced(own, [SHIPPED]) == {}


def with_a_vast_count_of_tags(ogg):
    """It crashes miniaudio."""
    at = ogg.index(b"ENCODER=") - 8
    return ogg[:at] + b"\0\0\0\x7f" + ogg[at + 4 :]


@pytest.mark.parametrize(
    "content",
    [b"", b"ID3 a song", tone(1, rate=100), tone()[:3000], with_a_vast_count_of_tags(tone())],
    ids=["empty", "not sound", "100 Hz", "cut short", "damaged"],
)
def test_ours_is_played_when_a_familys_will_not(folder, caplog, content):
    gramophone = Gramophone(folder({"music/fire.ogg": content}))
    gramophone.play(2, "fire")
    assert gramophone.tape.samples[:RATE] == whole(SHIPPED / "music/fire.ogg")[:RATE]
    assert caplog.text.count("fire.ogg is skipped") == 1


def test_a_loop_that_nobody_has_is_logged_once(caplog):
    gramophone = Gramophone()
    gramophone.play(1, "polka")
    assert not gramophone.play(1, "polka")
    assert caplog.text.count("polka.ogg is skipped") == 1


def test_music_that_will_go_unheard_is_named_with_the_fix(folder):
    files = {
        "castle.ogg": tone(),
        "castle.wav": hum(),
        "finale.m4a": b"",
        "song.ogg": tone(),
    }
    own = folder({f"music/{name}": content for name, content in files.items()})
    found = {path.name: why for path, why in misplaced(own, [SHIPPED]).items()}
    assert found.keys() == files.keys() - {"castle.ogg"}
    assert "castle.ogg is played instead" in found["castle.wav"]
    assert "Save it as MP3" in found["finale.m4a"]
    assert "castle, drips" in found["song.ogg"]


def test_whatzits_theme_makes_way_for_a_puzzle_and_the_menu_and_ends_in_the_finale():
    table = tables.whatzit_before_the_reveal(output=NotingCard())
    heard = [table.output.music]
    for button in ("menu", "menu", "yes"):
        table.press(button)
        heard.append(table.output.music)
    assert heard == [("riddles",), (), ("riddles",), ()]
    assert tables.play_to_the_end(table).output.music == ("finale",)
    table.wait(61)
    assert table.output.music == ()


def test_the_castles_music_follows_the_room_the_clock_and_the_ending():
    hunt = Hunt.begun()
    assert hunt.view.music == ("castle",)
    hunt.arrange(waiting=Waiting.ACTION, room="dungeon")
    assert hunt.view.music == ("castle", "drips")
    hunt.arrange(minutes=NIGHTFALL - 60, room="nursery")
    assert hunt.view.music == ("hurry",)
    hunt.arrange(waiting=Waiting.OVER, outcome="won")
    assert hunt.view.music == ("finale",)
    hunt.arrange(outcome="lost")
    assert hunt.view.music == ("wind",)


def test_it_can_be_turned_off():
    settings = Settings(sound=SoundSettings(music=False))
    assert VirtualTable(settings, game="whoowasit", output=NotingCard()).output.music == ()


@pytest.mark.parametrize(
    ("minutes", "card"), [(0, CardState.OPEN), (1, CardState.CLOSED)], ids=["idle", "standby"]
)
def test_it_stops_when_the_table_is_left_and_comes_back_at_a_press(minutes, card):
    settings = Settings(table=TableSettings(standby_minutes=minutes))
    table = tables.whoowasit_at_first_turn(settings, output=NotingCard())
    table.wait(50)
    assert table.output.music == ("castle",)
    table.wait(60 * minutes or MUSIC_SECONDS)
    assert (table.output.music, table.output.state) == ((), card)
    table.press("repeat")
    assert table.output.music == ("castle",)


def test_the_loops_that_ship_fit_in_three_megabytes():
    shipped = {path.stem: path.stat().st_size for path in SHIPPED.glob("music/*")}
    assert shipped.keys() == set(loops.LOOPS)
    assert sum(shipped.values()) < 3_000_000


@pytest.mark.parametrize("name", loops.LOOPS)
def test_each_loop_is_as_written_quiet_and_seamless(name):
    """If the first check fails, run `python -m pi_controller.studio.loops`."""
    sound, rate = soundfile.read(SHIPPED / f"music/{name}.ogg")
    made = loops.make_loop(name)
    assert (rate, len(sound)) == (RATE, len(made))
    assert np.corrcoef(sound, made)[0, 1] > 0.9
    assert np.abs(sound).max() <= MUSIC_PEAK
    assert mastering.loudness(sound, rate) < mastering.SPEECH_LOUDNESS - 9
    assert abs(sound[0] - sound[-1]) < np.quantile(np.abs(np.diff(sound)), 0.999)
