import random

from pi_controller.games.interface import Move, Press, Public, Roll

from .dice import RUNG
from .public import LadderPublic


class Climber:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def move(self, public: Public) -> Move:
        assert isinstance(public, LadderPublic)
        if public.waiting == "join":
            return Press("yes" if public.heights else "p1")
        return Roll(RUNG.name, self._random.choice(RUNG.sides))
