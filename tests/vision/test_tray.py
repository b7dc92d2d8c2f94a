"""The tray's real pipes, watcher and drivers, over stand-ins for picamera2 and a webcam."""

import itertools
import os
import queue
import subprocess
import sys
import threading
import types
from contextlib import ExitStack, closing

import cv2
import pytest

from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.events import Rolled, Unread
from pi_controller.core.toml import read_toml
from pi_controller.doctor.probes import probe_camera
from pi_controller.games.registry import all_dice
from pi_controller.vision import SeenDie, Shade, watcher
from pi_controller.vision import camera_tray as tray_module
from pi_controller.vision.camera_tray import CameraTray, events_for
from pi_controller.vision.cameras import PiCamera
from pi_controller.vision.settings import CameraSettings
from tests.vision.staging import SIZE, dark, light, tray, with_a_blot

PATIENCE = 60  # only a failing test waits this long
KINDS = [CameraSettings(kind="pi"), CameraSettings(kind="usb")]

# Each sensor's modes, and the part of the sensor that each uses, as `rpicam-hello` lists them.
MODES = {
    "Module 1": {
        (640, 480): (2560, 1920),
        (1296, 972): (2592, 1944),
        (1920, 1080): (1928, 1080),
        (2592, 1944): (2592, 1944),
    },
    "Module 2": {
        (640, 480): (1280, 960),
        (1640, 1232): (3280, 2464),
        (1920, 1080): (1920, 1080),
        (3280, 2464): (3280, 2464),
    },
    "Module 3": {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)},
    "High Quality": {
        (1332, 990): (2664, 1980),
        (2028, 1080): (4056, 2160),
        (2028, 1520): (4056, 3040),
        (4056, 3040): (4056, 3040),
    },
}


class Lens:
    """What either camera sees. Time passes by the frame, and the last picture stays in view."""

    def __init__(self):
        self.now = 0.0
        self.plugged = True
        self.script = [tray()]
        self.opened = 0
        self.forbidden_thread = None
        self.released = threading.Event()
        self.sensor = "Module 3"
        self.finds_focus = True
        self.focus_runs = 0

    def will_see(self, *pictures):
        self.script = [picture for picture in pictures for _ in range(20)]

    def open(self):
        self.opened += 1
        self.released.clear()

    def shoot(self):
        assert threading.current_thread() is not self.forbidden_thread
        self.now += 0.1
        picture = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return picture if self.plugged else None


class FakePicamera2:
    def __init__(self, lens):
        if not lens.plugged:
            raise IndexError("list index out of range")
        lens.open()
        self.lens, self.started, self.stuck = lens, False, False
        self.sensor_resolution = max(MODES[lens.sensor])
        self.camera_controls = {"AfMode", "LensPosition"} if lens.sensor == "Module 3" else set()
        lens.dioptres = 1.0

    def create_video_configuration(self, main, controls, raw=None):
        return main, raw or main

    def configure(self, configuration):
        """The smallest mode that is large enough, cropped to the shape of the picture."""
        main, raw = configuration
        assert main["format"] == "RGB888"
        modes, (across, down) = MODES[self.lens.sensor], raw["size"]
        width, height = modes[min(m for m in modes if m[0] >= across and m[1] >= down)]
        shape = main["size"][0] / main["size"][1]
        self.lens.view = min(width, height * shape), min(height, width / shape)

    def autofocus_cycle(self, wait):
        self.lens.focus_runs += 1
        if self.lens.finds_focus is TimeoutError:
            self.stuck = True
            raise TimeoutError
        self.lens.dioptres = 4.0 if self.lens.finds_focus else 12.0
        return self.lens.finds_focus

    def capture_metadata(self, wait):
        return {"LensPosition": self.lens.dioptres}

    def set_controls(self, controls):
        assert controls.keys() <= self.camera_controls
        if controls["AfMode"] == 0:
            self.lens.dioptres = controls["LensPosition"]

    def start(self):
        self.started = True

    def capture_array(self, wait):
        assert self.started
        assert not self.stuck
        if (picture := self.lens.shoot()) is None:
            self.stuck = True
            raise TimeoutError
        return picture

    def cancel_all_and_flush(self):
        self.stuck = False

    def close(self):
        assert not self.stuck
        self.lens.released.set()


class FakeVideoCapture:
    def __init__(self, lens):
        lens.open()
        self.lens = lens

    def set(self, setting, value):
        return False

    def grab(self):
        return self.read()[0]

    def read(self):
        picture = self.lens.shoot()
        return picture is not None, picture

    def release(self):
        self.lens.released.set()


