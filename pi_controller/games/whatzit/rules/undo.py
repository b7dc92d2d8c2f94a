"""Undo: taking back a join, a misread or mis-keyed roll, or a verdict."""

from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Step
from pi_controller.games.whatzit.rules.guessing import take_back_no
from pi_controller.games.whatzit.state import (
    Awarding,
    Challenging,
    Checking,
    Checkpoint,
    Guessing,
    Joining,
    Revealing,
    Rolling,
    RollingToStart,
    State,
)


def undo(state: State) -> Step[State]:
    if isinstance(state.phase, Guessing | Checking):
        return take_back_no(state, state.phase)
    if not state.undo:
        raise Refused(_why_not(state))
    back = state.undo[-1]
    pawns = (
        say("whatzit.pawn_back", player=player, space=space)
        for player, space in back.positions.items()
        if space != state.positions[player]
    )
    restored = replace(state.back_to(back), undo=state.undo[:-1])
    return Step(restored, (_what_is_undone(state, back), *pawns))


def can_undo(state: State) -> bool:
    return bool(
        state.phase.turned_down if isinstance(state.phase, Guessing | Checking) else state.undo
    )


def _what_is_undone(state: State, back: Checkpoint) -> Line:
    match back.phase:
        case Joining():
            (player,) = state.positions.keys() - back.positions.keys()
            return say("whatzit.left", player=player)
        case Awarding():
            return say("whatzit.verdict_undone")
        case _:
            return say("whatzit.roll_undone")


def _why_not(state: State) -> Line:
    match state.phase:
        case Challenging() | Revealing():
            return say("whatzit.my_roll_stands")
        case Rolling(turn) if turn.rolls:
            return say("whatzit.my_roll_stands")
        case RollingToStart(rolled=rolled) if rolled:
            return say("whatzit.my_roll_stands")
        case _:
            return say("whatzit.nothing_to_undo")
