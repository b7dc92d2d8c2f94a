"""Reads the notation that layouts are written in.

layout   = [PLACE] lines | lines PLACE
lines    = related {"/" related}
related  = row [RELATION related]
row      = touching {touching} {CHANGE}
touching = thing {"+" thing}
thing    = CHANGE thing | "(" lines ")" | SHAPE | TEXT

A CHANGE is an effect, a colour or a count. At the end of a row, it changes the whole row.
"""

from functools import lru_cache

from pi_controller.games.whatzit.cards.layout import (
    Change,
    Join,
    Layout,
    Part,
    Related,
    Repeated,
    Styled,
    Word,
    children,
    crossing_point,
    joined,
    pair,
)
from pi_controller.games.whatzit.cards.mistake import Mistake
from pi_controller.games.whatzit.cards.other_words import Inverse
from pi_controller.games.whatzit.cards.tokens import (
    Meaning,
    Sign,
    Span,
    Token,
    are_last_changes,
    ends_a_row,
    mistake,
    tokens_of,
)
from pi_controller.games.whatzit.cards.vocabulary import Effect, Place, Relation, Shape

LENGTH_LIMIT = 200
NESTING_LIMIT = 8
LETTER_LIMIT = 120


# A card is parsed to be checked, hinted at, drawn and judged. There is room for a table's cards.
@lru_cache(maxsize=10_000)
def parse(text: str) -> Layout:
    """Raises a `Mistake` that says where in `text` it is."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if end - start > LENGTH_LIMIT:
        message = f"the layout is over the limit of {LENGTH_LIMIT} characters. Shorten it."
        raise mistake(message, (start + LENGTH_LIMIT, end))
    layout = _Parser(text, tokens_of(text, start, end)).layout()
    if _letters_in(layout.part) > LETTER_LIMIT:
        message = f"the layout draws over the limit of {LETTER_LIMIT} letters. Use fewer."
        raise mistake(message, (start, end))
    return layout


class _Parser:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text = text
        self._tokens = tokens

    def layout(self) -> Layout:
        place = self._place()
        part = self._lines(depth=0)
        if not place and len(self._tokens) == 1:
            place = self._place()
        if self._next is Sign.CLOSE:
            raise mistake("the layout has a ) with no ( before it. Take it out.", self._here)
        if self._tokens:
            raise self._out_of_place()
        return Layout(part, place)

    @property
    def _next(self) -> Meaning | None:
        return self._tokens[0].meaning if self._tokens else None

    @property
    def _here(self) -> Span:
        end = len(self._text.rstrip())
        return self._tokens[0].span if self._tokens else (end, end)

    def _skip(self, sign: Sign) -> bool:
        found = self._next is sign
        if found:
            self._tokens.pop(0)
        return found

    def _place(self) -> Place | None:
        if not isinstance(place := self._next, Place):
            return None
        self._tokens.pop(0)
        return place

    def _lines(self, depth: int) -> Part:
        lines = [self._related(depth)]
        while self._skip(Sign.NEW_LINE):
            lines.append(self._related(depth))
        return joined(Join.STACKED, lines)

    def _related(self, depth: int) -> Part:
        first = self._row(depth)
        relation = self._next
        if not isinstance(relation, Relation | Inverse):
            return first
        span = self._tokens.pop(0).span
        second = self._related(depth + 1)
        if isinstance(relation, Inverse):
            return Related(second, relation.relation, first)
        if relation is Relation.CROSSING and not _can_cross(first, second):
            raise mistake(
                "crossing needs two plain words that share a letter. Choose others.", span
            )
        # `inside` itself has always put a word beside a changed shape, and such cards are in print.
        if relation is Relation.INSIDE and self._text[slice(*span)].lower() != relation:
            return _held(first, second) or Related(first, relation, second)
        return Related(first, relation, second)

    def _row(self, depth: int) -> Part:
        row = [self._touching(depth)]
        has_changes_amid = False
        while not (ends_a_row(self._next) or are_last_changes(self._tokens)):
            has_changes_amid |= isinstance(self._next, Change)
            row.append(self._touching(depth))
        part = joined(Join.SPACED, row)
        while isinstance(change := self._next, Change):
            if has_changes_amid:
                # In ONE big TWO small, either word could be the big one.
                message = "it is not clear what each word changes. Put each before its thing."
                raise mistake(message, self._here)
            depth += 1
            self._take_change(depth)
            part = _changed(change, part)
        return part

    def _touching(self, depth: int) -> Part:
        things = [self._thing(depth)]
        while self._skip(Sign.PLUS):
            things.append(self._thing(depth))
        return joined(Join.TOUCHING, things)

    def _thing(self, depth: int) -> Part:
        self._check(depth)
        meaning, span = self._next, self._here
        if isinstance(meaning, Change):
            self._take_change(depth)
            if not self._tokens:
                typed = self._text[slice(*span)]
                message = f"{typed} has nothing to change. To draw it, write {typed.upper()}."
                raise mistake(message, span)
            return _changed(meaning, self._thing(depth + 1))
        if isinstance(meaning, Part):
            self._tokens.pop(0)
            return meaning
        if not self._skip(Sign.OPEN):
            raise self._out_of_place()
        part = self._lines(depth + 1)
        if isinstance(self._next, Place):
            raise self._out_of_place()
        if not self._skip(Sign.CLOSE):
            raise mistake("the layout has a ( that is never closed. Add the ).", span)
        return part

    def _take_change(self, depth: int) -> None:
        self._check(depth)
        change, span = self._tokens.pop(0)
        if isinstance(change, int) and change < 2:
            raise mistake(f"{change}x repeats nothing. Use 2x or more.", span)

    def _check(self, depth: int) -> None:
        if depth > NESTING_LIMIT:
            message = f"the layout nests over the limit of {NESTING_LIMIT} deep. Simplify it."
            raise mistake(message, self._here)

    def _out_of_place(self) -> Mistake:
        typed = self._text[slice(*self._here)].strip() or "/"
        if not self._tokens:
            message = "the layout ends where a word to draw should come. Add one in CAPITALS."
        elif isinstance(self._next, Place):
            message = (
                f"{typed} places the whole puzzle. Put it first in the layout, and use only one."
            )
        else:
            message = (
                f"the layout has {typed} where a word to draw should come. "
                f'Add one, or write "{typed}" in quotes to draw it.'
            )
        return mistake(message, self._here)


def _changed(change: Change, part: Part) -> Part:
    return Repeated(change, part) if isinstance(change, int) else Styled(change, part)


def _held(contents: Part, holder: Part) -> Part | None:
    """JACK in a red box is red (JACK inside box). None, unless the holder is a shape."""
    if isinstance(holder, Styled) and (inner := _held(contents, holder.part)):
        return Styled(holder.style, inner)
    return Related(contents, Relation.INSIDE, holder) if isinstance(holder, Shape) else None


def _can_cross(across: Part, down: Part) -> bool:
    match across, down:
        case Word(one), Word(other):
            return crossing_point(one, other) is not None
    return False


def _letters_in(part: Part) -> int:
    match part:
        case Word():
            return len(part.text)
        case Shape():
            return 1
        case Styled(Effect.BROKEN | Effect.SLICED | Effect.SHADOWED, drawn_twice):
            return 2 * _letters_in(drawn_twice)
        case Repeated():
            return part.times * _letters_in(part.part)
        case Related(first, Relation.BETWEEN, second) if not pair(second):
            return _letters_in(first) + 2 * _letters_in(second)
    return sum(map(_letters_in, children(part)))
