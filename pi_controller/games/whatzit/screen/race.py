"""The race: pawns that hop along the board, and a row of words for each player."""

from collections.abc import Iterator

from pi_controller.art.drawing import Anchor, Item, place
from pi_controller.art.geometry import Box
from pi_controller.art.layout import columns
from pi_controller.art.motion import Motion, hop
from pi_controller.art.palette import GOLD, WHITE, ink_on
from pi_controller.art.players import counter
from pi_controller.art.sprites import Sprite, fitted, painted, picture
from pi_controller.art.widgets import PALE, PLATE, one_line, paint_piece, plate
from pi_controller.core.labels import Labels
from pi_controller.games.whatzit.art.board import track_board
from pi_controller.games.whatzit.art.route import BOARD, track_route
from pi_controller.games.whatzit.public import WhatzitPublic
from pi_controller.games.whatzit.track import Track

_PAWN = 136
_MOVE_SECONDS = 1.2
_LONGEST_WALK = 6

_TALLEST_ROW = 62


def track(public: WhatzitPublic, labels: Labels, box: Box, motion: Motion) -> list[Sprite]:
    shortcuts = tuple(public.track.shortcuts.items())
    board = painted(BOARD, _paint_board, public.track.circle, shortcuts, labels)
    pawns = [
        painted(_pawn_box(public, seat, motion), paint_piece, seat) for seat in public.positions
    ]
    return fitted([board, *sorted(pawns, key=lambda sprite: sprite.box.y)], BOARD, box)


def _pawn_box(public: WhatzitPublic, seat: str, motion: Motion) -> Box:
    """A roll is walked space by space. A shortcut or a swap is one leap."""
    route, end = track_route(public.track), public.positions[seat]
    start, progress = motion.follow(("pawn", seat), end, _MOVE_SECONDS)
    crowd = [other for other, space in public.positions.items() if space == end]
    passed = range(start, end) if 0 < end - start <= _LONGEST_WALK else [start]
    stops = [Box.centred(route.centres[min(space, public.track.circle)], _PAWN) for space in passed]
    spot = route.piece_boxes(end, len(crowd), _PAWN * 0.6)[crowd.index(seat)]
    stops.append(Box.centred(spot.centre, _PAWN))
    if progress == 1:
        return stops[-1]
    leg, part = divmod(progress * len(passed), 1)
    return hop(stops[int(leg)], stops[int(leg) + 1], part)


def _paint_board(
    box: Box, circle: int, shortcuts: tuple[tuple[str, int], ...], labels: Labels
) -> Iterator[Item]:
    yield place(track_board(Track(circle=circle, shortcuts=dict(shortcuts)), labels), box)


def players(public: WhatzitPublic, labels: Labels, box: Box) -> Iterator[Sprite]:
    for index, (seat, space) in enumerate(public.positions.items()):
        height = min(_TALLEST_ROW, box.height / len(public.positions))
        row = Box(box.x, box.y + index * height, box.width, height - 3)
        yield from _row(row, seat, labels.button(seat), space, *_part(public, labels, seat))


def _part(public: WhatzitPublic, labels: Labels, seat: str) -> tuple[str, str]:
    """What the player is doing, and the colour of their row."""
    if seat in public.queue:
        place = public.queue.index(seat)
        name = "buzzed" if not public.one_guess else "guesses_next" if place else "one_guess"
        return labels(f"whatzit.{name}", place=place + 1), WHITE if place else GOLD
    if seat == public.solver:
        return labels("whatzit.solved_it"), GOLD
    if public.waiting in ("reveal", "guess", "verdict"):
        if seat == public.moderator:
            return labels("whatzit.moderator"), PALE
        if seat in public.guessers and (public.waiting == "guess" or not public.time_up):
            return "" if public.awarding else labels("whatzit.may_guess"), WHITE
    elif seat == public.turn and not public.solver:
        name = "picks_a_rival" if public.waiting == "opponent" else "to_roll"
        return labels(f"whatzit.{name}"), GOLD
    if seat in public.first_rolls:
        return labels("whatzit.rolled", number=public.first_rolls[seat]), PLATE
    return labels("whatzit.junior") if seat in public.juniors else "", PLATE


def _row(box: Box, seat: str, player: str, space: int, part: str, colour: str) -> Iterator[Sprite]:
    """In pieces, since a move changes few of them, and each has mostly been painted before."""
    ink = ink_on(colour)
    line = Box.centred(box.centre, box.width - 16, min(28, box.height - 6))
    badge, name, doing, where = columns(line, 44, 100, None, 44, gap=6)
    yield plate(box, colour)
    yield picture(Box.centred(badge.centre, min(46, box.height)), counter, seat)
    yield one_line(name, player, ink, Anchor.START)
    yield one_line(doing, part, ink)
    yield one_line(where, str(space), ink, Anchor.END)
