"""Ray-traces one die. Lengths are in half edges, z is up, and the table is z = 0."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pi_controller.vision.boxes import Floats
from pi_controller.vision.training.paint import LUMA, colour, floats, noise

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_CHART = 48  # pixels across a face in the chart of its pips


@dataclass
class Style:
    body: Floats
    swirl: Floats  # the second colour of a marbled die
    inks: dict[int, Floats]  # colour of the pips on each face
    radii: dict[int, float]
    spread: float
    waist: float  # how close the six's two rows are
    bevel: float
    ball: float  # radius of the sphere that takes the corners off
    clearness: float
    gloss: float
    dimple: float

    @property
    def light(self) -> bool:
        brightness = (self.body + self.swirl) @ LUMA / 2
        return bool(brightness > (0.3 if self.inks[6] @ LUMA < brightness else 0.7))


@dataclass
class Light:
    towards: Floats
    ambient: float
    power: float


def any_style(rng: Generator) -> Style:
    body, ink = _body_and_ink(rng)
    radius = rng.uniform(0.125, 0.26)
    inks, radii = dict.fromkeys(PIPS, ink), dict.fromkeys(PIPS, radius)
    white = body.min() > 0.6
    if rng.random() < (0.3 if white else 0.1):
        radii[1] = rng.uniform(0.26, 0.5)
        if white and rng.random() < 0.7:
            inks[1] = inks[4] = colour(rng, (0.75, 1), (0.55, 0.95), (-0.02, 0.02))
    elif white and rng.random() < 0.15:
        inks = {face: colour(rng, (0.7, 1), (0.1, 0.7)) for face in PIPS}
    swirl = body
    if not white and rng.random() < 0.3:
        swirl = body + (colour(rng) - body) * rng.uniform(0.2, 0.6)
    return Style(
        body,
        swirl,
        inks,
        radii,
        spread=rng.uniform(max(0.4, radius * 2.1), 0.62),
        waist=min(1, rng.uniform(0.7, 1.3)),
        bevel=rng.uniform(0.04, 0.4),
        ball=rng.uniform(1.32, 1.55) if rng.random() < 0.5 else 1.8,
        clearness=rng.uniform(0.2, 0.7) if not white and rng.random() < 0.25 else 0,
        gloss=rng.uniform(0, 1.1),
        dimple=rng.uniform(0, 0.9) * (rng.random() < 0.8),
    )


def _body_and_ink(rng: Generator) -> tuple[Floats, Floats]:
    kind = rng.random()
    white, black = colour(rng, (0, 0.15), (0.75, 1)), colour(rng, (0, 0.5), (0.02, 0.2))
    if kind < 0.36:
        return colour(rng, (0, 0.25), (0.82, 1), (0.05, 0.18)), black
    if kind < 0.46:
        return black, white
    if kind < 0.53:
        return black, colour(rng, (0.6, 1), (0.45, 1))
    body = colour(rng, (0.35, 1), (0.25, 1), (-0.04, 0.04) if kind < 0.63 else (0, 1))
    while True:
        ink = [white, white, black, colour(rng, (0.4, 1))][rng.integers(4)]
        if abs((ink - body) @ LUMA) > 0.2:
            return body, ink


def any_faces(rng: Generator, top: int) -> list[int]:
    """The numbers facing +x, +y, +z, -x, -y and -z."""
    east = rng.choice([n for n in PIPS if n not in (top, 7 - top)])
    north = rng.choice([n for n in PIPS if n not in (top, 7 - top, east, 7 - east)])
    return [east, north, top, 7 - east, 7 - north, 7 - top]


def pip_centres(style: Style, number: int, mirrored: bool) -> Floats:
    flat_radius = np.sqrt(style.ball**2 - 1)
    spread = min(style.spread, (flat_radius - style.radii[number]) / 1.35)
    spread = max(spread, style.radii[6] * 2.05)
    across = spread * (style.waist if number == 6 else 1)
    return floats(PIPS[number]) * (-across if mirrored else across, spread)


def trace(
    rng: Generator,
    style: Style,
    faces: list[int],
    mirrored: bool,
    eye: Floats,
    rays: Floats,
    light: Light,
    behind: Floats,
) -> tuple[Floats, NDArray[np.bool_]]:
    """Colour (3, n) and cover (n) for unit `rays` (3, n), all in the die's own frame."""
    point, hit = _meet(style, eye, rays)
    picture = behind.copy()
    point, rays = point[:, hit], rays[:, hit]
    chart = _chart(style, faces, mirrored)
    face, (inked, slope_u, slope_v) = _look_up(chart, point)
    normal = _normal(style, point)
    each = np.arange(len(face))
    normal[(face + 1) % 3, each] -= slope_u * inked * style.dimple
    normal[(face + 2) % 3, each] -= slope_v * inked * style.dimple
    normal /= _length(normal)
    inks = np.stack([style.inks[number] for number in faces], axis=1)[:, face]
    body = _marble(rng, style, point)
    if style.clearness:
        body = _see_through(style, chart, body, point, rays, normal, behind[:, hit])
    lit = light.ambient * (0.72 + 0.28 * normal[2]) + light.power * (light.towards @ normal).clip(0)
    shine = _shine(rng, light, point, rays, normal) * style.gloss
    picture[:, hit] = (body + (inks - body) * inked) * lit * (1 - shine.clip(0, 1) / 2) + shine
    return picture, hit


