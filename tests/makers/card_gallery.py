"""Draws every word of the layout notation, for docs/cards.md."""

from pathlib import Path

from PIL import Image

from pi_controller.art import paths
from pi_controller.art.drawing import Anchor, Drawing, Shape, Text, place
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box
from pi_controller.art.raster import save_png
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle
from pi_controller.games.whatzit.cards import Card, vocabulary
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "card-words.png"
LAYOUTS = [
    *(f"ONE {word} TWO" for word in Relation),
    "3x WORD",
    *(f"A {word} WORD" for word in Effect),
    *(f"{word} WORD" for word in (*Colour, *Place)),
    *vocabulary.Shape,
    "A inside star",
]
COLUMNS, WIDTH, HEIGHT = 8, 138, 92


def _cell(layout, cell):
    face = Box(cell.x + 6, cell.y + 6, WIDTH, HEIGHT)
    yield Shape(paths.rectangle(face, 6), stroke="#b8bcc6")
    yield place(draw_puzzle(Card(1, "regular", "", layout=layout), WIDTH, HEIGHT), face)
    yield Text(layout, face.centre[0], face.bottom + 16, 13, "#333333", Face.REGULAR, Anchor.MIDDLE)


def main():
    rows = -(-len(LAYOUTS) // COLUMNS)
    page = Box(0, 0, COLUMNS * (WIDTH + 12), rows * (HEIGHT + 30))
    cells = zip(LAYOUTS, page.cells(COLUMNS, rows), strict=False)
    items = tuple(item for layout, cell in cells for item in _cell(layout, cell))
    save_png(Drawing(page.width, page.height, items), PICTURE, int(page.width))
    Image.open(PICTURE).quantize(256, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
