"""Follows the coloured lines of a booklet's page, and reads the names at their ends."""

from math import dist

from hardware.makers.booklet.pen import THICKNESS
from hardware.makers.booklet.step_picture import GREY
from pi_controller.art.drawing import Shape, Text, bounds
from pi_controller.art.paths import steps
from pi_controller.core.controls import BUTTONS
from tests.hardware.circuit import HEADER
from tests.words import LABELS

_BUTTONS = {LABELS.button(name): name for name in BUTTONS}
_BOARDS = {"Amplifier", "Speaker", "Display", "Strip"}
_PINS = {
    "VIN",
    "SD",
    "GAIN",
    "DIN",
    "BCLK",
    "LRC",
    "CLK",
    "DIO",
    "VCC",
    "GND",
    "5V",
    "+",
    "\N{MINUS SIGN}",
}
_TABS = {"COM", "NO", "NC", "lamp"}
# In millimetres down the page: the terminal board ends, and the written list begins.
_BOARD_ENDS, _LIST_BEGINS = 160, 227


def traced(page):
    """Each new wire, as the places that it joins: ("Pi", "GPIO5"), ("p1", "NO")."""
    words = [
        (item.text, bounds(item).centre)
        for item in page.items
        if isinstance(item, Text) and item.y < _LIST_BEGINS
    ]
    if not any(text.startswith("Stage ") for text, _ in words):
        return
    for first, *bends, last in strands(page):
        # A chain dips to each tab on its way.
        on_tabs = [at for at in bends if _distance(words, {"COM"}, at) < 6]
        yield [_place(words, at) for at in (first, *on_tabs, last)]


def strands(page, grey=False):
    """The points of each coloured wire, or of each grey one."""
    for item in page.items:
        if isinstance(item, Shape) and item.width == THICKNESS and (item.stroke == GREY) == grey:
            yield [point for _, (point,) in steps(item.path)]


def _place(words, at):
    if at[1] < _BOARD_ENDS:
        screws = [(text.replace(" ", ""), centre) for text, centre in words]
        return "Pi", _nearest(screws, set(HEADER.values()), at)
    words = [(text, centre) for text, centre in words if centre[1] > _BOARD_ENDS]
    if _distance(words, _TABS, at) < 10:
        return _BUTTONS[_nearest(words, _BUTTONS, at)], _nearest(words, _TABS, at)
    return _nearest(words, _BOARDS, at), _nearest(words, _PINS, at)


def _nearest(words, among, at):
    return min((dist(centre, at), text) for text, centre in words if text in among)[1]


def _distance(words, among, at):
    return min((dist(centre, at) for text, centre in words if text in among), default=999)
