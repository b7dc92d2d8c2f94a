"""What a layout's writer may have meant, where the notation refuses it or draws something else.

The notation cannot guess, since a card file is printed unseen. Here the picture is in sight.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from pi_controller.editor.sketch import Fault, Sketch, faults_in
from pi_controller.games.whatzit.cards.layout import Change, Word
from pi_controller.games.whatzit.cards.other_words import ADVICE
from pi_controller.games.whatzit.cards.tokens import Sign, Token, tokens_of
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Relation, Shape


def in_capitals(layout: str) -> str:
    """With capitals for the words that are not ours, if that is all that it lacks.

    Whoever has put one word in capitals means something else by the small letters of another.
    """
    if any(len(word) > 1 and word.isupper() for word in re.findall(r"\w+", layout)):
        return layout
    mended = layout
    while fault := _fault_in(mended):
        end = fault.start + fault.length
        word = mended[fault.start : end]
        if fault.fixes != (word.upper(),) or word == word.upper() or word.lower() in ADVICE:
            return layout
        mended = mended[: fault.start] + word.upper() + mended[end:]
    return mended


def tip_for(layout: str) -> Fault | None:
    """For a layout that has no mistake."""
    tokens = tokens_of(layout, len(layout) - len(layout.lstrip()), len(layout.rstrip()))
    tips = *_beside_its_shape(layout, tokens), *_only_the_first(layout, tokens)
    return next((tip for tip in tips if not _fault_in(_followed(tip, layout))), None)


def _beside_its_shape(layout: str, tokens: Sequence[Token]) -> Iterator[Fault]:
    """As in JACK inside red box, whose picture is kept because such cards are in print."""
    for at, (meaning, (start, end)) in enumerate(tokens):
        if meaning is Relation.INSIDE and layout[start:end].lower() == meaning:
            rest = [token.meaning for token in tokens[at + 1 :]]
            thing = next((each for each in rest if not isinstance(each, Effect | Colour)), None)
            if isinstance(thing, Shape) and thing is not rest[0]:
                message = f"“inside” leaves the {thing} empty if it has a colour or an effect."
                yield Fault("layout", message, start, end - start, ("in",))


def _only_the_first(layout: str, tokens: Sequence[Token]) -> Iterator[Fault]:
    """As in 4x GET IT. After a +, as in WO+big R D, the change is plainly for the one part."""
    runs = [list(run) for _, run in groupby(tokens, _kind)]
    for before, (changes, words) in zip([None, *runs], pairwise(runs), strict=False):
        is_joined = before and before[-1].meaning is Sign.PLUS
        if _kind(changes[0]) == "change" and _kind(words[-1]) == "word" and not is_joined:
            (start, first_ends), end = words[0].span, words[-1].span[1]
            if len(words) > 1:
                change = layout[changes[0].span[0] : changes[-1].span[1]]
                message = f"“{change}” changes only {layout[start:first_ends]}. For every word:"
                yield Fault("layout", message, start, end - start, (f"({layout[start:end]})",))


def _kind(token: Token) -> str:
    if isinstance(token.meaning, Change):
        return "change"
    return "word" if isinstance(token.meaning, Word) else "other"


def _followed(tip: Fault, layout: str) -> str:
    return layout[: tip.start] + tip.fixes[0] + layout[tip.start + tip.length :]


def _fault_in(layout: str) -> Fault | None:
    return next(faults_in(Sketch(1, layout=layout), Path()), None)
