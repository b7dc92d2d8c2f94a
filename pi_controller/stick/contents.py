"""What a stick holds for the table, wherever its owner is likely to have put it."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from typing import Final, get_args

from msgspec.structs import fields

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists, find_file, folded, is_litter, names_in
from pi_controller.core.pictures import SUFFIXES
from pi_controller.core.toml import parse_toml, with_backslashes
from pi_controller.games.registry import GameSettings
from pi_controller.settings import SIZE_LIMIT, Settings
from pi_controller.sound.folder import PARTS
from pi_controller.stick import cards
from pi_controller.stick.messages import FROM_STICKS
from pi_controller.stick.sections import Key, Sections, listed, lowered

FOLDER: Final = "pi-controller"
SETTINGS_FILE, REMOVE_FILE = "settings.toml", "remove.txt"
CARDS, PICTURE_CARDS, SOUNDS = "cards", "picture-cards", "sounds"
# The table's own writing, which is never read back.
REPORTS: Final = "reports"
CARD_FILES, SOUND_FOLDER = Key("cards", "files"), Key("sound", "folder")
# A file that is named after one of these, as castle.toml is, needs no line in the settings.
KEYS_FOR_GAME_FILES: Final = tuple(
    Key(section.name, key.name)
    for section in fields(GameSettings)
    for key in fields(section.type)
    if key.type == Path | None
)
COUNT_LIMIT: Final = 20_000
DEPTH_LIMIT: Final = 6

# Outside our folder, each must be opened to see whether it is meant for us.
_MOST_STRANGE_FILES = 50


def our_folders(stick: Path) -> list[Path]:
    """However the name is spelt, and the nearest first. A copy of the project is not one."""
    folders = [
        path
        for path in _inside(stick)
        if _is_named_for_us(path) and path.is_dir() and not exists(path / "setup.sh")
    ]
    return sorted(folders, key=lambda path: _letters(path.name) != _letters(FOLDER))


class Contents:
    def __init__(self, stick: Path) -> None:
        """Raises `BadInput` past a limit, before anything is opened."""
        self.stick = stick
        self._folders = our_folders(stick)
        self.folder = self._folders[0] if self._folders else stick / FOLDER
        self._paths = [path for folder in self._folders for path in _within_limits(folder)]
        self.settings_file = self._typed(SETTINGS_FILE)
        self.remove_file = self._typed(REMOVE_FILE)

    def read(self, present: Sections) -> None:
        """Its settings may name its own files, or keep a name from the `present` settings."""
        file = self.settings_file
        # The keys that name files on the stick are moved from the first to the second.
        self.sections = lowered(parse_toml(file, SIZE_LIMIT)) if exists(file) else {}
        self.files: dict[Key, list[Path]] = {}
        for key in _keys_that_name_files(self.sections):
            self._find_named(key, listed(present, key))
        for key in KEYS_FOR_GAME_FILES:
            if exists(file := self._typed(f"{key.name}.toml")):
                self.files.setdefault(key, [file.resolve()])
        # A folder that the settings name takes the place of the table's. This one is added to it.
        sounds = find_file(self.folder, SOUNDS)
        self.adds_sounds = sounds.is_dir() and SOUND_FOLDER not in self.files
        if self.adds_sounds:
            self.files[SOUND_FOLDER] = [sounds]
        self.card_files = self.files.pop(CARD_FILES, []) or self._find_cards()

    @property
    def is_for_the_table(self) -> bool:
        return bool(self._folders or self.card_files)

    def taken_for(self, key: Key) -> list[Path]:
        """If our folder is itself the sound folder, all else in it is still what it would be."""
        if key == SOUND_FOLDER and self.files[key] == [self.folder]:
            return [path for path in _inside(self.folder) if path.name.lower() in PARTS]
        return self.files[key]

    def unused(self, also_used: Iterable[Path]) -> list[Path]:
        """What is misnamed or misplaced in our folder."""
        wanted = [self.settings_file, self.remove_file, *self.card_files, *also_used]
        used = {path.resolve() for path in wanted}
        whole = self._taken_whole()
        return [
            path
            for path in self._paths
            if path not in used
            and path.is_file()
            and whole.isdisjoint([path, *path.parents])
            and path.name != cards.LEDGER
        ]

    def beside_our_folder(self) -> list[Path]:
        return [path for path in _inside(self.stick) if path.is_file()]

    def _typed(self, name: str) -> Path:
        """Windows hides the .txt that Notepad adds."""
        files = (find_file(self.folder, each) for each in (name, f"{name}.txt"))
        return next(filter(exists, files), self.folder / name)

    def _find_named(self, key: Key, known: list[object]) -> None:
        names = listed(self.sections, key)
        # An old report's settings name what the table had then, which has since moved.
        is_stale = any(_is_from_a_stick(name) and name not in known for name in names)
        for name in names:
            path = find_file(self.folder, with_backslashes(str(name)))
            if exists(path) and path.resolve().is_relative_to(self.folder):
                self.files.setdefault(key, []).append(path.resolve())
            elif name not in known and not _is_from_a_stick(name):
                raise BadInput(
                    f"{self.settings_file}: {name!r} is not in the stick's folder. "
                    "Put it beside this file, and give its name from there."
                )
        if is_stale or key in self.files:
            del self.sections[key.section][key.name]

    def _taken_whole(self) -> set[Path]:
        return {path for key in self.files for path in self.taken_for(key)}

    def _find_cards(self) -> list[Path]:
        """Sheets in order of depth and name, and then folders of pictures."""
        others = self._taken_whole() | {self.settings_file, self.remove_file}
        ours = [path for path in self._paths if others.isdisjoint([path, *path.parents])]
        outside = [path for path in _inside(self.stick) if path not in self._folders]
        near = list(filter(cards.is_named_for_cards, outside))
        outside += (path for folder in near for path in _inside(folder))
        strange = islice(filter(cards.is_sheet, outside), _MOST_STRANGE_FILES)
        sheets = [
            path
            for path in (*filter(cards.is_sheet, ours), *strange)
            if self._must_hold_cards(path) or cards.holds_cards(path)
        ]
        folders = [
            *(path for path in ours if _is_for_pictures(path, sheets)),
            *(path for path in outside if _is_near(path, PICTURE_CARDS)),
        ]
        return [*sheets, *filter(_has_pictures, folders)]

    def _must_hold_cards(self, file: Path) -> bool:
        """So that a mistake in its headings is named."""
        suffix, home = file.suffix.lower(), file.parent
        if home in self._folders:
            return suffix not in (".txt", ".toml")
        return home.parent in self._folders and _is_near(home, CARDS) and suffix != ".txt"


def _is_for_pictures(folder: Path, sheets: list[Path]) -> bool:
    """Pictures that lie with a sheet are that sheet's. So are those below one, by most names."""
    homes = {sheet.parent for sheet in sheets}
    is_about_cards = cards.is_named_for_cards(folder) and folder.parent not in homes
    return folder not in homes and (is_about_cards or _is_near(folder, PICTURE_CARDS))