@pytest.fixture
def lens(monkeypatch):
    lens = Lens()
    library = types.SimpleNamespace(Picamera2=lambda _number: FakePicamera2(lens))
    monkeypatch.setitem(sys.modules, "picamera2", library)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: FakeVideoCapture(lens))
    return lens


class WatcherThread:
    """Stands for the watcher's process, so that it sees this process's stand-ins."""

    returncode = 0

    def __init__(self, clock):
        (orders, self.stdin), (self.stdout, reports) = pipe(), pipe()

        def serve():
            with orders, reports:
                watcher.serve(orders, reports, clock)

        self._thread = threading.Thread(target=serve)
        self._thread.start()

    def kill(self):
        self.stdin.close()
        self._thread.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()


def pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


@pytest.fixture
def start(monkeypatch):
    """Starts a tray, and returns it with a function that gives the next thing that it posts."""
    monkeypatch.setattr(tray_module, "RETRY_SECONDS", 0)
    monkeypatch.setattr(watcher, "RETRY_SECONDS", 0.01)
    with ExitStack() as trays:

        def start(settings, clock, command=None):
            if command:
                monkeypatch.setattr(tray_module, "WATCHER", command)
            else:
                monkeypatch.setattr(tray_module, "start_child", lambda _: WatcherThread(clock))
            events = queue.SimpleQueue()
            reader = trays.enter_context(
                closing(CameraTray(settings, all_dice(), clock, events.put))
            )
            return reader, lambda: told(events.get(timeout=PATIENCE))

        yield start


def told(event):
    if isinstance(event, Unread):
        return [*map(told, event.rest), *event.dice]
    return (event.die, event.face) if isinstance(event, Rolled) else event.line.name


@pytest.mark.parametrize("settings", KINDS)
def test_both_dice_are_read_off_the_deciding_thread(lens, start, settings):
    lens.forbidden_thread = threading.current_thread()
    lens.will_see(tray(), tray(light(5), dark(3)))
    reader, heard = start(settings, lambda: lens.now)
    reader.watch(("white", "black"), 0)
    assert [heard(), heard()] == [("white", "5"), ("black", "all")]


@pytest.mark.parametrize("settings", KINDS)
def test_the_camera_runs_only_while_a_roll_is_awaited(lens, start, settings):
    start(settings, lambda: lens.now)[0].close()
    assert lens.opened == 0
    lens.will_see(tray(), tray(dark(6)))
    reader, heard = start(settings, lambda: lens.now)
    reader.watch(("castle",), 0)
    assert heard() == ("castle", "ghost")
    reader.watch((), 0)
    assert lens.released.wait(PATIENCE)
    assert lens.opened == 1


@pytest.mark.parametrize("settings", KINDS)
def test_a_lost_camera_is_told_once_and_reads_again_when_it_is_back(lens, start, settings):
    lens.will_see(tray(), tray(light(1)))
    reader, heard = start(settings, lambda: lens.now)
    reader.watch(("white",), 0)
    assert heard() == ("white", "1")
    lens.plugged = False
    assert heard() == "service.camera_lost"
    lens.plugged = True
    assert heard() == "service.camera_back"
    lens.will_see(tray(light(2, 200)))
    assert heard() == ("white", "2")


def test_a_throw_with_only_one_of_two_dice_found_asks_for_the_other(lens, start):
    lens.will_see(tray(), with_a_blot(tray(light(5))))
    reader, heard = start(CameraSettings(), lambda: lens.now)
    reader.watch(("white", "black"), 0)
    assert heard() == [("white", "5"), "black"]


def test_a_missing_extra_is_a_lost_camera_and_the_log_says_why(start, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "cv2", None)
    reader, heard = start(CameraSettings(), lambda: 0.0)
    reader.watch(("white",), 0)
    assert heard() == "service.camera_lost"
    assert "pip install" in caplog.text


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "throws.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (SIZE, SIZE))
    for picture in (tray(), tray(light(6)), tray(light(6, 200))):
        for _ in range(10):
            writer.write(picture)
    writer.release()
    return path


def test_a_video_file_plays_once(start, video):
    # A clock that leaps ahead spares the wait between frames.
    reader, heard = start(CameraSettings(video=video), itertools.count().__next__)
    reader.watch(("white",), 0)
    assert [heard(), heard(), heard()] == [("white", "6"), ("white", "6"), "service.camera_lost"]


