"""The cast file: which voice plays each character, and how it is altered."""

import re
import zlib
from collections.abc import Iterable
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.toml import convert, parse_toml, read_toml, suggest
from pi_controller.core.translations import (
    Remark,
    drop_unknown_keys,
    drop_unknown_keys_of_entries,
    lower_keys,
)
from pi_controller.sound.folder import SHIPPED, Phrase

# Raise it after any change to the studio that alters the sound, and every clip is made again.
EDITION = 1
STAMP_PREFIX = "pi-controller "
# By the first letter of a speaker's name.
_KOKORO_LANGUAGES = {"a": "en", "b": "en", "e": "es"}
_KOKORO_SPEAKER = rf"[{''.join(_KOKORO_LANGUAGES)}][fm]_[a-z]+"
# A blend of two, as in "ef_dora+af_bella", speaks the language of the first.
KOKORO_VOICE = rf"{_KOKORO_SPEAKER}(\+{_KOKORO_SPEAKER})?"
PIPER_VOICE = r"[a-z]{2,3}_[A-Z]{2}-\w+-\w+"
_MARK_AFTER_PHONEMES = re.compile(r"\]\]([.,!?:;]+)")
# Plays every part that its file does not name.
OTHERS = "others"


class Treatment(Enum):
    BRIGHT = "bright"
    CAVERN = "cavern"
    ECHO = "echo"
    GROWL = "growl"
    HISS = "hiss"
    HOLLOW = "hollow"
    NASAL = "nasal"
    QUAVER = "quaver"
    SHIMMER = "shimmer"
    SWAY = "sway"
    WAIL = "wail"


class Part(Struct, frozen=True):
    """`pitch` is in semitones. A `pace` below 1 is slower than the model's own."""

    model: Annotated[str, Meta(pattern=rf"^({KOKORO_VOICE}|{PIPER_VOICE})$")]
    pitch: Annotated[float, Meta(ge=-12, le=12)] = 0.0
    pace: Annotated[float, Meta(ge=0.5, le=2)] = 1.0
    treatments: Annotated[tuple[Treatment, ...], Meta(max_length=4)] = ()

    @property
    def language(self) -> str:
        return _language_of(self.model)


@cache
def _language_of(model: str) -> str:
    if re.fullmatch(KOKORO_VOICE, model):
        return _KOKORO_LANGUAGES[model[0]]
    return model.partition("_")[0]


class _File(Struct, frozen=True):
    """`pronounce` respells words for every model, and `readings` whole phrases for one."""

    voices: dict[str, Part] = {}
    pronounce: dict[str, str] = {}
    readings: dict[str, dict[str, str]] = {}


class Cast(_File, frozen=True):
    """Our own respellings are kept apart, since "use" is a Spanish word too."""

    pronounce_english: dict[str, str] = {}

    def part(self, voice: str) -> Part:
        if part := self.voices.get(voice, self.voices.get(OTHERS)):
            return part
        raise BadInput(f"cast.toml has no [voices.{voice}]. {suggest(voice, self.voices)}")

    def reading(self, phrase: Phrase) -> str:
        """The text that the phrase's model is given."""
        part = self.part(phrase.voice)
        text = self.readings.get(part.model, {}).get(phrase.text, phrase.text)
        return self.spoken(text, part.language)

    def spoken(self, text: str, language: str = "en") -> str:
        ours = self.pronounce_english if language == "en" else {}
        folded = text.casefold()
        for written, sound in (ours | self.pronounce).items():
            if written.casefold() in folded:
                pattern = rf"(?<!\w){re.escape(written)}(?!\w)"
                text = re.sub(pattern, sound.replace("\\", ""), text, flags=re.IGNORECASE)
                folded = text.casefold()
        # With no closing mark that it knows, Piper babbles on after the last word.
        if not text.endswith((".", "!", "?", ",")):
            text = f"{text.rstrip(':;')},"
        # Left outside the phonemes that it follows, a mark is read aloud: "exclamation".
        return _MARK_AFTER_PHONEMES.sub(r"\1]]", text) if "]]" in text else text

    def stamp(self, phrase: Phrase) -> str:
        """Kept in a clip's comment tag. It changes with anything that would change the clip."""
        recipe = (EDITION, self.part(phrase.voice), self.reading(phrase).lower())
        return f"{STAMP_PREFIX}{zlib.crc32(msgspec.json.encode(recipe)):08x}"


def load_cast(*folders: Path) -> Cast:
    """Ours, and then each folder's cast.toml, which need only name what differs."""
    ours = read_toml(SHIPPED / "cast.toml", _File)
    voices, readings = ours.voices, ours.readings
    pronounce: dict[str, str] = {}
    for own, _ in (_own_cast(folder / "cast.toml") for folder in folders if folder != SHIPPED):
        named = lower_keys(own.voices)
        voices = named if OTHERS in named else voices | named
        pronounce |= own.pronounce
        readings |= {model: readings.get(model, {}) | its for model, its in own.readings.items()}
    return Cast(voices, pronounce, readings, ours.pronounce)


def unused_cast(folder: Path, phrases: Iterable[Phrase]) -> list[Remark]:
    """The keys in a folder's cast.toml that we do not know, and the voices that say nothing."""
    own, unknown = _own_cast(path := folder / "cast.toml")
    speakers = sorted({OTHERS, *(phrase.voice for phrase in phrases)})
    return [(path, why) for why in unknown + drop_unknown_keys(own.voices, speakers, "voices.")]


def _own_cast(path: Path) -> tuple[_File, list[str]]:
    document = parse_toml(path) if path.exists() else {}
    unknown = drop_unknown_keys(document, _File.__struct_fields__)
    unknown += drop_unknown_keys_of_entries(document, "voices", Part.__struct_fields__)
    return convert(document, _File, path), unknown
