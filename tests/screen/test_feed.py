"""The link to the screen's process, with small programs standing in for screens that misbehave."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import closing
from subprocess import PIPE

import numpy
import pytest
from PIL import ImageGrab

from pi_controller.core.events import Shown
from pi_controller.core.structs import replace
from pi_controller.daemon.status import VideoModeSet
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.usb.node import EV_REL, EV_SYN
from pi_controller.games.whatzit.bots import Bots
from pi_controller.screen.feed import KIOSK, ScreenFeed, screen_is_attached
from pi_controller.screen.stage import Stage
from tests.devices.usb_devices import KEYBOARD_AND_MOUSE
from tests.screen.moments import DEFAULTS, moments
from tests.screen.reading import scan
from tests.sim.desktop import eventually, needs_xvfb, running, xvfb
from tests.sound.card import NotingCard

DISPLAYS = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"
NOTE_THE_START = "import os, sys; print(os.getpid(), file=open(sys.argv[1], 'a'), flush=True)\n"


@pytest.fixture
def no_desktop(monkeypatch):
    for name in DISPLAYS:
        monkeypatch.delenv(name, raising=False)


class Bench:
    def __init__(self, folder, program, plugged_in=True):
        self.table = VirtualTable(game="whatzit", seed=1, output=NotingCard())
        self.cable, self.looked = threading.Event(), threading.Event()
        if plugged_in:
            self.cable.set()
        self._notes = folder / "starts"
        self._notes.touch()
        command = sys.executable, "-S", "-c", NOTE_THE_START + program, str(self._notes)
        feed = ScreenFeed(self.table.daemon, DEFAULTS, self._look, command, 0.01)
        feed.follow_pointers(self.table.mock.hardware)
        self.close = feed.close

    @property
    def started(self):
        return [int(pid) for pid in self._notes.read_text().split()]

    def video_modes_followed(self):
        self.table.daemon.step()
        return self.table.output.video_modes

    def play_a_game(self):
        bots = Bots(1, ("p1", "p2", "p3"))
        while self.table.public.waiting != "over":
            self.table.do(self.table.ask(bots))
        return self.table.public.winner

    def _look(self):
        self.looked.set()
        return self.cable.is_set()


def has_ended(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_mouse_that_is_part_of_a_keyboard_reaches_the_screen(tmp_path):
    seen = tmp_path / "seen"
    copy = f"while True: open({str(seen)!r}, 'ab', 0).write(os.read(0, 65536))"
    with closing(Bench(tmp_path, copy)) as bench:
        usb = bench.table.mock.usb
        usb.plug(KEYBOARD_AND_MOUSE)
        eventually(lambda: seen.exists() and b"Pointers" in seen.read_bytes())
        for report in (EV_REL, 0, 5), (EV_SYN, 0, 0):
            usb.send(KEYBOARD_AND_MOUSE, *report)
        eventually(lambda: b"Pointed" in seen.read_bytes())


def test_a_screen_is_found_by_its_connector(tmp_path, no_desktop):
    for connector, state in {"HDMI-A-1": "disconnected", "Writeback-1": "unknown"}.items():
        (tmp_path / f"card1-{connector}").mkdir()
        (tmp_path / f"card1-{connector}/status").write_text(f"{state}\n")
    assert not screen_is_attached(tmp_path)
    (tmp_path / "card1-HDMI-A-1/status").write_text("connected\n")
    assert screen_is_attached(tmp_path)


def test_a_process_runs_only_while_a_screen_is_plugged_in(tmp_path, caplog):
    with closing(Bench(tmp_path, "sys.stdin.buffer.read()", plugged_in=False)) as bench:
        eventually(bench.looked.is_set)
        assert bench.started == []
        bench.cable.set()
        (first,) = eventually(lambda: bench.started)
        bench.cable.clear()
        eventually(lambda: has_ended(first))
        bench.cable.set()
        eventually(lambda: len(bench.started) == 2)
    eventually(lambda: has_ended(bench.started[1]))
    assert "The screen stopped" not in caplog.text


def test_a_screen_that_crashes_is_started_again(tmp_path, caplog):
    with closing(Bench(tmp_path, "sys.exit(3)")) as bench:
        eventually(lambda: len(bench.started) >= 2)
        bench.table.press("p1")
    assert bench.table.public.positions == {"p1": 0}
    assert "The screen stopped" in caplog.text
    assert bench.video_modes_followed() == 0


def test_the_sound_follows_each_picture_as_it_comes_and_as_it_goes(tmp_path):
    program = f"os.write(1, {pickle.dumps(VideoModeSet())!r}); sys.stdin.buffer.read()"
    with closing(Bench(tmp_path, program)) as bench:
        eventually(lambda: bench.video_modes_followed() == 1)
        bench.cable.clear()
        eventually(lambda: bench.video_modes_followed() == 2)
        bench.cable.set()
        eventually(lambda: bench.video_modes_followed() == 3)
        os.kill(bench.started[-1], 9)
        eventually(lambda: bench.video_modes_followed() == 5)


def test_a_screen_that_hangs_stops_no_game(tmp_path):
    with closing(Bench(tmp_path, "import signal; signal.pause()")) as bench:
        (pid,) = eventually(lambda: bench.started)
        assert bench.play_a_game()
    eventually(lambda: has_ended(pid))


def test_the_daemon_imports_nothing_that_draws():
    modules = "pi_controller.cli.run, pi_controller.daemon.assembly, pi_controller.screen.feed"
    program = f"import sys, {modules}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"segno", "pi_controller.art", "pi_controller.screen.stage"} & set(modules)


def test_the_kiosk_refuses_to_draw_where_nobody_can_see(no_desktop):
    if screen_is_attached():
        pytest.skip("this machine has a real screen")
    done = subprocess.run(KIOSK, input=pickle.dumps(DEFAULTS), capture_output=True, timeout=60)
    assert done.returncode == 1
    assert b"There is no display" in done.stderr


@needs_xvfb
def test_the_kiosk_fills_a_display_and_ends_with_the_daemon():
    def code():
        return scan(numpy.array(ImageGrab.grab(xdisplay=environment["DISPLAY"])))

    reveal = moments()["the code"]
    with (
        xvfb((800, 480)) as environment,
        running(KIOSK, env=environment, stdin=PIPE, stdout=PIPE, bufsize=0) as kiosk,
    ):
        kiosk.stdin.write(pickle.dumps(DEFAULTS) + pickle.dumps(reveal))
        assert (
            eventually(code, pause=0.5)
            == Stage(DEFAULTS).screens["whatzit"].cards[reveal.scene.public.card].answer
        )
        assert pickle.load(kiosk.stdout) == VideoModeSet()
        kiosk.stdin.write(pickle.dumps(moments()["whatzit guess"]))
        eventually(lambda: not code())
        assert isinstance(pickle.load(kiosk.stdout), Shown)
        guess = moments()["whatzit guess"]
        next_timer = replace(guess.scene, countdown_key=guess.scene.countdown_key + 1)
        kiosk.stdin.write(pickle.dumps(replace(guess, scene=next_timer)))
        assert isinstance(pickle.load(kiosk.stdout), Shown)
        kiosk.stdin.close()
        assert kiosk.wait(60) == 0
