"""Makes the two networks in pi_controller/vision/models. docs/makers.md says what it needs.

    python -m pi_controller.vision.training PHOTOS WORK

Each stage is kept in WORK and is not done again, so a run that is cut short can be resumed.
"""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from pi_controller.vision.networks import MODELS, Finder
from pi_controller.vision.training import corpus, teach_counter, teach_finder
from pi_controller.vision.training.learning import export


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photos", type=Path, help="the labelled photographs")
    parser.add_argument("work", type=Path, help="a folder with 3 GB free")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.set_flush_denormal(True)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    scenes = [scene for scene in corpus.made_up(args.work) if scene.truths]
    photos, diceless = corpus.photographed(args.photos), corpus.diceless()
    # Networks that have seen no real die show how well the scenes alone carry over to a camera.
    unseen = args.work / "unseen"
    torch.manual_seed(0)
    finder, counter = teach_finder.untaught(), teach_counter.Network()
    _stage(0, unseen / "finder.onnx", teach_finder.from_scenes, finder, scenes)
    material = Finder(unseen), scenes, diceless
    _stage(1, unseen / "counter.onnx", teach_counter.from_scenes, counter, *material)
    _stage(2, args.work / "finder.onnx", teach_finder.from_both, finder, scenes, photos)
    material = Finder(args.work), scenes, diceless
    _stage(3, args.work / "counter.onnx", teach_counter.from_both, counter, *material, photos)
    for model in args.work.glob("*.onnx"):
        shutil.copy(model, MODELS)


def _stage(
    seed: int, path: Path, teach: Callable[..., None], network: nn.Module, *material: object
) -> None:
    """Teaches the network and exports it, or takes up the weights that an earlier run left."""
    weights = path.with_suffix(".pt")
    if weights.exists():
        network.load_state_dict(torch.load(weights))
        return
    teach(np.random.default_rng(seed), network, *material)
    export(network, path)
    torch.save(network.state_dict(), weights)


if __name__ == "__main__":
    main()
