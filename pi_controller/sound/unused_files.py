"""The files in a family's sound folder that the table will not use, each with why and the fix."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from pi_controller.core.file_names import exists, find_file, folded, is_litter, names_in
from pi_controller.sound.decoding import SOUND_SUFFIXES, why_unplayable
from pi_controller.sound.folder import PARTS, Phrase, own_music, slug
from pi_controller.sound.own_clips import Key, OwnClips, keys_of

# It is often kept beside the sounds, and is no slip for cast.toml.
_CASTLE = "castle.toml"
_PLACE = "Recordings go in clips/VOICE/, music in music/, and scripts in script/."
_SAVE_AS = "Save it as MP3, FLAC, WAV or Ogg Vorbis."
# Finding the nearest name takes a hundredth of a second on a PC.
_SUGGESTIONS = 300


def misplaced(root: Path, ours: Sequence[Path]) -> dict[Path, str]:
    """What is never looked at, whatever it holds. `ours` are the folders that `root` rewords."""
    found = dict(_beside_the_parts(root))
    for folder in ("script", "script/labels"):
        known = {path.name for each in ours for path in _within(each / folder)}
        found |= _not_scripts(root / folder, known)
    found |= _unheard_music(root, ours)
    for voice in _within(root / "clips"):
        if not _is_folder(voice):
            found[voice] = "is unused. Move it into its speaker's folder, such as clips/host/."
        for path in _within(voice):
            if path.suffix.lower() not in SOUND_SUFFIXES or _is_folder(path):
                found[path] = "is unused, as it is not a sound file of a kind that we know."
    return found


def unspoken(clips: OwnClips, phrases: Iterable[Phrase]) -> dict[Path, str]:
    """The recordings that are named after no line, or that another file is played in place of."""
    wanted = {key: phrase for phrase in phrases for key in keys_of(phrase)}
    found: dict[Path, str] = {}
    for key, paths in (clips.copies | clips.recordings).items():
        if key not in wanted:
            fix = _nearest(key, wanted.values()) if len(found) < _SUGGESTIONS else ""
            found |= dict.fromkeys(paths, f"is unused, as no line has these words. {fix}".strip())
        elif played := clips.find(wanted[key]):
            spare = (path for path in paths if played not in (path, clips.copy_of(key, path)))
            found |= dict.fromkeys(spare, f"is unused, as {played.name} is played instead.")
    return found


def _nearest(key: Key, phrases: Iterable[Phrase]) -> str:
    voice, words = key
    # Where several say the same, the voice that it was filed under comes last, and so stays.
    by_words = {slug(each.text): each for each in sorted(phrases, key=lambda p: p.voice == voice)}
    if close := get_close_matches(words[:200], by_words, 1):
        return f"Did you mean clips/{by_words[close[0]].voice}/{close[0]}?"
    return "pi-controller record --list prints them all."


def _beside_the_parts(root: Path) -> Iterator[tuple[Path, str]]:
    """The folder may hold other things too, so only what seems meant for us is named."""
    for path in _within(root):
        near = get_close_matches(path.name.lower(), PARTS, 1, 0.8)
        # On some disks, Script is script.
        if near and path.name.lower() == near[0] and _is_same(path, root / near[0]):
            continue
        if near and not path.name.lower().startswith(_CASTLE):
            yield path, f"is unused. Did you mean {near[0]}?"
        elif path.name != "effects" and any(map(_is_for_us, (path, *_within(path)))):
            yield path, f"is unused. {_PLACE}"


def _unheard_music(root: Path, ours: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    known = sorted({path.stem for each in ours for path in _within(each / "music")})
    for path in _within(find_file(root, "music")):
        if (name := folded(path.stem)) not in known:
            yield path, f"is unused. Name it after one of: {', '.join(known)}."
        elif cause := why_unplayable(path):
            yield path, f"{cause}, so the table cannot play it. {_SAVE_AS}"
        else:
            playable = (each for each in own_music(root, name) if not why_unplayable(each))
            if not _is_same(path, played := next(playable, path)):
                yield path, f"is unused, as {played.name} is played instead."


def _not_scripts(folder: Path, known: Collection[str]) -> dict[Path, str]:
    found = {}
    for path in _within(folder):
        name = path.name.lower()
        if name not in known or not (name.endswith(".toml") or _is_same(path, folder / name)):
            near = get_close_matches(name, known, 1)
            fix = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(sorted(known))}."
            found[path] = f"is unused. {fix}"
    return found


def _is_for_us(path: Path) -> bool:
    return path.suffix.lower() in SOUND_SUFFIXES or path.name.lower() in (*PARTS, "common.toml")


def _within(folder: Path) -> list[Path]:
    return [folder / name for name in names_in(folder) if not is_litter(name)]


def _is_folder(path: Path) -> bool:
    return exists(path) and path.is_dir()


def _is_same(path: Path, other: Path) -> bool:
    return exists(path) and exists(other) and path.samefile(other)
