"""Teaching the cradle a set of dice, side by side, guided by voice."""

from collections.abc import Callable, Sequence

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import Glow, Lamps, button_for, number_on
from pi_controller.core.dice import Dice
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, Lines, say
from pi_controller.devices.cradle.calibration import DISTINCT, Colour, Side, is_steady, mean
from pi_controller.devices.cradle.sensor import NoColour, Sensor
from pi_controller.devices.drivers.tcs34725 import CEILING

_READINGS = 6
_PATIENCE_SECONDS = 3
# A sticker must stand well clear of the empty cradle, and of the sensor's noise.
_TIMES_BRIGHTER_THAN_EMPTY = 3
_DIMMEST = CEILING / 100


class Lesson:
    """Nothing is kept until every side has passed."""

    def __init__(self, sensor: Sensor, dice: Dice, learn: Callable[[Sequence[Side]], None]) -> None:
        self._sets = {button_for(n): each for n, each in enumerate(dice.sets.values(), 1)}
        self.done = False
        self._sensor = sensor
        self._learn = learn
        self._course: list[tuple[str, str]] = []
        self._empty: Colour | None = None
        self._sides: list[Side] = []
        self._readings: list[Colour] = []
        self._give_up_at = NEVER

    @property
    def lamps(self) -> Lamps:
        if self._looking:
            return {}
        choices = ("yes",) if self._course else self._sets
        undo = {"undo": Glow.STEADY} if self._sides else {}
        return dict.fromkeys(choices, Glow.BLINK) | undo | {"menu": Glow.STEADY}

    @property
    def choices(self) -> dict[str, Line]:
        numbers = {button: number_on(button) for button in self.lamps}
        return {at: say("table.choice_number", digit=n) for at, n in numbers.items() if n}

    @property
    def digits(self) -> str:
        """How many sides are left."""
        return str(len(self._course) - len(self._sides)) if self._course else "DICE"

    @property
    def deadline(self) -> float:
        return self._sensor.deadline if self._looking else NEVER

    def start(self, now: float) -> Lines:
        return (self._prompt(),)

    def press(self, button: str, now: float) -> Lines:
        if button in ("menu", "no"):
            self._stop_looking(now)
            self.done = True
            return (say("service.lesson_left"),)
        if self._looking:
            return ()
        if button == "yes" and self._course:
            self._readings, self._give_up_at = [], now + _PATIENCE_SECONDS
            self._sensor.open(now)
            return ()
        if button == "undo" and self._sides:
            self._sides.pop()
        elif button in self._sets and not self._course:
            self._course = [(die.name, face) for die in self._sets[button] for face in die.sides]
        return (self._prompt(),)

    def poll(self, now: float) -> Lines:
        try:
            colour = self._look(now)
            if colour is None:
                return ()
            self._accept(colour)
        except Refused as refusal:
            self._stop_looking(now)
            return refusal.reason, self._prompt()
        self._stop_looking(now)
        if len(self._sides) < len(self._course):
            return (self._prompt(),)
        self._learn(self._sides)
        self.done = True
        return (say("service.lesson_done"),)

    @property
    def _looking(self) -> bool:
        return self._give_up_at < NEVER

    def _stop_looking(self, now: float) -> None:
        self._give_up_at = NEVER
        self._sensor.close(now)

    def _look(self, now: float) -> Colour | None:
        seen = self._sensor.look(now)
        if seen is NoColour.DAZZLED:
            raise Refused(say("service.lesson_glare"))
        if isinstance(seen, Colour):
            self._readings.append(seen)
        if len(self._readings) == _READINGS:
            return mean(self._readings)
        if now >= self._give_up_at:
            raise Refused(say("service.part_lost", part="cradle"))
        return None

    def _accept(self, colour: Colour) -> None:
        if self._empty is None:
            self._empty = colour
            return
        if colour.brightness < max(_DIMMEST, _TIMES_BRIGHTER_THAN_EMPTY * self._empty.brightness):
            raise Refused(say("service.lesson_dark"))
        if not is_steady(self._readings):
            raise Refused(say("service.lesson_restless"))
        side = Side(*self._course[len(self._sides)], colour)
        for rival in side.rivals(self._sides):
            if colour.distance(rival.colour) < DISTINCT:
                raise Refused(say("service.lesson_alike", die=rival.die, face=rival.face))
        self._sides.append(side)

    def _prompt(self) -> Line:
        if not self._course:
            return say("service.lesson_which")
        if self._empty is None:
            return say("service.lesson_empty")
        die, face = self._course[len(self._sides)]
        if (die, face) in self._course[: len(self._sides)]:
            return say("service.lesson_twin", face=face)
        return say("service.lesson_show", die=die, face=face)
