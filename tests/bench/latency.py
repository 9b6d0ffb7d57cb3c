"""From a button to the glass, the buzzer and the lamps, against the plain approach."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median, quantiles

from tests.bench.analyser import FAST_MODE
from tests.bench.figures import Figure, new_folder
from tests.bench.recording import record_game
from tests.bench.replay import the_plain_way, through_the_box

SLOW_BUS = FAST_MODE // 40  # a whole picture takes about a second
SLOW_SECONDS = 60
STAGGER_SECONDS = 0.13


def measure(scratch, seconds=600):
    """Each replay sleeps nearly all the time, so they run side by side, out of step, a process each."""
    usual, real = (record_game(new_folder(scratch), dice).first(seconds) for dice in ("box", "real"))
    replays = [
        (through_the_box, usual, new_folder(scratch)),
        (the_plain_way, usual),
        (through_the_box, real, new_folder(scratch)),
        (the_plain_way, real),
        (through_the_box, usual.first(SLOW_SECONDS), new_folder(scratch), SLOW_BUS),
    ]
    with ProcessPoolExecutor(len(replays), get_context("spawn")) as pool:
        running = []
        for replay in replays:
            running.append(pool.submit(*replay))
            time.sleep(STAGGER_SECONDS)
        ours, plain, real_ours, real_plain, slow = (replay.result() for replay in running)
    yield from _comparison("", "Box dice", ours, plain)
    yield from _comparison("real_dice_", "Real dice", real_ours, real_plain)
    yield _tail("click_ms", "Press to click", ours.clicks + real_ours.clicks)
    yield _tail("lamp_ms", "Release to lamp", ours.lamps + real_ours.lamps)
    yield Figure(
        "slow_bus_ms",
        "Slowest click or lamp on a 10 kHz bus",
        1000 * max(slow.clicks + slow.lamps),
        "ms",
        most=100,
        detail="a picture takes up to 970 ms",
    )


def _comparison(key, title, ours, plain):
    latency, plain_latency = median(ours.pictures), median(plain.pictures)
    yield Figure(
        f"{key}latency_ratio",
        f"{title}: edge to last byte, against plain",
        latency / plain_latency,
        most=0.6,
        detail=f"{_ms(latency)} and {_ms(plain_latency)}, medians of {len(ours.pictures)}",
    )
    yield Figure(
        f"{key}bytes_ratio",
        f"{title}: bus bytes, against plain",
        ours.bus_bytes / plain.bus_bytes,
        most=0.5,
        detail=f"{ours.bus_bytes:,} and {plain.bus_bytes:,}",
    )
    yield Figure(
        f"{key}changed_ratio",
        f"{title}: changed bytes alone, against plain",
        ours.changed_bytes / plain.bus_bytes,
        detail="the least that these screens allow",
    )
    yield Figure(
        f"{key}limit_ratio",
        f"{title}: latency against the limit",
        latency / median(ours.limits),
        most=1.5,
        detail=f"limit {_ms(median(ours.limits))}, commit {_ms(median(ours.commits))}",
    )


def _tail(key, title, times):
    return Figure(
        key,
        f"{title}, 99th percentile",
        1000 * quantiles(times, n=100, method="inclusive")[-1],
        "ms",
        detail=f"median {_ms(median(times))}, of {len(times)}",
    )


def _ms(seconds):
    return f"{1000 * seconds:.1f} ms"
