"""Measures the reader on a folder of photographs whose faces are known."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from time import process_time

import cv2
import msgspec
import numpy as np
from msgspec.structs import replace

from firmware_bridge.camera.calibration import calibrate
from firmware_bridge.camera.labels import Labels
from firmware_bridge.camera.photos import open_photo
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.reader import Reading, read_dice
from firmware_bridge.camera.rig import Area, Rig
from firmware_bridge.errors import NoDice


class Grade(Enum):
    RIGHT = "right and sure"
    UNSURE = "unsure"
    WRONG = "wrong and sure"


class Trial(msgspec.Struct, frozen=True):
    """How every other photograph was read, with one as the calibration."""

    photo: Path
    as_taken: Counter[Grade]
    altered: Counter[Grade]
    seconds: list[float]
    """The processor's time for each photograph, from the file to the faces."""
    misses: list[str]


def _shifted(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    shift = np.array([[1, 0, 0.0037 * width], [0, 1, -0.0053 * height]])
    return cv2.warpAffine(picture, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)


ALTERATIONS: dict[str, Callable[[Picture], Picture]] = {
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "upside down": lambda picture: cv2.flip(picture, 0),
    "shifted": _shifted,
    "brighter": lambda picture: cv2.convertScaleAbs(picture, alpha=1.3),
    "darker": lambda picture: cv2.convertScaleAbs(picture, alpha=0.6),
}


def _moved_with(alteration: str, area: Area) -> Area:
    """So that what lay outside it stays outside."""
    match alteration:
        case "mirrored":
            return replace(area, left=100 - area.right, right=100 - area.left)
        case "upside down":
            return replace(area, top=100 - area.bottom, bottom=100 - area.top)
        case _:
            return area


def grade(reading: Reading, faces: tuple[int, ...]) -> Grade:
    return Grade.UNSURE if reading.why else Grade.RIGHT if reading.faces == faces else Grade.WRONG


def calibrated(labels: Labels, count: int, area: Area) -> Iterator[tuple[Path, Rig | None]]:
    """Photographs spread evenly through the list, each with its rig unless that is refused."""
    photos = list(labels)
    count = min(count, len(photos))
    for photo in (photos[turn * len(photos) // count] for turn in range(count)):
        try:
            rig, reading = calibrate(open_photo(photo), labels[photo], area)
        except NoDice:
            yield photo, None
        else:
            yield photo, rig if reading.is_sure_of(labels[photo]) else None


def trials(labels: Labels, calibrations: int, area: Area) -> Iterator[Trial | Path]:
    """A photograph that will not calibrate comes alone."""
    cv2.setNumThreads(1)
    for photo, rig in calibrated(labels, calibrations, area):
        yield _trial(photo, rig, labels) if rig else photo


def _trial(calibration: Path, rig: Rig, labels: Labels) -> Trial:
    trial = Trial(calibration, Counter(), Counter(), [], [])

    def judge(picture: Picture, area: Area, faces: tuple[int, ...], name: str) -> Grade:
        reading = read_dice(picture, replace(rig, area=area))
        if (its := grade(reading, faces)) is not Grade.RIGHT:
            trial.misses.append(f"{name}: {reading.faces} for {faces}, {reading.why or 'WRONG AND SURE'}")
        return its

    for photo, faces in labels.items():
        if photo != calibration:
            start = process_time()
            picture = open_photo(photo, rig)
            trial.as_taken[judge(picture, rig.area, faces, photo.name)] += 1
            trial.seconds.append(process_time() - start)
            for name, alter in ALTERATIONS.items():
                area = _moved_with(name, rig.area)
                trial.altered[judge(alter(picture), area, faces, f"{photo.name}, {name}")] += 1
    return trial
