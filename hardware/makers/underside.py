"""A map of the top from below, as whoever wires it sees it: left and right change places."""

from collections.abc import Iterator

from hardware.makers.engraving import title
from hardware.makers.files import LABELS
from hardware.makers.layout import Layout
from pi_controller.art.buttons import button_colour
from pi_controller.art.drawing import Drawing, Item, Shape, group
from pi_controller.art.geometry import Box, Point
from pi_controller.art.lettering import label
from pi_controller.art.palette import INK, SOFT_INK, WHITE, ink_on
from pi_controller.art.paths import circle, line, rectangle
from pi_controller.devices.ports.header import HEADER_PIN
from pi_controller.devices.wiring import Wiring

# Beyond the back and the front, for the words that say which is which.
MARGIN = 20
_LINE = 7.5
# Room for four lines.
_LEAST_DISC = 45
_OUTPUTS_A_BOARD = 16


def from_below(layout: Layout, at: Point) -> Point:
    """Where a place is on the map."""
    x, y = layout.from_above((-at[0], at[1]))
    return x, y + MARGIN


def underside_map(layout: Layout, for_booklet: bool = False) -> Drawing:
    """The booklet's has no pin or pixel numbers, which a beginner takes for GPIO numbers."""
    width, depth = layout.top
    wiring = layout.wiring
    items = [
        Shape(rectangle(Box(0, MARGIN, width, depth).inset(0.5)), "#f7efe0", INK, 1),
        label("BACK: the wall with the plugs", Box.centred((width / 2, MARGIN / 2), 200, 9)),
        label(
            "FRONT. Seen from below, so left and right have changed places",
            Box.centred((width / 2, depth + MARGIN * 1.5), width, 9),
        ),
        *_fittings(layout, for_booklet),
        *_strip(layout, for_booklet),
    ]
    for button in layout.buttons:
        at, colour = from_below(layout, button.at), button_colour(button.name)
        disc = Shape(circle(at, max(button.rim, _LEAST_DISC) / 2), colour, INK, 0.6)
        lines = [LABELS.button(button.name), *_wires_of(button.name, wiring)]
        shown = lines[:2] if for_booklet else lines
        items.append(group(disc, *_lines(shown, at, button.nut, ink_on(colour))))
    for hole in layout.wall_holes:
        if hole.name:
            x, _ = from_below(layout, hole.at)
            words = [f"{title(hole.name)}, in this wall", ", ".join(_wires_of(hole.name, wiring))]
            items.append(group(*_lines(words, (x, MARGIN / 2), 90)))
    if any(button.name in wiring.fitted_lamps for button in layout.buttons):
        items.append(label("lamp 1/4: board 1, PWM 4", Box.centred((55, MARGIN / 2), 100, _LINE)))
    return Drawing(width, depth + 2 * MARGIN, tuple(items))


def _wires_of(button: str, wiring: Wiring) -> list[str]:
    switch = wiring.fitted_buttons[button]
    if isinstance(switch, int):
        lines = [f"GPIO {switch}", f"pin {HEADER_PIN[switch]}"]
    else:
        lines = [f"GP{switch}"]
    if button in wiring.fitted_lamps:
        board, output = divmod(int(wiring.fitted_lamps[button]), _OUTPUTS_A_BOARD)
        lines.append(f"lamp {board + 1}/{output}")
    return lines


def _fittings(layout: Layout, for_booklet: bool) -> Iterator[Item]:
    for each in layout.footprints:
        if each.name in ("digits", "speaker", "cradle"):
            box = Box.centred(from_below(layout, each.at), *each.size)
            outline = rectangle(box, box.width / 2 if each.round else 0)
            name = "Display" if for_booklet and each.name == "digits" else each.name.capitalize()
            words = label(name, Box.centred(box.centre, 40, _LINE))
            yield group(Shape(outline, WHITE, SOFT_INK, 0.6), words)


def _strip(layout: Layout, for_booklet: bool) -> Iterator[Item]:
    if not layout.pixels:
        return
    lamps = layout.wiring.fitted_lamps
    places = [from_below(layout, pixel.at) for pixel in layout.pixels]
    yield Shape(rectangle(Box.around(places).inset(-8, -5)), WHITE, SOFT_INK, 0.6)
    for pixel, at in zip(layout.pixels, places, strict=True):
        yield Shape(circle(at, layout.pixel_hole / 2), button_colour(pixel.room), INK, 0.4)
    for room, at in layout.lit_rooms.items():
        x, y = from_below(layout, at)
        lines = [title(room)] if for_booklet else [title(room), str(lamps[room])]
        yield group(*_lines(lines, (x, y + 15), 44))
    x, y = places[0]
    y -= 13
    arrow = line((x - 4, y), (x - 34, y)) + line((x - 28, y - 3), (x - 34, y), (x - 28, y + 3))
    yield Shape(arrow, stroke=INK, width=1)
    yield label("DIN", Box.centred((x + 7, y), 20, _LINE))


def _lines(lines: list[str], middle: Point, width: float, ink: str = INK) -> Iterator[Item]:
    for row, words in enumerate(lines):
        down = (row - (len(lines) - 1) / 2) * _LINE
        yield label(words, Box.centred((middle[0], middle[1] + down), width, _LINE - 0.5), ink)
