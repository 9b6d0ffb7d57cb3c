"""A picture is an array of blue, green and red. A place in it is x + yj, so that a distance is `abs`."""

from typing import Any, TypeAlias

import cv2
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    """Resized by halves as far as they go, which averages like INTER_AREA in a fraction of its time."""
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)
