"""Compares frames coarsely, which is cheap enough to do for every one: what moved, and what is in view."""

from collections.abc import Iterable
from math import log

import cv2
import numpy as np

from firmware_bridge.camera.picture import Picture, shrunk
from firmware_bridge.camera.rig import Rig

DIE = 8
"""The width of a die in a thumbnail, in pixels."""

WITH_SHADOW = 1.3  # How far a die and its shadow reach from its middle, in die widths.

# Differences of logarithms: 0.7 is twice as bright, which is more than a shadow makes.
CHANGED, FOREIGN = 0.3, 0.7
NOISE = 24  # Grey levels added before taking logarithms, which drowns the noise in black.


class Thumbnail:
    """A small colour copy of the area, in logarithms, so that a change of exposure adds a constant."""

    def __init__(self, picture: Picture, rig: Rig) -> None:
        self._scale = DIE / rig.die_width
        width, height = (round(side * self._scale) for side in rig.view_size)
        self.small = shrunk(rig.area.cut(picture), (width, height))
        self.grey = cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY)
        self.tones = _tones(self.small)
        die_against_floor = abs(log((rig.die_grey + NOISE) / (rig.floor_grey + NOISE)))
        self._stir = min(max(0.12 * die_against_floor, 0.04), 0.1)
        shades = _tones(self.grey)
        self._detail = shades - cv2.blur(shades, (5, 5))

    def moved_since(self, earlier: "Thumbnail") -> bool:
        """Only sharp things count, so the soft shadow of a player does not keep the tray waiting."""
        now, then = self._detail, earlier._detail
        return _novelty(now, then, self._stir) + _novelty(then, now, self._stir) > DIE

    def around(self, places: Iterable[complex], widths: float) -> Picture:
        """A mask of everything within some die widths of the places, which are in the reader's pixels."""
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for place in places:
            centre = round(place.real * self._scale), round(place.imag * self._scale)
            cv2.circle(mask, centre, round(widths * DIE), 1, cv2.FILLED)
        return mask.astype(bool)

    def die_sized(self, mask: Picture) -> list[complex]:
        """The middles of a mask's patches that are about a die wide and long, in the reader's pixels."""
        _, _, stats, middles = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        sides = stats[1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]] / DIE
        fits = ((sides > 0.7) & (sides < 2.5)).all(axis=1)
        return [complex(*middle) / self._scale for middle in middles[1:][fits]]


class Floor:
    """The tray without its dice. What is under them is remembered from before they came, or painted in."""

    def __init__(self, thumbnail: Thumbnail, dice: list[complex], earlier: "Floor | None") -> None:
        holes = thumbnail.around(dice, WITH_SHADOW)
        self._tones: Picture = _tones(
            cv2.inpaint(thumbnail.small, holes.astype(np.uint8), 3, cv2.INPAINT_TELEA)
        )
        self._seen: Picture = ~holes
        if earlier:
            remembered = holes & earlier._seen
            self._tones[remembered] = earlier._tones[remembered] + _offset(self._tones, earlier._tones)
            self._seen |= remembered
        # Paint is a guess, so only something about as striking as the die counts as covering it.
        self._least = np.zeros(holes.shape, np.float32)
        difference = self._difference(thumbnail)
        for die in dice:
            if (face := thumbnail.around([die], 0.4)).any():
                self._least[thumbnail.around([die], WITH_SHADOW)] = 0.6 * np.median(difference[face])

    def covered(self, thumbnail: Thumbnail, by: float) -> Picture:
        """A mask of where the thumbnail differs from the floor by more than `by`."""
        return np.asarray(self._difference(thumbnail) > np.maximum(self._least, by))

    def _difference(self, thumbnail: Thumbnail) -> Picture:
        difference = thumbnail.tones - self._tones - _offset(thumbnail.tones, self._tones)
        return np.asarray(abs(difference).max(axis=2))


def _offset(tones: Picture, other: Picture) -> Picture:
    """What a change of light or exposure has added to each colour."""
    return np.asarray(np.median(tones[::4, ::4] - other[::4, ::4], axis=(0, 1)))


def _novelty(one: Picture, other: Picture, least: float) -> int:
    """How many values of one are like nothing within a pixel in the other, so that a camera may tremble."""
    nearby = np.ones((3, 3), np.uint8)
    beyond = cv2.max(one - cv2.dilate(other, nearby), cv2.erode(other, nearby) - one)
    return int(np.count_nonzero(beyond[2:-2, 2:-2] > least))


def _tones(small: Picture) -> Picture:
    return cv2.log(cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0) + NOISE)
