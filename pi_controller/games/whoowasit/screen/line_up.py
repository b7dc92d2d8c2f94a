"""The suspects: on small cards beside the board, and across the whole screen after a clue."""

import math
from collections.abc import Iterator

from pi_controller.art.buttons import button_face
from pi_controller.art.drawing import Anchor, Item, Shape, place
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box
from pi_controller.art.layout import columns, rows, square
from pi_controller.art.lettering import label, paragraph
from pi_controller.art.motion import Motion
from pi_controller.art.palette import GOLD, INK, ROOM_COLOURS, WHITE, darker, lighter
from pi_controller.art.paths import line, rectangle
from pi_controller.art.sprites import Sprite, painted, picture
from pi_controller.art.widgets import PALE, PLATE, plate, words
from pi_controller.core.labels import Labels
from pi_controller.games.whoowasit.art.suspects import (
    HEIGHT_LINE_IN_A_ROW,
    IN_A_ROW,
    figure,
    look_icon,
    portrait,
)
from pi_controller.games.whoowasit.castle import Castle
from pi_controller.games.whoowasit.names import written_clue, written_name
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.suspects import Suspect

_TURN_SECONDS = 0.9
_HEADING, _NAME, _SMALL_NAME = 64, 30, 20
_MOST_IN_A_TIER = 5


def cards(
    public: WhoowasitPublic, labels: Labels, box: Box, motion: Motion, *, aids: bool
) -> Iterator[Sprite]:
    cast = public.among(public.cast)
    tiers = math.ceil(len(cast) / _MOST_IN_A_TIER)
    for suspect, cell in zip(cast, box.cells(math.ceil(len(cast) / tiers), tiers), strict=False):
        face_up, facing = _turning(public, suspect, motion, aids=aids)
        name = written_name(suspect, labels)
        if face_up:
            thief = aids and public.face_up == (suspect.name,)
            name = labels("whoowasit.thief") if thief else name
            card = painted(cell.inset(1.5), _paint_front, suspect, public.castle, name, thief)
        else:
            card = painted(cell.inset(1.5), _paint_back, suspect, public.castle, name, _SMALL_NAME)
        yield card.turned(facing)


def line_up(
    public: WhoowasitPublic, labels: Labels, box: Box, motion: Motion, *, aids: bool
) -> Iterator[Sprite]:
    """Those who were suspects until the new clue, all alike, so that the players must compare."""
    heading, row = rows(box, _HEADING, None, gap=6)
    yield from _heading(public, labels, heading, aids=aids)
    standing = public.among(public.lined_up if aids else public.cast)
    # Each keeps one size all game, and so is painted only once.
    widest = (row.height - _NAME) * IN_A_ROW.width / IN_A_ROW.height * 1.25
    width = min(row.width / len(public.cast), widest)
    places = Box.centred(row.centre, min(row.width, 1.3 * width * len(standing)), row.height)
    for suspect, cell in zip(standing, places.cells(len(standing), 1), strict=True):
        face_up, facing = _turning(public, suspect, motion, aids=aids)
        name = written_name(suspect, labels)
        spot = Box.centred(cell.centre, width - 3, row.height)
        if face_up:
            yield painted(spot, _paint_standing, suspect, public.castle, name).turned(facing)
        else:
            yield painted(spot, _paint_back, suspect, public.castle, name, _NAME - 4).turned(facing)


def _turning(
    public: WhoowasitPublic, suspect: Suspect, motion: Motion, *, aids: bool
) -> tuple[bool, float]:
    """Whether the front of the card shows, and how much of its width."""
    face_up = not aids or suspect.name in public.face_up
    was_face_up, progress = motion.follow(("suspect", suspect.name), face_up, _TURN_SECONDS)
    return face_up if progress > 0.5 else was_face_up, abs(2 * progress - 1)


def _heading(public: WhoowasitPublic, labels: Labels, box: Box, *, aids: bool) -> Iterator[Sprite]:
    clue = public.new_clue
    if not (clue and aids):
        yield plate(box, PLATE)
        title = "whoowasit.who_is_out" if clue else "whoowasit.the_suspects"
        yield words(box.inset(12, 4), labels(title), 44, WHITE)
        return
    told, asked = columns(box, None, None)
    sign, text = columns(told.inset(14, 2), _HEADING, None)
    yield plate(told, rim=GOLD)
    yield picture(square(sign), look_icon, clue, public.castle)
    yield words(text, written_clue(clue, public.castle, labels), 40, anchor=Anchor.START)
    yield plate(asked, PLATE)
    yield words(asked.inset(12, 4), labels("whoowasit.who_is_out"), 40, WHITE)


def _paint_standing(box: Box, suspect: Suspect, castle: Castle, title: str) -> Iterator[Item]:
    colour = ROOM_COLOURS[suspect.room]
    body, name = rows(box, None, _name_height(castle, _NAME), gap=0)
    scale = min(body.width / IN_A_ROW.width, body.height / IN_A_ROW.height)
    frame = Box(0, body.bottom - IN_A_ROW.height * scale, box.width, IN_A_ROW.height * scale)
    mark = frame.y + HEIGHT_LINE_IN_A_ROW * scale
    yield Shape(rectangle(box, 10), lighter(colour, 0.35))
    # A floor of middling grey, on which both black shoes and white ones stand out.
    yield Shape(rectangle(Box(0, frame.bottom - 44, box.width, 44)), darker(colour, 0.3))
    yield Shape(line((4, mark), (box.right - 4, mark)), None, darker(colour, 0.4), 3, (8, 9))
    yield from _room_sign(suspect, Box(4, 4, 36, 36))
    yield place(figure(suspect, castle, IN_A_ROW), frame)
    yield _name(title, castle, name.inset(3), INK)


def _paint_front(
    box: Box, suspect: Suspect, castle: Castle, title: str, thief: bool
) -> Iterator[Item]:
    body, name = rows(box.inset(0.5, 2), None, _SMALL_NAME, gap=2)
    ground = GOLD if thief else lighter(ROOM_COLOURS[suspect.room], 0.35)
    yield Shape(rectangle(box, 8), ground)
    yield place(figure(suspect, castle), body)
    yield from _room_sign(suspect, Box(2, 2, 24, 24))
    yield label(title, name, INK)


def _room_sign(suspect: Suspect, box: Box) -> Iterator[Item]:
    """For those whom the cat may call by their room."""
    if not suspect.is_ours:
        yield place(button_face(suspect.room), box)


def _paint_back(
    box: Box, suspect: Suspect, castle: Castle, title: str, letters: float
) -> Iterator[Item]:
    body, name = rows(box.inset(0.5, 2), None, _name_height(castle, letters), gap=2)
    head = square(body).inset(8)
    a, b, c, d = head.inset(4).corners
    yield Shape(rectangle(box, 8), PLATE)
    yield place(portrait(suspect), head)
    yield Shape(rectangle(box, 8), PLATE + "a0")
    yield Shape(line(a, c) + line(b, d), stroke=PALE, width=6)
    yield _name(title, castle, name, PALE)


def _name_height(castle: Castle, one_line: float) -> float:
    """A made-up name may be several words long, and so gets two lines."""
    return one_line + 24 if castle.has_made_up_suspects else one_line


def _name(title: str, castle: Castle, box: Box, colour: str) -> Item:
    if castle.has_made_up_suspects:
        return paragraph(title, box, 22, colour, Face.BOLD, Anchor.MIDDLE)
    return label(title, box, colour)
