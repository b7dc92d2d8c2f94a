"""Why an input is refused now, or None if it is allowed. The lamps follow the same answers."""

from collections.abc import Callable, Mapping
from typing import Final

from pi_controller.core.controls import BUZZERS, ROOMS
from pi_controller.core.lines import Line, say
from pi_controller.games.interface import Roll
from pi_controller.games.whoowasit.castle import NURSERY
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.rules import pantry
from pi_controller.games.whoowasit.state import MOST_PLAYERS, State, Waiting


def why_not_press(state: State, button: str) -> Line | None:
    return _PRESSES[state.waiting](state, button)


def why_not_roll(state: State, roll: Roll) -> Line | None:
    if state.waiting is not Waiting.ROLL:
        in_mid_move = state.guided and state.waiting in (Waiting.ROOM, Waiting.ACTION)
        if in_mid_move:
            return say("whoowasit.already_rolled")
        if state.waiting is Waiting.ROOM:
            return say("whoowasit.room_first")
        return what_to_do(state)
    if roll.die != CASTLE.name or roll.face not in CASTLE.sides:
        return say("whoowasit.wrong_die")
    return None


def what_to_do(state: State) -> Line:
    """The reason for an input that has no meaning at this step."""
    return _WHAT_TO_DO[state.waiting]


def _at_join(state: State, button: str) -> Line | None:
    if button in state.players:
        return say("whoowasit.already_joined")
    if button in BUZZERS:
        return say("whoowasit.castle_is_full") if len(state.players) == MOST_PLAYERS else None
    if button in ("yes", "undo"):
        return None if state.players else say("whoowasit.join_first")
    return None if button in (NURSERY, "magic", "chest") else what_to_do(state)


def _at_roll(state: State, button: str) -> Line | None:
    if button == "feed":
        return _why_no_pantry(state)
    return _why_not_mid_turn(state, button)


def _at_room(state: State, button: str) -> Line | None:
    if button in ROOMS:
        return None if button in state.reachable else _why_out_of_reach(state, button)
    if button == "feed" and not state.guided:
        return _why_no_pantry(state)
    return _why_not_mid_turn(state, button)


def _at_action(state: State, button: str) -> Line | None:
    match button:
        case "search" | "speak":
            return None
        case "feed":
            return say("whoowasit.speak_before_feed")
        case "magic":
            return None if state.room in state.castle.magic else say("whoowasit.no_magic_here")
        case "chest":
            return None if state.keys else say("whoowasit.no_key")
    return _at_room(state, button)


def _at_feed(state: State, button: str) -> Line | None:
    return None if button in ("feed", "no") else what_to_do(state)


def _at_pantry(state: State, button: str) -> Line | None:
    return None if button == "no" or button in pantry.exchanges(state) else what_to_do(state)


def _at_over(state: State, button: str) -> Line | None:
    return None if button in ("chest", "magic") else what_to_do(state)


def _why_not_mid_turn(state: State, button: str) -> Line | None:
    if button == "undo":
        return None if state.undoable else say("whoowasit.nothing_to_undo")
    if button in BUZZERS and button != state.turn:
        return say("whoowasit.not_your_turn", player=state.player)
    return what_to_do(state)


def _why_no_pantry(state: State) -> Line | None:
    if not state.pantry:
        return say("whoowasit.feed_comes_later")
    return None if pantry.within_reach(state) else say("whoowasit.pantry_is_in_the_kitchen")


def _why_out_of_reach(state: State, room: str) -> Line:
    if room == state.ghost:
        return say("whoowasit.ghost_is_there")
    if room in state.tuning.shut:
        return say("whoowasit.room_stays_shut")
    steps = state.castle.distances(state.pieces[state.player], state.open_doors).get(room)
    if steps is None:
        return say("whoowasit.door_is_shut")
    if steps <= int(state.roll or 0):
        return say("whoowasit.ghost_in_the_way")
    return say("whoowasit.too_far")


_PRESSES: Final[Mapping[Waiting, Callable[[State, str], Line | None]]] = {
    Waiting.JOIN: _at_join,
    Waiting.ROLL: _at_roll,
    Waiting.ROOM: _at_room,
    Waiting.ACTION: _at_action,
    Waiting.FEED: _at_feed,
    Waiting.PANTRY: _at_pantry,
    Waiting.OVER: _at_over,
}
_WHAT_TO_DO: Final[Mapping[Waiting, Line]] = {
    Waiting.JOIN: say("whoowasit.join_or_begin"),
    Waiting.ROLL: say("whoowasit.roll_first"),
    Waiting.ROOM: say("whoowasit.room_first"),
    Waiting.ACTION: say("whoowasit.action_now"),
    Waiting.FEED: say("whoowasit.feed_or_no"),
    Waiting.PANTRY: say("whoowasit.number_or_no"),
    Waiting.OVER: say("whoowasit.game_is_over"),
}
