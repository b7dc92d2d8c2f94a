"""Finds what a sound folder lacks, and records its clips in their characters' voices.

It replaces and removes only files that it made.
"""

import filecmp
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile
from msgspec import Struct

from pi_controller.core import progress
from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import is_litter
from pi_controller.core.files import write_durably
from pi_controller.core.translations import Remark
from pi_controller.games.registry import GAMES, GameSettings
from pi_controller.language import languages_for, left_out_of_language, our_folders, our_script
from pi_controller.settings import Settings
from pi_controller.sound.decoding import why_unplayable
from pi_controller.sound.effects import EFFECTS
from pi_controller.sound.folder import SHIPPED, Phrase, effect_path
from pi_controller.sound.own_clips import OwnClips, keys_of
from pi_controller.sound.script import Script
from pi_controller.studio import dsp, foley
from pi_controller.studio.dsp import Samples
from pi_controller.studio.levelling import Levelling, level, plan_levelling
from pi_controller.studio.mastering import CLIP_RATE, Tags, as_clip, tags_of
from pi_controller.studio.proofreading import english_left
from pi_controller.studio.survey import (
    answers_in,
    every_phrase,
    own_answers_in,
    own_script,
    script_phrases,
    unheard_files,
)
from pi_controller.studio.treatments import TREATMENTS
from pi_controller.studio.voice_cast import STAMP_PREFIX, Cast, load_cast, unused_cast

# From a model's name, a text and how much to slow it, to samples and their rate.
Synthesiser: TypeAlias = Callable[[str, str, float], tuple[Samples, int]]

_NOT_OUR_CLIP = "is unused here, and is kept. Move it to the folder that you name under [sound]."
_NOT_OUR_EFFECT = "is not the effect that we make, and is kept. To have ours again, delete it."

_FAULTS_NAMED = 20
_TAKES = 4
_FEWEST_LETTERS_A_SECOND = 11
_LETTERS_A_DIGIT = 4
# Rounding differs a little between machines.
_SAME_SAMPLE = 1e-3


class Order(Struct, frozen=True):
    """The phrases that a folder must hold, and who is to say them."""

    folder: Path
    phrases: Sequence[Phrase]
    cast: Cast
    is_a_familys: bool = False


class Inventory(Struct, frozen=True):
    """`stale` and `unused` hold only what `record` made, since it replaces and removes them."""

    missing: list[Phrase]
    stale: list[Phrase]
    unused: list[Path]
    # People's files among our own clips, where the table does not look for them.
    misplaced: list[Path]


@cache
def _shipped_script() -> Script:
    return Script(SHIPPED)


@cache
def shipped_order() -> Order:
    games = [game for game in GAMES if not GAMES[game].audio.is_dir()]
    phrases = script_phrases(_shipped_script().entries(), answers_in(GameSettings(), games))
    return Order(SHIPPED, phrases, load_cast(SHIPPED))


def game_orders() -> Iterator[Order]:
    """A game keeps in its own audio/ the clips that we do not ship."""
    script, shipped = our_script(), _shipped_script().names()
    for game in GAMES:
        folder = GAMES[game].audio
        names = {*Script(folder).names(), *{f"table.title_{game}"}.difference(shipped)}
        if names or folder.is_dir():
            entries = [each for each in script.entries() if each[0] in names]
            phrases = script_phrases(entries, answers_in(GameSettings(), [game]))
            yield Order(folder, _besides(phrases, [shipped_order()]), load_cast(folder))


def orders_for(settings: Settings) -> list[Order]:
    """A folder holds its own script's lines, and the answers that we do not ship."""
    script, games, folder = our_script(), [*game_orders()], settings.sound.folder
    answers, own_answers = answers_in(settings), own_answers_in(settings)
    extra = []
    if any(own_answers.values()):
        extra = _besides(script_phrases(script.entries(), own_answers), [shipped_order(), *games])
    if folder and folder.resolve() not in map(Path.resolve, our_folders()):
        languages = languages_for(settings)
        language = languages.read(languages.own_code)
        # Our cards are English, so no other language records them again.
        quoted = answers if language.is_english else own_answers
        phrases = dict.fromkeys([*script_phrases(own_script(settings).entries(), quoted), *extra])
        cast = load_cast(*languages.folders(language.code))
        return [Order(folder, list(phrases), cast, True), *games]
    if extra:
        raise BadInput(
            "The words of your own cards or castle need a folder to be recorded into."
            ' Add folder = "my-sounds" under [sound] in the settings.'
        )
    return [shipped_order(), *games]


def _besides(phrases: Iterable[Phrase], orders: Iterable[Order]) -> list[Phrase]:
    there = {(phrase.voice, phrase.stem) for order in orders for phrase in order.phrases}
    return [phrase for phrase in phrases if (phrase.voice, phrase.stem) not in there]


def take_inventory(order: Order) -> Inventory:
    paths = {phrase.path_in(order.folder): phrase for phrase in order.phrases}
    recordings = OwnClips() if order.folder == SHIPPED else OwnClips(order.folder)
    missing, stale, superseded = [], [], set()
    for path, phrase in progress.counted("Checking clip", paths.items()):
        if takes := _recordings_of(phrase, path, recordings):
            # On a Mac, a take may be this very clip under another spelling.
            if path.is_file() and any(not (why_unplayable(t) or t.samefile(path)) for t in takes):
                superseded.add(path)
            continue
        stamp = tags_of(path).comment
        if not stamp and not os.path.lexists(path):
            missing.append(phrase)
        elif stamp != order.cast.stamp(phrase) and _was_made_here(path):
            stale.append(phrase)
    others = sorted({*order.folder.glob("clips/*/*")}.difference(paths) | superseded)
    unused = [path for path in progress.counted("Checking file", others) if _was_made_here(path)]
    misplaced = [path for path in others if order.folder == SHIPPED and path not in unused]
    return Inventory(missing, stale, unused, [p for p in misplaced if not is_litter(p.name)])


