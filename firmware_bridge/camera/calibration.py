"""Learns a rig from one picture of known dice: it tries every size of die until the picture reads right."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import geometric_mean

import cv2
import numpy as np
from msgspec.structs import replace

from firmware_bridge.camera.picture import Picture, in_colour, mean_width
from firmware_bridge.camera.reader import Reading, SeenDie, read_dice
from firmware_bridge.camera.rig import Area, Rig, floor_level, rig_for
from firmware_bridge.errors import NoDice, TooDark

DARKEST = 60  # The grey level that the pips or the dice must reach.
SMALLEST_DIE = 15  # In pixels.
_SIZE_STEP = 1.7  # The spotter knows dice over a wider range than this.
_SQUARE_ENOUGH = 1.15  # A slanted camera squeezes dice by less than this, and oblong pixels by more.
_ALONE = 1.6  # In die widths, from any other die.


def calibrate(picture: Picture, faces: Sequence[int], area: Area) -> tuple[Rig, Reading]:
    """The rig that reads the picture best, and its reading. The caller checks that against `faces`."""
    wanted, trials = tuple(sorted(faces)), []
    for rig, reading in fittings(picture, area):
        trials.append((rig, reading))
        if reading.faces == wanted and not reading.why:
            break
    if not trials:
        raise NoDice(SMALLEST_DIE)
    return max(
        trials,
        key=lambda trial: (
            trial[1].is_sure_of(wanted),
            trial[1].faces == wanted,
            len(trial[1].dice) - len(trial[1].doubts),
        ),
    )


def fittings(picture: Picture, area: Area) -> Iterator[tuple[Rig, Reading]]:
    """For each size at which there are dice, the largest first, the rig that fits them and its reading."""
    picture = in_colour(picture)
    if picture.max() < DARKEST:
        raise TooDark
    height, width = picture.shape[:2]
    size = min(area.cut(picture).shape[:2]) / 4
    while size >= SMALLEST_DIE and (guess := rig_for(width, height, area, size * (1 + 1j))).is_searchable:
        size /= _SIZE_STEP
        rig, reading = guess, read_dice(picture, guess)
        for _ in range(5):
            better = _fitted(rig, reading) if reading.dice else rig
            if not better.is_searchable or abs(better.die_size / rig.die_size - 1) < 0.015:
                break
            rig, reading = better, read_dice(picture, better)
        if any(die.is_numeral for die in reading.dice):
            rig = replace(rig, has_numerals=True)
            reading = read_dice(picture, rig)
        if reading.dice:
            yield with_shades(rig, reading, picture), reading


def with_shades(rig: Rig, reading: Reading, picture: Picture) -> Rig:
    """How light the floor and a die are, by which the tray knows darkness and movement."""
    area, die = rig.area.cut(picture), reading.dice[0]
    at, size = rig.in_the_area(die.at), 0.7 * die.size
    face = cv2.getRectSubPix(area, (round(size.real), round(size.imag)), (at.real, at.imag))
    body = float(np.median(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)))
    return replace(rig, die_grey=round(body), floor_grey=round(floor_level(area)))


def _fitted(rig: Rig, reading: Reading) -> Rig:
    width = geometric_mean(mean_width(die.size) for die in reading.dice)
    stretch = sqrt(_aspect(rig, reading.dice))
    size = complex(max(width * stretch, SMALLEST_DIE), max(width / stretch, SMALLEST_DIE))
    return rig_for(rig.width, rig.height, rig.area, size)


def _aspect(rig: Rig, dice: Sequence[SeenDie]) -> float:
    """Across over down. Only a die that lies alone shows it: one in a row seems longer than it is."""
    reach = _ALONE * rig.die_width
    alone = [die for die in dice if sum(abs(die.at - other.at) < reach for other in dice) == 1]
    aspect = geometric_mean([die.size.real / die.size.imag for die in alone] or [1])
    return aspect if max(aspect, 1 / aspect) > _SQUARE_ENOUGH else 1
