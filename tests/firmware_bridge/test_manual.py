"""The examples in docs/tray.md, run."""

import os
import re
import subprocess
import sys
from binascii import crc_hqx
from pathlib import Path

import pytest

from firmware_bridge.monitor import Monitor
from firmware_bridge.protocol import Decoder, Rejected, Report, TrayState, encode
from firmware_bridge.text import describe
from tests.firmware_bridge.test_link import read_some

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/tray.md").read_text()
EXAMPLES = re.findall(r"^\| `(\$T.*?)` \|.*\| `?(.*?)`? \|$", PAGE, re.MULTILINE)


def test_the_examples_cover_every_state():
    reports = Decoder().feed("\n".join(frame for frame, _ in EXAMPLES).encode())
    assert {report.state for report in reports} == set(TrayState)


@pytest.mark.parametrize(("frame", "shown"), EXAMPLES)
def test_each_example_frame_means_what_the_page_says(frame, shown):
    line = f"{frame}\r\n".encode()
    [heard] = Decoder().sift(line)
    assert (heard.reason if isinstance(heard, Rejected) else describe(heard)) == shown
    if not isinstance(heard, Rejected) and "battery=" not in frame:
        assert encode(heard) == line


def test_the_monitor_prints_what_the_page_shows():
    shown = re.search(r"### Testing your own tray.*?```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    news = [
        *Decoder().sift(b"155\r\n$T1 7f3a 1 STILL R=15*0000"),
        shown[2].removeprefix("no tray: "),
        Report("7f3a", 2, TrayState.STILL, (1, 5)),
        Report("7f3a", 0, TrayState.EMPTY),
    ]
    monitor = Monitor()
    assert [line for n, each in enumerate(news) for line in monitor.lines(each, 1.5 * n)] == shown


def test_the_check_value_of_the_crc_is_right():
    text, crc = re.search(r"For `(\d+)` it is `(\w+)`", PAGE).groups()
    assert crc_hqx(text.encode(), 0xFFFF) == int(crc, 16)


def test_the_example_tray_works():
    program = re.search(r"### A whole tray.*?```python\n(.*?)```", PAGE, re.DOTALL)[1]
    master, slave = os.openpty()
    command = [sys.executable, "-c", program, os.ttyname(slave)]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as tray,
        os.fdopen(master, "rb", 0) as port,
    ):
        try:
            tray.stdin.write(b"155\n")
            decoder, heard = Decoder(), []
            while len(heard) < 2:
                heard += decoder.feed(read_some(port))
        finally:
            tray.kill()
            os.close(slave)
    assert [(it.throw, it.state, it.faces) for it in heard[:2]] == [
        (0, TrayState.EMPTY, ()),
        (1, TrayState.STILL, (1, 5, 5)),
    ]
