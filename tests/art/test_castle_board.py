import random
from itertools import combinations

import pytest

from pi_controller.art.drawing import bounds, group
from pi_controller.art.geometry import Box
from pi_controller.art.palette import PURPLE
from pi_controller.core.controls import ROOMS
from pi_controller.core.structs import replace
from pi_controller.games.whoowasit.art.board import GHOST_TRAIL, castle_board
from pi_controller.games.whoowasit.art.masonry import STONES
from pi_controller.games.whoowasit.art.plan import DOORWAY, castle_plan, ghost_steps, opening
from pi_controller.games.whoowasit.castle import load_castle
from tests.art.eyes import pixels, share_of
from tests.words import LABELS

CASTLE = load_castle()
SCALE = 0.5


def picture_of(castle):
    return pixels(castle_board(castle, LABELS), SCALE)


def ways_through(picture):
    """The pairs of rooms whose wall has a gap in it."""
    walls = {frozenset(pair): opening(*pair) for pair in combinations(ROOMS, 2)}

    def is_stone(centre):
        return sum(share_of(tone, picture, Box.centred(centre, 24), SCALE) for tone in STONES) > 0.1

    return {pair for pair, centre in walls.items() if centre and not is_stone(centre)}


def things_in(room):
    stairs = [s.box for s in (*room.stairs, room.ghost_stairs) if s]
    fixed = room.name, room.animal, room.chest, room.standing, room.magic, room.pantry
    return [*filter(None, fixed), *stairs, *room.furniture.values()]


def test_the_walls_have_gaps_just_where_the_castle_has_ways():
    assert ways_through(picture_of(CASTLE)) == set(map(frozenset, CASTLE.doorways + CASTLE.doors))


def test_a_moved_doorway_is_drawn_where_it_now_is():
    kept = tuple(way for way in CASTLE.doorways if set(way) != {"nursery", "courtyard"})
    ways = ways_through(picture_of(replace(CASTLE, doorways=(*kept, ("nursery", "stable")))))
    assert {"nursery", "stable"} in ways
    assert {"nursery", "courtyard"} not in ways


@pytest.mark.parametrize("loop", [CASTLE.ghost_loop, CASTLE.ghost_loop[::-1]])
def test_the_arrows_point_the_way_that_the_ghost_goes(loop):
    castle = replace(CASTLE, ghost_loop=loop)
    picture, rooms = picture_of(castle), castle_plan(castle, LABELS).rooms
    for here, there in ghost_steps(castle):
        doorway = Box.centred(opening(here, there), DOORWAY + 16)
        tail, head = (doorway.overlap(rooms[room].floor) for room in (here, there))
        assert share_of(GHOST_TRAIL, picture, head, SCALE) > share_of(
            GHOST_TRAIL, picture, tail, SCALE
        )


def test_magic_sparkles_only_in_the_rooms_that_have_it():
    castle = replace(CASTLE, magic=("blacksmith", "nursery"))
    picture, rooms = picture_of(castle), castle_plan(castle, LABELS).rooms
    sparkling = {r for r in ROOMS if share_of(PURPLE, picture, rooms[r].floor, SCALE) > 0.004}
    assert sparkling == {"blacksmith", "nursery"}


def test_rooms_that_share_no_wall_are_joined_by_stairs_with_the_door_on_both():
    plan = castle_plan(replace(CASTLE, doors=(("nursery", "dungeon"),)), LABELS)
    assert [stairs.to for stairs in plan.rooms["nursery"].stairs] == ["dungeon"]
    assert [stairs.to for stairs in plan.rooms["dungeon"].stairs] == ["nursery"]
    near, far = plan.door_boxes(("nursery", "dungeon"))
    assert plan.rooms["nursery"].floor.overlap(near)
    assert plan.rooms["dungeon"].floor.overlap(far)


def test_our_own_castle_needs_no_stairs_and_fits_its_board():
    board = castle_board(CASTLE, LABELS)
    assert not any(
        room.stairs or room.ghost_stairs for room in castle_plan(CASTLE, LABELS).rooms.values()
    )
    assert board.box.inset(-0.1).contains(bounds(group(*board.items)))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_covers_anything_else_in_a_castle_dealt_at_random(seed):
    chance = random.Random(seed)
    ways = tuple(chance.sample(list(combinations(ROOMS, 2)), 16))
    loop = tuple(chance.sample(ROOMS, 7))
    castle = replace(CASTLE, doorways=ways[4:], doors=ways[:4], ghost_loop=loop, magic=ROOMS)
    doorways = [Box.centred(centre, DOORWAY) for way in ways if (centre := opening(*way))]
    for room in castle_plan(castle, LABELS).rooms.values():
        things = things_in(room)
        assert all(map(room.floor.contains, things))
        assert not any(one.overlap(other) for one, other in combinations(things, 2))
        assert not any(thing.overlap(doorway) for thing in things for doorway in doorways)


def test_four_pieces_and_the_ghost_all_stand_inside_their_room():
    plan = castle_plan(CASTLE, LABELS)
    for name, room in plan.rooms.items():
        places = [box.centre for box in plan.piece_boxes(name, 5, size=82)]
        assert len(set(places)) == 5
        assert room.floor.contains(Box.around(places))
