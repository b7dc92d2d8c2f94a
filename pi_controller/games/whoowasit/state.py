"""A game of Whoowasit? as plain data. It is what gets saved, secrets included."""

from enum import StrEnum
from typing import Final, Literal

from msgspec import Struct

from pi_controller.core.chance import Chance
from pi_controller.core.structs import replace
from pi_controller.games.whoowasit.castle import NURSERY, Castle, Level, Pair, Tuning

MOST_PLAYERS: Final = 4

# The castle clock, in minutes after midnight.
NOON: Final = 12 * 60
QUICK_START: Final = 15 * 60
NIGHTFALL: Final = 18 * 60


class Waiting(StrEnum):
    """The input that the game needs next."""

    JOIN = "join"
    ROLL = "roll"
    ROOM = "room"
    ACTION = "action"
    FEED = "feed"
    PANTRY = "pantry"
    OVER = "over"


class Clue(Struct, frozen=True, tag="clue"):
    look: str


class KeyHint(Struct, frozen=True, tag="key"):
    room: str


class Door(Struct, frozen=True, tag="door"):
    between: Pair


# What an animal gives in return for its food.
Gift = Clue | KeyHint | Door


class Secrets(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What was dealt and is still hidden. No lamp, prompt or refusal may depend on it."""

    thief: str = ""
    # The food that each room's animal wants, and the room that hides each food.
    wishes: dict[str, str] = {}
    foods: dict[str, str] = {}
    # The rooms that hide a key. The blacksmith's is in the anvil.
    keys: tuple[str, ...] = ()
    anvil_tries: int = 0
    # Whichever animal is fed gives the first of these that is still of use.
    gifts: tuple[Gift, ...] = ()


class BeforeRoll(Struct, frozen=True):
    """All that a roll can change, kept for undo."""

    pieces: dict[str, str]
    ghost: str | None
    roll: str | None
    just_played: str | None


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    castle: Castle
    level: Level = "easy"
    guided: bool = True
    young_child: bool = False
    quick: bool = False
    chance: Chance
    secrets: Secrets = Secrets()
    # Those of the last games, who are not picked again so soon.
    past_thieves: tuple[str, ...] = ()

    waiting: Waiting = Waiting.JOIN
    players: tuple[str, ...] = ()
    # Those who have left, each with the room in which they stood, if the table follows pieces.
    away: dict[str, str | None] = {}
    # The game as it was before anyone left, until the next move.
    interrupted: "State | None" = None
    # Those who joined in mid-game, until they have had a turn.
    latecomers: tuple[str, ...] = ()
    turn: str | None = None
    just_played: str | None = None
    turns_played: int = 0
    # The fairy has granted an extra turn, which comes next.
    plays_again: bool = False
    # This is that extra turn, which costs no time.
    free_turn: bool = False
    minutes: int = NOON
    # The last hour at which the wizard has come. Time that he steals can get ahead of it.
    hour_struck: int = NOON // 60
    outcome: Literal["won", "lost"] | None = None
    thief_is_named: bool = False

    # A piece stays where its turn began until an action is pressed. Classic play tracks none.
    pieces: dict[str, str] = {}
    ghost: str | None = None
    open_doors: tuple[Pair, ...] = ()
    roll: str | None = None
    reachable: tuple[str, ...] = ()
    room: str | None = None
    undoable: tuple[BeforeRoll, ...] = ()

    cat: tuple[str, ...] = ()
    pantry: tuple[str, ...] = ()
    keys: int = 0

    # In a quick game, the few who were ever suspected.
    cast: tuple[str, ...] = ()
    suspects: tuple[str, ...] = ()
    # Those whom the last action ruled out. The players have until the next turn to find them.
    just_cleared: tuple[str, ...] = ()
    clues: tuple[str, ...] = ()
    wishes: dict[str, str] = {}
    # The rooms whose animals have not been spoken to, although their wishes are known.
    unmet: tuple[str, ...] = ()
    key_hints: tuple[str, ...] = ()
    food_hints: dict[str, str] = {}
    searched: tuple[str, ...] = ()
    emptied: tuple[str, ...] = ()
    # What each fed animal gave, by room. None is a plain thank-you.
    fed: dict[str, Gift | None] = {}

    def set_out(self) -> "State":
        """This state with the pieces, the ghost and the suspects in their starting places."""
        return replace(
            self,
            pieces=dict.fromkeys(self.players, NURSERY) if self.guided else {},
            ghost=self.castle.ghost_loop[0] if self.guided else None,
            suspects=tuple(suspect.name for suspect in self.castle.suspects),
        )

    @property
    def tuning(self) -> Tuning:
        return self.castle.tuning(self.level)

    @property
    def player(self) -> str:
        assert self.turn is not None, "play has not begun"
        return self.turn

    @property
    def here(self) -> str:
        """The room pressed in this turn."""
        assert self.room is not None, "no room has been pressed"
        return self.room

    @property
    def turn_opens_with(self) -> Waiting:
        return Waiting.ROLL if self.guided else Waiting.ROOM

    @property
    def has_met_the_animal(self) -> bool:
        return self.here in self.wishes and self.here not in self.unmet

    @property
    def new_clue(self) -> str | None:
        """The one that the last action brought. A wrong chest's owner fits every clue."""
        cleared = (s for s in self.castle.suspects if s.name in self.just_cleared)
        is_new = self.clues and any(not suspect.has(self.clues[-1]) for suspect in cleared)
        return self.clues[-1] if is_new else None

    @property
    def chests(self) -> dict[str, str]:
        """The room of each suspect who has not been ruled out."""
        return {s.name: s.room for s in self.castle.suspects if s.name in self.suspects}
