"""A stick's sound folder: checking it, and joining it to the one that the table has."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.settings import Settings
from pi_controller.sound.folder import slug
from pi_controller.sound.own_clips import OwnClips
from pi_controller.studio.survey import every_phrase, unheard_files

# The table's sound folder may be that of its settings, and hold much else.
_PARTS = ("clips", "script", "music", "cast.toml", "language.toml")


def count_checked(
    folder: Path, files: Iterable[Path], earlier: Path | None, settings: Settings
) -> int:
    """Its recordings and tunes. Raises `BadInput` if one will not play, or none would be heard."""
    clips = OwnClips(folder)
    if broken := clips.unplayable():
        raise BadInput("\n".join(_sentences(broken)))
    # A recording may be of a line that an earlier stick translated.
    homes = filter(None, (folder, earlier))
    unheard = unheard_files(folder, [p for home in homes for p in every_phrase(home, settings)])
    heard = {path for path in files if unheard.keys().isdisjoint([path, *path.parents])}
    if unheard and not heard:
        raise BadInput("\n".join(_sentences(unheard)))
    for sentence in _sentences(unheard):
        warn(sentence)
    takes = map(clips.files, clips.recordings | clips.copies)
    tunes = [path for path in heard if path.parent.name.lower() == "music"]
    return sum(not heard.isdisjoint(each) for each in takes) + len(tunes)


def not_replaced(
    earlier: Mapping[Path, Path], brought: Iterable[Path], folder: Path
) -> dict[Path, Path]:
    """Both are as they would lie in `folder`. A recording replaces one of any kind for its line."""
    replaced = set(map(_line_in, brought))
    return {
        target: source
        for target, source in earlier.items()
        if target.relative_to(folder).parts[0].lower() in _PARTS
        and _line_in(target) not in replaced
    }


def _line_in(clip: Path) -> tuple[str, str]:
    return str(clip.parent).lower(), slug(clip.stem.partition(".levelled-")[0])


def _sentences(reasons: Mapping[Path, str]) -> list[str]:
    return [f"{path} {why}" for path, why in reasons.items()]
