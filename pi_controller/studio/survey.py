"""Every file in a family's sound folder that goes unheard. It needs no extra, for the doctor."""

from pathlib import Path

from pi_controller.games.plain.speech import spoken_texts
from pi_controller.games.registry import GAMES, GameSettings, audio_folders, folder_of
from pi_controller.sound import strays
from pi_controller.sound.folder import SHIPPED, Phrase
from pi_controller.sound.own_clips import OwnClips
from pi_controller.sound.script_files import Script, Translation
from pi_controller.studio.catalogue import script_phrases


def answers_in(settings: GameSettings) -> list[str]:
    games = map(folder_of, GAMES)
    return [text for game in games for text in game.part(spoken_texts)(game.sections(settings))]


def every_phrase(folder: Path, settings: GameSettings) -> list[Phrase]:
    """All that a recording in this folder could be played for."""
    ours = Script(SHIPPED, *audio_folders())
    answers = list(dict.fromkeys([*answers_in(GameSettings()), *answers_in(settings)]))
    return [*script_phrases(ours, answers), *script_phrases(Translation(folder, ours), answers)]


def unheard_files(folder: Path, phrases: list[Phrase]) -> dict[Path, str]:
    """Each with the end of a sentence that starts with its name."""
    clips = OwnClips(folder)
    misplaced = strays.misplaced(folder, (SHIPPED, *audio_folders()))
    return misplaced | strays.unplayable(clips) | strays.unspoken(clips, phrases)
