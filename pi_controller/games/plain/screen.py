"""A game's share of the screen: all of it but the captions."""

from collections.abc import Iterable, Iterator
from typing import Generic

from msgspec import Struct

from pi_controller.art.geometry import Box
from pi_controller.art.layout import rows
from pi_controller.art.motion import Motion
from pi_controller.art.players import pawn
from pi_controller.art.sprites import Sprite, picture
from pi_controller.art.widgets import plate, words
from pi_controller.core.labels import Labels
from pi_controller.games.interface import Moment, P


class Screen(Generic[P]):
    def __init__(
        self, sections: Struct, labels: Labels, motion: Motion, *, memory_aids: bool
    ) -> None:
        self.labels = labels
        self.motion = motion
        # Whether to show what the players would otherwise have to remember.
        self.memory_aids = memory_aids

    def sprites(self, moment: Moment[P], box: Box) -> Iterator[Sprite]:
        """The plain screen has the table's digits, and whose turn it is."""
        digits, figure, name = rows(box.inset(30), None, 180, 60)
        yield plate(box)
        yield words(digits, moment.digits, 200)
        if turn := moment.public.turn:
            yield picture(figure, pawn, turn)
            yield words(name, self.labels.button(turn), 48)

    def next_moments(self, moment: Moment[P]) -> Iterable[Moment[P]]:
        """Those that may follow and are slow to paint. They are painted while nothing moves."""
        return ()
