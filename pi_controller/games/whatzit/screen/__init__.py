"""Whatzit? on the screen: the track or the puzzle, and beside it the round and the players."""

import math
from collections.abc import Iterator

from pi_controller.art.buttons import button_face
from pi_controller.art.drawing import Anchor, Item, Shape
from pi_controller.art.font import missing
from pi_controller.art.geometry import Box, polar
from pi_controller.art.icons import icon
from pi_controller.art.layout import board_and_side, columns, rows, square
from pi_controller.art.lettering import label
from pi_controller.art.motion import Motion, confetti
from pi_controller.art.palette import GOLD, INK, RED, WHITE, lighter
from pi_controller.art.paths import circle, line
from pi_controller.art.sprites import Sprite, painted, picture
from pi_controller.art.widgets import plate, words
from pi_controller.core.controls import BUZZERS, button_for
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.games.interface import HURRY_SECONDS, Moment
from pi_controller.games.plain import screen as plain
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.whatzit.art.faces import face_marks
from pi_controller.games.whatzit.art.rebus.proof import drawn_text, warn_of_lacking_signs
from pi_controller.games.whatzit.cards import Card, load_every_card
from pi_controller.games.whatzit.cards.card import NUDGE
from pi_controller.games.whatzit.dice import BY_NAME
from pi_controller.games.whatzit.public import WhatzitPublic
from pi_controller.games.whatzit.screen import bookends, cards, typed
from pi_controller.games.whatzit.screen.race import players, track
from pi_controller.games.whatzit.settings import Sections
from pi_controller.games.whatzit.track import QUICK_TRACKS

_HOW_TO_PLAY = {
    "whatzit.how_roll": "puzzle-piece",
    "whatzit.how_buzz": "light-bulb",
    "whatzit.how_race": "trophy",
}

_RING_THICKNESS = 24
_RING_STEPS = 90


