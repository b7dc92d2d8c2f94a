"""The window as a frame: the television's picture, by itself or with the panel built round it."""

from collections.abc import Iterator, Sequence

from pi_controller.art.buttons import BEZEL, paint_button, paint_key
from pi_controller.art.drawing import Item, Shape, place, rotated
from pi_controller.art.font import text_width
from pi_controller.art.geometry import Box
from pi_controller.art.layout import columns, rows, square, stretched
from pi_controller.art.lettering import label
from pi_controller.art.palette import CREAM, GOLD, GREEN, INK, RED, WHITE, darker, lighter
from pi_controller.art.paths import circle, line, rectangle
from pi_controller.art.sprites import Sprite, fitted, painted
from pi_controller.art.widgets import PALE, PLATE, paint_plate, plate, words
from pi_controller.core.controls import ACTIONS, BUZZERS, ROOMS
from pi_controller.core.labels import Labels
from pi_controller.games.plain.art.faces import die_face, face_marks
from pi_controller.games.plain.hints import Advice, Tool
from pi_controller.games.registry import GAMES, all_dice
from pi_controller.screen.marks import Host
from pi_controller.screen.stage import Stage
from pi_controller.sim.bots import Seat
from pi_controller.sim.drawer import Drawer, drawer
from pi_controller.sim.simulator import KEYS, Command, Target, View

SMALLEST = Box(0, 0, 1280, 720)
_FELT = darker(GREEN, 0.55)
_NAME_HEIGHT = 18
_STRIP_HEIGHT = 26
# A lamp that only glimmers is still lit, and must not be taken for a dark one.
_DIMMEST = 0.5

_SEGMENT_ON, _SEGMENT_OFF = "#ff4a3d", "#2c1520"
# The ends of segments a to g, as fractions of a digit's box.
_SEGMENTS = (
    ((0.2, 0), (0.8, 0)),
    ((1, 0.1), (1, 0.4)),
    ((1, 0.6), (1, 0.9)),
    ((0.2, 1), (0.8, 1)),
    ((0, 0.6), (0, 0.9)),
    ((0, 0.1), (0, 0.4)),
    ((0.2, 0.5), (0.8, 0.5)),
)


def frame(view: View, stage: Stage, window: Box, now: float) -> list[Sprite]:
    stage.follow(view.status)
    return (_with_the_panel if view.with_panel else _for_players)(view, stage, window, now)


def _for_players(view: View, stage: Stage, window: Box, now: float) -> list[Sprite]:
    """A strip along the top has the ways out, and speaks for any bots, which have no voice."""
    labels = stage.labels
    scale = min(window.width / SMALLEST.width, window.height / SMALLEST.height)
    strip, screen = rows(window, _STRIP_HEIGHT * scale, None, gap=0)
    whole = Box(0, 0, strip.width / scale, _STRIP_HEIGHT)
    news, switch, leave = columns(Box(10, 4, whole.width - 20, 22), None, 170, 200)
    sprites = [
        words(news, view.advice.news if view.bots else "", 18, GOLD),
        _switch(switch, "sim.show_the_panel", labels),
        painted(leave, paint_key, labels("sim.quit_key"), labels("sim.quit")).aimed(Command.QUIT),
    ]
    return [
        *stage.frame(view.status, screen, now, view.bots, Host.WINDOW),
        *fitted(sprites, whole, strip),
    ]


def _switch(box: Box, name: str, labels: Labels) -> Sprite:
    key = painted(box, paint_key, labels("sim.switch_key"), labels(name))
    return key.aimed(Command.SWITCH_VIEW)


