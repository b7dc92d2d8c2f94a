"""The real port and its thread, over pipes that stand in for python-evdev's devices."""

import errno
import os
import sys
from functools import partial
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from pi_controller.devices.usb.evdev_port import EvdevPort
from pi_controller.devices.usb.node import EV_ABS, EV_KEY, EV_SYN, X, Y

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs inotify")
KEY_Z, SYN_DROPPED, FINGER_X = 44, 3, 0x35
KINDS = {KEY_Z: EV_KEY, SYN_DROPPED: EV_SYN}


class InputDevice:
    """Each byte in the pipe is a key that goes down, SYN_DROPPED, or an axis that moves."""

    name, phys, uniq = "Keys", "usb-1", ""
    info = SimpleNamespace(vendor=1, product=2)
    # python-evdev's devices define equality, and so cannot be hashed.
    __hash__ = None

    def __init__(self, path):
        self.path, self._fd = path, os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def fileno(self):
        return self._fd

    def capabilities(self):
        return {EV_KEY: [KEY_Z], EV_ABS: [(axis, self.absinfo(axis)) for axis in (X, Y, FINGER_X)]}

    def absinfo(self, axis):
        return SimpleNamespace(value=128, min=0, max=255)

    def input_props(self):
        return []

    def active_keys(self):
        return []

    def read(self):
        if not (codes := os.read(self._fd, 64)):
            raise OSError(errno.ENODEV, "No such device")
        event = partial(SimpleNamespace, value=1, timestamp=float)
        return [event(type=KINDS.get(c, EV_ABS), code=c) for c in codes]

    def grab(self):
        pass

    ungrab = grab

    def close(self):
        os.close(self._fd)


@pytest.fixture
def usb(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", SimpleNamespace(InputDevice=InputDevice))
    monkeypatch.setattr("fcntl.ioctl", lambda *_: 0)
    for folder in "sys/class", "dev/input":
        (tmp_path / folder).mkdir(parents=True)
    news, port = SimpleQueue(), EvdevPort(tmp_path)
    watcher = SimpleNamespace(
        plugged=lambda node, at: news.put(node.model),
        report=lambda node, kind, code, value, at: news.put((code, value)),
        unplugged=lambda node, at: news.put("gone"),
    )
    yield SimpleNamespace(
        pipe=tmp_path / "dev/input/event0",
        watch=lambda: port.watch(lambda node: True, watcher),
        hear=lambda count: [news.get(timeout=30) for _ in range(count)],
    )
    port.close()


def test_each_watcher_hears_a_device_until_it_is_pulled_out(usb):
    usb.watch()
    os.mkfifo(usb.pipe)
    assert usb.hear(2) == ["0001:0002", (KEY_Z, 0)]
    usb.watch()
    assert usb.hear(1) == ["0001:0002"]
    usb.pipe.write_bytes(bytes([KEY_Z]))
    assert usb.hear(4) == [(KEY_Z, 1), (KEY_Z, 1), "gone", "gone"]


def test_a_key_is_not_left_down_by_reports_that_came_before_the_port_caught_up(usb):
    """Asking for the keys makes the kernel discard the release, if it is still queued."""
    os.mkfifo(usb.pipe)
    usb.watch()
    usb.hear(2)
    usb.pipe.write_bytes(bytes([SYN_DROPPED, KEY_Z]))
    assert usb.hear(3) == [(KEY_Z, 1), (KEY_Z, 0), "gone"]


def test_a_stick_is_not_left_pushed_by_a_report_that_was_lost(usb):
    os.mkfifo(usb.pipe)
    usb.watch()
    usb.hear(2)
    usb.pipe.write_bytes(bytes([X, FINGER_X, SYN_DROPPED]))
    assert usb.hear(3) == [(X, 1), (FINGER_X, 1), (KEY_Z, 0)]
    assert usb.hear(1) == [(X, 128)]
    assert usb.hear(1) == ["gone"]


@pytest.mark.parametrize("question", ["__init__", "input_props", "active_keys"])
def test_a_device_that_goes_as_it_is_opened_does_not_take_the_others_along(
    usb, monkeypatch, question
):
    usual = getattr(InputDevice, question)

    def ask(device, *arguments):
        answer = usual(device, *arguments)
        if device.path == str(usb.pipe):
            raise SystemError("returned NULL without setting an exception")
        return answer

    monkeypatch.setattr(InputDevice, question, ask)
    os.mkfifo(usb.pipe)
    os.mkfifo(usb.pipe.with_name("event1"))
    usb.watch()
    while usb.hear(1) != [(KEY_Z, 0)]:
        pass
