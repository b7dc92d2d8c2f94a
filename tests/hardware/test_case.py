import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pypdfium2
import pytest

from hardware.makers.case import case_stamp
from hardware.makers.engraving import title
from hardware.makers.files import MADE
from hardware.makers.layout import FOLDERS, read_layout
from hardware.makers.template import CORNER, FLAP, tiling
from hardware.makers.underside import MARGIN, underside_map
from pi_controller.art.drawing import texts
from pi_controller.art.geometry import Box
from pi_controller.art.paper.sheets import POINTS_PER_MM, Paper
from pi_controller.art.paths import trace
from pi_controller.core.controls import BUZZERS, ROOMS
from pi_controller.devices.ports.header import HEADER_PIN
from pi_controller.printing.stickers import BUZZER_CAP, DIE_SIZES, SMALL_CAP
from tests.words import LABELS

REMAKE = "run python -m hardware.makers case"
LASER_FILES = sorted(str(path.relative_to(MADE)) for path in MADE.rglob("laser-*.svg"))
# From the mechanical drawings, apart from pi.scad: how far apart the rows of holes are, the
# middle of the card, and the middle of each socket with the width of a plug for it.
PIS = {
    "Zero": (23, 16.9, {12.4: 20, 41.4: 12, 54: 12}),
    "3": (49, 28, {10.6: 12, 32: 22}),
    "4": (49, 28, {11.2: 13, 26: 13, 39.5: 13}),
    "5": (49, 28, {11.2: 13, 25.8: 13, 39.2: 13}),
}
HOLE_INSET, HOLES_APART = 3.5, 58


@pytest.fixture(scope="module", params=FOLDERS)
def layout(request):
    return read_layout(request.param)


def outlines(file):
    """Every closed cut on a sheet, as its corners."""
    path = ElementTree.parse(file).find("{*}path").get("d")
    loops = (re.findall(r"(\S+),(\S+)", loop) for loop in path.split("M")[1:])
    return [[(float(x), float(y)) for x, y in loop] for loop in loops]


class Panel:
    """One piece of plywood, read back from its laser file."""

    def __init__(self, layout, name):
        ((sheet, placed),) = [(s, p) for s, ps in layout.sheets for p in ps if p.panel == name]
        self.file = layout.folder / f"laser-{sheet}.svg"
        self.loops = outlines(self.file)
        self.onto_sheet = layout.onto_sheet(placed).point
        self.kerf = layout.kerf

    def hole_at(self, at):
        """Its width, once cut."""
        cuts = map(Box.around, self.loops)
        (hole,) = [cut for cut in cuts if math.dist(cut.centre, self.onto_sheet(at)) < 0.05]
        return pytest.approx(hole.width + self.kerf, abs=0.03)

    def wood_under(self, box):
        """Whether there is wood, at points all over a box."""
        points = *box.corners, *(cell.centre for cell in box.cells(8, 4))
        return {is_wood(self.onto_sheet(point), self.loops) for point in points}


def is_wood(point, loops):
    x, y = point
    edges = (edge for loop in loops for edge in zip(loop, loop[1:] + loop[:1], strict=True))
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges
    )
    return crossed % 2 == 1


def engraved(file):
    paths = ElementTree.parse(file).findall("{*}g/{*}path")
    return {path.findtext("{*}title"): Box.around(trace(path.get("d"))) for path in paths}


def gap(one, other):
    across = max(one.x - other.right, other.x - one.right, 0)
    return math.hypot(across, max(one.y - other.bottom, other.y - one.bottom, 0))


def distance(corners, loop):
    """From the nearest of `corners` to any edge of `loop`."""
    points, ends = [complex(*p) for p in corners], [complex(*p) for p in loop]
    return min(
        abs(a + (b - a) * min(1, max(0, ((point - a) / (b - a)).real)) - point)
        for a, b in zip(ends, ends[1:] + ends[:1], strict=True)
        for point in points
    )


def test_the_made_files_are_as_new_as_their_sources(layout):
    assert layout.stamp == case_stamp(), REMAKE
    assert len(LASER_FILES) == 8
    assert all(case_stamp() in (MADE / name).read_text() for name in LASER_FILES), REMAKE


def test_every_button_of_the_build_has_one_hole(layout):
    in_wall = [hole.name for hole in layout.wall_holes if hole.name]
    on_top = [button.name for button in layout.buttons]
    assert sorted(on_top + in_wall) == sorted(layout.wiring.fitted_buttons)


