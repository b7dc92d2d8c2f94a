"""A parsed layout, and the choices that its drawing and its text must make alike."""

import math
import zlib
from collections.abc import Sequence
from enum import Enum, auto
from typing import TypeAlias, TypeVar

from msgspec import Struct

from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation, Shape

T = TypeVar("T")
# An effect, a colour or a count.
Change: TypeAlias = Effect | Colour | int

# These leave a row of letters for the next effect to work on.
_LETTER_BY_LETTER = {
    *(Effect.REVERSED, Effect.SCRAMBLED, Effect.MISSING, Effect.SPLIT, Effect.SPACED, Effect.TIGHT),
    *(Effect.RISING, Effect.FALLING, Effect.WAVY, Effect.SCATTERED),
    *(Effect.GROWING, Effect.SHRINKING, Effect.FADING, Colour.RAINBOW),
}
# These need such a row too, and make one figure of it.
_PATHS = {Effect.UP, Effect.DOWN, Effect.STEPS, Effect.ARCHED, Effect.RING, Effect.BENT}
# These work as well on one figure as on many.
_AT_ANY_STAGE = {
    *(Effect.BIG, Effect.SMALL, Effect.TALL, Effect.FLAT, Effect.WIDE, Effect.THIN),
    *(Effect.RAISED, Effect.DROPPED, Effect.BOLD, Effect.HOLLOW, Effect.FAINT),
    *(set(Colour) - {Colour.WHITE, Colour.RAINBOW}),
}


class Word(Struct, frozen=True):
    text: str


class Styled(Struct, frozen=True):
    style: Effect | Colour
    part: "Part"


class Repeated(Struct, frozen=True):
    times: int
    part: "Part"


class Related(Struct, frozen=True):
    first: "Part"
    relation: Relation
    second: "Part"


class Join(Enum):
    TOUCHING = auto()
    SPACED = auto()
    STACKED = auto()


class Joined(Struct, frozen=True):
    join: Join
    parts: "tuple[Part, ...]"


Part: TypeAlias = Word | Shape | Styled | Repeated | Related | Joined


class Layout(Struct, frozen=True):
    part: Part
    place: Place | None = None

    @property
    def needs_colour(self) -> bool:
        styles = (part.style for part in walk(self.part) if isinstance(part, Styled))
        return any(isinstance(style, Colour) and not style.shows_in_grey for style in styles)


def joined(join: Join, parts: Sequence[Part]) -> Part:
    return parts[0] if len(parts) == 1 else Joined(join, tuple(parts))


def children(part: Part) -> tuple[Part, ...]:
    if isinstance(part, Joined):
        return part.parts
    if isinstance(part, Related):
        return part.first, part.second
    return (part.part,) if isinstance(part, (Styled, Repeated)) else ()


def walk(part: Part) -> list[Part]:
    parts = [part]
    for child in children(part):
        parts += walk(child)
    return parts


def spelling(part: Part) -> str:
    return "".join([word.text for word in walk(part) if isinstance(word, Word)])


def unwrapped(part: Part) -> tuple[Part, list[Change]]:
    """The bare thing, and its changes from the inside out."""
    changes: list[Change] = []
    while isinstance(part, Styled | Repeated):
        changes.insert(0, part.style if isinstance(part, Styled) else part.times)
        part = part.part
    return part, changes


def in_working_order(changes: list[Change]) -> list[Change]:
    """Those that need letters go before those that join them: a boxed word cannot be reversed."""
    stages: list[list[Change]] = [[], [], []]
    latest = 0
    for change in changes:
        stage = 0 if change in _LETTER_BY_LETTER else 1 if change in _PATHS else 2
        stage = latest if change in _AT_ANY_STAGE else stage
        stages[stage].append(change)
        latest = max(latest, stage)
    return [change for each in stages for change in each]


def pair(part: Part) -> tuple[Part, Part] | None:
    """The two sides of `(THIS THAT)`, for something to go between."""
    if isinstance(part, Joined) and part.join is Join.SPACED and len(part.parts) == 2:
        return part.parts[0], part.parts[1]
    return None


def in_order(relation: Relation, first: T, second: T) -> tuple[T, T]:
    """As they are read on the card: from the top, or from the left."""
    return (second, first) if relation in (Relation.UNDER, Relation.AFTER) else (first, second)


def halves(letters: Sequence[T]) -> tuple[list[T], list[T]]:
    middle = (len(letters) + 1) // 2
    return list(letters[:middle]), list(letters[middle:])


def scramble(letters: Sequence[T]) -> list[T]:
    """Always the same order, since cards get printed. No letter stays where it was."""
    mixed = list(letters)
    # Sattolo's shuffle, drawing on a checksum, since `random` may change between versions.
    for last in range(len(mixed) - 1, 0, -1):
        other = zlib.crc32(f"{len(mixed)}:{last}".encode()) % last
        mixed[last], mixed[other] = mixed[other], mixed[last]
    return mixed


def crossing_point(across: str, down: str) -> tuple[int, int] | None:
    """Where in each word their most central shared letter is."""
    shared = [(i, j) for i, a in enumerate(across) for j, b in enumerate(down) if a == b != " "]
    centre = (len(across) - 1) / 2, (len(down) - 1) / 2
    return min(shared, key=lambda point: math.dist(point, centre), default=None)


def repeat_rows(times: int, aspect: float) -> list[int]:
    """How many copies go in each row, of a thing `aspect` times as wide as it is high."""
    if times * aspect <= 6:
        return [times]

    def awkwardness(columns: int) -> float:
        shape = columns * aspect / math.ceil(times / columns)
        return abs(math.log(shape / 2)) + (0.6 if times % columns else 0)

    columns = min(range(1, times + 1), key=awkwardness)
    return [min(columns, times - done) for done in range(0, times, columns)]
