"""Who plays: joining, rolling for who starts, and the changes made on the Players page."""

from pi_controller.core.controls import BUZZERS
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Lines, say
from pi_controller.core.structs import replace, without, without_entry
from pi_controller.games.interface import Roll, Seating, Step
from pi_controller.games.whatzit.cards.decks import Decks
from pi_controller.games.whatzit.rules import rewards
from pi_controller.games.whatzit.rules.turn import (
    about_own_cards,
    call_card,
    pick_players,
    spoil_the_calls,
    with_latecomers,
)
from pi_controller.games.whatzit.settings import CardStyle, Length
from pi_controller.games.whatzit.state import (
    Awarding,
    Challenging,
    Checking,
    Claiming,
    Guessing,
    Joining,
    Mode,
    Over,
    Puzzle,
    Revealing,
    Reward,
    Rewarding,
    Rolling,
    RollingToStart,
    State,
    Turn,
)
from pi_controller.games.whatzit.track import START

# At the join step. Every game makes its two choices there with these buttons.
JUNIOR, LENGTH = "magic", "chest"


def join(state: State, button: str, decks: Decks) -> Step[State]:
    if button == "yes":
        return _start(state, decks)
    if button == JUNIOR and state.newest:
        return _junior(state, state.newest, decks)
    if button == LENGTH:
        length = other_length(state)
        return Step(replace(state, length=length), (say(f"whatzit.length_is_{length.value}"),))
    if button not in BUZZERS:
        raise Refused(say("whatzit.join_or_start"))
    if button == state.newest:
        raise Refused(say("whatzit.already_joined"))
    if button in state.positions:
        # So that a child who joined early can still ask for junior cards.
        positions = without_entry(state.positions, button) | {button: state.positions[button]}
        return Step(replace(state, positions=positions), (say("whatzit.joined", player=button),))
    joined = replace(_seat(state, button), undo=(*state.undo, state.checkpoint(state.phase)))
    return Step(joined, (say("whatzit.joined", player=button),))


def other_length(state: State) -> Length:
    return Length.FULL if state.length is Length.QUICK else Length.QUICK


def _seat(state: State, player: str) -> State:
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


def _roll_to_start(contenders: tuple[str, ...]) -> RollingToStart | Rolling:
    return RollingToStart(contenders) if len(contenders) > 1 else Rolling(Turn(contenders[0]))


def _start(state: State, decks: Decks) -> Step[State]:
    if not state.seats:
        raise Refused(say("whatzit.join_or_start"))
    started = replace(
        state,
        phase=_roll_to_start(state.seats),
        undo=(),
        most_players=len(state.seats),
        marks=0,
        away={},
        juniors=tuple(each for each in state.juniors if each in state.seats),
    )
    is_quick = state.length is Length.QUICK
    board = (say("whatzit.quick_board", spaces=state.track.circle),) if is_quick else ()
    book = (say("whatzit.short_book"),) if state.card_style is CardStyle.SHORT else ()
    own = about_own_cards(state, decks) if state.card_style is CardStyle.OWN else ()
    set_up = say("whatzit.pawns_to_start" if len(state.seats) > 1 else "whatzit.pawn_to_start")
    return Step(started, (*board, *book, *own, set_up), _how_to_play(state))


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


def reseat(state: State, seating: Seating, decks: Decks) -> Step[State]:
    if isinstance(state.phase, Over):
        raise Refused(say("whatzit.game_over"))
    if seating.change == "leave" and state.interrupted is None:
        back = state.checkpoint(state.phase)
        state = replace(state, interrupted=back, undo_before_leaving=state.undo)
    # A checkpoint knows only the players who were there.
    state, player = replace(state, undo=()), seating.player
    match seating.change:
        case "skip" if isinstance(state.phase, Rewarding):
            # The card is solved already, and its prize ends the turn.
            return rewards.take_the_best(state, state.phase)
        case "skip":
            return Step(_skip(state), (say("whatzit.skipped"),))
        case "join" if player in BUZZERS and player not in state.positions:
            return _join_late(state, player, decks)
        case "leave" if player in state.positions:
            return _leave(state, player, decks)
        case "junior" if player in state.positions:
            return _junior(state, player, decks)
    raise Refused(say("whatzit.join_or_start"))


def _join_late(state: State, player: str, decks: Decks) -> Step[State]:
    seated = _seat(state, player)
    said: Lines = (say("whatzit.joined", player=player),)
    seated = replace(seated, most_players=max(state.most_players, len(seated.seats)))
    seated = _as_if_nobody_had_left(seated) or _deal_in(seated, decks)
    said += tuple(
        say("whatzit.pawn_on", player=each, space=space)
        for each, space in seated.positions.items()
        if space != state.positions.get(each, START)
    )
    return Step(seated, said)


def _deal_in(state: State, decks: Decks) -> State:
    """A latecomer has a part in a card that has yet to show, as a guesser or as its Moderator."""
    if not isinstance(phase := state.phase, Revealing):
        return state
    if _an_adult_could_moderate(state, phase.puzzle):
        return pick_players(spoil_the_calls(state), phase.puzzle.turn, decks)
    return replace(state, phase=replace(phase, puzzle=with_latecomers(state, phase.puzzle)))


