"""The pages that fit the Pi to the floor, which lies with its back edge nearest the builder."""

from hardware.makers.booklet import things
from hardware.makers.booklet.pen import (
    BLUE_BOARD,
    GREEN_BOARD,
    METAL,
    PLASTIC,
    PLY,
    TERMINAL,
    Page,
    arrow,
    block,
    enlarged,
    numbered,
    pointer,
    solid,
    title,
    verdict,
    word,
)
from hardware.makers.booklet.top import SECTION
from hardware.makers.layout import Layout
from hardware.makers.underside import underside_map
from pi_controller.art.drawing import Item, Shape, group, moved, place, rotated
from pi_controller.art.geometry import Box, Point
from pi_controller.art.palette import GOLD, INK, SOFT_INK, WHITE
from pi_controller.art.paths import circle, rectangle


def on_floor(layout: Layout, at: Point) -> Point:
    """From the far left corner, as the builder sees it."""
    return layout.top[0] / 2 - at[0], layout.top[1] / 2 + at[1]


def zero_corner(layout: Layout) -> Point:
    x, y = min(on_floor(layout, hole) for hole in layout.pi_holes)
    return x - things.HOLE_INSET, y - things.HOLE_INSET


def fit_the_pi(layout: Layout) -> Page:
    jobs = (
        "Lay the floor with its names upwards, and its six small holes near you on the left. "
        "The names are then upside down.",
        "Leave the two holes nearest you empty. Hold a stand-off on each of the other four, "
        "and put a long screw into it from below.",
        "Slide the card into the Pi, with its writing up and its narrow end first.",
        "Fix the Pi with the short screws, with its card to the left and its sockets towards you.",
        "Fix the amplifier over its name with two pointed screws, each through a little plastic "
        "spacer. It may face any way.",
    )
    return [
        *title(SECTION, "Fit the Pi", "It goes on the loose floor. The pictures show a Pi Zero."),
        *_floor(layout, things.pi_zero(), Box(14, 42, 182, 77)),
        pointer("amplifier", (62, 72), (40, 83)),
        pointer("Pi", (62, 92), (40, 101)),
        pointer("two empty holes", (36, 127), (37.5, 115.5)),
        word("You sit on this side", (120, 124), 4.4),
        enlarged(things.pi_zero(), 1.5, (72, 144)),
        enlarged(things.card(), 1.3, (28, 156)),
        arrow((51, 163), (64, 163)),
        word("card", (38, 176), 3.8),
        word("40 pins", (121, 140), 3.8),
        word("three sockets", (121, 195), 3.8),
        *numbered(jobs, 210),
    ]


def fit_the_power_lead() -> Page:
    jobs = (
        "Keep the plug out of the wall.",
        "Push the small end into PWR IN, the socket farthest from the card. It fits one way up, "
        "and it stays there from now on.",
        "“Plug in” means: put the plug in the wall. Do that only when a check tells you to.",
        "“Pull the plug” means: take it out of the wall. The Pi has no switch.",
    )
    return [
        *title(SECTION, "Fit the power lead", "Two of the Pi's sockets look alike."),
        enlarged(things.powered_pi(), 1.6, (24, 52)),
        pointer("USB: not this one", (78, 120), (90, 103)),
        pointer("the small end", (152, 104), (120, 114)),
        pointer("the plug: not in the wall yet", (166, 168), (166, 156)),
        *numbered(jobs, 196),
    ]


def fit_the_terminal_board() -> Page:
    jobs = (
        "Hold the board with its screws up, so that it hides the Pi. Press it onto all 40 pins.",
        "Have an adult look from every side. No pin may show at an end, in front or behind.",
        "From now on, hold the board's edge whenever you turn one of its screws.",
    )
    board, pins = group(*things.terminal_board()), (things.ZERO.centre[0], things.HOLE_INSET)
    hidden_pi = Shape(rectangle(things.ZERO.inset(1), 3), None, INK, 0.4, dash=(1.5, 1.5))
    advice = "One pin out of line can ruin the Pi, so look twice."
    return [
        *title(SECTION, "Fit the terminal board", advice),
        enlarged([*things.pi_zero(), board, hidden_pi], 0.8, (32, 64)),
        verdict(True, "it hides the Pi", (58, 118)),
        enlarged([*things.pi_zero(), rotated(board, 180, pins)], 0.8, (126, 83)),
        verdict(False, "it points away from the Pi", (152, 118)),
        *_stack(142, pins_out=0),
        verdict(True, "every pin is in the socket", (105, 174)),
        *_stack(194, pins_out=1),
        verdict(False, "one pin shows", (105, 226)),
        *numbered(jobs, 242),
    ]


def set_out_the_bench(layout: Layout) -> Page:
    jobs = (
        "Keep the case on its front wall, with nothing touching its buttons. "
        "Lay the floor close in front of it. Every lead then reaches.",
        "The next pages draw the same terminal board in two long rows, to make room for the "
        "names. Leave yours as it is, and find each screw by its name.",
    )
    return [
        *title(SECTION, "Set out the bench", "It stays like this until the last page."),
        word("The case, standing up", (105, 43), 4.4),
        place(underside_map(layout, for_booklet=True), Box(14, 47, 182, 90)),
        word("The floor, lying flat", (105, 145), 4.4),
        *_floor(layout, things.terminal_board(), Box(14, 150, 182, 77)),
        pointer("amplifier", (66, 178), (40, 191)),
        pointer("terminal board, on the Pi", (72, 200), (40, 213)),
        word("You sit on this side", (105, 232), 4.4),
        *numbered(jobs, 250),
    ]


def _floor(layout: Layout, pi: list[Item], box: Box) -> list[Item]:
    (amplifier,) = (board for board in layout.boards if board.name == "Amplifier")
    x, y = on_floor(layout, amplifier.at)
    parts: list[Item] = [
        *(solid(circle(on_floor(layout, hole), 2.2), INK) for hole in layout.pi_holes),
        moved(group(*pi), *zero_corner(layout)),
        moved(group(*things.amplifier()), x - 10, y - 10),
    ]
    return [block(box, PLY), enlarged(parts, box.width / layout.top[0], (box.x, box.y))]


def _stack(top: float, pins_out: int) -> list[Item]:
    """The Pi and the terminal board, from the side."""
    pitch, first = 5, 57.5
    shift = pitch * pins_out
    return [
        *(block(Box(first + pitch * n - 0.6, top + 10, 1.2, 13), GOLD) for n in range(20)),
        block(Box(55, top + 19, 100, 4), PLASTIC),
        block(Box(40, top + 23, 130, 3), GREEN_BOARD),
        block(Box(34, top + 21, 16, 2), METAL),
        block(Box(55 + shift, top + 3, 100, 15), SOFT_INK),
        block(Box(40 + shift, top, 130, 3), BLUE_BOARD),
        block(Box(50 + shift, top - 9, 110, 9), TERMINAL),
        word("terminal board, from the side", (105 + shift, top - 4.5), 4),
        word("socket", (105 + shift, top + 10), 4, WHITE),
        word("card", (28, top + 22), 3.6),
        word("Pi", (175, top + 24.5), 4),
    ]
