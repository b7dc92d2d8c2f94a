"""What solving a card brings: a move, a swap, a shortcut or the game."""

from pi_controller.core.controls import button_for
from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Step
from pi_controller.games.whatzit.rules import remarks
from pi_controller.games.whatzit.state import (
    Awarding,
    Mode,
    Over,
    Puzzle,
    Reward,
    Rewarding,
    Rolling,
    State,
    Turn,
)


def solve(state: State, puzzle: Puzzle, solver: str) -> Step[State]:
    if state.in_circle(solver):
        won = replace(state, phase=Over(puzzle, solver), turns_played=state.turns_played + 1)
        alone = (
            (say("whatzit.cards_taken", count=won.turns_played),) if state.most_players == 1 else ()
        )
        said = say("whatzit.wins", player=solver), *alone, *remarks.on_a_win(state, solver)
        return Step(won, said)
    phase = Rewarding(puzzle, solver, _offers(state, puzzle, solver))
    if phase.offers == (Reward.ADVANCE,):
        return _take(state, phase, Reward.ADVANCE)
    return Step(replace(state, phase=phase))


def choose(state: State, phase: Rewarding, button: str) -> Step[State]:
    for reward in phase.offers:
        if button == button_for(reward):
            return _take(state, phase, reward)
    raise Refused(say("whatzit.pick_a_lit_number"))


def take_the_best(state: State, phase: Rewarding) -> Step[State]:
    """The reward that brings the solver furthest, for when they cannot be asked."""
    best = max(phase.offers, key=lambda reward: outcome(state, phase, reward)[phase.solver])
    return _take(state, phase, best)


def award_again(state: State, phase: Awarding, button: str) -> Step[State]:
    state = replace(state, undo=(state.checkpoint(phase),))
    if button == "no":
        return Step(end_turn(state, phase.puzzle.turn), (say("whatzit.unsolved"),))
    if button not in phase.claimants:
        raise Refused(say("whatzit.lit_buzzer_or_no"))
    return solve(state, phase.puzzle, button)


def end_turn(state: State, turn: Turn) -> State:
    on_the_left, *_ = (*state.others(turn.player), turn.player)
    # Any from this very turn was taken back by undo.
    solves = tuple(each for each in state.solves if each.turn < state.turns_played)
    return replace(
        state,
        phase=Rolling(Turn(on_the_left)),
        turns_played=state.turns_played + 1,
        calls=(),
        solves=solves,
    )


def outcome(state: State, phase: Rewarding, reward: Reward) -> dict[str, int]:
    """The pawns that a reward moves, and where to."""
    solver, here = phase.solver, state.positions[phase.solver]
    if reward is Reward.SWAP:
        loser = _loser(phase)
        return {solver: state.positions[loser], loser: here}
    if reward is Reward.SHORTCUT:
        return {solver: state.track.shortcuts[str(here)]}
    return {solver: state.track.ahead(here, phase.puzzle.steps)}


def _offers(state: State, puzzle: Puzzle, solver: str) -> tuple[Reward, ...]:
    offers, turn = [Reward.ADVANCE], puzzle.turn
    if turn.mode is Mode.DUEL and len(puzzle.guessers) == 2:
        offers.append(Reward.SWAP)
    # No pawn has moved since the opening move, so the active player stands where it ended.
    if solver == turn.player and state.track.shortcut_from(state.positions[solver]):
        offers.append(Reward.SHORTCUT)
    return tuple(offers)


def _take(state: State, phase: Rewarding, reward: Reward) -> Step[State]:
    moved = replace(state, positions=state.positions | outcome(state, phase, reward))
    remarked = remarks.on_a_move(state, end_turn(moved, phase.puzzle.turn), phase.solver)
    said = (_what_to_move(moved, phase, reward), *remarked.said)
    return Step(remarked.state, said)


def _what_to_move(moved: State, phase: Rewarding, reward: Reward) -> Line:
    solver = phase.solver
    if reward is Reward.SWAP:
        return say("whatzit.swap", player=solver, rival=_loser(phase))
    if reward is Reward.SHORTCUT:
        return say("whatzit.shortcut", player=solver)
    if moved.in_circle(solver):
        return say("whatzit.into_circle", player=solver)
    return say("whatzit.advance", player=solver, steps=phase.puzzle.steps)


def _loser(duel: Rewarding) -> str:
    (loser,) = set(duel.puzzle.guessers) - {duel.solver}
    return loser
