"""Every phrase that a script can ask for, and what in a family's sound folder goes unused.

It needs no extra, since the doctor uses it.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice, product
from pathlib import Path
from typing import TypeAlias

from pi_controller.core.errors import BadInput
from pi_controller.core.slots import NUMBER, TEXT, slots_in
from pi_controller.core.structs import replace
from pi_controller.core.toml import parse_toml
from pi_controller.core.translations import Remark
from pi_controller.games.plain.speech import spoken_texts
from pi_controller.games.registry import GAMES, GameSettings
from pi_controller.language import languages_for, our_folders, our_script, read_labels
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED, Phrase, listed
from pi_controller.sound.own_clips import OwnClips
from pi_controller.sound.script import LARGEST_NUMBER, Entry, Translation, parts_of
from pi_controller.sound.unused_files import misplaced, unspoken

COMBINATION_LIMIT = 20_000
PHRASE_LIMIT = 100_000

# By game: all that its lines may put in a text slot, such as the answers of its cards.
Answers: TypeAlias = Mapping[str, Sequence[str]]

# Between them, these need every clip that any number needs.
_ROUND_NUMBERS = (*range(100, 1000, 100), *range(1000, LARGEST_NUMBER, 1000))
_NUMBERS = tuple(map(str, (*range(100), *_ROUND_NUMBERS, *(n + 1 for n in _ROUND_NUMBERS))))


def script_phrases(entries: Iterable[tuple[str, Entry]], answers: Answers) -> list[Phrase]:
    """In the script's order. Phrases that differ only in letter case share a clip."""
    done: set[object] = set()
    phrases = (phrase for each in entries for phrase in _entry_phrases(*each, answers, done))
    different = dict.fromkeys(islice(phrases, PHRASE_LIMIT))
    if next(phrases, None):
        raise BadInput(f"The script needs over {PHRASE_LIMIT} clips. Narrow its `only` ranges.")
    return list({(phrase.voice, phrase.text.lower()): phrase for phrase in different}.values())


def _entry_phrases(
    name: str, entry: Entry, answers: Answers, done: set[object]
) -> Iterator[Phrase]:
    """Many lines say every number or every answer, and `done` notes who has already."""
    for template in entry.say:
        for part in parts_of(template):
            slots = dict.fromkeys(slot.name for slot in slots_in(entry.voice + part))
            choices = [_values(name, entry, slot, answers) for slot in slots]
            if math.prod(map(len, choices)) > COMBINATION_LIMIT:
                raise BadInput(f"{name} needs over {COMBINATION_LIMIT} clips. Split it with |.")
            kinds = frozenset(slot.table for slot in slots_in(part)) & {NUMBER, TEXT}
            said = entry.voice, entry.language.code, kinds, *map(tuple, choices)
            if kinds and said in done:
                continue
            done.add(said)
            for chosen in product(*choices):
                yield from _phrases(name, entry, part, dict(zip(slots, chosen, strict=True)))


def _phrases(name: str, entry: Entry, part: str, values: dict[str, str]) -> Iterable[Phrase]:
    try:
        return entry.phrases(part, values)
    except (KeyError, ValueError) as error:
        raise BadInput(f"{name} has no words for {values}. Add them, or mend `only`.") from error


def _values(name: str, entry: Entry, slot: str, answers: Answers) -> Collection[str]:
    """Only those that it has words for. For any other, a translation gives way to our line."""
    tables = [used.table for used in entry.slots if used.name == slot] or [slot]
    worded = [entry.words[table] for table in tables if table in entry.words]
    values: Iterable[str]
    if slot in entry.only:
        values = entry.only[slot]
    elif NUMBER in tables:
        values = _NUMBERS
    elif TEXT in tables:
        # A game's own file quotes only that game.
        values = answers.get(name.partition(".")[0], chain(*answers.values()))
    elif worded:
        values = worded[0]
    else:
        raise BadInput(f"{name} does not say who may speak it. Add only = {{ {slot} = [...] }}.")
    if NUMBER in tables:
        values = filter(str.isdecimal, values)
    return [value for value in values if all(value in words for words in worded)]


def answers_in(settings: GameSettings, games: Iterable[str] = GAMES) -> Answers:
    return {game: GAMES[game].part(spoken_texts)(GAMES[game].sections(settings)) for game in games}


def own_answers_in(settings: GameSettings) -> Answers:
    """Those that come from the owner's files."""
    usual = answers_in(GameSettings())
    return {game: sorted({*texts} - {*usual[game]}) for game, texts in answers_in(settings).items()}


def own_script(settings: Settings) -> Translation:
    """The words in the folder that the settings name."""
    languages = languages_for(settings)
    _, script = languages.scripts(languages.own_code, our_script())
    assert script is not None
    return script


def with_folder(settings: Settings, folder: Path) -> Settings:
    return replace(settings, sound=replace(settings.sound, folder=folder.absolute()))


def every_phrase(folder: Path, settings: Settings) -> list[Phrase]:
    """All that a recording in this folder could be played for."""
    ours, languages = our_script(), languages_for(with_folder(settings, folder))
    usual, own = answers_in(GameSettings()), own_answers_in(settings)
    answers = {game: [*usual[game], *own[game]] for game in GAMES}
    ever = [(name, replace(each, say=each.say + each.formerly)) for name, each in ours.entries()]
    for script in filter(None, languages.scripts(languages.own_code, ours)):
        ever += script.entries()
    return script_phrases(ever, answers)


def unheard_files(folder: Path, phrases: list[Phrase]) -> dict[Path, str]:
    """Each with the end of a sentence that starts with its name."""
    clips = OwnClips(folder, shipped=folder.resolve().is_relative_to(SHIPPED))
    return misplaced(folder, our_folders()) | clips.unplayable() | unspoken(clips, phrases)


def cautions(folder: Path, settings: Settings) -> Iterator[Remark]:
    """What is used as it is written, though its translator may not have meant it."""
    # fontTools is slow to import, and only a family's script needs it.
    from pi_controller.art import font

    yield from own_script(settings).omitted_slots()
    unused = misplaced(folder, our_folders())
    for path in (*listed(folder / "script"), *listed(folder / "script/labels")):
        is_read = path.suffix.lower() == ".toml" and path not in unused
        if is_read and (letters := font.missing(str(parse_toml(path)))):
            yield path, f"has {letters[:20]}, which the fonts lack. Each is shown as ?."


def untranslated(folder: Path, settings: Settings) -> Iterator[Remark]:
    """The lines, labels and their words that a translation lacks, file by file, and then in sum."""
    if not listed(folder / "script"):
        return
    languages, english = languages_for(settings), our_script()
    lines, labels = own_script(settings).lacking(), read_labels(languages, languages.own_code)
    written = labels.untranslated()
    for place, names in ("script", lines), ("script/labels", sorted(written)):
        for file, its_names in groupby(names, lambda name: name.partition(".")[0]):
            keys = ", ".join(name.partition(".")[2] for name in its_names)
            yield folder / place / f"{file}.toml", f"does not translate {keys}."
    if lines or written:
        wordings = {name: entry.say[0] for name, entry in english.entries() if entry.say}
        english_left = " ".join([*map(wordings.__getitem__, lines), *written.values()])
        count = len(english_left.replace("|", " ").split())
        left = f"{len(lines)} of {len(wordings)} lines and {len(written)} labels left to translate"
        yield folder, f"has {left}. That is {count:,} words, with one wording for each line."
