"""USB devices as the kernel describes them, and hands to work them."""

from pi_controller.core.structs import replace
from pi_controller.devices.usb.node import (
    BTN_LEFT,
    BTN_TOOL_FINGER,
    BTN_TOUCH,
    EV_KEY,
    KEY_NAMES,
    Node,
)

BTN_TRIGGER, BTN_TRIGGER_HAPPY1 = 0x120, 0x2C0
KEY = {name: code for code, name in KEY_NAMES.items()}

ENCODER = Node(
    path="event1",
    name="DragonRise Inc. Generic USB Joystick",
    model="0079:0006",
    port="usb-1.2/input0",
    keys=frozenset(range(BTN_TRIGGER, BTN_TRIGGER + 12)),
    axes={0: (0, 255), 1: (0, 255), 16: (-1, 1), 17: (-1, 1)},
)
TWIN = replace(ENCODER, path="event2", port="usb-1.3/input0")
BUZZ = Node(
    path="event3",
    name="Logitech Buzz(tm) Controller V1",
    model="054c:0002",
    port="usb-1.4/input0",
    keys=frozenset(range(BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY1 + 20)),
    axes={0: (0, 255), 1: (0, 255)},
)
# Escape, Enter, mute, volume down and up, and play.
MEDIA_KEYS = Node(
    path="event6",
    name="Keyboard Consumer Control",
    model="04d9:0007",
    keys=frozenset([1, 28, 113, 114, 115, 164]),
)
# As the kernel's cec-core registers one for each HDMI socket, whether or not a television is there.
TV_REMOTE = replace(MEDIA_KEYS, path="event7", name="vc4-hdmi-0", model="0000:0000")
MOUSE = Node(path="event4", name="Mouse", model="046d:c077", keys=frozenset([BTN_LEFT]))
TOUCH_SCREEN = Node(
    path="event5",
    name="Touch screen",
    model="0eef:0005",
    keys=frozenset([BTN_TOUCH]),
    axes={0: (0, 1000), 1: (0, 1000), 0x2F: (0, 9), 0x35: (0, 1000), 0x36: (0, 1000)},
)
# As xpad.c has the wireless one: its d-pad is both the last four buttons and the hat.
XBOX_PAD = Node(
    path="event8",
    name="Xbox 360 Wireless Receiver",
    model="045e:02a1",
    keys=frozenset(
        [0x130, 0x131, 0x133, 0x134, *range(BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY1 + 4)]
    ),
    axes={2: (0, 255), 5: (0, 255), 16: (-1, 1), 17: (-1, 1)},
)
TOUCHPAD = replace(
    TOUCH_SCREEN, name="Touchpad", keys=frozenset([BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH])
)
KEYBOARD_AND_MOUSE = replace(MOUSE, name="Receiver", keys=frozenset([*KEY_NAMES, BTN_LEFT]))


def tap(table, node, *numbers, seconds=0.1):
    """A pad's buttons are counted from 1."""
    for code in (sorted(node.keys)[number - 1] for number in numbers):
        table.mock.usb.send(node, EV_KEY, code, 1)
        table.wait(seconds)
        table.mock.usb.send(node, EV_KEY, code, 0)
        table.wait(0.5)


def chord(table, node, *keys):
    for down in (1, 0):
        for key in keys:
            table.mock.usb.send(node, EV_KEY, KEY[key], down)
            table.wait(0.3)


def plug(table, *nodes):
    for node in nodes:
        table.mock.usb.plug(node)
    table.wait(1)
