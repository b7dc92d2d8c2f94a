"""Where each room lies, and how it is furnished. The rooms stay put when a castle is changed."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Final

from msgspec import Struct

from pi_controller.art.geometry import Box, Point

BOARD: Final = Box(0, 0, 1560, 1100)
# To the middle of the outer wall.
KEEP: Final = Box(70, 60, 1420, 980)
WALL: Final = 26


class Floor(Enum):
    PLANKS = auto()
    CHECKS = auto()
    FLAGS = auto()
    TUFTS = auto()


class RoomStyle(Struct, frozen=True):
    """Each point is where a thing would like to be, in fractions of the floor."""

    walls: Box
    floor: Floor
    name: Point
    animal: Point
    chest: Point
    standing: Point
    magic: tuple[str, Point]
    # Each piece has a size too. It is left out if there is no room for it.
    furniture: Mapping[str, tuple[float, float, float]]


def _at(x: float, y: float, width: float, height: float) -> Box:
    return Box(KEEP.x + x, KEEP.y + y, width, height)


STYLES: Final[Mapping[str, RoomStyle]] = {
    "nursery": RoomStyle(
        _at(710, 420, 360, 330),
        Floor.PLANKS,
        name=(1, 0.16),
        animal=(0.4, 0.5),
        chest=(1, 0.45),
        standing=(0.55, 0.78),
        magic=("kite", (0, 0)),
        furniture={
            "bed": (0, 0, 90),
            "teddy-bear": (1, 0.85, 62),
            "blocks": (0, 1, 66),
            "drum": (1, 0, 50),
        },
    ),
    "armory": RoomStyle(
        _at(300, 490, 410, 260),
        Floor.FLAGS,
        name=(0.4, 0.24),
        animal=(0.3, 0.65),
        chest=(0.75, 0.5),
        standing=(0.5, 1),
        magic=("shield", (1, 0)),
        furniture={
            "crossed-swords": (1, 0, 70),
            "armour": (0, 1, 66),
            "bow-and-arrow": (1, 1, 62),
            "banner": (0, 0, 62),
        },
    ),
    "chapel": RoomStyle(
        _at(0, 245, 300, 505),
        Floor.CHECKS,
        name=(0.5, 0.26),
        animal=(0.3, 0.43),
        chest=(0, 0.9),
        standing=(0.36, 0.64),
        magic=("candle", (1, 0.4)),
        furniture={
            "window": (0, 0, 84),
            "bell": (1, 0, 56),
            "bench": (0.9, 0.46, 84),
            "scroll": (0.55, 0.78, 50),
            "tulip": (1, 1, 56),
        },
    ),
    "courtyard": RoomStyle(
        _at(0, 750, 1070, 230),
        Floor.TUFTS,
        name=(0.53, 0),
        animal=(0.62, 0.7),
        chest=(0.73, 0.5),
        standing=(0.78, 1),
        magic=("sunflower", (0.78, 1)),
        furniture={
            "pond": (0.86, 0.45, 96),
            "deciduous-tree": (0, 0, 100),
            "tulip": (0.08, 1, 56),
            "snail": (1, 1, 50),
            "fountain": (1, 0, 66),
            "blossom": (0.22, 0, 40),
        },
    ),
    "blacksmith": RoomStyle(
        _at(1070, 650, 350, 330),
        Floor.FLAGS,
        name=(0.5, 0.22),
        animal=(0.3, 0.5),
        chest=(0.7, 0.5),
        standing=(0.3, 1),
        magic=("anvil", (0.75, 0.9)),
        furniture={
            "fire": (1, 0, 62),
            "hammer": (0, 0, 56),
            "wood": (0.75, 1, 56),
            "barrel": (1, 0.5, 56),
        },
    ),
    "stable": RoomStyle(
        _at(1070, 270, 350, 380),
        Floor.TUFTS,
        name=(1, 0.18),
        animal=(0.4, 0.45),
        chest=(1, 0.45),
        standing=(0.4, 0.72),
        magic=("horseshoe", (1, 1)),
        furniture={
            "hay": (0, 1, 90),
            "bucket": (1, 0, 50),
            "sheaf-of-rice": (0, 0.55, 66),
            "basket": (0, 0, 54),
        },
    ),
    "kitchen": RoomStyle(
        _at(710, 0, 360, 420),
        Floor.CHECKS,
        name=(0.3, 0.45),
        animal=(0.2, 0.65),
        chest=(1, 0.48),
        standing=(0.5, 0.8),
        magic=("bowl-with-spoon", (0, 0)),
        furniture={"oven": (0.15, 0, 66), "pot-of-food": (0, 1, 62), "cooking": (1, 1, 50)},
    ),
    "hall": RoomStyle(
        _at(0, 0, 710, 245),
        Floor.PLANKS,
        name=(0.5, 0),
        animal=(0.4, 0.65),
        chest=(0.82, 0.3),
        standing=(0.83, 1),
        magic=("mirror", (0.22, 0.2)),
        furniture={
            "feast": (0.6, 1, 110),
            "throne": (0.1, 0.45, 96),
            "mantelpiece-clock": (1, 0, 60),
            "amphora": (0, 1, 60),
            "crown": (0.72, 0, 50),
            "banner": (0.3, 0, 62),
        },
    ),
    "tower": RoomStyle(
        _at(300, 245, 410, 245),
        Floor.FLAGS,
        name=(0, 0),
        animal=(0, 1),
        chest=(1, 1),
        standing=(0.5, 0.42),
        magic=("crystal-ball", (1, 0)),
        furniture={"telescope": (0.6, 0, 66), "crescent-moon": (1, 0.5, 40), "books": (0.7, 1, 44)},
    ),
    "dungeon": RoomStyle(
        _at(1070, 0, 350, 270),
        Floor.FLAGS,
        name=(0, 0),
        animal=(0, 0.45),
        chest=(1, 1),
        standing=(0.7, 0.36),
        magic=("cauldron", (0, 1)),
        furniture={"bat": (0.78, 0, 56), "spider-web": (1, 0.4, 62), "chains": (0.6, 0.35, 50)},
    ),
}
