"""The games at this table. Nothing else outside a game's folder knows it by name."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Self, TypeVar, cast

from msgspec import Struct, defstruct
from msgspec.structs import asdict

from pi_controller.core.dice import Dice, Die
from pi_controller.core.structs import replace
from pi_controller.games import plain
from pi_controller.games.interface import Game
from pi_controller.games.plain.settings import Sections

T = TypeVar("T")
Part = TypeVar("Part", bound=Callable[..., object])
Share = TypeVar("Share", bound=Struct)


class GameFolder:
    """A game's package. Each part is imported when first asked for, so rules load no drawing."""

    def __init__(self, package: str) -> None:
        self._package = package

    def load(self, settings: "GameSettings") -> Game[Any]:
        game: Game[Any] = import_module(f"{self._package}.game").load(self.sections(settings))
        return game

    def part(self, default: Part) -> Part:
        """The game's own version of a class or function in `games.plain`, or else that one."""
        module = default.__module__.removeprefix(f"{plain.__name__}.")
        return self._find(module, default.__name__, default)

    def sections(self, settings: "GameSettings | None" = None) -> Struct:
        """The game's `Sections`. Without any settings, they hold its defaults."""
        return share_of(settings, self.part(Sections))

    @property
    def dice(self) -> tuple[Die, ...]:
        """A game with none of its own may still ask for another game's."""
        return self._find("dice", "DICE", ())

    @property
    def console_fields(self) -> tuple[str, ...] | None:
        """The fields of its `Public` that the console promises to programs. None means all."""
        return self._find("public", "CONSOLE_FIELDS", None)

    @property
    def audio(self) -> Path:
        """Where the game may keep lines, labels and clips, laid out like the table's audio/."""
        return Path(import_module(self._package).__path__[0], "audio")

    def _find(self, module: str, name: str, default: T) -> T:
        wanted = f"{self._package}.{module}"
        try:
            return cast(T, getattr(import_module(wanted), name, default))
        except ModuleNotFoundError as error:
            # The module may be there, and itself import one that is not.
            if not f"{wanted}.".startswith(f"{error.name}."):
                raise
            return default


# A new game is one line here.
GAMES: Final = {
    "whatzit": GameFolder("pi_controller.games.whatzit"),
    "whoowasit": GameFolder("pi_controller.games.whoowasit"),
}


def share_of(settings: "GameSettings | None", sections: type[Share]) -> Share:
    """One game's sections of the settings."""
    given = (name for name in sections.__struct_fields__ if hasattr(settings, name))
    return sections(**{name: getattr(settings, name) for name in given})


def all_dice() -> Dice:
    return Dice({game: folder.dice for game, folder in GAMES.items()})


def audio_folders() -> list[Path]:
    return [folder.audio for folder in GAMES.values() if folder.audio.is_dir()]


def plain_titles() -> dict[str, str]:
    """A game whose script gives it no title is announced by its name."""
    return {f"table.title_{game}": f"{game.replace('_', ' ').capitalize()}." for game in GAMES}


class _Sections(Struct, frozen=True):
    def without_own_content(self) -> Self:
        """These settings, with none of the files of cards, tracks and the like that they name."""
        sections = {name: getattr(self, name) for name in GameSettings.__struct_fields__}
        return replace(self, **{name: _without_files(each) for name, each in sections.items()})


def _without_files(section: Any) -> Any:
    usual = type(section)()
    files = (name for name, value in asdict(section).items() if _names_a_file(value))
    return replace(section, **{name: getattr(usual, name) for name in files})


def _names_a_file(value: object) -> bool:
    return any(map(_names_a_file, value)) if isinstance(value, tuple) else isinstance(value, Path)


def settings_type() -> type[_Sections]:
    """A struct with a field for each section of each game."""
    sections = (each for folder in GAMES.values() for each in asdict(folder.sections()).items())
    fields = [(name, type(usual), usual) for name, usual in sections]
    made = defstruct("GameSettings", fields, bases=(_Sections,), module=__name__, frozen=True)
    return cast(type[_Sections], made)


if TYPE_CHECKING:

    class GameSettings(_Sections, frozen=True): ...

else:
    GameSettings = settings_type()


class Games(Mapping[str, Game[Any]]):
    """A game is loaded when it is first played, which keeps start-up quick."""

    def __init__(self, settings: GameSettings) -> None:
        """Users' own files are read now, so that a mistake raises `BadInput` before play."""
        self._settings = settings
        self._loaded: dict[str, Game[Any]] = {}
        if settings != settings.without_own_content():
            self._loaded = dict(self)

    def __getitem__(self, name: str) -> Game[Any]:
        if name not in self._loaded:
            self._loaded[name] = GAMES[name].load(self._settings)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)