def _with_the_panel(view: View, stage: Stage, window: Box, now: float) -> list[Sprite]:
    whole = stretched(SMALLEST, towards=window)
    left, right = columns(whole, None, 366, gap=0)
    screen, foot = rows(left, None, 152, gap=0)
    seats, advice = columns(Box(foot.x + 8, foot.y, foot.width - 16, foot.height - 8), 462, None)
    labels = stage.labels
    sprites = [
        *stage.frame(view.status, screen, now, view.bots, Host.PANEL),
        *_controls(view, labels, Box(right.x, right.y + 8, right.width - 8, right.height - 16)),
        *_seats(view, labels, seats),
        *_advice(view.advice, labels, advice),
    ]
    if view.drawer:
        sprites += drawer(view.drawer, labels, rows(screen.inset(4), None, 104)[0])
    return fitted(sprites, whole, window)


def _controls(view: View, labels: Labels, box: Box) -> Iterator[Sprite]:
    yield plate(box, PLATE)
    digits, tray, *banks, tools = rows(box.inset(6), 72, 88, *[None] * 5, 28, gap=6)
    shown = view.segments
    yield painted(Box.centred(digits.centre, 230, 72), _paint_digits, shown.digits, shown.colon)
    yield from _tray(view, labels, tray)
    answers = ("next", "yes", "no") if "next" in view.fitted else ("yes", "no")
    bank_buttons = ROOMS[:5], ROOMS[5:], ACTIONS, ("repeat", "undo", "menu", "power"), answers
    for buttons, bank in zip(bank_buttons, banks, strict=True):
        yield from _bank(view, labels, buttons, bank)
    name = labels("sim.close_drawer" if view.drawer else "sim.open_drawer")
    switch, toggle = columns(tools.inset(0, 2), 168, None, gap=4)
    yield _switch(switch, "sim.hide_the_panel", labels)
    yield painted(toggle, paint_key, _key(Drawer.TOGGLE, labels), name).aimed(Drawer.TOGGLE)


def _bank(view: View, labels: Labels, buttons: Sequence[str], box: Box) -> Iterator[Sprite]:
    for button, cell in zip(buttons, box.cells(len(buttons), 1), strict=True):
        top, name = rows(cell, None, _NAME_HEIGHT, gap=0)
        if button in view.fitted:
            cap, key = square(top), _key(button, labels)
            yield from _button(view, labels, button, cap)
            # A long key's name grows away from the button's picture.
            extra = 10 * (len(key) - 1)
            yield painted(Box(cap.x - extra / 1.5, cap.y, 22 + extra, 22), paint_key, key).aimed(
                button
            )
            yield painted(name, _paint_name, labels.button(button)).aimed(button)
        elif button in view.lamps:
            yield painted(square(top).inset(10), paint_button, button, view.lamps[button] > 0)
            yield painted(name, _paint_name, labels.button(button))


def _button(view: View, labels: Labels, button: str, box: Box) -> Iterator[Sprite]:
    if button in view.down | view.jammed:
        box = box.inset(box.width * 0.05)
    yield painted(box, paint_button, button, False).aimed(button)
    if level := view.lamps.get(button):
        yield painted(box, paint_button, button, True).faded(_DIMMEST + (1 - _DIMMEST) * level**0.5)
    if button in view.jammed:
        yield painted(Box.centred(box.centre, 66, 22), _paint_tag, labels("sim.jammed"), RED, WHITE)


def _tray(view: View, labels: Labels, box: Box) -> Iterator[Sprite]:
    awaited = any(target is Tool.THROW for target, _ in view.advice.steps)
    first, second, cradle, key = columns(box.inset(6), 76, 76, 76, None, gap=4)
    yield plate(box, _FELT, GOLD if awaited else None).aimed(Tool.THROW)
    yield painted(cradle, _paint_cradle, labels("sim.cradle"))
    for die, spot in zip(view.dice, (first, second), strict=False):
        yield painted(
            cradle if die.in_cradle else spot, _paint_die, die.name, die.face, die.tilt, labels
        )
    above, below = rows(Box.centred(key.centre, key.width, 54), None, 24, gap=2)
    yield words(above, labels("sim.throw"), 20, WHITE)
    yield painted(below, paint_key, _key(Tool.THROW, labels))


