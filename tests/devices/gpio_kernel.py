"""The kernel's GPIO chips as gpiod shows them, by drivers/gpio/gpiolib-cdev.c."""

import errno
import os
import select
import struct
from contextlib import AbstractContextManager
from pathlib import Path
from types import SimpleNamespace

from gpiod import EdgeEvent
from gpiod.line import Bias, Direction, Edge, Value

EVENT = struct.Struct("Q?")
# gpiod reads no more at once.
BATCH = 64


def refuse(number):
    raise OSError(number, os.strerror(number))


class Line:
    """Stands for a `LineRequest` of one line. Its edges wait in a pipe."""

    def __init__(self, chip, number, settings, room):
        self.chip, self.number, self.room = chip, number, room
        self.fd, self._edges = os.pipe()
        self.grounded = False
        self.reconfigure_lines({number: settings})

    def reconfigure_lines(self, config):
        self.settings = config[self.number]
        is_output = self.settings.direction is Direction.OUTPUT
        if is_output and self.settings.edge_detection is not Edge.NONE:
            refuse(errno.EINVAL)
        self.driven = self.settings.output_value if is_output else None

    def get_value(self, _number):
        floats_up = self.settings.bias is Bias.PULL_UP and not self.grounded
        return Value(floats_up) if self.driven is None else self.driven

    def set_value(self, _number, value):
        if self.driven is None:
            refuse(errno.EPERM)
        self.driven = value

    def ground(self, grounded, at):
        self.grounded = grounded
        if self.settings.edge_detection in (Edge.BOTH, Edge.FALLING if grounded else Edge.RISING):
            os.write(self._edges, EVENT.pack(round(at * 1e9), grounded))

    def wait_edge_events(self, timeout):
        return bool(select.select([self.fd], [], [], timeout)[0])

    def read_edge_events(self):
        kinds = EdgeEvent.Type.RISING_EDGE, EdgeEvent.Type.FALLING_EDGE
        edges = EVENT.iter_unpack(os.read(self.fd, BATCH * EVENT.size))
        return [EdgeEvent(kinds[fell].value, at, self.number, 0, 0) for at, fell in edges]

    def release(self):
        os.close(self.fd)
        os.close(self._edges)


class Chip(AbstractContextManager):
    def __init__(self, kernel, path):
        self._kernel, self._path = kernel, Path(path)
        self._label = self._path.read_text()

    def get_info(self):
        return SimpleNamespace(label=self._label)

    def request_lines(self, config, consumer=None, event_buffer_size=16):
        ((number, settings),) = config.items()
        if number in self._kernel.held:
            refuse(errno.EBUSY)
        self._kernel.lines[number] = Line(self._path.name, number, settings, event_buffer_size)
        return self._kernel.lines[number]

    def close(self, *_):
        """Its lines outlive it."""

    __exit__ = close


class GpioKernel:
    def __init__(self, devices):
        self.lines = {}
        self.held = set()
        self._devices = devices

    def lay_out(self, labels):
        for chip in self._devices.glob("gpiochip*"):
            chip.unlink()
        for number, label in labels.items():
            (self._devices / f"gpiochip{number}").write_text(label)

    def open_chip(self, path):
        return Chip(self, path)

    def ground(self, number, grounded, at):
        self.lines[number].ground(grounded, at)
