"""Small pictures: icons by name, our own or else from Fluent Emoji, and fat arrows."""

from collections.abc import Mapping
from functools import cache
from typing import Final

import msgspec

from pi_controller.art.drawing import Drawing, Group, Shape, group
from pi_controller.art.font import ASSETS
from pi_controller.art.geometry import Box, Point, heading, polar
from pi_controller.art.palette import (
    BLUE,
    CREAM,
    DARK_WOOD,
    GOLD,
    GREEN,
    INK,
    IRON,
    PINK,
    PURPLE,
    RED,
    STONE,
    WATER,
    WHITE,
    WOOD,
    YELLOW,
)
from pi_controller.art.paths import arch, circle, curve, ellipse, polygon, rectangle, star
from pi_controller.core.controls import ANIMALS
from pi_controller.core.structs import replace

SIZE: Final = 100

# The games' words for things that the icon set calls something else.
_FLUENT_NAMES = {
    "apple": "red-apple",
    "cheese": "cheese-wedge",
    "dog": "dog-face",
    "dragon": "dragon-face",
    "fairy": "woman-fairy",
    "hourglass": "hourglass-not-done",
    "imp": "smiling-face-with-horns",
    "key": "old-key",
    "mushrooms": "brown-mushroom",
    "nuts": "peanuts",
    "search": "magnifying-glass-tilted-left",
    "wizard": "man-mage",
}

_MANE = "#f59a2f"
_STRAW = "#f2c14e"
_STEEL = "#a9b1c6"


@cache
def icon(name: str) -> Drawing:
    """An animal, food, character or object, 100 by 100. A dark rim keeps it clear in grey."""
    name = name.replace("_", "-")
    shapes = _OWN_ICONS.get(name) or msgspec.json.decode(
        _fluent()[_FLUENT_NAMES.get(name, name)], type=tuple[Shape, ...]
    )
    rims = (
        replace(shape, fill=None, stroke=INK, width=4.5 + (shape.width if shape.stroke else 0))
        for shape in shapes
    )
    return Drawing(SIZE, SIZE, (*rims, *shapes))


def has_icon(name: str) -> bool:
    name = name.replace("_", "-")
    return name in _OWN_ICONS or _FLUENT_NAMES.get(name, name) in _fluent()


def animal(room: str) -> Drawing:
    return icon(ANIMALS[room])


def arrow(start: Point, pull: Point, tip: Point, width: float, colour: str) -> Group:
    """For ghosts and shortcuts. It bends towards `pull`."""
    way = heading(pull, tip)
    neck = polar(tip, -1.1 * width, way)
    shaft = curve(start, pull, neck)
    head = polygon(tip, polar(neck, width, way + 90), polar(neck, width, way - 90))
    rim = min(width / 4, 6)
    return group(
        Shape(shaft, stroke=INK, width=width + rim),
        Shape(head, INK, INK, rim),
        Shape(shaft, stroke=colour, width=width),
        Shape(head, colour),
    )


@cache
def _fluent() -> dict[str, msgspec.Raw]:
    return msgspec.json.decode((ASSETS / "icons.json").read_bytes(), type=dict[str, msgspec.Raw])


def _pen(path: str, colour: str, width: float) -> Shape:
    return Shape(path, stroke=colour, width=width)


def _block(x: float, y: float, width: float, height: float, colour: str, bend: float = 3) -> Shape:
    return Shape(rectangle(Box(x, y, width, height), bend), colour)


def _dots(colour: str, radius: float, *centres: tuple[float, float]) -> Shape:
    return Shape("".join(circle(centre, radius) for centre in centres), colour)


