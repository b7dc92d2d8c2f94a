"""The pictures that the networks learn from: made-up scenes, and Nell Byler's photographs.

The split of the photographs into two parts was fixed before any tuning.
"""

import csv
import itertools
import pickle
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import Enum
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from tqdm import trange

from pi_controller.vision.boxes import Floats, Picture
from pi_controller.vision.training.paint import floats
from pi_controller.vision.training.scenes import Scene, Truth, any_scene, empty_scene

Box: TypeAlias = tuple[int, ...]
# A die's pips, and the box around it.
Label: TypeAlias = tuple[int, Box]

SCENES = 11_000
# Public-domain and CC0 samples that come with scikit-image, for dice to lie on.
BACKDROPS = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png"),
)
# The photographs' boxes are loose: a die fills about this much of one.
SNUG = 0.85

# Photographs taken closer together than this show the same dice in the same light.
PAUSE_BETWEEN_SHOOTS = timedelta(seconds=45)
# Model-labelled, from a look at every die in the held-out part: (pips, box). One with the box of a
# published label replaces it, and the others are dice that had no label.
CORRECTIONS = {
    "IMG_20191208_112342.jpg": [(3, (297, 462, 336, 501)), (3, (254, 134, 290, 172))],
    "IMG_20191208_112353.jpg": [(3, (296, 361, 336, 401))],
    "IMG_20191209_100722.jpg": [(5, (410, 415, 456, 461))],
}


def made_up(work: Path) -> list[Scene]:
    """The scenes, drawn once and then kept in the work folder."""
    store = work / "scenes.pickle"
    if not store.exists():
        backdrops = _backdrops()
        scenes = [any_scene(np.random.default_rng(seed), backdrops) for seed in trange(SCENES)]
        with store.open("wb") as file:
            pickle.dump(scenes, file)
    with store.open("rb") as file:
        return pickle.load(file)


def diceless() -> list[Scene]:
    """Tables with only clutter on them, and the backdrops every way up."""
    rng, backdrops = np.random.default_rng(SCENES), _backdrops()
    scenes = [empty_scene(rng, backdrops) for _ in range(700)]
    for backdrop, turns in itertools.product(backdrops, range(4)):
        zoom = rng.uniform(0.6, 1.2)
        scenes.append(Scene(cv2.resize(np.rot90(backdrop, turns), None, fx=zoom, fy=zoom), []))
    return scenes


def _backdrops() -> list[Picture]:
    return [_read(str(files("skimage.data") / name)) for name in BACKDROPS]


def photographed(folder: Path) -> list[Scene]:
    return [
        Scene(_read(str(path)), [Truth(pips, _snug(box)) for pips, box in labels])
        for path, labels in labelled_photos(folder, Part.TUNING).items()
    ]


def _read(path: str) -> Picture:
    picture = cv2.imread(path)
    if picture is None:
        raise SystemExit(f"{path} is missing, or is not a picture.")
    return picture


def _snug(box: Box) -> Floats:
    corners = floats(box).reshape(2, 2)
    middle = corners.mean(0)
    return (middle + (corners - middle) * SNUG).ravel()


class Part(Enum):
    TUNING = "tuning"
    HELD_OUT = "held out"


def labelled_photos(folder: Path, part: Part) -> dict[Path, list[Label]]:
    """The labels of each photograph in one part. Every third shoot is held out whole."""
    labels = defaultdict(list)
    with (folder / "labels.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            box = tuple(int(row[edge]) for edge in ("xmin", "ymin", "xmax", "ymax"))
            labels[row["file"]].append((int(row["pips"]), box))
    return {
        folder / name: labels[name]
        for number, shoot in enumerate(_shoots(labels), start=1)
        if (number % 3 == 0) == (part is Part.HELD_OUT)
        for name in shoot
    }


def corrected(path: Path, labels: list[Label]) -> list[Label]:
    pips_in = {box: pips for pips, box in [*labels, *CORRECTIONS.get(path.name, [])]}
    return [(pips, box) for box, pips in pips_in.items()]


def _shoots(names: Iterable[str]) -> list[list[str]]:
    shoots: list[list[str]] = []
    previous = datetime.min
    for name in sorted(names):
        taken = datetime.strptime(name, "IMG_%Y%m%d_%H%M%S.jpg")
        if taken - previous > PAUSE_BETWEEN_SHOOTS:
            shoots.append([])
        shoots[-1].append(name)
        previous = taken
    return shoots
