"""Makes real photographs harder to read, for measuring. The networks never learn from them."""

from math import exp
from random import Random

import cv2
import numpy as np

from firmware_bridge._training.renderer.clutter import THINGS, render_thing
from firmware_bridge._training.renderer.light import lamps
from firmware_bridge._training.renderer.polyhedra import SIDES, render_polyhedron
from firmware_bridge._training.renderer.shots import lay
from firmware_bridge._training.renderer.styles import die_style
from firmware_bridge.camera.picture import Picture, mean_width, shrunk
from firmware_bridge.camera.reader import Reading
from firmware_bridge.camera.rig import Rig


def spoilt(picture: Picture, rig: Rig, chance: Random) -> Picture:
    """Shrunk to dice of 18 to 32 pixels, blurred, relit and compressed."""
    zoom = min(1, chance.uniform(18, 32) / _die_width(picture, rig))
    small = shrunk(picture, (round(zoom * picture.shape[1]), round(zoom * picture.shape[0])))
    blurred = cv2.GaussianBlur(small, (0, 0), chance.uniform(0.3, 1))
    light = chance.uniform(0.6, 1.3) * np.array([exp(chance.gauss(0, 0.08)) for _ in range(3)])
    quality = [cv2.IMWRITE_JPEG_QUALITY, chance.randint(60, 95)]
    jpeg = cv2.imencode(".jpg", cv2.transform(blurred, np.diag(light)), quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def cluttered(picture: Picture, rig: Rig, reading: Reading, chance: Random) -> Picture | None:
    """With one rendered thing, or die of another shape, clear of the dice. None if it found no room."""
    die, lighting = _die_width(picture, rig), lamps(np.array(cv2.mean(picture)[:3]) / 255, chance)
    if name := chance.choice([*THINGS, None]):
        colours, mask = render_thing(name, die, lighting, chance)
    else:
        colours, mask = render_polyhedron(
            chance.choice(SIDES), die_style(chance), np.eye(3), die, lighting, chance
        )
    messy = picture.copy()
    area = rig.area.cut(messy)
    places = [die.at for die in reading.dice] + [doubt.at for doubt in reading.doubts]
    dice = [rig.in_the_area(at) * picture.shape[1] / rig.width for at in places]
    covered = (np.argwhere(mask) - len(mask) // 2) @ [1j, 1]
    for _ in range(20):
        at = complex(*(side * chance.uniform(0.1, 0.9) for side in area.shape[1::-1]))
        if all(abs(at + covered - each).min() > 0.75 * die for each in dice):
            lay(area, at, cv2.convertScaleAbs(cv2.GaussianBlur(colours, (0, 0), die / 50), alpha=230), mask)
            return messy
    return None


def _die_width(picture: Picture, rig: Rig) -> float:
    return mean_width(rig.die_size) * int(picture.shape[1]) / rig.width