def test_the_buzzers_go_clockwise(layout):
    bearings = [math.degrees(math.atan2(*layout.places[seat])) for seat in BUZZERS]
    turns = [(bearings[(seat + 1) % 6] - bearings[seat]) % 360 for seat in range(6)]
    assert sum(turns) == pytest.approx(360)
    assert min(math.dist(*map(layout.places.get, pair)) for pair in combinations(BUZZERS, 2)) > 130


def test_the_rooms_read_as_the_numbers_one_to_ten(layout):
    at = layout.lit_rooms or {room: layout.places[room] for room in ROOMS}
    assert tuple(sorted(at, key=lambda room: (-at[room][1], at[room][0]))) == ROOMS


def test_each_pixel_of_the_morning_shines_through_a_hole_in_its_own_room():
    layout = read_layout("morning")
    (strip,) = layout.wiring.lamp_drivers
    top, (x, y) = Panel(layout, "top"), layout.pixels[0].at
    for room, numbers in strip.pixels.items():
        for number in numbers:
            assert layout.pixels[number].room == room
            assert top.hole_at((x + number * 1000 / 60, y)) == layout.pixel_hole
    assert len(layout.pixels) == sum(map(len, strip.pixels.values()))


def test_the_print_kit_fits_the_caps_and_the_die(layout):
    for button in layout.buttons:
        assert button.picture == (BUZZER_CAP if button.name in BUZZERS else SMALL_CAP)
    assert layout.die in DIE_SIZES


def test_there_is_room_for_fingers_between_the_rims_and_between_the_nuts(layout):
    for one, other in combinations(layout.buttons, 2):
        taken = (max(one.rim, one.nut) + max(other.rim, other.nut)) / 2
        assert math.dist(one.at, other.at) - taken >= 10, (one.name, other.name)


def test_the_boards_meet_no_button_post_wall_or_other_board(layout):
    lowest = layout.ply + layout.headroom - max(button.depth for button in layout.buttons)
    assert layout.board_height < lowest
    posts = [each for each in layout.footprints if each.name == "a post"]
    boxes = [Box.centred(each.at, *each.size) for each in layout.boards + posts]
    floor = Box.centred((0, 0), *layout.top).inset(layout.ply)
    assert all(floor.contains(box) for box in boxes)
    assert min(gap(*pair) for pair in combinations(boxes, 2)) >= 3


def test_the_laser_cuts_each_button_a_hole_of_its_size(layout):
    top = Panel(layout, "top")
    for button in layout.buttons:
        assert top.hole_at(button.at) == button.hole


@pytest.mark.parametrize("pi", PIS)
def test_a_pi_on_the_floors_holes_has_its_card_and_plugs_at_openings(layout, pi):
    rows_apart, card, sockets = PIS[pi]
    floor, back, right = (Panel(layout, name) for name in ("floor", "back", "right"))
    # The hole between the card and the header. The Pi is turned half round from its drawing.
    x, y = max(x for x, _ in layout.pi_holes), min(y for _, y in layout.pi_holes)
    for hole in Box(x - HOLES_APART, y, HOLES_APART, rows_apart).corners:
        assert floor.hole_at(hole) == 2.7
    end, edge = x + HOLE_INSET, y + rows_apart + HOLE_INSET
    assert 0 < layout.inside[0] - end <= 5
    for along, width in sockets.items():
        plug = Box.centred((end - along, layout.stand_off + 4), width, 13)
        assert back.wood_under(plug) == {False}, along
    fingers = Box.centred((edge - card, layout.stand_off + 1), 22, 20)
    assert right.wood_under(fingers) == {False}
    assert right.wood_under(Box.centred((edge - card, 40), 22, 10)) == {True}


def test_a_stick_sinks_into_the_wall_between_its_sockets_bolts(layout):
    back = Panel(layout, "back")
    (x, z) = next(opening.at for opening in layout.openings if opening.name == "USB")
    assert back.wood_under(Box.centred((x, z), 19, 11)) == {False}
    assert all(back.hole_at((x + side, z)) == layout.bolt for side in (-15, 15))


def test_each_name_is_engraved_by_its_own_button_and_under_no_rim(layout):
    top = Panel(layout, "top")
    names = engraved(top.file)
    for button in layout.buttons:
        middle = Box.centred(top.onto_sheet(button.at), 0)
        assert gap(names[title(button.name)], middle) < button.rim / 2 + 5
        assert min(gap(box, middle) for box in names.values()) > button.rim / 2
    for room, at in layout.lit_rooms.items():
        assert math.dist(names[title(room)].centre, top.onto_sheet(at)) < 20


