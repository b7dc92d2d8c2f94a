"""Effects that set letters along a path."""

import math

from pi_controller.art import paths
from pi_controller.art.geometry import Box, Point, Transform
from pi_controller.games.whatzit.art.rebus.figure import (
    CAP,
    Figure,
    Run,
    column,
    gap,
    lined_up,
    overlay,
    row,
    stroke,
)
from pi_controller.games.whatzit.cards.layout import halves

_LETTER_SPACING = 16
_MOST_LAPS = 6


def downward(run: Run) -> Figure:
    return column(run, _LETTER_SPACING)


def slope(run: Run, drop: float) -> Run:
    """Each letter is `drop` lower than the one before."""
    return [figure.moved(0, drop * (i - (len(run) - 1) / 2)) for i, figure in enumerate(run)]


def steps(run: Run) -> Run:
    tread, riser = max(figure.box.width for figure in run) + 30, 0.6 * CAP
    letters, corners = [], []
    for i, figure in enumerate(run):
        x, y = i * tread, -i * riser
        letters.append(figure.centred().moved(x + tread / 2, y - figure.box.height / 2 - 14))
        corners += [(x, y + riser), (x, y), (x + tread, y)]
    return [overlay([stroke(paths.line(*corners), Box.around(corners)), *letters]).centred()]


def wavy(run: Run) -> Run:
    pace = max(0.9, math.tau / (len(run) + 1))
    return [
        figure.rotated(-20 * math.cos(i * pace)).moved(0, -0.55 * CAP * math.sin(i * pace))
        for i, figure in enumerate(run)
    ]


def scattered(run: Run) -> Run:
    # Steps of the golden angle look random and never repeat.
    return [
        figure.rotated(40 * math.cos(i * 2.4 + 1)).moved(0, 1.3 * CAP * math.sin(i * 2.4 + 0.5))
        for i, figure in enumerate(lined_up(run))
    ]


def shaky(run: Run) -> Run:
    word = row(
        [figure.rotated(9 * (-1) ** i).moved(0, 7 * (-1) ** i) for i, figure in enumerate(run)]
    )
    box = Box(0, -CAP / 2, 50, CAP)
    quiver = stroke("M50 -50Q20 0 50 50M20 -32Q0 0 20 32", box, width=6)
    return [row([quiver, word, quiver.scaled(-1, 1)], spacing=8)]


def bent(run: Run) -> Run:
    *along, corner = lined_up(halves(run)[0])
    tail = downward([corner, *halves(run)[1]])
    tail = tail.moved(corner.box.centre[0], corner.box.y - tail.box.y)
    return [overlay([*along, tail]).centred()]


def arched(run: Run) -> Run:
    sweep = min(2.6, 0.5 * len(run))
    return [_on_a_circle(run, row(run).box.width / sweep, sweep).centred()]


def ring(run: Run, middle: Figure | None = None) -> Figure:
    radius = max(row(run).box.width / math.tau, 0.6 * CAP)
    if middle is None:
        return _on_a_circle(run, radius, math.tau)
    radius = max(radius, math.hypot(middle.box.width, middle.box.height) / 2 + 25)
    # A short word goes round several times, or its letters would drift apart.
    lap = [*run, gap(CAP / 2)]
    laps = min(int(math.tau * radius / row(lap).box.width), _MOST_LAPS)
    letters = lap * laps if laps > 1 else run
    return overlay([_on_a_circle(letters, radius, math.tau), middle.centred()])


def _on_a_circle(run: Run, radius: float, sweep: float) -> Figure:
    """The letters stand on the outside, over `sweep` radians, with their middle at the top."""
    whole = row(run).box
    foot: Point = (0, -radius - whole.bottom)
    placed = []
    for figure in lined_up(run):
        x = figure.box.centre[0]
        turn = Transform.rotate(math.degrees(sweep * (x / whole.width - 0.5)))
        placed.append(figure.transformed(Transform.move(foot[0] - x, foot[1]).then(turn)))
    return overlay(placed)
