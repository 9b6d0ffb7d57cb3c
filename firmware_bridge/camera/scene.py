"""Compares frames coarsely, which is cheap enough to do for every one: what moved, and what is in view."""

from collections.abc import Iterable

import cv2
import numpy as np

from firmware_bridge.camera.pips import Picture
from firmware_bridge.camera.rig import Rig, shrunk

DIE = 12
"""The width of a die in a glance, in pixels."""

# Differences of logarithms: 0.7 is twice as bright, which is more than a shadow makes.
STIRRED, CHANGED, FOREIGN = 0.06, 0.3, 0.7


class Glance:
    """A small colour copy of the area, in logarithms, so that a change of exposure adds a constant."""

    def __init__(self, picture: Picture, rig: Rig) -> None:
        self._scale = DIE / rig.die_width
        width, height = (round(side * self._scale) for side in rig.view_size)
        self.small = shrunk(rig.area.cut(picture), (width, height))
        self.grey = cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY)
        self.tones = _tones(self.small)
        shades = _tones(self.grey)
        self._detail = shades - cv2.blur(shades, (5, 5))

    def moved_since(self, earlier: "Glance") -> bool:
        """Only sharp things count, so the soft shadow of a player does not keep the tray waiting."""
        return _novelty(self._detail, earlier._detail) + _novelty(earlier._detail, self._detail) > 1.5 * DIE

    def around(self, places: Iterable[complex], widths: float) -> Picture:
        """A mask of everything within some die widths of the places, which are in the reader's pixels."""
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for place in places:
            centre = round(place.real * self._scale), round(place.imag * self._scale)
            cv2.circle(mask, centre, round(widths * DIE), 1, cv2.FILLED)
        return mask.astype(bool)


class Floor:
    """The tray without dice, guessed from a glance by painting over the dice that lie in it."""

    def __init__(self, glance: Glance, dice: Iterable[complex]) -> None:
        holes = glance.around(dice, 1.0).astype(np.uint8)
        self._tones = _tones(cv2.inpaint(glance.small, holes, 3, cv2.INPAINT_TELEA))

    def covered(self, glance: Glance, by: float) -> Picture:
        """A mask of where the glance differs from the floor by more than `by`."""
        difference = glance.tones - self._tones
        difference -= np.median(difference[::4, ::4], axis=(0, 1))
        return np.asarray(abs(difference).max(axis=2) > by)


def _novelty(one: Picture, other: Picture) -> int:
    """How many values of one are like nothing within a pixel in the other, so that a camera may tremble."""
    nearby = np.ones((3, 3), np.uint8)
    beyond = cv2.max(one - cv2.dilate(other, nearby), cv2.erode(other, nearby) - one)
    return int(np.count_nonzero(beyond[2:-2, 2:-2] > STIRRED))


def _tones(small: Picture) -> Picture:
    return cv2.log(
        cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0) + 24
    )  # 24 drowns the noise in black.
