"""The walk round the panel: its questions, what the answers mean, and the routine that asks."""

from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from enum import Enum
from typing import Final, TypeAlias

from msgspec import Struct, json, structs

from pi_controller.core.clock import NEVER
from pi_controller.core.controls import BUTTONS, Glow, Lamps
from pi_controller.core.lines import Line, Lines, say
from pi_controller.devices.interface import Place
from pi_controller.devices.segments import LONE_SEGMENTS
from pi_controller.devices.wiring import Wiring

REPORT_FILE: Final = "wiring-report.txt"

_PATIENCE_SECONDS = 12
_INTRODUCTION_SECONDS = 10
# No one button can be the way out, because any of them may be the broken one.
_PRESSES_TO_STOP = 3
_MISTAKES_SPOKEN = 4


class Topic(Enum):
    BUTTON = "button"
    LAMP = "lamp"
    # A lamp that has no button.
    LONE_LAMP = "lone lamp"
    DIGITS = "digits"


class Question(Struct, frozen=True):
    topic: Topic
    # The button to press, the lamp that is driven, or the text on the digits.
    subject: str
    line: Line


# Each question is answered by the press that the panel reported, or by None if none came.
Asking: TypeAlias = Generator[Question, str | None, None]


class Survey:
    def __init__(self, wiring: Wiring, buttons: Collection[str] = ()) -> None:
        self.wiring = wiring
        self._on_usb = [
            each for each in BUTTONS if each in buttons and each not in wiring.fitted_buttons
        ]
        self.usb_faults: list[str] = []
        self.dark_lone_lamps: list[str] = []
        # What the panel reported when each button was pressed.
        self.reported_as: dict[str, str | None] = {}
        # The button that lit up when each lamp was driven.
        self.lights_up: dict[str, str | None] = {}
        self.digit_faults: list[str] = []

    def questions(self) -> Asking:
        """Buttons come first, because they are how every later question is answered."""
        for name in sorted(self.wiring.fitted_buttons, key=BUTTONS.index):
            answer = yield from _make_sure(_please_press(name), expected=name)
            # A button on USB has no wire that this one's could be crossed with.
            self.reported_as[name] = answer if answer in self.wiring.fitted_buttons else None
        for name in self._on_usb:
            if (yield from _make_sure(_please_press(name), expected=name)) != name:
                self.usb_faults.append(name)
        for name in self.wiring.fitted_lamps:
            if expected := self._own_input(name):
                question = Question(Topic.LAMP, name, say("service.walk_lamp"))
                self.lights_up[name] = self.truly((yield from _make_sure(question, expected)))
        if all(self._own_input(each) or each in self._on_usb for each in ("yes", "no")):
            yield from self._lone_lamps()
            if self.wiring.digit_drivers:
                yield from self._digits()

    def truly(self, reported: str | None) -> str | None:
        """The button that was really pressed, however it is wired."""
        pressed = [name for name, report in self.reported_as.items() if report == reported]
        if reported is None or reported in pressed or not pressed:
            return reported
        return pressed[0]

    def other_than(self, felt: str, asked: str) -> str | None:
        """A wired button that will be felt as neither. Failing a proven one, the furthest on."""
        others = (
            name
            for name in sorted(self.wiring.fitted_buttons, key=BUTTONS.index, reverse=True)
            if name != asked and self.reported_as.get(name, name) not in (felt, asked, None)
        )
        return max(others, key=lambda name: self.reported_as.get(name) == name, default=None)

    def _own_input(self, name: str) -> str | None:
        """None if it shares one, since its press would then answer for another button too."""
        felt = self.reported_as.get(name)
        return felt if [*self.reported_as.values()].count(felt) == 1 else None

    def _lone_lamps(self) -> Asking:
        for name in (each for each in self.wiring.fitted_lamps if each not in self.reported_as):
            if not (
                yield from self._shows(
                    name, say("service.walk_lone_lamp", lamp=name), Topic.LONE_LAMP
                )
            ):
                self.dark_lone_lamps.append(name)

    def _digits(self) -> Asking:
        if (yield from self._shows("88:88", say("service.walk_eights"))):
            if not (yield from self._shows("1234", say("service.walk_order"))):
                self.digit_faults.append("the order of the digits")
            return
        for name, character in LONE_SEGMENTS.items():
            if not (yield from self._shows(4 * character, say("service.walk_segment"))):
                self.digit_faults.append(f"segment {name}")
        if not (yield from self._shows(":", say("service.walk_colon"))):
            self.digit_faults.append("the colon")
        self.digit_faults = self.digit_faults or ["all the segments together"]

    def _shows(
        self, text: str, line: Line, topic: Topic = Topic.DIGITS
    ) -> Generator[Question, str | None, bool]:
        while True:
            answer = self.truly((yield Question(topic, text, line)))
            if answer in ("yes", "no", None):
                return answer == "yes"


