"""Records phrases in their characters' voices, and remakes only what has changed."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile

from pi_controller.core.errors import BadInput
from pi_controller.core.files import write_durably
from pi_controller.sound.effects import EFFECTS
from pi_controller.sound.folder import Phrase, effect_path
from pi_controller.studio import dsp, foley
from pi_controller.studio.clip_files import CLIP_RATE, Tags, as_clip
from pi_controller.studio.dsp import Samples
from pi_controller.studio.inventory import Inventory, Order
from pi_controller.studio.treatments import TREATMENTS
from pi_controller.studio.voice_cast import Cast

# From a model's name, a text and how much to slow it, to samples and their rate.
Synthesiser: TypeAlias = Callable[[str, str, float], tuple[Samples, int]]

_TAKES = 4
_FEWEST_LETTERS_A_SECOND = 11
_LETTERS_A_DIGIT = 4
# Rounding differs a little between machines.
_SAME_SAMPLE = 1e-3


def perform(phrase: Phrase, cast: Cast, synthesise: Synthesiser) -> bytes:
    """One take, as an Ogg Vorbis file that carries its words and its stamp."""
    part = cast.part(phrase.voice)
    # Spoken slowly and played fast, a voice rises without the artefacts of a pitch shifter.
    speed_up = 2 ** (part.pitch / 12)
    sound, rate = _speak(synthesise, part.model, cast.reading(phrase), speed_up / part.pace)
    if not sound.any():
        raise BadInput(f"{part.model} cannot say {phrase.text!r}. Respell it under [pronounce].")
    sound = dsp.resampled(sound, CLIP_RATE / rate / speed_up)
    for treatment in part.treatments:
        sound = TREATMENTS[treatment](sound, CLIP_RATE)
    return as_clip(sound, Tags(phrase.text, cast.stamp(phrase)))


def _speak(synthesise: Synthesiser, model: str, text: str, stretch: float) -> tuple[Samples, int]:
    """Now and then Piper adds nonsense to a short text. Such a take is too long for its words."""
    letters = len(text) + _LETTERS_A_DIGIT * sum(map(str.isdigit, text))
    longest_seconds = (0.5 + letters / _FEWEST_LETTERS_A_SECOND) * stretch
    for _ in range(_TAKES):
        sound, rate = synthesise(model, text, stretch)
        if len(sound) / rate <= longest_seconds:
            break
        text = re.sub(r"\.$", "!", text)  # It seldom runs on after an exclamation.
    return sound, rate


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_durably(path, data)


def record(order: Order, inventory: Inventory, synthesise: Synthesiser) -> Iterator[Path]:
    """Yields each clip once it is safe on disk, so that an interrupted run loses nothing."""
    for phrase in (*inventory.missing, *inventory.stale):
        path = phrase.path_in(order.folder)
        _write(path, perform(phrase, order.cast, synthesise))
        yield path
    for path in inventory.unused:
        path.unlink()


def missing_effects() -> list[str]:
    return [name for name in EFFECTS if not os.path.lexists(effect_path(name))]


def changed_effects() -> list[Path]:
    """Nothing tells an older effect of ours from a person's own, so neither is replaced."""
    paths = {name: effect_path(name) for name in EFFECTS}
    return [path for name, path in paths.items() if path.exists() and not _is_current(name)]


def make_effect(name: str) -> None:
    _write(effect_path(name), foley.as_wav(foley.make_effect(name)))


def _is_current(name: str) -> bool:
    try:
        kept, _ = soundfile.read(effect_path(name))
    except soundfile.SoundFileError:
        return False
    made = foley.make_effect(name)
    return len(kept) == len(made) and np.allclose(kept, made, atol=_SAME_SAMPLE)
