"""The foot of the screen: what is being said, who is to do what, and a bar of buttons."""

from collections.abc import Iterator
from itertools import takewhile

from pi_controller.art.buttons import paint_button, paint_key, symbol
from pi_controller.art.drawing import Anchor
from pi_controller.art.geometry import Box
from pi_controller.art.icons import has_icon, icon
from pi_controller.art.layout import columns, rows, square
from pi_controller.art.palette import CREAM, GOLD, INK, WHITE
from pi_controller.art.sprites import Sprite, painted, picture
from pi_controller.art.widgets import PLATE, plate, words
from pi_controller.core.controls import ACTIONS, BUTTONS, BUZZERS, ROOMS, Equipment
from pi_controller.core.labels import Labels
from pi_controller.core.lines import Lines
from pi_controller.daemon.loop import Status
from pi_controller.devices.usb.layouts import KEYS
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.utterance import Utterance
from pi_controller.table.scene import Mode, Scene

BAR_HEIGHT = 84
_WIDEST_CELL = 76
# These keep their places, so that a finger can wait over one.
_LEFT, _RIGHT = BUZZERS, ("yes", "no", "undo", "repeat", "menu")
_SOMETIMES = (*ROOMS, *ACTIONS)


class Captions:
    """The last words stay up until the game moves on, unless players are to remember them."""

    def __init__(self, narrator: Narrator, labels: Labels, *, linger: bool) -> None:
        self._narrator = narrator
        self._labels = labels
        self._linger = linger
        self._moment: object = None
        self._said: Utterance | None = None

    def read(self, lines: Lines, turn: int = 0) -> str:
        return " ".join(self._narrator.render(line, turn).written for line in lines).strip()

    def sprites(self, status: Status, box: Box) -> Iterator[Sprite]:
        scene = status.scene
        self._listen(status)
        yield plate(box, PLATE)
        if warning := _warning(status):
            box, corner = columns(box, None, 100, gap=0)
            yield words(corner.inset(8), self._labels(warning), 24, GOLD)
        question = self.read(_question(scene), scene.turn)
        if self._said and question:
            speech, box = rows(box, 66, None, gap=0)
            yield from _speech(speech, self._said)
        elif self._said:
            yield from _speech(box, self._said)
        yield words(box.inset(16, 2), question, 34, WHITE)

    def _listen(self, status: Status) -> None:
        scene, caption = status.scene, status.caption
        moment = scene.mode, scene.page, scene.public, scene.paused
        if moment != self._moment or not (self._linger or scene.mode is Mode.ROUTINE):
            self._moment, self._said = moment, None
        if caption and caption.written not in self.read(scene.prompt, scene.turn):
            self._said = caption


def _question(scene: Scene) -> Lines:
    """A menu goes on to read out its entries, which have their own place on the screen."""
    if scene.told and scene.public and scene.public.waiting == "over":
        return ()  # It would give the ending away.
    if scene.mode is not Mode.MENU or scene.picked:
        return scene.prompt
    return tuple(takewhile(lambda line: line.name != "table.number", scene.prompt))


def _warning(status: Status) -> str:
    return "screen.cannot_save" if status.cannot_save else "screen.no_sound" if status.mute else ""


def _speech(box: Box, said: Utterance) -> Iterator[Sprite]:
    face, text = columns(box.inset(10, 2), 62, None)
    yield plate(box, CREAM)
    if has_icon(said.voice):
        yield picture(square(face), icon, said.voice)
    else:
        yield picture(square(face).inset(8), symbol, "repeat")
    yield words(text, said.written, 34, INK, Anchor.START)


def needs_a_bar(equipment: Equipment) -> bool:
    """Not on a table that has every button that a game needs."""
    return bool(
        equipment.pressable.intersection((*_LEFT, *_RIGHT, *_SOMETIMES)) - equipment.buttons
    )


def button_bar(scene: Scene, equipment: Equipment, labels: Labels, box: Box) -> Iterator[Sprite]:
    """The buttons that a table lacks, to be touched, or shown with the keys for them."""
    # A routine, such as the wiring test, may ask for any button.
    open_now = BUTTONS if scene.mode is Mode.ROUTINE else scene.choices
    middle = [button for button in _SOMETIMES if button in open_now]
    groups = [
        [each for each in g if each not in equipment.buttons] for g in (_LEFT, middle, _RIGHT)
    ]
    left, between, right = groups
    side = min(_WIDEST_CELL, box.width / 2 / max(1, len(left) + len(right)))
    areas = columns(box.inset(6, 0), side * len(left), None, side * len(right), gap=12)
    width = min(areas[1].width, _WIDEST_CELL * len(between))
    areas[1] = Box.centred(areas[1].centre, width, box.height)
    yield plate(box, PLATE)
    for buttons, area in zip(groups, areas, strict=True):
        for button, cell in zip(buttons, area.cells(len(buttons) or 1, 1), strict=False):
            yield from _button(button, button in scene.lamps, equipment, labels, cell)


def _button(
    button: str, lit: bool, equipment: Equipment, labels: Labels, cell: Box
) -> Iterator[Sprite]:
    face = Box(cell.x, cell.y, cell.width, cell.height - 20 * equipment.keyboard)
    yield painted(square(face.inset(1)), paint_button, button, lit).aimed(button)
    if equipment.keyboard:
        cap = Box(cell.x, cell.bottom - 28, cell.width, 26)
        yield painted(cap, paint_key, labels.key(KEYS[button])).aimed(button)
