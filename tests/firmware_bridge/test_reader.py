import cmath
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_bridge.camera import reader
from firmware_bridge.camera.calibration import calibrate
from firmware_bridge.camera.detection import FAINTEST, Detection
from firmware_bridge.camera.reader import read_dice
from firmware_bridge.camera.rig import Area, load_rig
from firmware_bridge.errors import TooDark, TrayError
from tests.firmware_bridge.drawing import BLACK, IVORY, WIDTH, Die, learn, picture, scatter

ALL = (1, 2, 3, 4, 5, 6)
MIDDLE = 240 + 180j
RELEASED = """
{"width": 480, "height": 360, "area": {"left": 0, "top": 0, "right": 100, "bottom": 100}, "pip_width":
7.84, "pip_height": 7.87, "spacing": 3.6, "pip_grey": 22, "die_grey": 235, "floor_grey": 57}
"""
faces = st.integers(1, 6)


def sure_faces(frame, rig):
    reading = read_dice(frame, rig)
    assert reading.why == ""
    return reading.faces


@settings(max_examples=40)
@given(
    st.lists(faces, max_size=6), st.integers(0, 999), st.booleans(), st.integers(0, 6), st.floats(0.5, 1.3)
)
def test_any_throw_is_read_despite_glints_sides_and_light(rig, thrown, seed, glints, side, light):
    frame = picture(scatter(thrown, seed, glints=glints, side=side), light=light)
    assert sure_faces(frame, rig) == tuple(sorted(thrown))


