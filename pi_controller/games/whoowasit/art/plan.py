"""Where everything is on the board, for the painter and for whatever puts pieces on it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from pi_controller.art.font import text_width
from pi_controller.art.geometry import Box, Point
from pi_controller.core.labels import Labels
from pi_controller.games.whoowasit.art.rooms import BOARD, KEEP, STYLES, WALL
from pi_controller.games.whoowasit.castle import PANTRY_ROOM, Castle

DOORWAY = 84
NAME_SIZE = 33
TURRET = 52
TITLE = Box(KEEP.x + 130, KEEP.bottom - 175, 470, 150)

_STRIDE = 10
_NEAR, _ANYWHERE = 40, 2000
_SHRINKING = (1, 0.9, 0.8, 0.7, 0.55, 0.4, 0.25)


class Stairs(Struct, frozen=True):
    """Stands in for a doorway, or for the ghost's arrow, between rooms that share no wall."""

    to: str
    box: Box


class RoomPlan(Struct, frozen=True):
    floor: Box
    name: Box
    animal: Box
    chest: Box
    # The rug, where pieces can stand without hiding anything.
    standing: Box
    magic: Box | None
    pantry: Box | None
    stairs: tuple[Stairs, ...]
    ghost_stairs: Stairs | None
    furniture: dict[str, Box]


class Plan(Struct, frozen=True):
    """In the coordinates of `castle_board`."""

    rooms: dict[str, RoomPlan]

    def door_boxes(self, door: Iterable[str]) -> list[Box]:
        """Where a shut door stands: in the wall, or else on the stairs at both ends."""
        one, other = door
        if centre := opening(one, other):
            return [Box.centred(centre, DOORWAY)]
        ends = (one, other), (other, one)
        flights = [s.box for here, there in ends for s in self.rooms[here].stairs if s.to == there]
        # Up in the corner, it leaves the sign showing.
        return [Box.centred(box.at(0.3, 0.34), box.width * 0.72) for box in flights]

    def piece_boxes(self, room: str, count: int, size: float) -> list[Box]:
        """A square each for `count` pieces side by side. A crowd overlaps a little."""
        area = self.rooms[room].standing
        step = min(size, (area.width - size / 2) / max(count - 1, 1))
        x, y = area.centre
        return [Box.centred((x + (i - (count - 1) / 2) * step, y), size) for i in range(count)]


def opening(one: str, other: str) -> Point | None:
    """The middle of the wall between two rooms, if they share enough of one for a doorway."""
    wall = STYLES[one].walls.overlap(STYLES[other].walls)
    return wall.centre if wall and max(wall.width, wall.height) > DOORWAY + WALL else None


def ghost_steps(castle: Castle) -> list[tuple[str, str]]:
    return list(pairwise((*castle.ghost_loop, castle.ghost_loop[0])))


@lru_cache(maxsize=2)
def castle_plan(castle: Castle, labels: Labels) -> Plan:
    ways = [*castle.doorways, *castle.doors, *ghost_steps(castle)]
    openings = [centre for way in ways if (centre := opening(*way))]
    kept_clear = [
        *(Box.centred(centre, DOORWAY + 16) for centre in openings),
        *(Box.centred(corner, 1.7 * TURRET) for corner in KEEP.corners),
        TITLE,
    ]
    return Plan({room: _arrange(room, labels.button(room), castle, kept_clear) for room in STYLES})


def _arrange(room: str, title: str, castle: Castle, kept_clear: list[Box]) -> RoomPlan:
    """What matters most to play chooses its place first."""
    style = STYLES[room]
    floor = style.walls.inset(WALL / 2)
    space = FloorSpace(floor, [box for box in kept_clear if box.overlap(floor)])

    def stairs_to(there: str, size: float) -> Stairs:
        x, y = STYLES[there].walls.centre
        wanted = 0.5 + (x - floor.centre[0]) / BOARD.width * 3, 0.5 + (y - floor.centre[1]) / 300
        return Stairs(there, space.take(wanted, size, size))

    pantry = space.take((1, 0), 230, 140) if room == PANTRY_ROOM else None
    name_width = min(text_width(title, NAME_SIZE) + 62, floor.width - 12)
    name = space.take(style.name, name_width, 44)
    beyond = [
        there
        for way in (*castle.doorways, *castle.doors)
        for there in way
        if room in way and there != room and not opening(room, there)
    ]
    stairs = tuple(stairs_to(there, 76 if len(beyond) < 4 else 54) for there in beyond)
    haunts = dict(ghost_steps(castle)).get(room)
    ghost_stairs = stairs_to(haunts, 66) if haunts and not opening(room, haunts) else None
    animal = space.take(style.animal, 112, 112)
    chest = space.take(style.chest, 80, 104)
    magic = space.take(style.magic[1], 88, 88) if room in castle.magic else None
    standing = space.take(style.standing, 170, 50)
    furniture = {
        thing: box
        for thing, (x, y, size) in style.furniture.items()
        if (box := space.take_if_near((x, y), size))
    }
    return RoomPlan(
        floor, name, animal, chest, standing, magic, pantry, stairs, ghost_stairs, furniture
    )


class FloorSpace:
    """Finds places on a floor, so that nothing hides a doorway however the castle is changed."""

    def __init__(self, floor: Box, taken: list[Box]) -> None:
        self._floor = floor
        self._taken = list(taken)

    def take(self, wanted: Point, width: float, height: float) -> Box:
        """The free place nearest to `wanted`, smaller if the room is crowded."""
        for scale in _SHRINKING:
            if box := self._take_within(_ANYWHERE, wanted, width * scale, height * scale):
                return box
        return Box.centred(self._floor.at(*wanted), width * scale, height * scale)

    def take_if_near(self, wanted: Point, size: float) -> Box | None:
        """For a thing that may be left out."""
        tries = (self._take_within(_NEAR, wanted, size * s, size * s) for s in _SHRINKING[:4])
        return next(filter(None, tries), None)

    def _take_within(self, within: float, wanted: Point, width: float, height: float) -> Box | None:
        reach = self._floor.inset(width / 2 + 4, height / 2 + 4)
        x, y = self._floor.at(*wanted)
        ideal = min(max(x, reach.x), reach.right), min(max(y, reach.y), reach.bottom)
        centres = [ideal, *_grid(reach.overlap(Box.centred(ideal, 2 * within)))]
        for centre in sorted(centres, key=lambda centre: math.dist(centre, ideal)):
            box = Box.centred(centre, width, height)
            if not any(map(box.overlap, self._taken)):
                self._taken.append(box)
                return box
        return None


def _grid(box: Box | None) -> list[Point]:
    if box is None:
        return []
    across, down = (max(1, int(side // _STRIDE)) for side in (box.width, box.height))
    return [box.at(i / across, j / down) for i in range(across + 1) for j in range(down + 1)]
