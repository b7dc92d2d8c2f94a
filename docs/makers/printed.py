"""Pictures of what is printed: the boards, sheets from the kit, and the words of a layout."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from pi_controller.art import paths
from pi_controller.art.drawing import Anchor, Drawing, Item, Shape, Text, place
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box
from pi_controller.art.pdf import to_pdf
from pi_controller.art.raster import save_png
from pi_controller.cli.main import main as pi_controller
from pi_controller.games.whatzit.art.board import track_board
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle
from pi_controller.games.whatzit.cards import Card, vocabulary
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation
from pi_controller.games.whatzit.track import load_track
from pi_controller.games.whoowasit.art.board import castle_board
from pi_controller.games.whoowasit.castle import load_castle
from pi_controller.language import labels_for
from pi_controller.settings import Settings

LABELS = labels_for(Settings())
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

LAYOUTS = [
    *(f"ONE {word} TWO" for word in Relation),
    "3x WORD",
    *(f"A {word} WORD" for word in Effect),
    *(f"{word} WORD" for word in (*Colour, *Place)),
    *vocabulary.Shape,
    "A inside star",
]
COLUMNS, WIDTH, HEIGHT = 8, 138, 92


def castle() -> Image.Image:
    return _board(castle_board(load_castle(), LABELS))


def track() -> Image.Image:
    return _board(track_board(load_track(), LABELS))


def _board(drawing: Drawing) -> Image.Image:
    page = pypdfium2.PdfDocument(to_pdf([drawing], "Board"))[0]
    image: Image.Image = page.render(1000 / drawing.width).to_pil()
    return image


def spread() -> Image.Image:
    with tempfile.TemporaryDirectory() as kit:
        pi_controller(["print", "--out", kit, "--only", *(name for name, _, _ in SPREAD)])
        return _laid_out(Path(kit))


def _laid_out(kit: Path) -> Image.Image:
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


def _cell(layout: str, cell: Box) -> Iterator[Item]:
    face = Box(cell.x + 6, cell.y + 6, WIDTH, HEIGHT)
    yield Shape(paths.rectangle(face, 6), stroke="#b8bcc6")
    yield place(draw_puzzle(Card(1, "regular", "", layout=layout), WIDTH, HEIGHT), face)
    yield Text(layout, face.centre[0], face.bottom + 16, 13, "#333333", Face.REGULAR, Anchor.MIDDLE)


def save_card_words(path: Path) -> None:
    rows = -(-len(LAYOUTS) // COLUMNS)
    page = Box(0, 0, COLUMNS * (WIDTH + 12), rows * (HEIGHT + 30))
    cells = zip(LAYOUTS, page.cells(COLUMNS, rows), strict=False)
    items = tuple(item for layout, cell in cells for item in _cell(layout, cell))
    save_png(Drawing(page.width, page.height, items), path, int(page.width))
    Image.open(path).quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