def _recordings_of(phrase: Phrase, clip: Path, recordings: OwnClips) -> list[Path]:
    """The files that have its words, other than the clip that we would make."""
    if not (recordings.recordings or recordings.copies):
        return []
    files = (each for key in keys_of(phrase) for each in recordings.files(key))
    return [each for each in files if each != clip.absolute()]


def _was_made_here(path: Path) -> bool:
    """A clip of ours that someone has renamed, or copied for another voice to say, is theirs."""
    title, comment = tags_of(path)
    voice, folder = path.parent.name, path.parents[2]
    if not comment.startswith(STAMP_PREFIX) or Phrase(voice, title).path_in(folder) != path:
        return False
    namesakes = (each for root in {folder, SHIPPED} for each in root.glob(f"clips/*/{path.name}"))
    return not any(
        filecmp.cmp(path, each, False) for each in namesakes if each.parent.name != voice
    )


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
    for phrase in progress.counted("Recording clip", (*inventory.missing, *inventory.stale)):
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
    in_turn = progress.counted("Checking effect", paths.items())
    return [path for name, path in in_turn if path.exists() and not _is_current(name)]


def make_effect(name: str) -> None:
    _write(effect_path(name), foley.as_wav(foley.make_effect(name)))


def _is_current(name: str) -> bool:
    try:
        kept, _ = soundfile.read(effect_path(name))
    except soundfile.SoundFileError:
        return False
    made = foley.make_effect(name)
    return kept.shape == made.shape and bool(np.abs(kept - made).max() <= _SAME_SAMPLE)


class Work:
    """`remarks` and `faults` name what only the folder's owner can mend.

    No clip is made while there is a fault, since it would be of the wrong words or voice.
    """

    def __init__(self, order: Order, settings: Settings) -> None:
        self.order = order
        self.remarks: list[Remark] = []
        self.faults: list[Remark] = []
        self._clips = take_inventory(order)
        self._effects: list[str] = []
        self._levelling = Levelling()
        if order.folder == SHIPPED:
            self._effects = missing_effects()
            self.remarks += ((path, _NOT_OUR_CLIP) for path in self._clips.misplaced)
            self.remarks += ((path, _NOT_OUR_EFFECT) for path in changed_effects())
        # A folder that is not there is made for its clips. With none to make, its name is a slip.
        elif order.is_a_familys and (order.folder.exists() or not order.phrases):
            self._examine(order.folder, settings)

    def _examine(self, folder: Path, settings: Settings) -> None:
        progress.doing("Listing all that the table can say")
        left_out, phrases = left_out_of_language(settings), every_phrase(folder, settings)
        due = [*self._clips.missing, *self._clips.stale]
        progress.doing("Proofreading the script")
        english = english_left(folder, settings, due, self.order.cast)
        self.faults += dict.fromkeys([*left_out, *unused_cast(folder, phrases), *english])
        progress.doing("Looking for recordings")
        self._levelling = plan_levelling(folder, phrases)
        progress.doing("Looking for unused files")
        unheard = unheard_files(folder, phrases) | self._levelling.faults
        in_hand = {*self._levelling.due, *self._clips.unused}
        self.remarks += ((path, why) for path, why in unheard.items() if path not in in_hand)

    def listed(self) -> list[str]:
        return [
            *(f"no clip: {phrase.voice}: {phrase.text}" for phrase in self._clips.missing),
            *(f"stale: {phrase.voice}: {phrase.text}" for phrase in self._clips.stale),
            *(f"unused: {path}" for path in self._clips.unused),
            *(f"no effect: {name}" for name in self._effects),
            *(f"to level: {path}{_until_levelled(path)}" for path in self._levelling.due),
            *(f"{path}: {why}" for path, why in (*self.remarks, *self.faults)),
        ]

    def do(self, synthesise: Synthesiser) -> Iterator[str]:
        """Yields a line of progress after each file."""
        folder, clips = self.order.folder, self._clips
        total = len(clips.missing) + len(clips.stale)
        try:
            due = self._levelling.due.items()
            for recording, outdated in progress.counted("Levelling recording", due):
                yield f"levelled {level(recording, outdated).relative_to(folder)}"
            if self.faults:
                raise BadInput(_why_stopped(self.faults))
            for name in progress.counted("Making effect", self._effects):
                make_effect(name)
            for count, path in enumerate(record(self.order, clips, synthesise), start=1):
                yield f"{count}/{total} {path.relative_to(folder)}"
        except OSError as error:
            raise BadInput(
                f"{folder}: cannot be written ({error.strerror})."
                " Set folder under [sound] to one that can."
            ) from error
        kept = len(self.order.phrases) - total
        yield f"{folder}: {total} clips recorded, {kept} kept, {len(clips.unused)} removed."


def _why_stopped(faults: Sequence[Remark]) -> str:
    causes = [f"{path}: {why}" for path, why in faults[:_FAULTS_NAMED]]
    more = ["To see them all, add --check."] if faults[_FAULTS_NAMED:] else []
    return "\n".join(["No clip is recorded until these are mended:", *causes, *more])


def _until_levelled(path: Path) -> str:
    cause = why_unplayable(path)
    return f" (it {cause}, and unplayable until then)" if cause else ""
