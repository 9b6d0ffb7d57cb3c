"""Where frames come from: a webcam, or a video that stands in for one. Each frame comes with its time."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from time import monotonic, sleep
from typing import TypeAlias

import cv2

from firmware_bridge.camera.pips import Picture
from firmware_bridge.trouble import Trouble

Frames: TypeAlias = Iterator[tuple[Picture, float]]

USUAL_SIZE = (1280, 720)
WARM_UP_SECONDS = 1.5  # A webcam's first frames are dark or blurred while it finds its exposure.


def camera_frames(device: Path, size: tuple[int, int] = USUAL_SIZE) -> Frames:
    if not device.exists():
        raise Trouble("no-camera", f"there is no camera at {device}: is it plugged in?")
    if not os.access(device, os.R_OK | os.W_OK):
        raise Trouble("no-camera", f"this user may not open {device}: add them to the group `video`")
    camera = cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)
    try:
        if not camera.isOpened():
            raise Trouble("no-camera", f"{device} is not a camera, or another program is using it")
        camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # Raw 720p is too much for USB 2.
        camera.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        camera.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        camera.set(cv2.CAP_PROP_BUFFERSIZE, 2)  # A slow board should skip frames, not fall behind.
        warm_at = monotonic() + WARM_UP_SECONDS
        while True:
            got_one, picture = camera.read()
            if not got_one:
                raise Trouble("no-camera", f"{device} gives no pictures: it is unplugged, or in use")
            if (now := monotonic()) >= warm_at:
                yield picture, now
    finally:
        camera.release()


def video_frames(path: Path) -> Frames:
    """As fast as they are asked for."""
    if not path.is_file():
        raise Trouble("no-video", f"there is no file {path}")
    video = cv2.VideoCapture(str(path.resolve()))
    try:
        rate = video.get(cv2.CAP_PROP_FPS)
        got_one, picture = video.read()
        if not got_one or not rate > 0:
            raise Trouble("no-video", f"{path} cannot be read as a video")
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
