"""Renders dice of other shapes. They bear the same numerals, and must never give a face."""

from itertools import product
from random import Random

import cv2
import numpy as np

from firmware_bridge._training.renderer.lettering import lettering
from firmware_bridge._training.renderer.light import Lighting, unit
from firmware_bridge._training.renderer.styles import DieStyle
from firmware_bridge.camera.picture import Picture

_GOLDEN = (1 + 5**0.5) / 2


def _with_signs(*normals: tuple[float, float, float]) -> Picture:
    signed = [np.multiply(normal, signs) for normal in normals for signs in product((1, -1), repeat=3)]
    return unit(np.unique(signed, axis=0).T).T


def _cycled(short: float, long: float) -> list[tuple[float, float, float]]:
    return [(0, short, long), (short, long, 0), (long, 0, short)]


_AROUND = np.arange(10) * np.pi / 5
# By number of sides: the normal of each, its distance from the middle, and the height of its numeral.
# Lengths are in half the width of a cube from the same set.
_SHAPES = {
    4: (np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) / 3**0.5, 0.48, 0.6),
    8: (_with_signs((1, 1, 1)), 0.85, 0.8),
    10: (unit(np.array([np.cos(_AROUND), np.sin(_AROUND), 0.85 * np.cos(5 * _AROUND)])).T, 0.95, 0.75),
    12: (_with_signs(*_cycled(1, _GOLDEN)), 1.1, 0.75),
    20: (_with_signs((1, 1, 1), *_cycled(1 / _GOLDEN, _GOLDEN)), 1.15, 0.55),
}
SIDES = list(_SHAPES)


def render_polyhedron(
    sides: int, style: DieStyle, pose: Picture, width: float, lighting: Lighting, chance: Random
) -> tuple[Picture, Picture]:
    """As `render_die` does a cube."""
    normals, distance, height = _SHAPES[sides]
    axis = np.cross(normals[0], (0, 0, -1))
    lying = cv2.Rodrigues(unit(axis) * np.arccos(-normals[0, 2]))[0]
    normals = (normals @ (pose @ lying).T).astype(np.float32)

    steps = np.arange(-int(width), int(width) + 1, dtype=np.float32) * np.float32(2 / width)
    plane = np.array([np.tile(steps, len(steps)), np.repeat(steps, len(steps))])
    depths = (distance - normals[:, :2] @ plane) / (normals[:, 2:] + np.float32(1e-6))
    facing = normals[:, 2:] > 0
    tops = np.where(facing, depths, np.inf)
    hit = tops.min(axis=0) > np.where(facing, -np.inf, depths).max(axis=0)
    shown, points = tops[:, hit].argmin(axis=0), np.vstack([plane[:, hit], tops[:, hit].min(axis=0)])

    # Each numeral stands square to the edge that its side shares with the nearest other.
    across = unit(np.cross(normals, normals[np.argsort(normals @ normals.T)[:, -2]]).T).T
    down = np.cross(normals, across)
    places = (across[shown].T * points).sum(axis=0) + 1j * (down[shown].T * points).sum(axis=0)
    texts = [str(chance.randint(1, chance.choice([min(sides, 6), sides]))) for _ in range(sides)]
    inked, _ = (style.numerals or lettering(chance)).ink(texts, shown, places / height)
    albedo = style.body[:, None] + inked * (style.inks[0] - style.body)[:, None]
    rounded = normals.T @ np.exp(np.minimum(normals @ points - distance, 0) / (0.15 * style.edge))

    colours = np.zeros((len(hit), 3), np.float32)
    colours[hit] = lighting.shade(albedo, unit(rounded), style.gloss).T
    return colours.reshape(len(steps), -1, 3), hit.reshape(len(steps), -1)