# Icons that the set lacks, drawn in its flat style on the same square of 100.
_OWN_ICONS: Final[Mapping[str, tuple[Shape, ...]]] = {
    "rocking-horse": (
        _pen("M74 48Q90 44 89 64", _MANE, 8),
        _pen("M38 58L27 83M68 58L77 83", WHITE, 9),
        _pen("M8 75Q51 106 94 75", RED, 8),
        _pen("M34 14Q50 18 50 42", _MANE, 11),
        _block(28, 42, 50, 24, WHITE, 12),
        Shape("M28 54L28 36L18 41Q8 42 8 32L22 15L25 5L32 13Q44 18 47 46Z", WHITE),
        Shape("M47 42H66V51Q66 60 56.5 60Q47 60 47 51Z", BLUE),
        _pen("M15 26L22 38M20 33L47 45", RED, 2.5),
        _dots(INK, 2.6, (26, 23)),
        _dots(PINK, 2.6, (37, 54), (72, 53), (42, 61)),
    ),
    "chest": (
        _block(8, 46, 84, 42, WOOD, 4),
        Shape("M8 48V38Q8 16 30 16H70Q92 16 92 38V48Z", "#d08f4e"),
        _pen("M10 33H90M10 62H90M10 75H90", DARK_WOOD, 1.6),
        Shape("M19 18L29 16V88H19ZM71 16L81 18V88H71ZM8 44H92V52H8Z", GOLD),
        Shape(rectangle(Box(40, 39, 20, 25), 5), GOLD, INK, 2),
        Shape(circle((50, 48), 3.6) + "M48.5 49H51.5L53 58H47Z", INK),
    ),
    "door": (
        Shape(arch(Box(12, 5, 76, 90)), STONE),
        Shape(arch(Box(21, 14, 58, 81)), WOOD, INK, 2),
        _pen("M35.5 20V94M50 15V94M64.5 20V94", DARK_WOOD, 2),
        _pen("M23 42H50M23 78H50", IRON, 6),
        Shape(circle((67, 60), 6), stroke=GOLD, width=3.5),
    ),
    "anvil": (
        _block(22, 76, 60, 15, DARK_WOOD),
        Shape(
            "M4 30H92V43Q68 46 66 58Q66 68 78 70V77H26V70Q40 68 40 58Q40 52 30 50Q10 47 4 30Z", IRON
        ),
        Shape("M4 30H92V37H7Z", _STEEL),
    ),
    "ring": (
        _pen(circle((50, 62), 27), GOLD, 11),
        Shape("M36 6H64L74 19L50 42L26 19Z", RED),
        Shape("M36 6H50L42 19L50 42L26 19Z", "#ff7d7d"),
    ),
    "speak": (
        Shape(ellipse(Box(6, 12, 88, 62)) + "M44 70L16 92L22 62Z", WHITE),
        _dots(BLUE, 7, (29, 43), (50, 43), (71, 43)),
    ),
    "feed": (
        _dots(RED, 17, (35, 38)),
        _pen("M35 22L38 12", DARK_WOOD, 4),
        _pen("M73 24L71 9M75 25L86 13", GREEN, 6),
        Shape("M52 52L62 26Q67 17 77 22Q86 27 82 36L72 52Z", _MANE, INK, 1.5),
        Shape("M6 50H94Q92 76 70 83V90H30V83Q8 76 6 50Z", BLUE),
        _pen("M17 61H83", WHITE, 4),
    ),
    "horseshoe": (
        _pen("M28 14C0 62 24 86 50 86C76 86 100 62 72 14", GOLD, 17),
        _dots(INK, 2.5, (23, 28), (17, 52), (29, 78), (71, 78), (83, 52), (77, 28)),
    ),
    "cauldron": (
        _dots("#7ee05a", 9, (36, 32), (54, 30), (68, 34)),
        _dots("#7ee05a", 5, (44, 11), (66, 13)),
        _pen("M30 80L24 92M70 80L76 92", IRON, 7),
        Shape("M20 42C-4 100 104 100 80 42Z", IRON),
        _block(13, 35, 74, 11, _STEEL, 5),
        Shape(star((50, 66), 11), GOLD),
    ),
    "barrel": (
        Shape("M26 8H74Q92 50 74 92H26Q8 50 26 8Z", WOOD),
        _pen("M40 9Q33 50 40 91M60 9Q67 50 60 91", DARK_WOOD, 2),
        _pen("M21 28H79M21 72H79", IRON, 6),
    ),
    "hay": (
        _block(6, 56, 88, 34, _STRAW, 8),
        Shape(rectangle(Box(20, 24, 60, 32), 8), YELLOW, INK, 1.5),
        _pen("M28 57V89M72 57V89M38 25V55M62 25V55", DARK_WOOD, 3),
        _pen("M12 68H22M36 66H52M46 79H64M78 74H88M44 36H56M67 45H75", WOOD, 2),
    ),
    "blocks": (
        _block(8, 52, 40, 40, RED),
        _block(52, 52, 40, 40, BLUE),
        _block(30, 9, 40, 40, GREEN),
        Shape(star((50, 30), 13) + circle((28, 72), 10) + "M72 61L84 82H60Z", WHITE),
    ),
    "window": (
        Shape(arch(Box(20, 5, 60, 90)), WATER),
        Shape("M20 66H50V95H20ZM50 38H80V66H50Z", PINK),
        Shape("M20 38H50V66H20ZM50 66H80V95H50Z", YELLOW),
        _pen("M50 6V94M21 38H79M21 66H79", INK, 2.5),
        Shape(circle((50, 38), 12), PURPLE, INK, 2.5),
    ),
    "throne": (
        Shape(arch(Box(25, 10, 50, 62)) + circle((50, 10), 6), GOLD),
        Shape(arch(Box(32, 18, 36, 50)), RED),
        _pen("M22 52V92M78 52V92M22 78H78", GOLD, 9),
        _block(26, 62, 48, 13, "#b92c3a", 5),
    ),
    "oven": (
        Shape("M38 5H62V22Q92 30 92 60V93H8V60Q8 30 38 22Z", "#d9785a"),
        _pen("M20 40H80M10 56H26M74 56H90M10 74H26M74 74H90M40 24V40M62 24V40", "#a9503a", 2),
        Shape(arch(Box(27, 47, 46, 46)), INK),
        Shape("M36 91Q30 76 42 68Q44 75 48 74Q47 64 54 58Q72 76 64 91Z", "#ff9a2e"),
        Shape("M44 91Q42 82 52 76Q60 84 57 91Z", YELLOW),
    ),
    "armour": (
        _pen("M50 22Q54 4 76 12", RED, 11),
        Shape("M12 94Q14 72 38 70H62Q86 72 88 94Z", IRON),
        Shape(arch(Box(25, 20, 50, 58)), _STEEL),
        _block(30, 42, 40, 9, INK, 4),
        _pen("M40 59V70M50 59V70M60 59V70", INK, 3),
    ),
    "feast": (
        _pen("M16 62V90M84 62V90", DARK_WOOD, 8),
        _pen("M50 44V26", CREAM, 5),
        Shape("M50 12Q57 22 50 24Q43 22 50 12Z", _MANE),
        Shape("M12 46Q12 30 26 30Q40 30 40 46Z", PINK),
        Shape("M64 28H78Q78 38 73 39V44H77V47H65V44H69V39Q64 38 64 28Z", GOLD),
        _dots(RED, 3.5, (26, 28)),
        _dots(GREEN, 5, (87, 42)),
        _block(3, 46, 94, 24, WHITE),
        Shape("M32 46H68V72L50 82L32 72Z", RED),
    ),
    "bench": (
        _pen("M14 30V82M86 30V82", DARK_WOOD, 8),
        _block(8, 28, 84, 20, WOOD, 5),
        _block(4, 58, 92, 11, "#d08f4e"),
    ),
    "banner": (
        Shape("M24 14H76V94L50 76L24 94Z", BLUE),
        _pen("M16 12H84", DARK_WOOD, 7),
        Shape(star((50, 46), 18), GOLD),
    ),
    "pond": (
        Shape("M6 56C2 26 40 20 58 26C84 20 102 44 92 64C80 90 12 88 6 56Z", WATER),
        Shape(ellipse(Box(16, 52, 24, 14)), GREEN),
        _dots(PINK, 4, (27, 56)),
        Shape("M48 48Q62 54 80 44Q82 64 62 64Q48 64 48 48Z" + circle((54, 42), 8), YELLOW),
        Shape("M47 39L39 43L47 46Z", _MANE),
        _dots(INK, 1.5, (52, 40)),
    ),
    "stairs": (
        Shape(arch(Box(10, 5, 80, 90)), STONE),
        Shape(arch(Box(18, 13, 64, 82)), INK),
        Shape("M18 95V82H32V69H46V56H60V43H82V95Z", CREAM),
    ),
}
