"""Every phrase that a script can ask for."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from pi_controller.core.errors import BadInput
from pi_controller.core.slots import NUMBER, TEXT, slots_in
from pi_controller.sound.folder import Phrase
from pi_controller.sound.script import LARGEST_NUMBER, Entry, parts_of

COMBINATION_LIMIT = 20_000
PHRASE_LIMIT = 100_000

# Between them, these need every clip that any number needs.
_ROUND_NUMBERS = (*range(100, 1000, 100), *range(1000, LARGEST_NUMBER, 1000))
_NUMBERS = tuple(map(str, (*range(100), *_ROUND_NUMBERS, *(n + 1 for n in _ROUND_NUMBERS))))


def script_phrases(entries: Iterable[tuple[str, Entry]], answers: Sequence[str]) -> list[Phrase]:
    """In the script's order. Phrases that differ only in letter case share a clip."""
    phrases = (phrase for name, entry in entries for phrase in entry_phrases(name, entry, answers))
    clips = {(phrase.voice, phrase.stem): phrase for phrase in islice(phrases, PHRASE_LIMIT)}
    if next(phrases, None):
        raise BadInput(f"The script needs over {PHRASE_LIMIT} clips. Narrow its `only` ranges.")
    return list(clips.values())


def entry_phrases(name: str, entry: Entry, answers: Sequence[str]) -> Iterator[Phrase]:
    for template in entry.say:
        for part in parts_of(template):
            slots = dict.fromkeys(slot.name for slot in slots_in(entry.voice + part))
            choices = [_values(name, entry, slot, answers) for slot in slots]
            if math.prod(map(len, choices)) > COMBINATION_LIMIT:
                raise BadInput(f"{name} needs over {COMBINATION_LIMIT} clips. Split it with |.")
            for chosen in product(*choices):
                yield from _phrases(name, entry, part, dict(zip(slots, chosen, strict=True)))


def _phrases(name: str, entry: Entry, part: str, values: dict[str, str]) -> Iterable[Phrase]:
    try:
        return entry.phrases(part, values)
    except (KeyError, ValueError) as error:
        raise BadInput(f"{name} has no words for {values}. Add them, or mend `only`.") from error


def _values(name: str, entry: Entry, slot: str, answers: Sequence[str]) -> Collection[str]:
    """Only those that it has words for. For any other, a translation gives way to our line."""
    tables = [used.table for used in entry.slots if used.name == slot] or [slot]
    worded = [entry.words[table] for table in tables if table in entry.words]
    values: Iterable[str]
    if slot in entry.only:
        values = entry.only[slot]
    elif NUMBER in tables:
        values = _NUMBERS
    elif TEXT in tables:
        values = answers
    elif worded:
        values = worded[0]
    else:
        raise BadInput(f"{name} does not say who may speak it. Add only = {{ {slot} = [...] }}.")
    if NUMBER in tables:
        values = filter(str.isdecimal, values)
    return [value for value in values if all(value in words for words in worded)]