class Screen(plain.Screen[WhatzitPublic]):
    def __init__(
        self, sections: Sections, labels: Labels, motion: Motion, *, memory_aids: bool
    ) -> None:
        super().__init__(sections, labels, motion, memory_aids=memory_aids)
        self.cards = {card.number: card for card in load_every_card(sections.cards)}
        if sections.cards.files:
            for card in self.cards.values():
                warn_of_lacking_signs(card)

    def sprites(self, moment: Moment[WhatzitPublic], box: Box) -> Iterator[Sprite]:
        public, labels = moment.public, self.labels
        card = self.cards.get(public.card or 0)
        main, side = board_and_side(box)
        # It is made in every frame, so that it sees the win happen.
        stars = list(confetti(bookends.sky(box), self.motion, won=bool(public.winner)))
        if public.waiting == "join":
            yield from bookends.lobby(public, labels, main)
            yield plate(side)
            yield from self._how_to_play(side.inset(14))
        elif public.winner:
            yield from bookends.ending(moment, card, stars, labels, box)
        else:
            yield from self._race(moment, card, main, side)

    def _race(
        self, moment: Moment[WhatzitPublic], card: Card | None, main: Box, side: Box
    ) -> Iterator[Sprite]:
        public, labels = moment.public, self.labels
        # They can be checked until the next throw, which is as long as undo can overrule them.
        if public.typed and (public.waiting in ("verdict", "reward") or not public.dice):
            main, foot = rows(main, None, typed.height_of(public.typed))
            yield from typed.guesses(public.typed, foot)
        top, seats = rows(side, None, 222)
        yield from players(public, labels, seats)
        if public.shown:
            yield from self._puzzle(moment, card, main)
            if card and public.checking:
                yield plate(top)
                yield from cards.answered(card, top.inset(12))
            else:
                yield from self._countdown(moment, top)
            return
        yield from track(public, labels, main, self.motion)
        if public.waiting == "reward":
            height = 100 * len(public.rewards) + 30
            yield from self._rewards(moment, Box.centred(main.centre, 600, height))
        yield plate(top)
        if public.waiting == "reveal":
            heading, rest = rows(top.inset(12), 56, None, gap=4)
            yield from self._round(public, heading)
            # A bot or a phone needs no code, and anyone else could scan it.
            with_code = None if public.moderator in (None, *moment.bots, *moment.phones) else card
            if public.counts_in and not moment.paused:
                yield from cards.count_in(moment.seconds_left or 1, labels, rest)
            else:
                yield from cards.face_down(public, with_code, labels, rest)
        elif told := self.cards.get(public.told or 0):
            yield from cards.answered(told, top.inset(12))
        else:
            yield from self._how_to_play(top.inset(14))

    def next_moments(self, moment: Moment[WhatzitPublic]) -> Iterator[Moment[WhatzitPublic]]:
        public = moment.public
        if public.waiting == "join":
            for each in public.track, *QUICK_TRACKS.values():
                yield replace(moment, public=replace(public, waiting="first_roll", track=each))
        elif public.waiting == "reveal":
            face_up = replace(public, waiting="guess", shown=True, counts_in=False)
            yield replace(moment, public=face_up, seconds_left=math.ceil(public.timer_seconds))
        elif public.shown:
            yield replace(moment, seconds_left=max(0, (moment.seconds_left or 0) - 1))
            yield replace(moment, public=replace(public, hints=min(public.hints + 1, NUDGE)))
            told = replace(public, waiting="roll", shown=False, told=public.card)
            yield replace(moment, public=told)

    def _puzzle(
        self, moment: Moment[WhatzitPublic], card: Card | None, box: Box
    ) -> Iterator[Sprite]:
        if moment.paused:
            yield cards.covered(self.labels, box)
            return
        if moment.typist and moment.typist.line is not None:
            box, foot = rows(box, None, 116)
            yield from typed.line(moment.typist, self.labels, foot)
        if card and missing(drawn_text(card)):
            box, foot = rows(box, None, 48)
            yield plate(foot)
            yield words(
                foot.inset(8, 4), self.labels("whatzit.lacks_a_sign", number=card.number), 26
            )
        if card and (hints := moment.public.hints):
            box, foot = rows(box, None, 116 if hints >= NUDGE else 64)
            yield from cards.hints(card, hints, self.labels, foot)
        yield cards.face_up(card, self.labels, box)

    def _how_to_play(self, box: Box) -> Iterator[Sprite]:
        cells = box.cells(1, len(_HOW_TO_PLAY))
        for (step, icon_name), row in zip(_HOW_TO_PLAY.items(), cells, strict=True):
            left, right = columns(row.inset(0, 6), 84, None, gap=16)
            yield picture(left, icon, icon_name)
            yield words(right, self.labels(step), 32, anchor=Anchor.START)

    def _round(self, public: WhatzitPublic, box: Box) -> Iterator[Sprite]:
        name, *places = columns(box, None, *[box.height] * len(public.dice), gap=6)
        kind = "whatzit.wicked_card" if public.deck == "wicked" else "whatzit.regular_card"
        yield words(name, self.labels(kind, number=public.card or ""), 36, INK, Anchor.START)
        for (die, face), place in zip(public.dice.items(), places, strict=True):
            yield picture(place, die_face, BY_NAME[die], face, self.labels, face_marks)

    def _countdown(self, moment: Moment[WhatzitPublic], box: Box) -> Iterator[Sprite]:
        heading, dial = rows(box.inset(12), 56, None, gap=4)
        left = moment.seconds_left or 0
        yield plate(box)
        yield from self._round(moment.public, heading)
        typist = moment.typist
        if (
            typist
            and typist.is_invited
            and typist.line is None
            and typist.player not in moment.bots
        ):
            dial, beside = columns(dial, None, None)
            yield words(beside, self.labels("whatzit.space_to_type", player=typist.player), 26)
        if moment.public.time_up:
            yield words(dial, self.labels("whatzit.time_is_up"), 64, RED)
        else:
            colour = RED if left <= HURRY_SECONDS else INK
            yield painted(square(dial), _paint_countdown, left, moment.public.timer_seconds, colour)

    def _rewards(self, moment: Moment[WhatzitPublic], box: Box) -> Iterator[Sprite]:
        public = moment.public
        stand_ins = {meant: seat for seat, meant in moment.offered.items() if seat in BUZZERS}
        yield plate(box, WHITE, GOLD)
        cells = box.inset(15).cells(1, len(public.rewards))
        for offer, row in zip(public.rewards, cells, strict=True):
            button = button_for(offer.number)
            face, text = columns(row.inset(6), row.height - 12, None, gap=16)
            goal = "circle" if offer.space >= public.track.circle else "space"
            offered = self.labels(f"whatzit.{offer.name}_to_{goal}", space=offer.space)
            if moment.board == "screen" and button not in stand_ins:
                # A keyboard has the number, but not the animal.
                yield plate(face, WHITE, INK).aimed(button)
                yield words(face.inset(8), str(offer.number), 60).aimed(button)
            else:
                yield picture(face, button_face, stand_ins.get(button, button)).aimed(button)
            yield words(text, offered, 40, anchor=Anchor.START).aimed(button)


def _paint_countdown(box: Box, left: int, whole: float, colour: str) -> Iterator[Item]:
    """The seconds left, in a ring that drains."""
    radius = (min(box.width, box.height) - _RING_THICKNESS) / 2 - 2
    sweep = 360 * min(1, left / whole)
    arc = (
        polar(box.centre, radius, -90 - sweep * step / _RING_STEPS)
        for step in range(_RING_STEPS + 1)
    )
    yield Shape(circle(box.centre, radius), WHITE, lighter(colour, 0.85), _RING_THICKNESS)
    yield Shape(line(*arc), stroke=colour, width=_RING_THICKNESS)
    yield label(str(left), Box.centred(box.centre, radius * 1.4, radius * 1.1), colour)