def _as_if_nobody_had_left(state: State) -> State | None:
    """If all are back before the next move, the turn, its card and undo are theirs still."""
    before = state.interrupted
    if before is None or before.positions.keys() != state.positions.keys():
        return None
    undo = state.undo_before_leaving
    return replace(state.back_to(before), undo=undo, interrupted=None, undo_before_leaving=())


def _junior(state: State, player: str, decks: Decks) -> Step[State]:
    """It holds at once for a card that is called but not yet shown."""
    state = replace(state, juniors=tuple(sorted({*state.juniors} ^ {player})))
    puzzle = state.phase.puzzle if isinstance(state.phase, Revealing) else None
    if _turn_of(state) == player:
        state = spoil_the_calls(state)
        state = call_card(state, puzzle, decks) if puzzle else state
    elif puzzle and _an_adult_could_moderate(state, puzzle):
        state = pick_players(spoil_the_calls(state), puzzle.turn, decks)
    news = "whatzit.is_junior" if player in state.juniors else "whatzit.is_not_junior"
    return Step(state, (say(news, player=player),))


def _an_adult_could_moderate(state: State, puzzle: Puzzle) -> bool:
    """In place of a junior. A tie is played out under the Moderator who called it."""
    if puzzle.moderator not in state.juniors or puzzle.tiebreak:
        return False
    playing = puzzle.guessers if puzzle.turn.mode is Mode.DUEL else (puzzle.turn.player,)
    return state.moderator_for(*playing) not in state.juniors


def _skip(state: State) -> State:
    match phase := state.phase:
        case Joining() | Over():
            raise Refused(say("whatzit.not_started"))
        case RollingToStart():
            return _without_contender(state, phase, phase.roller)
        case Rolling(turn) | Challenging(turn):
            return rewards.end_turn(state, turn)
        case _:
            return rewards.end_turn(state, phase.puzzle.turn)


def _leave(state: State, player: str, decks: Decks) -> Step[State]:
    if len(state.seats) == 1 and not isinstance(state.phase, Joining):
        raise Refused(say("whatzit.last_player"))
    said: Lines = ()
    if isinstance(phase := state.phase, Rewarding) and player in _at_stake(phase):
        rewarded = rewards.take_the_best(state, phase)
        state, said = rewarded.state, rewarded.said
    if _turn_of(state) == player:
        state = _skip(state)
    positions = without_entry(state.positions, player)
    away = state.away | {player: state.positions[player]}
    after = _mend(replace(state, positions=positions, away=away), player, decks)
    said += (say("whatzit.left", player=player),)
    if after.seats and state.moderator_for(player) and not after.moderator_for(after.seats[0]):
        said += () if isinstance(state.phase, Joining) else (say("whatzit.how_to_judge"),)
    return Step(after, said)


def _at_stake(phase: Rewarding) -> tuple[str, ...]:
    """Those whose pawns a reward can move. None of them gains or loses by leaving first."""
    return phase.puzzle.guessers if Reward.SWAP in phase.offers else (phase.solver,)


def _mend(state: State, gone: str, decks: Decks) -> State:
    """Carries on without a player whose turn it is not."""
    match phase := state.phase:
        case RollingToStart() if gone in phase.contenders:
            return _without_contender(state, phase, gone)
        case Challenging(turn):
            return pick_players(state, turn, decks)
        case Revealing() | Guessing() | Claiming():
            return _mend_a_card(state, phase, gone, decks)
        case Checking(puzzle) | Awarding(puzzle) | Rewarding(puzzle):
            guessers = without(puzzle.guessers, gone)
            moderator = None if puzzle.moderator == gone else puzzle.moderator
            phase = replace(phase, puzzle=replace(puzzle, guessers=guessers, moderator=moderator))
            return _mend_a_verdict(state, phase, gone)
    return state


def _mend_a_card(
    state: State, phase: Revealing | Guessing | Claiming, gone: str, decks: Decks
) -> State:
    """The turn is played with a fresh card if they had any part in this one."""
    puzzle = phase.puzzle
    heard = phase.turned_down if isinstance(phase, Guessing) else ()
    queue = () if isinstance(phase, Revealing) else phase.queue
    too_few = puzzle.moderator and not state.moderator_for(puzzle.turn.player)
    if too_few or gone in (puzzle.moderator, *puzzle.guessers, *queue, *heard):
        return pick_players(spoil_the_calls(state), puzzle.turn, decks)
    if isinstance(phase, Claiming) and phase.stealing and len(state.seats) == 1:
        return _skip(state)
    return state


def _mend_a_verdict(state: State, phase: Checking | Awarding | Rewarding, gone: str) -> State:
    match phase:
        case Checking() if phase.queue == (gone,):
            return _skip(state)
        case Checking():
            queue, heard = without(phase.queue, gone), without(phase.turned_down, gone)
            phase = replace(phase, queue=queue, turned_down=heard)
        case Awarding():
            phase = replace(phase, claimants=without(phase.claimants, gone))
    return replace(state, phase=phase)


def _turn_of(state: State) -> str | None:
    match phase := state.phase:
        case Joining() | RollingToStart():
            return None
        case Rolling(turn) | Challenging(turn):
            return turn.player
        case _:
            return phase.puzzle.turn.player


def _without_contender(state: State, phase: RollingToStart, player: str) -> State:
    return replace(state, phase=_roll_to_start(without(phase.contenders, player)))
