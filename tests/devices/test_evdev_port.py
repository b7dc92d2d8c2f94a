"""The real port and its thread, over pipes that stand in for python-evdev's devices."""

import errno
import os
import sys
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from pi_controller.devices.usb.evdev_port import EvdevPort
from pi_controller.devices.usb.node import EV_KEY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs inotify")
KEY_Z = 44


class InputDevice:
    """Each byte in the pipe is a key that goes down."""

    name, phys, uniq = "Keys", "usb-1", ""
    info = SimpleNamespace(vendor=1, product=2)
    # python-evdev's devices define equality, and so cannot be hashed.
    __hash__ = None

    def __init__(self, path):
        self.path, self._fd = path, os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def fileno(self):
        return self._fd

    def capabilities(self):
        return {EV_KEY: [KEY_Z]}

    def input_props(self):
        return []

    def active_keys(self):
        return []

    def read(self):
        if not (codes := os.read(self._fd, 64)):
            raise OSError(errno.ENODEV, "No such device")
        return [SimpleNamespace(type=EV_KEY, code=c, value=1, timestamp=float) for c in codes]

    def grab(self):
        pass

    ungrab = grab

    def close(self):
        os.close(self._fd)


def test_each_watcher_hears_a_device_until_it_is_pulled_out(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", SimpleNamespace(InputDevice=InputDevice))
    monkeypatch.setattr("fcntl.ioctl", lambda *_: 0)
    for folder in "sys/class", "dev/input":
        (tmp_path / folder).mkdir(parents=True)
    news, port, pipe = SimpleQueue(), EvdevPort(tmp_path), tmp_path / "dev/input/event0"
    watcher = SimpleNamespace(
        plugged=lambda node, at: news.put(node.model),
        report=lambda node, kind, code, value, at: news.put((code, value)),
        unplugged=lambda node, at: news.put("gone"),
    )
    port.watch(lambda node: True, watcher)
    os.mkfifo(pipe)
    assert [news.get(timeout=30), news.get(timeout=30)] == ["0001:0002", (KEY_Z, 0)]
    port.watch(lambda node: True, watcher)
    assert news.get(timeout=30) == "0001:0002"
    pipe.write_bytes(bytes([KEY_Z]))
    assert [news.get(timeout=30) for _ in range(4)] == [(KEY_Z, 1), (KEY_Z, 1), "gone", "gone"]
    port.close()
