"""Works out what a stick would change, and checks the result as the table would meet it.

This parses what is on the stick, so it never runs as root, and it writes nothing that lasts.
"""

import filecmp
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

from pi_controller.core.errors import BadInput, Unavailable, harmless, noting_warnings, warn
from pi_controller.core.file_names import exists, is_litter
from pi_controller.core.pictures import SUFFIXES
from pi_controller.core.toml import convert
from pi_controller.games.registry import Games
from pi_controller.language import check_language, languages_for
from pi_controller.settings import SIZE_LIMIT, Settings
from pi_controller.stick import cards, recordings
from pi_controller.stick.card_change import CardRequest, Tally, change_of
from pi_controller.stick.changes import Changes
from pi_controller.stick.contents import CARD_FILES, FOLDER, PICTURE_CARDS, SOUND_FOLDER, Contents
from pi_controller.stick.sections import (
    Key,
    differences,
    listed,
    merged,
    present_settings,
    rewritten,
    with_value,
)
from pi_controller.studio.survey import every_phrase

Kind: TypeAlias = Literal["files", "cards", "recordings", "settings"]

# A mistake in these could leave a closed box that nobody can hear or press.
_RISKY = ("wiring.", "sound.card")
# Stands for a key when the file is broken, and the stick asks only for the last good settings.
_MENDED = "the last good ones are put back"
_LAST_STICK = (
    "After this the table ignores sticks, so no stick or button can take the change back. "
    "To avoid that, set sticks = true under [table]."
)
_EDITS_DROPPED = (
    "The table has played without the edits in that file, and with this change they are dropped. "
    "To have them, mend the copy that is in this report, and bring it on the stick."
)


class Refusal(Struct, frozen=True, tag=True):
    kind: Kind
    cause: str


class Proposal(Struct, tag=True):
    # The whole new settings file, or None if the table has all of it already.
    settings: str | None = None
    changed_keys: list[str] = []
    cards: Tally = Tally()
    cards_left_out: int = 0
    # The settings have the table play the cards that it adds among the built-in ones.
    mixes_new_cards: bool = False
    # Why the table cannot read some card files of its own, which it would drop.
    cards_dropped: list[str] = []
    recordings: int = 0
    recordings_lost: int = 0

    # The new files on the card: each with its source, its picture to be shrunk, or its data.
    copies: dict[str, str] = {}
    pictures: dict[str, str] = {}
    collections: dict[str, bytes] = {}
    ledger: bytes | None = None
    # For the stick, once the table has its cards.
    sticks_ledgers: dict[str, bytes] = {}

    # A line for the report about each file that is not taken, and about anything else.
    unreadable: list[str] = []
    loose_pictures: list[str] = []
    warnings: list[str] = []

    @property
    def is_risky(self) -> bool:
        return any(key.startswith(_RISKY) for key in self.changed_keys)


Verdict: TypeAlias = Proposal | Refusal


def check(stick: Path, changes: Changes, state: Path) -> Verdict | None:
    """None for a stick that is not meant for the table."""
    with tempfile.TemporaryDirectory() as scratch, noting_warnings() as warnings:
        checker = _Checker(changes, state, Path(scratch))
        try:
            proposal = checker.propose(stick)
        except (BadInput, Unavailable) as error:
            return Refusal(checker.kind, checker.with_real_names(str(error)))
    if proposal:
        proposal.warnings += map(checker.with_real_names, warnings)
    return proposal


