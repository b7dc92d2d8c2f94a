"""One step's picture: its own wires in colour from end to end, and the earlier ones in grey."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from string import ascii_uppercase

from hardware.makers.booklet.likenesses import Likeness, likeness, terminal_board
from hardware.makers.booklet.pen import BLACK, THICKNESS, solid, strand, word
from hardware.makers.morning import CHAIN, ON_CHAIN, Step, called
from hardware.makers.wires import COLOUR_NAMES, PI, End, Wire
from pi_controller.art import palette
from pi_controller.art.drawing import Anchor, Item, Shape
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box, Point, between
from pi_controller.art.lettering import label
from pi_controller.art.palette import INK, SOFT_INK, WHITE
from pi_controller.art.paths import circle, line

COLOURS = {
    "RD": palette.RED,
    "OG": palette.ORANGE,
    "YE": palette.YELLOW,
    "GN": palette.GREEN,
    "BU": palette.BLUE,
    "VT": palette.PURPLE,
    "BK": BLACK,
    "WH": WHITE,
}
GREY, _GREY_EDGE = "#d2d2d6", "#a0a0a8"
_BOARD_TOP, _PART_TOP, _LIST_TOP = 44, 186, 232
_SIGNS = {"plus": "+", "minus": "\N{MINUS SIGN}"}

_MIDDLE = 105
# Where wires run down beside the board, and across beneath it, and how far apart they keep.
_FIRST_LANE, _FIRST_LEVEL, _APART = 77, 162, 5

Route = list[Point]


def step_picture(step: Step, earlier: Sequence[Wire]) -> Iterator[Item]:
    in_use = [wire.left for wire in step.wires]
    board, part = terminal_board(_MIDDLE, _BOARD_TOP, in_use), likeness(step.part, _PART_TOP)
    ways_in = board.ways_in | part.ways_in
    yield from board.items + part.items
    for wire in earlier:
        yield from _done(wire, board, part)
    lettered = zip(step.wires, _routes(step.wires, ways_in), ascii_uppercase, strict=False)
    for row, (wire, route, letter) in enumerate(lettered):
        if wire.left.part is PI:
            # A white edge, between the board and the part, shows which wire is on top.
            between_them = line(*route[1:4], (route[3][0], _PART_TOP - 8))
            yield Shape(between_them, stroke=WHITE, width=THICKNESS + 2)
        yield from strand(route, COLOURS[wire.colour])
        yield from part.ends.get(wire.right, ())
        yield from (item for at in _tag_places(wire, route) for item in _tag(letter, at))
        yield from _list_entry(wire, step.lead, letter, _LIST_TOP + 7 * row)


def describe(end: End) -> str:
    if end.part is PI:
        return end.label
    if end.pin == CHAIN:
        return f"{end.part.name}, every COM"
    if end.part in ON_CHAIN:
        return called(end.label)
    return f"{end.part.name} {_SIGNS.get(end.label, end.label)}"


def _tag_places(wire: Wire, route: list[Point]) -> list[Point]:
    if wire.left.part is not PI:
        return [between(route[1], route[2], 0.3 if wire.left.pin == "plus" else 0.6)]
    x, y = route[0]
    return [(x + _side_of(wire.left) * 12, y), (route[3][0], _PART_TOP - 9)]


def _tag(letter: str, at: Point) -> list[Item]:
    return [solid(circle(at, 2.5), INK), word(letter, at, 3.6, WHITE)]


def _done(wire: Wire, board: Likeness, part: Likeness) -> Iterator[Item]:
    """Only its ends are drawn, so that it crosses none of the new ones."""
    if wire.left.part is not PI:
        return
    ((x, y),), side = board.ways_in[wire.left], _side_of(wire.left)
    yield from strand([(x, y), (x + side * 8, y)], GREY, _GREY_EDGE)
    box = Box.centred((x + side * 25, y), 30, 2.8)
    anchor = Anchor.START if side > 0 else Anchor.END
    yield label(describe(wire.right), box, SOFT_INK, Face.REGULAR, anchor)
    for stub in part.stubs.get(wire.right, ()):
        yield from strand(stub, GREY, _GREY_EDGE)
    yield from part.ends.get(wire.right, ())


def _list_entry(wire: Wire, lead: str, letter: str, y: float) -> Iterator[Item]:
    name, colour = f"{COLOUR_NAMES[wire.colour]} {lead}", COLOURS[wire.colour]
    yield from _tag(letter, (18, y))
    yield label(name, Box(23, y - 2.1, 42, 4.2), INK, Face.REGULAR, Anchor.START)
    yield label(describe(wire.left), Box(66, y - 2.4, 24, 4.8), anchor=Anchor.END)
    yield Shape(line((94, y), (108, y)), stroke=INK, width=2.3)
    yield Shape(line((94, y), (108, y)), stroke=colour, width=1.8)
    yield label(describe(wire.right), Box(112, y - 2.4, 60, 4.8), anchor=Anchor.START)
    yield solid(circle((178, y), 2.3), WHITE)
    yield label("it holds", Box(182, y - 1.7, 14, 3.4), SOFT_INK, Face.REGULAR, Anchor.START)


def _routes(wires: Sequence[Wire], ways_in: dict[End, Route]) -> list[Route]:
    """The way that each wire takes across the page, with as few crossings as can be."""

    def on(levels: Sequence[int]) -> list[Route]:
        return [_route(w, wires, ways_in, level) for w, level in zip(wires, levels, strict=True)]

    # A tie goes to the first, where wires go round each other and so never cross at a bend.
    nested = sorted(wires, key=lambda wire: wire.left.pin, reverse=True)
    every_way = map(on, permutations(map(nested.index, wires)))
    return min(every_way, key=lambda way: sum(crossings(*two) for two in combinations(way, 2)))


def crossings(one: Route, other: Route) -> int:
    """A slanting stretch counts as the box round it."""
    return sum(
        Box.around(a).overlap(Box.around(b)) is not None
        for a in pairwise(one)
        for b in pairwise(other)
    )


def _side_of(end: End) -> int:
    return -1 if int(end.pin) % 2 else 1


def _route(wire: Wire, together: Sequence[Wire], ways_in: dict[End, Route], level: int) -> Route:
    arrival = ways_in[wire.right]
    if wire.left.part is not PI:
        return [*reversed(ways_in[wire.left]), *arrival]
    # Wires from higher screws go round those from lower ones.
    side = _side_of(wire.left)
    beside = [other.left for other in together if _side_of(other.left) == side]
    inside = sum(int(end.pin) > int(wire.left.pin) for end in beside)
    lane, across = _MIDDLE + side * (_FIRST_LANE + _APART * inside), _FIRST_LEVEL + _APART * level
    ((_, y),) = start = ways_in[wire.left]
    return [*start, (lane, y), (lane, across), (arrival[0][0], across), *arrival]
