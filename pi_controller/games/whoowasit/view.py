"""What the table asks, lights and shows on its digits, and where the game stands.

None of it may depend on the state's secrets.
"""

from collections.abc import Iterator

from pi_controller.core.controls import (
    ACTIONS,
    ANIMALS,
    BUTTONS,
    BUZZERS,
    LIGHTS,
    ROOMS,
    Glow,
    Lamps,
    Tints,
    number_on,
)
from pi_controller.core.lines import Line, Lines, say
from pi_controller.games.interface import TURNS_TO_LEARN, Ask, Result, View
from pi_controller.games.whoowasit.castle import ANVIL_ROOM
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.public import public_of
from pi_controller.games.whoowasit.rules import pantry
from pi_controller.games.whoowasit.rules.animals import door_is_open
from pi_controller.games.whoowasit.rules.knowledge import key_hint, named, thief_found, time_of_day
from pi_controller.games.whoowasit.rules.naming import about, plain_clue
from pi_controller.games.whoowasit.rules.refusals import why_not_press
from pi_controller.games.whoowasit.rules.seating import LEVEL_LINES, level_after
from pi_controller.games.whoowasit.state import MOST_PLAYERS, NIGHTFALL, Clue, State, Waiting

# Seconds before a practised player is taken to be stuck. A turn's first move waits for the last
# turn's story to be told, and talked over.
_PATIENCE = {
    Waiting.ROLL: 45,
    Waiting.ROOM: 20,
    Waiting.ACTION: 20,
    Waiting.FEED: 30,
    Waiting.PANTRY: 30,
}
# The short form of `here_we_are` asks for an action itself.
_REMINDERS = (
    say("whoowasit.how_to_act"),
    say("whoowasit.which_action"),
    say("whoowasit.speak_then_feed"),
)
_ROOM_CHOICES = {room: say("whoowasit.choice_room", room=room) for room in ROOMS}
_GHOST_LIGHT = "#40ffe0"
_HURRY_FROM = NIGHTFALL - 60
_ROOM_SOUNDS = {
    "courtyard": "birds",
    "stable": "birds",
    "blacksmith": "fire",
    "kitchen": "fire",
    "hall": "fire",
    "tower": "wind",
    "dungeon": "drips",
}


def view(state: State) -> View:
    public = public_of(state)
    rolling = state.waiting is Waiting.ROLL
    opening = state.waiting is state.turn_opens_with
    return View(
        public=public,
        prompt=_prompt(state),
        answer=_who_is_out(state),
        answer_in_full=_who_is_left(state),
        patience=_PATIENCE.get(Waiting.ROLL if opening else state.waiting),
        reminders=_REMINDERS,
        lamps=_lamps(state),
        lamps_aloud=_rooms_in_reach(state),
        digits=public.clock,
        turns_played=state.turns_played,
        dice=(CASTLE.name,) if rolling else (),
        roller=state.turn if rolling else None,
        rolls_again=rolling and state.roll is not None,
        choices=_choices(state),
        ask=_ask(state),
        tints=_tints(state),
        music=_music(state),
        players=state.players,
        kept={"length": "quick" if state.quick else "full"},
        result=Result(
            "team" if state.outcome == "won" else None,
            kind=f"{state.level}{' and quick' * state.quick}",
            score=state.turns_played,
        ),
    )


def allowed_buttons(state: State) -> list[str]:
    return [button for button in BUTTONS if why_not_press(state, button) is None]


def standing(state: State) -> Lines:
    if state.waiting is Waiting.JOIN:
        return (
            LEVEL_LINES[state.level],
            *(say("whoowasit.joined", player=p) for p in state.players),
        )
    if state.waiting is Waiting.OVER:
        return (say("whoowasit.won" if state.outcome == "won" else "whoowasit.lost"),)
    return (time_of_day(state), *_the_hunt(state), *_the_board(state))


def _lamps(state: State) -> Lamps:
    """Every choice is lit, and the ones that move the game on blink."""
    urged = {
        Waiting.JOIN: ("yes",) if state.players else BUZZERS,
        Waiting.ROOM: ROOMS,
        Waiting.ACTION: ACTIONS,
        Waiting.FEED: ("feed",),
    }.get(state.waiting, ())
    lamps = {b: Glow.BLINK if b in urged else Glow.STEADY for b in allowed_buttons(state)}
    if state.waiting is Waiting.JOIN:
        return lamps | dict.fromkeys(state.players, Glow.PULSE)
    if state.waiting is Waiting.ACTION:
        lamps[state.here] = Glow.PULSE
    if state.waiting is not Waiting.OVER:
        lamps[state.player] = Glow.STEADY
    return lamps


