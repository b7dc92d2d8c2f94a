"""Who plays: joining, setting out the castle, and the changes made on the Players page."""

from collections.abc import Mapping
from typing import Final

from pi_controller.core.controls import BUZZERS
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace, without, without_entry
from pi_controller.games.interface import Seating
from pi_controller.games.whoowasit.castle import LEVELS, NURSERY, Level
from pi_controller.games.whoowasit.rules.deal import deal, set_out_a_quick_game
from pi_controller.games.whoowasit.rules.draft import Draft
from pi_controller.games.whoowasit.rules.knowledge import turn_over
from pi_controller.games.whoowasit.rules.refusals import what_to_do
from pi_controller.games.whoowasit.rules.turn import begin_turn, next_player
from pi_controller.games.whoowasit.state import MOST_PLAYERS, State, Waiting

LEVEL_LINES: Final[Mapping[Level, Line]] = {
    "easy": say("whoowasit.level_easy"),
    "medium": say("whoowasit.level_medium"),
    "hard": say("whoowasit.level_hard"),
}

_THEFT = say("whoowasit.story_cat"), say("whoowasit.story_wizard")
STORY: Final[Lines] = (
    *_THEFT,
    say("whoowasit.story_animals"),
    say("whoowasit.story_ghost"),
    say("whoowasit.story_fairy"),
    say("whoowasit.story_quest"),
)
SHORT_STORY: Final[Lines] = (*_THEFT, say("whoowasit.story_reminder"))
QUICK_STORY: Final[Lines] = (say("whoowasit.story_in_short"),)


def join(draft: Draft, player: str) -> None:
    draft.state = replace(draft.state, players=(*draft.state.players, player))
    draft.tell(say("whoowasit.joined", player=player))


def undo_a_join(draft: Draft) -> None:
    draft.state = replace(draft.state, players=draft.state.players[:-1])
    draft.tell(say("whoowasit.left"))


def tell_the_level(draft: Draft) -> None:
    """The boxed game's players press the nursery before Magic."""
    draft.tell(LEVEL_LINES[draft.state.level])


def level_after(state: State) -> Level:
    return LEVELS[(LEVELS.index(state.level) + 1) % len(LEVELS)]


def next_level(draft: Draft) -> None:
    draft.state = replace(draft.state, level=level_after(draft.state))
    draft.tell(LEVEL_LINES[draft.state.level])


def change_the_length(draft: Draft) -> None:
    draft.state = replace(draft.state, quick=not draft.state.quick)
    draft.tell(say("whoowasit.length_quick" if draft.state.quick else "whoowasit.length_full"))


def start(draft: Draft) -> None:
    state = draft.state
    castle, youngest = state.castle, state.players[0]
    seated = tuple(seat for seat in BUZZERS if seat in state.players)
    draft.state = replace(state, players=seated, waiting=state.turn_opens_with).set_out()
    draft.tell(LEVEL_LINES[state.level], say("whoowasit.set_up", room=castle.ghost_loop[0]))
    if state.quick:
        set_out_a_quick_game(draft)
    else:
        _set_out_in_full(draft)
    begin_turn(draft, youngest)


def _set_out_in_full(draft: Draft) -> None:
    state = draft.state
    draft.state = replace(state, secrets=deal(draft))
    if shut_away := [s.name for s in state.castle.suspects if s.room in state.tuning.shut]:
        draft.tell(say("whoowasit.rooms_stay_shut"))
        turn_over(draft, shut_away)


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
            if state.guided and state.room not in (None, began_in := state.pieces[state.turn]):
                draft.tell(say("whoowasit.piece_belongs", player=state.turn, room=began_in))
        case "join" if player in BUZZERS and player not in state.players:
            _join_late(draft, player)
        case "leave" if player in state.players:
            _leave(draft, player)
            if state.turn:
                draft.state = replace(draft.state, interrupted=state.interrupted or state)
        case _:
            raise Refused(what_to_do(state))


def _join_late(draft: Draft, player: str) -> None:
    if len(draft.state.players) == MOST_PLAYERS:
        raise Refused(say("whoowasit.only_four"))
    join(draft, player)
    before = draft.state.interrupted
    if before and set(before.players) == set(draft.state.players):
        _as_if_nobody_had_left(draft, before, player)
    elif draft.state.turn:
        _take_a_place(draft, player)


def _as_if_nobody_had_left(draft: Draft, before: State, player: str) -> None:
    """All are back before the next move, so the turn goes on from where it was."""
    draft.state = before
    if before.guided:
        moved_to = before.room if player == before.turn else None
        room = moved_to or before.pieces[player]
        draft.tell(say("whoowasit.piece_belongs", player=player, room=room))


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
