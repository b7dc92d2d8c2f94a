"""The cast file: which voice plays each character, and how it is altered."""

import re
import zlib
from enum import Enum
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.toml import read_toml, suggest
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
    if folder == SHIPPED or not (folder / "cast.toml").exists():
        return ours
    own = read_toml(folder / "cast.toml", Cast)
    voices = {name.lower(): part for name, part in own.voices.items()}
    readings = {model: ours.readings.get(model, {}) | its for model, its in own.readings.items()}
    return Cast(ours.voices | voices, ours.pronounce | own.pronounce, ours.readings | readings)
