"""Cuts a layout into its words and signs, and finds what each means."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import dropwhile
from typing import NamedTuple, TypeAlias

from pi_controller.core.english.lexicon import Lexicon
from pi_controller.games.whatzit.cards.emoji import with_pictures
from pi_controller.games.whatzit.cards.layout import Change, Join, Part, joined
from pi_controller.games.whatzit.cards.mistake import Mistake
from pi_controller.games.whatzit.cards.other_words import ADVICE, SENSES, Inverse, Padding, Sense
from pi_controller.games.whatzit.cards.vocabulary import (
    Place,
    Relation,
    Shape,
)

_PIECE = re.compile(r"""["“”„](?P<quoted>[^"“”„]*)["“”]|[()/+"“”„]|\n\s*|[^\s()/+"“”„]+""")
_COUNT = re.compile(r"([0-9]+)(?: ?x| times)|x ?([0-9]+)")
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in SENSES)
# Any word of three letters is one slip away from several of ours.
_SHORTEST_SLIP = 4


class Sign(StrEnum):
    OPEN = "("
    CLOSE = ")"
    NEW_LINE = "/"
    PLUS = "+"


# What changes one thing: an effect, a colour or a count.
Meaning: TypeAlias = Part | Sense | Sign
Span: TypeAlias = tuple[int, int]


class Token(NamedTuple):
    meaning: Meaning
    span: Span


def tokens_of(text: str, start: int, end: int) -> list[Token]:
    """None of them is padding."""
    pieces = list(_PIECE.finditer(text, start, end))
    tokens: list[Token] = []
    before: Meaning | None = None
    while pieces:
        count, meaning = _phrase(pieces) or (1, _meaning(pieces[0], before))
        before = before if isinstance(meaning, Padding) else meaning
        tokens.append(Token(meaning, (pieces[0].start(), pieces[count - 1].end())))
        del pieces[:count]
    return list(_without_padding(tokens, text))


def ends_a_row(meaning: Meaning | None) -> bool:
    is_a_sign = meaning in (None, Sign.CLOSE, Sign.NEW_LINE)
    return is_a_sign or isinstance(meaning, Relation | Inverse | Place)


def are_last_changes(tokens: Sequence[Token]) -> bool:
    """Whether they begin with changes that no thing follows, as in DOOR *backwards*."""
    meanings = [token.meaning for token in tokens]
    rest = dropwhile(lambda meaning: isinstance(meaning, Change), meanings)
    return bool(meanings) and isinstance(meanings[0], Change) and ends_a_row(next(rest, None))


def mistake(message: str, span: Span) -> Mistake:
    return Mistake(message, "layout", span[0], span[1] - span[0])


def _phrase(pieces: Sequence[re.Match[str]]) -> tuple[int, Sense] | None:
    """The longest that has a sense, and how many pieces it takes."""
    words = []
    for piece in pieces[:_LONGEST_PHRASE]:
        if not (piece[0].isdecimal() or _has_small_letters(piece[0])):
            break
        words.append(piece[0])
    if "x" in words and re.match("[0-9]+ x [0-9]", " ".join(words)):
        message = "x between numbers could be a count or a sum. Write 2x 4, or 2 X 4."
        raise mistake(message, pieces[1].span())
    for count in range(len(words), 0, -1):
        phrase = _plain(" ".join(words[:count]))
        if phrase in SENSES:
            return count, SENSES[phrase]
        if found := _COUNT.fullmatch(phrase):
            return count, int(found[1] or found[2])
    return None


def _meaning(piece: re.Match[str], before: Meaning | None) -> Meaning:
    text, span = unicodedata.normalize("NFC", piece[0]), piece.span()
    if piece["quoted"] is not None:
        if not piece["quoted"].strip():
            raise mistake("the layout has quotes with nothing in them. Take them out.", span)
        return _drawn(re.sub(r"\s*\n\s*|\s", " ", text[1:-1]))
    if text in '"“”„':
        raise mistake('the layout opens a quote and never closes it. Add the second ".', span)
    if text in "()/+" or text.isspace():
        return Sign(text.strip() or "/")
    if not _has_small_letters(text):
        return _drawn(text)
    # The plural says nothing more in: 3x stars, between lines.
    if (shape := _singular(text)) and (isinstance(before, int) or before is Relation.BETWEEN):
        return shape
    raise _unknown(text, span)


def _drawn(text: str) -> Part:
    return joined(Join.TOUCHING, list(with_pictures(text)))


def _without_padding(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """Padding with nothing to lean on was meant as something else, so it is refused."""
    meant = [token for token in tokens if not isinstance(token.meaning, Padding)]
    done = 0
    for token in tokens:
        if not isinstance(token.meaning, Padding):
            done += 1
            # As in ENVY *in* green.
            if not (token.meaning is Relation.INSIDE and are_last_changes(meant[done:])):
                yield token
        elif not _leans(token.meaning, meant[:done], meant[done:]):
            raise _unknown(text[slice(*token.span)], token.span)


def _leans(padding: Padding, before: Sequence[Token], after: Sequence[Token]) -> bool:
    if padding is Padding.TRAILING:
        return bool(before) and isinstance(before[-1].meaning, Change | Place)
    following = after[0].meaning if after else None
    if padding is Padding.LEADING:
        return isinstance(following, Change | Place | Relation | Inverse)
    return isinstance(following, Part | Change | Place) or following is Sign.OPEN


def _unknown(text: str, span: Span) -> Mistake:
    draw = f'To draw it, write {text.upper()} in capitals, or "{text}" in quotes.'
    sentences = f"{text} is not a layout word.", _advice(text), draw
    return mistake(" ".join(filter(None, sentences)), span)


def _advice(text: str) -> str:
    """By meaning. Spelling is a guide only for what is no English word, so is surely a slip."""
    word = _plain(text)
    if shape := _singular(word):
        return f"Did you mean {shape} or 3x {shape}?"
    if word in ADVICE or len(word) < _SHORTEST_SLIP or word in _lexicon():
        return ADVICE.get(word, "")
    # Only a layout with a mistake needs it.
    from jellyfish import damerau_levenshtein_distance as slips

    known = (phrase for phrase, sense in SENSES.items() if not isinstance(sense, Padding))
    nearest = min(known, key=lambda phrase: slips(word, phrase))
    return f"Did you mean {nearest}?" if slips(word, nearest) <= 1 + len(word) // 9 else ""


def _singular(text: str) -> Shape | None:
    word = _plain(text)
    stems = word.removesuffix("s"), word.removesuffix("es")
    return next((shape for shape in map(SENSES.get, stems) if isinstance(shape, Shape)), None)


def _plain(words: str) -> str:
    return words.lower().replace("-", " ").removesuffix(",")


def _has_small_letters(text: str) -> bool:
    return any(map(str.islower, text))


_lexicon = cache(Lexicon)
