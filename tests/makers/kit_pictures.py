"""Remakes the pictures of the print kit in docs/images. It needs the `test` extra.

python -m tests.makers.kit_pictures
"""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from pi_controller.art.drawing import Drawing
from pi_controller.art.pdf import to_pdf
from pi_controller.cli.main import main as pi_controller
from pi_controller.games.whatzit.art.board import track_board
from pi_controller.games.whatzit.track import load_track
from pi_controller.games.whoowasit.art.castle import castle_board
from pi_controller.games.whoowasit.castle import load_castle
from tests.words import LABELS

IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Each sheet in the spread: its file, its page, and how far it is turned.
SPREAD = (
    ("whatzit-short", 0, 3),
    ("whatzit-cards", 0, -2),
    ("whatzit-guide", 0, 2),
    ("whoowasit-suspects", 0, -2),
    ("whoowasit-pieces", 0, 2),
    ("buttons", 0, -3),
)
CELL, TABLE_TOP, SHADE = (440, 590), "#dcbf94", "#8f7550"


def board(drawing: Drawing) -> Image.Image:
    page = pypdfium2.PdfDocument(to_pdf([drawing], "Board"))[0]
    return page.render(1000 / drawing.width).to_pil()


def spread(kit: Path) -> Image.Image:
    table = Image.new("RGB", (3 * CELL[0], 2 * CELL[1]), TABLE_TOP)
    for index, (name, page, turn) in enumerate(SPREAD):
        flat = pypdfium2.PdfDocument(kit / f"{name}.pdf")[page].render(1.3).to_pil()
        turned = flat.convert("RGBA").rotate(turn, Image.Resampling.BICUBIC, expand=True).reduce(2)
        row, column = divmod(index, 3)
        x = column * CELL[0] + (CELL[0] - turned.width) // 2
        y = row * CELL[1] + (CELL[1] - turned.height) // 2
        table.paste(SHADE, (x + 3, y + 4), turned.getchannel("A").filter(ImageFilter.BoxBlur(2)))
        table.paste(turned, (x, y), turned)
    return table


def save(image: Image.Image, name: str) -> None:
    small = image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(IMAGES / name, optimize=True)


def main() -> None:
    save(board(castle_board(load_castle(), LABELS)), "castle-board.png")
    save(board(track_board(load_track(), LABELS)), "whatzit-board.png")
    with tempfile.TemporaryDirectory() as kit:
        pi_controller(["print", "--out", kit, "--only", *(name for name, _, _ in SPREAD)])
        save(spread(Path(kit)), "kit.png")


if __name__ == "__main__":
    main()
