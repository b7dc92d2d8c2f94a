"""Made-up photographs of dice, with the truth about each die."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from pi_controller.vision import boxes
from pi_controller.vision.boxes import Floats, Picture
from pi_controller.vision.training import cube, paint, props
from pi_controller.vision.training.paint import floats

_SIZE = 288
_CUBE = floats(list(itertools.product((-1, 1), repeat=3)))
# Ones look like much else, and a six's pips run together, so both come up more often.
_TOPS = [0.19, 0.17, 0.14, 0.15, 0.15, 0.2]
_FEWEST_PIXELS = 19  # across a die that can still be read
# For each framing: how often it comes up, the dice's width in pixels, and how many are thrown.
_FRAMINGS = {
    "table": (0.35, (32, 52), (8, 24)),
    "near": (0.25, (56, 84), (5, 14)),
    "a few dice": (0.09, (36, 72), (2, 5)),
    "rim": (0.16, (32, 52), (6, 20)),
    "whole tray": (0.12, (21, 38), (2, 14)),
    "one die": (0.03, (90, 150), (1, 2)),
}


@dataclass
class Truth:
    pips: int
    box: Floats
    light: bool | None = None  # None where nobody has said
    spots: Floats | None = None  # where the top pips are in the picture
    hidden: bool = False  # too much of the top is out of sight to count it
    overhead: bool = True  # the picture would be as true turned any way up


@dataclass
class Scene:
    picture: Picture
    truths: list[Truth]
    lures: list[Floats] = field(default_factory=list)  # boxes of trays, pips and side faces


class Viewpoint:
    """A pinhole camera that looks at the origin, `tilt` radians from straight down."""

    def __init__(
        self,
        size: int,
        die_pixels: float,
        tilt: float = 0.0,
        distance: float = 30.0,
        roll: float = 0.0,
        squeeze: Sequence[float] = (1, 1),
    ) -> None:
        self.size, self.die_pixels, self.tilt = size, die_pixels, tilt
        self.eye = floats([0, -np.sin(tilt), np.cos(tilt)]) * distance
        level = floats([[1, 0, 0], [0, -np.cos(tilt), -np.sin(tilt)], list(-self.eye / distance)])
        self.axes = _turn(roll) @ level
        self.focal = floats(squeeze) * die_pixels / 2 * distance

    def project(self, points: Floats) -> Floats:
        seen = (points - self.eye) @ self.axes.T
        return seen[:, :2] / seen[:, 2:] * self.focal + self.size / 2

    def rays(self, x: Floats, y: Floats) -> Floats:
        across, down = (np.stack([x, y]) - self.size / 2) / self.focal[:, None]
        flat = np.stack([across, down, np.ones_like(x)])
        rays = self.axes.T @ flat.astype(np.float32)
        return rays / np.sqrt((rays * rays).sum(0))

    def place_under(self, pixel: ArrayLike) -> Floats:
        """Where a die stands if its middle is seen at this pixel."""
        ray = self.rays(*floats(pixel)[:, None])[:, 0]
        return self.eye + ray * (1 - self.eye[2]) / min(ray[2], -0.1)


@dataclass
class Placed:
    style: cube.Style
    pips: int
    middle: Floats
    angle: float

    def outline(self) -> Floats:
        """Points close to its surface, in the table's frame."""
        reach = min(1, (self.style.ball + 0.15) / np.sqrt(3))
        return _CUBE * (reach, reach, 1) @ _turn(self.angle).T + self.middle


def any_scene(rng: Generator, backdrops: Sequence[Picture] = ()) -> Scene:
    framing = rng.choice(list(_FRAMINGS), p=[share for share, _, _ in _FRAMINGS.values()])
    _, widths, tries = _FRAMINGS[framing]
    # Like a drawing: no texture, shadow, shine or noise.
    plain = rng.random() < 0.12
    view = _any_viewpoint(rng, rng.uniform(*widths))
    ground = paint.surface(rng, _SIZE, backdrops)
    if plain:
        ground[:] = paint.any_ground(rng)
    tray = None
    if framing in ("rim", "whole tray"):
        tray = props.any_tray(rng, _SIZE, whole=framing == "whole tray")
        ground = props.any_finish(rng, ground, tray, matt=plain)
    if not plain and (not tray or rng.random() < 0.3):
        props.scatter(rng, ground)
    dice = throw(rng, view, int(rng.integers(*tries)), tray)
    if plain:
        for die in dice:
            die.style = replace(die.style, clearness=0, gloss=0, dimple=0, glint=0, lip=0, streak=0)
    elif dice and not tray and rng.random() < 0.12:
        ground = _camouflaged(rng, dice)
    light = cube.Light(floats([0, 0, 1]), 1, 0) if plain else any_light(rng)
    picture, truths = draw(rng, ground, view, light, dice)
    if plain:
        picture = paint.develop(cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.45, 1)))
    else:
        picture = paint.photograph(rng, picture, _FEWEST_PIXELS / view.die_pixels)
    lures = [tray.box] if tray and framing == "whole tray" else []
    if framing in ("near", "one die"):
        lures += [box for die in dice[:1] for box in _pips(rng, view, die)]
    if view.tilt > np.radians(35):
        # Where another die stands in front, the box would show that one's top.
        wholes = floats([truth.box for truth in truths])
        fronts = (box for die in dice for box in _front_face(view, die))
        lures += [box for box in fronts if (boxes.nesting(box, wholes) > 0.25).sum() == 1]
    return Scene(picture, truths, lures)


