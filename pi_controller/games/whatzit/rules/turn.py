"""A turn up to its card: the dice, the opening move, who plays, and which card is called."""

from pi_controller.core.errors import Refused
from pi_controller.core.lines import Line, Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Roll, Step
from pi_controller.games.whatzit.cards.decks import Decks, Recipient
from pi_controller.games.whatzit.settings import CardStyle
from pi_controller.games.whatzit.state import (
    Call,
    Challenging,
    Checkpoint,
    Mode,
    Puzzle,
    Revealing,
    Rolling,
    State,
    Turn,
)

# More than any real turn has, and it keeps a save from growing without end.
_CALLS_REMEMBERED = 100
# With fewer, even a quick game is likely to repeat one.
_ENOUGH_CARDS = 10
_MODE_LINES = {
    Mode.SOLO: say("whatzit.black_solo"),
    Mode.ALL: say("whatzit.black_all"),
    Mode.DUEL: say("whatzit.black_duel"),
}


def roll(state: State, turn: Turn, die: Roll, decks: Decks) -> Step[State]:
    if die.die not in turn.dice_to_roll:
        raise Refused(_wrong_die(turn))
    turn = replace(turn, rolls=(*turn.rolls, die))
    state = replace(state, phase=Rolling(turn), undo=_before_misread_dice(state, turn))
    if turn.dice_to_roll:
        return Step(state, _read_out(state, die))
    moved = _opening_move(state, turn)
    return Step(pick_players(moved.state, turn, decks), (*_read_out(state, die), *moved.said))


def challenge(state: State, turn: Turn, opponent: str, decks: Decks) -> Step[State]:
    if opponent not in state.others(turn.player):
        raise Refused(say("whatzit.pick_a_rival"))
    said: Lines = (say("whatzit.challenged", player=opponent),)
    if opponent == state.moderator_for(turn.player):
        said += (say("whatzit.new_moderator"),)
    moderator = state.moderator_for(turn.player, opponent)
    return Step(_call_for(state, turn, moderator, (turn.player, opponent), decks), said)


def pick_players(state: State, turn: Turn, decks: Decks) -> State:
    """Two need not pick a rival."""
    others = state.others(turn.player)
    if turn.mode is Mode.DUEL and len(others) > 1:
        return replace(state, phase=Challenging(turn))
    moderator = state.moderator_for(turn.player)
    rivals = () if turn.mode is Mode.SOLO else (each for each in others if each != moderator)
    return _call_for(state, turn, moderator, (turn.player, *rivals), decks)


def call_card(state: State, puzzle: Puzzle, decks: Decks) -> State:
    """After an undone roll the same card is called again, if the same Moderator is to see it.

    Another Moderator gets another card, since the first may now be guessing.
    """
    puzzle, junior = with_latecomers(state, puzzle), puzzle.turn.player in state.juniors
    puzzle = replace(puzzle, card=None, junior=junior, hints=0, late=False, starts_over=False)
    if state.card_style is CardStyle.LOOSE:
        return replace(state, phase=Revealing(puzzle))
    if card := _called_but_unplayed(state, puzzle, decks):
        return replace(state, phase=Revealing(replace(puzzle, card=card)))
    seat = Recipient(
        junior=junior,
        beside_juniors=bool(state.juniors),
        short_book=state.card_style is CardStyle.SHORT,
        colour=state.colour,
        own_only=state.card_style is CardStyle.OWN,
    )
    deal = decks.deal(state.order, puzzle.deck, seat, {call.card for call in state.calls})
    if deal is None:
        return replace(state, phase=Revealing(puzzle))
    calls = (*state.calls, Call(puzzle.deck, puzzle.moderator, deal.card))[-_CALLS_REMEMBERED:]
    puzzle = replace(puzzle, card=deal.card, starts_over=deal.starts_over)
    return replace(state, phase=Revealing(puzzle), order=deal.order, calls=calls)


def with_latecomers(state: State, puzzle: Puzzle) -> Puzzle:
    """An All Play is announced as being for everyone, so it is until it shows."""
    if puzzle.turn.mode is not Mode.ALL or puzzle.tiebreak or puzzle.again:
        return puzzle
    late = (each for each in state.seats if each not in (*puzzle.guessers, puzzle.moderator))
    return replace(puzzle, guessers=(*puzzle.guessers, *late))


def about_own_cards(state: State, decks: Decks) -> Lines:
    """For a table that is to call only its owner's cards."""
    count = sum(card.suits(state.colour) for card in decks.own) or len(decks.own)
    if not count:
        return (say("whatzit.no_own_cards"),)
    few = (say("whatzit.few_own_cards"),) if count < _ENOUGH_CARDS else ()
    return say("whatzit.own_cards", count=count), *few


def spoil_the_calls(state: State) -> State:
    return replace(state, calls=tuple(replace(call, spoiled=True) for call in state.calls))


def _call_for(
    state: State, turn: Turn, moderator: str | None, guessers: tuple[str, ...], decks: Decks
) -> State:
    return call_card(state, Puzzle(turn, state.deck_for(turn.player), moderator, guessers), decks)


def _called_but_unplayed(state: State, puzzle: Puzzle, decks: Decks) -> int | None:
    if puzzle.tiebreak:
        return None
    wanted = (
        call.card for call in state.calls if call == Call(puzzle.deck, puzzle.moderator, call.card)
    )
    cards = filter(None, map(decks.find, wanted))
    return next((card.number for card in cards if card.suits(state.colour)), None)


def _before_misread_dice(state: State, turn: Turn) -> tuple[Checkpoint, ...]:
    """Undo takes back the whole throw, but for dice that the controller rolled itself."""
    kept = tuple(die for die in turn.rolls if die.final)
    if kept == turn.rolls:
        return ()
    return (state.checkpoint(Rolling(Turn(turn.player, kept))),)


def _opening_move(state: State, turn: Turn) -> Step[State]:
    player = turn.player
    if state.in_circle(player):
        return Step(state, (say("whatzit.for_the_win"),))
    space = state.track.ahead(state.positions[player], turn.steps)
    state = replace(state, positions=state.positions | {player: space})
    move = say("whatzit.move", player=player, steps=turn.steps)
    if state.in_circle(player):
        return Step(state, (say("whatzit.into_circle", player=player), say("whatzit.for_the_win")))
    if state.track.is_white(space):
        return Step(state, (move,))
    return Step(state, (move, say("whatzit.on_yellow")))


def _read_out(state: State, die: Roll) -> Lines:
    """The black die means nothing to a lone player."""
    if die.die == "white":
        return (say("whatzit.white_die", pips=die.face),)
    return (_MODE_LINES[Mode(die.face)],) if len(state.seats) > 1 else ()


def _wrong_die(turn: Turn) -> Line:
    if turn.rolls:
        return say("whatzit.other_die", die=turn.dice_to_roll[0])
    return say("whatzit.roll_first", player=turn.player)