@pytest.mark.parametrize("name", LASER_FILES)
def test_names_are_engraved_on_wood_and_apart(name):
    loops, names = outlines(MADE / name), engraved(MADE / name)
    for words, box in names.items():
        assert all(is_wood(corner, loops) for corner in box.inset(-1).corners), words
    assert not any(one.overlap(other) for one, other in combinations(names.values(), 2))


@pytest.mark.parametrize("name", LASER_FILES)
def test_no_cut_comes_within_three_millimetres_of_another(name):
    loops = [(loop, Box.around(loop)) for loop in outlines(MADE / name)]
    for (one, one_box), (other, other_box) in combinations(loops, 2):
        if gap(one_box, other_box) < 3:
            assert min(distance(one, other), distance(other, one)) >= 3, (one_box, other_box)


@pytest.mark.parametrize("name", LASER_FILES)
def test_each_sheet_is_in_millimetres_and_fits_the_bed(name):
    svg = ElementTree.parse(MADE / name).getroot()
    width, height = svg.get("viewBox").split()[2:]
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    assert Box(0, 0, *read_layout().bed).contains(Box(0, 0, float(width), float(height)))


def test_the_map_is_mirrored_and_gives_the_wires_of_the_settings(layout):
    words, wiring = list(texts(underside_map(layout))), layout.wiring

    def near(at, reach):
        x, y = layout.top[0] / 2 - at[0], MARGIN + layout.top[1] / 2 - at[1]
        return [each.text for each in words if abs(each.x - x) < 1 and abs(each.y - y) < reach]

    for button in layout.buttons:
        name, *wires = near(button.at, 18)
        assert name == LABELS.button(button.name)
        assert wiring.describe_button(button.name).startswith(f"{wires[0]} ")
        if pin := HEADER_PIN.get(wiring.fitted_buttons[button.name]):
            assert wires[1] == f"pin {pin}"
        for board, driver in enumerate(wiring.lamp_drivers, 1):
            if button.name in driver.lamps:
                assert wires[-1] == f"lamp {board}/{driver.outputs[button.name]}"
    for room, at in layout.lit_rooms.items():
        assert near(at, 25) == [title(room), wiring.fitted_lamps[room]]


def template(layout, paper):
    return list(pypdfium2.PdfDocument(layout.folder / f"template-{paper.value}.pdf"))


def shapes_on(page, middle):
    """The middle and width of each, if the page's middle lies at `middle` and y runs up."""
    width, height = (side / POINTS_PER_MM for side in page.get_size())
    dx, dy = middle[0] - width / 2, middle[1] - height / 2
    for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        x0, y0, x1, y1 = (edge / POINTS_PER_MM for edge in shape.get_bounds())
        # The bounds take in the pen's width.
        yield (x0 + x1) / 2 + dx, (y0 + y1) / 2 + dy, x1 - x0 - 0.5


@pytest.mark.parametrize("paper", Paper)
def test_the_taped_template_has_each_hole_at_full_size(layout, paper):
    size, cells = tiling(layout, paper)
    holes = []
    for page, cell in zip(template(layout, paper)[:-2], cells, strict=True):
        sides = [side / POINTS_PER_MM for side in page.get_size()]
        assert sides == pytest.approx([size.width, size.height])
        x, y = cell.centre
        holes += shapes_on(page, (x - layout.top[0] / 2, layout.top[1] / 2 - y))
    for button in layout.buttons:
        assert pytest.approx((*button.at, button.hole), abs=0.3) in holes, button.name


@pytest.mark.parametrize("paper", Paper)
def test_the_templates_corner_has_the_pis_holes_and_openings_at_full_size(layout, paper):
    (right, back), at = layout.inside, {opening.name: opening for opening in layout.openings}
    middle = right + (FLAP - CORNER[0]) / 2, back + (FLAP - CORNER[1]) / 2
    wanted = [(*hole, 2.7) for hole in layout.pi_holes]
    wanted += [(at[n].at[0], back + at[n].at[1], at[n].size[0]) for n in ("USB", "5 V, HDMI")]
    wanted += [(right + at["Card"].at[1], at["Card"].at[0], at["Card"].size[1])]
    shapes = list(shapes_on(template(layout, paper)[-2], middle))
    assert all(pytest.approx(shape, abs=0.3) in shapes for shape in wanted)


def test_the_printed_map_is_as_new_as_the_settings(layout):
    printed = template(layout, Paper.A4)[-1].get_textpage().get_text_range()
    drawn = "".join(each.text for each in texts(underside_map(layout)))
    assert "".join(printed.split()) == "".join(drawn.split()), REMAKE
