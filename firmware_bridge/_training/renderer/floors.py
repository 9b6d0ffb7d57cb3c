"""Makes up what dice land on, with the walls, screws, crumbs, print and fingers that are not dice."""

from random import Random
from string import ascii_letters, digits

import cv2
import numpy as np

from firmware_bridge._training.renderer.styles import Colour, colour
from firmware_bridge.camera.picture import Picture


def render_floor(side: int, die: float, chance: Random) -> tuple[Picture, Colour]:
    """A square of floor, and its main colour."""
    kinds = [((0, 0.12), (0.55, 1)), ((0, 0.4), (0.04, 0.4)), ((0.2, 1), (0.15, 0.85))]
    ground = colour(chance, *chance.choice(kinds))
    floor = np.empty((side, side, 3), np.uint8)
    floor[:] = _bytes(ground)
    if chance.random() < 0.08:
        _print_pattern(floor, die, chance)
    elif chance.random() < 0.15:
        _mottle(floor, chance)
    if chance.random() < 0.3:
        _add_walls(floor, die, ground, chance)
    for _ in range(chance.choice([0, 0, 0, 2, 5])):
        _add_panel(floor, die, ground, chance)
    for _ in range(chance.choice([0, 0, 0, 2, 2, 5, 5, 10, 20, 40])):
        shade = np.clip(ground * chance.uniform(0.2, 1.8), 0, 1) if chance.random() < 0.6 else colour(chance)
        _add_clutter(floor, die, _bytes(shade), chance)
    texture = np.ones((side, side), np.float32)
    for _ in range(chance.randint(0, 3)):
        cells = [chance.choice([3, 8, 25, 70, 150])] * 2
        cells[chance.randrange(2)] //= chance.choice([1, 1, 3])
        texture += chance.choice([0.02, 0.05, 0.15]) * noise(side, *cells, chance=chance)
    return floor * (texture[..., None] / np.float32(255)), ground


def noise(side: int, across: int, down: int, *, chance: Random) -> Picture:
    cells = np.random.default_rng(chance.getrandbits(32)).standard_normal((down, across), np.float32)
    return cv2.resize(cells, (side, side), interpolation=cv2.INTER_CUBIC)


def _print_pattern(floor: Picture, die: float, chance: Random) -> None:
    ink, pitch = _bytes(colour(chance)), round(die * chance.uniform(0.3, 1.5))
    size, is_dotted = max(1, round(pitch * chance.uniform(0.05, 0.3))), chance.random() < 0.6
    for x in range(0, len(floor), pitch):
        if is_dotted:
            for y in range(0, len(floor), pitch):
                cv2.circle(floor, (x, y), size, ink, cv2.FILLED, cv2.LINE_AA)
        else:
            floor[x : x + size] = floor[:, x : x + size] = ink


