"""Finds the English that is left in a translation, in its words and in its voices."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct

from pi_controller.core.english.lexicon import Lexicon
from pi_controller.core.labels import Labels
from pi_controller.core.language import ENGLISH, FILE, Language
from pi_controller.core.toml import parse_toml
from pi_controller.core.translations import Remark, lower_keys
from pi_controller.language import languages_for, our_folders, our_script
from pi_controller.settings import Settings
from pi_controller.sound.folder import Phrase, listed
from pi_controller.sound.script import Translation
from pi_controller.studio.voice_cast import OTHERS, Cast

# The standard code for a language that is not known.
_UNNAMED = Language("und")
# Two words in a row are too often the same in two languages.
_TELLING_RUN = 3
# A few names and cries do not make a rewording foreign.
_FOREIGN_SHARE, _FEWEST_FOREIGN_WORDS = 1 / 3, 2

_Words: TypeAlias = tuple[str, ...]


class Written(Struct, frozen=True):
    """A wording, a label or an entry in a table of words."""

    path: Path
    place: str
    text: str


class English:
    """Tells our own English when it stands in other text."""

    def __init__(self, borrowed: Iterable[str] = ()) -> None:
        self._borrowed = [re.compile(re.escape(each), re.IGNORECASE) for each in borrowed if each]
        self._texts = _our_texts()
        stretches = {stretch for text in self._texts for stretch in _stretches(text)}
        self._runs = {run for stretch in stretches for run in _runs(stretch)}

    def found_in(self, text: str) -> str | None:
        """Some of our words in a row, or a short text of ours as it stands."""
        is_ours = text in self._texts
        for borrowed in self._borrowed:
            text = borrowed.sub("{}", text)
        for stretch in _stretches(text):
            runs = [stretch] if is_ours else filter(self._runs.__contains__, _runs(stretch))
            for run in runs:
                # "La la la" and "G P I O" are no language's.
                if len({word for word in run if len(word) > 1}) > 1:
                    return " ".join(run)
        return None


def is_translation(folder: Path, settings: Settings) -> bool:
    """A folder from before there was a language.toml shows it only by its words."""
    languages = languages_for(settings)
    if languages.own_code != ENGLISH.code:
        return True
    if languages.declared or not listed(folder / "script"):
        return False
    ours = _our_texts()
    return _seems_foreign(each for each in written_in(folder) if each.text not in ours)


def english_left(
    folder: Path, settings: Settings, due: Sequence[Phrase], cast: Cast
) -> list[Remark]:
    """None unless the folder is in another language. `due` are the phrases still to be recorded."""
    if not is_translation(folder, settings):
        return []
    languages = languages_for(settings)
    language, found = languages.read(languages.own_code), []
    english = English(language.borrowed)
    if language.is_english:
        # The table takes it for English, and so fills its gaps with English words.
        found += Translation(folder, our_script(), _UNNAMED).remarks()
        found += Labels(our_folders(), folder, language=_UNNAMED).remarks
    for each in written_in(folder):
        if words := english.found_in(each.text):
            fix = f"Translate it, or list it under borrowed in {FILE}."
            found.append((each.path, f'{each.place} is partly English: "{words}". {fix}'))
    return [*found, *_english_voices(folder, language, due, cast)]


def _english_voices(
    folder: Path, language: Language, due: Sequence[Phrase], cast: Cast
) -> Iterator[Remark]:
    voices = sorted({phrase.voice for phrase in due})
    if not (english := [voice for voice in voices if cast.part(voice).language == "en"]):
        return
    cause = f"is in {language.code}"
    fix = f"Give it [voices.{OTHERS}] with a model of that language, or record the clips yourself."
    if language.is_english:
        cause = "does not seem to be English"
        fix += f' If it is English, write code = "en" in {folder / FILE}.'
    parts = ", ".join(english)
    yield folder / "cast.toml", f"has an English voice for {parts}, but the script {cause}. {fix}"


def _seems_foreign(written: Iterable[Written]) -> bool:
    """By its spoken lines, since an English family may put any names in a table of words."""
    lines = " . ".join(each.text for each in written if each.place.startswith("lines."))
    counts = Counter(word for stretch in _stretches(lines) for word in stretch)
    lexicon = Lexicon()
    foreign = {word for word in counts if word.partition("'")[0] not in lexicon}
    names = {name.lower() for name in re.findall(r"(?<=[\w,] )[A-Z]\w+", lines)}
    is_often = sum(counts[word] for word in foreign) >= counts.total() * _FOREIGN_SHARE
    return is_often and len(foreign) >= _FEWEST_FOREIGN_WORDS and not foreign <= names


def _our_texts() -> set[str]:
    return {each.text for root in our_folders() for each in written_in(root)}


def written_in(folder: Path) -> Iterator[Written]:
    """From the files that have the name of one of ours, which must be well formed."""
    for part in "script", "script/labels":
        known = {path.name for root in our_folders() for path in listed(root / part)}
        for path in listed(folder / part):
            if path.name.lower() in known and path.is_file():
                texts = _texts(lower_keys(parse_toml(path)))
                yield from (Written(path, place, text) for place, text in texts)


def _texts(document: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for table, words in _section(document, "words").items():
        yield from ((f"words.{table}.{value}", word) for value, word in words.items())
    for key, text in _section(document, "labels").items():
        yield f"labels.{key}", str(text)
    for key, line in _section(document, "lines").items():
        say = lower_keys(line).get("say", ()) if isinstance(line, dict) else ()
        yield from ((f"lines.{key}", way) for way in ([say] if isinstance(say, str) else say))


def _section(document: dict[str, Any], name: str) -> dict[str, Any]:
    return section if isinstance(section := document.get(name), dict) else {}


def _stretches(text: str) -> Iterator[_Words]:
    """The words between one slot and the next."""
    for stretch in re.split(r"\{[^}]*\}", text.lower().replace("\u2019", "'")):
        yield tuple(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?", stretch))


def _runs(words: _Words) -> Iterator[_Words]:
    return zip(*(words[start:] for start in range(_TELLING_RUN)), strict=False)
