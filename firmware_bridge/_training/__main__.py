"""`python -m firmware_bridge._training`: renders the shots, and trains the networks. Every seed is fixed."""

from pathlib import Path

import click
import cv2

from firmware_bridge._training.fitting import fit
from firmware_bridge._training.recipes import RECIPES
from firmware_bridge._training.storage import fingerprint, rendered
from firmware_bridge.camera import networks

SHOTS = 30_000
HERE = Path(__file__).parent
RENDERER = list(HERE.glob("renderer/*.py"))
TEACHER = [HERE / f"{name}.py" for name in ("fitting", "recipes", "samples")]
TEACHER += [HERE.parent / f"camera/{name}.py" for name in ("detection", "networks", "picture")]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
def train(names: tuple[str, ...]) -> None:
    """Write the camera tray's networks anew, or only these. If it is stopped, run it again to go on."""
    cv2.setNumThreads(1)
    folder = HERE.parents[1] / "build/training" / f"{SHOTS}-{fingerprint(*RENDERER)}"
    shots = rendered(SHOTS, folder)
    for name in names or RECIPES:
        recipe, checkpoint = RECIPES[name], folder / f"{name}-{fingerprint(*TEACHER)}.pickle"
        for step, loss in fit(recipe, shots, checkpoint, networks.FOLDER / f"{name}.onnx"):
            click.echo(f"{name}: step {step:,} of {recipe.steps:,}, loss {loss:.4f}")


if __name__ == "__main__":
    train()
