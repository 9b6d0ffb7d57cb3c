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
from firmware_bridge.camera.reader import SURE, read_dice
from firmware_bridge.camera.rig import Area, Rig

_WHOLE = Area()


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


def trials(
    labels: Labels, calibrations: int, area: Area = _WHOLE, sure: float = SURE
) -> Iterator[Trial | Path]:
    """Calibrate on photographs spread evenly through the list. One that will not calibrate comes alone."""
    cv2.setNumThreads(1)
    photos = list(labels)
    calibrations = min(calibrations, len(photos))
    for photo in (photos[turn * len(photos) // calibrations] for turn in range(calibrations)):
        rig, reading = calibrate(open_photo(photo), labels[photo], area)
        yield _trial(photo, rig, labels, sure) if reading.is_sure_of(labels[photo]) else photo


def _trial(calibration: Path, rig: Rig, labels: Labels, sure: float) -> Trial:
    trial = Trial(calibration, Counter(), Counter(), [], [])

    def judge(picture: Picture, area: Area, faces: tuple[int, ...], name: str) -> Grade:
        reading = read_dice(picture, replace(rig, area=area), sure)
        grade = Grade.UNSURE if reading.why else Grade.RIGHT if reading.faces == faces else Grade.WRONG
        if grade is not Grade.RIGHT:
            trial.misses.append(f"{name}: {reading.faces} for {faces}, {reading.why or 'WRONG AND SURE'}")
        return grade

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
