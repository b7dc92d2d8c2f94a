"""Has Whisper transcribe the shipped clips, against the limits in docs/measurements.md.

pip install ".[voices,listen]"
python -m tests.checks.listen
python -m tests.checks.listen --language es

Whisper runs in CTranslate2, in float32, greedily and with no hints. It hears each clip alone, in an
8 s window that grows for long clips and repeats; `--window 30` is Whisper's usual one. All the
clips take 20 minutes.

Homophones, contractions and spellings of numbers count as right. Key words are colours, rooms,
foods, animals, suspects, clue words, numbers and negations. In a card's answer, only "not" is one.
"""

import argparse
import io
import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from pi_controller.core.files import write_durably
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED, shipped_music
from pi_controller.sound.languages import SHIPPED_LANGUAGES
from pi_controller.sound.music import UNDER_SPEECH
from pi_controller.sound.script import Script
from pi_controller.studio import dsp
from pi_controller.studio.loops import ROOM_SOUNDS
from pi_controller.studio.recorder import orders_for, perform, shipped_order
from pi_controller.studio.survey import own_script, script_phrases, with_folder
from pi_controller.studio.tunes import TUNES
from pi_controller.studio.voices import ModelFiles, with_kokoro
from tests.sound.scoring import score, words_of
from tests.sound.whisper import WINDOW_SECONDS, Listener

VOICE_LIMIT = 0.10
# Kokoro says the same text in the same way, so each retake is longer or shorter by one of these.
STRETCHES = 1.12, 1.06, 0.94, 1.18, 1.09, 0.88, 1.15, 0.97, 1.03, 0.91, 1.21, 1.24
# The tables of words that a game turns on. Numbers and negations are key words too.
CLUE_TABLES = ("player", "room", "food", "look")
KEY_TABLES = (*CLUE_TABLES, "suspect", "animal")


class Standard(NamedTuple):
    """Who listens to a language, and how much they may mishear."""

    model: str
    limit: float
    negations: set
    little_words: set
    # A clip is retaken this often for a misheard key word, however few retakes were asked for.
    key_retakes: int


STANDARDS = {
    "en": Standard(
        "base",
        0.02,
        {"not", "no", "never", "nobody", "nothing"},
        {"the", "a", "is", "does"},
        len(STRETCHES),
    ),
    "es": Standard(
        "small",
        0.05,
        {"no", "tampoco", "nunca", "nadie", "nada"},
        {"el", "la", "los", "las", "un", "una", "de", "en", "y", "es"},
        2,
    ),
}


def order_and_script(language):
    if language == "en":
        return shipped_order(), Script(SHIPPED)
    settings = with_folder(Settings(), SHIPPED_LANGUAGES / language)
    return orders_for(settings)[0], own_script(settings)


@cache
def _loop(name, rate):
    sound, its_rate = soundfile.read(shipped_music(name))
    return dsp.resampled(sound, rate / its_rate)


def over_music(phrase, clip):
    """The clip over a tune and a room sound, at the mixer's levels. Its words choose which."""
    sound, rate = soundfile.read(io.BytesIO(clip))
    chance = random.Random(phrase.text)
    for name in (chance.choice(sorted(TUNES)), chance.choice(sorted(ROOM_SOUNDS))):
        loop = _loop(name, rate)
        stretch = chance.randrange(len(loop)) + np.arange(len(sound))
        sound = sound + UNDER_SPEECH * loop.take(stretch, mode="wrap")
    mix = io.BytesIO()
    soundfile.write(mix, sound, rate, format="WAV")
    return mix.getvalue()


class Marker:
    def __init__(self, listener, music, language, script):
        self.standard = STANDARDS[language]
        self._listener = listener
        self._music = music
        self._language = language
        self._tables = script.entry("whoowasit.clue").words
        numbers = self.telling_words(map(str, (*range(101), 1000)))
        self._keys = self.table_words(KEY_TABLES) | numbers | self.standard.negations
        # A card's answer or hint holds no clue.
        self._scripted = set(script_phrases(script.entries(), answers={}))

    def words_of(self, text):
        return words_of(text, self._language)

    def telling_words(self, texts):
        return {word for text in texts for word in self.words_of(text)} - self.standard.little_words

    def table_words(self, names):
        return self.telling_words(text for name in names for text in self._tables[name].values())

    def hear(self, phrase, clip):
        return self._listener.hear(over_music(phrase, clip) if self._music else clip)

    def keys_of(self, phrase):
        return self._keys if phrase in self._scripted else {"not"}

    def faults(self, phrase, clip):
        """The key words misheard, and all words misheard."""
        marks = score(phrase.text, self.hear(phrase, clip), self._language)
        return len((marks.lost ^ marks.gained) & self.keys_of(phrase)), marks.errors


