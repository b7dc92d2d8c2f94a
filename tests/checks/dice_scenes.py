"""Scores the dice reader on kinds of overhead scene that were held out of training whole.

python -m tests.checks.dice_scenes
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from pi_controller.vision.networks import MODELS
from pi_controller.vision.reader import Reader
from pi_controller.vision.training.scenes import any_scene
from tests.vision.scoring import Score, score_scenes
from tests.vision.strangers import KINDS, stranger

LEAST_RIGHT, MOST_WRONG = 0.96, 0.005
UNUSED_SEED = 1_000_000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenes", type=int, default=150, help="how many of each kind")
    parser.add_argument("--models", type=Path, default=MODELS, help="try other networks")
    args = parser.parse_args()
    reader, rng, total = Reader(args.models), np.random.default_rng(UNUSED_SEED), Score()
    for kind in KINDS:
        score = score_scenes(reader, (stranger(rng, kind) for _ in range(args.scenes)))
        print(f"  {kind}: {score}")
        total.update(score)
    print(f"Held-out kinds: {total}")
    familiar = score_scenes(reader, (any_scene(rng) for _ in range(2 * args.scenes)))
    print(f"New scenes of the training's kinds, slants and clutter too: {familiar}")
    return 0 if total.right >= LEAST_RIGHT and total.wrong <= MOST_WRONG else 1


if __name__ == "__main__":
    sys.exit(main())
