"""The languages that a table can speak, and the sound folders that each is made of."""

from pathlib import Path
from typing import Final

from msgspec import to_builtins
from msgspec.structs import asdict

from pi_controller.core.errors import BadInput
from pi_controller.core.language import ENGLISH, Language, code_in, guess_keys_in, read_language
from pi_controller.core.structs import replace
from pi_controller.core.toml import suggest
from pi_controller.sound.folder import SHIPPED, listed
from pi_controller.sound.script import Script, Translation

SHIPPED_LANGUAGES: Final = SHIPPED / "languages"


class Languages:
    """English, each folder in audio/languages, and any other that the owner's folder is in.

    The words in the owner's folder are in one language, and rest while the table speaks another.
    Unless the folder says which that is, it is the one that the settings name.
    """

    def __init__(self, own_folder: Path | None = None, setting: str | None = None) -> None:
        """Raises `BadInput` if `setting` names a language that no folder has."""
        self._own_folder = own_folder
        self._shipped = {path.name: path for path in listed(SHIPPED_LANGUAGES)}
        self.declared, self.remarks = read_language(own_folder) if own_folder else (None, [])
        self._guess_keys = guess_keys_in(own_folder) if own_folder and self.declared else set()
        declared = [self.declared.code] if self.declared else []
        self.codes = tuple(dict.fromkeys((ENGLISH.code, *self._shipped, *declared)))
        named = [self.find(setting, "table.language")] if setting else []
        self.usual = (*named, *declared, ENGLISH.code)[0]
        self.own_code = (*declared, self.usual)[0]

    def find(self, written: str, place: str) -> str:
        """The code that someone has written at `place`."""
        code = code_in(written)
        if code is None or code not in self.codes:
            raise BadInput(f"{place} cannot be {written!r}. {suggest(written.lower(), self.codes)}")
        return code

    def shipped(self, code: str) -> Path | None:
        """None if that is the very folder that the owner names, as when it is being recorded."""
        folder, own = self._shipped.get(code), self.own(code)
        return None if folder and own and folder.resolve() == own.resolve() else folder

    def own(self, code: str) -> Path | None:
        return self._own_folder if code == self.own_code else None

    def folders(self, code: str) -> tuple[Path, ...]:
        """Those that lie on top of our English, the lowest first."""
        return tuple(filter(None, (self.shipped(code), self.own(code))))

    def scripts(self, code: str, english: Script) -> tuple[Translation | None, Translation | None]:
        """Our translation into this language, and the owner's words on top of it."""
        language, shipped, own = self.read(code), self.shipped(code), self.own(code)
        ours = Translation(shipped, english, language) if shipped else None
        return ours, Translation(own, english, language, ours) if own else None

    def read(self, code: str) -> Language:
        """The owner's language.toml need only say what differs from ours."""
        folder = self.shipped(code)
        ours = (read_language(folder)[0] if folder else None) or Language(code)
        if not (self.declared and self.own(code)):
            return ours
        own = {key: getattr(self.declared, key) for key in to_builtins(self.declared)}
        written = asdict(self.declared.guesses).items()
        guesses = {key: words for key, words in written if key in self._guess_keys}
        own["guesses"] = replace(ours.guesses, **guesses)
        return replace(ours, **own)
