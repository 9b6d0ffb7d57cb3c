"""The two networks: one spots what may be a die, and the other looks closely at each spot."""

from cmath import rect
from functools import cache
from pathlib import Path

import cv2
import msgspec
import numpy as np

from firmware_bridge.camera.picture import Picture

FOLDER = Path(__file__).with_name("models")

SPOTTED_DIE = 16  # The spotter's usual die, in pixels. It knows them from 0.6 to 1.6 times that.
CELL = 4  # It answers once for each square of this many pixels.
CLOSE_UP, CLOSE_UP_DIE = 32, 23  # The side of a close-up, and of its die, in pixels.
_STEPS = np.arange(CLOSE_UP) - (CLOSE_UP - 1) / 2
_PIXELS = (_STEPS + 1j * _STEPS[:, None]).astype(np.complex64)
# Where each pixel looks, in die widths. The corners see far, to the rest of a lighter or the next die.
FISHEYE = _PIXELS / CLOSE_UP_DIE * (1 + (abs(_PIXELS) / 21) ** 8)

BLANK, NO_DIE, ANSWERS = 0, 7, 14  # About a close-up. The faces follow BLANK as pips, and NO_DIE as numerals.

_TONES = (2 * np.sqrt(np.arange(256) / 255) - 1).astype(np.float32)  # Lifts the pips of a black die.


class Spot(msgspec.Struct, frozen=True):
    at: complex
    size: complex
    """Across and down, since a camera's pixels need not be square."""
    strength: float


def spots(picture: Picture, least: float, most: int) -> list[Spot]:
    """The middles of what look like top faces, the strongest first."""
    heat, dx, dy, across, down = _run("spotter", spotter_input(picture[None]))[0]
    heat = 1 / (1 + np.exp(-heat.clip(-30, 30)))
    peaks = np.argwhere((heat >= least) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    return [
        Spot(
            CELL * complex(x + dx[y, x], y + dy[y, x]),
            SPOTTED_DIE * complex(np.exp(across[y, x]), np.exp(down[y, x])),
            float(heat[y, x]),
        )
        for y, x in sorted(peaks.tolist(), key=lambda peak: -heat[peak[0], peak[1]])[:most]
    ]


def answers(close_ups: Picture) -> tuple[Picture, Picture]:
    """For each close-up, the log-odds of each answer, and how to aim it better.

    That is the die's offset across and down, in its widths, and the logarithm of how much wider it is.
    """
    scores, aim = np.hsplit(_run("faces", faces_input(close_ups)).reshape(len(close_ups), -1), [ANSWERS])
    return scores, aim


def close_up(picture: Picture, at: complex, size: complex, turn: float = 0) -> Picture:
    """Black beyond the picture's edge."""
    places = FISHEYE * rect(1, turn)
    x, y = at.real + size.real * places.real, at.imag + size.imag * places.imag
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR)


def spotter_input(pictures: Picture) -> Picture:
    return np.asarray(_TONES.take(pictures.transpose(0, 3, 1, 2)))


def faces_input(close_ups: Picture) -> Picture:
    """Each as it is; against its own face, where pips of any colour stand out alike; and in hue alone.

    A glint can be far brighter than a coloured pip, but it has no hue.
    """
    tones = spotter_input(close_ups)
    hues = tones[:, ::2] - tones[:, 1:2]
    return np.concatenate([tones, _against_the_face(tones), _against_the_face(hues)], axis=1)


def _against_the_face(planes: Picture) -> Picture:
    face = np.s_[..., CLOSE_UP // 4 : -CLOSE_UP // 4, CLOSE_UP // 4 : -CLOSE_UP // 4]
    apart = planes - planes[face].mean(axis=(2, 3), keepdims=True)
    contrast = abs(apart[face]).mean(axis=(1, 2, 3), keepdims=True) + 0.02
    return np.asarray(2 * np.tanh(apart / (3 * contrast)))


def _run(name: str, inputs: Picture) -> Picture:
    network = _load(name)
    network.setInput(inputs)
    return network.forward()


@cache
def _load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(FOLDER / f"{name}.onnx"))
