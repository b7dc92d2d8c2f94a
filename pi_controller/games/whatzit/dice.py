"""The white die says how far to move, and the black die who may guess."""

from typing import Final

from pi_controller.core import controls
from pi_controller.core.dice import Die
from pi_controller.core.lines import say

WHITE: Final = Die(
    name="white", sides=controls.DICE["white"], how_to_key=say("table.key_white"), shades=("light",)
)
BLACK: Final = Die(
    name="black",
    sides=controls.DICE["black"],
    how_to_key=say("table.key_black"),
    keys={"solo": 7, "all": 8, "duel": 9},
    names={face: say("table.choice_face", face=face) for face in ("solo", "all", "duel")},
    colour="#2e2345",
    shades=("dark",),
    stickers={"solo": "#30d0e8", "all": "#f050c0", "duel": "#602890"},
)
DICE: Final = (WHITE, BLACK)
BY_NAME: Final = {die.name: die for die in DICE}
