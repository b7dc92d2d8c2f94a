"""A card as a drawing, which serves the screen and the printed page alike.

Each part of its layout becomes a figure, and the whole is then scaled and placed on the card.
"""

from itertools import product

from pi_controller.art.drawing import Drawing, Item, Picture, bounds
from pi_controller.art.font import Face, missing
from pi_controller.art.geometry import Box, Transform
from pi_controller.core.errors import BadInput
from pi_controller.core.pictures import check_picture
from pi_controller.games.whatzit.art.rebus import effects, letter_paths, marks, shapes
from pi_controller.games.whatzit.art.rebus.figure import (
    BLACK,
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
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.cards.layout import (
    Join,
    Joined,
    Layout,
    Part,
    Related,
    Repeated,
    Styled,
    Word,
    children,
    crossing_point,
    halves,
    in_order,
    in_working_order,
    pair,
    repeat_rows,
    spelling,
    unwrapped,
    walk,
)
from pi_controller.games.whatzit.cards.notation import parse
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation, Shape

# Shares of the card's height, for a card half as wide again as it is high.
_MARGIN = 0.06
# A short puzzle grows until its capitals are this high, which leaves `big` room to be bigger.
_LARGEST_CAP = 0.27
# A puzzle that is all `small`, or is known by its place, needs empty card around it.
_MODEST_CAP = 0.17
# The part of the card that a placed puzzle may fill, and where in the card that part lies.
_PLACES = {
    None: ((1.0, 1.0), (0.5, 0.5)),
    Place.TOP: ((1.0, 0.3), (0.5, 0.0)),
    Place.BOTTOM: ((1.0, 0.3), (0.5, 1.0)),
    Place.LEFT: ((0.42, 1.0), (0.0, 0.5)),
    Place.RIGHT: ((0.42, 1.0), (1.0, 0.5)),
    Place.CORNER: ((0.42, 0.36), (1.0, 1.0)),
    Place.EDGE: ((0.42, 1.0), (1.0, 0.5)),
}

# So dark that nobody would give them a colour's name.
_INKS = (BLACK, "#1c2940", "#311d35", "#172d2d")
_LOOKS = tuple(product(_INKS, (Face.TITLE, Face.BOLD, Face.REGULAR)))

# A clue in a letter's weight or slant, or a mark across it, needs even and upright letters.
_NEED_THE_PLAIN_FACE = {
    *(Effect.BOLD, Effect.THIN, Effect.HOLLOW, Effect.FAINT, Effect.FADING),
    *(Effect.TALL, Effect.FLAT, Effect.WIDE, Effect.TIGHT, Effect.HALF),
    *(Effect.SHAKY, Effect.LEANING, Effect.SIDEWAYS, Effect.MIRRORED, Effect.UPSIDE_DOWN),
    *(Effect.CROSSED, Effect.STRUCK, Effect.SLICED),
}
_NEED_BLACK = {*Colour, Effect.FAINT, Effect.FADING}
_NEED_THEIR_SHADE = {*_NEED_BLACK, Effect.HALF}
# What stands behind something is drawn grey, unless that would wipe out one of these clues.
_PAINTED = {*_NEED_THEIR_SHADE, Effect.HOLLOW}

_WORD_SPACING = 0.6 * CAP
_LINE_SPACING = 0.45 * CAP
_CROSSWORD_CELL = 1.25 * CAP
_BEHIND = "#a9adb9"


def draw_puzzle(card: Card, width: float, height: float) -> Drawing:
    """The puzzle alone, to go on white. The caller draws the card's frame and number."""
    whole = Box(0, 0, width, height)
    return Drawing(width, height, (_puzzle(card, whole),))


def _puzzle(card: Card, whole: Box) -> Item:
    if card.picture is None:
        layout = parse(card.layout)
        return _laid_out(layout, _ink_for(card.number, layout.part), whole)
    try:
        check_picture(card.picture)
        return Picture(card.picture, whole.inset(_MARGIN * _unit(whole)))
    except BadInput:
        # It was there when the cards were loaded. The game should outlive a pulled USB stick.
        return _laid_out(Layout(Word("(picture not found)")), Ink(), whole)


def _laid_out(layout: Layout, lettering: Ink, whole: Box) -> Item:
    item = _compose(layout.part, lettering).item
    ink = bounds(item)
    room = whole.inset(_unit(whole) * (0.004 if layout.place is Place.EDGE else _MARGIN))
    (most_across, most_down), (across, down) = _PLACES[layout.place]
    cap = _MODEST_CAP if layout.place or _is_all_small(layout.part) else _LARGEST_CAP
    scale = min(
        cap * _unit(whole) / CAP,
        most_across * room.width / max(ink.width, 1),
        most_down * room.height / max(ink.height, 1),
    )
    figure = Figure(item, ink).transformed(Transform.scale(scale, scale))
    (x, y), (to_x, to_y) = figure.box.at(across, down), room.at(across, down)
    return figure.moved(to_x - x, to_y - y).item


def _is_all_small(part: Part) -> bool:
    if isinstance(part, Styled) and part.style is Effect.SMALL:
        return True
    inner = children(part)
    return bool(inner) and all(map(_is_all_small, inner))


def _unit(whole: Box) -> float:
    return min(whole.height, whole.width / 1.5)


def _ink_for(number: int, part: Part) -> Ink:
    """It goes by the card's number, so that the screen matches the book.

    The lettering varies for interest, and must never pass for a clue.
    """
    colour, face = _LOOKS[number % len(_LOOKS)]
    styles = _styles_in(part)
    if styles & _NEED_THE_PLAIN_FACE or missing(spelling(part), face):
        face = Face.BOLD
    return Ink(BLACK if styles & _NEED_BLACK else colour, face=face)


def shade_is_a_clue(card: Card) -> bool:
    """Whether printing it paler could change what it says, as from red to pink."""
    if card.picture:
        return card.needs_colour
    return card.needs_colour or bool(_styles_in(parse(card.layout).part) & _NEED_THEIR_SHADE)


def _styles_in(part: Part) -> set[Effect | Colour]:
    return {inner.style for inner in walk(part) if isinstance(inner, Styled)}


def _compose(part: Part, ink: Ink) -> Figure:
    return row(_run(part, ink))


def _run(part: Part, ink: Ink) -> Run:
    match part:
        case Word():
            return [letter(character, ink) for character in part.text]
        case Shape():
            return [shapes.shape(part, ink)]
        case Styled() | Repeated():
            return _changed(part, ink)
        case Related():
            return _related(part, ink)
        case Joined(Join.STACKED, lines):
            return [column([_compose(line, ink) for line in lines], _LINE_SPACING)]
        case Joined():
            space = [gap(_WORD_SPACING)] if part.join is Join.SPACED else []
            return [f for inner in part.parts for f in space + _run(inner, ink)][len(space) :]


def _changed(part: Part, ink: Ink) -> Run:
    thing, changes = unwrapped(part)
    for change in reversed(changes):
        ink = ink if isinstance(change, int) else effects.inked(change, ink)
    run = _run(thing, ink)
    for change in in_working_order(changes):
        if isinstance(change, int):
            run = [_repeated(row(run), change)]
        else:
            run = effects.arranged(change, run)
    return run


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
            return [_behind(related, row(first).centred(), row(second).centred())]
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


def _behind(related: Related, back: Figure, front: Figure) -> Figure:
    if not _styles_in(related.first) & _PAINTED:
        back = effects.repainted(back, _BEHIND)
    peep, extra_height = 0.7 * back.box.height, max(0, front.box.height - back.box.height)
    if any(map(_is_solid, walk(related.second))):
        return overlay([back.moved(peep / 3, -peep - extra_height / 2), front])
    # A word peeps over another, but shows well enough through something much taller.
    peep = 0 if extra_height > back.box.height else peep
    return overlay([back.moved(peep / 3, -peep), front])


def _is_solid(part: Part) -> bool:
    """White letters lie on a panel."""
    if isinstance(part, Styled):
        return part.style is Colour.WHITE
    return isinstance(part, Shape) and shapes.is_solid(part)


def _crossing(related: Related, across: Run, down: Run) -> Figure:
    x, y = crossing_point(spelling(related.first), spelling(related.second)) or (0, 0)
    cells = {(i - x, 0): figure for i, figure in enumerate(across)}
    cells |= {(0, j - y): figure for j, figure in enumerate(down)}
    return overlay(
        figure.moved(i * _CROSSWORD_CELL - figure.box.centre[0], j * _CROSSWORD_CELL)
        for (i, j), figure in cells.items()
    ).centred()
