"""Gathers the table's words: ours, each game's own, and the folder that the settings name."""

from functools import cache
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.labels import Labels
from pi_controller.core.translations import Remark
from pi_controller.games.registry import audio_folders, plain_titles
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script


def our_script() -> Script:
    return Script(SHIPPED, *audio_folders(), stand_ins=plain_titles())


def narrator_for(settings: Settings) -> Narrator:
    return Narrator(settings.sound, audio_folders(), plain_titles())


def labels_for(settings: Settings) -> Labels:
    return _labels((SHIPPED, *audio_folders()), settings.sound.folder)


def left_out_of_language(settings: Settings) -> list[Remark]:
    """What we do not know in a translation. Raises `BadInput` if any of it is malformed."""
    remarks = narrator_for(settings).check_folder()
    labels = Labels((SHIPPED, *audio_folders()), settings.sound.folder)
    if labels.faults:
        raise BadInput(labels.faults[0])
    return remarks + labels.remarks


def check_language(settings: Settings) -> None:
    for path, why in left_out_of_language(settings):
        warn(f"{path}: {why}")


@cache
def _labels(ours: tuple[Path, ...], translation: Path | None) -> Labels:
    """Pictures are kept by what they were painted from, so the same words must be one object."""
    labels = Labels(ours, translation)
    for message in (*labels.faults, *(f"{path}: {why}" for path, why in labels.remarks)):
        warn(message)
    return labels
