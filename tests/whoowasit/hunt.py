"""A game on the bare engine, driven as players would, with a known deal and no surprises."""

import pytest

from pi_controller.core.chance import Chance
from pi_controller.core.errors import Refused
from pi_controller.core.structs import replace
from pi_controller.games.interface import Choose, Press, Roll
from pi_controller.games.whoowasit.castle import LEVELS
from pi_controller.games.whoowasit.state import Clue, Door, KeyHint, Secrets
from tests.whoowasit.teams import GAME

# The cook is a short woman with a hat, a cape, glasses and white shoes.
DEAL = Secrets(
    thief="cook",
    wishes={"armory": "pear", "chapel": "nuts", "courtyard": "apple", "kitchen": "bread"},
    foods={"pear": "armory", "nuts": "chapel", "apple": "chapel", "bread": "courtyard"},
    keys=("stable", "blacksmith"),
    anvil_tries=3,
    gifts=(Clue("hat"), KeyHint("stable"), Door(("chapel", "hall"))),
)
CALM = {"ghost_chance": 0.0, "fairy_chance": 0.0, "wizard_chance": 0.0}


def retuned(castle, **tuning):
    return replace(castle, **{level: replace(castle.tuning(level), **tuning) for level in LEVELS})


class Hunt:
    """Public fields read as attributes: `hunt.waiting`, `hunt.pieces`."""

    def __init__(self, seed=1, game=GAME, **choices):
        self.game = game
        self._take(game.new(Chance(seed), choices, None))

    @classmethod
    def begun(cls, players=("p1", "p2"), seed=1, **choices):
        hunt = cls(seed, **choices)
        hunt.press(*players, "yes")
        hunt.arrange(secrets=DEAL)
        hunt.tune(**CALM)
        return hunt

    def __getattr__(self, field):
        return getattr(self.view.public, field)

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def lit(self):
        return set(self.view.lamps)

    def heard(self, name):
        """The slot values of each line of this name in the last thing said."""
        return [line.values for line in self.said if line.name == f"whoowasit.{name}"]

    def arrange(self, **fields):
        self.state = replace(self.state, **fields)

    def hide(self, **secrets):
        self.arrange(secrets=replace(self.state.secrets, **secrets))

    def tune(self, **tuning):
        self.arrange(castle=retuned(self.state.castle, **tuning))

    def place(self, player, room):
        self.arrange(pieces=self.state.pieces | {player: room})

    def set_clock(self, hour, minutes):
        self.arrange(minutes=hour * 60 + minutes, hour_struck=hour)

    def press(self, *buttons):
        for button in buttons:
            self.play(Press(button))

    def roll(self, *faces, final=False):
        for face in faces:
            self.play(Roll("castle", str(face), final))

    def choose(self, option, value):
        self.play(Choose(option, value))

    def visit(self, room, *actions):
        """A turn for a player who happens to stand in this room."""
        if self.state.guided:
            self.place(self.state.turn, room)
            self.roll(1)
        self.press(room, *actions)

    def refusal(self, event):
        with pytest.raises(Refused) as refused:
            self.play(Press(event) if isinstance(event, str) else event)
        return refused.value.reason.name.removeprefix("whoowasit.")

    def play(self, event):
        self._take(self.game.step(self.state, event))

    def _take(self, step):
        self.state, self.said, self.story = step.state, step.said, step.story
        self.stills = step.stills
