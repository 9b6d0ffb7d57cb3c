"""Learns a rig from one picture of known dice: it tries every size of pip until the picture reads right."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, median

from msgspec.structs import replace

from firmware_bridge.camera.faces import Face, distances_to_edge
from firmware_bridge.camera.pips import RADIUS, Picture, Pip, find_pips
from firmware_bridge.camera.reader import Reading, read_dice
from firmware_bridge.camera.rig import Area, Rig, floor_level
from firmware_bridge.trouble import TooDark, Trouble

DARKEST = 60  # The grey level that the pips or the dice must reach.
SMALLEST_PIP = 5.0
SPACINGS = (2.5, 3.2, 4.1)  # With the reader's tolerance, these cover 1.8 to 5.4.


def calibrate(picture: Picture, faces: Sequence[int], area: Area) -> tuple[Rig, Reading]:
    """The rig that reads the picture best, and its reading. The caller checks that against `faces`."""
    if picture.max() < DARKEST:
        raise TooDark
    wanted = tuple(sorted(faces))
    trials = []
    for rig in _guesses(picture, area, sum(faces)):
        reading = read_dice(picture, rig)
        for _ in range(2):
            if reading.dice and _is_possible(better := _fitted_to_dice(rig, reading.dice, picture)):
                rig, reading = better, read_dice(picture, better)
        if reading.dice:
            trials.append((rig, reading))
    if not trials:
        raise Trouble("no-dice", f"no dice were found. Pips must be sharp, and {SMALLEST_PIP:g} pixels wide")

    def merit(trial: tuple[Rig, Reading]) -> tuple[bool, float]:
        reading = trial[1]
        ink = sum(_plainness(pip) for die in reading.dice for pip in die.pips)
        return reading.faces == wanted, ink / (1 + 0.2 * len(reading.doubts))

    return max(trials, key=merit)


def _guesses(picture: Picture, area: Area, pip_count: int) -> Iterator[Rig]:
    height, width = picture.shape[:2]
    size = SMALLEST_PIP
    while size < min(width, height) / 6:
        rig = Rig(width, height, area, size, size, SPACINGS[0], pip_grey=0, die_grey=0, floor_grey=0)
        size *= 1.3
        if not rig.is_searchable:
            continue
        grey = rig.view(picture)
        rig = replace(rig, floor_grey=round(floor_level(grey)))
        pips = sorted(find_pips(grey), key=_plainness, reverse=True)
        if pips := [pip for pip in pips if pip.is_whole][:pip_count]:
            guesses = (replace(_fitted_to_pips(rig, pips), spacing=spacing) for spacing in SPACINGS)
            yield from filter(_is_possible, guesses)


def _is_possible(rig: Rig) -> bool:
    return rig.is_searchable and min(rig.pip_width, rig.pip_height) >= 3 and 1.5 <= rig.spacing <= 8


def _plainness(pip: Pip) -> float:
    return pip.contrast * pip.outline**2 * (1 - abs(pip.stretch))


def _fitted_to_pips(rig: Rig, pips: list[Pip]) -> Rig:
    scale = median(pip.radius for pip in pips) / RADIUS
    stretch = median(pip.stretch.real for pip in pips)
    are_light = fmean(pip.is_light for pip in pips) > 0.5
    usual = [pip for pip in pips if pip.is_light == are_light]
    return replace(
        rig,
        pip_width=round(rig.pip_width * scale * (1 + stretch), 2),
        pip_height=round(rig.pip_height * scale * (1 - stretch), 2),
        pip_grey=round(median(pip.ink for pip in usual)),
        die_grey=round(median(pip.ground for pip in usual)),
    )


def _fitted_to_dice(rig: Rig, dice: Sequence[Face], picture: Picture) -> Rig:
    fitted = _fitted_to_pips(rig, [pip for die in dice for pip in die.pips])
    growth = sqrt(fitted.pip_width * fitted.pip_height / (rig.pip_width * rig.pip_height))
    reaches = [abs(die.pips[0].at - die.pips[1].at) / 2 for die in dice if len(die.pips) > 1]
    if not reaches:  # Nothing but ones, so the width of the die has to tell.
        edges = distances_to_edge(rig.view(picture), dice[0].pips[0], 0.5, 12 * RADIUS)
        reaches = [0.3 * float(edges.reshape(2, -1).sum(axis=0).min())]  # Real dice range from 0.27 to 0.35.
    return replace(fitted, spacing=round(median(reaches) / growth / RADIUS, 2))
