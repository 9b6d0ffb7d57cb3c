"""The speed of the odds, and played turns to check them: `python -m tests.rules.strategy.benchmark`."""

import os
import subprocess
import sys
from statistics import fmean, median, stdev
from timeit import repeat

from rules.rulefile import SHIPPED, load_rules
from rules.strategy.odds import solve_odds
from tests.rules.strategy.tables import ForPoints, turn_for_points

TURNS = 50_000


def processor_time():
    """Of this process and its children, so that a busy machine does not spoil the figures."""
    return sum(os.times()[:4])


def seconds(work, number=1):
    return median(repeat(work, timer=processor_time, number=number, repeat=5)) / number


def measure(name):
    rules = load_rules(name)
    player = ForPoints(rules)
    command = [sys.executable, "-m", "appliance", "odds", "--rules", name]
    banked = [turn_for_points(rules, 500, player, seed) for seed in range(TURNS)]
    return [
        f"`{name}`",
        f"{seconds(lambda: solve_odds(rules)):.2f} s",
        f"{seconds(lambda: subprocess.run(command, check=True, capture_output=True)):.2f} s",
        f"{solve_odds(rules).turn_value:.2f}",
        f"{fmean(banked):.1f} ± {stdev(banked) / TURNS**0.5:.1f}",
    ]


if __name__ == "__main__":
    print(f"| Rule set | Solving | `zonk odds` | Turn value | Mean of {TURNS:,} turns |")
    print("|---" * 5 + "|")
    for name in SHIPPED:
        print("|", " | ".join(measure(name)), "|")
