"""The board and all that lies on it, in the board's own coordinates, and whoever speaks."""

from collections.abc import Iterator, Mapping

from pi_controller.art.buttons import button_face, number_badge, paint_button
from pi_controller.art.drawing import Item, Shape, place
from pi_controller.art.geometry import Box
from pi_controller.art.icons import has_icon, icon
from pi_controller.art.layout import rows, square
from pi_controller.art.motion import Motion, hop
from pi_controller.art.palette import CREAM, GOLD, INK, WHITE
from pi_controller.art.paths import circle, polygon, rectangle
from pi_controller.art.sprites import Sprite, fitted, painted, picture
from pi_controller.art.widgets import paint_piece, plate, words
from pi_controller.core.controls import number_on
from pi_controller.core.labels import Labels
from pi_controller.games.interface import Moment
from pi_controller.games.whoowasit.art.board import castle_board
from pi_controller.games.whoowasit.art.plan import Plan, castle_plan
from pi_controller.games.whoowasit.art.rooms import BOARD
from pi_controller.games.whoowasit.castle import PANTRY_ROOM, Castle
from pi_controller.games.whoowasit.public import WhoowasitPublic

_PIECE = 136
_MOVE_SECONDS = 0.9
_TOKEN = 84
_BADGE = 124

# The cat gives most of the instructions, and would never leave the stage.
_OFF_STAGE = ("", "host", "cat")


def castle(
    public: WhoowasitPublic,
    offered: Mapping[str, str],
    labels: Labels,
    box: Box,
    motion: Motion,
    *,
    aids: bool,
) -> list[Sprite]:
    stand_ins = {meant: button for button, meant in offered.items()}
    plan = castle_plan(public.castle, labels)
    sprites = [
        painted(BOARD, _paint_board, public.castle, labels),
        *_rooms(public, plan, numbered=not stand_ins),
        *_doors(public, plan),
        *_pantry(public, plan),
        *(_reminders(public, plan) if aids else ()),
        *_pieces(public, plan, motion),
        *(_exchanges(public, labels, stand_ins) if public.exchanges else _badges(plan, stand_ins)),
    ]
    return fitted(sprites, BOARD, box)


def _rooms(public: WhoowasitPublic, plan: Plan, *, numbered: bool) -> Iterator[Sprite]:
    """While a room is being chosen, those in reach have a frame and the others are in shadow."""
    choosing = public.guided and public.waiting == "room"
    shut = public.castle.tuning(public.level).shut
    for name, room in plan.rooms.items():
        if name in shut:
            yield painted(room.floor, _paint_shadow, "d8").aimed(name)
        elif choosing and name not in public.reachable:
            yield painted(room.floor, _paint_shadow, "90").aimed(name)
        else:
            framed = choosing or (public.waiting in ("action", "feed") and name == public.room)
            yield painted(room.floor.inset(-8), _paint_frame, framed).aimed(name)
            if choosing and numbered:
                badge = Box.centred((room.name.x + 14, room.name.centre[1]), 72)
                yield painted(badge, _paint_number, name)


def _badges(plan: Plan, stand_ins: Mapping[str, str]) -> Iterator[Sprite]:
    """Each in place of its room's number, and with a rim, so that it is not taken for a piece."""
    for name, room in plan.rooms.items():
        if name in stand_ins:
            badge = Box.centred((room.name.x - 4, room.name.centre[1]), _BADGE)
            yield painted(badge, paint_button, stand_ins[name], True).aimed(stand_ins[name])


def _doors(public: WhoowasitPublic, plan: Plan) -> Iterator[Sprite]:
    opened = [set(door) for door in public.open_doors]
    for door in public.castle.doors:
        if set(door) not in opened:
            yield from (picture(box.inset(-8), icon, "door") for box in plan.door_boxes(door))


def _pantry(public: WhoowasitPublic, plan: Plan) -> Iterator[Sprite]:
    box = plan.rooms[PANTRY_ROOM].pantry
    assert box
    _, shelves = rows(box.inset(4), 26, None, gap=0)
    for food, cell in zip(public.pantry, shelves.cells(4, 2), strict=False):
        yield picture(cell, icon, food)


