"""Whoowasit? on the screen: the castle, and beside it the clock, the bag and the suspects."""

from collections.abc import Iterator

from pi_controller.art.drawing import Anchor
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.layout import board_and_side, columns, rows
from pi_controller.art.palette import GOLD, WHITE
from pi_controller.art.players import counter
from pi_controller.art.sprites import Sprite, picture
from pi_controller.art.widgets import PLATE, plate, words
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.games.interface import Moment
from pi_controller.games.plain import screen as plain
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.screen.castle import castle
from pi_controller.games.whoowasit.screen.scenes import scenes
from pi_controller.games.whoowasit.screen.suspects import clues, suspects

_LAST_HOUR = "17:00"
_ROOM_FOR_A_WORD = 100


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
        yield from suspects(public, labels, line_up, self.motion, aids=aids)
        yield from clues(public, labels, told, aids=aids)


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
    text, *places = columns(held, None, *[width] * len(things), gap=0)
    if text.width > _ROOM_FOR_A_WORD:
        carries = labels("whoowasit.carries" if things else "whoowasit.carries_nothing")
        yield words(text, carries, 28, anchor=Anchor.START)
    for thing, place in zip(things, places, strict=True):
        yield picture(place, icon, thing)
