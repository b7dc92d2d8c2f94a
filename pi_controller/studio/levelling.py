"""Makes a trimmed and levelled copy of each of a family's recordings, which are left untouched."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.files import write_durably
from pi_controller.sound.decoding import why_unplayable
from pi_controller.sound.folder import Phrase, slug
from pi_controller.sound.own_clips import OwnClips, keys_of, levelled_path
from pi_controller.studio.clip_files import Tags, as_clip, tags_of
from pi_controller.studio.home_recordings import is_like_ours, read_recording, words_in

_COMMENT = "levelled"


class Levelling(Struct, frozen=True):
    """`due` has each recording that needs a copy, with the copies of older takes that it ends."""

    due: dict[Path, list[Path]] = {}
    faults: dict[Path, str] = {}


def plan_levelling(folder: Path, phrases: Iterable[Phrase]) -> Levelling:
    clips, plan = OwnClips(folder), Levelling()
    for key in sorted(
        {key for phrase in phrases for key in keys_of(phrase)} & set(clips.recordings)
    ):
        copies = {path: clips.copy_of(key, path) for path in clips.recordings[key]}
        made = [copy for copy in clips.copies.get(key, ()) if _is_our_copy(copy, key[1])]
        outdated = [copy for copy in made if copy not in copies.values()]
        for path, copy in copies.items():
            if (copy and not why_unplayable(copy)) or tags_of(path).comment:
                continue
            try:
                if is_like_ours(read_recording(path)) and not why_unplayable(path):
                    continue
                if os.path.lexists(place := levelled_path(path)) and place not in made:
                    plan.faults[path] = f"cannot be levelled. Move {place.name} out of the way."
                else:
                    plan.due[path] = outdated
            except BadInput as fault:
                plan.faults[path] = str(fault).removeprefix(f"{path}: ")
    return plan


def _is_our_copy(path: Path, words: str) -> bool:
    title, comment = tags_of(path)
    return comment == _COMMENT and slug(title) == words


def level(recording: Path, outdated: Iterable[Path]) -> Path:
    path = levelled_path(recording)
    title = recording.stem.encode(errors="replace").decode()
    write_durably(path, as_clip(words_in(read_recording(recording)), Tags(title, _COMMENT)))
    for copy in outdated:
        copy.unlink(missing_ok=True)
    return path
