"""What each effect and colour does to the ink, and then to the letters."""

from collections.abc import Callable
from itertools import cycle

from pi_controller.art import paths
from pi_controller.art.drawing import Group, Item, Picture, Shape, Text
from pi_controller.art.font import Face
from pi_controller.art.geometry import Transform
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus import letter_paths, marks
from pi_controller.games.whatzit.art.rebus.figure import (
    CAP,
    PAPER,
    Figure,
    Ink,
    Run,
    gap,
    overlay,
    row,
)
from pi_controller.games.whatzit.cards.layout import halves, scramble
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect

_PAINTS: dict[Effect | Colour, str] = {
    Colour.RED: "#dd1f26",
    Colour.ORANGE: "#f57c00",
    Colour.YELLOW: "#ffe414",
    Colour.GREEN: "#1a9a3a",
    Colour.BLUE: "#1565e0",
    Colour.PURPLE: "#8031b8",
    Colour.PINK: "#ff7ab8",
    Colour.BROWN: "#80491c",
    Colour.GOLD: "#d9a520",
    Colour.GREY: "#868686",
    Colour.WHITE: PAPER,
    Effect.FAINT: "#bcc0ca",
}
# Light colours need an edge to be read on white.
_RIMS: dict[Effect | Colour, str] = {Colour.YELLOW: "#8a7d00", Colour.GOLD: "#7a5606"}
_SPECTRUM = ("#dd1f26", "#f57c00", "#e6c200", "#1a9a3a", "#1565e0", "#8031b8")


def inked(style: Effect | Colour, ink: Ink) -> Ink:
    match style:
        case Effect.BOLD:
            return replace(ink, rim=ink.colour, rim_width=13)
        case Effect.HOLLOW:
            return replace(ink, colour=PAPER, rim=ink.rim or ink.colour, rim_width=9, is_clue=True)
        case Effect.THIN:
            return replace(ink, face=Face.REGULAR)
    if style in _RIMS:
        return replace(ink, colour=_PAINTS[style], rim=_RIMS[style], rim_width=5, is_clue=True)
    if style in _PAINTS:
        return replace(ink, colour=_PAINTS[style], rim=ink.rim and _PAINTS[style], is_clue=True)
    return ink


def arranged(style: Effect | Colour, run: Run) -> Run:
    return _ARRANGEMENTS[style](run) if style in _ARRANGEMENTS else run


def repainted(figure: Figure, colour: str) -> Figure:
    return Figure(_repainted(figure.item, colour), figure.box)


def _repainted(item: Item, colour: str) -> Item:
    match item:
        case Group():
            return replace(item, items=tuple(_repainted(inner, colour) for inner in item.items))
        case Text() | Shape():
            return replace(item, fill=item.fill and colour, stroke=item.stroke and colour)
        case Picture():
            return item


def _each(change: Callable[[Figure], Figure]) -> Callable[[Run], Run]:
    return lambda run: [change(figure) for figure in run]


def _whole(change: Callable[[Figure], Figure]) -> Callable[[Run], Run]:
    return lambda run: [change(row(run))]


def _shares(run: Run) -> list[tuple[Figure, float]]:
    """Each letter, with how far along the word it is, from 0 to 1."""
    return [(figure, i / max(1, len(run) - 1)) for i, figure in enumerate(run)]


def _tapered(first: float, last: float) -> Callable[[Run], Run]:
    return lambda run: [f.scaled(first * (last / first) ** share) for f, share in _shares(run)]


def _fading(run: Run) -> Run:
    return [
        repainted(f, "#" + f"{round(40 + 190 * share**0.7):02x}" * 3) for f, share in _shares(run)
    ]


def _rainbow(run: Run) -> Run:
    return [repainted(figure, colour) for figure, colour in zip(run, cycle(_SPECTRUM))]


def _shadowed(figure: Figure) -> Figure:
    ground = figure.box.bottom + 3
    cast = Transform(c=0.8, d=-0.75, e=-0.8 * ground, f=1.75 * ground)
    return overlay([repainted(figure, "#b4b7c0").transformed(cast), figure])


