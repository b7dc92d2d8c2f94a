"""All that the table knows of a game."""

from collections.abc import Mapping
from typing import Generic, Literal, Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from msgspec import Struct

from pi_controller.core.chance import Chance
from pi_controller.core.controls import Board, Lamps, Tints
from pi_controller.core.labels import Labels
from pi_controller.core.language import ENGLISH, Language
from pi_controller.core.lines import Line, Lines

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)

# For this many turns of a game, prompts also explain how to roll, move or ask for help.
TURNS_TO_LEARN = 3
# In a timer's last seconds, its sound and its picture urge the players on.
HURRY_SECONDS = 5


class Press(Struct, frozen=True):
    button: str


class Roll(Struct, frozen=True):
    """`final` marks the controller's own roll, which undo must never take back."""

    die: str
    face: str
    final: bool = False


class TimeUp(Struct, frozen=True):
    """The countdown with this key reached zero, or its `halfway` mark if it asked for that."""

    key: int
    halfway: bool = False


class Choose(Struct, frozen=True):
    """An option was changed in the menu. A game refuses one that must wait for the next game."""

    option: str
    value: str


class Seating(Struct, frozen=True):
    """A change from the menu's Players page. Only a game whose view lists `players` gets one.

    "skip" ends the present turn. "junior" gives a player a junior's cards, or takes them away.
    """

    change: Literal["join", "leave", "skip", "junior"]
    player: str = ""


class Guess(Struct, frozen=True):
    """A typed guess. A game gets one only from a player whom its view lists among `typists`."""

    player: str
    text: str
    # What the table is speaking.
    language: Language = ENGLISH


class Withdraw(Struct, frozen=True):
    """One of the view's `typists` has opened a line to type on, which replaces their buzz."""

    player: str


Input: TypeAlias = Press | Roll | TimeUp | Choose | Seating | Guess | Withdraw


class Step(Struct, Generic[S], frozen=True):
    """The new state, and what came of the input. The table adds the next prompt itself.

    `story` is told first and only once: `repeat` skips it. `stills` may give what was known
    at each line of `said`, so that the screen need show nothing before it is said.
    """

    state: S
    said: Lines = ()
    story: Lines = ()
    stills: tuple["Public", ...] = ()
    # Told in place of `story` at a table that has played the game before.
    short_story: Lines = ()
    # The place in `said` of a line that is followed by a silence, for the players to think in.
    pause_after: int | None = None
    # The first line of `said` keeps the players guessing, so lamps and prompt must not tell.
    suspense: bool = False


class Countdown(Struct, frozen=True):
    """The table starts a timer whenever `key` changes, and shows it on the digits."""

    key: int
    seconds: float
    # The game is told when half of the time has gone, and must then stop asking.
    tells_halfway: bool = False
    # It only counts the players in. It waits for the voice to finish, and no press is late for it.
    leads_in: bool = False


class Public(Struct, frozen=True, kw_only=True):
    """What every player may know. A game adds its own fields, and never a secret.

    It is the console's `table`, and all that bots and the screen get to see.
    """

    game: str
    waiting: str
    turn: str | None

    def knowing_only(self, told: Self) -> Self:
        """What to show if play has come this far while the voice is still at the still `told`."""
        return told


P = TypeVar("P", bound=Public)


class Result(Struct, frozen=True):
    """How a game ended, for the table's records. A team that wins is the one winner "team"."""

    winner: str | None
    # Games of the same kind compete for the lowest score, or for the most points.
    kind: str = ""
    score: int | None = None
    points: int | None = None


class Ask(Struct, frozen=True):
    """The buttons that a prompt asks players to choose among, while no buzzer has a meaning.

    On a table that lacks those buttons, the buzzers stand for them.
    """

    among: tuple[str, ...] = ()
    # Who chooses. Their own buzzer is the last to be used.
    player: str | None = None
    # Those that a lamp or the screen explains with no words, such as a room on the board.
    plain: tuple[str, ...] = ()
    # Those that are seldom wanted, and so are named once and then only to players who hesitate.
    asides: tuple[str, ...] = ()
    # Those that cost too much for one stray press, and so wait for a yes.
    risky: tuple[str, ...] = ()
    # Those that no buzzer stands for, and so the first that `next` comes to.
    by_next: tuple[str, ...] = ()
    # There is one choice, which `yes` takes too.
    by_yes: bool = False
    # An earlier choice that may still be changed, which `no` goes back to.
    earlier: "Ask | None" = None
    # What else can be pressed. Each is said until the players have heard it and chosen.
    tips: Lines = ()


