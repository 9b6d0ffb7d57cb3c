"""A tray that calibrates itself from a line of dice."""

import cmath
from itertools import groupby

import cv2
import pytest

from firmware_bridge.camera.rig import load_rig, save_rig
from firmware_bridge.camera.serving import reports
from tests.firmware_bridge.drawing import IVORY, RATE, WIDTH, Die, picture, scatter, tumbling

TAPE = 400


def line(faces=(1, 2, 3, 4, 5, 6), degrees=10, at=215 + 180j, **look):
    step = cmath.rect(WIDTH, cmath.pi * degrees / 180)
    return [Die(face, at + (place - 2.5) * step, degrees, **look) for place, face in enumerate(faces)]


def built(frame):
    """With a wall, a table beyond it, and a tape that marks off a strip for held dice."""
    frame = frame.copy()
    frame[:24] = frame[:, :24] = (90, 130, 170)
    frame[:, TAPE : TAPE + 8] = (20, 20, 20)
    return frame


def rests(dice, seconds=0.6, zoom=1):
    return [cv2.resize(built(picture(dice)), None, fx=zoom, fy=zoom)] * round(seconds * RATE)


def throw(dice, zoom=1):
    frames = rests([], 0.3) + list(map(built, tumbling(dice))) + rests(dice)
    return [cv2.resize(frame, None, fx=zoom, fy=zoom) for frame in frames]


def said(calibration, frames):
    timed = ((frame, number / RATE) for number, frame in enumerate(frames))
    told = (report for report, _ in reports(calibration, lambda rig: timed))
    words = (f"{it.state.value} {''.join(map(str, it.faces))}{it.why}".strip() for it in told)
    return [each for each, _ in groupby(each for each in words if each != "MOVING")]


@pytest.mark.parametrize(
    ("degrees", "look"), [(0, {}), (200, {}), (65, {"body": (30, 25, 150), "ink": (235,) * 3})]
)
def test_it_starts_with_no_calibration_and_learns_the_dice_and_the_felt(tmp_path, degrees, look):
    held = Die(5, 445 + 200j, **look)
    frames = rests([]) + rests(line(degrees=degrees, **look), 1) + throw([Die(2, 300 + 90j, **look), held])
    assert said(tmp_path / "tray.json", frames) == ["FAULT no-calibration", "EMPTY calibrated", "STILL 2"]
    area = load_rig(tmp_path / "tray.json").area
    assert (area.left, area.top, area.right, area.bottom) == pytest.approx((4, 5, 85, 100), abs=2.5)
    assert (tmp_path / "tray-seen.png").exists()


def test_the_line_redoes_it_and_is_never_a_throw_even_when_it_is_broken_up(tmp_path, rig):
    save_rig(rig, calibration := tmp_path / "tray.json")
    apart = [die.moved(15j * (-1) ** die.face) for die in line()]
    frames = throw(line()) + rests(apart) + rests(apart[:3]) + throw(scatter([4, 4], 3))
    assert said(calibration, frames) == ["EMPTY", "EMPTY calibrated", "EMPTY", "STILL 44"]
    assert load_rig(calibration).area != rig.area


def test_a_mark_like_a_blank_die_near_the_edge_is_left_out_of_the_felt(tmp_path):
    stud = Die(1, 300 + 332j, ink=IVORY)
    thrown = [Die(2, 300 + 90j), stud]
    frames = rests([*line(), stud], 1) + rests([stud]) + rests(thrown)
    assert said(tmp_path / "tray.json", frames)[-1] == "STILL 2"


def test_it_does_so_for_another_camera(tmp_path, rig):
    save_rig(rig, calibration := tmp_path / "tray.json")
    frames = rests(line(), 1, zoom=2) + throw([Die(6, 200 + 100j)], zoom=2)
    assert said(calibration, frames) == ["FAULT wrong-size", "EMPTY calibrated", "STILL 6"]


@pytest.mark.parametrize("calibrated", [False, True])
def test_a_line_out_of_order_is_neither_learnt_nor_scored(tmp_path, rig, calibrated):
    calibration = tmp_path / "tray.json"
    if calibrated:
        save_rig(rig, calibration)
    state = "EMPTY" if calibrated else "FAULT"
    assert said(calibration, throw(line((1, 2, 3, 4, 6, 5))))[-1] == f"{state} line-unclear"
    assert load_rig(calibration) == rig if calibrated else not calibration.exists()


def test_a_straight_that_is_thrown_is_a_throw(tmp_path, rig):
    save_rig(rig, calibration := tmp_path / "tray.json")
    spaced = [Die(face, 60 * face + 180j, 20) for face in range(1, 7)]
    assert said(calibration, throw(spaced)) == ["STILL 123456"]


def test_it_saves_behind_a_link_and_says_so_if_it_cannot(tmp_path):
    (link := tmp_path / "tray.json").symlink_to("state/tray.json")
    frames = rests(line()) + throw([Die(3, 200 + 100j)])
    assert said(link, frames)[1:] == ["EMPTY not-saved", "STILL 3"]
    (tmp_path / "state").mkdir()
    assert said(link, frames)[1] == "EMPTY calibrated"
    assert link.is_symlink()
    assert load_rig(link)


def test_a_line_is_learnt_once_whatever_moves_beside_the_felt(tmp_path):
    frames = [frame.copy() for frame in rests(line(), 3)]
    for number, frame in enumerate(frames[12:]):
        frame[100 + 40 * (number % 3) :][:40, 425:465] = 255
    assert said(tmp_path / "tray.json", frames) == ["FAULT no-calibration", "EMPTY calibrated"]


def test_the_camera_is_opened_anew_for_a_calibration_that_is_restored(tmp_path, rig):
    def camera(asked):
        return ((cv2.resize(picture(), (asked.width, asked.height)), n / RATE) for n in range(20))

    told = reports(tmp_path / "tray.json", camera)
    assert [next(told)[0].why for _ in range(2)] == ["no-calibration"] * 2
    save_rig(rig, tmp_path / "tray.json")
    assert [report for report, _ in told][-1].state.value == "EMPTY"
