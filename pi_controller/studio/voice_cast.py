"""The cast file: which voice plays each character, and how it is altered."""

import re
import zlib
from collections.abc import Iterable
from enum import Enum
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
KOKORO_VOICE = r"[ab][fm]_[a-z]+"
PIPER_VOICE = r"[a-z]{2,3}_[A-Z]{2}-\w+-\w+"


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


class Cast(Struct, frozen=True):
    """`pronounce` respells words for every model, and `readings` whole phrases for one."""

    voices: dict[str, Part] = {}
    pronounce: dict[str, str] = {}
    readings: dict[str, dict[str, str]] = {}

    def part(self, voice: str) -> Part:
        if voice not in self.voices:
            raise BadInput(f"cast.toml has no [voices.{voice}]. {suggest(voice, self.voices)}")
        return self.voices[voice]

    def reading(self, phrase: Phrase) -> str:
        """The text that the phrase's model is given."""
        its_own = self.readings.get(self.part(phrase.voice).model, {})
        return self.spoken(its_own.get(phrase.text, phrase.text))

    def spoken(self, text: str) -> str:
        for written, sound in self.pronounce.items():
            pattern = rf"(?<!\w){re.escape(written)}(?!\w)"
            text = re.sub(pattern, sound.replace("\\", ""), text, flags=re.IGNORECASE)
        # With no closing mark that it knows, Piper babbles on after the last word.
        if not text.endswith((".", "!", "?", ",")):
            text = f"{text.rstrip(':;')},"
        # Left outside the phonemes that it follows, a mark is read aloud: "exclamation".
        return re.sub(r"\]\]([.,!?:;]+)", r"\1]]", text)

    def stamp(self, phrase: Phrase) -> str:
        """Kept in a clip's comment tag. It changes with anything that would change the clip."""
        recipe = (EDITION, self.part(phrase.voice), self.reading(phrase).lower())
        return f"{STAMP_PREFIX}{zlib.crc32(msgspec.json.encode(recipe)):08x}"


def load_cast(folder: Path) -> Cast:
    """A folder's own cast.toml need only name what differs from ours."""
    ours = read_toml(SHIPPED / "cast.toml", Cast)
    own, _ = _own_cast(folder / "cast.toml")
    voices = lower_keys(own.voices)
    readings = {model: ours.readings.get(model, {}) | its for model, its in own.readings.items()}
    return Cast(ours.voices | voices, ours.pronounce | own.pronounce, ours.readings | readings)


def unused_cast(folder: Path, phrases: Iterable[Phrase]) -> list[Remark]:
    """The keys in a folder's cast.toml that we do not know, and the voices that say nothing."""
    own, unknown = _own_cast(path := folder / "cast.toml")
    speakers = sorted({phrase.voice for phrase in phrases})
    return [(path, why) for why in unknown + drop_unknown_keys(own.voices, speakers, "voices.")]


def _own_cast(path: Path) -> tuple[Cast, list[str]]:
    document = parse_toml(path) if path.exists() else {}
    unknown = drop_unknown_keys(document, Cast.__struct_fields__)
    unknown += drop_unknown_keys_of_entries(document, "voices", Part.__struct_fields__)
    return convert(document, Cast, path), unknown
