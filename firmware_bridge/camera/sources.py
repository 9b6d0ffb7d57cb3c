"""Where frames come from: a webcam, or a video that stands in for one. Each frame comes with its time."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from time import monotonic, sleep
from typing import TypeAlias

import cv2

from firmware_bridge.camera.lens import Lens
from firmware_bridge.camera.picture import Picture, is_steady
from firmware_bridge.camera.rig import Focus
from firmware_bridge.camera.webcams import find_webcam, model_of
from firmware_bridge.errors import TrayError

Frames: TypeAlias = Iterator[tuple[Picture, float]]

USUAL_SIZE = (1280, 720)
RATE = 10  # Frames a second.
MOST_DAMAGED = 20  # In a row, before the camera counts as lost.
WARM_UP_SECONDS = 1.5  # A webcam's first frames are dark or blurred while it finds its exposure.
PATIENCE_SECONDS = 0.5


class Webcam:
    def __init__(self, device: Path) -> None:
        self._device = device

    def frames(self, size: tuple[int, int] = USUAL_SIZE, focus: Focus | None = None) -> Frames:
        """Damaged frames are left out, as far as they can be known. The first that it gives is whole."""
        device = find_webcam(self._device)
        with ExitStack() as stack:
            camera = cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)
            stack.callback(camera.release)
            if not camera.isOpened():
                raise TrayError("no-camera", f"{device} is not a camera, or another program is using it")
            camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # Raw 720p is beyond USB 2.
            camera.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
            camera.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
            camera.set(cv2.CAP_PROP_FPS, RATE)
            camera.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # A slow board should skip frames, not fall behind.
            self._lens, self._frames = Lens(camera, model_of(device)), _whole_frames(camera, device)
            stack.callback(self._lens.let_go)
            next(self._frames)  # Starting the stream may move the lens.
            self._lens.hold(focus)
            yield self._steady_frame_after(WARM_UP_SECONDS)
            yield from self._frames

    def refocus(self) -> Focus | None:
        """Between two of its frames."""
        return self._lens.refocus(lambda seconds: self._steady_frame_after(seconds)[0])

    def _steady_frame_after(self, seconds: float) -> tuple[Picture, float]:
        """If none is steady by a little later, any."""
        due, before = monotonic() + seconds, None
        while True:
            picture, now = next(self._frames)
            if now >= due + PATIENCE_SECONDS or (
                now >= due and before is not None and is_steady(before, picture)
            ):
                return picture, now
            before = picture


def _whole_frames(camera: cv2.VideoCapture, device: Path) -> Frames:
    """No faster than RATE, even from a camera that has only one speed."""
    damaged, due = 0, monotonic()
    while damaged < MOST_DAMAGED and device.exists():
        sleep(max(0, due - monotonic()))
        due = monotonic() + 1 / RATE
        try:
            got_one, picture = camera.read()
        except cv2.error:  # An empty frame
            got_one = False
        # A JPEG that runs out of data ends in flat mid-grey.
        if got_one and picture is not None and picture.size and not (picture[-4:, -8:] == 128).all():
            damaged = 0
            yield picture, monotonic()
        else:
            damaged += 1
    raise TrayError("no-camera", f"{device} gives no pictures: it is unplugged, or in use")


def video_frames(path: Path) -> Frames:
    """As fast as they are asked for."""
    if not path.is_file():
        raise TrayError("no-video", f"there is no file {path}")
    video = cv2.VideoCapture(str(path.resolve()))
    try:
        rate = video.get(cv2.CAP_PROP_FPS)
        got_one, picture = video.read()
        if not got_one or not rate > 0:
            raise TrayError("no-video", f"{path} cannot be read as a video")
        for number in count():
            yield picture, number / rate
            got_one, picture = video.read()
            if not got_one:
                return
    finally:
        video.release()


def as_if_live(frames: Frames) -> Frames:
    """At their own speed; and then the last one for ever, as a camera would show it."""
    start = monotonic()
    for picture, time in frames:
        sleep(max(0, start + time - monotonic()))
        yield picture, time
    while True:
        sleep(0.1)
        time += 0.1
        yield picture, time
