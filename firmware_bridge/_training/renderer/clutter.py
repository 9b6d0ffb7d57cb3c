"""Renders what else gets left on a coffee table. Lengths are in the width of a die."""

from cmath import rect
from collections.abc import Callable
from math import pi
from random import Random

import cv2
import numpy as np

from firmware_bridge._training.renderer.floors import noise
from firmware_bridge._training.renderer.lettering import lettering
from firmware_bridge._training.renderer.light import Lighting, unit
from firmware_bridge._training.renderer.styles import Colour, colour
from firmware_bridge.camera.picture import Picture

_METALS = np.array([(0.7, 0.7, 0.7), (0.3, 0.62, 0.75), (0.25, 0.4, 0.68)], np.float32)


class _Relief:
    """A square seen from above, in which shapes are laid one over another."""

    def __init__(self, reach: float, die: float, chance: Random) -> None:
        steps = np.arange(-round(reach * die), round(reach * die) + 1, dtype=np.float32) / np.float32(die)
        self.places = (steps + 1j * steps[:, None]) * rect(1, chance.uniform(0, 2 * pi))
        self.colours = np.zeros((*self.places.shape, 3), np.float32)
        self.heights = np.zeros(self.places.shape, np.float32)

    def lay(self, where: Picture, shade: Colour, height: float) -> None:
        self.colours[where], self.heights[where] = shade, height

    def disc(self, radius: float, at: complex = 0) -> Picture:
        return np.asarray(abs(self.places - at) < radius)

    def bar(self, start: float, end: float, width: float) -> Picture:
        along = self.places.real
        return np.asarray((along > start) & (along < end) & (abs(self.places.imag) < width / 2))

    def text(self, words: list[str], height: float, chance: Random) -> Picture:
        ink, _ = lettering(chance).ink([chance.choice(words)], np.array(0), self.places.ravel() / height)
        return (ink.reshape(self.places.shape) > 0.5) & (self.heights > 0)


def _coin(die: float, chance: Random) -> _Relief:
    radius, metal = chance.uniform(0.5, 0.95), _METALS[chance.randrange(3)] * chance.uniform(0.5, 1.2)
    coin = _Relief(1, die, chance)
    coin.lay(coin.disc(radius), metal, 0.1)
    coin.lay(coin.disc(0.9 * radius), metal * chance.uniform(0.7, 1), 0.07)
    if chance.random() < 0.3:
        coin.lay(coin.disc(0.68 * radius), _METALS[chance.randrange(3)], 0.07)
    head = coin.disc(0.7 * radius) & (noise(len(coin.places), 9, 9, chance=chance) > 0)
    value = coin.text(["1", "2", "5", "10", "20", "50"], chance.uniform(0.6, 1.2) * radius, chance)
    coin.lay(value if chance.random() < 0.6 else head, metal * chance.uniform(0.6, 1.3), 0.1)
    if chance.random() < 0.1:
        coin.lay(coin.disc(0.2 * radius), metal, 0)
    return coin


def _button(die: float, chance: Random) -> _Relief:
    radius, shade = chance.uniform(0.45, 0.9), colour(chance)
    button = _Relief(1, die, chance)
    button.lay(button.disc(radius), shade, 0.2)
    button.lay(button.disc(0.75 * radius), shade * chance.uniform(0.8, 1), 0.13)
    for hole in (1, -1, 1j, -1j)[: chance.choice([2, 4])]:
        button.lay(button.disc(0.12 * radius, 0.3 * radius * hole), shade, 0)
    return button


def _bottle_cap(die: float, chance: Random) -> _Relief:
    radius, paint = chance.uniform(0.7, 1.1), colour(chance)
    cap = _Relief(1.2, die, chance)
    crimps = np.cos(21 * np.angle(cap.places)) * chance.choice([0, 0.05, 0.05])
    cap.lay(abs(cap.places) < radius * (1 + crimps), paint * chance.uniform(0.6, 1), 0.2)
    cap.lay(cap.disc(0.85 * radius), paint, 0.35)
    if chance.random() < 0.4:  # upside down, showing its liner
        cap.lay(cap.disc(0.8 * radius), colour(chance, (0, 0.15), (0.5, 0.9)), 0.05)
    else:
        cap.lay(cap.disc(chance.uniform(0, 0.75) * radius), colour(chance), 0.35)
        cap.lay(
            cap.text([*"*1346BS", "XX", "Ale"], chance.uniform(0.5, 1) * radius, chance), colour(chance), 0.35
        )
    return cap


def _lighter(die: float, chance: Random) -> _Relief:
    half, width, hood = chance.uniform(1.8, 2.6), chance.uniform(1, 1.6), chance.uniform(0.6, 1.1)
    lighter = _Relief(2.8, die, chance)
    lighter.lay(lighter.bar(-half, half - hood, width), colour(chance), 0.5)
    lighter.lay(lighter.text(["", "25", "No1", "fire"], 0.5 * width, chance), colour(chance), 0.5)
    lighter.lay(lighter.bar(half - hood, half, 0.9 * width), _METALS[0] * chance.uniform(0.3, 1.3), 0.4)
    lighter.lay(lighter.disc(0.22, complex(half - 0.4, 0.4 * width)), colour(chance), 0.3)
    for _ in range(chance.randint(0, 3)):
        vent = complex(half - hood * chance.uniform(0.2, 0.8), width * chance.uniform(-0.3, 0.3))
        lighter.lay(lighter.disc(chance.uniform(0.04, 0.09), vent), 0.1 * _METALS[0], 0.3)
    return lighter


def _ash(die: float, chance: Random) -> _Relief:
    ash = _Relief(1.5, die, chance)
    heap = chance.uniform(0.3, 1.5) - abs(ash.places) * chance.uniform(1.5, 3)
    for cells in (12, 25, 40):
        flakes = noise(len(heap), cells, cells, chance=chance) + heap > 0.3
        ash.lay(flakes | ash.disc(0.1), colour(chance, (0, 0.1), (0.1, 0.85)), chance.uniform(0.02, 0.1))
    if chance.random() < 0.4:  # and the cigarette's end
        ash.lay(ash.bar(0, 0.5, 0.48), colour(chance, (0, 0.1), (0.7, 1)), 0.4)
        ash.lay(ash.bar(0.5, 1.45, 0.48), _METALS[1], 0.4)
    return ash


THINGS: dict[str, Callable[[float, Random], _Relief]] = {
    "coin": _coin,
    "button": _button,
    "bottle cap": _bottle_cap,
    "lighter": _lighter,
    "ash": _ash,
}


def render_thing(name: str, die: float, lighting: Lighting, chance: Random) -> tuple[Picture, Picture]:
    """Its colours, and where it is, in a square. `die` is the width of one, in pixels."""
    thing = THINGS[name](die, chance)
    mask = thing.heights > 0
    down, across = np.gradient(
        cv2.GaussianBlur(thing.heights * die, (0, 0), chance.uniform(0.02, 0.06) * die)
    )
    normals = unit(np.array([-across[mask], -down[mask], np.ones(mask.sum(), np.float32)]))
    thing.colours[mask] = lighting.shade(thing.colours[mask].T, normals, chance.uniform(0, 1.2)).T
    return thing.colours, mask