def _length(vectors: Floats) -> Floats:
    return np.sqrt((vectors * vectors).sum(0)) + 1e-6


def _meet(style: Style, eye: Floats, rays: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Starts on the sharp cube, then marches in to the rounded one."""
    eye = eye[:, None]
    entry = ((-np.sign(rays) - eye) / (rays + 1e-9)).max(0)
    point = eye + rays * entry
    for _ in range(6):
        edges = _length((np.abs(point) - (1 - style.bevel)).clip(0)) - style.bevel
        gap = np.maximum(edges, _length(point) - style.ball).clip(None, 2)
        point += rays * gap
    return point, gap < 0.025


def _normal(style: Style, point: Floats) -> Floats:
    edges = (np.abs(point) - (1 - style.bevel)).clip(0) * np.sign(point)
    reach = _length(point)
    on_ball = ((reach - style.ball) * 20 + 1.2).clip(0, 1)
    return edges / _length(edges) * (1 - on_ball) + point / reach * on_ball


def _chart(style: Style, faces: list[int], mirrored: bool) -> Floats:
    """For each face and place: how much ink is there, and which way its dimple slopes."""
    steps = np.linspace(-1, 1, _CHART, dtype=np.float32)
    places = steps[:, None] + 1j * steps[None]
    chart = np.empty((3, 6, _CHART, _CHART), np.float32)
    for face, number in enumerate(faces):
        centres = pip_centres(style, number, mirrored) @ np.array([1, 1j], np.complex64)
        nearest = np.abs(places - centres[:, None, None].astype(np.complex64)).argmin(0)
        away = (places - centres[nearest]) / style.radii[number]
        chart[:, face] = ((1 - np.abs(away)) * 5 + 0.5).clip(0, 1), away.real, away.imag
    return chart


def _look_up(chart: Floats, point: Floats) -> tuple[NDArray[np.intp], Floats]:
    each = np.arange(point.shape[1])
    axis = np.abs(point).argmax(0)
    face = axis + 3 * (point[axis, each] < 0)
    cell = ((point + 1) * (_CHART / 2)).astype(int).clip(0, _CHART - 1)
    return face, chart[:, face, cell[(axis + 1) % 3, each], cell[(axis + 2) % 3, each]]


def _marble(rng: Generator, style: Style, point: Floats) -> Floats:
    cells = rng.choice([3, 5, 9, 24])
    veins = cv2.normalize(noise(rng, (64, 64), (cells, cells)), None, -0.4, 1.4, cv2.NORM_MINMAX)
    row, column = ((point[:2] + point[2] * 0.5 + 1.6) * 20).astype(int).clip(0, 63)
    return style.body[:, None] + (style.swirl - style.body)[:, None] * veins[row, column].clip(0, 1)


def _see_through(
    style: Style,
    chart: Floats,
    body: Floats,
    point: Floats,
    rays: Floats,
    normal: Floats,
    behind: Floats,
) -> Floats:
    """The table and the far pips show dimly through a clear die."""
    bent = rays - normal * 0.5
    far = point + bent * ((np.sign(bent) - point) / (bent + 1e-9)).clip(0).min(0)
    face, (inked, _, _) = _look_up(chart, far)
    inside = body * (0.3 + behind) * np.where(face == 5, 1.2, 0.7)
    inside += ((body + style.inks[6][:, None] * 0.6) * 0.75 - inside) * inked * 0.7
    return body + (inside - body) * style.clearness


def _shine(rng: Generator, light: Light, point: Floats, rays: Floats, normal: Floats) -> Floats:
    """A lamp's small highlight, a window's broad one, and sometimes glare across the top."""
    mirror = rays - 2 * (rays * normal).sum(0) * normal
    lamp = np.exp((light.towards @ mirror - 1) * rng.uniform(15, 90))
    window = floats([*rng.normal(0, 1, 2), 0.6])
    broad = np.exp((window / _length(window) @ mirror - 1) * 14) * rng.uniform(0, 0.7)
    # A flat face would mirror the lamp all over, and leave nothing to read.
    flat = normal[2] > 0.995
    shine = (lamp + broad) * np.where(flat, 0.3, 1)
    if rng.random() < 0.12:
        # A lamp beside the camera leaves a spot that can pass for a pip.
        away = _length(point[:2] - rng.uniform(-1, 1, (2, 1))) / rng.uniform(0.05, 0.16)
        shine += np.exp(-away * away) * (point[2] > 0.8) * rng.uniform(0.3, 1)
    if rng.random() < 0.2:
        away = _length(point[:2] - rng.uniform(-1, 1, (2, 1))) / rng.uniform(0.3, 1.5)
        shine += np.exp(-away * away) * flat * rng.uniform(0.2, 0.8)
    return shine
