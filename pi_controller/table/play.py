"""The panel while a game has it."""

from collections.abc import Sequence
from typing import Any

from pi_controller.core.controls import BUZZERS, ROOMS, Equipment, Glow, Lamps, number_on
from pi_controller.core.dice import Die
from pi_controller.core.errors import Refused
from pi_controller.core.events import Rolled, Unread
from pi_controller.core.lines import Line, Lines, say
from pi_controller.games.interface import Ask, Press, Roll, View
from pi_controller.table.match import Match
from pi_controller.table.memory import at_length
from pi_controller.table.scene import NEVER_PICKED, Choices, Mode, Scene
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource
from pi_controller.table.stand_ins import NONE, StandIns, stand_ins_for
from pi_controller.table.unread import COULD_NOT_READ, THROW_STANDS, UnreadDie, keyed_rolls

_SAME_PLAYERS = say("table.same_players")
_HOW_TO_ROLL = {
    RollSource.CONTROLLER: say("table.roll_at_buzzer"),
    RollSource.CRADLE: say("table.roll_in_cradle"),
    RollSource.CAMERA: say("table.roll_in_tray"),
}


def press(session: Session, equipment: Equipment, button: str, now: float) -> Lines:
    match = session.playing
    view = match.view
    if button == "yes" and match.over:
        return session.begin(match.game.name, now, again=True)
    if button == "yes" and _waits_for_yes(match):
        match.resume(now)
        return ()
    if button == "yes" and (players := _same_players(session, equipment)):
        return session.seat_again(players, now)
    if button == "undo" and session.can_go_back:
        return session.go_back()
    unread, keys = session.unread.first, keyed_rolls(session.awaited)
    if unread and unread.by_pips and button in unread.keys:
        session.note_for_the_doctor(unread.die.name, ROOMS.index(button) + 1, was_read=False)
        return session.play([unread.keys[button]], now)
    if unread and button not in (*keys, *match.buttons):
        raise Refused(THROW_STANDS)
    if view.dice and button == view.roller:
        return session.play(session.throw(), now)
    return session.play([keys.get(button, Press(button))], now)


def roll(session: Session, event: Rolled) -> Lines:
    is_first_look = event.die not in session.unread
    said = session.play([Roll(event.die, event.face)], event.at)
    if event.pips and is_first_look:
        session.note_for_the_doctor(event.die, event.pips, was_read=True)
    return said


def leave_unread(session: Session, event: Unread) -> Lines:
    """A die whose number was pressed while the reader was still looking is done with."""
    awaited = {die.name: die for die in session.awaited}
    for name, by_pips in event.dice.items():
        if name in awaited:
            session.unread.add(UnreadDie(awaited[name], by_pips))
    said = [line for each in event.rest if each.die in awaited for line in roll(session, each)]
    return (*said, COULD_NOT_READ) if session.unread.first else tuple(said)


def prompt(session: Session, equipment: Equipment, *, in_full: bool) -> Lines:
    if _waits_for_yes(session.playing):
        return (say("table.timer_paused"),)
    if unread := session.unread.first:
        return unread.question
    view = session.playing.view
    if _same_players(session, equipment):
        return (*view.prompt, _SAME_PLAYERS)
    if session.playing.paused and view.countdown and view.countdown.leads_in:
        return (say("table.timer_paused"),)
    if session.is_practised and not in_full:
        return _shortened(view.prompt, view)
    if in_full or (session.is_learning and not view.rolls_again):
        return view.prompt + _how_to_roll(session.awaited, session.chosen.rolls)
    return view.prompt


def choices(session: Session, equipment: Equipment) -> Choices:
    """Rolls come first, and `repeat` last."""
    match = session.playing
    view = match.view
    pressed = (*match.buttons, "undo") if session.can_go_back else match.buttons
    # A player's buzzer may have been unplugged. Nobody joins on one that is not there.
    used = () if match.joining else (_roller(session), *pressed)
    buzzers = [each for each in used if each in BUZZERS]
    others = [each for each in pressed if each not in (*NEVER_PICKED, *BUZZERS)]
    return {
        **(_rolls(session) if session.chosen.rolls is not RollSource.CONTROLLER else {}),
        **{each: _name_of(each) for each in buzzers if each and each not in equipment.features},
        **{each: name for each, name in view.choices.items() if each in others},
        **{each: _name_of(each) for each in (*others, "repeat") if each not in view.choices},
    }


