"""Renders one die, by following a ray through each pixel to its rounded, dimpled surface."""

from random import Random

import numpy as np

from firmware_bridge._training.renderer.styles import Colour, DieStyle, Lighting
from firmware_bridge.camera.picture import Picture

BLANK = 0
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


def render_die(
    face: int, style: DieStyle, pose: Picture, width: float, lighting: Lighting, floor: Colour, chance: Random
) -> tuple[Picture, Picture]:
    """Its colours, and where it is, in a square whose middle is that of its top face.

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
    shown, offsets, axes = _nearest_pips(points, faces, style)
    from_pip = abs(offsets) / style.pip_radii[shown]
    inked = np.clip(0.5 + (1 - from_pip) * style.pip_radii[shown] * width / 2, 0, 1)
    slope = -style.dimple * inked * offsets / style.pip_radii[shown]
    every = np.arange(len(shown))
    normals[(axes + 1) % 3, every] += slope.real
    normals[(axes + 2) % 3, every] += slope.imag
    normals += style.warp * _swirl(points, 2, chance)

    body = _body(points, ray, faces, style, floor, chance)
    ink = style.inks[shown].T * (1 - style.ring * np.clip(from_pip, 0, 1) ** 4)
    lit = _light(body + inked * (ink - body), pose @ _unit(normals), style, lighting, floor)
    colours, mask = np.zeros((len(across), 3), np.float32), np.zeros(len(across), np.float32)
    colours[hit], mask[hit] = lit.T, 1
    return colours.reshape(len(steps), -1, 3), mask.reshape(len(steps), -1)


def _meet(starts: Picture, ray: Picture, style: DieStyle) -> tuple[Picture, Picture]:
    """Which rays meet the die, and where. Each goes to the sharp cube, and creeps on from there."""
    enters, leaves = ((-np.sign(ray) - starts) / ray).max(axis=0), ((np.sign(ray) - starts) / ray).min(axis=0)
    hit = np.flatnonzero(enters < leaves)
    points = starts[:, hit] + ray * enters[hit]
    for _ in range(6):
        gap = np.maximum(_length(_past_core(points, style)) - style.edge, _length(points) - style.ball)
        points += ray * 1.3 * gap
    return hit[gap < 0.03], points[:, gap < 0.03]


def _past_core(points: Picture, style: DieStyle) -> Picture:
    return np.asarray(points - np.clip(points, style.edge - 1, 1 - style.edge))


def _normals(points: Picture, style: DieStyle) -> Picture:
    on_ball = np.clip((_length(points) - style.ball) * 16 + 1, 0, 1)
    return np.asarray(_unit(_past_core(points, style)) * (1 - on_ball) + _unit(points) * on_ball)


def _faces_around(top: int, chance: Random) -> Picture:
    """For each axis, the faces at its two ends. A blank die has a top that cannot be made out."""
    side, other = chance.sample([each for each in (1, 2, 3) if each not in (top, 7 - top)], 2)
    pairs = [chance.sample([each, 7 - each], 2) for each in (side, other)]
    return np.array([*pairs, [(7 - top) % 7, top]])


def _nearest_pips(points: Picture, faces: Picture, style: DieStyle) -> tuple[Picture, Picture, Picture]:
    """The face that each point is on, its offset from the nearest pip there, and that face's axis."""
    axes, every = abs(points).argmax(axis=0), np.arange(points.shape[1])
    shown = faces[axes, (points[axes, every] > 0).astype(int)]
    layouts = _LAYOUTS * style.spread
    layouts[6] = _LAYOUTS[6].real * style.six[0] + 1j * _LAYOUTS[6].imag * style.six[1]
    offsets = (points[(axes + 1) % 3, every] + 1j * points[(axes + 2) % 3, every])[:, None] - layouts[shown]
    return shown, offsets[every, abs(offsets).argmin(axis=1)], axes


def _body(
    points: Picture, ray: Picture, faces: Picture, style: DieStyle, floor: Colour, chance: Random
) -> Picture:
    body = style.body[:, None]
    if style.marbling:
        veins = _swirl(points + 0.4 * _swirl(points, style.grain, chance), style.grain, chance).mean(axis=0)
        body = body + style.marbling * np.clip(0.4 + veins, 0, 1) * (style.vein - style.body)[:, None]
    if style.clear:  # the pips of its far faces show through
        bent = ray + np.array([[0], [0], [-0.5]], np.float32)
        beyond = points + bent * ((np.sign(bent) - points) / bent).min(axis=0)
        shown, offsets, _ = _nearest_pips(beyond, faces, style)
        ghosts = np.clip(2 - 1.6 * abs(offsets) / style.pip_radii[shown], 0, 1)
        behind = (floor * np.sqrt(style.body))[:, None] * (1 + chance.uniform(-1, 0.5) * ghosts)
        body = body + style.clear * (behind - body)
    return body


def _light(albedo: Picture, normals: Picture, style: DieStyle, lighting: Lighting, floor: Colour) -> Picture:
    shade = (
        lighting.ambient
        + (1 - lighting.ambient) * np.clip(lighting.key @ normals, 0, 1) / lighting.key[2] ** 0.5
    )
    mirrored = 2 * normals[2] * normals
    mirrored[2] -= 1
    glare = sum(strength * np.exp(sharp * (at @ mirrored - 1)) for at, sharp, strength in lighting.bulbs)
    for plane, width, strength in lighting.tubes:
        glare += strength * np.exp(-np.minimum((plane @ mirrored / width) ** 2, 30)) * (mirrored[2] > 0.3)
    # A lamp straight in a flat face would hide every pip, and no builder leaves it there.
    glare = glare - np.maximum(np.median(glare) - 0.2, 0) * (glare > 0.2)
    of_floor = floor[:, None] * (0.5 * np.clip(1 - normals[2], 0, 1) ** 2)
    return np.asarray(np.clip(albedo * shade + style.gloss * (glare + of_floor), 0, 1.2))


def _swirl(points: Picture, grain: float, chance: Random) -> Picture:
    waves = np.array([[chance.gauss(0, 1) for _ in range(4)] for _ in range(3)], np.float32)
    return np.asarray(np.sin(grain * waves[:, :3] @ points + 9 * waves[:, 3:]))


def _length(vectors: Picture) -> Picture:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)))


def _unit(vectors: Picture) -> Picture:
    return np.asarray(vectors / (_length(vectors) + 1e-6))
