"""Text to plain speech: with Kokoro in English and Spanish, or with Piper for other languages."""

# ruff: noqa: RUF001  # Phonetic signs look like letters.

import json
import re
import textwrap
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pi_controller.core import progress
from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.studio import dsp
from pi_controller.studio.dsp import Samples
from pi_controller.studio.mastering import trimmed
from pi_controller.studio.voice_cast import KOKORO_VOICE

_PIPER = "rhasspy/piper-voices"
# Below Piper's usual 0.667 and 0.8, which slur more words.
_VOICE_NOISE = 0.55
_TIMING_NOISE = 0.55
# With no pause before it, a sentence loses its first consonant: "purple" comes out as "herbal".
_RUN_UP = (",", " ")

_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_KOKORO_RATE = 24000
# A speaker's file has one style for each length of text, up to the longest that the model takes.
_STYLES, _STYLE_SIZE = 510, 256
_PAUSE_SECONDS = 0.25
# Slowed down, a shorter text than this may grow a tail: "blue" comes out as "blues".
_FEWEST_SIGNS_TO_SLOW = 20

# Kokoro learnt from a notation of its own, with one sign for each diphthong and affricate.
_SIGNS = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ʲ": ""}
_ENGLISH_SIGNS = _SIGNS | {"r": "ɹ"}
_AMERICAN_SIGNS = {"oʊ": "O", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ɚɹ": "əɹ", "ɚ": "əɹ", "ɪə": "iə", "ː": ""}
_AMERICAN_SIGNS |= {"o": "ɔ", "ɾ": "T", "ʔn\u0329": "tᵊn", "ʔ": "t"}
_BRITISH_SIGNS = {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə"}
# By the first letter of a speaker's name: eSpeak's voice, and the signs for its phonemes.
_ACCENTS = {
    "a": ("en-us", _ENGLISH_SIGNS | _AMERICAN_SIGNS),
    "b": ("en", _ENGLISH_SIGNS | _BRITISH_SIGNS),
    "e": ("es-419", _SIGNS),
}


class ModelFiles(Struct, frozen=True):
    """A file that `folder` lacks is fetched from the hub, which keeps a copy."""

    folder: Path | None = None

    def find(self, repository: str, name: str) -> Path:
        file = PurePosixPath(name).name
        if self.folder is not None:
            for path in (self.folder / name, self.folder / file):
                if path.is_file():
                    return path
        from huggingface_hub import hf_hub_download

        # The hub shows a download's progress itself.
        try:
            return Path(hf_hub_download(repository, name))
        except Exception as error:  # The hub's errors share no base class from version to version.
            raise Unavailable(
                f"{file} cannot be fetched from {repository} ({type(error).__name__})."
                " Check the network and the voice's name in cast.toml,"
                " or put the file in a folder and name that with --models."
            ) from error

    def open_network(self, repository: str, name: str) -> Any:
        import onnxruntime

        path = self.find(repository, name)
        progress.doing(f"Loading the voice model {path.name}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More threads mostly spin, on lines as short as ours.
        try:
            return onnxruntime.InferenceSession(path, options)
        except Exception as error:  # Nor do onnxruntime's.
            raise _damaged(path) from error


def _damaged(path: Path) -> BadInput:
    return BadInput(f"{path} is damaged, or is not the file that its name says. Download it again.")


def synthesise(files: ModelFiles, model: str, text: str, stretch: float) -> tuple[Samples, int]:
    """The samples and their rate."""
    engine = with_kokoro if re.fullmatch(KOKORO_VOICE, model) else with_piper
    try:
        return engine(files, model, text, stretch)
    except ImportError as error:
        raise Unavailable(
            f'Recording needs {error.name}. Run pip install ".[voices]" in the checkout.'
        ) from error


def with_piper(files: ModelFiles, model: str, text: str, stretch: float) -> tuple[Samples, int]:
    """No two takes are quite alike."""
    voice = _piper_voice(files, model)
    from piper import SynthesisConfig

    config = SynthesisConfig(
        length_scale=stretch, noise_scale=_VOICE_NOISE, noise_w_scale=_TIMING_NOISE
    )
    rate: int = voice.config.sample_rate
    at, timed = 0.0, [(0.0, np.zeros(1))]
    for phonemes in filter(None, voice.phonemize(text)):
        spoken = voice.phoneme_ids_to_audio(voice.phonemes_to_ids([*_RUN_UP, *phonemes]), config)
        sentence = trimmed(spoken.astype(np.float64), rate)
        sentence /= np.abs(sentence).max()
        timed.append((at, dsp.faded(sentence, rate, 0.005, 0.01)))
        at += len(sentence) / rate + _PAUSE_SECONDS * stretch
    return dsp.mixed(rate, *timed), rate


@cache
def _piper_voice(files: ModelFiles, model: str) -> Any:
    from piper import PiperConfig, PiperVoice

    locale, speaker, quality = model.split("-")
    name = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{model}.onnx"
    path = files.find(_PIPER, f"{name}.json")
    try:
        config = PiperConfig.from_dict(json.loads(path.read_bytes()))
    except (ValueError, LookupError, TypeError) as error:
        raise _damaged(path) from error
    return PiperVoice(session=files.open_network(_PIPER, name), config=config)


def with_kokoro(
    files: ModelFiles, model: str, text: str, stretch: float, *, risk_a_tail: bool = False
) -> tuple[Samples, int]:
    """The same arguments always give the same take. Risk a tail only if someone will listen."""
    styles, numbers = [_styles(files, each) for each in model.split("+")], _sign_numbers(files)
    espeak_voice, signs = _ACCENTS[model[0]]
    written = _respelt(_phonemes(espeak_voice, text), signs)
    at, timed = 0.0, [(0.0, np.zeros(1))]
    for passage in textwrap.wrap("".join(filter(numbers.__contains__, written)), _STYLES):
        if len(passage) < _FEWEST_SIGNS_TO_SLOW and not risk_a_tail:
            stretch = min(stretch, 1)
        inputs = {
            "input_ids": np.array([[0, *map(numbers.get, passage), 0]], np.int64),
            "style": np.mean([style[len(passage) - 1] for style in styles], axis=0),
            "speed": np.array([1 / stretch], np.float32),
        }
        spoken = trimmed(
            _network(files).run(None, inputs)[0].ravel().astype(np.float64), _KOKORO_RATE
        )
        timed.append((at, spoken))
        at += len(spoken) / _KOKORO_RATE + _PAUSE_SECONDS * stretch
    return dsp.mixed(_KOKORO_RATE, *timed), _KOKORO_RATE


def _respelt(phonemes: str, signs: dict[str, str]) -> str:
    longest_first = sorted(signs, key=len, reverse=True)
    written = re.sub("|".join(longest_first), lambda found: signs[found[0]], phonemes)
    # Kokoro swallows the word "I" if it has no stress, or is joined to "am" as eSpeak has it.
    return re.sub(r"(?<!\S)I(?!\S)", "ˌI", re.sub(r"(?<!\S)I(?=ˈ?[ɐaæ]m\b)", "I ", written))


def _phonemes(espeak_voice: str, text: str) -> str:
    """Read as for a Piper voice, so that one [pronounce] section serves both."""
    from piper import PhonemeType, PiperConfig, PiperVoice

    config = PiperConfig(0, 0, _KOKORO_RATE, espeak_voice, {}, PhonemeType.ESPEAK)
    sentences = PiperVoice(session=None, config=config).phonemize(text)
    return " ".join("".join(sentence).strip() for sentence in sentences)


@cache
def _network(files: ModelFiles) -> Any:
    return files.open_network(_KOKORO, "onnx/model.onnx")


@cache
def _sign_numbers(files: ModelFiles) -> dict[str, int]:
    path = files.find(_KOKORO, "tokenizer.json")
    try:
        return dict(json.loads(path.read_bytes())["model"]["vocab"])
    except (ValueError, LookupError, TypeError) as error:
        raise _damaged(path) from error


@cache
def _styles(files: ModelFiles, speaker: str) -> NDArray[np.float32]:
    path = files.find(_KOKORO, f"voices/{speaker}.bin")
    styles = np.fromfile(path, np.float32)
    if styles.size < _STYLES * _STYLE_SIZE or styles.size % _STYLE_SIZE:
        raise _damaged(path)
    return styles.reshape(-1, 1, _STYLE_SIZE)