def another_take(files, change):
    def take(speaker, text, stretch):
        return with_kokoro(files, speaker, text, stretch * change, risk_a_tail=True)

    return take


def retake(order, phrase, marker, takes, files):
    """Keeps the best take."""
    path = phrase.path_in(order.folder)
    best = marker.faults(phrase, path.read_bytes())
    for take, change in enumerate(STRETCHES if takes else ()):
        keys, errors = best
        if not errors or take >= max(takes, marker.standard.key_retakes if keys else 0):
            break
        clip = perform(phrase, order.cast, another_take(files, change))
        if (faults := marker.faults(phrase, clip)) < best:
            best = faults
            write_durably(path, clip)


def _chosen(phrases, marker, args):
    if args.voice:
        phrases = [phrase for phrase in phrases if phrase.voice in args.voice]
    if args.clues:
        wanted = marker.table_words(CLUE_TABLES)
        phrases = [p for p in phrases if wanted & marker.keys_of(p) & set(marker.words_of(p.text))]
    if args.sample:
        phrases = random.Random(0).sample(phrases, min(args.sample, len(phrases)))
    return phrases


def main():
    args = _options()
    order, script = order_and_script(args.language)
    listener = Listener(args.model or STANDARDS[args.language].model, args.window, args.language)
    marker = Marker(listener, args.music, args.language, script)
    clips, words, errors, key_faults = Counter(), Counter(), Counter(), 0
    for phrase in _chosen(order.phrases, marker, args):
        path = phrase.path_in(order.folder)
        if not path.exists():
            sys.exit(f"{path} is missing. Run pi-controller record.")
        retake(order, phrase, marker, args.retakes, ModelFiles(args.models))
        keys, wrong = marker.faults(phrase, path.read_bytes())
        if wrong:
            heard = marker.hear(phrase, path.read_bytes())
            print(f"{'KEY ' * bool(keys)}{phrase.voice}: {phrase.text!r} -> {heard!r}", flush=True)
        key_faults += keys
        for voice in (phrase.voice, "all"):
            clips[voice] += 1
            words[voice] += len(marker.words_of(phrase.text))
            errors[voice] += wrong
    return _verdict(clips, words, errors, key_faults, marker.standard.limit)


def _verdict(clips, words, errors, key_faults, limit):
    print(f"\n{'voice':14} clips  words  errors   rate")
    passed = not key_faults
    for voice, _ in clips.most_common():
        rate = errors[voice] / words[voice]
        within = rate <= (limit if voice == "all" else VOICE_LIMIT)
        passed &= within
        row = f"{voice:14} {clips[voice]:5} {words[voice]:6} {errors[voice]:7} {rate:6.1%}"
        print(row if within else f"{row}  over the limit")
    print(f"Key words misheard: {key_faults}")
    return 0 if passed else 1


def _options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--language", choices=STANDARDS, default="en")
    parser.add_argument(
        "--model", choices=("tiny", "base", "small"), help="base for English, else small"
    )
    parser.add_argument("--window", type=int, default=WINDOW_SECONDS, metavar="SECONDS")
    parser.add_argument("--voice", action="append", help="only this voice; may be repeated")
    parser.add_argument("--clues", action="store_true", help="only clues, foods, rooms, colours")
    parser.add_argument("--music", action="store_true", help="with the music playing")
    parser.add_argument("--sample", type=int, metavar="N", help="only N clips, picked at random")
    parser.add_argument(
        "--retakes", type=int, default=0, metavar="N", help="record a misheard clip again, N times"
    )
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="as for record")
    return parser.parse_args()


if __name__ == "__main__":
    sys.exit(main())
