"""Finds everything in a picture that may be a die of about some size, and how likely each face is."""

from cmath import rect
from itertools import permutations
from math import pi, sqrt
from typing import TypeVar

import cv2
import numpy as np
from msgspec.structs import replace

from firmware_bridge.camera import networks
from firmware_bridge.camera.networks import ANSWERS, BLANK, NO_DIE, SPOTTED_DIE, Spot
from firmware_bridge.camera.picture import Picture, mean_width, scaled, shrunk, unscaled

FAINTEST = 0.2  # Of the spots that get a close look.
FAINT = 0.4  # A weaker one is never sure.
MOST_SPOTS, MOST_GAPS = 40, 16  # These bound the time spent on a spotted tablecloth.
APART = 0.6  # In die widths. Two spots any nearer are one die.
_BORDER = 8  # Of the spotter's pixels, so that it sees a die that the frame cuts in half.
LIKELY, CLEAR = 0.8, 0.95  # Chances of a face: enough to show where its neighbours lie, and to take a place.
SETTLED = 0.995  # An answer with this chance needs no more looks.
# For two dice so many widths apart, where others would be, with those two at 0 and 1.
_PACKED: dict[float, list[complex]] = {2: [0.5], sqrt(2): [0.5 + 0.5j], 1: [2, 1 + 1j, 1 - 1j]}

Pose = tuple[float, float]  # A turn, and a size.
# The network sees every quarter turn alike, so the turns lie between those.
_FIRST_LOOKS = (0, 1.0), (pi / 4, 1.0)
_MORE_LOOKS = tuple((n * pi / 16, size) for n, size in enumerate((1.1, 0.95, 1.05, 1) * 2))
# Further looks at pips are in harder contrast, and a little blurred, so that thin glare fades.
_HARD_TONES = (255 * np.linspace(0, 1, 256) ** 1.5).astype(np.uint8)


class Detection(Spot, frozen=True):
    chances: tuple[float, ...]
    """Of each of the face network's answers, from several looks."""

    @property
    def answer(self) -> int:
        """The likeliest, if it is a die."""
        return max((n for n in range(ANSWERS) if n != NO_DIE), key=self.chances.__getitem__)

    @property
    def face(self) -> int:
        return self.answer % NO_DIE

    @property
    def chance(self) -> float:
        return self.chances[self.answer]

    def expecting(self, numerals: float = 1, no_die: float = 1) -> "Detection":
        """Where these are so many times as common as they were in training."""
        weights = [1.0] * NO_DIE + [no_die] + [numerals] * 6
        odds = [chance * weight for chance, weight in zip(self.chances, weights, strict=True)]
        return replace(self, chances=tuple(each / sum(odds) for each in odds))


Found = TypeVar("Found", bound=Spot)


def detect(picture: Picture, die: complex) -> list[Detection]:
    """`die` is the usual size of one, across and down. Places and sizes are in the picture's pixels."""
    near, zoom = _with_dice_of(picture, die, min(die.real, die.imag, 2 * SPOTTED_DIE))
    seen = _examine(near, spot_dice(near, scaled(die, zoom)))
    # A faint die is left out for now, so that it can be found again in a gap, and then be sure.
    found = [each for each in _dice_in(seen, CLEAR) if each.strength >= FAINT]
    while len(found) < MOST_SPOTS and (hidden := _hidden_among(found, _dice_in(seen, LIKELY), near)):
        found += hidden
    return [
        replace(each, at=_unzoomed(each.at, zoom), size=unscaled(each.size, zoom))
        for each in found + _besides(found, seen)
    ]


def spot_dice(picture: Picture, die: complex) -> list[Spot]:
    """What is worth a close look."""
    far, zoom = _with_dice_of(picture, die, SPOTTED_DIE)
    bordered = cv2.copyMakeBorder(far, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_REPLICATE)
    return [
        Spot(_unzoomed(spot.at - _BORDER * (1 + 1j), zoom), unscaled(spot.size, zoom), spot.strength)
        for spot in _distinct(networks.spots(bordered, FAINTEST, MOST_SPOTS))
    ]


