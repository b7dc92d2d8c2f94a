"""The kernel's input devices, event by event."""

from collections import defaultdict, deque
from collections.abc import Callable

from pi_controller.devices.drivers.usb_buttons import UsbButtons
from pi_controller.devices.usb.layouts import KEYS
from pi_controller.devices.usb.node import EV_KEY, KEY_NAMES, Node, Watcher
from pi_controller.mock.interface import ButtonModel
from pi_controller.mock.ports import Rig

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
        self._watchers: list[tuple[Callable[[Node], bool], Watcher]] = []
        # Who has been told of each device.
        self._told: defaultdict[str, list[Watcher]] = defaultdict(list)
        rig.hardware.ports["usb"] = self

    def plug(self, node: Node) -> None:
        self.nodes[node.path] = node
        self._told.pop(node.path, None)
        for wanted, watcher in self._watchers:
            self._introduce(node, wanted, watcher)

    def unplug(self, node: Node) -> None:
        del self.nodes[node.path]
        self.lit = {lamp for lamp in self.lit if lamp[0] != node.path}
        for watcher in self._told.pop(node.path, ()):
            watcher.unplugged(node, self._clock())

    def send(self, node: Node, kind: int, code: int, value: int, at: float | None = None) -> None:
        """`at` backdates it, as the kernel's timestamp does when it is read late."""
        watchers = self._told[node.path]
        if kind == EV_KEY and value and node.path in self.nodes and not (self.grabbed and watchers):
            self.typed.append(code)
        for watcher in watchers:
            watcher.report(node, kind, code, value, self._clock() if at is None else at)

    def set_button(self, name: str, down: bool, at: float | None) -> None:
        self.send(KEYBOARD, EV_KEY, _CODES[KEYS[name]], down, at)

    def survey(self) -> list[Node]:
        return list(self.nodes.values())

    def watch(self, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        self._watchers.append((wanted, watcher))
        for node in self.survey():
            self._introduce(node, wanted, watcher)

    def grab(self, grabbed: bool) -> None:
        self.grabbed = grabbed

    def light(self, node: Node, handset: int, lit: bool) -> None:
        (self.lit.add if lit else self.lit.discard)((node.path, handset))

    def close(self) -> None:
        self.grabbed = False
        self._watchers.clear()
        self._told.clear()

    def _introduce(self, node: Node, wanted: Callable[[Node], bool], watcher: Watcher) -> None:
        if wanted(node):
            self._told[node.path].append(watcher)
            watcher.plugged(node, self._clock())
