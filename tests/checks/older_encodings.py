"""How often a short card file in an older encoding is read rightly.

python -m tests.checks.older_encodings [--seed N] [--files N]

The answers are phrases from the translations in /usr/share/locale, so it needs Linux with some
installed. It exits 1 if under 90% of all the files are read rightly.

The table's detector is chardet. faust-cchardet is smaller, but read only 76% of one-row files.
"""

import argparse
import gettext
import random
import re
from contextlib import suppress
from pathlib import Path
from statistics import mean

from pi_controller.core.files import likeliest_encoding

LOCALES = Path("/usr/share/locale")
LANGUAGES = {
    "cp1252": ("fr", "de", "es", "it", "pt", "sv", "da", "is"),
    "cp1250": ("cs", "pl", "sk", "hu", "hr", "ro"),
    "cp1254": ("tr",),
    "cp1257": ("lt", "lv"),
    "cp1251": ("ru",),
    "mac-roman": ("fr", "de"),
}
ROWS = (1, 3, 20)
_PHRASE = re.compile(r"\b[^\W\d_]+(?:[ '][^\W\d_]+){0,3}\b")


def phrases(language: str, charset: str) -> list[str]:
    """Of up to four words, each with a letter beyond ASCII."""
    found = set()
    for name in "coreutils", "glib20", "gtk20", "iso_3166-1":
        file = LOCALES / language / f"LC_MESSAGES/{name}.mo"
        with suppress(FileNotFoundError), file.open("rb") as catalogue:
            messages = gettext.GNUTranslations(catalogue)._catalog.values()
            found.update(_PHRASE.findall("\n".join(messages)))
    fitting = (each for each in found if each.encode(charset, "ignore").decode(charset) == each)
    return sorted(each for each in fitting if not each.isascii())


def is_read_rightly(answers: list[str], charset: str) -> bool:
    text = "answer;layout\n" + "".join(f"{answer};A over B\n" for answer in answers)
    data = text.encode(charset)
    return data.decode(likeliest_encoding(data) or "ascii", "replace") == text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--files", type=int, default=100, help="for each language and length")
    args = parser.parse_args()
    chance, shares = random.Random(args.seed), {rows: [] for rows in ROWS}
    print(f"The share of files of {ROWS} rows that are read rightly")
    for charset, languages in LANGUAGES.items():
        for language in languages:
            if len(pool := phrases(language, charset)) < max(ROWS):
                raise SystemExit(f"{LOCALES} has too little in {language}. Install its locales.")
            for rows in ROWS:
                files = (chance.sample(pool, rows) for _ in range(args.files))
                shares[rows].append(mean(is_read_rightly(answers, charset) for answers in files))
            print(f"{language} {charset:9}", *(f"{shares[rows][-1]:5.0%}" for rows in ROWS))
    print(f"{'all':12}", *(f"{mean(shares[rows]):5.0%}" for rows in ROWS))
    return int(mean(map(mean, shares.values())) < 0.9)


if __name__ == "__main__":
    raise SystemExit(main())
