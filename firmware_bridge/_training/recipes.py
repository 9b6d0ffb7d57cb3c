"""The shapes of the two networks, and what each is taught."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec
import torch
from torch import nn
from torch.nn import functional

from firmware_bridge._training.renderer.shots import Shot
from firmware_bridge._training.samples import (
    Sample,
    face_sample,
    spotting_sample,
    subjects,
    tidy,
    tricky_sample,
)
from firmware_bridge.camera.networks import ANSWERS, NO_DIE, faces_input, spotter_input
from firmware_bridge.camera.picture import Picture


class Lesson(msgspec.Struct, frozen=True):
    sample: Callable[[Sequence[Any], Random], Sample]
    steps: int
    pace: float = 1  # At its start. It falls steadily to nothing.


class Recipe(msgspec.Struct, frozen=True):
    network: Callable[[], Any]
    material: Callable[[Shot], Sequence[Any]]
    prepare: Callable[[Picture], Picture]
    loss: Callable[[Any, Any], Any]
    batch: int
    lessons: list[Lesson]

    @property
    def steps(self) -> int:
        return sum(lesson.steps for lesson in self.lessons)


class _FourWays(nn.Conv2d):  # type: ignore[misc]
    """Uses each filter at every quarter turn, so that what it learns of one die holds for four."""

    def __init__(self, inputs: int, outputs: int, side: int, is_first: bool = False, **options: int) -> None:
        super().__init__(inputs, outputs // 4, side, bias=False, **options)
        shift = 0 if is_first else inputs // 4  # Later inputs come in four turns too, which change places.
        order = torch.arange(self.weight.numel()).view(self.weight.shape)
        self.turned = torch.cat([order.roll(turn * shift, 1).rot90(turn, (2, 3)) for turn in range(4)])

    def forward(self, planes: Any) -> Any:
        filters = self.weight.flatten().index_select(0, self.turned.flatten()).view_as(self.turned)
        return self._conv_forward(planes, filters, None)


def _layer(inputs: int, outputs: int, side: int = 3, padding: int = 1, **options: Any) -> Any:
    filters = _FourWays(inputs, outputs, side, padding=padding, **options)
    return nn.Sequential(filters, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _spotter() -> Any:
    answer = nn.Conv2d(32, 5, 1)
    answer.bias.data[0] = -4  # most cells hold no die
    halving = _layer(3, 16, stride=2, is_first=True), _layer(16, 32, stride=2)
    looking = _layer(32, 32), _layer(32, 32, padding=2, dilation=2), _layer(32, 32)
    return nn.Sequential(*halving, *looking, answer)


def _faces() -> Any:
    marks = _layer(8, 32, 4, stride=2, is_first=True), _layer(32, 64, 4, stride=2), _layer(64, 64)
    layouts = _layer(64, 96, 4, stride=2), _layer(96, 96), _layer(96, 96), _layer(96, 128, 4, padding=0)
    return nn.Sequential(*marks, *layouts, nn.Conv2d(128, ANSWERS + 3, 1))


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


_SPOTTING = [Lesson(spotting_sample, 20_000)]
_READING = [Lesson(face_sample, 75_000), Lesson(tricky_sample, 12_000, 0.12)]
RECIPES = {
    "spotter": Recipe(_spotter, tidy, spotter_input, _spotting_loss, 16, _SPOTTING),
    "faces": Recipe(_faces, subjects, faces_input, _faces_loss, 64, _READING),
}