def stand_ins(session: Session, equipment: Equipment, *, going_back: bool) -> StandIns:
    match = session.playing
    view = match.view
    if _waits_for_yes(match):
        return NONE
    if asked := _asked_for(session):
        numbers = tuple(button for button, name in asked.items() if name == _name_of(button))
        return stand_ins_for(Ask(tuple(asked), plain=numbers), equipment, view.roller)
    return stand_ins_for(view.ask.earlier if view.ask and going_back else view.ask, equipment)


def choices_aloud(session: Session, equipment: Equipment) -> Lines:
    """For a player who cannot see the lamps: the choices that blink, or else all that are lit."""
    match = session.playing
    view = match.view
    named = choices(session, equipment)
    lit = [each for each in named if each in view.lamps and each != "undo"]
    urged = [each for each in lit if view.lamps[each] is Glow.BLINK] or lit
    if view.lamps_aloud or match.joining or not urged:
        return view.lamps_aloud
    return say("table.your_choices"), *(named[each] for each in urged)


def scene(session: Session, equipment: Equipment) -> Scene:
    match = session.playing
    view = match.view
    # The screen always says how to roll or go on, and shows the rest in the words that are heard.
    asked, waits_for_yes = prompt(session, equipment, in_full=True), _waits_for_yes(match)
    lamps = {**view.lamps, **_roll_lamps(session)}
    if match.over or waits_for_yes or _SAME_PLAYERS in asked:
        lamps["yes"] = Glow.BLINK
    if session.can_go_back:
        lamps["undo"] = Glow.STEADY
    seconds_left = match.timer.seconds_shown if match.timer else None
    roller = _roller(session)
    return Scene(
        mode=Mode.PLAY,
        lamps=lamps,
        tints=view.tints,
        music=view.music,
        digits=view.digits if seconds_left is None else str(seconds_left),
        prompt=(_shortened(asked, view) or asked[-1:]) if session.is_practised else asked,
        dice=view.dice,
        best=session.best,
        accepted=match.buttons + ((roller,) if roller else ()),
        seconds_left=seconds_left,
        countdown_key=match.timer.key if match.timer else 0,
        paused=match.paused,
        waits_for_yes=waits_for_yes,
        turn=view.turns_played,
    )


def _roller(session: Session) -> str | None:
    """The buzzer that would have the table roll."""
    return None if session.unread.first else session.playing.view.roller


def _asked_for(session: Session) -> Choices:
    """The faces of the one die that players are to key in now."""
    if unread := session.unread.first:
        if unread.by_pips:
            return {button: _name_of(button) for button in unread.keys}
        return _faces_of([unread.die])
    return _faces_of(session.awaited[:1]) if session.chosen.rolls is RollSource.KEYED else {}


def _roll_lamps(session: Session) -> Lamps:
    if unread := session.unread.first:
        return dict.fromkeys(unread.keys, Glow.STEADY)
    dice, roller = session.awaited, session.playing.view.roller
    keys = keyed_rolls(dice) if session.chosen.rolls is RollSource.KEYED else {}
    return dict.fromkeys(keys, Glow.STEADY) | ({roller: Glow.BLINK} if dice and roller else {})


def _how_to_roll(dice: Sequence[Die], source: RollSource) -> Lines:
    if source is RollSource.KEYED:
        return tuple(die.how_to_key for die in dice)
    return (_HOW_TO_ROLL[source],) if dice else ()


def _name_of(button: str) -> Line:
    if number := number_on(button):
        return say("table.choice_number", digit=number)
    return say("table.choice", button=button)


def _rolls(session: Session) -> Choices:
    return _asked_for(session) if session.unread.first else _faces_of(session.awaited)


def _faces_of(dice: Sequence[Die]) -> Choices:
    return {
        button: die.names.get(roll.face) or _name_of(button)
        for die in dice
        for button, roll in keyed_rolls([die]).items()
    }


def _shortened(prompt: Lines, view: View) -> Lines:
    return at_length(tuple(line for line in prompt if line not in view.reminders), short=True)


def _same_players(session: Session, equipment: Equipment) -> list[str]:
    """Those whom `yes` would seat."""
    players = session.last_players if session.playing.empty else ()
    return [each for each in players if each in equipment.features]


def _waits_for_yes(match: Match[Any]) -> bool:
    """Any move restarts a paused timer, so `yes` is borrowed only if the game has no use for it.

    Or if guesses are still open, since the game's own `yes` would end them with the card covered.
    """
    return match.paused and ("yes" not in match.buttons or bool(match.view.typists))
