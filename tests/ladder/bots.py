import random

from pi_controller.games.interface import Press, Roll

from .dice import RUNG


class Climber:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def move(self, public):
        if public.waiting == "join":
            return Press("yes" if public.heights else "p1")
        return Roll(RUNG.name, self._random.choice(RUNG.sides))