def _choices(state: State) -> dict[str, Line]:
    def deeds(**names: str) -> dict[str, Line]:
        return {button: say("whoowasit.choice", deed=deed) for button, deed in names.items()}

    match state.waiting:
        case Waiting.JOIN:
            return {
                "magic": say(f"whoowasit.option_level_{level_after(state)}"),
                "chest": say(f"whoowasit.option_length_{'full' if state.quick else 'quick'}"),
                **deeds(nursery="level"),
            }
        case Waiting.OVER:
            return deeds(chest="thief", magic="time")
        case Waiting.PANTRY:
            offers = pantry.exchanges(state).items()
            return {button: say("whoowasit.choice_food", food=food) for button, food in offers}
        case Waiting.ROLL | Waiting.ROOM:
            return _ROOM_CHOICES | deeds(feed="pantry")
        case Waiting.ACTION | Waiting.FEED:
            return deeds(**{action: action for action in ACTIONS}) | _ROOM_CHOICES


def _ask(state: State) -> Ask | None:
    match state.waiting:
        case Waiting.ROOM if len(state.reachable) == 1:
            return Ask(state.reachable, state.turn, by_yes=True)
        case Waiting.ROOM:
            return _ask_among_the_rooms(state)
        case Waiting.ACTION:
            return _ask_among_the_actions(state)
        case Waiting.FEED:
            return Ask(("feed",), by_yes=True)
        case Waiting.PANTRY:
            return Ask(tuple(pantry.exchanges(state)))
    return None


def _ask_among_the_rooms(state: State) -> Ask:
    tips = (say("whoowasit.next_names_the_rooms"),)
    return Ask(state.reachable, state.turn, plain=ROOMS, tips=tips)


def _ask_among_the_actions(state: State) -> Ask:
    is_timely = {"magic": _anvil_has_the_key(state), "chest": len(state.suspects) == 1}
    return Ask(
        tuple(action for action in ACTIONS if why_not_press(state, action) is None),
        asides=tuple(action for action, timely in is_timely.items() if not timely),
        risky=("magic", "chest"),
        earlier=_ask_among_the_rooms(state),
        tips=(say("whoowasit.no_for_another_room"),),
    )


def _anvil_has_the_key(state: State) -> bool:
    return state.here == ANVIL_ROOM and ANVIL_ROOM in state.key_hints and not state.keys


def _tints(state: State) -> Tints:
    """The ghost comes first, and then the player whose turn it is."""
    if state.outcome == "won":
        return dict.fromkeys(ROOMS, tuple(LIGHTS[player] for player in state.players))
    pieces = sorted(public_of(state).pieces.items(), key=lambda piece: piece[0] != state.turn)
    tints: dict[str, tuple[str, ...]] = {state.ghost: (_GHOST_LIGHT,)} if state.ghost else {}
    for player, room in pieces:
        tints[room] = (*tints.get(room, ()), LIGHTS[player])
    return tints


def _music(state: State) -> tuple[str, ...]:
    if state.outcome:
        return ("finale" if state.outcome == "won" else "wind",)
    tune = "hurry" if state.minutes >= _HURRY_FROM else "castle"
    in_a_room = state.waiting in (Waiting.ACTION, Waiting.FEED)
    room_sound = _ROOM_SOUNDS.get(state.here) if in_a_room else None
    return (tune, room_sound) if room_sound else (tune,)


def _rooms_in_reach(state: State) -> Lines:
    if state.waiting is not Waiting.ROOM or not state.guided or len(state.reachable) == 1:
        return ()
    rooms = (say("whoowasit.room_in_reach", room=room) for room in state.reachable)
    return (say("whoowasit.rooms_in_reach"), *rooms)


