"""`zonk tray`, as its owner uses it."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from firmware_bridge.beacon import Beacon
from firmware_bridge.camera.rig import save_rig
from firmware_bridge.cli import tray
from firmware_bridge.protocol import Report, TrayState
from firmware_bridge.pty_port import LinkedPty
from tests.firmware_bridge.drawing import (
    IVORY,
    WIDTH,
    Die,
    film,
    picture,
    resting,
    scatter,
    scooping,
    write_video,
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, rig):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)  # The test run keeps its own handlers.
    save_rig(rig, Path("rig.json"))
    cv2.imwrite("six.jpg", picture(scatter([1, 2, 3, 4, 5, 6])))
    cv2.imwrite("two.png", picture(scatter([5, 2], seed=1)))


def run(line):
    return CliRunner().invoke(tray, line.split(), catch_exceptions=False)


@contextmanager
def started(line, *, without_opencv=False):
    hide = "import sys; sys.modules['cv2'] = sys.modules['numpy'] = None; " * without_opencv
    command = [sys.executable, "-c", f"{hide}from firmware_bridge.cli import tray; tray()", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def until(hear, state):
    while (report := hear()) is None or report.state is not state:
        pass
    return report


def test_a_calibration_from_one_photo_reads_the_others():
    assert run("calibrate --faces 52 --photo two.png --output new.json").exit_code == 0
    assert cv2.imread("new-seen.png") is not None
    assert json.loads(run("read --calibration new.json --json six.jpg two.png").stdout) == [
        {"file": "six.jpg", "faces": [1, 2, 3, 4, 5, 6], "sure": True},
        {"file": "two.png", "faces": [2, 5], "sure": True},
    ]
    assert run("read --calibration new.json two.png").stdout == "two.png: 2 5\n"


def test_wrong_faces_leave_the_old_calibration_and_show_what_was_seen():
    before = Path("rig.json").read_bytes()
    result = run("calibrate --faces 26 --photo two.png --output rig.json")
    assert result.exit_code == 1
    assert "reads as 2 5, not 2 6" in result.stderr
    assert Path("rig.json").read_bytes() == before
    assert Path("rig-seen.png").exists()


@pytest.mark.parametrize(
    ("doubted", "cause"),
    [(Die(5, 240 + 180j, ink=IVORY), "reads as 2, not 2 5"), (Die(5, 285 + 180j), "in doubt (die-at-edge)")],
)
def test_a_calibration_that_is_not_sure_of_its_own_dice_is_refused(doubted, cause):
    cv2.imwrite("doubt.png", picture([Die(2, 100 + 100j), doubted]))
    result = run("calibrate --faces 25 --photo doubt.png --area 0,0,60,100 --output new.json")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not Path("new.json").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("calibrate --faces 17 --photo two.png --output x", "not a list of faces"),
        ("calibrate --faces 25 --photo two.png --output x --area 80,0,20,100", "per cent"),
        ("calibrate --faces 25 --photo two.png --output nowhere/x", "cannot write nowhere"),
        ("calibrate --faces 25 --photo two.png --camera c --output x", "not both"),
        ("calibrate --faces 25 --camera absent --output x", "no camera at absent"),
        ("calibrate --faces 25 --camera rig.json --output x", "is not a camera"),
        ("read --calibration absent.json two.png", "No such file"),
        ("read --calibration two.png two.png", "two.png is not a calibration"),
        ("serve --calibration rig.json --video rig.json", "cannot be read as a video"),
        ("serve --calibration rig.json --video absent --link six.jpg", "File exists"),
        ("measure .", "labels.csv cannot be read"),
    ],
)
def test_bad_input_gets_its_cause(line, cause):
    result = run(line)
    assert result.exit_code != 0
    assert cause in result.stderr


@pytest.mark.parametrize("edit", [{"spacing": 0}, {"colour": 1}, {"width": 20_000, "height": 20_000}])
def test_a_spoilt_calibration_is_refused(edit):
    Path("rig.json").write_text(json.dumps(json.loads(Path("rig.json").read_text()) | edit))
    assert "is not a calibration" in run("read --calibration rig.json two.png").stderr


def test_a_bad_photo_keeps_its_place_in_the_list_and_is_never_sure():
    cv2.imwrite("dark.png", picture(scatter([1]), light=0.1))
    cv2.imwrite("small.png", picture()[:100])
    Path("half.jpg").write_bytes(Path("six.jpg").read_bytes()[:5000])
    result = run("read --calibration rig.json --json dark.png small.png half.jpg rig.json absent two.png")
    assert result.exit_code == 1
    whys = ["too-dark", "wrong-size", "unreadable", "unreadable", "unreadable", None]
    assert [(it["sure"], it.get("why")) for it in json.loads(result.stdout)] == [(not it, it) for it in whys]
    for cause in ("dark.png: the picture is too dark", "480x100", "truncated", "not a JPEG", "No such file"):
        assert cause in result.stderr


def test_measure_counts_a_wrong_reading_as_wrong():
    cv2.imwrite("mislabelled.png", picture(scatter([3])))
    Path("labels.csv").write_text("file,faces\nsix.jpg,1 2 3 4 5 6\ntwo.png,52\nmislabelled.png,4\n")
    output = run("measure . --calibrations 1").stdout
    assert "As taken: 1 right and sure (50.0%), 0 unsure (0.0%), 1 wrong and sure (50.0%)" in output
    assert "Altered:  5 right and sure" in output


def test_serve_with_no_port_prints_each_throw_of_a_video():
    write_video("throws.avi", [[1, 5, 5], [2], [2]], lead_in=0.5, rest=0.5)
    lines = run("serve --calibration rig.json --video throws.avi").stdout.splitlines()
    throws = [line.partition("  ")[2] for line in lines if "STILL" in line]
    assert throws == ["throw 1  STILL 1 5 5", "throw 2  STILL 2", "throw 3  STILL 2"]


def test_serve_reports_faults_recovers_speaks_on_its_pty_and_stops_cleanly(listen):
    write_video("ready.avi", [[6, 6, 1]], lead_in=0.2, rest=0.1)
    hear = listen("tray")
    with started("serve --calibration late.json --video late.avi --link tray") as process:
        assert until(hear, TrayState.FAULT).why == "no-calibration"
        Path("rig.json").rename("late.json")
        assert until(hear, TrayState.FAULT).why == "no-video"
        Path("ready.avi").rename("late.avi")
        report = until(hear, TrayState.STILL)
        assert (report.throw, report.faces) == (1, (1, 6, 6))
        process.terminate()
        assert process.wait(20) == 0
        assert "there is no file late.avi" in process.stdout.read()
    assert hear() is None
    assert not os.path.lexists("tray")


def test_dice_that_lie_there_are_nudged_or_are_scooped_up_never_reach_the_box_as_a_throw(listen):
    dice = scatter([2, 6])
    nudged = [dice[0].moved(WIDTH / 2), dice[1]]
    film("table.avi", resting(dice, 1) + resting(nudged, 0.5) + scooping(nudged))
    hear = listen("tray")
    with started("serve --calibration rig.json --video table.avi --link tray"):
        rests = [until(hear, state) for state in (TrayState.STILL, TrayState.UNSURE, TrayState.EMPTY)]
    assert [(it.throw, it.faces, it.why) for it in rests] == [
        (0, (2, 6), ""),
        (0, (2, 6), "nudged"),
        (0, (), ""),
    ]


def test_monitor_needs_no_opencv():
    with started("monitor tray", without_opencv=True) as process:
        assert process.stdout.readline().startswith("no tray: could not open port tray")
        with closing(Beacon(pty := LinkedPty(Path("tray")))) as beacon:
            beacon.say(Report("7f3a", 4, TrayState.UNSURE, (2, 6), "nudged"))
            assert process.stdout.readline() == "boot 7f3a  throw 4  UNSURE 2 6 (nudged)\n"
            pty.write(b"155\r\n")
            assert "rejected '155': it does not start with $\n" in process.stdout
        process.terminate()
        assert process.wait(20) == 0


def test_a_missing_camera_extra_is_named():
    with started("read --calibration rig.json two.png", without_opencv=True) as process:
        assert "`camera` extra" in process.stdout.read()


def test_measure_turns_the_area_over_with_the_picture():
    for name, face in (("a.png", 3), ("b.png", 4)):
        cv2.imwrite(name, picture([Die(face, 100 + 100j), Die(5, 420 + 300j)]))
    Path("labels.csv").write_text("file,faces\na.png,3\nb.png,4\n")
    assert "Altered:  5 right and sure" in run("measure . --calibrations 1 --area 0,0,60,60").stdout
