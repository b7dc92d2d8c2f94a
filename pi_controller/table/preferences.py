"""The menu's choices. Each lapses when the setting that it overrode is changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from pi_controller.core.controls import Board
from pi_controller.core.language import ENGLISH
from pi_controller.games.interface import Game
from pi_controller.table.save import (
    BoardChoice,
    CardChoice,
    LanguageChoice,
    PhonesChoice,
    RollChoice,
    Save,
)
from pi_controller.table.settings import RollSource


class Preferences:
    def __init__(
        self,
        save: Save,
        rolls: RollSource,
        sources: Sequence[RollSource],
        *,
        sound_card: str = "",
        board: Board = "printed",
        is_public: bool = False,
        phones: bool = False,
        language: str = ENGLISH.code,
        languages: Sequence[str] = (ENGLISH.code,),
    ) -> None:
        """`rolls`, `sound_card`, `board`, `phones` and `language` are as the settings have them."""
        self.sources = sources
        self.languages = languages
        self._save = save
        self._language_setting = language
        self._rolls_setting = rolls
        self._card_setting = sound_card
        self._board_setting = board
        self._phones_setting = phones
        self.is_public = is_public

    def options_for(self, game: Game[Any]) -> dict[str, str]:
        values, overridden = self.settings_of(game), self._overridden(game)
        chosen = self._save.options.get(game.name, {})
        for option in game.options:
            name = option.name
            if chosen.get(name) in option.values and overridden[name] == values[name]:
                values[name] = chosen[name]
            elif option.on_screen and self.board == "screen":
                values[name] = option.on_screen
        return values

    def set_option(self, game: Game[Any], option: str, value: str) -> None:
        self._save.kept.get(game.name, {}).pop(option, None)
        self._save.options.setdefault(game.name, {})[option] = value
        self._save.overridden.setdefault(game.name, {})[option] = self.settings_of(game)[option]

    def note_the_settings(self, game: Game[Any]) -> None:
        """So that a choice from an earlier release lapses too, when its setting next changes."""
        self._save.overridden[game.name] = self._overridden(game)

    def forget_the_visitors(self, games: Mapping[str, Game[Any]]) -> None:
        self._save.kept = {}
        self._save.options = {
            name: {
                o.name: chosen[o.name]
                for o in games[name].options
                if o.lasting and o.name in chosen
            }
            for name, chosen in self._save.options.items()
            if name in games
        }

    def settings_of(self, game: Game[Any]) -> dict[str, str]:
        return {option.name: option.unchosen(self.is_public) for option in game.options}

    def _overridden(self, game: Game[Any]) -> dict[str, str]:
        """An earlier release did not save which setting a choice overrode: it is today's.

        But it cannot have been a value that came later.
        """
        today = self.settings_of(game)
        today |= {option.name: "" for option in game.options if today[option.name] in option.later}
        return today | self._save.overridden.get(game.name, {})

    @property
    def volume(self) -> int:
        return self._save.volume

    @volume.setter
    def volume(self, level: int) -> None:
        self._save.volume = level

    @property
    def rolls(self) -> RollSource:
        choice = self._save.rolls
        if choice and choice.instead_of is self._rolls_setting and choice.source in self.sources:
            return choice.source
        return self._rolls_setting

    @rolls.setter
    def rolls(self, source: RollSource) -> None:
        self._save.rolls = RollChoice(source, self._rolls_setting)

    @property
    def board(self) -> Board:
        choice, setting = self._save.board, self._board_setting
        return choice.board if choice and choice.instead_of == setting else setting

    @board.setter
    def board(self, board: Board) -> None:
        self._save.board = BoardChoice(board, self._board_setting)

    @property
    def phones(self) -> bool:
        """A public table's menu could not take a choice back, so there only the setting counts."""
        choice, setting = self._save.phones, self._phones_setting
        holds = choice and choice.instead_of == setting and not self.is_public
        return choice.on if choice and holds else setting

    @phones.setter
    def phones(self, on: bool) -> None:
        self._save.phones = PhonesChoice(on, self._phones_setting)

    @property
    def language(self) -> str:
        return self._save.language_among(self.languages, self._language_setting)

    @language.setter
    def language(self, code: str) -> None:
        self._save.language = LanguageChoice(code, self._language_setting)

    @property
    def sound_card(self) -> str | None:
        choice = self._save.sound_card
        return choice.card if choice and choice.instead_of == self._card_setting else None

    @sound_card.setter
    def sound_card(self, card: str) -> None:
        self._save.sound_card = CardChoice(card, self._card_setting)