def _seats(view: View, labels: Labels, box: Box) -> Iterator[Sprite]:
    buzzers, switches = rows(box.inset(4, 6), None, 26, gap=6)
    yield plate(box, PLATE)
    yield from _bank(view, labels, BUZZERS, buzzers)
    for seat, cell in zip(BUZZERS, switches.cells(len(BUZZERS), 1), strict=True):
        if seat in view.bots:
            look = labels("sim.bot"), GOLD, INK
        elif seat in view.players:
            look = labels("sim.person"), CREAM, INK
        elif view.has_room and seat in view.fitted:
            look = labels("sim.free_seat"), lighter(PLATE, 0.2), WHITE
        else:
            continue
        yield painted(cell.inset(3, 0), _paint_tag, *look).aimed(Seat(seat))


def _advice(advice: Advice, labels: Labels, box: Box) -> Iterator[Sprite]:
    news, steps = rows(box.inset(12, 10), None, 40 if advice.steps else 0, gap=4)
    yield plate(box, lighter(GOLD, 0.7), GOLD if advice.steps else PALE)
    yield words(news, advice.news, 26)
    weights = [text_width(_key(target, labels) + deed, 1) + 1.8 for target, deed in advice.steps]
    widths = [min(240, steps.width * weight / sum(weights)) for weight in weights]
    _, *cells, _ = columns(steps, None, *widths, None, gap=0)
    for (target, deed), cell in zip(advice.steps, cells, strict=True):
        yield painted(cell.inset(3, 0), _paint_step, _key(target, labels), deed).aimed(target)


def _key(target: Target, labels: Labels) -> str:
    return labels.key(KEYS[target])


def _paint_name(box: Box, name: str) -> Iterator[Item]:
    yield label(name, box.inset(3, 1.5), PALE)


def _paint_step(box: Box, key: str, deed: str) -> Iterator[Item]:
    yield from paint_plate(box, INK)
    yield from paint_key(box.inset(6), key, deed, WHITE)


def _paint_tag(box: Box, text: str, fill: str, ink: str) -> Iterator[Item]:
    yield from paint_plate(box, fill)
    yield label(text, Box.centred(box.centre, box.width - 6, 17), ink)


def _paint_digits(box: Box, digits: tuple[int, ...], colon: bool) -> Iterator[Item]:
    thickness = box.height * 0.085
    yield Shape(rectangle(box, 10), "#120a10")
    for bits, cell in zip(digits, box.inset(12, 0).cells(len(digits), 1), strict=True):
        digit = cell.inset(cell.width * 0.24, cell.height * 0.18)
        for index, (start, end) in enumerate(_SEGMENTS):
            colour = _SEGMENT_ON if bits >> index & 1 else _SEGMENT_OFF
            yield Shape(line(digit.at(*start), digit.at(*end)), stroke=colour, width=thickness)
    dots = "".join(circle(box.at(0.5, down), thickness * 0.55) for down in (0.36, 0.64))
    yield Shape(dots, _SEGMENT_ON if colon else _SEGMENT_OFF)


def _paint_die(box: Box, die: str, face: str, tilt: int, labels: Labels) -> Iterator[Item]:
    dice = all_dice()
    marks = GAMES[dice.game_of(die)].part(face_marks)
    side = square(box).inset(box.height * 0.14)
    yield rotated(Shape(rectangle(side.inset(-1), 10), PALE), tilt, box.centre)
    yield rotated(place(die_face(dice[die], face, labels, marks), side), tilt, box.centre)


def _paint_cradle(box: Box, name: str) -> Iterator[Item]:
    yield Shape(rectangle(box.inset(3), 10), BEZEL, PALE, 2)
    yield Shape(circle(box.at(0.5, 0.38), 6), GOLD)
    yield label(name, Box.centred(box.at(0.5, 0.7), box.width - 12, 17), PALE)
