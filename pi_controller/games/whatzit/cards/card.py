"""A puzzle card, and the two decks that one can belong to."""

from pathlib import Path
from typing import Final, Literal, get_args

from msgspec import Struct

Deck = Literal["regular", "wicked"]
DECKS: Final[tuple[Deck, ...]] = get_args(Deck)


class Card(Struct, frozen=True):
    """A puzzle. It has a `layout` in the notation of docs/cards.md, or else a `picture`."""

    number: int
    deck: Deck
    answer: str
    accept: tuple[str, ...] = ()
    explanation: str = ""
    layout: str = ""
    picture: Path | None = None
    needs_colour: bool = False
    # A nudge that holds no word of the answer. With none, one is derived from the layout.
    hint: str = ""
    # For ages 8 to 11.
    junior: bool = False
    # Our cards from 577 on are in no book that was printed without a junior one.
    junior_only: bool = False
    # The table's owner wrote it.
    own: bool = False
