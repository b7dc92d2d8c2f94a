"""Text as plain words, so that case, accents, punctuation and digits make no difference."""

import re
import unicodedata
from itertools import groupby
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

ARTICLES = ("a", "an", "the")
# A word of this many letters may have one slip, or two.
_ONE_SLIP, _TWO_SLIPS = 5, 9

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = dict(enumerate(_SMALL.split())) | dict(
    zip(range(20, 100, 10), _TENS.split(), strict=True)
)
_POWERS = {10**6: "million", 1000: "thousand", 100: "hundred"}
_ORDINALS = {
    **{"one": "first", "two": "second", "three": "third", "five": "fifth"},
    **{"eight": "eighth", "nine": "ninth", "twelve": "twelfth"},
}
_SIGNS = str.maketrans(
    {"&": " and ", "+": " plus ", "%": " percent ", "@": " at ", "#": " sharp "}
    | dict.fromkeys("'`\N{ACUTE ACCENT}\N{MODIFIER LETTER APOSTROPHE}", "")
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "")
    | {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
# Accents, and the vowel points of Hebrew and Arabic. In other scripts a mark makes another letter.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\ufe00-\ufe0f]")


def plain_words(text: str) -> Words:
    """Text that has no letter or digit, such as an emoji, is one word as it stands."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text.casefold().translate(_SIGNS)))
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<!\w)[-\u2212](?=\d)", " minus ", text)
    text = re.sub(r"(?<=\d)\.(?=\d)", " point ", text)
    text = re.sub(r"(\d+)(st|nd|rd|th)\b", lambda found: f" {_ordinal(int(found[1]))} ", text)
    text = re.sub(r"\d+", lambda found: f" {_digits(found[0])} ", text)
    words = " ".join("".join(run) for is_word, run in groupby(text, _is_of_a_word) if is_word)
    # "One hundred and one" is also said with no "one" before it, and with no "and".
    words = re.sub(r"\b(?:(?<!ty )one )?(hundred|thousand|million)(?: and\b)?", r"\1", words)
    return tuple(unicodedata.normalize("NFC", words or text).split())


def slips_allowed(word: str) -> int:
    return (len(word) >= _ONE_SLIP) + (len(word) >= _TWO_SLIPS)


def is_spelt(word: str) -> bool:
    """One sign changes all of ":)". In Chinese, Japanese and Korean, it is a syllable or more."""
    return all(_is_of_a_word(sign) and unicodedata.east_asian_width(sign) != "W" for sign in word)


def _is_of_a_word(sign: str) -> bool:
    return unicodedata.category(sign)[0] in "LMN"


def _digits(digits: str) -> str:
    """A leading zero counts, as in 007."""
    if int(digits[0]) == 0:
        return " ".join(_number(int(digit)) for digit in digits)
    return _number(int(digits))


def _number(number: int) -> str:
    if number in _NUMBERS:
        return _NUMBERS[number]
    power = next((each for each in _POWERS if number >= each), 10)
    count, rest = divmod(number, power)
    most = f"{_number(count)} {_POWERS[power]}" if power in _POWERS else _NUMBERS[count * power]
    return f"{most} {_number(rest)}" if rest else most


def _ordinal(number: int) -> str:
    *words, last = _number(number).split()
    return " ".join([*words, _ORDINALS.get(last) or f"{re.sub('y$', 'ie', last)}th"])
