"""Teaches a network by its recipe, keeping a checkpoint from which it goes on as if it had never stopped."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
import torch

from firmware_bridge._training.recipes import Lesson, Recipe
from firmware_bridge._training.renderer.shots import Shot
from firmware_bridge._training.storage import load, save

CHECKPOINT_EVERY = 500
WARM_UP = 100  # Steps.
ADAM_PACE, MUON_PACE, MOMENTUM = 3e-3, 0.012, 0.9
HAS_SHORT_FLOATS = torch.cpu.get_capabilities().get("amx_bf16", False)  # They save a third of the time.


def fit(recipe: Recipe, shots: Sequence[Shot], checkpoint: Path, output: Path) -> Iterator[tuple[int, float]]:
    """Yields the step and the mean loss at each checkpoint, and at the end writes the network as ONNX."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # The gradients of easy samples are tiny, and slow to multiply.
    network = recipe.network().to(memory_format=torch.channels_last)
    filters = [layer[0].weight for layer in network if isinstance(layer, torch.nn.Sequential)]
    others = [each for each in network.parameters() if all(each is not one for one in filters)]
    adam = torch.optim.AdamW(others, weight_decay=0.05, fused=True)
    done, momenta = 0, [torch.zeros_like(each) for each in filters]
    if checkpoint.exists():
        done, momenta, weights, adams = load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(adams)

    material, losses = [each for shot in shots for each in recipe.material(shot)], []
    for step, (lesson, pace) in islice(enumerate(_timetable(recipe), 1), done, None):
        pictures, wanted = _batch(recipe, lesson, material, step)
        with torch.autocast("cpu", enabled=HAS_SHORT_FLOATS):
            said = network(pictures)
        loss = recipe.loss(said.float(), wanted)
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = pace * ADAM_PACE
        adam.step()
        for each, momentum in zip(filters, momenta, strict=True):
            _muon_step(each.data, each.grad, momentum, pace * MUON_PACE)
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == recipe.steps:
            save((step, momenta, network.state_dict(), adam.state_dict()), checkpoint)
            yield step, fmean(losses)
            losses.clear()

    torch.onnx.export(
        network.eval(),
        (_batch(recipe, recipe.lessons[0], material, 0)[0][:1],),
        output,
        input_names=["pictures"],
        dynamic_axes={"pictures": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def _timetable(recipe: Recipe) -> Iterator[tuple[Lesson, float]]:
    """The lesson and the pace of each step."""
    for lesson in recipe.lessons:
        for step in range(lesson.steps):
            yield lesson, lesson.pace * min((step + 1) / WARM_UP, 1 - step / lesson.steps)


def _batch(recipe: Recipe, lesson: Lesson, material: Sequence[Any], step: int) -> tuple[Any, Any]:
    chance = Random(step)
    samples = [lesson.sample(material, chance) for _ in range(recipe.batch)]
    pictures, wanted = map(np.stack, zip(*samples, strict=True))
    inputs = torch.from_numpy(recipe.prepare(pictures)).contiguous(memory_format=torch.channels_last)
    return inputs, torch.from_numpy(wanted)


def _muon_step(filters: Any, gradient: Any, momentum: Any, pace: float) -> None:
    """Muon moves about as far in every direction that the gradient has, and so learns rare things sooner.

    PyTorch's own takes no convolutions, and works in a kind of float that many processors lack.
    """
    momentum.lerp_(gradient, 1 - MOMENTUM)
    way = gradient.lerp(momentum, MOMENTUM).flatten(1)
    way /= way.norm() + 1e-12
    for _ in range(4):  # Each round brings the singular values nearer to 1.
        square = way @ way.T
        way = 3.4445 * way + (2.0315 * square @ square - 4.775 * square) @ way
    # Batch normalisation makes their scale meaningless, so fixing it does the work of weight decay.
    filters *= len(filters) ** 0.5 / filters.norm()
    filters -= pace * way.view(filters.shape)
