"""The games that outlast a restart: opening and leaving them, their moves, players and wins."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from pi_controller.core.chance import Chance
from pi_controller.core.controls import Board
from pi_controller.core.dice import Dice, Die
from pi_controller.core.errors import Refused
from pi_controller.core.language import ENGLISH
from pi_controller.core.lines import Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import (
    TURNS_TO_LEARN,
    Game,
    Input,
    Press,
    Roll,
    Seating,
    Step,
    View,
)
from pi_controller.table.match import Match
from pi_controller.table.memory import Memory
from pi_controller.table.preferences import Preferences
from pi_controller.table.save import LeftBehind, Records, Save, SavedMatch
from pi_controller.table.unread import UnreadDice

log = logging.getLogger(__name__)

SPARE_IS_USED, SAVE_IS_LOST = say("table.spare_save"), say("table.save_set_aside")


class Session:
    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        dice: Dice,
        save: Save,
        chosen: Preferences,
        *,
        spare: Save | None = None,
        apology: Lines = (),
    ) -> None:
        """`spare` is the save before this one. `apology` tells what was wrong with the files."""
        self.games = games
        self.chosen = chosen
        self.is_public = chosen.is_public
        self.unread = UnreadDice(self._roll_awaited)
        self._dice = dice
        self._save = save
        self._spare = spare or save
        self._apology = apology
        self._warned: Lines = ()
        name = save.playing
        last = self._last_match(name) if name and name in games else None
        self.match = None if last and self._is_set_up_wrongly(last) else last

    @property
    def playing(self) -> Match[Any]:
        """The match, for what can happen only when there is one."""
        assert self.match is not None
        return self.match

    def snapshot(self, now: float) -> Save:
        self._save.playing = self.match.game.name if self.match else None
        if self.match:
            self._save.matches[self.match.game.name] = self.match.saved(now)
        return self._save

    def take_apology(self) -> Lines:
        """For a save that could not be read. It is given once."""
        apology, self._apology = self._apology, ()
        return apology

    def take_warning(self) -> Lines:
        """Of what stays English in this game. It is given once after each start."""
        warning = self.playing.view.stays_english
        if self.chosen.language == ENGLISH.code or warning in ((), self._warned):
            return ()
        self._warned = warning
        return warning

    # Opening and leaving a game

    def is_unfinished(self, name: str) -> bool:
        last = self._last_match(name)
        if last is None or last.over or self._save.matches[name].abandoned:
            return False
        return not self._is_set_up_wrongly(last)

    def resume(self, name: str, now: float) -> Match[Any]:
        self._put_aside(now)
        self.match = self._last_match(name)
        return self.playing

    def begin(self, name: str, now: float, *, again: bool = False) -> Lines:
        self._put_aside(now)
        game, last = self.games[name], self._last_match(name)
        for_game, self._save.chance = self._save.chance.split()
        kept = self._save.kept.get(name, {}) if again else {}
        choices = self.chosen.options_for(game) | kept | {"board": self.chosen.board}
        step = game.new(for_game, choices, last.state if last else None)
        self.match, self._save.set_ups[name] = Match(game, step), self._set_up_of(game)
        self.hesitate()
        return step.story + step.said

    def start_afresh(self, now: float) -> Lines:
        """In place of a game that was put aside, which on a public table is a stranger's."""
        if self.is_public:
            self._forget_the_visitors()
        self._leave_behind(now)
        return self.begin(self.playing.game.name, now)

    @property
    def can_go_back(self) -> bool:
        """Whether undo would return to the game that this one replaced. Joiners go first."""
        match, left = self.playing, self._save.left_behind
        replaced_it = left is not None and left.game == match.game.name
        return replaced_it and match.joining and "undo" not in match.buttons

    def go_back(self) -> Lines:
        left = self._save.left_behind
        assert left is not None
        if (match := self._bring_back(left.game, left.match, left.records)) is None:
            raise Refused(SAVE_IS_LOST)
        self.match, self._save.left_behind = match, None
        match.last_said = (say("table.back_to_the_last_game"), *match.standing)
        return match.last_said

    def abandon(self, now: float) -> None:
        self._put_aside(now)
        if self.match:
            self._save.matches[self.match.game.name] = self.match.saved(now, abandoned=True)
            self.match = None

    def clear(self, now: float) -> None:
        """The visitors have gone, and their games, seats and choices go with them."""
        self.abandon(now)
        save = self._save
        save.matches = {name: replace(each, abandoned=True) for name, each in save.matches.items()}
        save.left_behind = None
        self._forget_the_visitors()

    def start_with_newcomers(self, now: float) -> None:
        """A game that nobody has joined is set up again. Those that were put aside are kept."""
        self._forget_the_visitors()
        self._save.left_behind = None
        if self.match:
            self.begin(self.match.game.name, now)

    def _forget_the_visitors(self) -> None:
        save = self._save
        self.chosen.forget_the_visitors(self.games)
        save.players = save.juniors = ()
        self._warned = ()
        save.memory = save.memory.for_newcomers()

    def _put_aside(self, now: float) -> None:
        """A win is recorded only now, as undo could take it back until the game is left."""
        if (match := self.match) and match.over:
            self._leave_behind(now)
            self._save.records[match.game.name] = self._records_so_far()
            match.recorded = True
        self.snapshot(now)

    def _leave_behind(self, now: float) -> None:
        match = self.playing
        self._save.left_behind = LeftBehind(match.game.name, match.saved(now), self._records())

    def _is_set_up_wrongly(self, match: Match[Any]) -> bool:
        """Whether it has not yet begun, and the settings have been changed since it was made."""
        if not match.joining:
            return False
        today = self._set_up_of(match.game)
        return self._save.set_ups.setdefault(match.game.name, today) != today

    def _set_up_of(self, game: Game[Any]) -> int:
        """A checksum of all that the settings and their files give a new game."""
        state = game.new(Chance(0), self.chosen.settings_of(game), None).state
        return zlib.crc32(msgspec.json.encode(state))

    def _last_match(self, name: str) -> Match[Any] | None:
        """One that cannot be played is kept under another name, and the spare's stands in."""
        matches, spare = self._save.matches, self._spare
        if name not in matches:
            return None
        if match := self._restore(name, matches[name]):
            return match
        matches[f"{name}.ruined"] = matches.pop(name)
        if name in spare.matches:
            match = self._bring_back(name, spare.matches[name], spare.records.get(name, Records()))
        self._apology = (SPARE_IS_USED if match else SAVE_IS_LOST,)
        return match

    def _bring_back(self, name: str, saved: SavedMatch, records: Records) -> Match[Any] | None:
        """A match comes with the records of its time, so that no win counts twice."""
        if match := self._restore(name, saved):
            self._save.matches[name], self._save.records[name] = saved, records
        return match

    def _restore(self, name: str, saved: SavedMatch) -> Match[Any] | None:
        try:
            match = Match.restore(self.games[name], saved)
            options = self.chosen.options_for(match.game)
            match.move_to(self.chosen.board, options)
            match.follow(options)
            match.game.standing(match.state)
            match.game.accepts(match.state)
        except Exception as error:  # Whatever a save holds, the table must start.
            log.warning("The saved game of %s cannot be played: %r", name, error)
            return None
        self.chosen.note_the_settings(match.game)
        return match

    # Moves and seats

    def play(self, inputs: Sequence[Input], now: float) -> Lines:
        """A move in the game, and what the table has to add if that ends it."""
        match, save = self.playing, self._save
        before, heard = match.view, match.last_said + match.view.prompt
        was_joining, was_over = match.joining, match.over
        said = match.play(inputs, now, self._retell)
        self.unread.follow(inputs)
        if was_joining and not match.joining:
            save.memory, save.left_behind = self._memory, None
            save.kept[match.game.name] = dict(match.view.kept)
            self._remember_the_players(before)
        if before.patience and Press("undo") not in inputs:
            save.memory = self._memory.after_acting_on(match.game.name, heard)
        if before.roller and any(isinstance(each, Roll) for each in inputs):
            save.memory = save.memory.after_rolling(before.roller)
        if match.over and not was_over:
            save.memory = self._memory.after_the_end(match.game.name)
            news = self._records().news_of(match.view.result)
            match.last_said += news
            return said + news
        return said

    def move_to(self, board: Board) -> None:
        self.chosen.board = board
        if self.match:
            self.match.move_to(board, self.chosen.options_for(self.match.game))

    def reseed(self, seed: int) -> None:
        self._save.chance = Chance(seed)

    @property
    def awaited(self) -> list[Die]:
        return [self._dice[name] for name in self.match.view.dice] if self.match else []

    def throw(self) -> list[Roll]:
        rolls, self._save.chance = throw(self.awaited, self._save.chance)
        return rolls

    def note_for_the_doctor(self, die: str, pips: int, *, was_read: bool) -> None:
        self._save.camera = self._save.camera.adding(die, pips, was_read=was_read)

    def _roll_awaited(self) -> object:
        match = self.match
        if match is None or not match.view.dice:
            return None
        return match, match.view.roller, match.view.turns_played, self.chosen.rolls

    def reseat(self, seating: Seating) -> Lines:
        said = self.playing.choose(seating)
        if not self.playing.joining:
            self._remember_the_players(self.playing.view)
            if seating.change == "join":
                self._save.memory = self._save.memory.after_joining_late(seating.player)
        return said

    @property
    def last_players(self) -> tuple[str, ...]:
        return self._save.players

    def seat_again(self, players: Sequence[str], now: float) -> Lines:
        """As many of these as the game has room for, and the juniors as they were."""
        match = self.playing
        said: Lines = ()
        for player in players:
            if player in match.buttons:
                said += match.play([Press(player)], now, self._retell)
                juniors = match.view.juniors
                if juniors is not None and player in self._save.juniors and player not in juniors:
                    said += match.choose(Seating("junior", player))
        return said

    def _remember_the_players(self, view: View) -> None:
        if view.players:
            self._save.players = view.players
            self._save.juniors = self._save.juniors if view.juniors is None else view.juniors

    # How much the players need to be told

    @property
    def is_practised(self) -> bool:
        """Whether short prompts will do for what the game is asking now."""
        match = self.match
        if match is None or not match.view.patience:
            return False
        return self._memory.may_shorten(match.game.name, match.view.prompt)

    @property
    def is_learning(self) -> bool:
        """Whether the players are to be told how to roll."""
        match = self.playing
        if match.view.patience:
            return not self._memory.is_practised(match.game.name)
        is_new = match.view.roller in self._save.memory.latecomers
        return is_new or match.view.turns_played < TURNS_TO_LEARN

    @property
    def learned(self) -> tuple[str, ...]:
        """The lines that these players have acted on, and the buttons that they know the way to."""
        return self._memory.learned.get(self.match.game.name, ()) if self.match else ()

    def learn(self, *buttons: str) -> None:
        if self.match and not self.match.joining:
            self._save.memory = self._memory.after_learning(self.match.game.name, *buttons)

    def hesitate(self) -> None:
        """The players seem unsure, so the next few moves are explained in full."""
        if self.match:
            self._save.memory = self._save.memory.after_hesitation(self.match.game.name)

    def _retell(self, step: Step[Any]) -> Step[Any]:
        step, memory = self._memory.retell(self.playing.game.name, step)
        self._save.memory = replace(self._save.memory, told=memory.told)
        return step

    @property
    def _memory(self) -> Memory:
        """As it holds for those who are seated now. It is kept once they have played."""
        return self._save.memory.among(self.playing.game.name, self.playing.view.players or ())

    # Wins and bests

    def tell_the_records(self) -> Lines:
        result = self.playing.view.result
        told = self._records_so_far().told(result.kind if result else "")
        return tuple(told) or (say("table.no_records"),)

    @property
    def best(self) -> int | None:
        """The points to beat."""
        result = self.playing.view.result
        return self._records().points.get(result.kind) if result else None

    def forget_the_records(self) -> None:
        self._save.records = {}
        self.playing.recorded = self.playing.over
        if left := self._save.left_behind:
            forgotten = replace(left.match, recorded=True)
            self._save.left_behind = LeftBehind(left.game, forgotten, Records())

    def _records(self) -> Records:
        return self._save.records.get(self.playing.game.name, Records())

    def _records_so_far(self) -> Records:
        return self._records().adding(None if self.playing.recorded else self.playing.view.result)


def throw(dice: Sequence[Die], chance: Chance) -> tuple[list[Roll], Chance]:
    rolls = []
    for die in dice:
        face, chance = chance.pick(die.sides)
        rolls.append(Roll(die.name, face, final=True))
    return rolls, chance
