"""Reads the dice in one picture, and says what it doubts."""

from statistics import fmean, median

import cv2
import msgspec
import numpy as np

from firmware_bridge.camera.faces import CLEAN, Face, find_faces
from firmware_bridge.camera.pips import RADIUS, Picture, Pip, find_pips
from firmware_bridge.camera.rig import Rig, floor_level

DULLEST = 0.25  # The least contrast of a pip, against those that calibration saw.


class Doubt(msgspec.Struct, frozen=True):
    why: str
    at: complex


class Reading(msgspec.Struct, frozen=True):
    dice: tuple[Face, ...]
    doubts: tuple[Doubt, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(len(die.pips) for die in self.dice))

    @property
    def why(self) -> str:
        """Why the reading is unsure, or nothing if it is sure."""
        return self.doubts[0].why if self.doubts else ""


def read_dice(picture: Picture, rig: Rig) -> Reading:
    """A reading is sure only if the faces explain every pip, and everything that looks like a die."""
    grey = rig.view(picture)
    light = min(rig.check_light(grey), 1)
    spots = find_pips(grey, DULLEST * light * abs(rig.die_grey - rig.pip_grey))
    # A die of the other shade is welcome, but a ragged spot of that shade is only a gap between pips.
    pips = _on_top([pip for pip in spots if pip.is_light == rig.has_light_pips or pip.is_whole], rig)
    dice = find_faces(grey, pips, rig.reach)
    doubts = (
        *(Doubt("die-at-edge", die.at) for die in dice if die.unseen > 0.1),
        *(Doubt("unclear-face", die.at) for die in dice if die.blots > CLEAN),
        *(Doubt("stray-pip", pip.at) for pip in pips if _is_stray(pip, dice, rig)),
        *(Doubt("unread-die", at) for at in _unread_dice(grey, dice, rig, light)),
    )
    return Reading(tuple(dice), doubts)


def _on_top(pips: list[Pip], rig: Rig) -> list[Pip]:
    """A die's side is in shade, so its pips are duller than those on top, even where they look round."""
    plain = [pip for pip in pips if pip.is_plain]
    near = 0.9 * rig.die_width

    def is_outshone(pip: Pip) -> bool:
        neighbours = (other for other in plain if abs(other.at - pip.at) < near)
        return any(it.is_light == pip.is_light and pip.contrast < 0.62 * it.contrast for it in neighbours)

    return [pip for pip in pips if not is_outshone(pip)]


def _is_stray(pip: Pip, dice: list[Face], rig: Rig) -> bool:
    # On a die, a spot of the other shade is a glint or a gap between pips.
    return pip.is_plain and not any(
        pip in die.pips or (pip.is_light != die.is_light and abs(pip.at - die.at) < 0.75 * rig.die_width)
        for die in dice
    )


def _unread_dice(grey: Picture, dice: list[Face], rig: Rig, light: float) -> list[complex]:
    """Pale things as thick as a die where none was read. Dark dice cannot be told from shadows this way."""
    if rig.has_light_pips:
        return []
    step = int(RADIUS / 2)
    small = np.ascontiguousarray(grey[::step, ::step])
    width = rig.die_width / step
    pale_dice = [fmean(pip.ground for pip in die.pips) for die in dice if not die.is_light]
    die_grey, floor_grey = median(pale_dice or [light * rig.die_grey]), floor_level(grey)
    threshold = max(0.4 * floor_grey + 0.6 * die_grey, min(1.4 * floor_grey, 0.95 * die_grey))
    pale = (small > threshold).astype(np.uint8)

    places = [(round(die.at.real / step), round(die.at.imag / step)) for die in dice]

    found = []
    for outline in cv2.findContours(pale, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        if min(across, down) < 0.4 * width:
            continue
        read = sum(cv2.pointPolygonTest(outline, place, False) >= 0 for place in places)
        is_cut_off = min(left, top, pale.shape[1] - left - across, pale.shape[0] - top - down) == 0
        if max(across, down) > 1.6 * width * (read + (1 if is_cut_off else 3)):
            continue  # The table, or the tray's rim.
        body = cv2.drawContours(
            np.zeros_like(pale), [outline if read else cv2.convexHull(outline)], 0, 1, cv2.FILLED
        )
        rim = cv2.dilate(body, np.ones((7, 7), np.uint8)) > body
        for place in places:
            cv2.circle(body, place, round(0.65 * width), 0, -1)
        _, thickness, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(body, cv2.DIST_L2, 3))
        # A die stands out from what is around it, and a bright patch of a pale table does not.
        if thickness > 0.33 * width and rim.any() and np.median(small[rim]) < 0.8 * threshold:
            found.append(step * complex(x, y))
    return found
