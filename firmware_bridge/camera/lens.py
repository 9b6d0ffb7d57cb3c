"""Holds a webcam's focus, since one that is left to itself hunts whenever a hand passes."""

from collections.abc import Callable

import cv2
import numpy as np

from firmware_bridge.camera.picture import Picture, shrunk
from firmware_bridge.camera.rig import Focus

FOCUS_SECONDS, SETTLE_SECONDS = 2.5, 0.5
AS_SHARP = 0.8


class Lens:
    """OpenCV gives False for setting a control that the camera lacks, and -1 for reading one."""

    def __init__(self, camera: cv2.VideoCapture, model: str) -> None:
        self._camera, self._model = camera, model
        self._is_held = False

    def hold(self, focus: Focus | None) -> None:
        """A position means nothing to another model of camera."""
        if focus and focus.camera == self._model:
            self._is_held = self._camera.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # Until then, it takes no position.
            self._camera.set(cv2.CAP_PROP_FOCUS, focus.position)

    def let_go(self) -> None:
        if self._is_held:
            self._camera.set(cv2.CAP_PROP_AUTOFOCUS, 1)
            self._is_held = False

    def refocus(self, picture_after: Callable[[float], Picture]) -> Focus | None:
        """Lets the camera focus, and holds it there. None if it cannot be held."""
        if not self._camera.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            return None
        sharpness = _sharpness(picture_after(FOCUS_SECONDS))
        focus = Focus(self._model, round(self._camera.get(cv2.CAP_PROP_FOCUS)))
        self.hold(focus)
        # Some cameras give their default position, and not the one that they chose.
        if focus.position >= 0 and _sharpness(picture_after(SETTLE_SECONDS)) >= AS_SHARP * sharpness:
            return focus
        self.let_go()
        return None


def _sharpness(picture: Picture) -> float:
    """Of the strongest edges, which are the dice's and not the sensor's noise."""
    half = shrunk(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return float(np.percentile(abs(cv2.Laplacian(half, cv2.CV_32F)), 99.9))
