"""Makes up dice, over a wider range than any shop sells."""

from colorsys import hsv_to_rgb
from random import Random

import msgspec
import numpy as np

from firmware_bridge._training.renderer.lettering import Lettering, lettering
from firmware_bridge.camera.picture import Picture

Colour = Picture  # blue, green and red, from 0 to 1
LUMA = np.array([0.114, 0.587, 0.299])  # what each adds to brightness, in a JPEG


class DieStyle(msgspec.Struct, frozen=True):
    """One make of die. Lengths are in half its width."""

    body: Colour
    vein: Colour
    marbling: float
    grain: float  # of the marbling: low for swirls, high for speckles
    inks: Picture  # a colour for each face, after one for a blank
    numerals: Lettering | None  # in place of pips
    numeral_height: float
    pip_radii: Picture
    spread: float  # from the middle to a corner pip, along each side
    six: tuple[float, float]  # the same for a six, which may be narrow
    is_worn: bool  # with part of one pip rubbed off each face
    dimple: float
    ring: float  # how dark a pip's rim is
    edge: float  # the radius of its edges
    ball: float  # and of the sphere that cuts off its corners
    gloss: float
    warp: float  # how far from flat its faces are
    dish: float  # how far they sank as the plastic cooled, which bends a lamp's glare into a ring
    clear: float
    ghosts: float  # how much the far marks of a clear die lighten it, or darken it


def colour(
    chance: Random, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.05, 1)
) -> Colour:
    hue = chance.gauss(0, 0.03) % 1 if chance.random() < 0.35 else chance.random()
    rgb = hsv_to_rgb(hue, chance.uniform(*saturation), chance.uniform(*value))
    return np.array(rgb[::-1], np.float32)


def die_style(chance: Random) -> DieStyle:
    has_numerals = chance.random() < 0.33
    body, ink = _body_and_ink(chance, has_numerals)
    inks = np.tile(ink, (7, 1))
    radius = chance.triangular(0.13, 0.28, 0.21)
    spread = chance.uniform(max(0.32, 1.6 * radius), 0.6)
    radii = np.full(7, radius, np.float32)
    if chance.random() < 0.2:
        radii[1] = chance.uniform(1.2 * radius, 0.5)
    if chance.random() < 0.2:
        for face in chance.choice([(1,), (1, 4), range(1, 7)]):
            inks[face] = _standing_out(chance, body, (0.6, 1))
    is_round = chance.random() < 0.5
    return DieStyle(
        body=body,
        vein=np.clip(
            body * chance.uniform(0.3, 1.7) + chance.uniform(0, 0.4) * (colour(chance) - body), 0, 1
        ),
        marbling=chance.uniform(0.3, 1) * (chance.random() < 0.35),
        grain=chance.choice([2, 3, 5, 9, 16]),
        inks=inks,
        numerals=lettering(chance) if has_numerals else None,
        numeral_height=chance.triangular(0.75, 1.6),
        pip_radii=radii,
        spread=spread * (0.92 if is_round else 1),
        six=(spread * chance.uniform(0.7, 1), max(spread * chance.uniform(0.95, 1.1), 2.05 * radius)),
        # What is left of a pale pip could be a glint, so only dark ones wear.
        is_worn=bool(chance.random() < 0.25 and ink @ LUMA < body @ LUMA - 0.2),
        dimple=chance.choice([0, chance.uniform(0.2, 1.2), chance.uniform(0.2, 1.2)]),
        ring=chance.uniform(0.1, 0.7) * (chance.random() < 0.3),
        edge=chance.uniform(0.03, 0.3),
        ball=chance.uniform(1.33, 1.58) if is_round else 2,
        gloss=chance.choice([0, 0.3, 1, 1, 1.5]) * chance.uniform(0.4, 1),
        warp=chance.choice([0.01, 0.04, 0.1, 0.15]),
        dish=chance.uniform(0.1, 0.6) * (chance.random() < 0.5),
        clear=chance.uniform(0.1, chance.choice([0.55, 0.55, 0.8])) * (chance.random() < 0.4),
        ghosts=chance.uniform(-0.9, 0.7),
    )


def _body_and_ink(chance: Random, has_numerals: bool) -> tuple[Colour, Colour]:
    pale, dark = colour(chance, (0, 0.2), (0.65, 1)), colour(chance, (0, 0.5), (0.02, 0.25))
    bright = colour(chance, (0.45, 1), (0.2, 0.95))
    kinds = [(pale, dark), (dark, pale), (bright, pale), (bright, dark)]
    kinds += [(body, _standing_out(chance, body, (0.5, 1))) for body in (pale, dark, bright)]
    # Pips as bright as their die differ only in hue, which a camera keeps at half its resolution.
    # That is too coarse for most numerals.
    vivid = colour(chance, (0.6, 0.95), (0.3, 0.8))
    as_bright = float(vivid @ LUMA) * chance.uniform(0.6, 1.25)
    kinds.append((colour(chance, (0, 0.25), (as_bright, as_bright)), vivid))
    body, ink = chance.choices(kinds, [4, 2, 5, 1.5, 1.5, 2, 2, 0.5 if has_numerals else 5])[0]
    return body, ink if _apart(body, ink) else _standing_out(chance, body, (0, 1))


def _standing_out(chance: Random, body: Colour, saturation: tuple[float, float]) -> Colour:
    while not _apart(body, ink := colour(chance, saturation, (0.1, 1))):
        pass
    return ink


def _apart(one: Colour, other: Colour) -> bool:
    change = np.sqrt(one) - np.sqrt(other)
    return bool(max(abs(change).max(), np.ptp(change)) > 0.22)
