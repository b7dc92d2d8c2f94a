"""The faces of the black die show who may guess."""

from pi_controller.art.drawing import Drawing, Item, Shape
from pi_controller.art.geometry import Box
from pi_controller.art.lettering import label
from pi_controller.art.paths import circle
from pi_controller.core.labels import Labels
from pi_controller.games.plain.art.faces import pips

# Where the little people stand.
_CROWDS = {"solo": (50,), "all": (24, 50, 76), "duel": (32, 68)}


def face_marks(face: str, ink: str, labels: Labels) -> Drawing:
    if face not in _CROWDS:
        return pips(face, ink)
    people = (_person(x, ink) for x in _CROWDS[face])
    word = label(labels.word("whatzit.face", face), Box(12, 59, 76, 30), ink)
    return Drawing(100, 100, (*people, word))


def _person(x: float, ink: str) -> Item:
    body = f"M{x - 11} 54Q{x - 11} 35 {x} 35Q{x + 11} 35 {x + 11} 54Z"
    return Shape(circle((x, 24), 8.5) + body, ink)
