"""The quick game: four suspects, a few wishes that are known from the start, and three hours."""

from pi_controller.core.controls import ANIMALS
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.games.whoowasit.castle import Pair, longest_chain
from pi_controller.games.whoowasit.rules.animals import door_is_open
from pi_controller.games.whoowasit.rules.deal import ANVIL_TRIES
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.rules.knowledge import time_of_day
from pi_controller.games.whoowasit.state import QUICK_START, Clue, Gift, KeyHint, Secrets, State
from pi_controller.games.whoowasit.vocabulary import ANVIL_ROOM, NURSERY

_SUSPECTS = 4
_FEWEST_ROOMS = 5


def set_out(draft: Draft) -> None:
    """It is played in the rooms that need no door opened."""
    castle, doors = draft.state.castle, _doors_to_open(draft.state)
    rooms = list(castle.distances(NURSERY, doors))
    thief, *others = draft.shuffle(s for s in castle.suspects if s.room in rooms)[:_SUSPECTS]
    looks = draft.shuffle(thief.looks)
    chain = longest_chain(looks, others, 2) or longest_chain(looks, others, len(others))
    assert chain, "no two suspects are alike"

    key_room = draft.pick([room for room in rooms if room != ANVIL_ROOM])
    gifts: list[Gift] = [Clue(look) for look in chain]
    gifts.insert(1, KeyHint(key_room))
    eaters = draft.shuffle(room for room in rooms if room != NURSERY)[: len(gifts)]
    wishes: dict[str, str] = dict(zip(eaters, draft.shuffle(castle.foods), strict=False))
    secrets = Secrets(
        thief=thief.name,
        wishes=wishes,
        foods=dict(zip(wishes.values(), draft.shuffle(rooms), strict=False)),
        keys=(key_room, ANVIL_ROOM) if ANVIL_ROOM in rooms else (key_room,),
        anvil_tries=draft.pick(ANVIL_TRIES),
        gifts=tuple(gifts),
    )
    cast = tuple(s.name for s in castle.suspects if s == thief or s in others)
    draft.state = replace(
        draft.state,
        secrets=secrets,
        cast=cast,
        suspects=cast,
        wishes=wishes,
        unmet=tuple(wishes),
        open_doors=doors,
        minutes=QUICK_START,
        hour_struck=QUICK_START // 60,
    )
    draft.tell(*map(door_is_open, doors), time_of_day(draft.state), say("whoowasit.few_suspects"))
    draft.tell(*(say("whoowasit.suspect_is", suspect=name) for name in cast))
    draft.tell(
        *(say("whoowasit.animal_wants", animal=ANIMALS[r], food=f) for r, f in wishes.items())
    )


def _doors_to_open(state: State) -> tuple[Pair, ...]:
    """An owner's castle may have too few rooms on this side of its doors."""
    is_roomy = len(state.castle.distances(NURSERY)) >= _FEWEST_ROOMS
    return () if is_roomy else state.castle.doors_on(state.level)
