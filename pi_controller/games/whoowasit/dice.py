"""The castle die says how many rooms to walk, or wakes the ghost."""

from typing import Final

from pi_controller.core import controls
from pi_controller.core.dice import Die
from pi_controller.core.lines import say

CASTLE: Final = Die(
    name="castle",
    sides=controls.DICE["castle"],
    how_to_key=say("table.key_castle"),
    keys={"ghost": 10},
    names={"ghost": say("table.choice_face", face="ghost")},
    colour="#7fd0f2",
    stickers={"ghost": "#ffffff"},
)
DICE: Final = (CASTLE,)
