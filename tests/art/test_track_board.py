import math
from itertools import combinations

import pytest

from pi_controller.art.drawing import bounds, group, texts
from pi_controller.art.geometry import Box
from pi_controller.art.palette import YELLOW
from pi_controller.games.whatzit.art.board import track_board
from pi_controller.games.whatzit.art.route import bridges, track_route
from pi_controller.games.whatzit.track import LONGEST, Track, load_track
from tests.art.eyes import pixels, share_of
from tests.words import LABELS

TRACKS = {
    "ours": load_track(),
    "shortest": Track(2),
    "short": Track(30, {"2": 9, "5": 29, "20": 21}),
    "longest": Track(LONGEST, {"3": 190, "50": 61, "100": 104}),
}
every_track = pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)


@every_track
def test_every_space_has_its_number_and_a_yellow_one_says_where_it_leads(track):
    numbers = [text.text for text in texts(track_board(track, LABELS)) if text.text[0].isdigit()]
    assert numbers == [
        str(space) if track.is_white(space) else f"{space} » {track.shortcut_from(space)}"
        for space in range(1, track.circle)
    ]


@every_track
def test_just_the_spaces_with_shortcuts_are_yellow(track):
    picture, route = pixels(track_board(track, LABELS), 0.6), track_route(track)
    squares = {n: Box.centred(route.centres[n], route.size * 0.7) for n in range(1, track.circle)}
    yellow = {str(n) for n, box in squares.items() if share_of(YELLOW, picture, box, 0.6) > 0.1}
    assert yellow == set(track.shortcuts)


@every_track
def test_each_arrow_runs_from_its_yellow_space_to_its_white_one(track):
    centres = track_route(track).centres

    def space_at(point):
        return min(range(len(centres)), key=lambda space: math.dist(point, centres[space]))

    assert {str(space_at(b.tail)): space_at(b.tip) for b in bridges(track)} == track.shortcuts


@every_track
def test_nothing_runs_off_the_board(track):
    board = track_board(track, LABELS)
    assert board.box.inset(-0.1).contains(bounds(group(*board.items)))


@pytest.mark.parametrize("circle", [10, 24, 25, 42, 43, 62, 63, 104, 105, 150, 151, LONGEST])
def test_spaces_never_crowd_each_other_whatever_the_length(circle):
    route = track_route(Track(circle))
    assert route.size > 45
    assert min(math.dist(*pair) for pair in combinations(route.centres, 2)) > route.size * 0.9