class View(Struct, frozen=True, kw_only=True):
    """How a state looks on the table.

    While `dice` are awaited the table turns `roller`'s buzzer and the number buttons into a
    `Roll`, and lights them. A table with no lamps says `lamps_aloud` after the prompt.
    `choices` gives the order and the names in which `next` offers the buttons that are accepted.
    """

    public: Public
    prompt: Lines
    lamps: Lamps
    digits: str
    turns_played: int
    # What the players are left to work out. `repeat` tells the first, and the menu the second.
    answer: Lines = ()
    answer_in_full: Lines = ()
    # With `patience`, prompts shrink for players who know the way, and `reminders` among them go
    # unsaid. They come back for one who takes more than that many seconds.
    patience: float | None = None
    reminders: Lines = ()
    lamps_aloud: Lines = ()
    dice: tuple[str, ...] = ()
    roller: str | None = None
    # They have just rolled, and need not be told how.
    rolls_again: bool = False
    countdown: Countdown | None = None
    choices: Mapping[str, Line] = {}
    ask: Ask | None = None
    tints: Tints = {}
    # Loops in audio/music that play together: a tune and a room sound at most.
    music: tuple[str, ...] = ()
    # In the order in which they joined, if that matters. None if the game takes no `Seating`.
    players: tuple[str, ...] | None = None
    # None if the game has nothing for juniors.
    juniors: tuple[str, ...] | None = None
    # Once it is over. `kind` is given from the start, so that the best to beat can be told.
    result: Result | None = None
    # The values of options that can be changed where people join, and that "play again" keeps.
    kept: Mapping[str, str] = {}
    # Options that follow the table's. A resumed game gets `Choose` if they differ.
    follows: Mapping[str, str] = {}
    # Only for rules that depend on it. If the table's differs, they get `Choose("board", ...)`.
    board: Board | None = None
    # What to warn players of, once, if the table speaks another language.
    stays_english: Lines = ()
    # Who may type a guess now.
    typists: tuple[str, ...] = ()
    # Whose phones may press a button. Unless it is listed, a buzzer is its own player's, and any
    # other button is for the player whose turn it is, or for all if it is nobody's.
    owners: Mapping[str, tuple[str, ...]] = {}


class Typist(Struct, frozen=True):
    """The player who has the keyboard, or may take it."""

    player: str
    # None until they open it. It is all dots if others are guessing.
    line: str | None = None
    was_wrong: bool = False
    # The table knows of a keyboard, so the screen may name the key that opens the line.
    is_invited: bool = False


class Moment(Struct, Generic[P], frozen=True, kw_only=True):
    """A game in play, as its screen and its hints get to see it."""

    public: P
    lamps: Lamps = {}
    digits: str = ""
    # The dice that are awaited.
    dice: tuple[str, ...] = ()
    seconds_left: int | None = None
    paused: bool = False
    board: Board = "printed"
    # The most points of any earlier game of this kind.
    best: int | None = None
    # The buttons that stand for others just now, as in {"p1": "kitchen"}.
    offered: Mapping[str, str] = {}
    # The seats that the simulator's bots hold.
    bots: tuple[str, ...] = ()
    # The seats whose phones are connected.
    phones: frozenset[str] = frozenset()
    # Who is speaking, and the name of their line.
    voice: str = ""
    saying: str = ""
    # While the voice is behind the game: one of a step's `stills`, as far as it has got.
    told: P | None = None
    typist: Typist | None = None


class Option(Struct, frozen=True):
    """A choice in the spoken menu.

    The game's script names it in `option_<name>`, and each value in `option_<name>_<value>`.
    """

    name: str
    values: tuple[str, ...]
    default: str
    # Its default on a public table, if that differs.
    in_public: str | None = None
    # It says what the table owns, and so outlasts the visitors who were there when it was chosen.
    lasting: bool = False
    # Its default where the board is the screen, if that differs.
    on_screen: str | None = None
    # Values that it gained after a release. They come last on its page, so no entry's number moves.
    later: tuple[str, ...] = ()

    def unchosen(self, is_public: bool) -> str:
        """Its value until somebody chooses another."""
        return (is_public and self.in_public) or self.default


class Sheet(Struct, frozen=True):
    """The game as text for a terminal: what all may see, and what only its judge may."""

    shown: str
    private: str = ""


class Wait(Struct, frozen=True):
    seconds: float


Move: TypeAlias = Press | Roll | Wait


class Bot(Protocol):
    """Chooses the moves of every seat, from joining to the end."""

    def move(self, public: Public) -> Move: ...


class Game(Protocol[S]):
    """A set of rules. Its methods are pure: no clock, no I/O and no hidden randomness.

    A game waits for "join" first and is "over" last; the table then handles `yes`. The table
    also keeps `repeat`, `menu` and `power` to itself. It is announced by `table.title_<name>`.
    """

    @property
    def name(self) -> str: ...

    @property
    def state_type(self) -> type[S]:
        """A frozen struct that holds the whole game, with the content that it is played by."""

    @property
    def options(self) -> tuple[Option, ...]:
        """The menu has room for three. Any more are offered on the first one's page."""

    def new(self, chance: Chance, choices: Mapping[str, str], previous: S | None) -> Step[S]:
        """The join step. `previous` is this game's last state, for whatever carries over.

        `choices` holds the value of each option, and the table's `Board` under "board".
        """

    def step(self, state: S, event: Input) -> Step[S]:
        """Raises `Refused` for an input that is not allowed now."""

    def accepts(self, state: S) -> tuple[Input, ...]:
        """Every `Press`, `Roll` and `TimeUp` that `step` would take."""

    def view(self, state: S) -> View: ...

    def standing(self, state: S) -> Lines:
        """Where the game stands, for a table that comes back to it."""

    def bot(self, seed: int) -> Bot: ...


@runtime_checkable
class HasSheet(Protocol[S_contra]):
    """A game that the console can show."""

    def sheet(self, state: S_contra) -> Sheet: ...


@runtime_checkable
class HasWordedSheet(Protocol[S_contra]):
    """A game that the console can show in the table's language."""

    def sheet_in(self, state: S_contra, labels: Labels) -> Sheet: ...


@runtime_checkable
class JudgesGuesses(Protocol):
    """A game that must read files before it can judge a `Guess`."""

    def prepare_to_judge(self) -> object:
        """Is called on a thread of its own, when somebody first types."""


@runtime_checkable
class Confides(Protocol[S_contra]):
    """A game in which one player may know an answer that the others may not."""

    def confided(self, state: S_contra) -> Mapping[str, str]:
        """The answer, by that player. Only their own phone gets it."""
