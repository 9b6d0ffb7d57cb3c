"""A webcam that misbehaves, and finding one among a Pi's video devices."""

import cv2
import numpy as np
import pytest

from firmware_bridge.camera import serving, sources, webcams
from firmware_bridge.camera.rig import save_rig
from firmware_bridge.errors import TrayError
from tests.firmware_bridge.drawing import SIZE, picture, scatter

EMPTY, SHORT = cv2.error("!buf.empty()"), None


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    """Gives a function that takes its frames. The clock runs only while the tray sleeps."""

    class Webcam:
        path, now = tmp_path / "webcam", 0.0
        isOpened = release = lambda self: True  # noqa: N815

        def __call__(self, *frames):
            self.frames, self.asked = iter(frames), {}
            self.set = self.asked.__setitem__
            return self

        def read(self):
            if (frame := next(self.frames, SHORT)) is EMPTY:
                raise frame
            return frame is not None, frame

        def sleep(self, seconds):
            self.now += seconds

    webcam = Webcam()
    webcam.path.touch()
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: webcam)
    monkeypatch.setattr(sources, "model_of", lambda _: "Webcam")
    monkeypatch.setattr(sources, "WARM_UP_SECONDS", 0.05)
    monkeypatch.setattr(sources, "monotonic", lambda: webcam.now)
    for module in (sources, serving):
        monkeypatch.setattr(module, "sleep", webcam.sleep)
    return webcam


def test_it_asks_for_ten_frames_a_second_and_takes_no_more(webcam):
    frames = sources.Webcam(webcam(*[picture()] * 9).path).frames(SIZE)
    times = [next(frames)[1] for _ in range(5)]
    assert np.diff(times) == pytest.approx(0.1)
    wanted = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS
    assert [webcam.asked[each] for each in wanted] == [*SIZE, 10]


def test_empty_short_and_unfinished_frames_are_passed_over(webcam):
    whole, unfinished = picture(scatter([3])), picture(scatter([3]))
    unfinished[200:] = 128
    frames = sources.Webcam(webcam(*[whole] * 3, EMPTY, SHORT, whole[:0], unfinished, whole).path).frames()
    assert [next(frames)[0] is whole for _ in range(2)] == [True, True]
    with pytest.raises(TrayError, match="gives no pictures"):
        next(frames)


def test_a_camera_that_goes_dark_or_is_unplugged_is_picked_up_again(webcam, rig, tmp_path):
    lit, dark = picture(), picture(light=0.05)
    webcam(*[lit] * 3, *[dark] * 3, lit, *[SHORT] * sources.MOST_DAMAGED, *[lit] * 3)
    save_rig(rig, tmp_path / "rig.json")
    reports = serving.reports(tmp_path / "rig.json", lambda _: sources.Webcam(webcam.path).frames(SIZE))
    assert [next(reports)[0].why for _ in range(7)] == ["", "", "", "too-dark", "", "no-camera", ""]


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    monkeypatch.setattr(webcams, "DEVICES", tmp_path)
    monkeypatch.setattr(webcams, "SYSFS", tmp_path / "sys")

    def plug_in(name, driver, index=0):
        (tmp_path / name).touch()
        (folder := tmp_path / "sys" / name / "device").mkdir(parents=True)
        (folder / "driver").symlink_to(f"../../drivers/{driver}")
        folder.with_name("index").write_text(f"{index}\n")

    return plug_in


@pytest.mark.parametrize("module", ["unicam", "rp1-cfe"])
def test_with_a_camera_module_first_it_finds_the_webcam_or_says_why_not(plug_in, tmp_path, module):
    plug_in("video0", module)
    plug_in("video10", "bcm2835-codec")
    with pytest.raises(TrayError, match="is a Pi Camera Module"):
        webcams.find_webcam(tmp_path / "video0")
    plug_in("video1", "uvcvideo", index=1)
    plug_in("video2", "uvcvideo")
    assert webcams.find_webcam(tmp_path / "video0") == tmp_path / "video2"


def test_a_camera_that_was_named_is_never_swapped_for_another(plug_in, tmp_path):
    plug_in("video2", "uvcvideo")
    assert webcams.find_webcam(tmp_path / "video0") == tmp_path / "video2"
    with pytest.raises(TrayError, match="there is no camera at"):
        webcams.find_webcam(tmp_path / "video4")