@settings(max_examples=40)
@given(st.lists(faces, min_size=2, max_size=6), st.integers(0, 89), st.lists(st.booleans(), min_size=6))
def test_dice_packed_side_to_side_are_told_apart(rig, thrown, degrees, turned):
    step = cmath.rect(WIDTH, math.radians(degrees))
    dice = [
        Die(face, MIDDLE + step * complex(n // 2 - 1, n % 2), degrees + 90 * turned[n])
        for n, face in enumerate(thrown)
    ]
    assert sure_faces(picture(dice), rig) == tuple(sorted(thrown))


def test_light_pips_on_dark_dice_are_read():
    look, felt = {"body": (30, 25, 150), "ink": IVORY}, (120, 170, 40)
    rig = learn(scatter([2, 5], **look), felt=felt)
    assert sure_faces(picture(scatter(ALL, 3, **look), felt=felt), rig) == ALL


@pytest.mark.parametrize("face", ALL)
def test_a_black_die_among_white_ones_is_read(rig, face):
    dice = [Die(3, 100 + 100j), Die(face, MIDDLE, 20, body=BLACK, ink=IVORY)]
    assert sure_faces(picture(dice, felt=(90, 90, 90)), rig) == tuple(sorted((3, face)))


@pytest.mark.parametrize("face", ALL)
def test_one_die_is_enough_to_calibrate(face):
    assert sure_faces(picture(scatter(ALL, 5)), learn([Die(face, MIDDLE, 25)])) == ALL


@pytest.mark.parametrize("face", ALL)
def test_numbered_dice_are_read_right_and_four_in_five_are_sure(face):
    rig = learn([Die(face, MIDDLE, 25, numeral=True)])
    assert rig.has_numerals
    readings = {die.face: read_dice(picture([die]), rig) for die in scatter(ALL, face, numeral=True)}
    sure = [reading.faces == (shown,) for shown, reading in readings.items() if not reading.why]
    assert all(sure)
    assert len(sure) >= 0.8 * len(ALL)


@settings(max_examples=40)
@given(faces, st.integers(0, 359))
def test_a_numbered_die_among_others_is_read_right_or_doubted(rig, face, degrees):
    assert not rig.has_numerals
    reading = read_dice(picture([Die(3, 100 + 100j), Die(face, MIDDLE, degrees, numeral=True)]), rig)
    assert reading.why or reading.faces == tuple(sorted((3, face)))


@pytest.mark.parametrize(("across", "down"), [(1, 1.4), (4, 4), (0.8, 0.8)])
def test_calibration_finds_the_size_and_shape_of_the_pixels(across, down):
    def seen(dice):
        return cv2.resize(picture(dice), None, fx=across, fy=down)

    rig, _ = calibrate(seen(scatter([3, 4])), [3, 4], Area())
    assert sure_faces(seen(scatter(ALL, 8)), rig) == ALL


def test_dice_outside_the_area_do_not_count():
    rig = learn([Die(4, 100 + 100j)], Area(right=70))
    assert sure_faces(picture([Die(2, MIDDLE), Die(5, 420 + 100j)]), rig) == (2,)


@pytest.mark.parametrize("face", ALL)
def test_a_die_cut_by_the_edge_is_read_right_or_doubted_and_is_sure_once_mostly_inside(rig, face):
    for x in range(0, WIDTH, 4):
        for degrees in (0, 30, 45, 90):
            reading = read_dice(picture([Die(face, x + 180j, degrees)]), rig)
            assert reading.why or reading.faces == (face,), (x, degrees)
            assert x < 0.4 * WIDTH or not reading.why, (x, degrees)


@pytest.mark.parametrize("face", ALL)
def test_a_pip_half_rubbed_out_still_counts(rig, face):
    frame = picture([Die(face, MIDDLE)])
    x, y = (240, 180) if face % 2 else (250, 190)
    frame[y - 5 : y + 6, x : x + 6] = IVORY
    assert sure_faces(frame, rig) == (face,)


def test_a_die_with_no_pips_to_see_is_doubted(rig):
    reading = read_dice(picture([Die(3, 100 + 100j), Die(1, MIDDLE, ink=IVORY)]), rig)
    assert (reading.faces, reading.why) == ((3,), "unread-die")


@pytest.mark.parametrize("radius", [2.6, 4.8])
def test_a_mark_of_another_size_does_not_make_a_one_into_a_two(rig, radius):
    frame = picture([Die(1, MIDDLE), Die(1, MIDDLE + WIDTH)])
    assert sure_faces(frame, rig) == (1, 1)

    cv2.circle(frame, (16 * 263, 16 * 180), round(16 * radius), BLACK, cv2.FILLED, cv2.LINE_AA, shift=4)
    reading = read_dice(frame, rig)
    assert reading.why or reading.faces == (1, 1)


def test_a_crumb_is_not_a_one(rig):
    frame = cv2.circle(picture([Die(3, 100 + 100j)]), (300, 200), 4, IVORY, cv2.FILLED, cv2.LINE_AA)
    assert sure_faces(frame, rig) == (3,)


def test_a_blurred_picture_is_read_right_until_it_is_bad_enough_to_doubt(rig):
    blurred = {blur: cv2.GaussianBlur(picture(scatter(ALL)), (0, 0), blur) for blur in (1, 2, 3, 5)}
    assert [sure_faces(blurred[blur], rig) for blur in (1, 2, 3)] == [ALL] * 3
    assert read_dice(blurred[5], rig).why


def test_a_spotted_cloth_is_no_throw(rig):
    frame = picture(felt=IVORY)
    for x, y in np.ndindex(32, 24):
        cv2.circle(frame, (15 * x + 7, 15 * y + 7), 4, BLACK, cv2.FILLED, cv2.LINE_AA)
    assert sure_faces(frame, rig) == ()


def test_a_dark_picture_is_refused(rig):
    dark = picture(scatter(ALL), light=0.1)
    with pytest.raises(TooDark):
        read_dice(dark, rig)
    with pytest.raises(TooDark):
        calibrate(dark, ALL, Area())


def test_an_empty_tray_teaches_nothing():
    with pytest.raises(TrayError, match="no dice were found"):
        calibrate(picture(), ALL, Area())


@pytest.mark.parametrize("felt", [(45, 70, 35), (200, 200, 205)], ids=["felt", "white board"])
def test_dice_of_many_colours_are_read_in_one_throw(rig, felt):
    looks = [
        (IVORY, BLACK),
        (BLACK, IVORY),
        ((30, 25, 170), IVORY),
        ((45, 45, 45), (30, 30, 150)),
        ((150, 40, 20), (40, 210, 230)),
        (IVORY, (30, 30, 190)),
    ]
    dice = [
        replace(die, body=body, ink=ink, glints=True)
        for die, (body, ink) in zip(scatter(ALL, 4), looks, strict=True)
    ]
    assert sure_faces(picture(dice, felt=felt), rig) == ALL


def test_a_one_may_be_one_large_pip(rig):
    frame = cv2.circle(picture([Die(1, MIDDLE, 15)]), (240, 180), 9, (30, 30, 190), cv2.FILLED, cv2.LINE_AA)
    assert sure_faces(frame, rig) == (1,)


def test_a_dark_die_with_no_pips_to_see_is_a_doubt_and_no_shadow(rig):
    blank = Die(1, MIDDLE, 20, body=BLACK, ink=BLACK)
    assert read_dice(picture([Die(3, 100 + 100j), blank], felt=(120, 120, 120)), rig).why == "unread-die"


def test_a_faint_die_that_may_be_one_face_or_another_is_no_empty_tray(rig, monkeypatch):
    five_or_six = Detection(MIDDLE, WIDTH * (1 + 1j), FAINTEST, (0.01, 0, 0, 0, 0, 0.6, 0.39, *[0] * 7))
    monkeypatch.setattr(reader, "detect", lambda *_: [five_or_six])
    assert read_dice(picture([]), rig).why == "unclear-face"


def test_a_calibration_from_release_one_still_reads(tmp_path):
    (file := tmp_path / "tray.json").write_text(RELEASED)
    assert sure_faces(picture(scatter(ALL, 6)), load_rig(file)) == ALL