def _camouflaged(rng: Generator, dice: list[Placed]) -> Picture:
    """Makes the dice alike, and gives a ground of their colour, as white dice on white paper."""
    style = replace(dice[0].style, clearness=0)
    for die in dice:
        die.style = style
    return paint.felt(rng, (_SIZE, _SIZE), style.body * rng.uniform(0.75, 1.1), roughness=0.03)


def empty_scene(rng: Generator, backdrops: Sequence[Picture] = ()) -> Scene:
    ground, lures = paint.surface(rng, _SIZE, backdrops), []
    if rng.random() < 0.3:
        tray = props.any_tray(rng, _SIZE, whole=True)
        ground, lures = props.any_finish(rng, ground, tray, matt=False), [tray.box]
    for _ in range(1 if lures else 3):
        props.scatter(rng, ground)
    return Scene(paint.photograph(rng, ground), [], lures)


def any_light(rng: Generator) -> cube.Light:
    slant = rng.choice([0.25, 0.7, 0.7, 1.3])
    towards, ambient = floats([*rng.normal(0, slant, 2), 1]), rng.uniform(0.25, 0.95)
    return cube.Light(towards / np.linalg.norm(towards), ambient, (1.05 - ambient) * 1.15)


def draw(
    rng: Generator, ground: Picture, view: Viewpoint, light: cube.Light, dice: list[Placed]
) -> tuple[Picture, list[Truth]]:
    picture = _shadowed(rng, ground, view, light, dice) if light.power else ground.copy()
    owner = np.full(picture.shape[:2], -1)
    dice = sorted(dice, key=lambda die: -np.linalg.norm(die.middle - view.eye))
    truths = [_draw_die(rng, picture, owner, n, view, light, die) for n, die in enumerate(dice)]
    for number, (die, truth) in enumerate(zip(dice, truths, strict=True)):
        places = cube.pip_centres(die.style, 4, mirrored=False)
        x, y = _on_top(view, die, places).astype(int).T
        inside = min(*x, *y) >= 0 and max(*x, *y) < view.size
        truth.hidden = not inside or bool((owner[y, x] != number).any())
    return picture, truths


