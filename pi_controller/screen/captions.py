"""The captions: what is being said, and who is to do what."""

from collections.abc import Iterator
from itertools import takewhile

from pi_controller.art.buttons import symbol
from pi_controller.art.drawing import Anchor
from pi_controller.art.geometry import Box
from pi_controller.art.icons import has_icon, icon
from pi_controller.art.layout import columns, rows, square
from pi_controller.art.palette import CREAM, GOLD, INK, WHITE
from pi_controller.art.sprites import Sprite, picture
from pi_controller.art.widgets import PLATE, plate, words
from pi_controller.core.labels import Labels
from pi_controller.core.lines import Lines
from pi_controller.daemon.status import Status
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.utterance import Utterance
from pi_controller.table.scene import Mode, Scene


class Captions:
    """The last words stay up until the game moves on, unless players are to remember them."""

    def __init__(self, narrator: Narrator, labels: Labels, *, linger: bool) -> None:
        self._narrator = narrator
        self._labels = labels
        self._linger = linger
        self._moment: object = None
        self._said: Utterance | None = None

    def read(self, lines: Lines, turn: int = 0) -> str:
        return self._narrator.read(lines, turn)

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
        yield words(box.inset(16, 2), question, 34 if self._said else 42, WHITE)

    def _listen(self, status: Status) -> None:
        scene, caption = status.scene, status.caption
        moment = scene.mode, scene.page, scene.public, scene.paused
        if moment != self._moment or not (self._linger or scene.mode is Mode.ROUTINE):
            self._moment, self._said = moment, None
        if caption and caption.written not in self.read(scene.prompt, scene.turn):
            self._said = caption


def _question(scene: Scene) -> Lines:
    """A menu goes on to read out its entries, which have their own place on the screen."""
    if scene.is_short_of_the_end:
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
