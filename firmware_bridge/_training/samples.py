"""Cuts rendered shots into what each network is shown, with the right answers."""

from cmath import rect
from collections.abc import Sequence
from math import exp, log, pi
from random import Random

import cv2
import msgspec
import numpy as np

from firmware_bridge._training.renderer.shots import Shot
from firmware_bridge.camera.detection import spot_dice
from firmware_bridge.camera.networks import (
    BLANK,
    CELL,
    CLOSE_UP,
    CLOSE_UP_DIE,
    FISHEYE,
    NO_DIE,
    SPOTTED_DIE,
    close_up,
)
from firmware_bridge.camera.picture import Picture, mean_width, unscaled

PATCH = 80
MIRRORED = 0.2  # Of the close-ups. Few cameras mirror their picture, but numerals must not fool one.
ASTRAY, GLINTING = 0.1, 0.6
HALVED = 0.08  # By the picture's edge. Such a die must not pass for the corner of a box.
TWINNED = 0.6  # Faint glints on either side of a 1 must not make it a 3.
LEGIBLE = 2.7  # About one rendered die in five is less so.
_CELLS = np.arange(PATCH // CELL) + 1j * np.arange(PATCH // CELL)[:, None]

Sample = tuple[Picture, Picture]


class Subject(msgspec.Struct, frozen=True):
    shot: Shot
    at: complex
    width: float
    answer: int
    is_dim: bool = False  # so that any more glare would hide its face


def tidy(shot: Shot) -> list[Shot]:
    """A spotter that is taught to pass over buttons and coins passes over round dice too."""
    return [] if shot.is_littered else [shot]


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


def subjects(shot: Shot) -> list[Subject]:
    """What to show the face network, each as often as it should be seen. Needs the trained spotter."""
    side, found = len(shot.picture), []
    for die in shot.dice:
        margin = min(die.at.real, die.at.imag, side - die.at.real, side - die.at.imag) / die.width
        answer = BLANK if margin < 0.2 or not die.face else die.face + NO_DIE * die.has_numerals
        # Dice that nobody could read would teach it to see faces in anything. A few teach it to doubt.
        often = round(5 * min(1, die.legibility / LEGIBLE) ** 3) if answer else 2
        is_dim = 0 < die.legibility < LEGIBLE
        found += [Subject(shot, die.at, die.width, answer, is_dim)] * often * (margin > 0)
    # Whatever else the spotter takes for a die, at the size that it takes it for.
    for spot in spot_dice(shot.picture, shot.usual_width * (1 + 1j)):
        under = [die for die in shot.dice if abs(spot.at - die.at) < 0.45 * die.width]
        if all(die.sides != 6 for die in under):
            decoy = Subject(shot, spot.at, mean_width(spot.size), BLANK if under else NO_DIE)
            found += [decoy] * round(9 * spot.strength**2)
    return found


def face_sample(subjects: Sequence[Subject], chance: Random) -> Sample:
    """A close-up, with what it shows, where its die really is, and how wide."""
    subject = chance.choice(subjects)
    if chance.random() < ASTRAY:
        subject = _astray(subject, chance)
    # A little off, as the spotter's are, and now and then far off.
    miss = rect(min(0.3, abs(_scattered(chance.choice([0.04, 0.04, 0.04, 0.11]), chance))), _turn(chance))
    at, width = subject.at + subject.width * miss, subject.width * exp(chance.gauss(0, 0.09))
    stretch, turn = _stretch(chance, 0.15), _turn(chance)
    mirror = -1 if chance.random() < MIRRORED else 1
    size = width * complex(stretch, 1 / stretch)
    seen = _recoloured(close_up(subject.shot.picture, at, size, turn)[:, ::mirror], chance)
    if chance.random() < GLINTING and not subject.is_dim:
        seen = _lit(seen, _glare(chance))
    off = unscaled(subject.at - at, size) / rect(1, turn)
    wanted = subject.answer, mirror * off.real, off.imag, log(subject.width / width)
    return seen, np.array(wanted, np.float32)


def tricky_sample(subjects: Sequence[Subject], chance: Random) -> Sample:
    """Often one of two things that the shots seldom show, and that must not change the count."""
    subject = chance.choice(subjects)
    seen, wanted = face_sample([subject], chance)
    if wanted[0] != NO_DIE and chance.random() < HALVED:
        seen[(FISHEYE * rect(1, _turn(chance))).real > chance.uniform(-0.1, 0.15)] = 0
        wanted[0] = BLANK
    elif not subject.is_dim and chance.random() < TWINNED:
        glare = _glare(chance) * chance.uniform(0.2, 0.6)
        seen = _lit(seen, np.maximum(glare, glare[::-1, ::-1]))
    return seen, wanted


def _astray(subject: Subject, chance: Random) -> Subject:
    """A pip seen too near, or what lies beside it: a die's side, the gap between two, or the floor."""
    shot, step = subject.shot, rect(subject.width, _turn(chance))
    if chance.random() < 0.1:
        return Subject(shot, subject.at + step * chance.choice([0, 0.35]), subject.width / 4, NO_DIE)
    at = subject.at + step * chance.uniform(0.45, 1)
    is_clear = all(abs(at - die.at) > 0.45 * die.width for die in shot.dice)
    return Subject(shot, at, subject.width, NO_DIE) if is_clear else subject


def _glare(chance: Random) -> Picture:
    """More than the renderer makes, so that a pip and a glint do not add up to a numeral."""
    glare, side = np.zeros((2 * CLOSE_UP, 2 * CLOSE_UP), np.float32), 2 * CLOSE_UP_DIE
    for _ in range(chance.choice([1, 1, 2, 3])):
        if chance.random() < 0.5:  # round the face, where it begins to curve
            turns = _turn(chance) + np.linspace(0, chance.uniform(0.4, 7), 16)
            path, thickest = _scattered(0.04, chance) + chance.uniform(0.15, 0.5) * np.exp(1j * turns), 3
        else:  # on a face that is not quite flat
            middle = rect(chance.uniform(0.1, 0.45), _turn(chance))
            path, thickest = np.array([middle + _scattered(0.055, chance) for _ in range(4)]), 5
        points = (CLOSE_UP + side * np.column_stack([path.real, path.imag])).astype(np.int32)
        cv2.polylines(glare, [points], False, chance.uniform(0.2, 1), chance.randint(1, thickest))
    return cv2.GaussianBlur(glare, (0, 0), chance.uniform(1, 2))[::2, ::2, None]


def _lit(seen: Picture, glare: Picture) -> Picture:
    return np.asarray(seen + (255 - seen) * glare, np.uint8)


def _scattered(spread: float, chance: Random) -> complex:
    return complex(chance.gauss(0, spread), chance.gauss(0, spread))


def _turn(chance: Random) -> float:
    return chance.uniform(0, 2 * pi)


def _stretch(chance: Random, most: float) -> float:
    return exp(chance.uniform(-most, most) * chance.choice([0, 0.3, 1]))


def _recoloured(picture: Picture, chance: Random) -> Picture:
    """So that a shot is never seen the same way twice."""
    channels = chance.sample(range(3), 3) if chance.random() < 0.4 else [0, 1, 2]
    grey = 1 if chance.random() < 0.01 else chance.uniform(-0.2, 0.3)
    mix = ((1 - grey) * np.eye(3)[channels] + grey / 3) * exp(chance.uniform(-0.35, 0.25))
    return cv2.transform(np.ascontiguousarray(picture), mix)
