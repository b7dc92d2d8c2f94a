"""Whoowasit? on the screen: the castle, and beside it the clock, the bag and the suspects."""

import math
from collections.abc import Iterator

from pi_controller.art.drawing import Anchor, Item, Shape, place
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.layout import board_and_side, columns, rows, square
from pi_controller.art.lettering import label
from pi_controller.art.motion import Motion
from pi_controller.art.palette import GOLD, INK, ROOM_COLOURS, SOFT_INK, WHITE, lighter
from pi_controller.art.paths import line, rectangle
from pi_controller.art.players import counter
from pi_controller.art.sprites import Sprite, painted, picture
from pi_controller.art.widgets import PALE, PLATE, plate, words
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.games.interface import Moment
from pi_controller.games.plain import screen as plain
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.whoowasit.art.suspects import figure, look_icon, portrait
from pi_controller.games.whoowasit.castle import Suspect
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.screen.castle import castle, scenes
from pi_controller.games.whoowasit.state import NIGHTFALL

_LAST_HOUR = "17:00"
_ROOM_FOR_A_WORD = 100

_TURN_SECONDS = 0.9
_FEWEST_CLUE_PLACES = 4
_CLUE_WIDTH = 96


class Screen(plain.Screen[WhoowasitPublic]):
    def sprites(self, moment: Moment[WhoowasitPublic], box: Box) -> Iterator[Sprite]:
        public, labels, aids = moment.told or moment.public, self.labels, self.memory_aids
        main, side = board_and_side(box)
        yield from castle(public, labels, main, self.motion, aids=aids)
        yield from scenes(replace(moment, public=public), labels, main, self.motion)
        heading, bag, line_up, told = rows(side, 60, 60, None, 122, gap=8)
        clock, turn = columns(heading, 176, None, gap=8)
        yield from _clock(public, clock)
        yield from _turn(public, labels, turn)
        yield from _bag(public, labels, bag)
        yield from _suspects(public, labels, line_up, self.motion, aids=aids)
        yield from _clues(public, labels, told, aids=aids)


def _clock(public: WhoowasitPublic, box: Box) -> Iterator[Sprite]:
    face, time = columns(box.inset(6), 48, None, gap=4)
    yield plate(box, PLATE)
    yield picture(face, icon, "mantelpiece-clock")
    hour, minutes = public.clock.split(":")
    yield words(
        time, f"{int(hour) % 12 or 12}:{minutes}", 40, GOLD if public.clock >= _LAST_HOUR else WHITE
    )


def _turn(public: WhoowasitPublic, labels: Labels, box: Box) -> Iterator[Sprite]:
    yield plate(box, PLATE)
    if public.turn is None:
        yield words(box.inset(6), labels("whoowasit.level", level=public.level), 30, WHITE)
        return
    badge, name, die = columns(box.inset(6), 48, None, 48, gap=4)
    yield picture(badge, counter, public.turn)
    yield words(name, labels.button(public.turn), 30, WHITE)
    if public.roll:
        yield picture(die, die_face, CASTLE, public.roll, labels)


def _bag(public: WhoowasitPublic, labels: Labels, box: Box) -> Iterator[Sprite]:
    cat, held = columns(box.inset(6), 48, None)
    things = [*public.cat, *["key"] * public.keys]
    yield plate(box)
    yield picture(cat, icon, "cat")
    width = min(48, held.width / max(1, len(things)))
    text, *cells = columns(held, None, *[width] * len(things), gap=0)
    if text.width > _ROOM_FOR_A_WORD:
        carries = labels("whoowasit.carries" if things else "whoowasit.carries_nothing")
        yield words(text, carries, 28, anchor=Anchor.START)
    for thing, cell in zip(things, cells, strict=True):
        yield picture(cell, icon, thing)


def _suspects(
    public: WhoowasitPublic, labels: Labels, box: Box, motion: Motion, *, aids: bool
) -> Iterator[Sprite]:
    cast = [suspect for suspect in public.castle.suspects if suspect.name in public.cast]
    telling = aids or public.outcome is not None
    for suspect, cell in zip(cast, box.cells(math.ceil(len(cast) / 2), 2), strict=False):
        cleared = telling and suspect.name not in public.face_up
        was_cleared, progress = motion.follow(("suspect", suspect.name), cleared, _TURN_SECONDS)
        name = labels.word("whoowasit.suspect", suspect.name)
        if cleared if progress > 0.5 else was_cleared:
            tile = painted(cell.inset(1.5), _paint_back, suspect, name)
        else:
            thief = telling and public.face_up == (suspect.name,)
            name = labels("whoowasit.thief") if thief else name
            tile = painted(cell.inset(1.5), _paint_front, suspect, name, thief)
        yield tile.turned(abs(2 * progress - 1))


def _clues(public: WhoowasitPublic, labels: Labels, box: Box, *, aids: bool) -> Iterator[Sprite]:
    yield plate(box)
    if not (aids and public.clues):
        how = labels("whoowasit.feed_for_clues" if aids else "whoowasit.remember_the_clues")
        goal, means = box.inset(12, 20).cells(1, 2)
        yield words(goal, labels("whoowasit.find_by", time=f"{NIGHTFALL // 60 % 12}:00"), 28)
        yield words(means, how, 28, SOFT_INK)
        return
    cells = box.inset(4).cells(max(len(public.clues), _FEWEST_CLUE_PLACES), 1)
    for look, cell in zip(public.clues, cells, strict=False):
        sign, name = rows(cell, None, 50, gap=0)
        yield picture(square(sign), look_icon, look)
        # No wider than a long word, so that two clues never read as one line.
        name = Box.centred(name.centre, min(name.width, _CLUE_WIDTH), name.height)
        yield words(name, labels.word("whoowasit.look", look), 20)


def _paint_front(box: Box, suspect: Suspect, title: str, thief: bool) -> Iterator[Item]:
    body, name = rows(box.inset(0.5, 2), None, 20, gap=2)
    ground = GOLD if thief else lighter(ROOM_COLOURS[suspect.room], 0.35)
    yield Shape(rectangle(box, 8), ground)
    yield place(figure(suspect), body)
    yield label(title, name, INK)


def _paint_back(box: Box, suspect: Suspect, title: str) -> Iterator[Item]:
    body, name = rows(box.inset(0.5, 2), None, 20, gap=2)
    head = square(body).inset(8)
    a, b, c, d = head.inset(4).corners
    yield Shape(rectangle(box, 8), PLATE)
    yield place(portrait(suspect), head)
    yield Shape(rectangle(box, 8), PLATE + "a0")
    yield Shape(line(a, c) + line(b, d), stroke=PALE, width=6)
    yield label(title, name, PALE)