class _Checker:
    def __init__(self, changes: Changes, state: Path, scratch: Path) -> None:
        self.kind: Kind = "files"
        self._changes = changes
        self._scratch = scratch
        self._present, self._text, self._mistake = present_settings(changes.config, state)
        self._old = convert(self._present, Settings, changes.config)
        self._proposal = Proposal()
        # The new settings twice: with the names that files will have, and where they lie now.
        self._new = self._trial = self._present
        # The source of each file in the stick's sound folder, and of those that the table lacks.
        self._sounds: list[Path] = []
        self._new_sounds: set[Path] = set()
        self._links: dict[Path, Path] = {}

    def with_real_names(self, message: str) -> str:
        for link, source in self._links.items():
            if link.suffix == ".toml":
                message = message.replace(str(link), str(source))
        return message

    def propose(self, stick: Path) -> Proposal | None:
        contents, proposal = Contents(stick), self._proposal
        self.kind = "settings"
        contents.read(self._present)
        if not contents.is_for_the_table:
            return None
        self._new = self._trial = merged(self._present, contents.sections)
        self.kind = "files"
        copies = self._add_files(contents)
        self.kind = "settings"
        asked_for = self._tried(contents)
        self.kind = "cards"
        pictures = self._change_cards(contents, asked_for)
        is_a_mend = bool(self._mistake) and exists(contents.settings_file)
        is_new = is_a_mend or any(differences(self._present, self._new))
        self._name_what_is_unused(contents, pictures, look_outside=not is_new)
        if is_new:
            self._check_the_whole(contents, copies)
        return proposal

    def _add_files(self, contents: Contents) -> dict[Path, Path]:
        """All but cards. Gives the source of each file that the table would keep."""
        batch, copies = self._changes.new_batch(), dict[Path, Path]()
        for key, (path, *more) in contents.files.items():
            if more:
                raise BadInput(f"{contents.settings_file}: {key} takes one name, not a list.")
            had = getattr(getattr(self._old, key.section), key.name)
            target = batch / path.relative_to(contents.folder)
            brought = dict[Path, Path]()
            for part in contents.taken_for(key):
                brought |= _files_in(part, target / part.relative_to(path))
            # An empty folder is not copied, so the settings must not name it.
            if not brought:
                continue
            # Before they are compared, which would take long over a film.
            self._changes.check_room([file.stat().st_size for file in brought.values()])
            new = {file for file in brought.values() if not (had and _has(had, path, file))}
            if key == SOUND_FOLDER:
                copies |= self._add_sounds(contents, target, brought, new)
            elif new:
                copies |= brought
                self._set(key, self._name_of(target), str(path))
        return copies

    def _add_sounds(
        self, contents: Contents, target: Path, brought: dict[Path, Path], new: set[Path]
    ) -> dict[Path, Path]:
        had, (trial,) = self._old.sound.folder, contents.files[SOUND_FOLDER]
        others = recordings.not_replaced(_files_in(had, target), brought, target) if had else {}
        # A tune that will not play replaces nothing, so it must not count as a change.
        unchanged = {copy for copy, file in brought.items() if file not in new}
        others = {copy: file for copy, file in others.items() if copy not in unchanged}
        if contents.adds_sounds:
            kept = {str(copy).lower() for copy in others}
            shut_out = {file for copy, file in brought.items() if str(copy).lower() in kept}
            # If the stick has no other sound, the check refuses it and says why.
            if new <= shut_out < {*brought.values()}:
                for file in sorted(new):
                    warn(f"{file}: will not play, so the table keeps its own.")
                return {}
        if not new and (contents.adds_sounds or not others):
            return {}
        self._sounds, self._new_sounds = [*brought.values()], new
        if had and contents.adds_sounds:
            # Root does the copying, to a disk that every user can read.
            if not had.resolve().is_relative_to(self._changes.config.parent.resolve()):
                raise BadInput(
                    f"The table's sound folder, {had}, is not beside its settings, so nothing can "
                    "be added to it. To use the stick's instead, name it as folder under [sound]."
                )
            brought = brought | others
            trial = self._linked(brought, target)
        # Only a folder that a stick brought is deleted once the settings no longer name it.
        elif had and had.is_relative_to(self._changes.folder):
            self._proposal.recordings_lost = len(others)
        self._set(SOUND_FOLDER, self._name_of(target), str(trial))
        return brought

    def _linked(self, copies: Mapping[Path, Path], target: Path) -> Path:
        """The folder as it would be, since a new file may need the words of an earlier one."""
        joined = self._scratch / "sounds"
        for copy, source in copies.items():
            # Capitals make no difference on the table's card.
            self._links[joined / str(copy.relative_to(target)).lower()] = source
        for link, source in self._links.items():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source)
        return joined

    def _change_cards(self, contents: Contents, asked_for: Settings) -> list[Path]:
        """Gives the pictures that the stick's cards use."""
        proposal, folder = self._proposal, self._changes.folder
        files = cards.card_settings(self._old).files
        names = dict(zip(files, listed(self._present, CARD_FILES), strict=True))
        chosen = cards.card_settings(asked_for)
        unnamed = set(files) - set(chosen.files)
        # A file's place among these may give its cards their numbers, so no stick reorders them.
        if listed(self._new, CARD_FILES) != listed(self._present, CARD_FILES):
            self._set(CARD_FILES, [*names.values()], [*names.values()])
        if not (contents.card_files or unnamed or exists(contents.remove_file)):
            return []
        request = CardRequest(contents.stick, contents.card_files, contents.remove_file, chosen)
        change = change_of(files, folder, request)
        proposal.cards, proposal.cards_dropped = change.tally, change.faults
        proposal.sticks_ledgers = {str(path): data for path, data in change.sticks_ledgers.items()}
        if not change.changes_nothing:
            new = trial = [name for file, name in names.items() if file in change.files_that_stay]
            if change.collection:
                name, data = change.collection
                (self._scratch / name).write_bytes(data)
                new, trial = [*new, self._name_of(folder / name)], [*new, str(self._scratch / name)]
                proposal.collections = {str(folder / name): data}
            self._set(CARD_FILES, new, trial)
            # Here, so that a clash with the built-in cards is not blamed on the settings.
            cards.check_decks(self._tried(contents))
            proposal.pictures, proposal.ledger = _as_text(change.new_pictures), change.ledger
            proposal.warnings += change.files_taken_over
        return change.pictures_on_the_stick

    def _check_the_whole(self, contents: Contents, copies: Mapping[Path, Path]) -> None:
        proposal, settings = self._proposal, self._tried(contents)
        proposal.cards_left_out = cards.count_left_out(self._old, settings)
        proposal.mixes_new_cards = bool(proposal.cards.added) and cards.are_mixed(settings)
        self.kind = "settings"
        Games(settings)
        if settings.table.language:
            languages_for(settings)
        proposal.settings = rewritten(self._text, self._new)
        if len(proposal.settings.encode()) > SIZE_LIMIT:
            raise BadInput(f"{contents.settings_file}: makes the settings too long. Shorten it.")
        if not settings.table.takes_sticks:
            warn(_LAST_STICK)
        if self._mistake and exists(self._changes.config):
            warn(f"{self._mistake} {_EDITS_DROPPED}")
        self.kind = "recordings"
        check_language(settings)
        if self._sounds and settings.sound.folder:
            (folder,) = contents.files[SOUND_FOLDER]
            phrases = every_phrase(settings.sound.folder, settings)
            proposal.recordings = recordings.count_checked(
                folder, self._sounds, self._new_sounds, phrases
            )
            copies = recordings.give_way(copies, folder, phrases)
        self.kind = "files"
        self._changes.check_room([source.stat().st_size for source in copies.values()])
        proposal.copies = _as_text(copies)
        counted = {str(CARD_FILES), *[str(SOUND_FOLDER)] * bool(proposal.recordings)}
        changed = list(differences(self._present, self._new)) or [_MENDED]
        proposal.changed_keys = [key for key in changed if key not in counted]

    def _name_what_is_unused(
        self, contents: Contents, pictures: list[Path], *, look_outside: bool
    ) -> None:
        proposal, unused = self._proposal, contents.unused(pictures)
        for path in unused + (contents.beside_our_folder() if look_outside else []):
            if cure := cards.cure_for(path):
                proposal.unreadable.append(harmless(f"{path}: {cure}"))
            elif path.suffix.lower() in SUFFIXES and path in unused:
                proposal.loose_pictures.append(
                    harmless(
                        f"{path}: is on no card. Name it in a card file, or give it its answer "
                        f"for a name and put it in {FOLDER}/{PICTURE_CARDS}."
                    )
                )
            elif path in unused:
                warn(f"{path}: is unused. See read-me.txt for what goes where.")

    def _set(self, key: Key, new: object, trial: object) -> None:
        self._new = with_value(self._new, key, new)
        self._trial = with_value(self._trial, key, trial)

    def _name_of(self, path: Path) -> str:
        return str(path.relative_to(self._changes.config.parent))

    def _tried(self, contents: Contents) -> Settings:
        config = self._changes.config
        try:
            return convert(self._trial, Settings, config)
        except BadInput as error:
            # The table's own were right, so the mistake is the stick's.
            mistake = str(error).replace(str(config), str(contents.settings_file), 1)
            raise BadInput(mistake) from error


def _files_in(source: Path, target: Path) -> dict[Path, Path]:
    """The source of each file in a copy of this file or folder."""
    paths = (source, *source.rglob("*"))
    files = (path for path in paths if path.is_file() and not path.is_symlink())
    names = (path.relative_to(source) for path in files)
    return {target / name: source / name for name in names if not any(map(is_litter, name.parts))}


def _has(old: Path, new: Path, file: Path) -> bool:
    """Whether `old` has, unchanged, this file of `new`. Each is a folder, or one file."""
    had = old / file.relative_to(new)
    return had.is_file() and filecmp.cmp(had, file, shallow=False)


def _as_text(paths: Mapping[Path, Path]) -> dict[str, str]:
    return {str(target): str(source) for target, source in paths.items()}