def _prompt(state: State) -> Lines:
    match state.waiting:
        case Waiting.JOIN:
            return _ask_to_join(state)
        case Waiting.ROLL | Waiting.ROOM:
            return (_ask_to_move(state), *_offer_the_pantry(state))
        case Waiting.ACTION:
            return say("whoowasit.here_we_are", room=state.here), _ask_for_an_action(state)
        case Waiting.FEED:
            return (say("whoowasit.will_you_feed"),)
        case Waiting.PANTRY:
            return tuple(_offer_exchanges(state))
        case Waiting.OVER:
            thief_unknown = len(state.suspects) > 1
            return (say("whoowasit.ask_who" if thief_unknown else "whoowasit.play_again"),)


def _ask_to_join(state: State) -> Lines:
    if not state.players:
        return (say("whoowasit.who_is_playing"),)
    full = len(state.players) == MOST_PLAYERS
    who = say("whoowasit.all_here" if full else "whoowasit.anyone_else")
    return (who, say("whoowasit.level_and_length")) if len(state.players) == 1 else (who,)


def _ask_to_move(state: State) -> Line:
    if not state.guided:
        return say("whoowasit.your_turn", player=state.player)
    if state.waiting is Waiting.ROLL:
        name = "whoowasit.roll_again" if state.roll else "whoowasit.your_roll"
        return say(name, player=state.player)
    if len(state.reachable) == 1:
        return say("whoowasit.nowhere_to_go")
    if _is_a_lesson(state):
        return say("whoowasit.how_to_move")
    return say("whoowasit.which_room")


def _is_a_lesson(state: State) -> bool:
    return state.turns_played < TURNS_TO_LEARN or state.turn in state.latecomers


def _offer_the_pantry(state: State) -> Lines:
    """Only to a player known to be in the kitchen, when an exchange would plainly help."""
    wished = set(state.wishes.values())
    helps = not wished.isdisjoint(state.pantry) and not wished.issuperset(state.cat)
    open_now = state.guided and why_not_press(state, "feed") is None
    return (say("whoowasit.feed_opens_the_pantry"),) if helps and open_now else ()


def _ask_for_an_action(state: State) -> Line:
    room = state.here
    if state.young_child and state.keys and list(state.chests.values()) == [room]:
        return say("whoowasit.open_this_chest")
    if room in state.wishes and pantry.at_hand(state, state.wishes[room]):
        return say("whoowasit.speak_then_feed")
    if _anvil_has_the_key(state):
        return say("whoowasit.try_the_anvil")
    if _is_a_lesson(state):
        return say("whoowasit.how_to_act")
    return say("whoowasit.which_action")


def _offer_exchanges(state: State) -> Iterator[Line]:
    yield say("whoowasit.put_back_for", food=state.cat[0])
    for button, food in pantry.exchanges(state).items():
        yield say("whoowasit.pantry_shelf", shelf=str(number_on(button)), food=food)
    yield say("whoowasit.leave_the_pantry")


def _who_is_out(state: State) -> Lines:
    """Young children have been told already."""
    if state.young_child or not state.just_cleared:
        return ()
    return *named(state, state.just_cleared), *thief_found(state)


def _who_is_left(state: State) -> Lines:
    if state.waiting in (Waiting.JOIN, Waiting.OVER):
        return ()
    if len(state.suspects) == 1:
        return () if state.young_child else thief_found(state)
    if not state.clues:
        return ()
    names = (about(state.castle.suspect(name), "suspect_is") for name in state.suspects)
    return say("whoowasit.still_suspected"), *names


def _the_hunt(state: State) -> Iterator[Line]:
    for room, gift in state.fed.items():
        if isinstance(gift, Clue):
            yield plain_clue(state.castle, ANIMALS[room], gift.look)
    if len(state.suspects) > 1:
        yield say("whoowasit.suspects_left", count=len(state.suspects))
    elif state.young_child:
        yield from thief_found(state)
    if state.keys:
        yield say("whoowasit.have_a_key" if state.keys == 1 else "whoowasit.have_two_keys")
    yield from (say("whoowasit.carrying", food=food) for food in state.cat)
    for room, food in state.wishes.items():
        yield say("whoowasit.animal_wants", animal=ANIMALS[room], food=food)
    yield from map(key_hint, state.key_hints)


def _the_board(state: State) -> Iterator[Line]:
    yield from map(door_is_open, state.open_doors)
    for player, room in public_of(state).pieces.items():
        yield say("whoowasit.piece_belongs", player=player, room=room)
    if state.ghost:
        yield say("whoowasit.ghost_is_in", room=state.ghost)
