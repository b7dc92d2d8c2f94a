"""Help with a card: hints, and asking to give it up or to have a spoiled one replaced."""

import string
import unicodedata
from collections.abc import Iterator

from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Step
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.cards.card import MOST_HINTS, NUDGE, SHAPE, trick_of, words_of
from pi_controller.games.whatzit.cards.decks import Decks
from pi_controller.games.whatzit.rules.turn import call_card, spoil_the_calls
from pi_controller.games.whatzit.state import Claiming, Guessing, Puzzle, Request, State

HINT, GIVE_UP, REPLACE = "search", Request.GIVE_UP.value, Request.REPLACE.value
# The script says "more than twelve" and "more than twenty" for these.
_MANY_WORDS, _MANY_LETTERS = 13, 21
# In Spanish, the last is a letter of its own.
_RECORDED = frozenset(f"{string.digits}{string.ascii_lowercase}ñ")


def hint(state: State, phase: Guessing | Claiming, decks: Decks) -> Step[State]:
    puzzle = phase.puzzle
    if puzzle.card is None or puzzle.hints == MOST_HINTS:
        raise Refused(say("whatzit.no_hint"))
    # An answer such as ":)" has no letters to count or to tell.
    if (card := decks.find(puzzle.card)) is None or not words_of(card):
        return Step(state, (say("whatzit.no_hint"),))
    helped = replace(puzzle, hints=puzzle.hints + 1)
    said = tuple(_hint(card, helped.hints))
    cost: Lines = (say("whatzit.hint_costs"),) if helped.steps < puzzle.steps else ()
    return Step(replace(state, phase=replace(phase, puzzle=helped)), said + cost)


def ask(state: State, puzzle: Puzzle, request: Request) -> Step[State]:
    if request is Request.REPLACE and not puzzle.may_be_replaced:
        raise Refused(say("whatzit.too_late_to_replace"))
    return Step(replace(state, request=request))


def question(request: Request) -> Line:
    return say(f"whatzit.really_{request.name.lower()}")


def pass_halfway(state: State, phase: Guessing | Claiming, request: Request | None) -> Step[State]:
    """A request to replace the card lapses, or it could be made early and confirmed late."""
    state = replace(state, phase=replace(phase, puzzle=replace(phase.puzzle, late=True)))
    if request is Request.REPLACE:
        return Step(state, (say("whatzit.too_late_to_replace"),))
    return Step(replace(state, request=request))


def replace_the_card(state: State, puzzle: Puzzle, decks: Decks) -> Step[State]:
    return Step(call_card(spoil_the_calls(state), puzzle, decks), (say("whatzit.replaced"),))


def _hint(card: Card, which: int) -> Iterator[Line]:
    words = words_of(card)
    if which == SHAPE:
        yield say("whatzit.hint_words", count=min(len(words), _MANY_WORDS))
        if len(words) > 1:
            yield say("whatzit.hint_lengths")
        for word in words:
            yield say("whatzit.hint_length", count=min(len(word), _MANY_LETTERS))
    elif which == NUDGE and card.hint:
        # The trick is told in its place if the hint has no recording.
        yield say("whatzit.hint_written", hint=card.hint, trick=trick_of(card))
    elif which == NUDGE:
        yield say("whatzit.hint_trick", trick=trick_of(card))
    else:
        yield say("whatzit.hint_letters" if len(words) > 1 else "whatzit.hint_first_letter")
        yield from (_letter(word[0]) for word in words)


def _letter(letter: str) -> Line:
    """Only our own alphabet is recorded, so an accent goes unsaid."""
    plain = letter.lower() if letter.lower() in _RECORDED else _without_accent(letter)
    if plain in _RECORDED:
        return say("whatzit.hint_letter", letter=plain)
    return say("whatzit.hint_other_letter", letter=letter.upper())


def _without_accent(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter).lower()[0]
