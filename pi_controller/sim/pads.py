"""Plugs the PC's gamepads into the mock's USB, so that the table's mapping and lessons apply."""

import struct
from itertools import count

import pygame
from pygame.event import Event

from pi_controller.devices.usb.node import EV_ABS, EV_KEY, HAT_X, HAT_Y, RZ, Node, X, Y, Z
from pi_controller.mock.usb import UsbModel

_FULL_TILT = 100
# BTN_TRIGGER_HAPPY1, which has room after it for any number.
_FIRST_BUTTON = 0x2C0
# SDL gives a pad's right trigger as its axis 5, and the left as 2 or 4, by the make.
_LEFT_TRIGGER, _RIGHT_TRIGGER = (2, 4), 5


class Pads:
    def __init__(self, usb: UsbModel) -> None:
        self._usb = usb
        # SDL reports a pad only while it is kept open.
        self._open: dict[int, tuple[pygame.joystick.JoystickType, Node]] = {}

    def handle(self, event: Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug_in(event.device_index)
            return
        if (pad := getattr(event, "instance_id", None)) not in self._open:
            return
        joystick, node = self._open[pad]
        match event.type:
            case pygame.JOYDEVICEREMOVED:
                del self._open[pad]
                self._usb.unplug(node)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                down = event.type == pygame.JOYBUTTONDOWN
                self._usb.send(node, EV_KEY, _FIRST_BUTTON + event.button, down)
            case pygame.JOYAXISMOTION if event.axis in (X, Y):
                self._usb.send(node, EV_ABS, event.axis, round(_FULL_TILT * event.value))
            case pygame.JOYAXISMOTION if RZ in node.axes:
                left = max(map(joystick.get_axis, _LEFT_TRIGGER))
                for axis, pull in (Z, left), (RZ, joystick.get_axis(_RIGHT_TRIGGER)):
                    self._usb.send(node, EV_ABS, axis, round(_FULL_TILT * pull))
            case pygame.JOYHATMOTION:
                self._usb.send(node, EV_ABS, HAT_X, _FULL_TILT * event.value[0])
                self._usb.send(node, EV_ABS, HAT_Y, -_FULL_TILT * event.value[1])

    def _plug_in(self, index: int) -> None:
        try:
            pad = pygame.joystick.Joystick(index)
        except pygame.error:
            return  # It was pulled out again at once.
        if pad.get_instance_id() in self._open:
            return
        # SDL does not tell which socket it is in, so it gets the first place that is free.
        taken = {node.port for _, node in self._open.values()}
        port = next(f"pad {n}" for n in count(1) if f"pad {n}" not in taken)
        guid = bytes.fromhex(pad.get_guid())
        triggers = (Z, RZ) if pad.get_numaxes() > _RIGHT_TRIGGER else ()
        node = Node(
            path=port,
            name=pad.get_name(),
            model="{:04x}:{:04x}".format(*struct.unpack_from("<4xH2xH", guid)),
            port=port,
            keys=frozenset(_FIRST_BUTTON + n for n in range(pad.get_numbuttons())),
            axes=dict.fromkeys((X, Y, HAT_X, HAT_Y, *triggers), (-_FULL_TILT, _FULL_TILT)),
        )
        self._open[pad.get_instance_id()] = pad, node
        self._usb.plug(node)
