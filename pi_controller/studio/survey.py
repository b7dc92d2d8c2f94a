"""What goes unheard or unseen in a family's sound folder. It needs no extra, for the doctor."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from pi_controller.art import font
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.core.toml import parse_toml
from pi_controller.core.translations import Remark
from pi_controller.games.plain.speech import spoken_texts
from pi_controller.games.registry import GAMES, GameSettings, audio_folders
from pi_controller.language import our_script
from pi_controller.sound.folder import SHIPPED, Phrase, listed
from pi_controller.sound.own_clips import OwnClips
from pi_controller.sound.script import Translation
from pi_controller.sound.unused_files import misplaced, unspoken
from pi_controller.studio.catalogue import script_phrases


def answers_in(settings: GameSettings, games: Iterable[str] = GAMES) -> list[str]:
    folders = (GAMES[game] for game in games)
    return [text for game in folders for text in game.part(spoken_texts)(game.sections(settings))]


def every_phrase(folder: Path, settings: GameSettings) -> list[Phrase]:
    """All that a recording in this folder could be played for."""
    ours = our_script()
    answers = list(dict.fromkeys([*answers_in(GameSettings()), *answers_in(settings)]))
    ever = [(name, replace(each, say=each.say + each.formerly)) for name, each in ours.entries()]
    return script_phrases([*ever, *Translation(folder, ours).entries()], answers)


def unheard_files(folder: Path, phrases: list[Phrase]) -> dict[Path, str]:
    """Each with the end of a sentence that starts with its name."""
    clips = OwnClips(folder)
    return misplaced(folder, _our_folders()) | clips.unplayable() | unspoken(clips, phrases)


def cautions(folder: Path) -> Iterator[Remark]:
    """What is used as it is written, though its translator may not have meant it."""
    yield from Translation(folder, our_script()).omitted_slots()
    unused = misplaced(folder, _our_folders())
    for path in (*listed(folder / "script"), *listed(folder / "script/labels")):
        is_read = path.suffix.lower() == ".toml" and path not in unused
        if is_read and (letters := font.missing(str(parse_toml(path)))):
            yield path, f"has {letters[:20]}, which the fonts lack. Each is shown as ?."


def untranslated(folder: Path) -> Iterator[Remark]:
    """The lines and labels that a translation lacks, file by file."""
    if not listed(folder / "script"):
        return
    lines = Translation(folder, our_script()).lacking()
    labels = sorted(Labels(_our_folders(), folder).untranslated)
    for place, names in ("script", lines), ("script/labels", labels):
        for file, its_names in groupby(names, lambda name: name.partition(".")[0]):
            keys = ", ".join(name.partition(".")[2] for name in its_names)
            yield folder / place / f"{file}.toml", f"does not translate {keys}."


def _our_folders() -> list[Path]:
    return [SHIPPED, *audio_folders()]
