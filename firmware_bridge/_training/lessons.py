"""Cuts rendered shots into what each network is shown, with the right answers."""

from cmath import rect
from collections.abc import Sequence
from math import exp, log, pi
from random import Random

import cv2
import numpy as np

from firmware_bridge._training.shots import Shot
from firmware_bridge.camera.networks import CELL, NO_DIE, SPOTTED_DIE, close_up
from firmware_bridge.camera.picture import Picture

PATCH = 80
_CELLS = np.arange(PATCH // CELL) + 1j * np.arange(PATCH // CELL)[:, None]

Lesson = tuple[Picture, Picture]


def spotting_lesson(shots: Sequence[Shot], chance: Random) -> Lesson:
    """A patch, and for each cell what the spotter should say, and how much its sizes and offsets count."""
    shot = chance.choice(shots)
    # Calibration tries every scale, and at a large one a pip must not pass for a die.
    too_near = chance.random() < 0.06
    scale = chance.uniform(3.5, 8) if too_near else exp(chance.triangular(-0.55, 0.55))
    stretch, zoom = _stretch(chance, 0.2), scale * SPOTTED_DIE / shot.usual_width
    across, down = (round(len(shot.picture) * zoom * each) for each in (stretch, 1 / stretch))
    whole = cv2.resize(
        shot.picture, (across, down), interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    )
    left, top = (chance.randint(*sorted((-8, side + 8 - PATCH))) for side in (across, down))
    shift = np.array([[1.0, 0, -left], [0, 1, -top]])
    patch = cv2.warpAffine(
        whole, shift, (PATCH, PATCH), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )

    wanted = np.zeros((6, *_CELLS.shape), np.float32)
    zoom_x, zoom_y = across / len(shot.picture), down / len(shot.picture)
    for die in () if too_near else shot.dice:
        at = (
            complex((die.at.real + 0.5) * zoom_x - 0.5 - left, (die.at.imag + 0.5) * zoom_y - 0.5 - top)
            / CELL
        )
        offsets = at - _CELLS
        heat = np.exp(-((abs(offsets) * CELL / (0.25 * die.width * zoom)) ** 2))
        heat[(abs(offsets.real) <= 0.5) & (abs(offsets.imag) <= 0.5)] = 1
        sizes = (np.full_like(heat, log(die.width * each / SPOTTED_DIE)) for each in (zoom_x, zoom_y))
        its = np.stack([heat, offsets.real, offsets.imag, *sizes, heat * (heat > 0.2)])
        np.copyto(wanted, its, where=heat > wanted[0], casting="same_kind")
    return _recoloured(patch, chance), wanted


def face_lesson(shots: Sequence[Shot], chance: Random) -> Lesson:
    """A close-up of a die, a little off as the spotter's are, or of something that is not a top face."""
    while True:
        shot = chance.choice(shots)
        die = chance.choice(shot.dice) if shot.dice else None
        if die and chance.random() < 0.9 and chance.randrange(14) < len(shot.dice):
            answer, width = die.face, die.width * exp(chance.gauss(0, 0.09))
            at = die.at + width * complex(chance.gauss(0, 0.05), chance.gauss(0, 0.05))
            if (
                0.3 * width < min(at.real, at.imag)
                and max(at.real, at.imag) < len(shot.picture) - 0.3 * width
            ):
                break
            continue
        if chance.random() < 0.75:
            continue
        answer, width = NO_DIE, shot.usual_width * exp(chance.gauss(0, 0.25))
        if die and chance.random() < 0.1:
            at, width = die.at + rect(die.width * chance.choice([0, 0.35]), die.spin + pi / 4), width / 4
            break
        beside = die and chance.random() < 0.4
        at = (
            die.at + rect(width * chance.uniform(0.4, 1), chance.uniform(0, 2 * pi))
            if die and beside
            else _busy_place(shot, chance)
        )
        if all(abs(at - each.at) > 0.42 * each.width for each in shot.dice):
            break
    stretch = _stretch(chance, 0.15)
    seen = close_up(shot.picture, at, width * complex(stretch, 1 / stretch), chance.uniform(0, 2 * pi))
    return _recoloured(seen[:, :: chance.choice([1, -1])], chance), np.array(answer)


def _busy_place(shot: Shot, chance: Random) -> complex:
    """Bare floor teaches little."""
    places = [(chance.randrange(len(shot.picture)), chance.randrange(len(shot.picture))) for _ in range(4)]
    x, y = max(places, key=lambda at: np.ptp(cv2.getRectSubPix(shot.picture, (16, 16), at)[..., 1]))
    return complex(x, y)


def _stretch(chance: Random, most: float) -> float:
    return exp(chance.uniform(-most, most) * chance.choice([0, 0.3, 1]))


def _recoloured(picture: Picture, chance: Random) -> Picture:
    """So that a shot is never seen the same way twice."""
    channels = chance.sample(range(3), 3) if chance.random() < 0.4 else [0, 1, 2]
    grey = 1 if chance.random() < 0.02 else chance.uniform(-0.2, 0.3)
    mix = ((1 - grey) * np.eye(3)[channels] + grey / 3) * exp(chance.uniform(-0.35, 0.25))
    return cv2.transform(np.ascontiguousarray(picture), mix)
