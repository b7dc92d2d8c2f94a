"""What a sound folder says of its language, in language.toml. See docs/languages.md."""

from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import exists
from pi_controller.core.toml import convert, parse_toml
from pi_controller.core.translations import Remark, drop_unknown_keys, lower_keys

FILE: Final = "language.toml"

_Text = Annotated[str, Meta(max_length=100)]
_Texts = Annotated[tuple[_Text, ...], Meta(max_length=200)]


class GuessWords(Struct, frozen=True):
    """What makes no difference to a typed guess, besides accents and capitals."""

    articles: _Texts = ()
    # What people type before or after a guess, such as "I think".
    chatter: _Texts = ()
    # From zero up. Each is the same as its digits.
    numerals: _Texts = ()
    # Spellings that sound like others, as "v" does like "b" in Spanish.
    sounds: Annotated[dict[_Text, _Text], Meta(max_length=200)] = {}


class Language(Struct, frozen=True, omit_defaults=True):
    code: _Text
    # How a round number is said when more follows it, as 100 is "ciento" in Spanish.
    leading_numbers: dict[str, _Text] = {}
    # English that the translation keeps on purpose.
    borrowed: _Texts = ()
    guesses: GuessWords = GuessWords()

    @property
    def is_english(self) -> bool:
        return self.code == ENGLISH.code


ENGLISH: Final = Language("en")


def code_in(written: str) -> str | None:
    """A country makes no difference, so "es-MX" is "es"."""
    code = written.strip().lower().replace("_", "-").partition("-")[0]
    return code if len(code) in (2, 3) and code.isascii() and code.isalpha() else None


def read_language(folder: Path) -> tuple[Language | None, list[Remark]]:
    """With the keys that we do not know. Raises `BadInput` if the file is malformed."""
    if not exists(path := folder / FILE):
        return None, []
    document = lower_keys(parse_toml(path))
    unknown = drop_unknown_keys(document, Language.__struct_fields__)
    unknown += drop_unknown_keys(document.get("guesses"), GuessWords.__struct_fields__, "guesses.")
    if not (code := code_in(str(document.get("code", "")))):
        raise BadInput(f'{path}: needs its language\'s code of two or three letters: code = "de".')
    language = convert(document | {"code": code}, Language, path)
    return language, [(path, why) for why in unknown]


def guess_keys_in(folder: Path) -> set[str]:
    """Only the file shows whether an empty list was written, or left out."""
    return set(lower_keys(lower_keys(parse_toml(folder / FILE)).get("guesses", {})))
