"""Speak and Feed. Each animal has lines of its own, named after it in the script."""

from pi_controller.core.controls import ANIMALS
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace, without, without_entry
from pi_controller.games.whoowasit.castle import NURSERY
from pi_controller.games.whoowasit.rules import pantry
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.rules.knowledge import (
    hint_at_key,
    key_hint,
    rule_out,
    ruled_out_by,
    unhinted_keys,
)
from pi_controller.games.whoowasit.rules.naming import plain_clue
from pi_controller.games.whoowasit.state import NIGHTFALL, Clue, Door, Gift, KeyHint, State, Waiting

_WORRIED_FROM = NIGHTFALL - 90


def speak(draft: Draft) -> None:
    state = draft.state
    if state.here == NURSERY:
        _rocking_horse_hints(draft)
    elif state.here in state.fed:
        _repeat_the_gift(draft, state.fed[state.here])
    elif state.here in state.secrets.wishes:
        _wish(draft, state.secrets.wishes[state.here])
    else:
        draft.tell(say("whoowasit.animal_asleep"))


def feed(draft: Draft) -> None:
    state = draft.state
    food = state.wishes[state.here]
    gift = next((gift for gift in state.secrets.gifts if _of_use(state, gift)), None)
    draft.state = replace(
        draft.state,
        cat=without(state.cat, food),
        pantry=without(state.pantry, food),
        wishes=without_entry(state.wishes, state.here),
        fed=state.fed | {state.here: gift},
    )
    draft.tell(say("whoowasit.put_the_food_away"), _own_line(state, "eats"))
    _give(draft, gift)


def _wish(draft: Draft, food: str) -> None:
    state = draft.state
    wishes, unmet = state.wishes | {state.here: food}, without(state.unmet, state.here)
    draft.state = replace(draft.state, wishes=wishes, unmet=unmet)
    draft.tell(
        _own_line(state, "again" if state.has_met_the_animal else "hello"),
        *_mood(state),
        _own_line(state, "wish", food=food),
    )
    if pantry.at_hand(state, food):
        draft.state = replace(draft.state, waiting=Waiting.FEED)
    elif food in state.pantry:
        draft.tell(say("whoowasit.wish_in_the_pantry"))
    else:
        draft.tell(say("whoowasit.wish_not_found"))


def _mood(state: State) -> Lines:
    """What is on this animal's mind: the ghost at a first meeting, and later the clock."""
    animal, loop = ANIMALS[state.here], state.castle.ghost_loop
    if state.has_met_the_animal:
        return (say("whoowasit.worried", animal=animal),) if state.minutes >= _WORRIED_FROM else ()
    # In its first room it may not have moved yet.
    if (
        state.ghost != loop[0]
        and state.here in loop
        and state.castle.after_ghost(state.here) == state.ghost
    ):
        return (say("whoowasit.spooked", animal=animal),)
    return ()


def _of_use(state: State, gift: Gift) -> bool:
    match gift:
        case Clue(look):
            return bool(ruled_out_by(state, look))
        case KeyHint(room):
            return room in unhinted_keys(state)
        case Door(between):
            return between not in state.open_doors


def _give(draft: Draft, gift: Gift | None) -> None:
    state = draft.state
    draft.tell(*_in_its_own_manner(state, gift))
    match gift:
        case Clue(look):
            draft.state = replace(draft.state, clues=(*state.clues, look))
            rule_out(draft, ruled_out_by(state, look))
        case KeyHint(room):
            hint_at_key(draft, room)
        case Door(between):
            draft.state = replace(draft.state, open_doors=(*state.open_doors, between))
            draft.tell(door_is_open(between), say("whoowasit.door_opens"))


def _repeat_the_gift(draft: Draft, gift: Gift | None) -> None:
    state = draft.state
    draft.tell(_own_line(state, "again"), _in_words(state, gift))
    match gift:
        case Clue():
            draft.pause()
        case KeyHint(room):
            draft.tell(key_hint(room) if room in state.key_hints else say("whoowasit.key_is_found"))
        case Door(between):
            draft.tell(door_is_open(between))


def _in_its_own_manner(state: State, gift: Gift | None) -> Lines:
    animal = ANIMALS[state.here]
    match gift:
        case Clue(look) if state.castle.own_trait(look):
            return say("whoowasit.whispers_a_clue", animal=animal), _in_words(state, gift)
        case Clue(look):
            return (_own_line(state, "saw", animal=animal, look=look),)
        case KeyHint():
            return (say("whoowasit.spied_a_key", animal=animal),)
        case Door():
            return (say("whoowasit.works_a_door", animal=animal),)
        case None:
            return (_in_words(state, gift),)


def _in_words(state: State, gift: Gift | None) -> Line:
    """As plainly as it can be put, for players who have come back to hear it again."""
    animal = ANIMALS[state.here]
    match gift:
        case Clue(look):
            return plain_clue(state.castle, animal, look)
        case KeyHint():
            return say("whoowasit.knows_a_key", animal=animal)
        case Door():
            return say("whoowasit.opens_a_door", animal=animal)
        case None:
            return say("whoowasit.only_thanks", animal=animal)


def door_is_open(between: tuple[str, ...]) -> Line:
    return say("whoowasit.door_is_open", room=between[0], beyond=between[1])


def _rocking_horse_hints(draft: Draft) -> None:
    """A key if the players have no way to one, or else a food, wished-for ones first."""
    state = draft.state
    keys = unhinted_keys(state)
    foods = [food for food in state.secrets.foods if food not in state.food_hints]
    wished = [food for food in foods if food in state.wishes.values()]
    draft.tell(say("whoowasit.rocking_horse_hello"))
    if keys and not (foods and (state.keys or state.key_hints)):
        draft.tell(say("whoowasit.rocking_horse_key"))
        hint_at_key(draft, keys[0])
    elif foods:
        food = draft.pick(wished or foods)
        room = state.secrets.foods[food]
        draft.state = replace(draft.state, food_hints=state.food_hints | {food: room})
        draft.tell(say("whoowasit.rocking_horse_food", food=food, room=room))
    else:
        draft.tell(say("whoowasit.rocking_horse_advice"))


def _own_line(state: State, what: str, **values: str) -> Line:
    return say(f"whoowasit.{ANIMALS[state.here]}_{what}", **values)
