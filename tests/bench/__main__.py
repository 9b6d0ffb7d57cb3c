"""`make bench`: prints every figure beside its target, and writes them all to build/bench.json."""

import json
import os
import platform
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.bench import (
    advising,
    ageing,
    evening,
    growing,
    idling,
    latency,
    pace,
    pages,
    playing,
    starting,
    usb,
)

BUILD = Path(__file__).parents[2] / "build"
PARTS = {
    "latency": latency.measure,
    "pace": pace.measure,
    "pages": pages.measure,
    "evening": evening.measure,
    "usb": usb.measure,
    "idle": idling.measure,
    "start": starting.measure,
    "ageing": ageing.measure,
    "growing": growing.measure,
    "odds": starting.measure_odds,
    "playing": playing.measure,
    "memory": playing.measure_memory,
    "advice": advising.measure,
    "tables": advising.measure_tables,
}
VERDICTS = {True: "met", False: "MISSED", None: ""}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def bench(parts):
    """Measure the box, or only these parts of it. The whole takes about an hour."""
    machine = {
        "system": f"{platform.system()} {platform.machine()}",
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "load": round(os.getloadavg()[0], 2),
    }
    click.echo(", ".join(f"{key} {value}" for key, value in machine.items()))
    click.echo(f"\n{'Figure':<56}{'Measured':>14}{'At most':>9}")
    BUILD.mkdir(exist_ok=True)
    figures = []
    with TemporaryDirectory(dir=BUILD) as scratch:  # /tmp may be in memory, where a commit costs nothing
        for part in parts or PARTS:
            for figure in PARTS[part](Path(scratch)):
                figures.append(figure)
                click.echo(row(figure))
    (BUILD / "bench.json").write_text(json.dumps(summary(figures) | {"machine": machine}, indent=2) + "\n")


def row(figure):
    value = f"{figure.value:.2f} {figure.unit}".strip()
    most = "" if figure.most is None else f"{figure.most:.3g}"
    return f"{figure.title:<56}{value:>14}{most:>9}  {VERDICTS[figure.met]:<8}{figure.detail}".rstrip()


def summary(figures):
    values = {figure.key: round(figure.value, 4) for figure in figures}
    return values | {"figures": [asdict(figure) | {"met": figure.met} for figure in figures]}


if __name__ == "__main__":
    bench()
