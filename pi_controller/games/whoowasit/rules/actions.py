"""Search, Magic and Chest, and what all actions share."""

from collections.abc import Callable, Mapping
from typing import Final

from pi_controller.core.controls import ANIMALS
from pi_controller.core.lines import say
from pi_controller.core.structs import including, replace, without, without_entry
from pi_controller.games.whoowasit.castle import ANVIL_ROOM, NURSERY
from pi_controller.games.whoowasit.rules import animals, events, pantry
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.rules.knowledge import hint_at_key, key_hint, rule_out
from pi_controller.games.whoowasit.rules.naming import wrong_chest_of
from pi_controller.games.whoowasit.rules.turn import end_turn, name_the_thief
from pi_controller.games.whoowasit.state import Waiting
from pi_controller.games.whoowasit.suspects import Suspect

CHEST_OPENS: Final = say("whoowasit.chest_opens")


def act(draft: Draft, action: str) -> None:
    state = draft.state
    if state.guided:
        draft.state = replace(draft.state, pieces=state.pieces | {state.player: state.here})
    draft.state = replace(draft.state, undoable=(), reachable=(), just_cleared=())
    _ACTIONS[action](draft)
    if draft.state.waiting is not Waiting.FEED:
        end_turn(draft)


def answer_the_wish(draft: Draft, button: str) -> None:
    if button == "feed":
        animals.feed(draft)
    else:
        draft.tell(say("whoowasit.food_kept"))
    end_turn(draft)


def _search(draft: Draft) -> None:
    """A search finds one thing. Whatever the players were told is here comes first."""
    state, room = draft.state, draft.state.here
    foods = [food for food, place in state.secrets.foods.items() if place == room]
    has_key = room in state.secrets.keys and room != ANVIL_ROOM
    draft.state = replace(draft.state, searched=including(state.searched, room))
    if has_key and (room in state.key_hints or not foods):
        _take_the_key(draft)
    elif foods:
        _take_the_food(draft, max(foods, key=lambda food: food in state.food_hints))
    else:
        draft.state = replace(draft.state, emptied=including(state.emptied, room))
        draft.tell(say("whoowasit.found_nothing"))
        if room in state.key_hints:
            draft.tell(key_hint(room))
    if len(foods) + has_key > 1:
        draft.tell(say("whoowasit.room_hides_more"))


def _take_the_food(draft: Draft, food: str) -> None:
    state = draft.state
    secrets = replace(state.secrets, foods=without_entry(state.secrets.foods, food))
    draft.state = replace(
        draft.state, secrets=secrets, food_hints=without_entry(state.food_hints, food)
    )
    draft.tell(say("whoowasit.found_food", food=food))
    for room, wish in state.wishes.items():
        if wish == food:
            draft.tell(say("whoowasit.just_what_is_wanted", animal=ANIMALS[room]))
    pantry.stow(draft, food)


def _take_the_key(draft: Draft) -> None:
    state = draft.state
    secrets = replace(state.secrets, keys=without(state.secrets.keys, state.here))
    draft.state = replace(
        draft.state,
        secrets=secrets,
        keys=state.keys + 1,
        key_hints=without(state.key_hints, state.here),
    )
    draft.tell(say("whoowasit.found_key"))


def _magic(draft: Draft) -> None:
    state = draft.state
    if state.here == ANVIL_ROOM and ANVIL_ROOM in state.secrets.keys:
        _strike_the_anvil(draft)
    elif draft.happens(state.tuning.magic_luck):
        draft.tell(say("whoowasit.good_magic"))
        events.fairy_helps(draft)
    else:
        draft.tell(say("whoowasit.bad_magic"))
        events.wizard_harms(draft)


def _strike_the_anvil(draft: Draft) -> None:
    secrets = replace(draft.state.secrets, anvil_tries=draft.state.secrets.anvil_tries - 1)
    draft.state = replace(draft.state, secrets=secrets)
    if secrets.anvil_tries:
        draft.tell(say("whoowasit.anvil_rattles"))
    else:
        draft.tell(say("whoowasit.anvil_opens"))
        _take_the_key(draft)


def _chest(draft: Draft) -> None:
    state = draft.state
    owner = state.castle.owner_of(state.here)
    draft.state = replace(draft.state, keys=state.keys - 1)
    draft.tell(CHEST_OPENS)
    if owner.name == state.secrets.thief:
        draft.state = replace(draft.state, outcome="won")
        draft.tell(say("whoowasit.found_the_ring"))
        name_the_thief(draft)
        draft.tell(say("whoowasit.wizard_loses"), say("whoowasit.won"))
    else:
        _wrong_chest(draft, owner)


def _wrong_chest(draft: Draft, owner: Suspect) -> None:
    draft.tell(*wrong_chest_of(owner), say("whoowasit.key_is_lost"))
    if owner.name in draft.state.suspects:
        rule_out(draft, [owner.name])
    if not (draft.state.keys or draft.state.key_hints):
        _offer_another_key(draft)
    # Keys never run out, so without this, trying every chest would beat following the clues.
    draft.tell(say("whoowasit.wizard_hears_the_lid"))
    events.steal_time(draft)


def _offer_another_key(draft: Draft) -> None:
    state = draft.state
    if not state.secrets.keys:
        within_reach = state.castle.distances(NURSERY, state.open_doors)
        room = draft.pick([room for room in within_reach if room not in (ANVIL_ROOM, state.here)])
        secrets = replace(state.secrets, keys=(room,))
        draft.state = replace(draft.state, secrets=secrets, emptied=without(state.emptied, room))
    draft.tell(say("whoowasit.fairy_has_another_key"))
    hint_at_key(draft, draft.state.secrets.keys[0])


_ACTIONS: Final[Mapping[str, Callable[[Draft], None]]] = {
    "search": _search,
    "speak": animals.speak,
    "magic": _magic,
    "chest": _chest,
}
