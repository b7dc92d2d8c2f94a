"""The line drawings and pictures that can stand in for a word, or hold one."""

from msgspec import Struct

from pi_controller.art import drawing, paths
from pi_controller.art.geometry import Box, Transform, polar
from pi_controller.art.icons import SIZE, icon
from pi_controller.art.palette import darker, lighter
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus.figure import CAP, PAPER, PEN, Figure, Ink, overlay
from pi_controller.games.whatzit.cards.vocabulary import Shape


class _Sketch(Struct, frozen=True):
    """`room` is the part of the outline that can hold something."""

    outline: str
    solid: str = ""
    room: Box | None = None


def _lines(*ends: tuple[float, float, float, float]) -> str:
    return "".join(paths.line((x1, y1), (x2, y2)) for x1, y1, x2, y2 in ends)


_RAYS = "".join(paths.line(polar((0, 0), 68, a), polar((0, 0), 98, a)) for a in range(0, 360, 30))
_BRICKS = _lines(
    *((0, y, 400, y) for y in (45, 90, 135)),
    *((x, y, x, y + 45) for y in (0, 90) for x in (100, 200, 300)),
    *((x, y, x, y + 45) for y in (45, 135) for x in (50, 150, 250, 350)),
)
_PICKETS = "".join(
    paths.polygon((x, 170), (x, 30), (x + 22, 0), (x + 44, 30), (x + 44, 170))
    for x in range(0, 481, 80)
) + _lines(*((x, y, x + 36, y) for x in range(44, 480, 80) for y in (60, 130)))
_RIPPLES = "".join(
    f"M0 {y}" + "".join(f"Q{x + 45} {y + 55} {x + 90} {y}" for x in range(0, 540, 90))
    for y in (0, 55)
)

