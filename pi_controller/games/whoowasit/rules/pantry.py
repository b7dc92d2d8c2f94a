"""Carrying food: the cat's two places, and the pantry that takes the rest."""

from typing import Final

from pi_controller.core.controls import ROOMS
from pi_controller.core.lines import say
from pi_controller.core.structs import replace, without
from pi_controller.games.whoowasit.castle import PANTRY_ROOM
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.state import State, Waiting

PLACES_ON_THE_CAT: Final = 2


def cat_has_room(state: State) -> bool:
    return state.young_child or len(state.cat) < PLACES_ON_THE_CAT


def at_hand(state: State, food: str) -> bool:
    return food in state.cat or (food in state.pantry and state.room == PANTRY_ROOM)


def within_reach(state: State) -> bool:
    """Between turns the pantry serves the one who has just played and the one about to.
    Classic play cannot know where they stand, and trusts them."""
    rooms = (state.pieces.get(p) for p in (state.just_played, state.turn) if p)
    return not state.guided or PANTRY_ROOM in rooms


def exchanges(state: State) -> dict[str, str]:
    return dict(zip(ROOMS, state.pantry, strict=False))


def stow(draft: Draft, food: str) -> None:
    if cat_has_room(draft.state):
        draft.state = replace(draft.state, cat=(*draft.state.cat, food))
        draft.tell(say("whoowasit.onto_the_cat"))
    else:
        draft.state = replace(draft.state, pantry=(*draft.state.pantry, food))
        draft.tell(say("whoowasit.into_the_pantry"))


def fill_the_cat(draft: Draft) -> None:
    wished = draft.state.wishes.values()
    for food in sorted(draft.state.pantry, key=lambda food: food not in wished):
        if cat_has_room(draft.state):
            draft.state = replace(
                draft.state, cat=(*draft.state.cat, food), pantry=without(draft.state.pantry, food)
            )
            draft.tell(say("whoowasit.from_the_pantry", food=food))


def open_pantry(draft: Draft) -> None:
    fill_the_cat(draft)
    if draft.state.pantry:
        wished = draft.state.wishes.values()
        least_wanted_first = sorted(draft.state.cat, key=lambda food: food in wished)
        draft.state = replace(draft.state, waiting=Waiting.PANTRY, cat=tuple(least_wanted_first))


def exchange(draft: Draft, button: str) -> None:
    """The cat puts back the food it has held longest, so two presses can make any pair. That
    food takes the other's shelf, so the rest keep their numbers."""
    taken = exchanges(draft.state)[button]
    put_back, *kept = draft.state.cat
    shelves = tuple(put_back if food == taken else food for food in draft.state.pantry)
    draft.state = replace(draft.state, cat=(*kept, taken), pantry=shelves)
    draft.tell(
        say("whoowasit.back_to_the_pantry", food=put_back),
        say("whoowasit.from_the_pantry", food=taken),
    )


def close_pantry(draft: Draft) -> None:
    draft.state = replace(draft.state, waiting=draft.state.turn_opens_with)