@pytest.mark.parametrize(
    ("awaited", "thrown", "expected"),
    [
        ("white black", [], []),
        ("white black", [("dark", 1)], [("black", "solo")]),
        ("white black", [("light", 2), ("dark", None)], [[("white", "2"), "black"]]),
        ("white black", [("light", 2), ("light", 3)], [["white", "black"]]),
        ("white black", [("light", None)], [["white"]]),
        ("white", [("light", 2), ("dark", None)], [("white", "2")]),
        ("white", [("dark", 2)], [["white"]]),
        ("castle", [("light", 4)], [("castle", "4")]),
        ("castle", [("light", 4), ("dark", 4)], [["castle"]]),
    ],
)
def test_shade_says_which_die_it_is_and_any_doubt_leaves_it_unread(awaited, thrown, expected):
    dice = [SeenDie(pips, Shade(shade), (0, 0, 9, 9)) for shade, pips in thrown]
    events = events_for(dice, [all_dice()[name] for name in awaited.split()], CameraSettings(), 0)
    assert [told(event) for event in events] == expected


def test_the_settings_map_pips_to_faces(tmp_path):
    path = tmp_path / "camera.toml"
    path.write_text('castle = ["Ghost", 1, 2, 3, 4, "ghost"]')
    settings = read_toml(path, CameraSettings)
    assert settings.faces(all_dice()["castle"]) == ("ghost", "1", "2", "3", "4", "ghost")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [('black = ["solo"]', "List six"), ('black = ["dual"]', "Did you mean duel")],
)
def test_a_bad_map_of_faces_is_refused(tmp_path, text, complaint):
    path = tmp_path / "camera.toml"
    path.write_text(text)
    with pytest.raises(BadInput, match=complaint):
        read_toml(path, CameraSettings)


@pytest.mark.parametrize(
    ("settings", "fix"), list(zip(KINDS, ["ribbon", "Plug it in"], strict=True))
)
def test_the_probe_says_what_it_sees_or_what_to_do(lens, settings, fix):
    lens.will_see(tray(light(1), dark(2)))
    assert probe_camera(settings).endswith("camera 0 gives 320x320 pictures and sees 2 dice")
    lens.plugged = False
    with pytest.raises(Unavailable, match=fix):
        probe_camera(settings)


def test_the_probe_names_a_missing_library_or_video(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(Unavailable, match="apt install python3-picamera2"):
        probe_camera(CameraSettings())
    with pytest.raises(Unavailable, match=r"gone\.avi: is missing"):
        probe_camera(CameraSettings(video=tmp_path / "gone.avi"))


@pytest.mark.parametrize("sensor", MODES)
def test_a_pi_camera_uses_its_whole_sensor(lens, sensor):
    lens.sensor = sensor
    with closing(PiCamera(0, lambda: lens.now).frames()) as frames:
        next(frames)
    assert lens.view == pytest.approx(max(MODES[sensor]), rel=0.005)


@pytest.mark.parametrize(
    ("finds_focus", "metres", "runs"), [(True, 0.25, 1), (False, 0.19, 2), (TimeoutError, 0.19, 2)]
)
def test_a_lens_is_in_focus_before_the_first_frame_of_each_roll(lens, finds_focus, metres, runs):
    lens.finds_focus = finds_focus
    camera = PiCamera(0, lambda: lens.now)
    for _ in range(2):
        with closing(camera.frames()) as frames:
            next(frames)
            assert 1 / lens.dioptres == pytest.approx(metres)
    assert lens.focus_runs == runs


def test_a_watcher_that_crashes_is_a_lost_camera_and_is_started_again(start, video, caplog):
    crash_once = (
        "import os, sys, pi_controller.vision.watcher as watcher\n"
        "if not os.path.exists(sys.argv[1]):\n"
        "    watcher.messages.settings_from(sys.stdin.buffer)\n"
        "    any(order.dice for order in watcher.messages.orders_from(sys.stdin.buffer))\n"
        "    os.mkdir(sys.argv[1])\n"
        "    os._exit(9)\n"
        "watcher.main()"
    )
    command = sys.executable, "-c", crash_once, video.with_name("crashed")
    reader, heard = start(CameraSettings(video=video), lambda: 0.0, command)
    reader.watch(("white",), 0)
    assert [heard(), heard()] == ["service.camera_lost", "service.camera_back"]
    assert heard() == ("white", "6")
    assert "ended with code 9" in caplog.text


def test_the_daemons_process_reads_dice_without_loading_opencv(video):
    program = (
        "import pathlib, queue, sys, time\n"
        "from pi_controller.vision.camera_tray import CameraSettings, CameraTray\n"
        "events, settings = queue.Queue(), CameraSettings(video=pathlib.Path(sys.argv[1]))\n"
        "from pi_controller.games.registry import all_dice\n"
        "CameraTray(settings, all_dice(), time.monotonic, events.put).watch(('white',), 0)\n"
        "print(events.get().face, {'cv2', 'numpy', 'PIL', 'pickle'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", program, video], timeout=PATIENCE)
    assert said.split() == [b"6", b"set()"]
