"""Keeps rendered shots and checkpoints, so that a run can go on after an interruption."""

import pickle
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click
import cv2

from firmware_bridge._training.renderer.shots import Shot, shoot

ROLL = 500  # Shots to a file.


def fingerprint(*sources: Path) -> str:
    """For a name that changes with the code, so that nothing stale is ever picked up."""
    return sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()[:12]


def save(value: object, path: Path) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".new")
    draft.write_bytes(pickle.dumps(value))
    draft.replace(path)


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def rendered(count: int, folder: Path) -> list[Shot]:
    """The shots with the first so many seeds. Those that the folder lacks are rendered, on every core."""
    folder.mkdir(parents=True, exist_ok=True)
    rolls = [range(first, min(first + ROLL, count)) for first in range(0, count, ROLL)]
    files = {folder / f"shots-{seeds.start}-{seeds.stop}.pickle": seeds for seeds in rolls}
    missing = [(file, seeds) for file, seeds in files.items() if not file.exists()]
    workers = get_context("spawn")  # A forked copy would wait for ever for OpenCV's threads.
    with workers.Pool() as pool, click.progressbar(length=len(missing), label="Rendering") as progress:
        for _ in pool.imap_unordered(_render, missing):
            progress.update(1)
    return [shot for file in files for shot in load(file)]


def _render(roll: tuple[Path, range]) -> None:
    file, seeds = roll
    cv2.setNumThreads(1)
    save([shoot(seed) for seed in seeds], file)
