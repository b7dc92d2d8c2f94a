"""A stick's sound folder: checking it, and joining it to the one that the table has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.sound.decoding import SOUND_SUFFIXES, why_unplayable
from pi_controller.sound.folder import PARTS, Phrase
from pi_controller.sound.own_clips import Key, OwnClips, keys_of, line_in
from pi_controller.studio.survey import unheard_files
from pi_controller.studio.voice_cast import STAMP_PREFIX

_TAG_BYTES = 8192


def count_checked(
    folder: Path, files: Iterable[Path], new: Collection[Path], phrases: list[Phrase]
) -> int:
    """New recordings and tunes. Raises `BadInput` if a clip will not play, or nothing is heard."""
    clips = OwnClips(folder)
    if broken := clips.unplayable():
        raise BadInput("\n".join(_sentences(broken)))
    unheard = unheard_files(folder, phrases)
    heard = {path for path in files if unheard.keys().isdisjoint([path, *path.parents])}
    if unheard and not heard:
        raise BadInput("\n".join(_sentences(unheard)))
    for sentence in _sentences(unheard):
        warn(sentence)
    heard.intersection_update(new)
    takes = map(clips.files, clips.recordings | clips.copies)
    return sum(not heard.isdisjoint(each) for each in takes) + sum(map(_is_music, heard))


def not_replaced(
    earlier: Mapping[Path, Path], brought: Mapping[Path, Path], folder: Path
) -> dict[Path, Path]:
    """Both give the source of each file as it would lie in `folder`."""
    replaced = {
        _purpose(target)
        for target, source in brought.items()
        if not (_is_music(target) and why_unplayable(source))
    }
    return {
        target: source
        for target, source in earlier.items()
        if target.relative_to(folder).parts[0].lower() in PARTS and _purpose(target) not in replaced
    }


def give_way(copies: Mapping[Path, Path], folder: Path, phrases: list[Phrase]) -> dict[Path, Path]:
    """The `copies`, less the table's recordings that would hide those in the stick's `folder`.

    A name with no checksum is played first, and only the phrases show that both are of one line.
    """
    clips = OwnClips(folder)
    takes = defaultdict[Key, list[Path | None]](list)
    for phrase in phrases:
        takes[keys_of(phrase)[0]].append(clips.find(phrase))
    kept = dict(copies)
    for target, source in copies.items():
        key = target.parent.name.lower(), _purpose(target)[1]
        if source.is_relative_to(folder) or not any(later := takes.get(key, [])):
            continue
        if all(take and not _is_synthetic(take) for take in later):
            del kept[target]
        else:
            for take in filter(None, later):
                warn(f"{take} is unused, as the table's {source.name} is played instead.")
    return kept


def _is_synthetic(clip: Path) -> bool:
    """By its bytes, since the studio's reader of tags needs NumPy, which a table may lack."""
    with clip.open("rb") as file:
        return f"comment={STAMP_PREFIX}".encode() in file.read(_TAG_BYTES).lower()


def _purpose(file: Path) -> tuple[str, str]:
    """Sounds of any kind for one line have the same. Any other file shares it only by its name."""
    is_sound = file.suffix.lower() in SOUND_SUFFIXES
    name = line_in(file) if is_sound else file.name.lower()
    return str(file.parent).lower(), name


def _is_music(file: Path) -> bool:
    return file.parent.name.lower() == "music"


def _sentences(reasons: Mapping[Path, str]) -> list[str]:
    return [f"{path} {why}" for path, why in reasons.items()]