def _please_press(button: str) -> Question:
    return Question(Topic.BUTTON, button, say("service.walk_press", button=button))


def _make_sure(question: Question, expected: str) -> Generator[Question, str | None, str | None]:
    """A surprise counts only the second time, so that a slip of the finger is not a fault."""
    answer, previous = (yield question), None
    while answer not in (expected, previous, None):
        again = Question(question.topic, question.subject, say("service.walk_confirm"))
        answer, previous = (yield again), answer
    return answer


class Mistake(Struct, frozen=True):
    line: Line
    problem: str
    fix: str
    # Lines for the settings file that mend it with no rewiring.
    setting: str = ""
    # Where the wires go, for a table that says so aloud.
    advice: Lines = ()


def mistakes_in(survey: Survey) -> list[Mistake]:
    return [*_of_buttons(survey), *_of_lamps(survey), *_of_digits(survey)]


def wire_advice(wiring: Wiring, button: str, felt: str | None) -> Lines:
    """What to do about a button that was felt as another, or not at all. Only pins are spoken."""
    pins = wiring.pins
    if button not in pins:
        return ()
    if felt is None:
        return (say("service.wire_belongs", pin=pins[button]),)
    return (say("service.wire_move", button=button, pin=pins[button]),)


def _of_buttons(survey: Survey) -> Iterator[Mistake]:
    wiring = survey.wiring
    found_at = {name: at for name, at in survey.reported_as.items() if at and at != name}
    for group in _tangles(found_at):
        name = next(iter(group))
        yield Mistake(
            say("service.walk_crossed_buttons", button=name, other=group[name]),
            _describe_tangle("buttons", group),
            " ".join(f"Move the wire of {n} to {wiring.describe_button(n)}." for n in group),
            _setting(wiring, "buttons", {n: wiring.fitted_buttons[at] for n, at in group.items()}),
            tuple(line for n, at in group.items() for line in wire_advice(wiring, n, at)),
        )
    for name in (name for name, at in survey.reported_as.items() if at is None):
        yield Mistake(
            say("service.walk_dead_button", button=name),
            f"The {name} button does nothing.",
            f"Wire its NO tab to {wiring.describe_button(name)}, and its COM tab to ground.",
            advice=wire_advice(wiring, name, None),
        )
    for name in survey.usb_faults:
        yield Mistake(
            say("service.walk_dead_button", button=name),
            f"The {name} button on USB does nothing, or something else.",
            "To teach its device again, hold any of its buttons while you plug it in.",
        )


def _of_lamps(survey: Survey) -> Iterator[Mistake]:
    wiring, fitted = survey.wiring, survey.wiring.fitted_lamps
    found_at = {lit: at for at, lit in survey.lights_up.items() if lit in fitted and lit != at}
    for group in _tangles(found_at):
        name = next(iter(group))
        yield Mistake(
            say("service.walk_crossed_lamps", button=name, other=group[name]),
            _describe_tangle("lamps", group),
            " ".join(f"Move the lamp of {n} to {wiring.describe_lamp(n)}." for n in group),
            _setting(wiring, "lamps", {n: fitted[at] for n, at in group.items()}),
        )
    for name in (name for name in survey.lights_up if name not in survey.lights_up.values()):
        yield Mistake(
            say("service.walk_dead_lamp", button=name),
            f"The {name} lamp never lit.",
            f"Wire it to {wiring.describe_lamp(name)}. If it is there, turn the LED round.",
        )
    for name in survey.dark_lone_lamps:
        yield Mistake(
            say("service.walk_dark_lamp", lamp=name),
            f"The {name} lamp did not blink.",
            f"It belongs at {wiring.describe_lamp(name)}.",
        )


def _of_digits(survey: Survey) -> Iterator[Mistake]:
    if survey.digit_faults:
        yield Mistake(
            say("service.walk_bad_digits"),
            f"The display is wrong in {', '.join(survey.digit_faults)}.",
            " ".join(driver.segment_fix for driver in survey.wiring.digit_drivers),
        )


