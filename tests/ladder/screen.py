from collections.abc import Iterator

from pi_controller.art.geometry import Box
from pi_controller.art.layout import rows
from pi_controller.art.players import pawn
from pi_controller.art.sprites import Sprite, picture
from pi_controller.art.widgets import plate, words
from pi_controller.games.interface import Moment
from pi_controller.games.plain import screen as plain

from .public import LadderPublic


class Screen(plain.Screen[LadderPublic]):
    def sprites(self, moment: Moment[LadderPublic], box: Box) -> Iterator[Sprite]:
        public = moment.public
        goal, ladder = rows(box.inset(20), 50, None)
        yield plate(box)
        yield words(goal, self.labels("ladder.goal", rungs=public.top), 40)
        lanes = ladder.cells(len(public.heights) or 1, 1)
        for (seat, height), lane in zip(public.heights.items(), lanes, strict=False):
            yield picture(lane.cells(1, public.top + 1)[public.top - height], pawn, seat)
