"""Things to cut out: cards with two sides, boards on several sheets, and pawns that fold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from pi_controller.art.drawing import (
    Drawing,
    Group,
    Item,
    Shape,
    bounds,
    clipped,
    group,
    place,
    rotated,
)
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box, Transform
from pi_controller.art.layout import largest
from pi_controller.art.lettering import label
from pi_controller.art.palette import INK, PLAYERS, SOFT_INK, WHITE, lighter
from pi_controller.art.paper.sheets import (
    UNPRINTABLE,
    Page,
    Paper,
    PrintJob,
    batches,
    cut_line,
    fold_line,
    footer,
    sheet,
    trim_marks,
)
from pi_controller.art.paths import line, rectangle
from pi_controller.art.players import pawn
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace

T = TypeVar("T")

# A board runs on past each cut, so that a cut a little wide leaves no white line.
BLEED = 1.5
_BOARD_MARGIN = 13
_CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")

PAWN_WIDTH: Final = 26
_FOOT, _SIDE = 13, 34
# The share of their size that pieces have on the smaller boards.
SMALL_PIECES: Final = 0.715


def card_grid(paper: Paper, card: Box, columns: int, rows: int) -> list[Box]:
    """In the very middle of the sheet, so that it is the same from both sides."""
    block = Box.centred(paper.upright.centre, card.width * columns, card.height * rows)
    return block.cells(columns, rows)


def two_sided(
    things: Sequence[T],
    front: Callable[[T], Drawing],
    back: Callable[[T], Drawing],
    grid: list[Box],
    job: PrintJob,
) -> list[Page]:
    """The backs line up when the sheets are printed double-sided and flipped on the long edge."""
    page = job.paper.upright
    behind = [Box(page.width - cell.right, cell.y, cell.width, cell.height) for cell in grid]

    def side(
        batch: Sequence[T], face: Callable[[T], Drawing], cells: list[Box], note: str
    ) -> Drawing:
        cards = (place(face(thing), cell) for thing, cell in zip(batch, cells, strict=False))
        return sheet(page, *cards, trim_marks(cells), footer(page, note))

    pages: list[Page] = []
    for number, batch in enumerate(batches(things, len(grid)), start=1):
        pages.append(partial(side, batch, front, grid, job.labels("kit.front", number=number)))
        pages.append(partial(side, batch, back, behind, job.labels("kit.back", number=number)))
    return pages


def board_pages(board: Drawing, name: str, job: PrintJob) -> list[Page]:
    extents = [(item, bounds(item)) for item in board.items]
    return [partial(_tile, board, extents, name, job, index) for index in range(len(_CORNERS))]


def one_sheet_board(board: Drawing, name: str, job: PrintJob) -> Drawing:
    page = job.paper.sideways
    return sheet(page, _fitted(board, trim_box(board, job.paper)), footer(page, name))


def half_sheet_boards(boards: Mapping[str, Drawing], job: PrintJob) -> Drawing:
    """Two of them, each under its name."""
    page, items = job.paper.upright, list[Item]()
    for (name, board), half in zip(boards.items(), page.inset(8).cells(1, 2), strict=True):
        items.append(label(name, Box(half.x, half.y + 1, half.width, 5), face=Face.TITLE))
        items.append(_fitted(board, Box(half.x, half.y + 7, half.width, half.height - 8)))
    return sheet(page, *items)


def board_halves(board: Drawing, name: str, job: PrintJob) -> list[Page]:
    """They join with a fold, and need no cutting."""
    page = job.paper.upright

    def half(cell: Box, side: str) -> Drawing:
        fit = Transform.fit(cell, page.inset(11))
        trim = fit.box(cell)
        fold = line((trim.x, UNPRINTABLE), (trim.x, page.height - UNPRINTABLE))
        return sheet(
            page,
            clipped(Group(board.items, fit), rectangle(trim.inset(-BLEED, 0))),
            *([fold_line(fold)] if side == "right" else []),
            footer(page, job.labels(f"kit.{side}_half", game=name)),
        )

    left, right = board.box.cells(2, 1)
    return [partial(half, left, "left"), partial(half, right, "right")]


def trim_box(board: Drawing, paper: Paper) -> Box:
    """Where a quarter of the board lies on its sheet."""
    return largest(board.box, paper.sideways.inset(_BOARD_MARGIN))


class Figure(NamedTuple):
    name: str
    picture: Drawing
    colour: str


def player_figures(labels: Labels) -> list[Figure]:
    return [Figure(labels.button(seat), pawn(seat), colour) for seat, colour in PLAYERS.items()]


def stand_ups(figures: Sequence[Figure], x: float, y: float) -> Iterator[Item]:
    """Strips that fold into tents, with the figure upright on both slopes."""
    width = len(figures) * PAWN_WIDTH
    strips = Box(x - width / 2, y, width, 2 * (_FOOT + _SIDE)).cells(len(figures), 1)
    for (name, picture, colour), strip in zip(figures, strips, strict=True):
        slope = Box(strip.x, strip.centre[1], strip.width, _SIDE)
        half = group(
            Shape(rectangle(slope), lighter(colour, 0.72)),
            place(picture, slope.inset(2)),
            label(
                name, Box.centred((slope.centre[0], slope.bottom + _FOOT / 2), 20, 3.6), SOFT_INK
            ),
            fold_line(line(slope.at(0, 1), slope.at(1, 1))),
        )
        ridge = fold_line(line(slope.at(0, 0), slope.at(1, 0)))
        yield group(half, rotated(half, 180, strip.centre), ridge, cut_line(rectangle(strip)))


def _fitted(board: Drawing, box: Box) -> Item:
    return place(replace(board, items=(clipped(Group(board.items), rectangle(board.box)),)), box)


def _tile(
    board: Drawing, extents: list[tuple[Item, Box]], name: str, job: PrintJob, index: int
) -> Drawing:
    page, trim = job.paper.sideways, trim_box(board, job.paper)
    window = trim.inset(-BLEED)
    onto_page = Transform.fit(board.box.cells(2, 2)[index], trim)
    shown = tuple(item for item, extent in extents if onto_page.box(extent).overlap(window))
    advice = job.labels("kit.tile", game=name, corner=_CORNERS[index])
    return sheet(
        page,
        clipped(Group(shown, onto_page), rectangle(window)),
        trim_marks([trim], gap=BLEED + 1),
        footer(page, advice),
        _locator(Box(page.centre[0] - 94, page.height - 10.6, 6.4, 4.4), index),
    )


def _locator(box: Box, index: int) -> Item:
    cells = enumerate(box.cells(2, 2))
    return group(*(Shape(rectangle(c), INK if i == index else WHITE, INK, 0.2) for i, c in cells))
