"""`python -m firmware_bridge._training`: renders the shots, and trains the networks. Every seed is fixed."""

import click
import cv2

from firmware_bridge._training.recipes import RECIPES, fit
from firmware_bridge._training.renderer.shots import shoot
from firmware_bridge.camera.networks import FOLDER

SHOTS = 30_000


@click.command()
@click.argument("networks", nargs=-1, type=click.Choice(list(RECIPES)))
def train(networks: tuple[str, ...]) -> None:
    """Write the camera tray's networks anew, or only these. It takes about two hours, and 3 GB of memory."""
    cv2.setNumThreads(1)
    with click.progressbar(range(SHOTS), label="Rendering") as seeds:
        shots = [shoot(seed) for seed in seeds]
    for name in networks or RECIPES:
        recipe = RECIPES[name]
        for step, loss in fit(recipe, shots, recipe.steps, FOLDER / f"{name}.onnx"):
            click.echo(f"{name}: step {step:,} of {recipe.steps:,}, loss {loss:.4f}")


if __name__ == "__main__":
    train()
