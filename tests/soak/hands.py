"""Players who press with whatever the table has just now, while USB devices come and go."""

from pi_controller.core.controls import BUZZERS
from pi_controller.devices.usb.buttons import TEACH_SECONDS
from pi_controller.devices.usb.layouts import HANDSETS, buzz_layout
from pi_controller.devices.usb.node import EV_KEY
from pi_controller.mock.hardware import MockHardware
from pi_controller.mock.usb import KEYBOARD
from tests.devices.usb_devices import BUZZ, ENCODER, TWIN, plug, tap

DEVICES = KEYBOARD, BUZZ, ENCODER, TWIN
_ON_HANDSETS = {
    button: int(control.removeprefix("button "))
    for control, button in buzz_layout(BUZZERS[:HANDSETS]).items()
}


class Hands:
    def __init__(self, luck, counts):
        self._luck = luck
        self._counts = counts
        self._plugged = {}

    def wire_up(self, wiring, clock):
        """What was plugged in stays there through a restart."""
        mock = MockHardware(wiring, clock)
        mock.usb.nodes = self._plugged
        return mock

    def press(self, table, button):
        """Only when nothing else will do does someone fetch the keyboard."""
        if not (self._press_its_own(table, button) or self._step_to(table, button)):
            self._counts["keyboards fetched"] += 1
            plug(table, KEYBOARD)
            table.press(button)

    def plug_or_pull(self, table):
        """A device may be pulled with a button down, which must not stay down."""
        node = self._luck.choice(DEVICES)
        if node.path in self._plugged:
            self._counts["USB devices pulled"] += 1
            if self._luck.random() < 0.5:
                table.mock.usb.send(node, EV_KEY, self._luck.choice(sorted(node.keys)), 1)
                table.wait(self._luck.choice((0.001, 0.1)))
            table.mock.usb.unplug(node)
            table.wait(1)
            assert not self._is_held_down(table, node), "a button outlasted its device"
        else:
            self._counts["USB devices plugged in"] += 1
            plug(table, node)
            if node in (ENCODER, TWIN):
                self._try_to_teach(table, node)
        equipment = table.daemon.status.equipment
        assert equipment.keyboard == (KEYBOARD.path in self._plugged), "it missed the keyboard"
        assert BUZZ.path not in self._plugged or "p1" in equipment.lamps, "it missed the handsets"

    def _press_its_own(self, table, button):
        if not self._has(table, button):
            return False
        if self._is_on_handsets(button):
            self._counts["presses on handsets"] += 1
            tap(table, BUZZ, _ON_HANDSETS[button])
        else:
            table.press(button)
        return True

    def _step_to(self, table, button):
        choices = table.daemon.status.scene.choices
        if button not in choices or not (self._has(table, "next") and self._has(table, "yes")):
            return False
        self._counts["choices made with Next"] += 1
        for _ in choices:
            if table.daemon.status.scene.picked != button:
                self._press_its_own(table, "next")
        return self._press_its_own(table, "yes")

    def _has(self, table, button):
        is_wired = button in table.settings.wiring.fitted_buttons
        return is_wired or KEYBOARD.path in self._plugged or self._is_on_handsets(button)

    def _is_on_handsets(self, button):
        return BUZZ.path in self._plugged and button in _ON_HANDSETS

    def _try_to_teach(self, table, pad):
        """The lesson may be left at any point. A pad that knows its buttons presses them."""
        tap(table, pad, 1, seconds=TEACH_SECONDS + 0.1)
        self._counts["lessons begun"] += table.daemon.status.scene.page == "test"
        tap(
            table, pad, *self._luck.choices(range(1, len(pad.keys) + 1), k=self._luck.randrange(30))
        )

    def _is_held_down(self, table, node):
        contacts = table.daemon._panel._contacts._contacts
        return any(each.closed for key, each in contacts.items() if key.startswith(node.path))
