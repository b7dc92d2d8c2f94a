"""Remakes the pictures in docs/images. It needs the `test` extra.

python -m docs.makers [cards | kit | screens | phones | film | editor]
"""

from pathlib import Path

from PIL import Image

from docs.makers import edited, played, printed
from hardware.makers.command import run_makers
from tests.checks.phone_pages import every_state

IMAGES = Path(__file__).parents[1] / "images"


def make_cards() -> None:
    printed.save_card_words(IMAGES / "card-words.png")


def make_kit() -> None:
    save(printed.castle(), "castle-board.png")
    save(printed.track(), "whatzit-board.png")
    save(printed.spread(), "kit.png")


def make_screens() -> None:
    save(played.screen("whatzit guess"), "whatzit-screen.png")
    save(played.screen("whoowasit room"), "whoowasit-screen.png")


def make_phones() -> None:
    save(every_state().side_by_side("colours", "typing", "rooms"), "phones.png")


def make_film() -> None:
    played.save_film(IMAGES / "play.gif")


def make_editor() -> None:
    save(edited.editor(), "editor.png")


def save(image: Image.Image, name: str) -> None:
    small = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    run_makers(__doc__, make_cards, make_kit, make_screens, make_phones, make_film, make_editor)
