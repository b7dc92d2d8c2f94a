"""Lists the cards in play, checks users' own, and opens the editor for writing them."""

import argparse
import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent

from pi_controller.core import progress
from pi_controller.core.errors import BadInput, Unavailable, harmless, warnings_given
from pi_controller.core.pictures import load_picture
from pi_controller.core.structs import replace
from pi_controller.games.registry import share_of
from pi_controller.games.whatzit.art.rebus.proof import refuse_faults
from pi_controller.games.whatzit.cards import Card, load_cards
from pi_controller.games.whatzit.cards.own import OwnCard, read_own_cards, refuse
from pi_controller.games.whatzit.cards.terminal import as_text
from pi_controller.games.whatzit.settings import MOST_CARD_FILES, Sections
from pi_controller.settings import load_settings

# Enough to make the decoder read the whole of a picture.
_THUMBNAIL = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="check and list just these card files, or folders of pictures",
    )
    parser.add_argument("--config", type=Path, metavar="FILE", help="a settings file, in TOML")
    style = parser.add_mutually_exclusive_group()
    style.add_argument(
        "--json", action="store_true", help="print a list of {number, deck, answer, junior}"
    )
    style.add_argument("--show", action="store_true", help="show each puzzle too, as text")
    style.add_argument(
        "--edit",
        action="store_true",
        help="write cards in your browser: those in FILE, or a set in your Documents folder",
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="with --edit, only print the editor's address"
    )


def run(args: argparse.Namespace) -> int:
    if args.edit:
        return _edit(args)
    if args.no_browser:
        raise BadInput("--no-browser is for the editor. Add --edit.")
    if len(args.files) > MOST_CARD_FILES:
        raise BadInput(f"That is over the limit of {MOST_CARD_FILES} card files. Give fewer.")
    warnings_before = warnings_given()
    with progress.shown():
        cards = _checked_cards(args.files, args.config)
        warned = warnings_given() > warnings_before
        verdict = "Check the warnings." if warned else "No faults."
        listing = _as_json(cards) if args.json else f"{_as_list(cards, show=args.show)} {verdict}"
    print(listing)
    return 0


def _checked_cards(files: Sequence[Path], config: Path | None) -> Sequence[Card]:
    settings = share_of(load_settings(config), Sections).cards
    if files:
        settings = replace(settings, files=tuple(files))
    own = read_own_cards(settings)
    refuse_faults(own)
    refuse(_damaged_pictures(own))
    cards = load_cards(settings, own)
    return [entry.card for entry in own] if files else cards


def _edit(args: argparse.Namespace) -> int:
    import webbrowser

    if len(args.files) > 1:
        raise BadInput("The editor opens one file at a time. Put a name with spaces in quotes.")
    settings = load_settings(args.config)
    try:
        from pi_controller.editor.server import open_editor
    except ImportError as error:
        raise Unavailable(
            f"the editor needs {error.name}, which is not installed. "
            'In the project\'s folder, run: pip install -e ".[print]"'
        ) from error

    with open_editor(args.files[0] if args.files else _usual_file(), settings) as editor:
        print(f"The card editor is at {editor.address}")
        print(harmless(f"It saves your cards in {editor.file}"))
        print("Leave this window open while you work. Ctrl+C stops the editor.", flush=True)
        if not args.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[editor.address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            editor.run()
    return 0


def _usual_file() -> Path:
    """The same wherever the command is typed, and not in a folder that an upgrade replaces."""
    from platformdirs import user_documents_path

    folder = user_documents_path() / "Whatzit cards"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / "My cards.toml"


def _damaged_pictures(own: Sequence[OwnCard]) -> Iterator[str]:
    pictures = [(entry.source, entry.card.picture) for entry in own if entry.card.picture]
    for source, picture in progress.counted("Checking picture", pictures):
        try:
            load_picture(picture, _THUMBNAIL)
        except BadInput as error:
            yield f"{source}: {error}"


def _as_json(cards: Sequence[Card]) -> str:
    fields = ("number", "deck", "answer", "junior")
    return json.dumps([{field: getattr(card, field) for field in fields} for card in cards])


def _as_list(cards: Sequence[Card], *, show: bool) -> str:
    lines = []
    for card in progress.counted("Listing card", cards):
        note = " (needs colour)" if card.needs_colour else ""
        lines.append(f"{card.number:4}  {card.deck:7}  {card.answer}{note}")
        if show:
            lines += ["", indent(as_text(card), " " * 6), ""]
    wicked = sum(card.deck == "wicked" for card in cards)
    return "\n".join([*lines, f"{len(cards) - wicked} regular and {wicked} Wicked."])
