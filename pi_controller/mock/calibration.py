"""A cradle that knows the mock dice already, so that the simulator needs no lesson."""

from pi_controller.core.clock import VirtualClock
from pi_controller.devices.cradle.calibration import Calibration, Colour, Side
from pi_controller.devices.cradle.sensor import NoColour, Sensor
from pi_controller.devices.wiring import DiceSettings, Wiring
from pi_controller.games.registry import all_dice
from pi_controller.mock.hardware import MockHardware


def preset(settings: DiceSettings) -> Calibration:
    """Shows each face to a mock sensor of its own. One that dazzles it stays untaught."""
    clock = VirtualClock()
    mock = MockHardware(Wiring(), clock)
    assert mock.sensor
    mock.sensor.noise = 0
    sensor = Sensor(mock.bus, settings.gain)
    sides = []
    for name, die in all_dice().items():
        for face in die.faces:
            mock.place_die(name, face)
            sensor.open(clock.now)
            while (seen := sensor.look(clock.now)) is NoColour.NOT_YET:
                clock.now = sensor.deadline
            if isinstance(seen, Colour):
                sides.append(Side(name, face, seen))
    return Calibration(gain=settings.gain, sides=tuple(sides))
