"""Moods and surprises. They are only words: they change no state and use up no luck."""

from typing import Final

from pi_controller.core.controls import ANIMALS
from pi_controller.core.lines import Lines, say
from pi_controller.games.whoowasit.state import NIGHTFALL, State

# In each quiet moment between turns, which comes to about every other game.
_SURPRISE_CHANCE = 0.035
_WORRIED_FROM = NIGHTFALL - 90

_SURPRISES: Final[tuple[Lines, ...]] = (
    (say("whoowasit.wizard_muddles"),),
    (say("whoowasit.ghost_confides"), say("whoowasit.fairy_comforts")),
    (say("whoowasit.dragon_dreams"),),
)


def mood(state: State) -> Lines:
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


def surprise(state: State) -> Lines:
    # The second half of a split is the game's own next chance, which would tie this to the fairy.
    aside, _ = state.chance.split()
    fraction, aside = aside.fraction()
    return aside.pick(_SURPRISES)[0] if fraction < _SURPRISE_CHANCE else ()
