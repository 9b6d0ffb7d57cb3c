"""Cuts rendered shots into what each network is shown, with the right answers."""

from cmath import rect
from collections.abc import Sequence
from math import exp, log, pi
from random import Random

import cv2
import numpy as np
from msgspec.structs import replace

from firmware_bridge._training.renderer.shots import MOST_DICE, PlacedDie, Shot
from firmware_bridge.camera.networks import (
    CELL,
    CLOSE_UP,
    CLOSE_UP_WIDTHS,
    NO_DIE,
    SPOTTED_DIE,
    close_up,
    spots,
)
from firmware_bridge.camera.picture import Picture, shrunk, unscaled

PATCH = 80
MIRRORED = 0.2  # Of the close-ups. Few cameras mirror their picture, but numerals must not fool one.
GLINTING = 0.3
_CELLS = np.arange(PATCH // CELL) + 1j * np.arange(PATCH // CELL)[:, None]

Sample = tuple[Picture, Picture]
Subject = tuple[complex, float, PlacedDie | None]  # where to look, how wide, and the die if there is one


def spotting_sample(shots: Sequence[Shot], chance: Random) -> Sample:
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


def with_decoys(shot: Shot) -> Shot:
    """Adds to its clutter what the trained spotter takes for a die, such as a lighter's hood."""
    side = round(len(shot.picture) * SPOTTED_DIE / shot.usual_width)
    found = spots(shrunk(shot.picture, (side, side)), least=0.3, most=2 * MOST_DICE)
    places = [(spot.at + 0.5 + 0.5j) * len(shot.picture) / side - 0.5 - 0.5j for spot in found]
    decoys = [at for at in places if all(abs(at - die.at) > 0.6 * die.width for die in shot.dice)]
    return replace(shot, clutter=shot.clutter + 2 * decoys[:3])


def face_sample(shots: Sequence[Shot], chance: Random) -> Sample:
    """A close-up, with what it shows, where its die really is, and how wide."""
    while not (
        subject := (_a_die if chance.random() < 0.82 else _no_die)(shot := chance.choice(shots), chance)
    ):
        pass
    at, width, die = subject
    stretch, turn = _stretch(chance, 0.15), chance.uniform(0, 2 * pi)
    mirror = -1 if chance.random() < MIRRORED else 1
    size = width * complex(stretch, 1 / stretch)
    seen = _recoloured(close_up(shot.picture, at, size, turn)[:, ::mirror], chance)
    if chance.random() < GLINTING:
        seen = _glinting(seen, chance)
    if die is None:
        return seen, np.array([NO_DIE, 0, 0, 0], np.float32)
    off = unscaled(die.at - at, size) / rect(1, turn)
    answer = NO_DIE + die.face if die.has_numerals and die.face else die.face
    return seen, np.array([answer, mirror * off.real, off.imag, log(die.width / width)], np.float32)


def _a_die(shot: Shot, chance: Random) -> Subject | None:
    """A little off, as the spotter's are, and now and then far off. Every die is as likely as any other."""
    if (number := chance.randrange(MOST_DICE)) >= len(shot.dice):
        return None
    die, error = shot.dice[number], chance.choice([0.04, 0.04, 0.04, 0.12])
    off = _scattered(error, chance)
    margin = min(die.at.real, die.at.imag, len(shot.picture) - die.at.real, len(shot.picture) - die.at.imag)
    if abs(off) > 0.3 or margin < 0.3 * die.width:
        return None
    return die.at + die.width * off, die.width * exp(chance.gauss(0, 0.09)), die


def _no_die(shot: Shot, chance: Random) -> Subject | None:
    """A pip seen too near, a die's side, the gap between two, or something on the floor."""
    kind, width = chance.random(), shot.usual_width * exp(chance.gauss(0, 0.25))
    if kind < 0.35:  # a die is often not found either, and the two must keep their shares
        return None
    if shot.dice and kind < 0.39:
        die = chance.choice(shot.dice)
        return die.at + rect(die.width * chance.choice([0, 0.35]), die.spin + pi / 4), width / 4, None
    if shot.dice and kind < 0.58:
        at = chance.choice(shot.dice).at + rect(width * chance.uniform(0.4, 1), chance.uniform(0, 2 * pi))
    elif shot.clutter and kind < 0.97:
        at = chance.choice(shot.clutter) + width * _scattered(0.07, chance)
    else:
        at = _busy_place(shot, chance)
    return (at, width, None) if all(abs(at - die.at) > 0.42 * die.width for die in shot.dice) else None


def _busy_place(shot: Shot, chance: Random) -> complex:
    """Bare floor teaches little."""
    places = [(chance.randrange(len(shot.picture)), chance.randrange(len(shot.picture))) for _ in range(4)]
    x, y = max(places, key=lambda at: np.ptp(cv2.getRectSubPix(shot.picture, (16, 16), at)[..., 1]))
    return complex(x, y)


def _glinting(seen: Picture, chance: Random) -> Picture:
    """With more glare than the renderer makes, so that a pip and a glint do not add up to a numeral."""
    glare, side = np.zeros((2 * CLOSE_UP, 2 * CLOSE_UP), np.float32), 2 * CLOSE_UP / CLOSE_UP_WIDTHS
    for _ in range(chance.choice([1, 1, 2, 3])):
        if chance.random() < 0.5:  # round the face, where it begins to curve
            start, radius = chance.uniform(0, 2 * pi), chance.uniform(0.15, 0.5)
            middle, turns = _scattered(0.04, chance), np.linspace(start, start + chance.uniform(0.4, 5), 12)
            path = middle + radius * np.exp(1j * turns)
        else:  # on a face that is not quite flat
            middle = rect(chance.uniform(0.1, 0.45), chance.uniform(0, 2 * pi))
            path = np.array([middle + _scattered(0.07, chance) for _ in range(4)])
        points = CLOSE_UP + side * np.column_stack([path.real, path.imag])
        cv2.polylines(glare, [points.astype(np.int32)], False, chance.uniform(0.2, 1), chance.randint(1, 4))
    softened = cv2.GaussianBlur(glare, (0, 0), chance.uniform(1, 2))[::2, ::2, None]
    return np.asarray(seen + (255 - seen) * softened, np.uint8)


def _scattered(spread: float, chance: Random) -> complex:
    return complex(chance.gauss(0, spread), chance.gauss(0, spread))


def _stretch(chance: Random, most: float) -> float:
    return exp(chance.uniform(-most, most) * chance.choice([0, 0.3, 1]))


def _recoloured(picture: Picture, chance: Random) -> Picture:
    """So that a shot is never seen the same way twice."""
    channels = chance.sample(range(3), 3) if chance.random() < 0.4 else [0, 1, 2]
    grey = 1 if chance.random() < 0.02 else chance.uniform(-0.2, 0.3)
    mix = ((1 - grey) * np.eye(3)[channels] + grey / 3) * exp(chance.uniform(-0.35, 0.25))
    return cv2.transform(np.ascontiguousarray(picture), mix)
