"""Waits for the dice to settle, and tells those just thrown from those that were already there."""

import math
import statistics

import numpy as np
from msgspec import Struct

from pi_controller.core.structs import replace
from pi_controller.vision import SeenDie, Shade, boxes, change
from pi_controller.vision.boxes import Floats, Picture
from pi_controller.vision.cameras import Frame
from pi_controller.vision.change import Landings
from pi_controller.vision.reader import Reader

STILL_SECONDS = 0.5
# If something else in view never stops moving, the dice alone must keep still for this long.
RESTLESS_SECONDS = 2.0

# A die that shows the same number within this many widths of where it lay was only nudged.
_NUDGE = 1.0
_MOST_REMEMBERED = 32
# A die's box is up to 1.4 times as wide when it lies askew, and a pair of dice may differ.
_MOST_CHANGE_OF_WIDTH = 2.0


class Rest(Struct, frozen=True):
    """The dice, and the pictures from both ends of the time for which they lay still."""

    dice: list[SeenDie]
    earlier: Picture
    later: Picture


class Settling:
    """Waits for the dice to lie still. The networks run only then, so waiting costs little."""

    def __init__(self, reader: Reader, first: Frame) -> None:
        self._reader = reader
        self._still_since = self._restless_since = first
        self._thumbnail = change.thumbnail(first.picture)
        self._reported = True

    def see(self, frame: Frame) -> Rest | None:
        """Tells once each time that the tray comes to rest."""
        # Against the start of the stillness and not the last frame, or a slow slide would pass.
        thumbnail = change.thumbnail(frame.picture)
        if change.anything_moved(self._thumbnail, thumbnail):
            if self._reported:
                self._restless_since = frame
            self._still_since, self._thumbnail, self._reported = frame, thumbnail, False
        if self._reported:
            return None
        if frame.at - self._still_since.at >= STILL_SECONDS:
            self._reported = True
            return self._agreed(self._still_since.picture, frame.picture)
        if frame.at - self._restless_since.at >= RESTLESS_SECONDS:
            earlier, self._restless_since = self._restless_since, frame
            rest = self._agreed(earlier.picture, frame.picture)
            if not any(change.die_changed(die, rest.earlier, rest.later) for die in rest.dice):
                return rest
        return None

    def _agreed(self, earlier: Picture, later: Picture) -> Rest:
        """A number stands only if both pictures give it."""
        before = self._reader.read(earlier)
        dice = [
            die
            if any(old.pips == die.pips and _widths_apart(old, die) < 0.3 for old in before)
            else replace(die, pips=None)
            for die in self._reader.read(later)
        ]
        return Rest(dice, earlier, later)


class _Lying(Struct, frozen=True):
    die: SeenDie
    picture: Picture


class Throws:
    """It remembers the dice through a rest, in case a hand hides them when it next looks."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lying: list[_Lying] = []
        self._watch: tuple[Settling, Landings, Picture] | None = None
        self._usual_width: float | None = None

    def rest(self) -> None:
        """Whatever the next frame shows was not thrown for the roll that is awaited then."""
        self._watch = None

    def see(self, frame: Frame, awaited: int = 1) -> list[SeenDie]:
        """The dice that have just come to rest after a throw, which should be `awaited` many."""
        picture = frame.picture
        if self._watch is None:
            self._remember(self._reader.read(picture), picture, thrown=[])
            self._watch = Settling(self._reader, frame), Landings(picture), picture
            return []
        settling, landings, last_settled = self._watch
        rest = settling.see(frame)
        if rest is None:
            return []
        thrown = [
            die
            for die in rest.dice
            if not any(_is_same(old, die, picture) for old in self._lying)
            # Or else it was there all along, and the reader overlooked it.
            and change.die_changed(die, last_settled, picture)
        ]
        landed = landings.see(picture, self._usual_width)
        thrown = self._by_size(thrown, awaited)
        overlooked = self._overlooked(landed, rest, thrown)[: max(0, awaited - len(thrown))]
        thrown += overlooked
        if widths := [die.width for die in thrown if die.pips]:
            self._usual_width = statistics.mean(widths)
        self._remember(rest.dice + overlooked, picture, thrown)
        self._watch = settling, landings, picture
        return thrown

    def _by_size(self, thrown: list[SeenDie], awaited: int) -> list[SeenDie]:
        """What is far from the size of the last dice gives no number."""
        usual = [die for die in thrown if self._is_usual(die)]
        if len(usual) >= min(awaited, len(thrown)):
            return usual
        # These may be new dice, so the next throw is believed.
        self._usual_width = None
        return [die if die in usual else replace(die, pips=None) for die in thrown]

    def _is_usual(self, die: SeenDie) -> bool:
        smaller, larger = sorted([die.width, self._usual_width or die.width])
        return larger <= smaller * _MOST_CHANGE_OF_WIDTH

    def _overlooked(self, landed: list[Floats], rest: Rest, thrown: list[SeenDie]) -> list[SeenDie]:
        """A closer look at each thing that landed where the reader found nothing."""
        known = [*rest.dice, *(old.die for old in self._lying if old.die.pips)]
        taken = np.array([die.box for die in known], np.float32).reshape(-1, 4)
        # What cannot be made out is taken for the die that is missing, so that it is asked for.
        shade = Shade.DARK if any(die.shade is Shade.LIGHT for die in thrown) else Shade.LIGHT
        found = []
        for place in landed:
            unread = SeenDie(None, shade, tuple(round(float(edge)) for edge in place))
            moving = change.die_changed(unread, rest.earlier, rest.later)
            if not moving and not (boxes.nesting(place, taken) > 0.3).any():
                found.append(self._read_closely(place, rest) or unread)
        return sorted(found, key=lambda die: die.pips is None)

    def _read_closely(self, place: Floats, rest: Rest) -> SeenDie | None:
        if self._usual_width:
            # The place may take in a shadow, or leave out what has the tray's own colour.
            place = boxes.around(boxes.middle(place), np.full(2, self._usual_width))
        first, last = (self._reader.read_at(each, place) for each in (rest.earlier, rest.later))
        return last if first and last and first.pips == last.pips else None

    def _remember(self, dice: list[SeenDie], picture: Picture, thrown: list[SeenDie]) -> None:
        # An unsure reading may be of a die half under a hand, so it displaces nothing.
        covered = [
            old
            for old in self._lying
            if not any(_widths_apart(old.die, die) < _NUDGE / 2 for die in dice if die.pips)
            and not any(old.die.shade is die.shade for die in thrown if die.pips)
            and not change.die_lifted(old.die, old.picture, picture)
        ]
        self._lying = [*(_Lying(die, picture) for die in dice), *covered][:_MOST_REMEMBERED]


def _is_same(old: _Lying, die: SeenDie, picture: Picture) -> bool:
    apart = _widths_apart(old.die, die)
    if die.pips is None and apart < _NUDGE and change.die_obscured(old.die, old.picture, picture):
        return True
    if old.die.pips is None or die.pips is None:
        # With no number to go by, only the very same place will do.
        return apart < _NUDGE / 4
    if old.die.pips == die.pips and old.die.shade is die.shade:
        return apart < _NUDGE
    return apart < _NUDGE / 4 and not change.die_changed(old.die, old.picture, picture)


def _widths_apart(one: SeenDie, other: SeenDie) -> float:
    left, top, right, bottom = (a - b for a, b in zip(one.box, other.box, strict=True))
    return math.hypot(left + right, top + bottom) / 2 / max(1, one.box[2] - one.box[0])