_SKETCHES = {
    Shape.BOX: _Sketch(paths.rectangle(Box(0, 0, 150, 150)), room=Box(15, 15, 120, 120)),
    Shape.CIRCLE: _Sketch(paths.circle((0, 0), 80), room=Box(-56, -42, 112, 84)),
    Shape.TRIANGLE: _Sketch("M100 0L200 170L0 170Z", room=Box(52, 100, 96, 60)),
    Shape.HEART: _Sketch(
        "M90 40C70 -20 0 0 0 55C0 100 60 130 90 165C120 130 180 100 180 55C180 0 110 -20 90 40Z",
        room=Box(36, 50, 108, 46),
    ),
    Shape.STAR: _Sketch(paths.star((0, 0), 100), room=Box(-41, -28, 82, 50)),
    Shape.CLOUD: _Sketch(
        "M55 150C-15 150 -15 65 48 62C45 5 120 -15 148 30C185 0 235 30 225 68"
        "C285 75 280 150 220 150Z",
        room=Box(52, 60, 168, 76),
    ),
    Shape.DROP: _Sketch(
        "M55 0C70 40 110 70 110 110C110 180 0 180 0 110C0 70 40 40 55 0Z", room=Box(16, 85, 78, 50)
    ),
    Shape.EGG: _Sketch(
        "M60 0C95 0 120 60 120 100C120 180 0 180 0 100C0 60 25 0 60 0Z", room=Box(18, 60, 84, 66)
    ),
    Shape.HOUSE: _Sketch(
        "M20 80L20 180L180 180L180 80L200 80L160 48L160 10L138 10L138 30L100 0L0 80Z",
        room=Box(32, 82, 136, 86),
    ),
    Shape.CUP: _Sketch(
        "M0 0L170 0C170 90 160 140 115 140L55 140C10 140 0 90 0 0Z"
        "M170 25C230 15 225 100 161 95M-15 143L185 143",
        room=Box(28, 16, 114, 92),
    ),
    Shape.BUBBLE: _Sketch(
        "M35 0L205 0Q240 0 240 35L240 85Q240 120 205 120L90 120L35 165L50 120L35 120"
        "Q0 120 0 85L0 35Q0 0 35 0Z",
        room=Box(18, 16, 204, 88),
    ),
    Shape.SUN: _Sketch(paths.circle((0, 0), 50) + _RAYS),
    Shape.MOON: _Sketch("M100 0C-30 0 -30 180 100 180C120 180 135 172 148 160C50 165 30 40 100 0Z"),
    Shape.HILL: _Sketch("M0 170C130 170 150 0 250 0C350 0 370 170 500 170Z"),
    Shape.WATER: _Sketch(_RIPPLES),
    Shape.FIRE: _Sketch(
        "M70 190C0 190 -15 120 20 70L38 100C35 55 55 25 85 0C80 45 105 60 112 90L128 62"
        "C160 120 140 190 70 190ZM70 188C35 170 55 140 72 118C85 145 108 170 70 188"
    ),
    Shape.BOLT: _Sketch("", "M45 0L105 0L68 68L108 68L15 190L42 100L0 100Z"),
    Shape.EYE: _Sketch("M-100 0Q0 -105 100 0Q0 105 -100 0Z", paths.circle((0, 0), 32)),
    Shape.CROWN: _Sketch("M20 125L0 20L55 65L95 0L135 65L190 20L170 125ZM17 100L173 100"),
    Shape.WALL: _Sketch(paths.rectangle(Box(0, 0, 400, 180)) + _BRICKS),
    Shape.FENCE: _Sketch(_PICKETS),
    Shape.BARS: _Sketch(
        _lines((0, 0, 540, 0), (0, 300, 540, 300), *((x, 0, x, 300) for x in range(0, 541, 60)))
    ),
    Shape.LINE: _Sketch(_lines((0, 0, 500, 0))),
    Shape.POINTER: _Sketch("M0 0L150 0M112 -34L150 0L112 34"),
    Shape.TICK: _Sketch("", "M0 62L16 46L38 70L94 0L112 14L40 104Z"),
}
# Each thing's natural colour, which is no clue. They are pale, for letters to be read on.
_FILLS = {
    Shape.HEART: "#ffb8c4",
    Shape.STAR: "#ffe680",
    Shape.CLOUD: "#e2eefa",
    Shape.DROP: "#a9dcf7",
    Shape.EGG: "#fdeed3",
    Shape.HOUSE: "#ffe6c4",
    Shape.SUN: "#ffd43b",
    Shape.MOON: "#ffe680",
    Shape.HILL: "#b5e08c",
    Shape.FIRE: "#ffb04a",
    Shape.CROWN: "#ffd43b",
    Shape.WALL: "#f0b199",
    Shape.FENCE: "#ecd2ab",
}
_PENS = {Shape.WATER: "#2b8fd6", Shape.BOLT: "#f2a900"}
# Any shape with no sketch is an icon, under its own name or one of these.
_ICON_NAMES = {
    Shape.BALL: "soccer-ball",
    Shape.BEE: "honeybee",
    Shape.BOAT: "sailboat",
    Shape.BOW: "bow-and-arrow",
    Shape.BULB: "light-bulb",
    Shape.CAKE: "birthday-cake",
    Shape.CAR: "automobile",
    Shape.CHAIN: "chains",
    Shape.CLOCK: "mantelpiece-clock",
    Shape.CORN: "ear-of-corn",
    Shape.COW: "cow-face",
    Shape.DAISY: "blossom",
    Shape.FLOWER: "tulip",
    Shape.HAND: "raised-hand",
    Shape.HAT: "top-hat",
    Shape.HEN: "chicken",
    Shape.JEWEL: "ring",
    Shape.JIGSAW: "puzzle-piece",
    Shape.LEAF: "leaf-fluttering-in-wind",
    Shape.LOCK: "locked",
    Shape.LOG: "wood",
    Shape.LOOKING_GLASS: "mirror",
    Shape.MAGNIFIER: "search",
    Shape.MILK: "glass-of-milk",
    Shape.MOUSE: "mouse-face",
    Shape.MUSHROOM: "mushrooms",
    Shape.MUSIC: "musical-notes",
    Shape.PALETTE: "artist-palette",
    Shape.PAN: "cooking",
    Shape.PIG: "pig-face",
    Shape.RABBIT: "rabbit-face",
    Shape.RAIN: "cloud-with-rain",
    Shape.SAW: "carpentry-saw",
    Shape.SHEEP: "ewe",
    Shape.SHOE: "running-shoe",
    Shape.SNOW: "snowflake",
    Shape.SNOWMAN: "snowman-without-snow",
    Shape.SOUP: "bowl-with-spoon",
    Shape.STEW: "pot-of-food",
    Shape.SWORDS: "crossed-swords",
    Shape.TEDDY: "teddy-bear",
    Shape.THINKER: "thinking-face",
    Shape.TIN: "canned-food",
    Shape.TRAIN: "locomotive",
    Shape.TREE: "deciduous-tree",
    Shape.VASE: "amphora",
    Shape.WAND: "magic-wand",
    Shape.WEB: "spider-web",
    Shape.WHEAT: "sheaf-of-rice",
    Shape.WORLD: "globe-showing-europe-africa",
}
_ICON_HEIGHT = 2.6 * CAP