def _half(figure: Figure) -> Figure:
    """A ghost of the lower half stays, since the tops of E and F, or O and Q, are alike."""
    box = figure.box
    upper, lower = (paths.rectangle(cell) for cell in box.cells(1, 2))
    return overlay([repainted(figure, "#e1e3e9").clipped(lower), figure.clipped(upper)])


def _split(run: Run) -> Run:
    first, second = halves(run)
    return [*first, gap(1.5 * CAP), *second]


def _tight(figure: Figure) -> Figure:
    return Figure(figure.item, figure.box.inset(figure.box.width * 0.13, 0))


def _spaced(figure: Figure) -> Figure:
    return Figure(figure.item, figure.box.inset(-0.55 * CAP, 0))


_ARRANGEMENTS: dict[Effect | Colour, Callable[[Run], Run]] = {
    Effect.REVERSED: lambda run: run[::-1],
    Effect.SCRAMBLED: scramble,
    Effect.MISSING: lambda run: [marks.blank()] * len(run),
    Effect.UP: lambda run: [letter_paths.downward(run[::-1])],
    Effect.DOWN: lambda run: [letter_paths.downward(run)],
    Effect.RISING: lambda run: letter_paths.slope(run, -0.55 * CAP),
    Effect.FALLING: lambda run: letter_paths.slope(run, 0.55 * CAP),
    Effect.STEPS: letter_paths.steps,
    Effect.WAVY: letter_paths.wavy,
    Effect.ARCHED: letter_paths.arched,
    Effect.RING: lambda run: [letter_paths.ring(run)],
    Effect.BENT: letter_paths.bent,
    Effect.SCATTERED: letter_paths.scattered,
    Effect.SHAKY: letter_paths.shaky,
    Effect.SPACED: _each(_spaced),
    Effect.TIGHT: _each(_tight),
    Effect.RAISED: _each(lambda figure: figure.moved(0, -1.4 * CAP)),
    Effect.DROPPED: _each(lambda figure: figure.moved(0, 1.4 * CAP)),
    Effect.UPSIDE_DOWN: _whole(lambda figure: figure.rotated(180)),
    Effect.MIRRORED: _whole(lambda figure: figure.scaled(-1, 1)),
    Effect.SIDEWAYS: _whole(lambda figure: figure.rotated(90)),
    Effect.LEANING: _whole(lambda figure: figure.rotated(20)),
    Effect.BIG: _each(lambda figure: figure.scaled(1.8)),
    Effect.SMALL: _each(lambda figure: figure.scaled(0.58)),
    Effect.TALL: _each(lambda figure: figure.scaled(0.75, 3.6)),
    Effect.FLAT: _each(lambda figure: figure.scaled(1.1, 0.36)),
    Effect.WIDE: _each(lambda figure: figure.scaled(2.4, 1)),
    Effect.THIN: _each(lambda figure: figure.scaled(0.42, 1.15)),
    Effect.GROWING: _tapered(0.5, 2),
    Effect.SHRINKING: _tapered(1.8, 0.45),
    Effect.SPLIT: _split,
    Effect.SLICED: _whole(marks.sliced),
    Effect.BROKEN: lambda run: [marks.broken(run)],
    Effect.HALF: _whole(_half),
    Effect.FADING: _fading,
    Effect.SHADOWED: _whole(_shadowed),
    Effect.CROSSED: _whole(marks.crossed),
    Effect.STRUCK: _whole(marks.struck),
    Effect.UNDERLINED: _whole(marks.underlined),
    Effect.TICKED: _whole(marks.ticked),
    Effect.ARROW: _whole(marks.arrow),
    Effect.HANGING: marks.hanging,
    Effect.BOXED: _whole(marks.boxed),
    Effect.CIRCLED: _whole(marks.circled),
    Colour.RAINBOW: _rainbow,
    Colour.WHITE: _whole(marks.on_a_panel),
}
