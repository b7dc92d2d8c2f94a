"""Joining and leaving in mid-game, and skipping a turn."""

from pi_controller.core.controls import BUZZERS
from pi_controller.core.copies import without, without_entry
from pi_controller.core.errors import Refused
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Seating
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.rules.opening import MOST_PLAYERS, join
from pi_controller.games.whoowasit.rules.refusals import what_to_do
from pi_controller.games.whoowasit.rules.turn import begin_turn, next_player
from pi_controller.games.whoowasit.state import Waiting
from pi_controller.games.whoowasit.vocabulary import NURSERY


def reseat(draft: Draft, seating: Seating) -> None:
    state, player = draft.state, seating.player
    # A roll that is taken back knows only the pieces that were there.
    draft.state = replace(state, undoable=())
    match seating.change:
        case _ if state.waiting is Waiting.OVER:
            raise Refused(what_to_do(state))
        case "skip" if state.turn:
            draft.tell(say("whoowasit.skipped"))
            _pass_the_turn(draft)
        case "join" if player in BUZZERS and player not in state.players:
            _join(draft, player)
        case "leave" if player in state.players:
            _leave(draft, player)
        case _:
            raise Refused(what_to_do(state))


def _join(draft: Draft, player: str) -> None:
    if len(draft.state.players) == MOST_PLAYERS:
        raise Refused(say("whoowasit.only_four"))
    join(draft, player)
    if draft.state.turn:
        _take_a_place(draft, player)


def _take_a_place(draft: Draft, player: str) -> None:
    state = draft.state
    room = state.away.get(player, NURSERY)
    # No piece can share a room with the ghost, but for the nursery.
    is_caught = state.guided and room == state.ghost != NURSERY
    room = NURSERY if is_caught else room
    draft.state = replace(
        state,
        players=tuple(sorted(state.players)),
        pieces=state.pieces | {player: room} if state.guided and room else {},
        away=without_entry(state.away, player),
        latecomers=state.latecomers if player in state.away else (*state.latecomers, player),
    )
    if is_caught:
        draft.tell(say("whoowasit.ghost_catches"))
    if room:
        draft.tell(say("whoowasit.piece_belongs", player=player, room=room))


def _leave(draft: Draft, player: str) -> None:
    if draft.state.turn and draft.state.players == (player,):
        raise Refused(say("whoowasit.last_player"))
    draft.tell(say("whoowasit.has_left", player=player))
    if draft.state.turn == player:
        _pass_the_turn(draft)
    state = draft.state
    draft.state = replace(
        state,
        players=without(state.players, player),
        pieces=without_entry(state.pieces, player),
        away=state.away | {player: state.pieces.get(player)} if state.turn else {},
    )


def _pass_the_turn(draft: Draft) -> None:
    """It costs no time."""
    draft.state = replace(draft.state, just_cleared=())
    begin_turn(draft, next_player(draft.state))
