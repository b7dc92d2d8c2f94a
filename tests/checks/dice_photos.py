"""Scores the dice reader on the held-out photographs, and times it.

python -m tests.checks.dice_photos FOLDER
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from pi_controller.vision.networks import MODELS
from pi_controller.vision.photo import open_photo
from pi_controller.vision.reader import Reader
from pi_controller.vision.training.corpus import Part, corrected, labelled_photos
from tests.vision.scoring import Score

LEAST_RIGHT, MOST_WRONG, MOST_SECONDS = 0.96, 0.01, 0.1

ALTERATIONS = {
    "grey": lambda p: cv2.cvtColor(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
    "a third as bright": lambda p: p // 3,
    "blurred": lambda p: cv2.GaussianBlur(p, (0, 0), 1),
    "four times as large": lambda p: cv2.resize(p, None, fx=4, fy=4),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="the photographs and their labels.csv")
    parser.add_argument("--tuning", action="store_true", help="score the part used in training")
    parser.add_argument("--models", type=Path, default=MODELS, help="try other networks")
    args = parser.parse_args()
    reader, part = Reader(args.models), Part.TUNING if args.tuning else Part.HELD_OUT
    labelled = labelled_photos(args.folder, part)
    pictures = {path: open_photo(path).picture for path in labelled}
    published = [(pictures[path], labels) for path, labels in labelled.items()]
    photos = [(pictures[path], corrected(path, labels)) for path, labels in labelled.items()]

    print(f"{len(photos)} photographs, {part.value}")
    print(f"Published labels: {score_photos(reader, published)}")
    score = score_photos(reader, photos)
    print(f"With model-labelled corrections: {score}")
    for name, alter in ALTERATIONS.items():
        print(f"  {name}: {score_photos(reader, photos, alter)}")
    seconds = [seconds_to_read(reader, picture) for picture, _ in photos]
    print(f"CPU time: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s")
    met = score.right >= LEAST_RIGHT and score.wrong <= MOST_WRONG and max(seconds) <= MOST_SECONDS
    return 0 if met else 1


def score_photos(reader, photos, alter=lambda picture: picture):
    score = Score()
    for picture, labels in photos:
        altered = alter(picture)
        zoom = len(altered) / len(picture)
        score.add(reader.read(altered), [(pips, np.multiply(box, zoom)) for pips, box in labels])
    return score


def seconds_to_read(reader, picture):
    started = time.process_time()
    reader.read(picture)
    return time.process_time() - started


if __name__ == "__main__":
    sys.exit(main())
