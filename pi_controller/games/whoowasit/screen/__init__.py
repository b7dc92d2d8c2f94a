"""Whoowasit? on the screen: the lobby, a picture from the story, the line-up, or else the board.

Beside the board are the clock, the bag, the suspects and the clues.
"""

from collections.abc import Iterator

from pi_controller.art.drawing import Anchor
from pi_controller.art.font import text_width
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.layout import board_and_side, columns, rows, square
from pi_controller.art.motion import confetti
from pi_controller.art.palette import GOLD, SOFT_INK, WHITE
from pi_controller.art.players import counter
from pi_controller.art.sprites import Sprite, picture
from pi_controller.art.widgets import PLATE, plate, words
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.games.interface import Moment
from pi_controller.games.plain import screen as plain
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.whoowasit.art.suspects import look_icon
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.names import written_look
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.screen.castle import castle, speaker
from pi_controller.games.whoowasit.screen.line_up import cards, line_up
from pi_controller.games.whoowasit.screen.lobby import lobby
from pi_controller.games.whoowasit.screen.story import lines_after, tableau_for
from pi_controller.games.whoowasit.screen.tableau import seconds_into
from pi_controller.games.whoowasit.state import NIGHTFALL

_LAST_HOUR = NIGHTFALL // 60 - 1
_ROOM_FOR_A_WORD = 100

_FEWEST_CLUE_PLACES = 4
_CLUE_WIDTH = 96
# The shares of a row that a clue may take, in ems: its longest word, and one to spare.
_LEAST_SHARE, _MOST_SHARE = 3.4, 6
_ROLL_CALL = ("few_suspects", "still_suspected", "suspect_is")


class Screen(plain.Screen[WhoowasitPublic]):
    def sprites(self, moment: Moment[WhoowasitPublic], box: Box) -> Iterator[Sprite]:
        public, line = moment.told or moment.public, _line_of(moment)
        # A line that is only being repeated has no still, and does not bring its picture back.
        tableau = tableau_for(line if moment.told else "", public, self.labels)
        seconds = seconds_into(tableau, self.motion)
        if tableau:
            yield from tableau.sprites(box, seconds)
        elif public.waiting == "join":
            yield from lobby(public, self.labels, box)
        elif (public.new_clue and public.waiting != "pantry") or line.startswith(_ROLL_CALL):
            yield from line_up(public, self.labels, box, self.motion, aids=self.memory_aids)
        else:
            yield from self._board(replace(moment, public=public), box)
        yield from confetti(box, self.motion, won=bool(tableau and tableau.confetti))

    def next_moments(self, moment: Moment[WhoowasitPublic]) -> Iterator[Moment[WhoowasitPublic]]:
        public = moment.told or moment.public
        # The board is the slowest to paint, and must be kept while other pictures cover it.
        yield Moment(public=replace(public, waiting="roll", outcome=None, new_clue=None))
        for line, still in lines_after(_line_of(moment), public, moment.public):
            yield Moment(public=still, told=still, saying=f"{public.game}.{line}")
        if public.turn and not public.outcome:
            yield Moment(public=public, saying="whoowasit.suspect_is")

    def _board(self, moment: Moment[WhoowasitPublic], box: Box) -> Iterator[Sprite]:
        public, labels, aids = moment.public, self.labels, self.memory_aids
        main, side = board_and_side(box)
        # While a roll is awaited, a room's button is only a number on the die.
        offered = {} if moment.dice else moment.offered
        yield from castle(public, offered, labels, main, self.motion, aids=aids)
        yield from speaker(moment, main, self.motion)
        heading, bag, suspects, told = rows(side, 60, 60, None, 122, gap=8)
        clock, turn = columns(heading, 176, None, gap=8)
        yield from _clock(public, clock)
        yield from _turn(public, labels, turn)
        yield from _bag(public, labels, bag)
        yield from cards(public, labels, suspects, self.motion, aids=aids)
        yield from _clues(public, labels, told, aids=aids)


def _line_of(moment: Moment[WhoowasitPublic]) -> str:
    return moment.saying.removeprefix("whoowasit.")


def _clock(public: WhoowasitPublic, box: Box) -> Iterator[Sprite]:
    face, time = columns(box.inset(6), 48, None, gap=4)
    yield plate(box, PLATE)
    yield picture(face, icon, "mantelpiece-clock")
    hour, minutes = map(int, public.clock.split(":"))
    yield words(time, f"{hour % 12 or 12}:{minutes:02}", 40, GOLD if hour >= _LAST_HOUR else WHITE)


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


def _clues(public: WhoowasitPublic, labels: Labels, box: Box, *, aids: bool) -> Iterator[Sprite]:
    yield plate(box)
    if not (aids and public.clues):
        how = labels("whoowasit.feed_for_clues" if aids else "whoowasit.remember_the_clues")
        goal, means = box.inset(12, 20).cells(1, 2)
        yield words(goal, labels("whoowasit.find_by", time=f"{NIGHTFALL // 60 % 12}:00"), 28)
        yield words(means, how, 28, SOFT_INK)
        return
    names = [written_look(look, public.castle, labels) for look in public.clues]
    inside = box.inset(4)
    # A word cannot be broken, so a long one takes room from the short ones.
    longest = (max(text_width(word, 1) for word in name.split()) + 1 for name in names)
    needs = [min(max(width, _LEAST_SHARE), _MOST_SHARE) for width in longest]
    needs += [_LEAST_SHARE] * (_FEWEST_CLUE_PLACES - len(needs))
    cells = columns(inside, *(inside.width * need / sum(needs) for need in needs), gap=0)
    for look, text, cell in zip(public.clues, names, cells, strict=False):
        sign, name = rows(cell, None, 50, gap=0)
        yield picture(square(sign), look_icon, look, public.castle)
        # No wider than a long word, so that two clues never read as one line.
        name = Box.centred(name.centre, min(name.width, _CLUE_WIDTH), name.height)
        yield words(name, text, 20)
