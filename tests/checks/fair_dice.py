"""Throws the dice in labelled photographs at the table, and counts how often each face is played.

python -m tests.checks.fair_dice FOLDER

A throw is the change from a photograph with one die painted out to the photograph itself.

It is shown at ten frames a second. A simulated player at ten buttons gives the number when asked,
and throws again after silence. Then 60,000 rolls are drawn from those outcomes. The published
figures come from 119 photographs.
"""

import argparse
import itertools
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from pi_controller.vision import boxes
from pi_controller.vision.photo import open_photo
from pi_controller.vision.reader import Reader
from pi_controller.vision.throws import Throws
from pi_controller.vision.training.corpus import labelled_photos
from tests.vision.staging import in_a_shadow, readings
from tests.vision.throwing import PIPS, Film, is_fair, pips_played, shares

# A person picks the die up after a second.
FRAMES = 10
# The ground that hides a die is this many times as wide, and fades out at its edge.
COVER = 1.5
SKIN = (120, 150, 200)


class Throw(NamedTuple):
    pips: int
    readings: tuple
    seconds: float | None
    told_when_lifted: bool

    @property
    def read(self):
        return self.readings[0][1] if len(self.readings) == 1 else None


class Replay:
    """A reader that knows what it will find in each picture. A blind one finds nothing."""

    def __init__(self, reader=None, *found):
        self._found = {id(picture): dice for picture, dice in found}
        self.read_at = reader.read_at if reader else lambda _picture, _place: None

    def read(self, picture):
        return self._found.get(id(picture), [])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="each labels.csv in it, or below it, is a set")
    folder, reader = parser.parse_args().folder, Reader()
    sets = {path: labelled_photos(path.parent) for path in sorted(folder.glob("**/labels.csv"))}
    faces = {pips for photos in sets.values() for dice in photos.values() for pips, _ in dice}
    if faces != set(PIPS):
        parser.error(f"{folder} needs a labels.csv, and dice that show each of one to six pips")
    every, blind, chatter = [], [], []
    for path, photos in sets.items():
        pairs = []
        for photo, labels in photos.items():
            picture = open_photo(photo).picture
            pairs += throws_of(reader, picture, labels)
            chatter += (is_spoken_of(picture, each(picture)) for each in (with_a_hand, in_a_shadow))
        seen, unseen = zip(*pairs, strict=True)
        print(f"{path.parent.name}: {summary(seen)}")
        every += seen
        blind += unseen
    print(f"All: {summary(every)}")
    played = shares_of(every, lambda throw: pips_played(throw.pips, throw.readings))
    print(f"  Played, one to six: {percent(played)}")
    print(f"  If misses were thrown again: {percent(shares_of(every, lambda throw: throw.read))}")
    print(f"With a reader that finds nothing: {summary(blind)}")
    print(f"Hands and shadows that came and went: {len(chatter)}, {sum(chatter)} spoken of")
    return 0 if is_fair(played) else 1


def throws_of(reader, picture, labels):
    """Each die's throw as the reader sees it, and as a blind one does."""
    found = reader.read(picture)
    for pips, box in labels:
        bare = painted_out(picture, box, np.float32([place for _, place in labels]))
        others = [die for die in found if boxes.nesting(box, np.float32(die.box)) < 0.5]
        replays = Replay(reader, (picture, found), (bare, others)), Replay()
        yield [throw(replay, pips, bare, picture) for replay in replays]


def throw(reader, pips, bare, picture):
    thrown, seconds = Film(Throws(reader), bare).show([picture] * FRAMES)
    # By a watcher that never saw the tray bare, which is the harder case.
    lifted, _ = Film(Throws(reader), picture).show([bare] * FRAMES)
    return Throw(pips, tuple(readings(thrown)), seconds, bool(lifted))


def is_spoken_of(picture, disturbed):
    """By the pixels alone, since the reader has seen only the photograph."""
    return bool(Film(Throws(Replay()), picture).show([disturbed] * FRAMES + [picture] * FRAMES)[0])


def with_a_hand(picture):
    rows, columns = picture.shape[:2]
    wrist, hand = (columns // 2, rows * 3 // 4), in_a_shadow(picture)
    for finger in range(4):
        tip = columns // 2 + (2 * finger - 3) * rows // 20, rows // 2
        cv2.line(hand, wrist, tip, SKIN, rows // 16)
    return cv2.line(hand, wrist, (columns // 3, rows), SKIN, rows // 4)


def painted_out(picture, box, dice):
    """With the nearby ground that fits best, so that a carpet keeps its weave."""
    middle, size = boxes.middle(box), (boxes.extent(box) * COVER).astype(int)

    def ground(at):
        return cv2.getRectSubPix(picture, size.tolist(), at.tolist()).astype(np.float32)

    cover = np.zeros(size[::-1], np.float32)
    rim = max(1, size.min() // 12)
    cover[rim:-rim, rim:-rim] = 1
    cover = cv2.blur(cover, (rim, rim))[..., None]
    own, whole = ground(middle), np.float32([0, 0, *picture.shape[1::-1]])

    def misfit(at):
        place = boxes.around(at, size)
        spoilt = boxes.nesting(place, dice).sum() + 1 - boxes.nesting(place, whole)
        return spoilt.round(2), ((ground(at) - own) ** 2 * (1 - cover)).mean()

    steps = itertools.product(np.arange(-1.5, 1.6, 0.5), repeat=2)
    best = min((middle + size * step for step in steps), key=misfit)
    patch = ground(best)
    # The light is seldom the same there.
    patch *= (own * (1 - cover)).sum((0, 1)) / (patch * (1 - cover)).sum((0, 1)).clip(1)
    left, top = middle - (size - 1) / 2
    shift = np.float32([[1, 0, left], [0, 1, top]])
    laid, weight = (
        cv2.warpAffine(each, shift, picture.shape[1::-1]) for each in (patch * cover, cover)
    )
    return (laid + picture * (1 - weight[..., None])).clip(0, 255).astype(np.uint8)


def summary(throws):
    right = sum(each.read == each.pips for each in throws)
    asked = sum(bool(each.readings) and not each.read for each in throws)
    silent = sum(not each.readings for each in throws)
    wrong = len(throws) - right - asked - silent
    lifted = sum(each.told_when_lifted for each in throws)
    seconds = statistics.median([each.seconds for each in throws if each.readings] or [0])
    return (
        f"{len(throws)} throws, {right} right, {wrong} wrong, {asked} asked for, {silent} met with "
        f"silence; a median {seconds:.1f} s after rest; {lifted} spoken of when picked up"
    )


def shares_of(throws, outcome):
    return shares({pips: [outcome(each) for each in throws if each.pips == pips] for pips in PIPS})


def percent(parts):
    return " ".join(f"{part:.1%}" for part in parts)


if __name__ == "__main__":
    sys.exit(main())
