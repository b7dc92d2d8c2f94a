"""`pi-controller print`: the boards, books, cards and pieces, as PDF."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from pi_controller.art.paper.sheets import Paper
from pi_controller.cli.options import users_state_dir
from pi_controller.core import progress
from pi_controller.core.errors import BadInput, Unavailable, harmless
from pi_controller.core.files import read_bytes
from pi_controller.core.toml import suggest
from pi_controller.daemon.storage import SAVE_FILE, SIZE_LIMIT
from pi_controller.language import languages_for
from pi_controller.printing.cards import FORMS, card_file_advice, card_file_documents
from pi_controller.printing.job import job_for
from pi_controller.printing.kit import SIMPLEST, chosen, summary, whole_kit
from pi_controller.settings import Settings, load_settings
from pi_controller.table import save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="print just this card file, or folder of pictures, with its answers",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", required=True, help="the folder to write to"
    )
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=[paper.value for paper in Paper],
        default=Paper.A4.value,
        help="the size of the sheets (default: %(default)s)",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="your table's settings, which the kit follows"
    )
    parser.add_argument(
        "--no-colour", action="store_true", help="leave out the puzzles that need colour"
    )
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help=f"write only a game, an item (named as its file), or the kit called {SIMPLEST}; "
        f"or, of a card file, only {' or '.join(FORMS)}",
    )
    parser.add_argument("--low-ink", action="store_true", help="use less than half the ink")
    parser.add_argument(
        "--language",
        metavar="CODE",
        help="such as es (default: what the table on this computer speaks)",
    )


@progress.shown()
def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.config)
    try:
        from pi_controller.printing.pdf_files import write_documents
    except ImportError as error:
        raise Unavailable(
            f"printing needs {error.name}, which is not installed. "
            'In the project\'s folder, run: pip install -e ".[print]"'
        ) from error

    job = job_for(
        settings,
        Paper(args.paper),
        colour=not args.no_colour,
        low_ink=args.low_ink,
        language=_language(args.language, settings),
    )
    if args.file:
        documents = card_file_documents(args.file, _forms(args.only), job, settings)
        advice = ["", card_file_advice(args.file, job, settings)]
    else:
        kit = whole_kit(settings, job)
        documents = chosen(kit, args.only)
        advice = list(summary(kit, documents, job.labels))
    paths = write_documents(documents, job, args.out)
    for document, path in zip(documents, paths, strict=True):
        count = len(document.pages)
        print(harmless(f"{path}  ({count} {'page' if count == 1 else 'pages'})"))
    print(harmless("\n".join(advice)))
    return 0


def _language(asked_for: str | None, settings: Settings) -> str:
    """Unless one is asked for, the menu's choice in `play` or `sim` holds for the kit too."""
    languages = languages_for(settings)
    if asked_for is not None:
        return languages.find(asked_for, "--language")
    try:
        saved = save.decode(read_bytes(users_state_dir() / SAVE_FILE, SIZE_LIMIT))
    except BadInput:
        return languages.usual
    return saved.language_among(languages.codes, languages.usual)


def _forms(names: Sequence[str]) -> list[str]:
    for name in names:
        if name.lower() not in FORMS:
            raise BadInput(f"--only {name}: a card file has no such form. {suggest(name, FORMS)}")
    return list(dict.fromkeys(map(str.lower, names or FORMS)))
