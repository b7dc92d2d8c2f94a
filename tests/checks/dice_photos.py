"""Scores the dice reader on sets of real photographs, set by set and face by face, and times it.

python -m tests.checks.dice_photos SET...

A die matches a label at 0.2 intersection over union. Wrong means misread or unlabelled, and the
dice that are neither right nor wrong are unsure or missed.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import cv2

from pi_controller.vision.networks import MODELS
from pi_controller.vision.photo import open_photo
from pi_controller.vision.reader import Reader
from pi_controller.vision.training.corpus import labelled_photos
from tests.vision.scoring import FACES, Score

LEAST_RIGHT, MOST_WRONG, LEAST_FOR_A_FACE, MOST_SECONDS = 0.98, 0.005, 0.93, 0.05
TIMED_SIZE = (640, 640)

ALTERATIONS = {
    "grey": lambda p: cv2.cvtColor(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
    "a third as bright": lambda p: p // 3,
    "blurred": lambda p: cv2.GaussianBlur(p, (0, 0), 1.5),
    "half as large": lambda p: cv2.resize(p, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", type=Path, nargs="+", help="folders that each have a labels.csv")
    parser.add_argument("--models", type=Path, default=MODELS, help="try other networks")
    parser.add_argument("--altered", action="store_true", help="also score spoilt copies")
    args = parser.parse_args()
    for source in args.sets:
        if not (source / "labels.csv").is_file():
            parser.error(f"{source} has no labels.csv. Name each set's own folder.")
    reader, total, photos = Reader(args.models), Score(), []
    for source in args.sets:
        labelled = labelled_photos(source)
        own = [(open_photo(path), labels) for path, labels in labelled.items()]
        score = score_photos(reader, own)
        print(f"{source.name}: {score}")
        total.update(score)
        photos += own
    print(f"All: {total}")
    faces = [face for face in FACES if total["dice", face]]
    for face in faces:
        print(f"  face {face}: {total['dice', face]} dice, {total.right_on(face):.1%} right")
    for name, alter in ALTERATIONS.items() if args.altered else ():
        print(f"  {name}: {score_photos(reader, photos, alter)}")
    seconds = [seconds_to_read(reader, photo.picture) for photo, _ in photos]
    print(
        f"CPU time at 640x640: median {statistics.median(seconds):.3f} s, most {max(seconds):.3f}"
    )
    fair = min(map(total.right_on, faces)) >= LEAST_FOR_A_FACE
    accurate = total.right >= LEAST_RIGHT and total.wrong <= MOST_WRONG
    return 0 if fair and accurate and max(seconds) <= MOST_SECONDS else 1


def score_photos(reader, photos, alter=lambda picture: picture):
    score = Score()
    for photo, labels in photos:
        altered = alter(photo.picture)
        zoom = len(altered) / len(photo.picture) / photo.reduction
        score.add(reader.read(altered), [(pips, box * zoom) for pips, box in labels])
    return score


def seconds_to_read(reader, picture):
    """The quicker of two readings, since other programs only ever add to the time."""
    picture = cv2.resize(picture, TIMED_SIZE, interpolation=cv2.INTER_AREA)
    seconds = []
    for _ in range(2):
        started = time.process_time()
        reader.read(picture)
        seconds.append(time.process_time() - started)
    return min(seconds)


if __name__ == "__main__":
    sys.exit(main())