def _turn(angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return floats([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _any_viewpoint(rng: Generator, die_pixels: float) -> Viewpoint:
    band = [(0, 14), (14, 32), (32, 48), (48, 66)][rng.choice(4, p=[0.48, 0.24, 0.16, 0.12])]
    tilt = np.radians(rng.uniform(*band))
    # From low down, only the way up of the picture says which face is the top.
    roll = rng.uniform(0, 2 * np.pi) if band[1] < 40 else rng.normal(0, 0.12)
    # A wide picture that was made square, or the other way round.
    squeeze = [1.0, 1.0]
    if rng.random() < (0.12 if band[1] < 40 else 0.4):
        squeeze[int(rng.random() < 0.25)] = rng.uniform(0.58, 0.9)
    distance = rng.uniform(12, 60) if rng.random() < 0.8 else 200
    return Viewpoint(_SIZE, die_pixels, tilt, distance, roll, squeeze)


def throw(
    rng: Generator, view: Viewpoint, tries: int, tray: props.Tray | None = None
) -> list[Placed]:
    """Dice that lie apart or side by side. A try that lands on another or outside is lost."""
    dice: list[Placed] = []
    style = cube.any_style(rng)
    matching, huddled = rng.random() < 0.2, rng.random() < 0.4
    edge = view.die_pixels * 0.45
    for _ in range(tries):
        middle = view.place_under(rng.uniform(edge, view.size - edge, 2))
        square_on = rng.random() < 0.3
        angle = rng.integers(4) * np.pi / 2 + (
            rng.normal(0, 0.05) if square_on else rng.random() * 2
        )
        if dice and huddled and rng.random() < 0.7:
            last, way = dice[-1], rng.integers(4) * np.pi / 2
            step = _turn(last.angle + way) @ floats([2.04, rng.normal(0, 0.5), 0])
            flush = rng.random() < 0.5
            middle = last.middle + step * (1 if flush else 1.2)
            angle = last.angle + rng.integers(4) * np.pi / 2 if flush else angle
        seen = view.project(middle[None])[0]
        clear = all(np.linalg.norm(middle - other.middle) > 2.03 for other in dice)
        in_view = seen.min() > 0 and seen.max() < view.size
        if clear and in_view and (not tray or tray.holds(seen, view.die_pixels)):
            style = style if matching else cube.any_style(rng)
            dice.append(Placed(style, 1 + int(rng.choice(6, p=_TOPS)), middle, angle))
    return dice


def _pips(rng: Generator, view: Viewpoint, die: Placed) -> Iterator[Floats]:
    """Seen large, a pip with a gleam in it looks like a one."""
    width = die.style.radii[die.pips] * view.die_pixels
    for spot in _on_top(view, die, cube.pip_centres(die.style, die.pips, mirrored=False))[:3]:
        yield boxes.around(spot, np.full(2, width * rng.uniform(1, 1.4)))


def _front_face(view: Viewpoint, die: Placed) -> Iterator[Floats]:
    """The box of the side that faces the camera, unless that is most of the die's own."""
    corners = _CUBE @ _turn(die.angle).T
    nearest = np.argsort(corners[:, :2] @ (die.middle - view.eye)[:2])[:4]
    seen = view.project(corners + die.middle)
    face, whole = (np.concatenate([part.min(0), part.max(0)]) for part in (seen[nearest], seen))
    if boxes.longer_side(face) < 0.7 * boxes.longer_side(whole):
        yield face


def _shadowed(
    rng: Generator, ground: Picture, view: Viewpoint, light: cube.Light, dice: list[Placed]
) -> Picture:
    cast, contact = np.zeros((2, view.size, view.size), np.float32)
    for die in dice:
        outline = die.outline()
        for mask, along in ((cast, light.towards), (contact, floats([0, 0, 1]))):
            flat = outline - along * outline[:, 2:] / along[2]
            cv2.fillConvexPoly(mask, cv2.convexHull(view.project(flat).astype(np.int32)), 1)
    depth = min(0.9, light.power * rng.uniform(0.2, 1.3))
    cast = cv2.blur(cast, (int(rng.integers(2, 20)),) * 2) * depth
    contact = cv2.blur(contact, (11, 11)) * rng.uniform(0, 0.7)
    # What light still reaches a shadow is often of another colour than the lamp's.
    tint = paint.colour(rng, (0, 0.5), (1, 1))
    return ground * (1 - paint.tinted(tint, cast)) * (1 - contact)[..., None]


def _on_top(view: Viewpoint, die: Placed, places: Floats) -> Floats:
    points = np.column_stack([places, np.ones(len(places))])
    return view.project(points @ _turn(die.angle).T + die.middle)


def _draw_die(
    rng: Generator,
    picture: Picture,
    owner: NDArray[np.int_],
    number: int,
    view: Viewpoint,
    light: cube.Light,
    die: Placed,
) -> Truth:
    turn = _turn(die.angle)
    corners = view.project(_CUBE @ turn.T + die.middle)
    left, top = np.floor(corners.min(0)).clip(0, view.size - 1).astype(int)
    right, bottom = np.ceil(corners.max(0)).clip(1, view.size).astype(int)
    y, x = np.mgrid[top:bottom, left:right].astype(np.float32) + 0.5
    window, mirrored = picture[top:bottom, left:right], rng.random() < 0.5
    traced, hit = cube.trace(
        rng,
        die.style,
        cube.any_faces(rng, die.pips),
        mirrored,
        eye=turn.T @ (view.eye - die.middle),
        rays=turn.T @ view.rays(x.ravel(), y.ravel()),
        light=cube.Light(turn.T @ light.towards, light.ambient, light.power),
        behind=window.reshape(-1, 3).T,
    )
    window[:] = traced.T.reshape(window.shape)
    hit = hit.reshape(x.shape)
    owner[top:bottom, left:right][hit] = number
    dx, dy, width, height = cv2.boundingRect(hit.astype(np.uint8))
    return Truth(
        die.pips,
        floats([left + dx, top + dy, left + dx + width, top + dy + height]),
        die.style.light,
        _on_top(view, die, cube.pip_centres(die.style, die.pips, mirrored)),
        overhead=view.tilt < np.radians(25),
    )
