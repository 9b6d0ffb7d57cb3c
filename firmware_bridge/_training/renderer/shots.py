"""Throws made-up dice onto a made-up floor, and photographs them with a cheap camera."""

from cmath import rect
from math import exp, pi
from random import Random

import cv2
import msgspec
import numpy as np
from msgspec.structs import replace

from firmware_bridge._training.renderer.clutter import THINGS, render_thing
from firmware_bridge._training.renderer.die import BLANK, MARK, TOP, render_die
from firmware_bridge._training.renderer.floors import noise, render_floor
from firmware_bridge._training.renderer.light import Lighting, lamps
from firmware_bridge._training.renderer.polyhedra import SIDES, render_polyhedron
from firmware_bridge._training.renderer.styles import Colour, die_style
from firmware_bridge.camera.picture import Picture

SIDE = 224
DIE = 36
MOST_DICE = 14


class PlacedDie(msgspec.Struct, frozen=True):
    face: int
    at: complex  # the middle of its top face
    width: float
    spin: float
    sides: int = 6
    has_numerals: bool = False
    legibility: float = 0  # nothing, unless it has a face


class Shot(msgspec.Struct, frozen=True):
    picture: Picture
    dice: list[PlacedDie]
    usual_width: float
    is_littered: bool


def shoot(seed: int) -> Shot:
    chance = Random(seed)
    picture, ground = render_floor(SIDE, DIE, chance)
    lighting = lamps(ground, chance)
    makes = [die_style(chance) for _ in range(chance.choice([1, 1, 1, 4, 9, 20]))]
    if chance.random() < 0.12:  # in flat light, dice that touch show no seam
        lighting, makes = (
            replace(lighting, ambient=1),
            [replace(make, gloss=0, edge=0.04, ball=2) for make in makes],
        )
    covered = _litter(picture, ground, lighting, chance)
    dice = [die for die in _throw(chance) if np.all(abs(covered - die.at) > 0.45 * die.width)]
    # The camera sees a die from the side, the more so the further it lies from the middle.
    lean = rect(chance.choice([0, 0.15, 0.3, 0.5]) * chance.uniform(0.3, 1), chance.uniform(0, 2 * pi))
    spread = chance.uniform(0, 0.3) / (SIDE / 2)
    leans = {die: lean + spread * (die.at - SIDE * (0.5 + 0.5j)) for die in dice}
    picture *= _shadows(leans, chance)[..., None]
    drawn = {}
    for die in sorted(dice, key=lambda die: (round(die.width / 6), -abs(leans[die]))):
        make = chance.choice(makes)
        pose = _rotation(-leans[die].imag, leans[die].real, 0) @ _rotation(0, 0, die.spin)
        if die.sides == 6:
            colours, parts = render_die(die.face, make, pose, die.width, lighting, chance)
        else:
            colours, parts = render_polyhedron(die.sides, make, pose, die.width, lighting, chance)
        lay(picture, die.at, colours, parts)
        drawn[replace(die, has_numerals=bool(make.numerals))] = parts
    side = round(SIDE * chance.choice([chance.uniform(0.5, 0.75), chance.uniform(0.5, 1)]))
    photo, zoom = _photograph(picture, side, chance), side / SIDE
    enlarged = cv2.resize(photo, (SIDE, SIDE))
    dice = [
        replace(
            die,
            at=(die.at + 0.5 + 0.5j) * zoom - 0.5 - 0.5j,
            width=die.width * zoom,
            legibility=_legibility(enlarged, die.at, parts),
        )
        for die, parts in drawn.items()
    ]
    return Shot(photo, dice, DIE * zoom, is_littered=len(covered) > 0)


