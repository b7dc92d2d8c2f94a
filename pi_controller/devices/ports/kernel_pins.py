"""gpiozero's pins, on the kernel's lines through gpiod.

lgpio uses the same lines, but it wakes 2,000 times a second to watch them, and 50 times a second
once it has so much as opened a chip. So it gets only the pins that need its pulses.
"""

import os
import select
import threading
from collections.abc import Collection

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import Factory, Pin, PinInfo
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from pi_controller.devices.ports.header import chip_file

_FUNCTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_PULLS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"rising": Edge.RISING, "falling": Edge.FALLING, "both": Edge.BOTH}
# When its usual 16 overflow, the kernel drops the first edge of a bounce, which dates the press.
_EDGES_KEPT = 256


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: int, pulsed: Collection[int]) -> None:
        super().__init__()
        # The base class would share them with lgpio's factory.
        self.pins: dict[PinInfo, Pin] = {}
        self.pin_class = KernelPin
        self._pulsed = pulsed
        self._lgpio = _lgpio_factory(chip) if pulsed else None
        self.chip = gpiod.Chip(str(chip_file(chip)))
        self.watcher = _EdgeWatcher()

    def pin(self, name: int) -> Pin:
        return self._lgpio.pin(name) if self._lgpio and name in self._pulsed else super().pin(name)

    def close(self) -> None:
        super().close()
        self.watcher.close()
        self.chip.close()
        if self._lgpio:
            self._lgpio.close()


class KernelPin(LocalPiPin):  # type: ignore[misc]
    def __init__(self, factory: KernelFactory, info: PinInfo) -> None:
        super().__init__(factory, info)
        self.line: gpiod.LineRequest = factory.chip.request_lines(
            {self._number: gpiod.LineSettings(Direction.INPUT)},
            consumer="pi-controller",
            event_buffer_size=_EDGES_KEPT,
        )
        self._function, self._pull, self._edges = "input", "floating", "both"

    def close(self) -> None:
        self.when_changed = None
        self.function = "input"
        self.line.release()

    def tell(self, edge: gpiod.EdgeEvent) -> None:
        if callback := self.when_changed:
            callback(edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE)

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._function = value
        self._configure()

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        self._configure()

    def _get_state(self) -> bool:
        return self.line.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: float) -> None:
        self.line.set_value(self._number, Value.ACTIVE if value else Value.INACTIVE)

    def _enable_event_detect(self) -> None:
        while self.line.wait_edge_events(0):
            self.line.read_edge_events()  # Any from before now are no news.
        self.factory.watcher.watch(self)
        self._configure()

    def _disable_event_detect(self) -> None:
        self.factory.watcher.forget(self)

    def _configure(self) -> None:
        """An output starts low."""
        edges = _EDGES[self._edges] if self.when_changed else Edge.NONE
        settings = gpiod.LineSettings(_FUNCTIONS[self._function], edges, _PULLS[self._pull])
        self.line.reconfigure_lines({self._number: settings})


class _EdgeWatcher:
    """One thread for all pins, which sleeps until the kernel has an edge."""

    def __init__(self) -> None:
        self._watched: dict[int, KernelPin] = {}
        self._lock = threading.Lock()
        self._stop = os.eventfd(0)
        self._poll = select.epoll()
        self._poll.register(self._stop, select.EPOLLIN)
        self._thread = threading.Thread(target=self._pass_edges_on, name="edges", daemon=True)
        self._thread.start()

    def watch(self, pin: KernelPin) -> None:
        with self._lock:
            self._watched[pin.line.fd] = pin
            self._poll.register(pin.line.fd, select.EPOLLIN)

    def forget(self, pin: KernelPin) -> None:
        with self._lock:
            self._poll.unregister(pin.line.fd)
            del self._watched[pin.line.fd]

    def close(self) -> None:
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        self._poll.close()
        os.close(self._stop)

    def _pass_edges_on(self) -> None:
        while self._stop not in dict(self._poll.poll()):
            with self._lock:
                # Asked again under the lock, since reading a line that has no edge would block.
                pins = [self._watched[fd] for fd, _ in self._poll.poll(0) if fd != self._stop]
                edges = [(edge, pin) for pin in pins for edge in pin.line.read_edge_events()]
            for edge, pin in sorted(edges, key=lambda pair: pair[0].timestamp_ns):
                pin.tell(edge)


def _lgpio_factory(chip: int) -> Factory:
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)
