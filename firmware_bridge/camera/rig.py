"""What calibration learns about a camera and its dice, and the JSON file that keeps it."""

import os
from math import ceil, floor
from pathlib import Path
from typing import Annotated

import cv2
import msgspec
import numpy as np
from msgspec import Meta

from firmware_bridge.camera.picture import Picture, shrunk, unscaled
from firmware_bridge.errors import TooDark, TrayError
from firmware_bridge.protocol import NO_CALIBRATION

RADIUS = 4.0
"""Of a pip, in the pixels of a rig's view. The places of dice are given in these."""
WIDTH = 3.0
"""Of a die, in reaches. A reach is the distance from the middle of a face to a corner pip."""
USUAL_SPACING = 3.0

DIMMEST = 0.3
MOST_FILE_BYTES = 4096
MOST_SEARCHED_PIXELS = 4_000_000

Percent = Annotated[float, Meta(ge=0, le=100)]
Side = Annotated[int, Meta(ge=1, le=20_000)]
PipSide = Annotated[float, Meta(ge=3, le=2000)]
Level = Annotated[int, Meta(ge=0, le=255)]


class Area(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The part of the picture in which dice count, in per cent from its left and top edges."""

    left: Percent = 0
    top: Percent = 0
    right: Percent = 100
    bottom: Percent = 100

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 100 and 0 <= self.top < self.bottom <= 100):
            raise ValueError("an area needs left below right and top below bottom, all from 0 to 100")

    def corners(self, picture: Picture) -> tuple[tuple[int, int], tuple[int, int]]:
        height, width = picture.shape[:2]
        return (
            (floor(width * self.left / 100), floor(height * self.top / 100)),
            (ceil(width * self.right / 100), ceil(height * self.bottom / 100)),
        )

    def cut(self, picture: Picture) -> Picture:
        (left, top), (right, bottom) = self.corners(picture)
        return picture[top:bottom, left:right]


class Focus(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    camera: str
    """Its model, as Linux names it."""
    position: Annotated[int, Meta(ge=0, le=65_535)]


class Rig(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The file gives the size of a die by way of its pips."""

    width: Side
    height: Side
    area: Area
    pip_width: PipSide
    pip_height: PipSide
    """In the camera's pixels, which need not be square."""
    spacing: Annotated[float, Meta(ge=1.5, le=8)]
    """From the middle of a face to a corner pip, in pip radii."""
    pip_grey: Level
    """Not used, but part of every saved calibration."""
    die_grey: Level
    floor_grey: Level
    focus: Focus | None = None
    has_numerals: bool = False

    @property
    def reach(self) -> float:
        """`spacing` in the pixels of `view`."""
        return self.spacing * RADIUS

    @property
    def die_width(self) -> float:
        return WIDTH * self.reach

    @property
    def die_size(self) -> complex:
        """Across and down, in the camera's pixels."""
        return WIDTH * self.spacing * complex(self.pip_width, self.pip_height) / 2

    @property
    def zoom(self) -> tuple[float, float]:
        return 2 * RADIUS / self.pip_width, 2 * RADIUS / self.pip_height

    @property
    def view_size(self) -> tuple[int, int]:
        across, down = self.zoom
        return (
            ceil(self.width * across * (self.area.right - self.area.left) / 100),
            ceil(self.height * down * (self.area.bottom - self.area.top) / 100),
        )

    @property
    def is_searchable(self) -> bool:
        width, height = self.view_size
        return width * height <= MOST_SEARCHED_PIXELS and min(width, height) >= self.die_width

    def view(self, picture: Picture) -> Picture:
        """The area in grey, scaled so that pips are round and of the usual size."""
        area = self.area.cut(picture)
        grey = area if area.ndim == 2 else cv2.cvtColor(area, cv2.COLOR_BGR2GRAY)
        return shrunk(grey, self.view_size).astype(np.float32)

    def in_the_area(self, at: complex) -> complex:
        """A place in `view`, in the camera's pixels from the area's corner."""
        return unscaled(at, complex(*self.zoom))

    def check_light(self, grey: Picture) -> float:
        """How bright the area is, where 1 is as at calibration. The floor tells, as it is always there."""
        light = (floor_level(grey) + 1) / (self.floor_grey + 1)
        if light < DIMMEST:
            raise TooDark
        return light

    def check_size(self, width: int, height: int) -> None:
        if (width, height) != (self.width, self.height):
            raise TrayError(
                "wrong-size",
                f"the picture is {width}x{height}, but the calibration is for {self.width}x{self.height}",
            )


def rig_for(width: int, height: int, area: Area, die: complex) -> Rig:
    """For dice of this size, in any light."""
    pip = 2 * die / (WIDTH * USUAL_SPACING)
    across, down = (min(max(round(side, 2), 3), 2000) for side in (pip.real, pip.imag))
    return Rig(width, height, area, across, down, USUAL_SPACING, pip_grey=0, die_grey=255, floor_grey=0)


def floor_level(grey: Picture) -> float:
    """A picture in colour will do."""
    step = max(1, min(grey.shape[:2]) // 50)
    sample = grey[::step, ::step]
    return float(np.median(sample if sample.ndim == 2 else cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY)))


def load_rig(path: Path) -> Rig:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_FILE_BYTES + 1)
        if len(raw) > MOST_FILE_BYTES:
            raise ValueError(f"it is longer than {MOST_FILE_BYTES} bytes")
        rig = msgspec.json.decode(raw.decode("utf-8-sig"), type=Rig)
        if not rig.is_searchable:
            raise ValueError("its pips are too small or too large for its area")
    except OSError as error:
        raise TrayError(NO_CALIBRATION, f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, msgspec.DecodeError) as error:
        message = f"{path} is not a calibration: {error}. Make one with `zonk tray calibrate`"
        raise TrayError("bad-calibration", message) from None
    return rig


def behind_link(path: Path) -> Path:
    """The installed box links its calibration to a folder that the tray's service may write."""
    return path.parent / path.readlink() if path.is_symlink() else path


def save_rig(rig: Rig, path: Path) -> None:
    """Whole or not at all, whenever the plug is pulled."""
    target = behind_link(path)
    draft = target.with_name(f".{target.name}.new")
    draft.unlink(missing_ok=True)
    with draft.open("xb") as file:
        file.write(msgspec.json.format(msgspec.json.encode(rig)) + b"\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(target)