def _litter(floor: Picture, ground: Colour, lighting: Lighting, chance: Random) -> Picture:
    """Leaves things on the floor, and gives all the places that they cover."""
    covered = np.zeros(0, complex)
    for name in chance.choices(list(THINGS), k=chance.choice([0, 0, 0, 1, 2, 3, 4, 5])):
        at = complex(chance.randrange(SIDE), chance.randrange(SIDE))
        colours, mask = render_thing(name, DIE, lighting, chance)
        shadow = np.full_like(colours, ground * chance.uniform(0.3, 1))
        lay(floor, at + complex(chance.randint(-4, 4), chance.randint(-4, 4)), shadow, mask)
        lay(floor, at, colours, mask)
        covered = np.append(covered, at + (np.argwhere(mask) - len(mask) // 2) @ [1j, 1])
    return covered


def _legibility(picture: Picture, at: complex, parts: Picture) -> float:
    """How far the colour of a die's marks is from that of its face, in standard deviations of the face's."""
    seen = cv2.getRectSubPix(picture, parts.shape, (at.real, at.imag))
    marks, face = seen[parts == MARK], seen[parts == TOP]
    if not len(marks):
        return 0
    apart, spread = marks.mean(axis=0) - face.mean(axis=0), np.cov(face.T) + 4**2 * np.eye(3)
    return float(np.sqrt(apart @ np.linalg.solve(spread, apart)))


def _throw(chance: Random) -> list[PlacedDie]:
    """Many touch, and some lie square against each other, as in a line or a corner."""
    dice: list[PlacedDie] = []
    variety, huddle, tidy = chance.choice([0.02, 0.02, 0.2]), chance.random() ** 0.7, chance.random()
    wanted = chance.choice([0, 2, 4, 9, 12, 12, MOST_DICE, MOST_DICE])
    for _ in range(6 * wanted):
        width, spin = DIE * exp(chance.uniform(-variety, variety)), chance.uniform(0, 2 * pi)
        at = complex(chance.uniform(-6, SIDE + 6), chance.uniform(-6, SIDE + 6))
        if dice and chance.random() < huddle:
            other = chance.choice([*dice[-2:], dice[-1]])
            apart, way = (width + other.width) / 2, chance.uniform(0, 2 * pi)
            if chance.random() < tidy:
                way, spin = (other.spin + chance.randrange(4) * pi / 2 for _ in range(2))
            else:
                apart *= chance.uniform(1, 1.4)
            at = other.at + rect(apart, way)
        sides = chance.choice(SIDES) if chance.random() < 0.08 else 6
        face = BLANK if sides != 6 or chance.random() < 0.04 else chance.randint(1, 6)
        die = PlacedDie(face, complex(round(at.real), round(at.imag)), width, spin, sides)
        in_view = min(at.real, at.imag) > -8 and max(at.real, at.imag) < SIDE + 8
        if len(dice) < wanted and in_view and not any(_overlap(die, other) for other in dice):
            dice.append(die)
    return dice


def _footprint(
    die: PlacedDie, share: float, shift: complex = 0
) -> tuple[tuple[float, float], tuple[float, float], float]:
    at = die.at + shift
    return (at.real, at.imag), (share * die.width, share * die.width), die.spin * 180 / pi


def _overlap(one: PlacedDie, other: PlacedDie) -> bool:
    return bool(cv2.rotatedRectangleIntersection(_footprint(one, 0.93), _footprint(other, 0.93))[0])


def _shadows(leans: dict[PlacedDie, complex], chance: Random) -> Picture:
    light = np.ones((SIDE, SIDE), np.float32)
    for _ in range(chance.choice([0, 1, 1, 2])):
        cast = rect(DIE * chance.uniform(0, 0.8) ** 2, chance.uniform(0, 2 * pi))
        shadow = np.zeros_like(light)
        for die, lean in leans.items():
            foot, share = (-lean * die.width, 1) if die.sides == 6 else (0, 0.7)
            corners = np.vstack([cv2.boxPoints(_footprint(die, share, foot + part)) for part in (0, cast)])
            cv2.fillConvexPoly(shadow, cv2.convexHull(corners.astype(np.int32)), chance.uniform(0.8, 1))
        light *= 1 - chance.uniform(0.1, 0.85) * cv2.GaussianBlur(shadow, (0, 0), chance.choice([1, 3, 6]))
    return light


def _rotation(*axis: float) -> Picture:
    return np.asarray(cv2.Rodrigues(np.array(axis, np.float32))[0])


def lay(picture: Picture, at: complex, colours: Picture, mask: Picture) -> None:
    left, top = int(at.real) - len(mask) // 2, int(at.imag) - len(mask) // 2
    under = picture[max(top, 0) : top + len(mask), max(left, 0) : left + len(mask)]
    part = np.s_[max(-top, 0) : picture.shape[0] - top, max(-left, 0) : picture.shape[1] - left]
    np.copyto(under, colours[part], where=mask[part][..., None] > 0)


def _photograph(scene: Picture, side: int, chance: Random) -> Picture:
    picture = cv2.resize(scene, (side, side), interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture, (0, 0), chance.choice([0.4, 0.5, 0.6, 0.7, 1.1]) * side / 180)
    if chance.random() < 0.4:  # phones and webcams sharpen
        picture += chance.uniform(0.3, 1.3) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.2))
    exposure = chance.choice([chance.uniform(0.7, 1.1), chance.uniform(0.4, 1.5)])
    light = exposure * (1 + chance.uniform(0, 0.15) * noise(side, 3, 3, chance=chance))
    tint = np.array([exp(chance.gauss(0, 0.06)) for _ in range(3)], np.float32)
    grain = np.random.default_rng(chance.getrandbits(32)).standard_normal(picture.shape, np.float32)
    picture = (
        picture * light[..., None] * tint + chance.uniform(0, 0.3) ** 2 + grain * chance.uniform(0, 0.16) ** 2
    )
    quality = [cv2.IMWRITE_JPEG_QUALITY, chance.randint(55, 98)]
    jpeg = cv2.imencode(".jpg", np.clip(255 * picture, 0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
