from dataclasses import replace

import cv2
import numpy as np
import pytest

from firmware_bridge.camera import reader
from firmware_bridge.camera.watcher import Watcher
from firmware_bridge.errors import TooDark
from tests.firmware_bridge.drawing import (
    IVORY,
    RATE,
    WIDTH,
    Die,
    picture,
    resting,
    scatter,
    scooping,
    sliding,
    tumbling,
)

DICE = [Die(1, 120 + 100j, 10), Die(5, 330 + 110j, 50), Die(3, 250 + 260j, 75)]
ONE = [Die(4, 240 + 180j, 20)]


class Tray:
    def __init__(self, rig):
        self.watcher, self.now, self.was_moving = Watcher(rig, "boot"), 0, True

    def shows(self, frames):
        """What the tray says at each rest during the frames."""
        said = []
        for frame in frames:
            self.now += 1 / RATE
            report = self.watcher.see(frame, self.now)
            if self.was_moving and report.state.value != "MOVING":
                faces = "".join(map(str, report.faces))
                said.append(
                    " ".join(filter(None, (str(report.throw), report.state.value, faces, report.why)))
                )
            self.was_moving = report.state.value == "MOVING"
        return said

    def throw(self, dice):
        return self.shows(tumbling(dice) + resting(dice))


@pytest.fixture
def tray(rig):
    tray = Tray(rig)
    assert tray.shows(resting()) == ["0 EMPTY"]
    return tray


def test_a_throw_is_counted_once_it_rests(tray):
    assert tray.shows(tumbling(DICE)) == []
    assert tray.shows(resting(DICE, seconds=3)) == ["1 STILL 135"]


def test_a_die_that_the_networks_miss_is_a_doubt_for_as_long_as_it_lies_there(tray, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reader, "detect", lambda *_: [])
        assert tray.throw(ONE) == ["0 UNSURE unread-die"]
        assert tray.shows([picture(ONE, hand=60 + 60j), *resting(ONE)]) == ["0 UNSURE unread-die"]
        assert tray.shows(scooping(ONE) + resting()) == ["0 EMPTY"]
    assert tray.throw(DICE) == ["1 STILL 135"]


def test_the_place_of_something_that_was_taken_away_is_no_doubt(rig, monkeypatch):
    monkeypatch.setattr(reader, "detect", lambda *_: [])
    tray = Tray(rig)
    tray.shows(resting(ONE))
    assert tray.shows(scooping(ONE) + resting()) == ["0 EMPTY"]


def test_dice_already_lying_there_are_no_throw(rig):
    assert Tray(rig).shows(resting(DICE)) == ["0 STILL 135"]


def test_a_throw_needs_no_rest_before_it(rig):
    assert Tray(rig).shows([picture(), *tumbling(DICE), *resting(DICE)]) == ["1 STILL 135"]


def test_the_same_face_in_the_same_place_is_a_new_throw_after_the_tray_was_clear(tray):
    assert tray.throw(ONE) == ["1 STILL 4"]
    tray.shows(scooping(ONE))
    assert tray.throw(ONE) == ["2 STILL 4"]


def test_a_die_that_lay_against_a_pale_wall_is_seen_to_go(rig):
    def walled(dice):
        frame = picture(dice)
        frame[:, :20] = frame[:20] = (110, 130, 150)
        return frame

    tray, cornered = Tray(rig), [Die(2, 42 + 42j)]
    frames = [walled([])] + [walled(cornered)] * 12
    assert tray.shows(2 * frames) == ["1 STILL 2", "2 STILL 2"]


def test_throws_count_while_the_hand_never_leaves_the_picture(tray):
    tray.throw(DICE)
    tray.shows([picture(hand=complex(-10, y)) for y in (300, 330, 300)])
    assert tray.throw([die.moved(WIDTH) for die in DICE]) == ["2 STILL 135"]


def test_dice_scooped_up_are_no_throw(tray):
    tray.throw(DICE)
    assert tray.shows(scooping(DICE) + resting()) == ["1 EMPTY"]


def test_a_die_slid_out_is_no_throw(tray):
    tray.throw(DICE)
    after = [DICE[0], DICE[1].moved(300), DICE[2]]
    assert tray.shows(sliding(DICE, after) + resting(after)) == ["1 STILL 13"]


