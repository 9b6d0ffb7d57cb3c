"""Renders one die, by following a ray through each pixel to its rounded, engraved surface."""

from cmath import rect
from math import pi
from random import Random

import numpy as np

from firmware_bridge._training.renderer.light import Lighting, length, unit
from firmware_bridge._training.renderer.styles import DieStyle
from firmware_bridge.camera.picture import Picture

BLANK = 0
REST, TOP, MARK = 1, 2, 3  # The parts of a die. MARK is the ink on its top.
_CORNERS = [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]
_DIAGONAL = _CORNERS[:2]
_PIPS: list[list[complex]] = [
    [],
    [0],
    _DIAGONAL,
    [0, *_DIAGONAL],
    _CORNERS,
    [0, *_CORNERS],
    [-1, 1, *_CORNERS],
]
_NOWHERE = 9
_LAYOUTS = np.array([[*pips, *[_NOWHERE] * (6 - len(pips))] for pips in _PIPS], np.complex64)
_NO_NUMBERS = ["", "", "", *"08AKQX+?#"]  # what the blank face of a numbered die may bear


def render_die(
    face: int, style: DieStyle, pose: Picture, width: float, lighting: Lighting, chance: Random
) -> tuple[Picture, Picture]:
    """Its colours and its parts, in a square whose middle is that of its top face.

    `pose` turns the die's own axes into the camera's.
    """
    reach = int(width * (0.78 + np.hypot(*pose[:2, 2])))
    steps = np.arange(-reach, reach + 1, dtype=np.float32) * np.float32(2 / width)
    across, down = np.tile(steps, len(steps)), np.repeat(steps, len(steps))
    starts = pose[0][:, None] * across + pose[1][:, None] * down
    starts[2] += 1
    ray = -pose[2][:, None] + np.float32(1e-5)
    hit, points = _meet(starts, ray, style)

    faces = _faces_around(face, chance)
    normals = _normals(points, style)
    shown, places, axes = _on_faces(points, faces)
    inked, slope = _marks(shown, places, style, width / 2, chance)
    rim = np.minimum(abs(slope), 1) ** 4
    slope = style.dimple * slope - style.dish * places * np.maximum(1 - abs(places / 0.85) ** 2, 0)
    every = np.arange(len(shown))
    normals[(axes + 1) % 3, every] += slope.real
    normals[(axes + 2) % 3, every] += slope.imag
    normals += style.warp * _swirl(points, 2, chance)

    body = _body(points, ray, faces, style, lighting, chance)
    ink = style.inks[shown].T * (1 - style.ring * rim)
    colours, parts = np.zeros((len(across), 3), np.float32), np.zeros(len(across), np.uint8)
    colours[hit] = lighting.shade(body + inked * (ink - body), pose @ unit(normals), style.gloss).T
    parts[hit] = np.where((axes == 2) & (abs(places) < 1), np.where(inked > 0.5, MARK, TOP), REST)
    return colours.reshape(len(steps), -1, 3), parts.reshape(len(steps), -1)


def _meet(starts: Picture, ray: Picture, style: DieStyle) -> tuple[Picture, Picture]:
    """Which rays meet the die, and where. Each goes to the sharp cube, and creeps on from there."""
    enters, leaves = ((-np.sign(ray) - starts) / ray).max(axis=0), ((np.sign(ray) - starts) / ray).min(axis=0)
    hit = np.flatnonzero(enters < leaves)
    points = starts[:, hit] + ray * enters[hit]
    for _ in range(6):
        gap = np.maximum(length(_past_core(points, style)) - style.edge, length(points) - style.ball)
        points += ray * 1.3 * gap
    return hit[gap < 0.03], points[:, gap < 0.03]


def _past_core(points: Picture, style: DieStyle) -> Picture:
    return np.asarray(points - np.clip(points, style.edge - 1, 1 - style.edge))


def _normals(points: Picture, style: DieStyle) -> Picture:
    on_ball = np.clip((length(points) - style.ball) * 16 + 1, 0, 1)
    return np.asarray(unit(_past_core(points, style)) * (1 - on_ball) + unit(points) * on_ball)


def _faces_around(top: int, chance: Random) -> Picture:
    """For each axis, the faces at its two ends. A blank die has a top that cannot be made out."""
    side, other = chance.sample([each for each in (1, 2, 3) if each not in (top, 7 - top)], 2)
    pairs = [chance.sample([each, 7 - each], 2) for each in (side, other)]
    return np.array([*pairs, [(7 - top) % 7, top]])


def _on_faces(points: Picture, faces: Picture) -> tuple[Picture, Picture, Picture]:
    """The face that each point is on, its place there, and that face's axis."""
    axes, every = abs(points).argmax(axis=0), np.arange(points.shape[1])
    shown = faces[axes, (points[axes, every] > 0).astype(int)]
    return shown, points[(axes + 1) % 3, every] + 1j * points[(axes + 2) % 3, every], axes


def _marks(
    shown: Picture, places: Picture, style: DieStyle, sharpness: float, chance: Random
) -> tuple[Picture, Picture]:
    """How much ink there is at each place, and the slope into its pip or numeral."""
    if style.numerals:
        texts = [chance.choice(_NO_NUMBERS), *"123456"]
        return style.numerals.ink(texts, shown, places / style.numeral_height)
    layouts = _LAYOUTS * style.spread
    layouts[6] = _LAYOUTS[6].real * style.six[0] + 1j * _LAYOUTS[6].imag * style.six[1]
    offsets = places[:, None] - layouts[shown]
    pips, radii = abs(offsets).argmin(axis=1), style.pip_radii[shown]
    nearest = offsets[np.arange(len(shown)), pips]
    inked = np.clip(0.5 + (radii - abs(nearest)) * sharpness, 0, 1)
    if style.is_worn:
        is_rubbed = (nearest / rect(1, chance.uniform(0, 2 * pi))).real > chance.uniform(-0.25, 0.4) * radii
        inked[is_rubbed & (pips == (chance.random() * shown).astype(int))] = 0
    return inked, -inked * nearest / radii


def _body(
    points: Picture, ray: Picture, faces: Picture, style: DieStyle, lighting: Lighting, chance: Random
) -> Picture:
    body = style.body[:, None]
    if style.marbling:
        veins = _swirl(points + 0.4 * _swirl(points, style.grain, chance), style.grain, chance).mean(axis=0)
        body = body + style.marbling * np.clip(0.4 + veins, 0, 1) * (style.vein - style.body)[:, None]
    if style.clear:  # the marks on its far faces show through
        bent = ray + np.array([[0], [0], [-0.5]], np.float32)
        beyond = points + bent * ((np.sign(bent) - points) / bent).min(axis=0)
        shown, places, _ = _on_faces(beyond, faces)
        ghosts, _ = _marks(shown, places, style, chance.uniform(5, 15), chance)
        behind = (lighting.floor * np.sqrt(style.body))[:, None] * (1 + style.ghosts * ghosts)
        body = body + style.clear * (behind - body)
    return body


def _swirl(points: Picture, grain: float, chance: Random) -> Picture:
    waves = np.array([[chance.gauss(0, 1) for _ in range(4)] for _ in range(3)], np.float32)
    return np.asarray(np.sin(grain * waves[:, :3] @ points + 9 * waves[:, 3:]))
