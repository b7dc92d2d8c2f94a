from pi_controller.games.plain import hints as plain

from .dice import RUNG


class Hints(plain.Hints):
    def over(self, public):
        news = self.labels("ladder.hint_top", player=public.turn)
        return plain.Advice(news, super().over(public).steps)

    def dice_in_use(self, moment):
        return (RUNG.name,)
