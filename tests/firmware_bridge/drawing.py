"""Draws what a tray's camera would see: stills, the frames of a throw, and whole videos."""

import cmath
import math
import random
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from firmware_bridge.camera.calibration import calibrate
from firmware_bridge.camera.rig import Area, save_rig

SIZE = (480, 360)
WIDTH = 40
RATE = 20
FELT, IVORY, BLACK, SKIN = (45, 70, 35), (225, 235, 238), (22, 22, 22), (130, 160, 215)

_CORNERS = [-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j]
PIPS = {1: [0], 2: _CORNERS[:2], 3: [0, *_CORNERS[:2]], 4: _CORNERS, 5: [0, *_CORNERS], 6: [-1, 1, *_CORNERS]}


@dataclass(frozen=True)
class Die:
    face: int
    at: complex
    degrees: float = 0
    body: tuple = IVORY
    ink: tuple = BLACK
    glints: bool = False
    numeral: bool = False
    side: int = 0
    """The face that shows, foreshortened, on one of its sides."""

    def moved(self, by):
        return replace(self, at=self.at + by)


def scatter(faces, seed=0, **look):
    """Dice at random places and angles, none touching."""
    chance = random.Random(seed)
    dice = []
    while len(dice) < len(faces):
        at = complex(*(chance.uniform(1.2 * WIDTH, side - 1.2 * WIDTH) for side in SIZE))
        if all(abs(at - die.at) > 1.8 * WIDTH for die in dice):
            dice.append(Die(faces[len(dice)], at, chance.uniform(0, 360), **look))
    return dice


def picture(dice=(), *, hand=None, felt=FELT, light=1.0):
    """One frame. `hand` is where a palm is, at the end of an arm that comes in from the left."""
    frame = np.full((SIZE[1], SIZE[0], 3), felt, np.uint8)
    for die in dice:
        _draw_die(frame, die)
    if hand is not None:
        palm = round(hand.real), round(hand.imag)
        cv2.line(frame, (-200, palm[1]), palm, SKIN, 2 * WIDTH, cv2.LINE_AA)
        cv2.circle(frame, palm, round(1.7 * WIDTH), SKIN, cv2.FILLED, cv2.LINE_AA)
    return cv2.convertScaleAbs(cv2.GaussianBlur(frame, (3, 3), 0.6), alpha=light)


def _draw_die(frame, die):
    turn = WIDTH * cmath.rect(1, math.radians(die.degrees))

    def fill(outline, colour):
        points = np.array([((at := die.at + turn * point).real, at.imag) for point in outline])
        cv2.fillPoly(frame, [np.round(16 * points).astype(np.int32)], colour, cv2.LINE_AA, shift=4)

    def spot(at, radius, colour, squash=1.0):
        angles = np.linspace(0, 2 * math.pi, 24)
        fill(at + radius * (squash * np.cos(angles) + 1j * np.sin(angles)), colour)

    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
    if die.side:
        fill(0.66 + 0.32 * square.real + 1j * square.imag, tuple(0.65 * part for part in die.body))
        for pip in PIPS[die.side]:
            spot(0.66 + 0.08 * pip.real + 0.25j * pip.imag, 0.085, die.ink, squash=0.35)
    fill(0.97 * square, die.body)
    if die.numeral:
        frame[:] = _with_numeral(frame, die)
        return
    for pip in PIPS[die.face]:
        spot(0.25 * pip, 0.085, die.ink)
        if die.glints:
            spot(0.25 * pip + 0.035, 0.015, (255, 255, 255))


def _with_numeral(frame, die):
    """In Pillow's own typeface, which the networks were never shown."""
    ink, at, font = Image.new("L", SIZE), (die.at.real, die.at.imag), ImageFont.load_default(0.7 * WIDTH)
    ImageDraw.Draw(ink).text(at, str(die.face), 255, font, anchor="mm", stroke_width=0.5)
    turned = ink.rotate(-die.degrees, Image.Resampling.BICUBIC, center=at)
    return Image.composite(Image.new("RGB", SIZE, die.ink), Image.fromarray(frame), turned)


def resting(dice=(), seconds=0.6, **scene):
    return [picture(dice, **scene)] * round(seconds * RATE)


def sliding(start, end, seconds=0.3):
    """Each die of `start` going straight to the place of the same die in `end`."""
    steps = round(seconds * RATE)
    return [
        picture([old.moved((new.at - old.at) * step / steps) for old, new in zip(start, end, strict=True)])
        for step in range(1, steps + 1)
    ]


def tumbling(dice, seconds=0.3):
    """Dice rolling in from the left, and showing other faces until they stop."""
    return [
        picture(
            replace(die, face=(die.face + left) % 6 + 1, degrees=die.degrees + 35 * left).moved(-25 * left)
            for die in dice
        )
        for left in range(round(seconds * RATE), 0, -1)
    ]


def scooping(dice):
    """A hand takes the dice away one by one, and leaves."""
    return [picture(dice[taken:], hand=die.at) for taken, die in enumerate(dice)] + [picture()] * 2


def write_video(path, throws, *, lead_in=1.5, rest=1.5):
    """An empty tray for `lead_in` seconds, then each throw lying for `rest`. The last stays in the tray."""
    frames, lying = resting(seconds=lead_in), []
    for seed, faces in enumerate(throws):
        dice = scatter(faces, seed)
        frames += scooping(lying) + tumbling(dice) + resting(dice, rest)
        lying = dice
    return film(path, frames)


def film(path, frames):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, SIZE)
    assert video.isOpened(), "name the video .avi"
    for frame in frames:
        video.write(frame)
    video.release()
    return path


def learn(dice=None, area=None, **scene):
    """The rig that calibration finds in a drawn picture."""
    dice = dice or scatter([1, 2, 3, 4, 5, 6])
    faces = sorted(die.face for die in dice)
    rig, reading = calibrate(picture(dice, **scene), faces, area or Area())
    assert list(reading.faces) == faces
    return rig


def write_calibration(path):
    """A calibration file that suits everything drawn here."""
    save_rig(learn(), path)
    return path
