"""What a folder's clips should be, against what they are."""

import filecmp
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.file_names import is_litter
from pi_controller.games.registry import GameSettings, audio_folders
from pi_controller.sound.folder import SHIPPED, Phrase
from pi_controller.sound.own_clips import OwnClips, keys_of
from pi_controller.sound.script_files import Script, Translation
from pi_controller.studio.catalogue import script_phrases
from pi_controller.studio.clip_files import tags_of
from pi_controller.studio.survey import answers_in
from pi_controller.studio.voice_cast import STAMP_PREFIX, Cast, load_cast


class Order(Struct, frozen=True):
    """The phrases that a folder must hold, and who is to say them."""

    folder: Path
    phrases: Sequence[Phrase]
    cast: Cast


class Inventory(Struct, frozen=True):
    """`stale` and `unused` hold only what `record` made, since it replaces and removes them."""

    missing: list[Phrase]
    stale: list[Phrase]
    unused: list[Path]
    # People's files among our own clips, where the table does not look for them.
    misplaced: list[Path]


@cache
def shipped_order() -> Order:
    phrases = script_phrases(Script(SHIPPED), answers_in(GameSettings()))
    return Order(SHIPPED, phrases, load_cast(SHIPPED))


def order_for(folder: Path | None, settings: GameSettings) -> Order:
    """A folder of one's own holds its own script's lines, and the answers that we do not ship."""
    script, answers = Script(SHIPPED, *audio_folders()), answers_in(settings)
    extra = _not_shipped(script, answers)
    if folder is not None:
        phrases = [*script_phrases(Translation(folder, script), answers), *extra]
        return Order(folder, list(dict.fromkeys(phrases)), load_cast(folder))
    if extra:
        raise BadInput(
            "Your own cards' answers need a folder to be recorded into."
            ' Add folder = "my-sounds" under [sound] in the settings.'
        )
    return shipped_order()


def take_inventory(order: Order) -> Inventory:
    paths = {phrase.path_in(order.folder): phrase for phrase in order.phrases}
    recordings = OwnClips() if order.folder == SHIPPED else OwnClips(order.folder)
    missing, stale = [], []
    for path, phrase in paths.items():
        if any(
            each != path.absolute() for key in keys_of(phrase) for each in recordings.files(key)
        ):
            continue
        if not os.path.lexists(path):
            missing.append(phrase)
        elif tags_of(path).comment != order.cast.stamp(phrase) and _was_made_here(path):
            stale.append(phrase)
    others = sorted(set(order.folder.glob("clips/*/*")) - paths.keys())
    unused = [path for path in others if _was_made_here(path)]
    misplaced = [path for path in others if order.folder == SHIPPED and path not in unused]
    return Inventory(missing, stale, unused, [p for p in misplaced if not is_litter(p.name)])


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


def _not_shipped(script: Script, answers: Sequence[str]) -> list[Phrase]:
    own = sorted(set(answers) - set(answers_in(GameSettings())))
    if not own:
        return []
    have = {phrase.path_in(SHIPPED) for phrase in shipped_order().phrases}
    return [new for new in script_phrases(script, own) if new.path_in(SHIPPED) not in have]
