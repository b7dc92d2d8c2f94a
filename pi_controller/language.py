"""Gathers the table's words: ours, each game's own, and the folder that the settings name."""

from functools import cache
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.labels import Labels
from pi_controller.core.translations import Remark
from pi_controller.games.plain.speech import essential_lines
from pi_controller.games.registry import GAMES, audio_folders, plain_titles
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED, slug
from pi_controller.sound.languages import Languages
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script


def our_folders() -> tuple[Path, ...]:
    """Those that hold our English."""
    return SHIPPED, *audio_folders()


def our_script() -> Script:
    return _script(our_folders(), tuple(plain_titles().items()))


def languages_for(settings: Settings) -> Languages:
    return Languages(settings.sound.folder, settings.table.language)


def narrator_for(settings: Settings) -> Narrator:
    """In the language that the settings name."""
    return Narrator(settings.sound, audio_folders(), plain_titles(), settings.table.language)


def labels_for(settings: Settings, language: str | None = None) -> Labels:
    """`language` is a code that the menu has chosen, as the daemon's `Status` gives it."""
    return _labels(our_folders(), settings.sound.folder, settings.table.language, language)


def read_labels(languages: Languages, code: str) -> Labels:
    return Labels(our_folders(), *languages.folders(code), language=languages.read(code))


def left_out_of_language(settings: Settings) -> list[Remark]:
    """What we do not know in the owner's folder. Raises `BadInput` if any of it is malformed."""
    narrator = narrator_for(settings)
    remarks = narrator.check_folder()
    labels = read_labels(narrator.languages, narrator.languages.own_code)
    if labels.faults:
        raise BadInput(labels.faults[0])
    return remarks + labels.remarks


def check_language(settings: Settings) -> None:
    for path, why in left_out_of_language(settings):
        warn(f"{path}: {why}")
    check_essential_clips(settings)


def check_essential_clips(settings: Settings) -> None:
    """Raises `BadInput` if the owner's files make a game hang on words that have no recording."""
    if settings == settings.without_own_content():
        return
    games = GAMES.values()
    lines = [line for game in games for line in game.part(essential_lines)(game.sections(settings))]
    if not lines:
        return
    narrator = narrator_for(settings)
    if silent := [said for line in lines if not (said := narrator.render(line, 0)).clips]:
        files = ", ".join(f'"clips/{said.voice}/{slug(said.text)}.wav"' for said in silent)
        raise BadInput(
            "The game cannot be played without clues of yours that have no recording. Record them "
            f"in your sound folder as {files}, or have pi-controller record make them. Name that "
            "folder as folder under [sound]."
        )


@cache
def _script(ours: tuple[Path, ...], titles: tuple[tuple[str, str], ...]) -> Script:
    return Script(*ours, stand_ins=dict(titles))


@cache
def _labels(_ours: object, own: Path | None, setting: str | None, chosen: str | None) -> Labels:
    """Pictures are kept by what they were painted from, so the same words must be one object."""
    languages = Languages(own, setting)
    if chosen not in languages.codes:
        return _labels(_ours, own, setting, languages.usual)
    labels = read_labels(languages, chosen)
    for message in (*labels.faults, *(f"{path}: {why}" for path, why in labels.remarks)):
        warn(message)
    return labels