def _has_pictures(folder: Path) -> bool:
    decks = filter(cards.is_named_for_a_deck, _inside(folder))
    paths = (path for place in (folder, *decks) for path in _inside(place))
    return any(path.suffix.lower() in SUFFIXES for path in paths)


def _is_named_for_us(folder: Path) -> bool:
    """As "Raspberry Pi controller" is, but not "Controllers" or "API controller"."""
    name = folded(folder.name)
    is_misspelt = name.startswith(FOLDER[0]) and _is_near(folder, FOLDER)
    return is_misspelt or bool(re.search(r"(?<!a)pi[\W_]*controller", name))


def _is_near(path: Path, name: str) -> bool:
    return SequenceMatcher(None, _letters(path.name), _letters(name)).ratio() > 0.8


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, folded(name)))


def _is_from_a_stick(name: object) -> bool:
    return folded(str(name)).startswith((f"{FROM_STICKS}/", f"{FROM_STICKS}\\"))


def _inside(folder: Path) -> list[Path]:
    paths = (folder / name for name in names_in(folder) if not is_litter(name))
    return [path for path in paths if not path.is_symlink()]


def _within_limits(folder: Path) -> list[Path]:
    """All that is in it, by depth and name. Raises `OSError` if the stick fails."""
    found = list(islice(_walk(folder, 1), COUNT_LIMIT + 1))
    if len(found) > COUNT_LIMIT:
        raise BadInput(f"{folder}: is over the limit of {COUNT_LIMIT} files. Bring fewer.")
    return sorted(filter(None, found), key=lambda path: (len(path.parts), path))


def _walk(folder: Path, depth: int) -> Iterator[Path | None]:
    """None stands for what is passed over, since that too counts towards the limit."""
    if depth > DEPTH_LIMIT:
        raise BadInput(f"{folder}: is over the limit of {DEPTH_LIMIT} folders deep. Move it up.")
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_litter(entry.name) or entry.name.lower() == REPORTS:
                yield None
                continue
            # A damaged or forged FAT can hold names that no system would let a file have.
            if "/" in entry.name:
                raise OSError(f"{entry.name!r} is no name for a file")
            yield (path := folder / entry.name)
            if stat.S_ISDIR(mode := path.lstat().st_mode):
                yield from _walk(path, depth + 1)
            elif not stat.S_ISREG(mode):
                raise BadInput(f"{path}: is a link, or not a file. Put the file itself there.")


def _keys_that_name_files(sections: Sections) -> list[Key]:
    return [
        Key(section.name, key.name)
        for section in fields(Settings)
        if isinstance(given := sections.get(section.name), dict)
        for key in fields(section.type)
        if key.name in given and _holds_paths(key.type)
    ]


def _holds_paths(shape: object) -> bool:
    return shape is Path or any(map(_holds_paths, get_args(shape)))
