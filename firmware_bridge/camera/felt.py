"""Finds the felt that some dice lie on: as far as it goes before a wall, a tape or another colour."""

import cv2
import numpy as np

from firmware_bridge.camera.picture import Picture, shrunk
from firmware_bridge.camera.rig import Area
from firmware_bridge.camera.scene import NOISE

DIE = 12  # pixels, in the copy that is searched
LEAN = 0.2  # Of a die's width: seen from the middle, its top stands out over the wall that it lies against.
LEAST_FELT = 24  # In dice. Anything smaller is one patch of a pattern, and the whole picture is taken.
# Differences of logarithms, from the felt beside the dice:
OTHER_SHADE, OTHER_HUE = 0.8, 0.25
LEAST_EDGE = 0.04  # and from one pixel to the next


def felt_around(picture: Picture, dice: list[complex], size: complex) -> Area:
    across, down = round(picture.shape[1] * DIE / size.real), round(picture.shape[0] * DIE / size.imag)
    tones = cv2.log(cv2.GaussianBlur(shrunk(picture, (across, down)).astype(np.float32), (0, 0), 1) + NOISE)

    def within(widths: float) -> Picture:
        mask = np.zeros((down, across), np.uint8)
        for at in dice:
            cv2.circle(
                mask,
                (round(at.real * DIE / size.real), round(at.imag * DIE / size.imag)),
                round(widths * DIE),
                1,
                cv2.FILLED,
            )
        return mask.astype(bool)

    beside = within(2) & ~within(1.2)
    apart = tones - np.median(tones[beside], axis=0)
    edges = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2) / 2
    alike = (abs(apart.mean(axis=2)) < OTHER_SHADE) & (np.ptp(apart, axis=2) < OTHER_HUE)
    smooth = edges < max(LEAST_EDGE, 3 * float(np.median(edges[beside])))
    # No die gets through a gap that is narrower than this.
    open_felt = cv2.morphologyEx(
        (alike & smooth).astype(np.uint8), cv2.MORPH_OPEN, np.ones((DIE // 2 + 1,) * 2, np.uint8)
    )
    _, patches = cv2.connectedComponents(open_felt, connectivity=4)
    shares = np.bincount(patches[beside]) / beside.sum()
    felt = np.isin(patches, [patch for patch in np.flatnonzero(shares > 0.15) if patch])
    if felt.sum() < LEAST_FELT * DIE**2:
        return Area()
    left, top, width, height = cv2.boundingRect((felt | within(0.5)).astype(np.uint8))
    margin = 2 + LEAN * DIE  # an edge is two pixels thick on each side
    bounds = (
        (left - margin) / across,
        (top - margin) / down,
        (left + width + margin) / across,
        (top + height + margin) / down,
    )
    return Area(*(round(100 * min(max(each, 0), 1), 1) for each in bounds))