def _tangles(found_at: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """Wires that sit in each other's places can only be put right together."""
    left = dict(found_at)
    while left:
        # A row that is shifted by one has a head, in whose own place nothing sits.
        name = next((name for name in left if name not in left.values()), next(iter(left)))
        group = {}
        while name in left:
            group[name] = left.pop(name)
            name = group[name]
        yield group


def _describe_tangle(things: str, group: Mapping[str, str]) -> str:
    if len(group) == 2 and set(group) == set(group.values()):
        return f"The {' and '.join(group)} {things} are swapped."
    places = ", ".join(f"{name} is wired as {at}" for name, at in group.items())
    return f"Among the {things}, {places}."


def _setting(wiring: Wiring, section: str, places: Mapping[str, Place]) -> str:
    """Empty if it would only move the clash elsewhere."""
    written = {name.lower(): place for name, place in getattr(wiring, section).items()}
    try:
        Wiring(**{**structs.asdict(wiring), section: {**written, **places}})
    except ValueError:
        return ""
    lines = (f"{name} = {json.encode(place).decode()}" for name, place in places.items())
    return "\n".join((f"[wiring.{section}]", *lines))


class WiringTest:
    def __init__(
        self,
        wiring: Wiring,
        save: Callable[[str, bytes], None] | None = None,
        buttons: Collection[str] = (),
    ) -> None:
        """`buttons` are all that can be pressed, on USB too."""
        self.choices: Mapping[str, Line] = {}
        self.deadline = NEVER
        self.done = self.stopped = False
        self.question: Question | None = None
        self.mistakes: list[Mistake] = []
        self._survey = Survey(wiring, buttons)
        self._questions = self._survey.questions()
        self._save = save
        self._run: list[str] = []
        # The survey's question, while one of ours comes between.
        self._put_off: Question | None = None

    @property
    def lamps(self) -> Lamps:
        if self.question and self.question.topic in (Topic.LAMP, Topic.LONE_LAMP):
            return {self.question.subject: Glow.BLINK}
        return {}

    @property
    def digits(self) -> str:
        if self.question and self.question.topic is Topic.DIGITS:
            return self.question.subject
        return "TEST"

    def start(self, now: float) -> Lines:
        return say("service.walk_begin"), *self._answer(None, now + _INTRODUCTION_SECONDS)

    def press(self, button: str, now: float) -> Lines:
        self._run = [*self._run, button] if button in self._run else [button]
        if self._wants_to_stop(button):
            self.done = self.stopped = True
            self.question, self.deadline = None, NEVER
            return (say("service.walk_stopped"),)
        return self._answer(button, now)

    def poll(self, now: float) -> Lines:
        if now < self.deadline:
            return ()
        self._run = []
        return say("service.walk_nothing"), *self._answer(None, now)

    def _wants_to_stop(self, button: str) -> bool:
        yes_or_no = self.question and self.question.topic in (Topic.DIGITS, Topic.LONE_LAMP)
        is_an_answer = yes_or_no and self._survey.truly(button) in ("yes", "no")
        return len(self._run) >= _PRESSES_TO_STOP and not is_an_answer

    def _answer(self, button: str | None, now: float) -> Lines:
        try:
            question = self._next_question(button)
        except StopIteration:
            return self._finish()
        if self.question and question.topic is not self.question.topic:
            self._run = []
        self.question, self.deadline = question, now + _PATIENCE_SECONDS
        return (question.line,)

    def _next_question(self, button: str | None) -> Question:
        """Buttons may share an input, so another comes between before an answer could stop us."""
        if question := self._put_off:
            self._put_off = None
            return question
        question = self._questions.send(button)
        may_stop = question.topic is Topic.BUTTON and len(self._run) == _PRESSES_TO_STOP - 1
        if may_stop and (other := self._survey.other_than(self._run[0], question.subject)):
            self._put_off = _please_press(question.subject)
            return _please_press(other)
        return question

    def _finish(self) -> Lines:
        self.done, self.question, self.deadline = True, None, NEVER
        self.mistakes = mistakes_in(self._survey)
        if self._save:
            self._save(REPORT_FILE, _report(self.mistakes).encode())
        if not self.mistakes:
            return (say("service.walk_good"),)
        first = self.mistakes[:_MISTAKES_SPOKEN]
        spoken = tuple(line for mistake in first for line in (mistake.line, *mistake.advice))
        return (*spoken, say("service.walk_report")) if self._save else spoken


def _report(mistakes: list[Mistake]) -> str:
    paragraphs = [
        f"{each.problem}\n{each.fix}\n"
        + (f"Or put this in the settings:\n{each.setting}\n" if each.setting else "")
        for each in mistakes
    ]
    return "\n".join(paragraphs) or "The wiring test found nothing wrong.\n"
