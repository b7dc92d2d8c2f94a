"""Linux's input devices, read through python-evdev on a thread that sleeps until there is news."""

import errno
import logging
import os
import select
import struct
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import product
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pi_controller.core.errors import INSTALL_AGAIN
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.usb.node import (
    EV_ABS,
    EV_KEY,
    EV_SYN,
    Node,
    Port,
    Watcher,
    kernels_order,
)

log = logging.getLogger(__name__)

# From linux/input.h.
_SET_CLOCK, _SYN_DROPPED, _PROP_DIRECT, _FIRST_FINGER_AXIS = 0x400445A0, 3, 1, 0x2F


def usb_port(hardware: Hardware) -> Port:
    return hardware.port("usb", EvdevPort)


class EvdevPort:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._folder = root / "dev/input"
        self._open: dict[Path, tuple[Any, Node, list[Watcher]]] = {}
        # The axes that each has reported. The kernel has 0 for any other, which may mean left.
        self._moved: dict[Path, set[int]] = {}
        self._watchers: list[tuple[Callable[[Node], bool], Watcher]] = []
        self._grabbed = self._closed = self._has_warned = False
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._woken, self._wake = os.pipe()

    def survey(self) -> list[Node]:
        nodes = []
        for path in self._paths():
            with closing(_open_device(path)) as device:
                nodes.append(_describe(device))
        return nodes

    def watch(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        if not self._thread and self._root.joinpath("sys/class").is_dir():
            self._thread = threading.Thread(target=self._run, name="usb", daemon=True)
            self._thread.start()
        self._later(partial(self._add_watcher, wanted, watcher))

    def grab(self, grabbed: bool) -> None:
        self._grabbed = grabbed
        self._later(partial(self._grab_all, grabbed))

    def light(self, node: Node, handset: int, lit: bool) -> None:
        self._later(partial(self._light, node, handset, lit))

    def close(self) -> None:
        self._later(partial(setattr, self, "_closed", True))
        if self._thread:
            self._thread.join(1)
        os.close(self._woken)
        os.close(self._wake)

    def _later(self, job: Callable[[], None]) -> None:
        if self._thread and self._thread.is_alive():
            self._jobs.put(job)
            os.write(self._wake, b".")

    def _run(self) -> None:
        from inotify_simple import INotify, flags  # It works only on Linux.

        def watch_for_arrivals() -> None:
            # The folder comes with the first device. A device is ours once udev sets its group.
            with suppress(FileNotFoundError):
                arrivals.add_watch(self._folder.parent, flags.CREATE)
                arrivals.add_watch(self._folder, flags.CREATE | flags.ATTRIB)

        with INotify() as arrivals:
            watch_for_arrivals()
            while not self._closed:
                paths = {device.fileno(): path for path, (device, *_) in self._open.items()}
                ready, _, _ = select.select([*paths, arrivals, self._woken], [], [])
                for descriptor in paths.keys() & ready:
                    self._read(paths[descriptor])
                if arrivals in ready:
                    arrivals.read()
                    watch_for_arrivals()
                    self._look_for_devices()
                if self._woken in ready:
                    for _ in os.read(self._woken, 256):
                        self._jobs.get()()
        for device, *_ in self._open.values():
            device.close()

    def _add_watcher(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        self._watchers.append((wanted, watcher))
        for _, node, watchers in self._open.values():
            if wanted(node):
                watchers.append(watcher)
                watcher.plugged(node, time.monotonic())
        self._look_for_devices()

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob("event*"), key=lambda path: kernels_order(path.name))

    def _look_for_devices(self) -> None:
        for path in self._paths():
            try:
                if path not in self._open:
                    self._take(path)
            except OSError as error:
                # Others are coming or going, and udev's change of their group brings us back.
                if error.errno == errno.ENOSYS and not self._has_warned:
                    log.warning("USB buttons are ignored: %s. %s", error.strerror, INSTALL_AGAIN)
                    self._has_warned = True

    def _take(self, path: Path) -> None:
        from fcntl import ioctl

        with ExitStack() as unwanted:
            device = unwanted.enter_context(closing(_open_device(path)))
            node = _describe(device)
            if not (watchers := [each for wanted, each in self._watchers if wanted(node)]):
                return
            # Events are stamped by the wall clock otherwise, and pins by this one.
            ioctl(device, _SET_CLOCK, struct.pack("i", time.CLOCK_MONOTONIC))
            unwanted.pop_all()
        self._open[path], self._moved[path] = (device, node, watchers), set()
        _grab(device, self._grabbed and node.has_buttons)
        for watcher in watchers:
            watcher.plugged(node, time.monotonic())
        self._catch_up(path)

    def _read(self, path: Path) -> None:
        device, node, watchers = self._open[path]
        try:
            overflowed = False
            for event in device.read():
                if (event.type, event.code) == (EV_SYN, _SYN_DROPPED):
                    overflowed = True
                    continue
                # A touch screen's later axes have a value for each finger, not one to ask for.
                if event.type == EV_ABS and event.code < _FIRST_FINGER_AXIS:
                    self._moved[path].add(event.code)
                for watcher in watchers:
                    watcher.report(node, event.type, event.code, event.value, event.timestamp())
            # Last, since it makes the kernel discard any releases that follow these events.
            if overflowed:
                self._catch_up(path)
        except BlockingIOError:
            pass
        except OSError:
            del self._open[path], self._moved[path]
            device.close()
            for watcher in watchers:
                watcher.unplugged(node, time.monotonic())

    def _catch_up(self, path: Path) -> None:
        """Reports every key and axis as it is now, when its last change was not seen."""
        device, node, watchers = self._open[path]
        down, now = _ask(device.active_keys), time.monotonic()
        for watcher, code in product(watchers, node.keys):
            watcher.report(node, EV_KEY, code, int(code in down), now)
        for watcher, axis in product(watchers, self._moved[path]):
            watcher.report(node, EV_ABS, axis, device.absinfo(axis).value, now)

    def _grab_all(self, grabbed: bool) -> None:
        for device, node, _ in self._open.values():
            _grab(device, grabbed and node.has_buttons)

    def _light(self, node: Node, handset: int, lit: bool) -> None:
        leds = self._root / "sys/class/input" / Path(node.path).name / "device/device/leds"
        # A handset with no lamp, or one that has just gone, still has its buttons.
        with suppress(OSError):
            for led in leds.glob(f"*::buzz{handset + 1}"):
                (led / "brightness").write_text(str(int(lit)))


def _open_device(path: Path) -> Any:
    try:
        from evdev import InputDevice
    except ImportError as error:
        raise OSError(errno.ENOSYS, "python3-evdev is not installed") from error
    try:
        return _ask(partial(InputDevice, str(path)))
    except UnicodeError as error:
        raise OSError(errno.EILSEQ, "its name is not UTF-8") from error


def _ask(question: Callable[[], Any]) -> Any:
    try:
        return question()
    except SystemError as error:  # python-evdev sets no OSError when these ioctls fail.
        raise OSError(errno.ENODEV, "a device was unplugged") from error


def _describe(device: Any) -> Node:
    abilities = device.capabilities()
    return Node(
        path=device.path,
        name="".join(filter(str.isprintable, device.name)).strip(),
        model=f"{device.info.vendor:04x}:{device.info.product:04x}",
        port=" ".join(filter(None, (device.phys, device.uniq))),
        keys=frozenset(abilities.get(EV_KEY, ())),
        axes={axis: (span.min, span.max) for axis, span in abilities.get(EV_ABS, ())},
        is_direct=_PROP_DIRECT in _ask(device.input_props),
    )


def _grab(device: Any, grabbed: bool) -> None:
    # It is so already, or another program has it.
    with suppress(OSError):
        device.grab() if grabbed else device.ungrab()
