from pi_controller.art.drawing import Drawing, Shape
from pi_controller.art.geometry import Box
from pi_controller.art.paths import circle, dashed, line, polygon, rectangle
from pi_controller.art.raster import render


def test_a_dash_goes_round_a_corner_and_a_closed_outline_is_followed_home():
    square = polygon((0, 0), (10, 0), (10, 10), (0, 10))
    assert dashed(square, (12, 13)) == line((0, 0), (10, 0), (10, 2)) + line(
        (5, 10), (0, 10), (0, 3)
    )


def test_each_part_of_an_outline_starts_with_a_dash_and_none_joins_them():
    two = line((0, 0), (4, 0)) + line((0, 9), (4, 9))
    assert dashed(two, (3, 3)) == line((0, 0), (3, 0)) + line((0, 9), (3, 9))


def test_a_dashed_shape_is_filled_whole_and_its_rim_has_gaps():
    shape = Shape(rectangle(Box(4, 4, 40, 40)), "#ffffff", "#000000", 4, dash=(10, 10))
    image = render(Drawing(48, 48, (shape,)), (48, 48), "#ff0000")
    dash, gap, inside = (tuple(image.get_at(at))[:3] for at in ((9, 3), (19, 3), (19, 6)))
    assert (dash, gap, inside) == ((0, 0, 0), (255, 0, 0), (255, 255, 255))


def test_an_outline_that_ends_in_mid_dash_looks_the_same_whatever_was_painted_before():
    token = Shape(rectangle(Box(4, 4, 76, 76), 14), "#ffffff", "#000000", 4, dash=(9, 8))
    other = Shape(circle((42, 42), 30), stroke="#000000", width=9)
    looks = set()
    for side in range(20, 120):
        render(Drawing(84, 84, (other,)), (side, side))
        looks.add(render(Drawing(84, 84, (token,)), (35, 35)).get_buffer().raw)
    assert len(looks) == 1
