from pi_controller.games.interface import Moment
from pi_controller.games.plain import hints as plain

from .dice import RUNG
from .public import LadderPublic


class Hints(plain.Hints[LadderPublic]):
    def over(self, public: LadderPublic) -> plain.Advice:
        news = self.labels("ladder.hint_top", player=public.turn or "")
        return plain.Advice(news, super().over(public).steps)

    def dice_in_use(self, moment: Moment[LadderPublic]) -> tuple[str, ...]:
        return (RUNG.name,)
