"""The duties that `zonk tray monitor` watches over."""

import pytest

from firmware_bridge.monitor import Monitor
from firmware_bridge.protocol import Rejected, Report, TrayState


def report(text):
    boot, throw, state, faces, why = [*text.split(), "", ""][:5]
    return Report(boot, int(throw), TrayState(state), tuple(map(int, faces)), why)


def broken(reports, every=0.5):
    monitor = Monitor()
    lines = (line for n, each in enumerate(reports) for line in monitor.lines(each, every * n))
    return [line.removeprefix("broken duty: ") for line in lines if line.startswith("broken duty")]


def test_a_good_tray_breaks_none():
    evening = (
        "a 7 STILL 15, a 7 EMPTY, a 7 MOVING, a 8 STILL 1556, a 8 STILL 1556, a 8 STILL 6, a 8 STILL 56,"
        "a 8 UNSURE 46 nudged, a 8 STILL 4, a 9 UNSURE 2 die-at-edge, a 9 FAULT, b 0 STILL 2"
    )
    assert broken(map(report, evening.split(","))) == []


@pytest.mark.parametrize(
    ("said", "duty"),
    [
        ("a 3 EMPTY, a 0 EMPTY, a 0 EMPTY", "throw went back from 3 to 0"),
        ("a 0 EMPTY, a 2 STILL 1", "throw jumped from 0 to 2"),
        ("a 0 EMPTY, a 1 MOVING", "throw went up in MOVING"),
        ("a 1 STILL 1, a 2 UNSURE 2 nudged", "throw went up for a nudge"),
        ("a 0 EMPTY, a 0 STILL 15, a 0 STILL 15", "these are new dice"),
        ("a 0 EMPTY, b 1 STILL 1", "a new boot began at throw 1"),
    ],
)
def test_a_broken_duty_is_pointed_out_once(said, duty):
    [line] = broken(map(report, said.split(",")))
    assert line.startswith(duty)


def test_a_slow_heartbeat_is_pointed_out_once_and_what_it_hid_is_not_blamed():
    [line] = broken(map(report, ["a 0 EMPTY", "a 0 EMPTY", "a 2 STILL 1"]), every=1.5)
    assert line.startswith("the heartbeat is missing")


def test_a_line_that_is_rejected_at_every_heartbeat_is_shown_once():
    monitor, news = Monitor(), [Rejected(b"debug", "no"), report("a 0 EMPTY")] * 3
    assert [line for each in news for line in monitor.lines(each, 0)] == [
        "rejected 'debug': no",
        "boot a  throw 0  EMPTY",
    ]
