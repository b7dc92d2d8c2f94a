"""Joining, and rolling for who starts."""

from pi_controller.core.controls import BUZZERS
from pi_controller.core.copies import without_entry
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Roll, Step
from pi_controller.games.whatzit.settings import CardStyle, Length
from pi_controller.games.whatzit.state import Rolling, RollingToStart, State, Turn
from pi_controller.games.whatzit.track import START


def join(state: State, button: str) -> Step[State]:
    if button == "yes":
        return _start(state)
    if button not in BUZZERS:
        raise Refused(say("whatzit.join_or_start"))
    if button in state.positions:
        raise Refused(say("whatzit.already_joined"))
    joined = replace(seat(state, button), undo=(*state.undo, state.checkpoint(state.phase)))
    return Step(joined, (say("whatzit.joined", player=button),))


def seat(state: State, player: str) -> State:
    """Whoever comes back is as they were, and a latecomer starts level with the last pawn.

    A pawn that has only just left counts, so that changing colour gains nothing.
    """
    if player in state.away:
        positions = state.positions | {player: state.away[player]}
        return replace(state, positions=positions, away=without_entry(state.away, player))
    juniors = {*state.juniors, player} if state.all_junior else {*state.juniors} - {player}
    pawns = state.interrupted.positions if state.interrupted else state.positions
    space = min(pawns.values(), default=START)
    return replace(
        state, positions=state.positions | {player: space}, juniors=tuple(sorted(juniors))
    )


def roll_to_start(contenders: tuple[str, ...]) -> RollingToStart | Rolling:
    return RollingToStart(contenders) if len(contenders) > 1 else Rolling(Turn(contenders[0]))


def _start(state: State) -> Step[State]:
    if not state.seats:
        raise Refused(say("whatzit.join_or_start"))
    started = replace(
        state,
        phase=roll_to_start(state.seats),
        undo=(),
        most_players=len(state.seats),
        away={},
        juniors=tuple(each for each in state.juniors if each in state.seats),
    )
    is_quick = state.length is Length.QUICK
    board = (say("whatzit.quick_board", spaces=state.track.circle),) if is_quick else ()
    book = (say("whatzit.short_book"),) if state.card_style is CardStyle.SHORT else ()
    set_up = say("whatzit.pawns_to_start" if len(state.seats) > 1 else "whatzit.pawn_to_start")
    return Step(started, (*board, *book, set_up), _how_to_play(state))


def _how_to_play(state: State) -> Lines:
    if len(state.seats) == 1:
        return (say("whatzit.how_to_win_alone"),)
    judging = () if state.moderator_for(state.seats[0]) else (say("whatzit.how_to_judge"),)
    return say("whatzit.how_to_win"), *judging


def first_roll(state: State, phase: RollingToStart, roll: Roll) -> Step[State]:
    if roll.die != "white":
        raise Refused(say("whatzit.white_die_only"))
    state = replace(state, undo=() if roll.final else (*state.undo, state.checkpoint(phase)))
    rolled = phase.rolled | {phase.roller: int(roll.face)}
    read = say("whatzit.white_die", pips=roll.face)
    if len(rolled) < len(phase.contenders):
        return Step(replace(state, phase=replace(phase, rolled=rolled)), (read,))
    highest = tuple(player for player in phase.contenders if rolled[player] == max(rolled.values()))
    if len(highest) > 1:
        return Step(replace(state, phase=RollingToStart(highest)), (read, say("whatzit.roll_off")))
    starts = say("whatzit.starts", player=highest[0])
    return Step(replace(state, phase=Rolling(Turn(highest[0]))), (read, starts))
