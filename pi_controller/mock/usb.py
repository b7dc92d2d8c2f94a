"""The kernel's input devices, event by event."""

from collections import deque
from collections.abc import Callable

from pi_controller.devices.drivers.usb_buttons import UsbButtons
from pi_controller.devices.usb.layouts import KEYS
from pi_controller.devices.usb.node import EV_KEY, KEY_NAMES, Node, Watcher
from pi_controller.mock.interface import ButtonModel, Rig

KEYBOARD = Node(
    path="keyboard",
    name="Mock keyboard",
    model="0627:0001",
    port="usb-1",
    keys=frozenset(KEY_NAMES),
)
_CODES = {name: code for code, name in KEY_NAMES.items()}


class UsbModel(ButtonModel):
    """A build with no wired button starts with a keyboard plugged in."""

    def __init__(self, driver: UsbButtons, rig: Rig) -> None:
        self.nodes = {KEYBOARD.path: KEYBOARD} if driver.is_all_there_is else {}
        self.grabbed = False
        self.lit: set[tuple[str, int]] = set()
        # The keys that went down and were not grabbed, as the login prompt would get them.
        self.typed: deque[int] = deque(maxlen=256)
        self._clock = rig.clock
        self._wanted: Callable[[Node], bool] = lambda node: False
        self._watcher: Watcher | None = None
        self._watched: set[str] = set()
        rig.hardware.ports["usb"] = self

    def plug(self, node: Node) -> None:
        self.nodes[node.path] = node
        if self._watcher and self._wanted(node):
            self._watched.add(node.path)
            self._watcher.plugged(node, self._clock())

    def unplug(self, node: Node) -> None:
        del self.nodes[node.path]
        self.lit = {lamp for lamp in self.lit if lamp[0] != node.path}
        if self._watcher and node.path in self._watched:
            self._watched.remove(node.path)
            self._watcher.unplugged(node, self._clock())

    def send(self, node: Node, kind: int, code: int, value: int, at: float | None = None) -> None:
        """`at` backdates it, as the kernel's timestamp does when it is read late."""
        watched = node.path in self._watched
        if kind == EV_KEY and value and node.path in self.nodes and not (self.grabbed and watched):
            self.typed.append(code)
        if self._watcher and watched:
            self._watcher.report(node, kind, code, value, self._clock() if at is None else at)

    def set_button(self, name: str, down: bool, at: float | None) -> None:
        self.send(KEYBOARD, EV_KEY, _CODES[KEYS[name]], down, at)

    def survey(self) -> list[Node]:
        return list(self.nodes.values())

    def watch(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        self._wanted, self._watcher, self._watched = wanted, watcher, set()
        for node in self.survey():
            self.plug(node)

    def grab(self, grabbed: bool) -> None:
        self.grabbed = grabbed

    def light(self, node: Node, handset: int, lit: bool) -> None:
        (self.lit.add if lit else self.lit.discard)((node.path, handset))

    def close(self) -> None:
        self.grabbed = False
