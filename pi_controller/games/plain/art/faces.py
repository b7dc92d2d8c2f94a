"""What is on the faces of a game's dice."""

from collections.abc import Callable
from typing import TypeAlias

from pi_controller.art.drawing import Drawing, Shape, place
from pi_controller.art.geometry import Box
from pi_controller.art.icons import has_icon, icon
from pi_controller.art.lettering import label
from pi_controller.art.palette import INK, ink_on
from pi_controller.art.paths import circle, rectangle
from pi_controller.core.dice import Die
from pi_controller.core.labels import Labels

Marks: TypeAlias = Callable[[str, str, Labels], Drawing]

# Places in a grid of three by three, in reading order.
PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


def face_marks(face: str, ink: str, labels: Labels) -> Drawing:
    """Pips, or the icon of the face's name, or else the name itself. It is 100 by 100."""
    if face in PIPS:
        return pips(face, ink)
    box = Box(12, 12, 76, 76)
    return Drawing(100, 100, (place(icon(face), box) if has_icon(face) else label(face, box, ink),))


def die_face(die: Die, face: str, labels: Labels, marks: Marks = face_marks) -> Drawing:
    side = Shape(rectangle(Box(2, 2, 96, 96), 16), die.colour, INK, 4)
    return Drawing(100, 100, (side, *marks(face, ink_on(die.colour), labels).items))


def pips(face: str, ink: str) -> Drawing:
    grid = Box(11, 11, 78, 78).cells(3, 3)
    spots = "".join(circle(grid[int(spot)].centre, 10) for spot in PIPS[face])
    return Drawing(100, 100, (Shape(spots, ink),))
