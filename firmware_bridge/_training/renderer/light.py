"""Makes up lamps, and shades a surface under them."""

from random import Random

import msgspec
import numpy as np

from firmware_bridge.camera.picture import Picture


class Lighting(msgspec.Struct, frozen=True):
    key: Picture  # the direction of the lamp that shades
    ambient: float
    bulbs: list[tuple[Picture, float, float]]  # direction, sharpness and strength
    tubes: list[tuple[Picture, float, float]]  # the normal of its plane, width and strength
    floor: Picture  # its colour, which glossy things mirror

    def shade(self, albedo: Picture, normals: Picture, gloss: float) -> Picture:
        """Each column is one point. The normals are in the camera's axes."""
        diffuse = self.ambient + (1 - self.ambient) * np.clip(self.key @ normals, 0, 1) / self.key[2] ** 0.5
        mirrored = 2 * normals[2] * normals
        mirrored[2] -= 1
        glare = sum(strength * np.exp(sharp * (at @ mirrored - 1)) for at, sharp, strength in self.bulbs)
        for plane, width, strength in self.tubes:
            glare += strength * np.exp(-np.minimum((plane @ mirrored / width) ** 2, 30)) * (mirrored[2] > 0.3)
        # A lamp straight in a flat face would hide every pip, and no builder leaves it there.
        glare = glare - np.maximum(np.median(glare) - 0.35, 0) * (glare > 0.35)
        of_floor = self.floor[:, None] * (0.5 * np.clip(1 - normals[2], 0, 1) ** 2)
        return np.asarray(np.clip(albedo * diffuse + gloss * (glare + of_floor), 0, 1.2))


def lamps(floor: Picture, chance: Random) -> Lighting:
    bulbs = [
        (_direction(chance, 1.2), 10 ** chance.uniform(1.2, 2.6), chance.uniform(0.4, 2.5))
        for _ in range(chance.randint(0, 3))
    ]
    sheen = _direction(chance, 0.7), chance.uniform(3, 15), chance.uniform(0, 0.8) ** 2
    tubes = [
        (_direction(chance, 1.57, least=0.7), chance.uniform(0.015, 0.12), chance.uniform(0.3, 1.6))
        for _ in range(chance.choice([0, 1, 1, 2]))
    ]
    return Lighting(_direction(chance, 0.9), chance.uniform(0.25, 1), [*bulbs, sheen], tubes, floor)


def length(vectors: Picture) -> Picture:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)))


def unit(vectors: Picture) -> Picture:
    return np.asarray(vectors / (length(vectors) + 1e-6))


def _direction(chance: Random, most: float, least: float = 0) -> Picture:
    """Between these angles from the camera."""
    tilt, turn = chance.uniform(least, most), chance.uniform(0, 2 * np.pi)
    return np.array([np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), np.cos(tilt)], np.float32)
