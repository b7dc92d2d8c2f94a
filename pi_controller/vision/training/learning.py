"""What training the two networks has in common."""

import copy
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import trange

from pi_controller.vision.boxes import Floats, Picture


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal for each layer's filters (Jordan and others, 2024).

    PyTorch's own takes no convolutions, and works in bfloat16, which most CPUs are slow at.
    """

    def __init__(self, filters: list[Tensor], rate: float, decay: float) -> None:
        super().__init__(filters, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            push = weights.grad.lerp(momentum.lerp_(weights.grad, 0.1), 0.9)
            # Channels are last in memory, so these are views and not copies.
            rows, push = (t.permute(0, 2, 3, 1).flatten(1) for t in (weights, push))
            rows.mul_(1 - group["lr"] * group["decay"]).sub_(_orthogonal(push), alpha=group["lr"])


def _orthogonal(rows: Tensor) -> Tensor:
    """Newton-Schulz steps, on the small square matrix in place of the wide one."""
    rows = rows / (rows.norm() + 1e-7)
    gram, whitener = rows @ rows.T, torch.eye(len(rows))
    for _ in range(4):
        change = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        change.diagonal().add_(3.4445)
        gram, whitener = change @ gram @ change, change @ whitener
    return whitener @ rows


def fit(network: nn.Module, next_loss: Callable[[], Tensor], steps: int, rate: float) -> None:
    network.to(memory_format=torch.channels_last).train()
    filters: list[Tensor] = []
    others: list[Tensor] = []
    for weights in network.parameters():
        (filters if weights.shape[2:] > (1, 1) else others).append(weights)
    optimisers = (
        Muon(filters, rate, decay=0.03),
        torch.optim.AdamW(others, rate / 3, weight_decay=0.01, fused=True),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda n: min((n + 1) / 50, 1 - n / steps))
        for each in optimisers
    ]
    progress, recent = trange(steps, mininterval=5), 0
    for step in progress:
        loss = next_loss()
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        for each in (*optimisers, *schedules):
            each.step()
        recent += (loss.item() - recent) / min(step + 1, 100)
        progress.set_postfix(loss=recent, refresh=False)


def as_tensor(batch: Floats) -> Tensor:
    return torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)


def export(network: nn.Module, path: Path) -> None:
    """Opset 11, and nothing but convolutions and sums, which OpenCV 4.6 can load."""
    path.parent.mkdir(exist_ok=True)
    free = {0: "batch", 2: "rows", 3: "columns"}
    torch.onnx.export(
        copy.deepcopy(network).eval(),
        torch.zeros(1, 3, 48, 48),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=11,
        dynamo=False,
    )


def recolour(rng: Generator, picture: Picture) -> Picture:
    """Another camera: its exposure, contrast and colour, or none."""
    keep = 0 if rng.random() < 0.2 else rng.uniform(0.6, 1.3)
    grey = rng.dirichlet([3, 12, 7])
    mixer = np.eye(3) * keep + grey * (1 - keep)
    if rng.random() < 0.3:
        mixer = mixer[rng.permutation(3)]
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.28))
    gain = rng.uniform(0.3, 0.8) if rng.random() < 0.15 else rng.uniform(0.8, 1.25)
    curve = (levels * gain + rng.exponential(0.03)).clip(0, 1) * 255
    return cv2.LUT(cv2.transform(picture, mixer), curve.astype(np.uint8))


def crop_tightly(rng: Generator, picture: Picture, box: Floats) -> Picture:
    """Greys out all but the box and a little more, as if the picture ended there."""
    slack = rng.uniform(-0.02, 0.22, 4) * (box[2] - box[0]) * (-1, -1, 1, 1)
    left, top, right, bottom = np.round(box + slack).astype(int).clip(0)
    cropped = np.full_like(picture, 128)
    cropped[top:bottom, left:right] = picture[top:bottom, left:right]
    return cropped
