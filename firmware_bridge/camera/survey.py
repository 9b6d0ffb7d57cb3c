"""Finds everything in a picture that may be a die of about some size, and how likely each face is."""

from math import pi

import cv2
import msgspec
import numpy as np

from firmware_bridge.camera import networks
from firmware_bridge.camera.networks import NO_DIE, SPOTTED_DIE, Spot
from firmware_bridge.camera.picture import Picture, scaled, shrunk, unscaled

FAINTEST = 0.1  # Of the spots that get a close look.
MOST_SPOTS = 40  # This bounds the time spent on a spotted tablecloth.
APART = 0.6  # In die widths. Two spots any nearer are one die.
_BORDER = 8  # Of the spotter's pixels, so that it sees a die that the frame cuts in half.
SETTLED = 0.995  # An answer with this chance needs no more looks.
# Each look has a turn, and a size.
_FIRST_LOOKS = (0, 1.0), (0.75 * pi, 1.0)
_MORE_LOOKS = (0.375 * pi, 0.92), (1.125 * pi, 1.08), (1.5 * pi, 0.92), (1.875 * pi, 1.08)


class Sighting(msgspec.Struct, frozen=True):
    at: complex
    size: complex
    strength: float
    chances: tuple[float, ...]
    """Of BLANK, of each face and of NO_DIE, averaged over several looks."""

    @property
    def face(self) -> int:
        """The likeliest, or BLANK."""
        return max(range(NO_DIE), key=self.chances.__getitem__)


def survey(picture: Picture, die: complex) -> list[Sighting]:
    """`die` is the usual size of one, across and down. Places and sizes are in the picture's pixels."""
    near, zoom = _with_dice_of(picture, die, min(die.real, die.imag, 2 * SPOTTED_DIE))
    far, far_zoom = _with_dice_of(near, scaled(die, zoom), SPOTTED_DIE)
    bordered = cv2.copyMakeBorder(far, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_REPLICATE)
    spots = [
        Spot(_unzoomed(spot.at - _BORDER * (1 + 1j), far_zoom), unscaled(spot.size, far_zoom), spot.strength)
        for spot in _distinct(networks.spots(bordered, FAINTEST, MOST_SPOTS))
    ]
    if not spots:
        return []
    chances = _look(near, spots, _FIRST_LOOKS)
    if unsettled := np.flatnonzero(chances.max(axis=1) < SETTLED).tolist():
        chances[unsettled] = (
            chances[unsettled] + 2 * _look(near, [spots[n] for n in unsettled], _MORE_LOOKS)
        ) / 3
    return [
        Sighting(_unzoomed(spot.at, zoom), unscaled(spot.size, zoom), spot.strength, tuple(its))
        for spot, its in zip(spots, chances.tolist(), strict=True)
    ]


def _look(picture: Picture, spots: list[Spot], looks: tuple[tuple[float, float], ...]) -> Picture:
    close_ups = [
        networks.close_up(picture, spot.at, share * (spot.size.real + spot.size.imag) * (0.5 + 0.5j), turn)
        for spot in spots
        for turn, share in looks
    ]
    return np.asarray(networks.answers(np.stack(close_ups)).reshape(len(spots), len(looks), -1).mean(axis=1))


def _with_dice_of(picture: Picture, die: complex, width: float) -> tuple[Picture, complex]:
    """The picture with its dice square and this wide, and the zoom across and down that made it."""
    down, across = picture.shape[:2]
    size = max(1, round(across * width / die.real)), max(1, round(down * width / die.imag))
    return shrunk(picture, size), complex(size[0] / across, size[1] / down)


def _distinct(spots: list[Spot]) -> list[Spot]:
    kept: list[Spot] = []
    for spot in spots:
        if all(abs(spot.at - other.at) > APART * min(other.size.real, other.size.imag) for other in kept):
            kept.append(spot)
    return kept


def _unzoomed(place: complex, zoom: complex) -> complex:
    """A pixel's place is its middle."""
    return unscaled(place + 0.5 + 0.5j, zoom) - 0.5 - 0.5j
