"""A picture is an array of blue, green and red. A place in it is x + yj, so that a distance is `abs`."""

from math import sqrt
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    """Resized by halves as far as they go, which averages like INTER_AREA in a fraction of its time."""
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def in_colour(picture: Picture) -> Picture:
    return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)


def is_steady(one: Picture, other: Picture) -> bool:
    """Whether two frames agree down to the pips. A damaged frame agrees with neither of its neighbours."""
    if one.shape != other.shape:
        return False
    change = shrunk(cv2.absdiff(one, other), (max(1, one.shape[1] // 4), max(1, one.shape[0] // 4)))
    return int(np.count_nonzero(change > 60)) < 6


def mean_width(size: complex) -> float:
    """The side of a square as large."""
    return sqrt(size.real * size.imag)


def scaled(place: complex, by: complex) -> complex:
    """Across and down, each by its own factor."""
    return complex(place.real * by.real, place.imag * by.imag)


def unscaled(place: complex, by: complex) -> complex:
    return complex(place.real / by.real, place.imag / by.imag)
