"""A webcam with a lens that moves, as Linux's driver shows one to OpenCV."""

from contextlib import closing
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from firmware_bridge.camera import serving, sources, webcams
from firmware_bridge.camera.rig import Focus, load_rig, save_rig
from firmware_bridge.cli import tray
from firmware_bridge.protocol import CALIBRATED
from tests.firmware_bridge.drawing import SIZE, picture
from tests.firmware_bridge.test_setting_up import line

CALIBRATION, MODEL = Path("tray.json"), "HD Webcam"


class Camera:
    isOpened = release = lambda self: True  # noqa: N815

    def __init__(self):
        self.scene, self.sharp_at, self.now = picture(line()), 40, 0.0
        self.has_a_motor = self.tells_its_position = True
        self.plug_in()

    def plug_in(self):
        self.is_automatic, self.position = True, 0

    def set(self, control, value):
        if control == cv2.CAP_PROP_AUTOFOCUS and self.has_a_motor:
            self.is_automatic = bool(value)
        elif control == cv2.CAP_PROP_FOCUS and not self.is_automatic:
            self.position = value
        else:
            return False
        return True

    def get(self, control):
        assert control == cv2.CAP_PROP_FOCUS
        return float(self.position * self.tells_its_position)

    def read(self):
        if self.is_automatic:
            self.position += max(-5, min(5, self.sharp_at - self.position))
        return True, cv2.GaussianBlur(self.scene, (0, 0), 0.1 + abs(self.position - self.sharp_at) / 20)

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def camera(tmp_path, monkeypatch):
    camera = Camera()
    monkeypatch.chdir(tmp_path)
    Path("video7").touch()
    Path("sys/video7").mkdir(parents=True)
    Path("sys/video7/name").write_text(f"{MODEL}\n")
    monkeypatch.setattr(webcams, "SYSFS", tmp_path / "sys")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: camera)
    monkeypatch.setattr(sources, "monotonic", lambda: camera.now)
    for module in (sources, serving):
        monkeypatch.setattr(module, "sleep", camera.sleep)
    return camera


@pytest.fixture
def whys(camera):
    """The `why` of each report from a tray on that camera, for a minute."""
    webcam = sources.Webcam(Path("video7"))
    with closing(
        serving.reports(CALIBRATION, lambda rig: webcam.frames(SIZE, rig.focus), webcam.refocus)
    ) as reports:
        yield (next(reports)[0].why for _ in range(600))


def test_the_line_fixes_the_focus_and_a_replug_restores_it(camera, whys):
    assert CALIBRATED in whys
    assert load_rig(CALIBRATION).focus == Focus(MODEL, 40)
    assert not camera.is_automatic

    Path("video7").unlink()
    assert "no-camera" in whys
    camera.plug_in()
    camera.scene, camera.sharp_at = picture(), 90  # as if a hand were there
    Path("video7").touch()
    assert next(whys) != "no-camera"
    assert (camera.is_automatic, camera.position) == (False, 40)


def test_the_line_refocuses_a_camera_that_has_moved(camera, whys, rig):
    save_rig(replace(rig, focus=Focus(MODEL, 10)), CALIBRATION)
    next(whys)
    assert camera.position == 10
    assert CALIBRATED in whys
    assert load_rig(CALIBRATION).focus == Focus(MODEL, 40)


@pytest.mark.parametrize("lacks", ["has_a_motor", "tells_its_position"])
def test_a_camera_that_cannot_be_held_is_left_to_itself(camera, whys, lacks):
    setattr(camera, lacks, False)
    assert CALIBRATED in whys
    assert "focus" not in CALIBRATION.read_text()
    assert camera.is_automatic


def test_another_cameras_focus_is_not_used(camera, whys, rig):
    save_rig(replace(rig, focus=Focus("Old Webcam", 250)), CALIBRATION)
    next(whys)
    assert (camera.is_automatic, camera.position) == (True, 40)


def test_calibrating_by_hand_keeps_the_focus_and_lets_go_of_the_camera(camera):
    camera.is_automatic = False
    command = f"calibrate --faces 123456 --camera video7 --output {CALIBRATION}"
    assert CliRunner().invoke(tray, command.split()).exit_code == 0
    assert load_rig(CALIBRATION).focus == Focus(MODEL, 40)
    assert camera.is_automatic