def _examine(picture: Picture, spots: list[Spot]) -> list[Detection]:
    """The likeliest dice first."""
    if not spots:
        return []
    chances, spots = _look(picture, spots, _FIRST_LOOKS)
    hard = cv2.LUT(cv2.GaussianBlur(picture, (0, 0), 0.6), _HARD_TONES)
    for spot, its in zip(spots, chances, strict=True):
        if _is_unsettled(spot, its):
            has_pips = BLANK < its.argmax() < NO_DIE
            its[:], _ = _look(hard if has_pips else picture, [spot], _MORE_LOOKS)
    seen = (
        Detection(spot.at, spot.size, spot.strength, tuple(its))
        for spot, its in zip(spots, chances.tolist(), strict=True)
    )
    return _distinct(sorted(seen, key=lambda each: each.chances[NO_DIE] - each.strength))


def _dice_in(seen: list[Detection], least: float) -> list[Detection]:
    return [each for each in seen if each.face != BLANK and each.chance > least]


def _hidden_among(dice: list[Detection], likely: list[Detection], picture: Picture) -> list[Detection]:
    """Hemmed in by others, a 4 is much like a spotted cloth. But what fits a gap is seldom not a die."""
    gaps = _distinct(_besides(dice, _gaps(dice + _besides(dice, likely))))[:MOST_GAPS]
    return _besides(dice, _dice_in([each.expecting(no_die=0.05) for each in _examine(picture, gaps)], CLEAR))


def _gaps(dice: list[Detection]) -> list[Spot]:
    """Dice that are packed square may show the spotter no seam. Any two of them say where others would be."""
    gaps = []
    for one, other in permutations(dice, 2):
        # The smaller is the truer, since a die seems to run on into its neighbour.
        step, size = other.at - one.at, min(one.size, other.size, key=abs)
        for apart, places in _PACKED.items():
            if abs(abs(step) / abs(size) * sqrt(2) - apart) < 0.15:
                gaps += [Spot(one.at + step * place, size, FAINT) for place in places]
    return gaps


def _besides(dice: list[Detection], spots: list[Found]) -> list[Found]:
    """Those for which the dice leave room."""
    return [spot for spot in spots if not any(_are_one(spot, die) for die in dice)]


def _look(picture: Picture, spots: list[Spot], looks: tuple[Pose, ...]) -> tuple[Picture, list[Spot]]:
    """The chances from all the looks together, and each spot moved to where its die seems to be."""
    sizes = [mean_width(spot.size) * (1 + 1j) for spot in spots]
    close_ups = [
        networks.close_up(picture, spot.at, share * size, turn)
        for spot, size in zip(spots, sizes, strict=True)
        for turn, share in looks
    ]
    scores, aims = (
        each.reshape(len(spots), len(looks), -1) for each in networks.answers(np.stack(close_ups))
    )
    odds = np.exp((scores - scores.max(axis=2, keepdims=True)).mean(axis=1), dtype=float)
    offsets = ((aims[..., 0] + 1j * aims[..., 1]) * [rect(share, turn) for turn, share in looks]).mean(axis=1)
    growths = np.exp(aims[..., 2].mean(axis=1) / 2)  # The spotter's own guess at the size is as good.
    return odds / odds.sum(axis=1, keepdims=True), [
        Spot(spot.at + complex(offset * size.real), spot.size * float(growth), spot.strength)
        for spot, size, offset, growth in zip(spots, sizes, offsets, growths, strict=True)
    ]


def _is_unsettled(spot: Spot, chances: Picture) -> bool:
    is_nothing = spot.strength < FAINT and chances[BLANK] + chances[NO_DIE] > 0.8
    return bool(chances.max() < SETTLED and not is_nothing)


def _with_dice_of(picture: Picture, die: complex, width: float) -> tuple[Picture, complex]:
    """The picture with its dice square and this wide, and the zoom across and down that made it."""
    down, across = picture.shape[:2]
    size = max(1, round(across * width / die.real)), max(1, round(down * width / die.imag))
    return shrunk(picture, size), complex(size[0] / across, size[1] / down)


def _distinct(spots: list[Found]) -> list[Found]:
    """Of two that are one die, the first."""
    kept: list[Found] = []
    for spot in spots:
        if not any(_are_one(spot, other) for other in kept):
            kept.append(spot)
    return kept


def _are_one(spot: Spot, other: Spot) -> bool:
    return abs(spot.at - other.at) <= APART * min(other.size.real, other.size.imag)


def _unzoomed(place: complex, zoom: complex) -> complex:
    """A pixel's place is its middle."""
    return unscaled(place + 0.5 + 0.5j, zoom) - 0.5 - 0.5j
