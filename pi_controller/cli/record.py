"""`pi-controller record`: makes missing and stale clips, and levels a family's recordings."""

import argparse
import os
import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_controller.core import progress
from pi_controller.core.errors import BadInput, Unavailable, harmless, warn
from pi_controller.core.language import code_in
from pi_controller.settings import Settings, load_settings
from pi_controller.studio.proofreading import is_translation
from pi_controller.studio.survey import cautions, untranslated, with_folder
from pi_controller.studio.template import start_language

if TYPE_CHECKING:
    from pi_controller.studio.recorder import Order


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="settings that name your cards and sound folder"
    )
    parser.add_argument(
        "--models", type=Path, metavar="FOLDER", help="look here for speech models, then on the hub"
    )
    parser.add_argument(
        "--folder", type=Path, help="the sound folder, in place of the one that the settings name"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--check",
        action="store_true",
        help="list the work without doing it; exit 1 if there is any",
    )
    instead.add_argument(
        "--list",
        action="store_true",
        help="print each clip's file and words, to record it yourself",
    )
    instead.add_argument(
        "--start",
        metavar="CODE",
        help="write the files for a new language, such as de (default folder: sounds-de)",
    )


def run(args: argparse.Namespace) -> int:
    if args.start is not None:
        return _start(args.start, args.folder or Path(f"sounds-{code_in(args.start)}"))
    settings = load_settings(args.config)
    return _record(args, with_folder(settings, args.folder) if args.folder else settings)


def _start(code: str, folder: Path) -> int:
    for path in start_language(folder, code):
        print(harmless(f"made {path}"))
    print(harmless(f"Fill in the files in {folder}. To see how much is left, run:"))
    print(harmless(f"  pi-controller record --folder {shlex.quote(str(folder))} --check"))
    return 0


@progress.shown()
def _record(args: argparse.Namespace, settings: Settings) -> int:
    # NumPy would start a thread on each core, to spin in wait for matrices that we do not have.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from pi_controller.studio.recorder import Work, orders_for
        from pi_controller.studio.voices import ModelFiles, synthesise
    except ImportError as error:
        raise Unavailable(
            f'Recording needs {error.name}. Run pip install ".[print]" in the checkout.'
        ) from error

    if args.models and not args.models.is_dir():
        raise BadInput(f"{args.models} is not a folder. Give --models the one with the files.")
    orders = orders_for(settings)
    if args.list:
        for phrase in (phrase for order in orders for phrase in order.phrases):
            print(f"{phrase.path_in(Path()).as_posix()}\t{phrase.text}")
        return 0
    works = [Work(order, settings) for order in orders]
    if args.check:
        for work in works:
            _print_check(work.order, settings, work.listed())
        return 1 if any(work.listed() for work in works) else 0
    for work in works:
        for path, why in work.remarks:
            warn(f"{path}: {why}")
        for line in work.do(partial(synthesise, ModelFiles(args.models))):
            print(harmless(line), flush=True)
    return 0


def _print_check(order: "Order", settings: Settings, work: list[str]) -> None:
    # A translation may be partial on purpose, so these are no work.
    notes = []
    if order.is_a_familys:
        progress.doing("Checking the translation")
        notes = [*cautions(order.folder, settings)]
        if is_translation(order.folder, settings):
            notes += untranslated(order.folder, settings)
    content = f"All {len(order.phrases)} clips in {order.folder} are up to date."
    print(harmless("\n".join(work) or content))
    for path, why in notes:
        print(harmless(f"note: {path}: {why}"))
