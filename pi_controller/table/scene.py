"""How the table looks at one moment, and how it answers an input."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeAlias

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, ROOMS, Board, Glow, Lamps, Phones, Tints
from pi_controller.core.lines import Line, Lines
from pi_controller.games.interface import Moment, Public, Typist

# Each button that can be picked, and what it is called.
Choices: TypeAlias = Mapping[str, Line]
# Every build has these.
NEVER_PICKED = ("yes", "no", "menu")

_BANNER = "PLAY    "


class Mode(Enum):
    """`modes.py` says what each is, and what leads from one to another."""

    PLAY = "play"
    MENU = "menu"
    ROUTINE = "routine"
    ATTRACT = "attract"
    STANDBY = "standby"
    OFF = "off"


class Scene(Struct, frozen=True, kw_only=True):
    """All that lamps, digits, music and screen are drawn from. It holds no secret.

    A puzzle may be shown only in `Mode.PLAY`, and not while the timer is `paused`.
    `waits_for_yes` means that the table has borrowed `yes` to restart a paused timer.
    """

    mode: Mode
    lamps: Lamps = {}
    tints: Tints = {}
    music: tuple[str, ...] = ()
    digits: str = ""
    prompt: Lines = ()
    public: Public | None = None
    dice: tuple[str, ...] = ()
    seconds_left: int | None = None
    countdown_key: int = 0
    paused: bool = False
    waits_for_yes: bool = False
    board: Board = "printed"
    best: int | None = None
    turn: int = 0
    page: str | None = None
    entries: dict[str, Line] = {}
    in_force: tuple[str, ...] = ()
    # The players whom the page marks, such as those who have joined.
    marked: tuple[str, ...] = ()
    # The buttons that the game would take now, lit or not.
    accepted: tuple[str, ...] = ()
    # What `next` steps through, with the name of each, and where it has got to.
    choices: Choices = {}
    picked: str | None = None
    # The buttons that stand for others just now, as in {"p1": "kitchen"}: buzzers, or `yes`.
    offered: dict[str, str] = {}
    # The game that each button of the page opens.
    games: dict[str, str] = {}
    typist: Typist | None = None
    # None while they are off.
    phones: Phones | None = None
    # While they are on: the seats whose phones would be sent an answer.
    confidants: tuple[str, ...] = ()
    # The daemon adds these: who speaks which line, and the game as far as it has been told.
    voice: str = ""
    saying: str = ""
    told: Public | None = None

    @property
    def running_timer(self) -> int | None:
        """The key of the countdown that is running."""
        return None if self.seconds_left is None or self.paused else self.countdown_key

    @property
    def is_short_of_the_end(self) -> bool:
        """Whether the game is over, and the voice has yet to get there."""
        return bool(self.told and self.public and self.public.waiting == "over")

    @property
    def is_a_story(self) -> bool:
        """The table asks nothing then, and invites no move, since that would cut it short."""
        return self.mode is Mode.PLAY and not self.prompt and "repeat" in self.lamps

    @property
    def is_open_to_phones(self) -> bool:
        """Whether the screen shows the code. It does so whenever no game is being played."""
        if self.phones is None or self.mode in (Mode.ROUTINE, Mode.OFF):
            return False
        return self.mode is not Mode.PLAY or bool(self.public and self.public.waiting == "join")

    def moment(self, bots: tuple[str, ...] = ()) -> Moment[Any]:
        """What the game in play gets to see of it."""
        assert self.public is not None
        return Moment(
            public=self.public,
            lamps=self.lamps,
            digits=self.digits,
            dice=self.dice,
            seconds_left=self.seconds_left,
            paused=self.paused,
            board=self.board,
            best=self.best,
            offered=self.offered,
            bots=bots,
            phones=self.phones.awake if self.phones else frozenset(),
            typist=self.typist,
            voice=self.voice,
            saying=self.saying,
            told=self.told if self.told and self.told.game == self.public.game else None,
        )


class Cut(Enum):
    """How much of the speech under way an input cuts short. A clue lasts until the game's end."""

    NOTHING = "nothing"
    PROMPTS = "prompts"
    NEWS = "news"
    EVERYTHING = "everything"


class Cue(Struct, frozen=True):
    """What goes with a line: that it is part of a story, or how the game looks as it is said."""

    line: Line
    is_story: bool = False
    told: Public | None = None
    then_pause: bool = False


class Reply(Struct, frozen=True):
    """`effect` sounds at once. After a reply that `moved` anything, `said` waits for the save."""

    said: Lines = ()
    effect: str | None = None
    cut: Cut = Cut.NOTHING
    turn: int = 0
    moved: bool = False
    cues: tuple[Cue, ...] = ()


def attract_scene(frame: int) -> Scene:
    """Lights chase round the rooms and the buzzers while a word crosses the digits."""
    lit = ROOMS[frame % 5], ROOMS[frame % 5 + 5], BUZZERS[frame % len(BUZZERS)]
    start = max(0, frame % 12 - 4)
    return Scene(
        mode=Mode.ATTRACT,
        lamps=dict.fromkeys(lit, Glow.STEADY),
        digits=(_BANNER * 2)[start : start + 4],
    )
