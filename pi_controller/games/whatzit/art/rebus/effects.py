"""What each effect and colour does to the ink, and then to the letters."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

from pi_controller.art import paths
from pi_controller.art.drawing import Group, Item, Picture, Shape, Text
from pi_controller.art.font import Face
from pi_controller.art.geometry import Transform
from pi_controller.art.palette import lighter
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus import letter_paths, marks
from pi_controller.games.whatzit.art.rebus.figure import (
    BLACK,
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
}
_EDGES: dict[Effect | Colour, str] = {Colour.YELLOW: "#8a7d00", Colour.GOLD: "#7a5606"}
_SPECTRUM = ("#dd1f26", "#f57c00", "#e6c200", "#1a9a3a", "#1565e0", "#8031b8")
_FAINT, _FAINTNESS = "#bcc0ca", 0.62


def inked(style: Effect | Colour, ink: Ink) -> Ink:
    match style:
        case Effect.BOLD:
            return replace(ink, is_bold=True)
        case Effect.HOLLOW:
            return replace(ink, is_hollow=True, is_clue=True)
        case Effect.THIN:
            return replace(ink, face=Face.REGULAR)
        case Effect.FAINT:
            return _faint(ink)
    if style not in _PAINTS:
        return ink
    painted = replace(ink, colour=_PAINTS[style], edge=_EDGES.get(style), is_clue=True)
    return _faint(painted) if ink.is_faint else painted


def _faint(ink: Ink) -> Ink:
    colour = _FAINT if ink.colour == BLACK else lighter(ink.colour, _FAINTNESS)
    edge = ink.edge and lighter(ink.edge, _FAINTNESS)
    return replace(ink, colour=colour, edge=edge, is_faint=True, is_clue=True)


def arranged(style: Effect | Colour, run: Run) -> Run:
    return _ARRANGEMENTS[style](run) if style in _ARRANGEMENTS else run


def repainted(figure: Figure, colour: str) -> Figure:
    return _recoloured(figure, lambda _old: colour)


def _recoloured(figure: Figure, change: Callable[[str], str]) -> Figure:
    def painted(item: Item) -> Item:
        match item:
            case Group():
                return replace(item, items=tuple(map(painted, item.items)))
            case Text(stroke=str(outline)) if item.fill == PAPER:  # A hollow letter stays hollow.
                return replace(item, stroke=change(outline))
            case Text() | Shape():
                fill, stroke = (old and change(old) for old in (item.fill, item.stroke))
                return replace(item, fill=fill, stroke=stroke)
            case Picture():
                return item

    return Figure(painted(figure.item), figure.box)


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
    """A lone thing, such as a picture, is half gone."""
    shares = _shares(run) if len(run) > 1 else [(run[0], 0.5)]
    return [_recoloured(figure, partial(_faded, share**0.7)) for figure, share in shares]


def _faded(gone: float, colour: str) -> str:
    if colour == BLACK:
        return "#" + f"{round(40 + 190 * gone):02x}" * 3
    return lighter(colour, 0.8 * gone)


def _rainbow(run: Run) -> Run:
    return [_recoloured(f, partial(_as_pale, colour)) for f, colour in zip(run, cycle(_SPECTRUM))]


def _as_pale(colour: str, old: str) -> str:
    """So that what was faint or fading stays so."""
    return colour if old == BLACK else lighter(colour, min(bytes.fromhex(old[1:7])) / 255)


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
