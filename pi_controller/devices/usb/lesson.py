"""The spoken lesson that learns a device's buttons."""

from collections.abc import Callable, Collection, Mapping

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import ACTIONS, BUZZERS, ROOMS, Glow, Lamps
from pi_controller.core.events import Post, Pressed
from pi_controller.core.lines import Line, Lines, say
from pi_controller.devices.usb.layouts import Layout
from pi_controller.devices.usb.roster import Device

# A lesson gets a control as a press of this, and then the control's name.
_CONTROL = "control "
# It gets this if its device is unplugged, or the button that began it proves to be stuck.
_GIVE_UP = "give up"
_PATIENCE_SECONDS = 12
_INTRODUCTION_SECONDS = 10
# While an answer is held, for up to this long, other controls are part of the same press: a d-pad
# may be both buttons and a hat, and a trigger both a button and an axis.
_ONE_PRESS_SECONDS = 3.0
_ESSENTIALS = ("yes", "no", "next", "menu")
# With nobody there, it stops after this many questions.
_MOST_SILENCES = 2


class Lesson:
    """It asks for the buttons in groups. A button that it knows already skips the rest of one."""

    digits = "USb"

    def __init__(
        self,
        controls: int,
        taken: Collection[str],
        learn: Callable[[Layout], None],
        needs_a_yes: Callable[[Layout], bool],
    ) -> None:
        """`taken` are the buzzers that other devices have."""
        buzzers = [each for each in BUZZERS if each not in taken] or BUZZERS
        groups = buzzers, _ESSENTIALS, ("repeat", "undo"), ACTIONS, ROOMS
        self.choices: Mapping[str, Line] = {}
        self.deadline = NEVER
        # Controls that came together with an answer, and so are that button under another name.
        self.doubles: set[str] = set()
        self._groups = [list(group) for group in groups]
        self._controls = controls
        self._learn = learn
        self._needs_a_yes = needs_a_yes
        self._layout: dict[str, str] = {}
        self._silences = 0
        self._confirming = False

    @property
    def done(self) -> bool:
        return not self._groups

    @property
    def lamps(self) -> Lamps:
        return {} if self.done else {self._groups[0][0]: Glow.BLINK}

    def start(self, now: float) -> Lines:
        return say("service.usb_lesson"), *self._ask(now + _INTRODUCTION_SECONDS)

    def press(self, button: str, now: float) -> Lines:
        if self.done or button == _GIVE_UP:
            return self.abandon()
        if self._confirming:
            meant = (
                self._layout.get(button.removeprefix(_CONTROL)) if _CONTROL in button else button
            )
            return self._finish() if meant == "yes" else self.abandon()
        if not button.startswith(_CONTROL):
            return self.abandon() if button in ("menu", "no") else self._ask(now)
        control, self._silences = button.removeprefix(_CONTROL), 0
        if control in self._layout or control in self.doubles:
            self._groups[0].clear()
        else:
            self._layout[control] = self._groups[0].pop(0)
        return self._go_on(now)

    def poll(self, now: float) -> Lines:
        if self.done or self._confirming:
            return self.abandon()
        self._silences += 1
        self._groups[0].clear()
        return self._go_on(now)

    def abandon(self) -> Lines:
        self._groups.clear()
        return (say("service.lesson_left"),)

    def _go_on(self, now: float) -> Lines:
        self._groups = [group for group in self._groups if group]
        if self._groups and self._silences < _MOST_SILENCES and len(self._layout) < self._controls:
            return self._ask(now)
        if not self._layout:
            return self.abandon()
        if not self._needs_a_yes(self._layout):
            return self._finish()
        self._confirming, self._groups = True, [["yes"]]
        self.deadline = now + _PATIENCE_SECONDS + _INTRODUCTION_SECONDS
        return (say("service.usb_replace"),)

    def _finish(self) -> Lines:
        self._groups.clear()
        self._learn(self._layout)
        return (say("service.usb_learnt"),)

    def _ask(self, now: float) -> Lines:
        self.deadline = now + _PATIENCE_SECONDS
        return (say("service.usb_press", button=self._groups[0][0]),)


class Pupil:
    """The device that is having a lesson. It makes one answer of each press."""

    def __init__(self, device: Device, lesson: Lesson, post: Post, began: float) -> None:
        self.device = device
        self.lesson = lesson
        self._post = post
        self._held = set(device.down)
        self._began = began
        self._last_answer = "", -NEVER

    def is_learning(self, now: float) -> bool:
        # A lesson whose time has passed was dropped by the table, as in standby.
        return not self.lesson.done and now < self.lesson.deadline + 1

    def give_up(self, at: float) -> None:
        self._post(Pressed(_GIVE_UP, at))

    def press(self, control: str, at: float) -> None:
        last, last_at = self._last_answer
        was_let_go = any(self.device.up.get(each, -NEVER) >= self._began for each in self._held)
        if self.device.layout and not was_let_go:
            self.give_up(at)
        elif at == last_at:
            self.lesson.doubles.add(control)
        elif last == control or last not in self.device.down or at - last_at > _ONE_PRESS_SECONDS:
            self._last_answer = control, at
            self._post(Pressed(_CONTROL + control, at))
