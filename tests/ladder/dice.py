from pi_controller.core.dice import Die
from pi_controller.core.lines import say

RUNG = Die(
    # No two games may have a die of one name.
    name="ladder",
    sides=("1", "2", "2", "3", "3", "snake"),
    how_to_key=say("ladder.key_rung"),
    keys={"snake": 10},
    names={"snake": say("ladder.snake")},
    colour="#b6e388",
)
DICE = (RUNG,)
