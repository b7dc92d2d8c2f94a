"""Overhead set-ups that are held out of training whole: each has its own tray and its own camera.

Their dice come from the same ray tracer as those in training.
"""

import cv2
import numpy as np

from pi_controller.vision.training import paint, props, scenes

SIZE = 400
_SHAPE = (SIZE, SIZE)


def stranger(rng, kind):
    """One throw, of dice 30 to 56 pixels wide."""
    furnish, camera = KINDS[kind]
    tilt, roll = np.radians(rng.uniform(0, 10)), rng.uniform(0, 2 * np.pi)
    view = scenes.Viewpoint(SIZE, rng.uniform(30, 56), tilt, rng.uniform(22, 50), roll)
    x, y = props.axes(SIZE, rng.normal(SIZE / 2, 6, 2), rng.uniform(0, np.pi))
    ground, tray = furnish(rng, x, y, SIZE * rng.uniform(0.4, 0.46))
    dice = scenes.throw(rng, view, rng.integers(2, 12), tray)
    picture, truths = scenes.draw(rng, ground, view, scenes.any_light(rng), dice)
    return scenes.Scene(camera(rng, picture, truths), truths)


def _octagon_on_tartan(rng, x, y, radius):
    cloth = paint.tinted(paint.colour(rng), np.ones_like(x))
    for _ in range(3):
        pitch, width, dye = rng.uniform(6, 16), rng.uniform(0, 0.9), paint.colour(rng)
        for way in (x, y):
            cloth = paint.mix(cloth, dye, (np.sin(way / pitch) > width) * 0.5)
    tray = props.Tray(props.polygon(x, y, 8, radius), radius * 0.08, radius * 0.05)
    baize = paint.felt(rng, _SHAPE, paint.colour(rng, (0.6, 1), (0.15, 0.5)), roughness=0.1)
    wood = paint.colour(rng, (0.4, 0.7), (0.3, 0.8), (0.05, 0.1))
    return props.put(rng, cloth, tray, baize, wood, relief=0.3), tray


def _dotted_plate(rng, x, y, radius):
    tray = props.Tray(props.circle(rng, x, y, radius), radius * 0.2, radius * 0.06)
    china = paint.colour(rng, (0, 0.15), (0.75, 0.95))
    along = (np.arctan2(y, x) * 12 / np.pi % 1 - 0.5) * radius * 0.24
    dots = (radius * 0.04 - np.hypot(along, tray.depth - tray.rim / 2)).clip(0, 1)
    border = paint.mix(china, paint.colour(rng, (0.5, 1), (0.2, 0.7)), dots)
    table = paint.felt(rng, _SHAPE, paint.any_ground(rng), roughness=0.05)
    return props.put(rng, table, tray, china, border, relief=0.2), tray


def _basket(rng, x, y, radius):
    tray = props.Tray(props.circle(rng, x, y, radius), radius * 0.07, radius * 0.1)
    coil = tray.depth / rng.uniform(2, 4)
    weave = np.sin(np.arctan2(y, x) * 18 + coil // np.pi * np.pi) * 0.15 + abs(np.sin(coil)) * 0.4
    cane = paint.tinted(paint.colour(rng, (0.3, 0.6), (0.5, 0.9), (0.07, 0.12)), 0.6 + weave)
    table = paint.felt(rng, _SHAPE, paint.any_ground(rng), roughness=0.05)
    return props.put(rng, table, tray, cane, cane * 0.8, relief=0.3), tray


def _cork_mat(rng, x, _y, _radius):
    crumbs = np.ones_like(x)
    for place in rng.integers(SIZE, size=(2500, 2)).tolist():
        radii, angle = rng.integers(1, 5, 2).tolist(), rng.uniform(0, 180)
        cv2.ellipse(crumbs, place, radii, angle, 0, 360, rng.uniform(0.5, 1.2), -1)
    return paint.tinted(paint.colour(rng, (0.35, 0.6), (0.5, 0.8), (0.06, 0.1)), crumbs), None


def _wide_angle(rng, scene, truths):
    """Barrel distortion, coloured fringes and dark corners. It moves the truths' boxes to suit."""
    middle, bulge = SIZE / 2, rng.uniform(0.04, 0.1)
    x, y = (way / middle for way in props.axes(SIZE, (middle, middle), 0))
    outward = x * x + y * y
    planes = []
    for plane, fringe in zip(cv2.split(scene), (0.996, 1, 1.004), strict=True):
        reach = (1 + bulge * outward) * fringe * middle
        places = x * reach + middle, y * reach + middle
        planes.append(cv2.remap(plane, *places, cv2.INTER_LINEAR) * (1 - outward * 0.25))
    for truth in truths:
        seen = corners = (truth.box.reshape(2, 2) - middle) / middle
        for _ in range(5):
            seen = corners / (1 + bulge * (seen * seen).sum(1, keepdims=True))
        truth.box = (seen * middle + middle).ravel()
    return paint.develop(cv2.GaussianBlur(cv2.merge(planes), (0, 0), 0.7))


def _dim_webcam(rng, scene, _truths):
    """Warm lamplight, blotches of coloured noise, and a filter that smears them."""
    lit = cv2.GaussianBlur(scene, (0, 0), 0.9) * np.float32([0.6, 0.85, 1]) * rng.uniform(0.4, 0.7)
    blotches = cv2.merge([paint.noise(rng, _SHAPE, (160, 160)) for _ in range(3)])
    return cv2.bilateralFilter(paint.develop(lit + blotches * 0.02), 5, 20, 2)


def _phone(rng, scene, _truths):
    """Shadows lifted place by place, strong colours, and WebP's smoothing."""
    lab = cv2.cvtColor(paint.develop(cv2.GaussianBlur(scene, (0, 0), 0.6)), cv2.COLOR_BGR2Lab)
    lab[..., 0] = cv2.createCLAHE(rng.uniform(1, 2.5), (4, 4)).apply(lab[..., 0].copy())
    lab[..., 1:] = (lab[..., 1:] * 1.2 - 25.6).clip(0, 255)
    _, webp = cv2.imencode(
        ".webp", cv2.cvtColor(lab, cv2.COLOR_Lab2BGR), [cv2.IMWRITE_WEBP_QUALITY, 60]
    )
    return cv2.imdecode(webp, cv2.IMREAD_COLOR)


def _raw_sensor(rng, scene, _truths):
    """A Bayer mosaic's false colours, and the bands that a flickering lamp leaves."""
    bands = 1 + np.sin(np.arange(SIZE, dtype=np.float32) / rng.uniform(6, 20)) * 0.1
    picture = paint.develop(cv2.GaussianBlur(scene, (0, 0), 0.6) * bands[:, None, None])
    mosaic = picture[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = picture[::2, ::2, 2], picture[1::2, 1::2, 0]
    return cv2.cvtColor(mosaic, cv2.COLOR_BayerBG2BGR)


KINDS = {
    "octagon on tartan, wide-angle lens": (_octagon_on_tartan, _wide_angle),
    "dotted plate, dim webcam": (_dotted_plate, _dim_webcam),
    "basket, phone": (_basket, _phone),
    "cork mat, raw sensor": (_cork_mat, _raw_sensor),
}
