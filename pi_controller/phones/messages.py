"""All that passes between the daemon, the server and a phone. Each message is one JSON object.

Whatever travels towards the daemon has a limit on every field. page/types.js has the same shapes.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import DecodeError, Meta, Struct

from pi_controller.core.controls import BUZZERS, LONGEST_DELAY, LONGEST_GUESS, LONGEST_NAME

# In bytes, from a phone and from the server.
LONGEST_MESSAGE: Final = 1024
LONGEST_REPORT: Final = 4096
# What decoding raises: for a wrong shape, for bytes that are not UTF-8, and for deep nesting.
UNREADABLE: Final = (DecodeError, UnicodeError, RecursionError)

Seat: TypeAlias = Annotated[str, Meta(pattern=f"^({'|'.join(BUZZERS)})\\Z")]
SeatState: TypeAlias = Literal["free", "played", "locked", "confided", "taken"]
_Word: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9]{0,32}\Z")]
_Token: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
_Name: TypeAlias = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Guess: TypeAlias = Annotated[str, Meta(max_length=LONGEST_GUESS)]
_Number: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
# In seconds: on the sender's own clock, and before now.
_Time: TypeAlias = Annotated[float, Meta(ge=0, le=1e10)]
_Age: TypeAlias = Annotated[float, Meta(ge=0, le=LONGEST_DELAY)]


class _Message(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


# From a phone


class Hello(_Message, frozen=True):
    """`code` is from the screen. The phone made up `token`, by which it gets its seat back."""

    code: _Word
    token: _Token


class Sit(_Message, frozen=True):
    seat: Seat
    name: _Name


class Pong(_Message, frozen=True):
    number: _Number
    at: _Time


class Tap(_Message, frozen=True):
    """It names no seat, since it counts for the one that this phone holds."""

    button: _Word
    question: _Number
    at: _Time


class Guess(_Message, frozen=True):
    text: _Guess
    question: _Number
    at: _Time


FromPhone: TypeAlias = Hello | Sit | Pong | Tap | Guess


# To a phone


class PageKey(Struct, frozen=True):
    button: str
    question: int
    role: str
    label: str
    picture: str
    marked: bool


class Page(Struct, frozen=True):
    """A `Handset`, in words."""

    prompt: str
    keys: tuple[PageKey, ...]
    guess: int | None
    answer: str
    wrong_guesses: tuple[str, ...]


class Colour(Struct, frozen=True):
    """A "played" seat may be taken by whoever says that it is theirs.

    It is "locked" while the screen hides the code, "confided" while it holds an answer, and
    "taken" while another phone is awake in it.
    """

    seat: str
    label: str
    name: str
    fill: str
    ink: str
    state: SeatState


class Words(_Message, frozen=True):
    """The page's own labels, and the name of each colour by its seat."""

    language: str
    labels: dict[str, str]


class View(_Message, frozen=True):
    """Always the whole of it, so that a phone which comes back has missed nothing."""

    colours: tuple[Colour, ...]
    seat: str | None
    may_move: bool
    page: Page | None


class Ping(_Message, frozen=True):
    number: int


class Goodbye(_Message, frozen=True):
    """The reason is the name of a label."""

    reason: Literal["scan_again", "full", "elsewhere", "connecting"]


ToPhone: TypeAlias = Words | View | Ping | Goodbye


# From the server to the daemon


class Holder(Struct, frozen=True, forbid_unknown_fields=True):
    token: _Token
    name: _Name
    # A phone that has been away for long has "left", though it may still come back.
    state: Literal["awake", "asleep", "left"]


class Serving(_Message, frozen=True):
    """With no network, `host` is empty."""

    host: Annotated[str, Meta(pattern=r"^[0-9.]{0,15}\Z")]
    port: Annotated[int, Meta(ge=1, le=65535)]
    holders: dict[Seat, Holder]
    has_been_reached: bool


class SeatTap(_Message, frozen=True):
    seat: Seat
    button: _Word
    question: _Number
    age: _Age


class SeatGuess(_Message, frozen=True):
    seat: Seat
    text: _Guess
    question: _Number
    age: _Age


class AllPresent(_Message, frozen=True):
    called_at: _Time


FromServer: TypeAlias = Serving | SeatTap | SeatGuess | AllPresent


# From the daemon to the server


class Start(_Message, frozen=True):
    """The first message. `holders` are those of a server that died."""

    code: str
    holders: dict[str, Holder]
    words: Words


class Show(_Message, frozen=True):
    pages: dict[str, Page]
    playing: tuple[str, ...]
    # The screen shows the code, and so all would see a seat change hands.
    is_open: bool
    is_mid_game: bool
    # The seats whose pages hold an answer, or will when the menu closes.
    confidants: tuple[str, ...]


class CallTheRoll(_Message, frozen=True):
    at: float


ToServer: TypeAlias = Words | Show | CallTheRoll