@pytest.mark.parametrize("dice", [ONE, DICE], ids=["alone", "among others"])
@pytest.mark.parametrize("widths", [0.5, 1, 1.8])
def test_a_nudged_die_is_a_question_and_no_throw(tray, dice, widths):
    [thrown] = tray.throw(dice)
    after = [dice[0].moved(widths * WIDTH), *dice[1:]]
    assert tray.shows(sliding(dice, after) + resting(after)) == [
        thrown.replace("STILL", "UNSURE") + " nudged"
    ]


def test_a_die_turned_over_where_it_lies_is_a_question(tray):
    tray.throw(ONE)
    turned = [replace(ONE[0], face=1)]
    assert tray.shows([picture(hand=ONE[0].at), *resting(turned)]) == ["1 UNSURE 1 nudged"]


def test_a_passing_hand_does_not_answer_the_question(tray):
    tray.throw(ONE)
    after = [ONE[0].moved(WIDTH)]
    tray.shows(resting(after))
    assert tray.shows([picture(after, hand=50 + 50j), *resting(after)]) == ["1 UNSURE 4 nudged"]


def test_a_die_that_travels_far_is_thrown_without_leaving_the_tray(tray):
    tray.throw(ONE)
    after = [replace(ONE[0], face=6).moved(4 * WIDTH)]
    assert tray.shows(sliding(ONE, after) + resting(after)) == ["2 STILL 6"]


@pytest.mark.parametrize("seconds", [1, 3])
def test_a_hand_that_hides_the_dice_and_lifts_is_no_throw(tray, seconds):
    tray.throw(ONE)
    hidden = resting(ONE, seconds, hand=ONE[0].at)
    assert tray.shows(hidden + resting(ONE))[-1] == "1 STILL 4"


def test_a_hand_that_pauses_with_dice_showing_is_no_throw(tray):
    assert tray.shows(resting(ONE, 1, hand=80 + 60j)) == []
    assert tray.throw(DICE) == ["1 STILL 135"]


def test_a_doubtful_throw_is_still_a_throw(tray):
    assert tray.throw([*ONE, Die(1, 100 + 100j, ink=IVORY)]) == ["1 UNSURE 4 unread-die"]


def test_a_change_of_light_is_no_throw(tray):
    tray.throw(DICE)
    for light in (0.5, 1.2):
        assert tray.shows([picture(DICE, hand=50 + 300j), *resting(DICE, light=light)]) == ["1 STILL 135"]


def test_sensor_noise_is_not_movement(tray):
    noise = np.random.default_rng(0).normal(0, 6, (12, *picture().shape))
    assert tray.shows((picture(DICE) + noise).clip(0, 255).astype(np.uint8)) == ["1 STILL 135"]


def test_what_happened_in_the_dark_is_a_question(tray):
    with pytest.raises(TooDark):
        tray.shows(resting(light=0.05))
    assert tray.watcher.fault("too-dark").state.value == "FAULT"
    assert tray.shows(resting(DICE)) == ["0 UNSURE 135 nudged"]
    tray.shows(scooping(DICE))
    assert tray.throw(ONE) == ["1 STILL 4"]


def test_every_throw_of_a_long_turn_is_counted(tray):
    for number in range(1, 7):
        dice = scatter([number] * (7 - number), seed=number)
        assert tray.throw(dice) == [f"{number} STILL {str(number) * len(dice)}"]
        assert tray.shows(scooping(dice)) == []


def damaged(frame, lost):
    """As a JPEG with bytes missing from its middle decodes."""
    jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
    start = round(lost * len(jpeg))
    return cv2.imdecode(np.frombuffer(jpeg[:start] + jpeg[start + 300 :], np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize("dice", [ONE, DICE], ids=["one", "three"])
@pytest.mark.parametrize("burst", [1, 2])
def test_damaged_frames_are_no_throw_and_no_reading(tray, dice, burst):
    [thrown] = tray.throw(dice)
    whole = picture(dice)
    spoilt = [damaged(whole, lost) for lost in np.linspace(0.15, 0.8, 12)]
    spoilt += [np.roll(whole, shift, axis=1) for shift in (130, 200)]
    for number in range(len(spoilt)):
        assert set(tray.shows([*spoilt[number : number + burst], *resting(dice, 0.45)])) <= {thrown}


def test_a_frame_with_a_pip_missing_is_not_the_one_that_is_read(tray):
    five = [Die(5, 240 + 180j)]
    frames = resting(five)
    frames[6:8] = [picture([replace(five[0], face=4)]), frames[7]]
    for late in range(3):
        tray.shows(scooping(five))
        assert tray.shows(tumbling(five) + frames[:late] + frames)[0].endswith("STILL 5")