def shape(name: Shape, ink: Ink) -> Figure:
    return (_drawn(name, 1, ink) if name in _SKETCHES else _icon(name, ink)).centred()


def is_solid(name: Shape) -> bool:
    """Whether it hides what is behind it."""
    return name in _FILLS or name not in _SKETCHES


def holding(name: Shape, contents: Figure, ink: Ink) -> Figure:
    """The shape, grown until `contents` fits inside it."""
    room = _SKETCHES[name].room if name in _SKETCHES else None
    if room is None:
        return _labelled(shape(name, ink), contents.centred())
    scale = max(contents.box.width / room.width, contents.box.height / room.height, 1)
    x, y = room.centre
    inside = contents.centred().moved(x * scale, y * scale)
    return overlay([_drawn(name, scale, ink), inside]).centred()


def _labelled(picture: Figure, contents: Figure) -> Figure:
    """A picture has no empty room, so what it holds lies on a white patch in its middle."""
    patch = contents.box.inset(-0.2 * CAP)
    # A line can never be made taller than the patch.
    height = max(picture.box.height, picture.box.width / 4)
    scale = max(1.3 * patch.width / picture.box.width, 2 * patch.height / height, 1)
    paper = drawing.Shape(paths.rectangle(patch, 0.3 * CAP), PAPER)
    return overlay([picture.scaled(scale).centred(), Figure(paper, patch), contents])


def _icon(name: Shape, ink: Ink) -> Figure:
    items = icon(_ICON_NAMES.get(name, name)).items
    if ink.is_clue:
        items = tuple(_dyed(item, ink.fill) for item in items)
    scale = _ICON_HEIGHT / SIZE
    item = drawing.Group(items, Transform.scale(scale, scale))
    return Figure(item, drawing.bounds(item).inset(-PEN, 0))


def _dyed(item: drawing.Item, colour: str) -> drawing.Item:
    if not isinstance(item, drawing.Shape):
        return item
    fill, stroke = (old and _shade(colour, old) for old in (item.fill, item.stroke))
    return replace(item, fill=fill, stroke=stroke)


def _shade(colour: str, old: str) -> str:
    """What was dark stays dark, so that a picture keeps its details."""
    darkness = 1 - max(bytes.fromhex(old[1:7])) / 255
    return darker(lighter(colour, 0.2), min(1, 1.3 * darkness))


def _drawn(name: Shape, scale: float, ink: Ink) -> Figure:
    sketch, colour, fill = _SKETCHES[name], ink.edge or ink.colour, _FILLS.get(name)
    if ink.is_clue:
        fill = fill and lighter(ink.fill, 0.55)
    else:
        colour = _PENS.get(name, colour)
    # The pen is no thicker for a larger shape.
    outline = drawing.Shape(sketch.outline, fill, colour, PEN / scale)
    parts = tuple(part for part in (outline, drawing.Shape(sketch.solid, colour)) if part.path)
    item = drawing.Group(parts, Transform.scale(scale, scale))
    return Figure(item, drawing.bounds(item).inset(-PEN, 0))
