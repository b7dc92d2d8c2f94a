"""All that the game brings to the table. mypy checks each part that is listed here."""

from pi_controller.games.parts import Parts
from pi_controller.games.plain.seats import Seats

from .art.poster import poster
from .dice import DICE
from .game import State, load
from .hints import Hints
from .kit import kit
from .public import LadderPublic
from .screen import Screen
from .settings import Sections

PARTS = Parts[Sections, State, LadderPublic, Seats[LadderPublic]](
    load=load, sections=Sections, dice=DICE, poster=poster, screen=Screen, hints=Hints, kit=kit
)
