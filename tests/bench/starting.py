"""How long a new process takes: to its first picture, to the lobby, and to solve the odds."""

import time
from statistics import median

from rules.rulefile import SHIPPED
from tests.bench.analyser import AnalysedPanel
from tests.bench.figures import Figure, new_folder
from tests.bench.process import compiled_in, start_box
from tests.bench.recording import RecordingBox
from tests.stand_ins.pi import StandInPi

# It leaves at once, since tidying up is no part of starting.
IMPORTS_ALONE = "import gpiozero, luma.oled.device, os; os._exit(0)"


def measure(scratch, runs=11):
    folder, env = new_folder(scratch), compiled_in(scratch)
    lobby = empty_lobby(folder)
    rounds = [
        (time_python(env, "-c", IMPORTS_ALONE), *_time_start(folder, env, lobby)) for _ in range(runs + 1)
    ]
    imports, picture, ready = map(median, zip(*rounds[1:], strict=True))  # the first round compiles
    yield Figure(
        "start_ratio",
        "Start to first picture, against the imports",
        picture / imports,
        most=1.5,
        detail=f"{1000 * picture:.0f} ms and {1000 * imports:.0f} ms",
    )
    yield Figure("lobby_ms", "Start to the lobby", 1000 * ready, "ms")


def measure_odds(scratch, runs=5):
    for name in SHIPPED:
        command = ("-m", "appliance", "odds", "--rules", name)
        times = [time_python(compiled_in(scratch), *command) for _ in range(runs + 1)]
        yield Figure(f"odds_{name}_seconds", f"zonk odds, {name}", median(times[1:]), "s", most=1)


def empty_lobby(folder):
    """Leaves the folder as a box that has never been played on would."""
    box = RecordingBox(folder, "", seed=1)
    box.unplug()
    return box.recording.cues[0].screen


def time_python(env, *arguments):
    with StandInPi() as pi:
        began = time.monotonic()
        process = pi.python(*arguments, env=env)
        _, complaint = process.communicate()
        assert process.returncode == 0, complaint
        return time.monotonic() - began


def _time_start(folder, env, lobby):
    with StandInPi(panel=AnalysedPanel()) as pi:
        began = time.monotonic()
        start_box(pi, folder, env)
        time.sleep(1)  # decoding the bus any sooner would slow the start that it times
        return pi.panel.lit_at() - began, pi.panel.shown_at(lobby) - began
