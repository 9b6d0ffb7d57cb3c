"""The Arduino sketch: compiled for an Uno, and run on this machine with a scripted sensor."""

import os
import re
import shutil
import subprocess
from itertools import groupby
from pathlib import Path

import pytest

from firmware_bridge.monitor import Monitor
from firmware_bridge.protocol import BAUD, Decoder, Report, TrayState

SKETCH = Path(__file__).parents[2] / "firmware_bridge/arduino_tray/arduino_tray.ino"
STAND_IN = Path(__file__).with_name("arduino")
SENSOR = """
void startSensor() {}
State readSensor() {
  static char line[200], cause[100];
  int state;
  if (!fgets(line, sizeof line, stdin)) exit(0);
  if (sscanf(line, "%d %30s %99s", &state, faces, cause) == 3) why = cause;
  return State(state);
}
"""


def program(name):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {name} on PATH")
    return name


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """Gives a function that starts the sketch, shows its sensor some things, and decodes what it sent."""
    folder = tmp_path_factory.mktemp("board")
    source = re.sub(r"// -+ Your sensor starts.*ends here -+", SENSOR, SKETCH.read_text(), flags=re.DOTALL)
    build = [program("g++"), "-Wall", "-Werror", "-Wno-format-truncation", "-o", folder / "tray"]
    subprocess.run([*build, "-I", STAND_IN, "-xc++", "-"], input=source, text=True, check=True)

    def run(*seen):
        script = "".join(f"{line}\n" for line in seen)
        for number, state in enumerate(TrayState):
            script = script.replace(state.value, str(number))
        done = subprocess.run(
            [folder / "tray"], input=script.encode(), capture_output=True, cwd=folder, check=True
        )
        reports = Decoder().sift(done.stdout)
        assert int(done.stderr) == BAUD
        assert all(isinstance(each, Report) for each in reports), reports
        return reports

    return run


def told(reports):
    return [
        f"{it.throw} {it.state.value} {''.join(map(str, it.faces))} {it.why}".strip()
        for it, _ in groupby(reports)
    ]


def test_it_counts_throws_and_nothing_else(board):
    story = [
        ("STILL 66", "0 STILL 66"),
        ("EMPTY", "0 EMPTY"),
        ("MOVING", "0 MOVING"),
        ("STILL 123556", "1 STILL 123556"),
        ("STILL 123456", "1 UNSURE 123456 nudged"),
        ("EMPTY", "1 EMPTY"),
        ("UNSURE 5 unclear-face", "2 UNSURE 5 unclear-face"),
        ("EMPTY", "2 EMPTY"),
        ("STILL 5", "3 STILL 5"),
        ("MOVING", "3 MOVING"),
        ("STILL 5", "3 UNSURE 5 nudged"),
        ("EMPTY", "3 EMPTY"),
        ("FAULT", "3 FAULT"),
        ("STILL 2", "3 UNSURE 2 nudged"),
    ]
    reports = board(*(seen for seen, _ in story for _ in range(2)))
    assert told(reports) == [said for _, said in story]
    monitor = Monitor()
    assert not [line for each in reports for line in monitor.lines(each, 0) if "broken" in line]


def test_it_repeats_itself_every_half_second(board):
    assert [len(board(*["EMPTY"] * tenths)) for tenths in (5, 6, 21)] == [1, 2, 5]


def test_each_start_has_a_new_boot(board):
    assert len({board("EMPTY")[0].boot for _ in range(3)}) == 3


def test_too_long_a_cause_is_cut_short_and_the_frame_still_arrives(board):
    [report] = board(f"UNSURE {'6' * 30} {'x' * 99}")
    assert (len(report.faces), set(report.why)) == (30, {"x"})


def test_it_compiles_for_an_uno(tmp_path):
    options = (
        "-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin "
        "-prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ "  # Debian 12's core needs this.
        "-fqbn arduino:avr:uno -compile -build-path"
    )
    subprocess.run([program("arduino-builder"), *options.split(), tmp_path, SKETCH], check=True)
    assert (tmp_path / "arduino_tray.ino.hex").stat().st_size
