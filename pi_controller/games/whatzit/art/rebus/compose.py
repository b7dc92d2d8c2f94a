"""Turns the parts of a layout into figures."""

from pi_controller.games.whatzit.art.rebus import effects, letter_paths, marks, shapes
from pi_controller.games.whatzit.art.rebus.figure import (
    CAP,
    Figure,
    Ink,
    Run,
    column,
    gap,
    letter,
    overlay,
    row,
)
from pi_controller.games.whatzit.cards.layout import (
    Join,
    Joined,
    Part,
    Related,
    Repeated,
    Styled,
    Word,
    crossing_point,
    halves,
    in_order,
    pair,
    repeat_rows,
    spelling,
)
from pi_controller.games.whatzit.cards.vocabulary import Relation, Shape

_WORD_SPACING = 0.6 * CAP
_LINE_SPACING = 0.45 * CAP
_CROSSWORD_CELL = 1.25 * CAP
_BEHIND = "#a9adb9"


def compose(part: Part, ink: Ink) -> Figure:
    return row(_run(part, ink))


def _run(part: Part, ink: Ink) -> Run:
    match part:
        case Word():
            return [letter(character, ink) for character in part.text]
        case Shape():
            return [shapes.shape(part, ink)]
        case Styled(style, inner):
            return effects.arranged(style, _run(inner, effects.inked(style, ink)))
        case Repeated():
            return [_repeated(compose(part.part, ink), part.times)]
        case Related():
            return _related(part, ink)
        case Joined(Join.STACKED, lines):
            return [column([compose(line, ink) for line in lines], _LINE_SPACING)]
        case Joined():
            space = [gap(_WORD_SPACING)] if part.join is Join.SPACED else []
            return [f for inner in part.parts for f in space + _run(inner, ink)][len(space) :]


def _repeated(copy: Figure, times: int) -> Figure:
    aspect = (copy.box.width + _WORD_SPACING) / (copy.box.height + _LINE_SPACING)
    rows = [row([copy] * count, _WORD_SPACING) for count in repeat_rows(times, aspect)]
    return column(rows, _LINE_SPACING)


def _related(related: Related, ink: Ink) -> Run:
    first, second = _run(related.first, ink), _run(related.second, ink)
    match related.relation:
        case Relation.OVER | Relation.UNDER:
            upper, lower = in_order(related.relation, first, second)
            return [column([row(upper), row(lower)], 0.6 * CAP)]
        case Relation.ON:
            return [column([row(first), row(second)], 6)]
        case Relation.BESIDE:
            return [*first, gap(_WORD_SPACING), *second]
        case Relation.BEFORE | Relation.AFTER:
            early, late = in_order(related.relation, first, second)
            return [marks.timeline(row([*early, gap(2 * _WORD_SPACING), *late]))]
        case Relation.APART:
            return [*first, gap(4 * CAP), *second]
        case Relation.AROUND:
            return [letter_paths.ring(first, row(second))]
        case Relation.BEHIND:
            return [_behind(row(first).centred(), row(second).centred())]
        case Relation.CROSSING:
            return [_crossing(related, first, second)]
    return _amid(related, first, second, ink)


def _amid(related: Related, first: Run, second: Run, ink: Ink) -> Run:
    if related.relation is Relation.INSIDE and isinstance(related.second, Shape):
        return [shapes.holding(related.second, row(first), ink)]
    if sides := pair(related.second):
        left, right = (_run(side, ink) for side in sides)
    else:
        left, right = (second,) * 2 if related.relation is Relation.BETWEEN else halves(second)
    middle = [letter_paths.downward(first)] if related.relation is Relation.THROUGH else first
    space = gap(_WORD_SPACING if related.relation is Relation.BETWEEN else 0.16 * CAP)
    return [*left, space, *middle, space, *right]


def _behind(back: Figure, front: Figure) -> Figure:
    # A word peeps over another, but shows well enough through something much taller.
    peep = 0 if front.box.height > 2 * back.box.height else 0.7 * back.box.height
    return overlay([effects.repainted(back, _BEHIND).moved(peep / 3, -peep), front])


def _crossing(related: Related, across: Run, down: Run) -> Figure:
    x, y = crossing_point(spelling(related.first), spelling(related.second)) or (0, 0)
    cells = {(i - x, 0): figure for i, figure in enumerate(across)}
    cells |= {(0, j - y): figure for j, figure in enumerate(down)}
    return overlay(
        figure.moved(i * _CROSSWORD_CELL - figure.box.centre[0], j * _CROSSWORD_CELL)
        for (i, j), figure in cells.items()
    ).centred()
