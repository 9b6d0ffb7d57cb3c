"""Holds a process and its children to a tenth of their speed, by stopping them for 9 ms in every 10."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from multiprocessing import get_context

from tests.bench.process import children, cpu_seconds

RUNS, RESTS = 0.001, 0.009


@contextmanager
def throttled(pid):
    """Gives a function for the share of a processor that a busy loop has had under the same treatment."""
    spinner, began = subprocess.Popen([sys.executable, "-c", "while True: pass"]), time.monotonic()
    holder = get_context("spawn").Process(target=_hold_back, args=[pid, spinner.pid])
    holder.start()
    try:
        yield lambda: cpu_seconds(spinner.pid) / (time.monotonic() - began)
    finally:
        holder.kill()
        holder.join()
        with spinner:
            spinner.kill()
        _send(signal.SIGCONT, _family(pid))


def _hold_back(pid, spinner):
    with suppress(PermissionError):  # so that it wakes on time
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    while True:
        held = [spinner, *_family(pid)]
        for _ in range(5):
            _send(signal.SIGCONT, held)
            time.sleep(RUNS)
            _send(signal.SIGSTOP, held)
            time.sleep(RESTS)


def _family(pid):
    with suppress(OSError):  # it has just ended
        return [pid, *(each for child in children(pid) for each in _family(child))]
    return [pid]


def _send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