def _mottle(floor: Picture, chance: Random) -> None:
    """Wood, granite, carpet or a flowered cloth."""
    for _ in range(chance.randint(1, 3)):
        cells = chance.choice([6, 12, 25, 50, 90])
        blots = noise(len(floor), cells, max(2, cells // chance.choice([1, 1, 8])), chance=chance)
        cover = np.clip(
            (blots - chance.uniform(0, 1.2)) * chance.choice([0.5, 1, 5]), 0, chance.uniform(0.4, 1)
        )
        floor[:] = floor + cover[..., None] * (255 * colour(chance) - floor)


def _add_walls(floor: Picture, die: float, ground: Colour, chance: Random) -> None:
    """The inside of a box. Where two walls meet at the picture's edge, one is like half a die."""
    outwards = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    left, top, right, bottom = (len(floor) / 2 - die * chance.uniform(0.1, 1.4) for _ in range(4))
    feet = len(floor) / 2 + outwards * [(left, top), (right, top), (right, bottom), (left, bottom)]
    feet += [(chance.gauss(0, 0.08 * die), chance.gauss(0, 0.08 * die)) for _ in feet]
    heads = feet + outwards * [(die * chance.uniform(2, 6), die * chance.uniform(2, 6)) for _ in feet]
    card = np.clip(ground + chance.uniform(0, 0.7) ** 2 * (colour(chance) - ground), 0, 1)
    for n in range(4):
        _add_card(floor, np.array([feet[n - 1], feet[n], heads[n], heads[n - 1]]), card, chance)


def _add_panel(floor: Picture, die: float, ground: Colour, chance: Random) -> None:
    """A flap of a box, whose corner is like that of a blank die."""
    size = die * chance.uniform(0.7, 5), die * chance.uniform(2.5, 9)
    at = chance.uniform(0, len(floor)), chance.uniform(0, len(floor))
    _add_card(floor, cv2.boxPoints((at, size, chance.choice([0, 90]) + chance.gauss(0, 8))), ground, chance)


def _add_card(floor: Picture, corners: Picture, card: Colour, chance: Random) -> None:
    face, crease = (_bytes(np.clip(card * chance.uniform(*each), 0, 1)) for each in ((0.3, 1.5), (0.1, 1.3)))
    cv2.fillPoly(floor, [corners.astype(np.int32)], face, cv2.LINE_AA)
    cv2.polylines(floor, [corners.astype(np.int32)], True, crease, chance.randint(1, 4), cv2.LINE_AA)


def _add_clutter(floor: Picture, die: float, ink: tuple[int, ...], chance: Random) -> None:
    def place() -> tuple[int, int]:
        return chance.randrange(-20, len(floor) + 20), chance.randrange(-20, len(floor) + 20)

    def length(least: float, most: float) -> int:
        return max(1, round(die * least * (most / least) ** chance.random()))

    at, turn = place(), chance.uniform(0, 180)
    match chance.choice(["wall", "rim", "crumbs", "screw", "print", "finger", "thing", "shards"]):
        case "wall":
            far = 9 * (np.array(place()) - at)
            cv2.line(floor, tuple(at - far), tuple(at + far), ink, length(0.03, 2), cv2.LINE_AA)
        case "rim":
            cv2.circle(floor, at, length(1.5, 6), ink, length(0.03, 1), cv2.LINE_AA)
        case "crumbs":
            for _ in range(chance.randint(1, 8)):
                size = length(0.02, 0.15), length(0.02, 0.15)
                cv2.ellipse(floor, place(), size, turn, 0, 360, ink, cv2.FILLED, cv2.LINE_AA)
        case "screw":
            cv2.circle(floor, at, radius := length(0.15, 0.8), ink, cv2.FILLED, cv2.LINE_AA)
            if chance.random() < 0.4:
                inner = round(radius * chance.uniform(0.3, 0.9))
                cv2.circle(floor, at, inner, _bytes(colour(chance)), chance.choice([-1, 1, 2]), cv2.LINE_AA)
        case "print":
            words = "".join(chance.choices(ascii_letters + digits + ":. ", k=chance.randint(1, 12)))
            cv2.putText(floor, words, at, chance.randrange(5), length(0.3, 1.5) / 30, ink, 2, cv2.LINE_AA)
        case "finger":
            cv2.line(floor, at, place(), ink, length(0.5, 1.3), cv2.LINE_AA)
        case "thing":
            corners = cv2.boxPoints((at, (length(0.1, 4), length(2, 6)), turn))
            cv2.fillPoly(floor, [corners.astype(np.int32)], ink, cv2.LINE_AA)
        case _:
            reach = length(0.3, 2)
            shard = [
                [each + chance.randint(-reach, reach) for each in at] for _ in range(chance.choice([3, 7]))
            ]
            cv2.fillPoly(floor, [np.array(shard, np.int32)], ink, cv2.LINE_AA)


def _bytes(shade: Colour) -> tuple[int, ...]:
    return tuple(int(255 * part) for part in shade)
