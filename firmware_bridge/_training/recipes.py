"""The shapes of the two networks, and what each is taught."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec
from torch import nn
from torch.nn import functional

from firmware_bridge._training.renderer.shots import Shot
from firmware_bridge._training.samples import Sample, face_sample, spotting_sample
from firmware_bridge.camera.networks import ANSWERS, NO_DIE, faces_input, spotter_input
from firmware_bridge.camera.picture import Picture


class Recipe(msgspec.Struct, frozen=True):
    network: Callable[[], Any]
    sample: Callable[[Sequence[Shot], Random], Sample]
    prepare: Callable[[Picture], Picture]
    loss: Callable[[Any, Any], Any]
    batch: int
    steps: int
    cycles: int = 1


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, side: int = 3) -> Any:
    convolution = nn.Conv2d(inputs, outputs, side, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _spotter() -> Any:
    answer = nn.Conv2d(24, 5, 1)
    answer.bias.data[0] = -4  # most cells hold no die
    looking = _layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 24), _layer(24, 24, dilation=2), _layer(24, 24)
    return nn.Sequential(*looking, answer)


def _faces() -> Any:
    marks = _layer(8, 32, 2, side=4), _layer(32, 32)
    layouts = _layer(32, 64, 2), _layer(64, 64), _layer(64, 96, 2), _layer(96, 96)
    return nn.Sequential(*marks, *layouts, nn.Conv2d(96, 96, 4, groups=96), nn.Conv2d(96, ANSWERS + 3, 1))


def _spotting_loss(said: Any, wanted: Any) -> Any:
    """The focal loss of "Objects as Points" (Zhou and others, 2019), and the error in place and size."""
    heat, weight, chance = wanted[:, 0], wanted[:, 5], said[:, 0].sigmoid()
    missed = -functional.logsigmoid(said[:, 0]) * (1 - chance) ** 2 * (heat == 1)
    imagined = -functional.logsigmoid(-said[:, 0]) * chance**2 * (1 - heat) ** 4
    error = (said[:, 1:] - wanted[:, 1:5]).abs()
    off = (error[:, :2].sum(1) / 2 + 2 * error[:, 2:].sum(1)) * weight
    return (missed + imagined).sum() / (heat == 1).sum().clamp(min=1) + off.sum() / weight.sum().clamp(min=1)


def _faces_loss(said: Any, wanted: Any) -> Any:
    scores, aim = said.flatten(1).split([ANSWERS, 3], dim=1)
    off = (aim - wanted[:, 1:]).abs().sum(1) * (wanted[:, 0] != NO_DIE)
    return functional.cross_entropy(scores, wanted[:, 0].long()) + 0.5 * off.mean()


RECIPES = {
    "spotter": Recipe(_spotter, spotting_sample, spotter_input, _spotting_loss, batch=16, steps=30_000),
    "faces": Recipe(_faces, face_sample, faces_input, _faces_loss, batch=64, steps=80_000, cycles=2),
}