def _reminders(public: WhoowasitPublic, plan: Plan) -> Iterator[Sprite]:
    for name, room in plan.rooms.items():
        thought = _clear_of(room.name, Box.centred(room.animal.at(1.05, 0.2), _TOKEN))
        if name in public.wishes:
            yield painted(thought, _paint_wish, public.wishes[name])
        elif name in public.fed:
            yield picture(thought.inset(16), button_face, "yes")
        if [public.suspects.get(suspect) for suspect in public.face_up] == [name]:
            yield painted(room.chest.inset(-18), _paint_frame, True)
        hidden = ["key"] * (name in public.key_hints)
        hidden += [food for food, where in public.food_hints.items() if where == name]
        for index, thing in enumerate(hidden):
            spot = room.chest.x + 10 - 60 * index, room.chest.bottom - 20
            yield painted(Box.centred(spot, _TOKEN), _paint_hint, thing)


def _pieces(public: WhoowasitPublic, plan: Plan, motion: Motion) -> Iterator[Sprite]:
    places = public.pieces | ({"ghost": public.ghost} if public.ghost else {})
    for piece, room in places.items():
        crowd = [other for other, there in places.items() if there == room]
        spot = plan.piece_boxes(room, len(crowd), _PIECE * 0.6)[crowd.index(piece)]
        end = _clear_of(plan.rooms[room].name, Box.centred(spot.at(0.5, 0.4), _PIECE))
        start, progress = motion.follow(("piece", piece), end, _MOVE_SECONDS)
        box = hop(start, end, progress)
        yield picture(box, icon, piece) if piece == "ghost" else painted(box, paint_piece, piece)


def _clear_of(name: Box, thing: Box) -> Box:
    """Moved down, if its top would hide the room's name."""
    hides = thing.y < name.bottom < thing.centre[1] and thing.inset(_PIECE / 4, 0).overlap(name)
    return Box(thing.x, name.bottom, thing.width, thing.height) if hides else thing


def _exchanges(
    public: WhoowasitPublic, labels: Labels, stand_ins: Mapping[str, str]
) -> Iterator[Sprite]:
    box = Box.centred(BOARD.centre, max(760, 190 * len(public.exchanges) + 60), 470)
    title, shelf = rows(box.inset(30), 80, None)
    yield plate(box, WHITE, GOLD)
    yield words(title, labels("whoowasit.swap_for", food=public.cat[0]), 60)
    cells = shelf.cells(len(public.exchanges), 1)
    for (button, food), cell in zip(public.exchanges.items(), cells, strict=True):
        above, below = cell.cells(1, 2)
        yield picture(square(above).inset(6), icon, food).aimed(button)
        yield picture(square(below).inset(6), button_face, stand_ins.get(button, button)).aimed(
            button
        )


def _paint_board(box: Box, castle: Castle, labels: Labels) -> Iterator[Item]:
    yield place(castle_board(castle, labels), box)


def _paint_shadow(box: Box, alpha: str) -> Iterator[Item]:
    yield Shape(rectangle(box), INK + alpha)


def _paint_frame(box: Box, framed: bool) -> Iterator[Item]:
    if framed:
        yield Shape(rectangle(box.inset(9), 10), stroke=INK, width=18)
        yield Shape(rectangle(box.inset(9), 10), stroke=GOLD, width=12)


def _paint_number(box: Box, room: str) -> Iterator[Item]:
    yield Shape(circle(box.centre, box.width / 2), GOLD)
    yield number_badge(number_on(room) or 0, box.centre, box.width / 2 - 5)


def _paint_wish(box: Box, food: str) -> Iterator[Item]:
    tail = polygon(box.at(0.12, 0.6), box.at(0.04, 0.96), box.at(0.4, 0.88))
    yield Shape(tail, WHITE, INK, 4)
    yield Shape(circle(box.centre, box.width / 2 - 3), WHITE, INK, 4)
    yield place(icon(food), box.inset(14))


def _paint_hint(box: Box, thing: str) -> Iterator[Item]:
    yield Shape(rectangle(box.inset(4), 14), WHITE, INK, 4, dash=(9, 8))
    yield place(icon(thing), box.inset(13))


def speaker(moment: Moment[WhoowasitPublic], board: Box, motion: Motion) -> Iterator[Sprite]:
    # Nothing may hide a room while one is being chosen.
    if moment.voice in _OFF_STAGE or moment.public.waiting == "room" or not has_icon(moment.voice):
        return
    side = board.height * 0.36
    box = Box(board.x, board.bottom - side, side, side)
    x, y = box.centre
    face = Box.centred((x, y + side * 0.03 * motion.sway(0.6)), side * 0.68)
    yield painted(box, _paint_spotlight)
    yield picture(face, icon, moment.voice)


def _paint_spotlight(box: Box) -> Iterator[Item]:
    yield Shape(circle(box.centre, box.width / 2 - 4), CREAM, GOLD, 7)
