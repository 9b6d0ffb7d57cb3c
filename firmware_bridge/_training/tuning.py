"""Finds how sure the reader must be, and judges that on photographs which had no say in it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import cv2
import msgspec

from firmware_bridge._training.spoiling import cluttered, spoilt
from firmware_bridge.camera.commands import parse_area
from firmware_bridge.camera.labels import read_labels
from firmware_bridge.camera.measuring import Grade, calibrated, grade
from firmware_bridge.camera.photos import open_photo
from firmware_bridge.camera.reader import SURE, Reading, read_dice

LEVELS = (0.8, 0.9, 0.95, 0.98, 0.99)
COPIES = 4  # Of each photograph, spoilt and cluttered, for each calibration.
KINDS = "as taken", "spoilt", "cluttered"


class Attempt(msgspec.Struct, frozen=True):
    kind: str
    faces: tuple[int, ...]
    reading: Reading


@click.command()
@click.option("--calibrations", default=3, show_default=True, type=click.IntRange(1))
@click.argument("sets", nargs=-1, required=True, metavar="FOLDER[:AREA]...")
def tune(calibrations: int, sets: tuple[str, ...]) -> None:
    """Leave out each set in turn, and read it at the lowest level at which no other is wrong and sure."""
    cv2.setNumThreads(1)
    attempts = {each: list(_attempts(each, calibrations)) for each in sets}
    for left_out, its in attempts.items():
        others = [attempt for each in sets if each != left_out for attempt in attempts[each]]
        safe = (level for level in LEVELS if not _tally(others, level)[Grade.WRONG.value])
        _show(left_out, its, next(safe, LEVELS[-1]))
    _show("All sets, as the tray reads them", [each for its in attempts.values() for each in its], SURE)


def _attempts(folder_and_area: str, calibrations: int) -> Iterator[Attempt]:
    folder, _, edges = folder_and_area.partition(":")
    labels, chance = read_labels(Path(folder)), Random(0)
    for calibration, rig in calibrated(labels, calibrations, parse_area(edges or "0,0,100,100")):
        if rig is None:
            click.echo(f"{calibration} did not calibrate")
            continue
        for photo, faces in labels.items():
            if photo != calibration:
                picture = open_photo(photo, rig)
                yield Attempt("as taken", faces, clean := read_dice(picture, rig, sure=0))
                for _ in range(COPIES):
                    yield Attempt("spoilt", faces, read_dice(spoilt(picture, rig, chance), rig, sure=0))
                    if (messy := cluttered(picture, rig, clean, chance)) is not None:
                        yield Attempt("cluttered", faces, read_dice(messy, rig, sure=0))


def _tally(attempts: list[Attempt], level: float) -> Counter[str]:
    tally: Counter[str] = Counter()
    for attempt in attempts:
        dice = attempt.reading.undoubted
        sure = Counter(die.face for die in dice if die.chance >= level)
        tally[
            (grade(attempt.reading, attempt.faces) if sure.total() == len(dice) else Grade.UNSURE).value
        ] += 1
        tally["sure faces"] += sure.total()
        tally["wrong faces"] += (sure - Counter(attempt.faces)).total()
    return tally


def _show(title: str, attempts: list[Attempt], level: float) -> None:
    click.echo(f"{title}, at {level}")
    for kind in KINDS:
        tally = _tally([each for each in attempts if each.kind == kind], level)
        grades = ", ".join(f"{tally[each.value]} {each.value}" for each in Grade)
        click.echo(f"  {kind}: {grades}; {tally['wrong faces']} wrong of {tally['sure faces']} sure faces")


if __name__ == "__main__":
    tune()
