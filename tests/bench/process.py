"""A real `zonk run` on a stand-in Pi, and what the kernel knows about a process."""

import re
import time
from pathlib import Path

# The real command, but for dice that repeat those of a recording.
_SEEDED_ZONK = """
import functools, appliance.cli, appliance.runtime.random_dice
appliance.runtime.random_dice.RandomDice = functools.partial(appliance.runtime.random_dice.RandomDice, {seed})
appliance.cli.zonk()
"""


def compiled_in(folder):
    """The environment for a Python that keeps its bytecode, as an installed program has it."""
    return {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}


def start_box(pi, folder, env, seed=None):
    """Runs the box on a folder laid out as a `Box` leaves it."""
    program = ("-m", "appliance") if seed is None else ("-c", _SEEDED_ZONK.format(seed=seed))
    options = ("--settings", folder / "settings.toml", "--data-dir", folder / "data")
    return pi.python(*program, "run", *options, env=env)


def play(pi, recording):
    """Gives each cue with its time."""
    played = []
    for cue in recording.in_real_time():
        played.append((time.monotonic(), cue))
        if cue.edge:
            pi.press(cue.edge.seat, cue.edge.button, cue.edge.down)
    return played


def megabytes(pid, figure):
    """VmRSS is resident now, and VmHWM the most that ever was."""
    return _status(Path(f"/proc/{pid}"), figure) * 1024 / 1e6


def children(pid):
    return [int(child) for thread in _threads(pid) for child in (thread / "children").read_text().split()]


def wake_ups(pid):
    return sum(_status(thread, "voluntary_ctxt_switches") for thread in _threads(pid))


def cpu_seconds(pid):
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in _threads(pid)) / 1e9


def _threads(pid):
    return Path(f"/proc/{pid}/task").iterdir()


def _status(task, key):
    return int(re.search(rf"^{key}:\s*(\d+)", (task / "status").read_text(), re.MULTILINE)[1])
