"""Times the history commands over 1,000 stored games, and the live sheet's rendering.

Run it as `python -m tests.appliance.sheets.benchmark`.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from appliance.sheets.page import live_board
from tests.appliance.sheets.evenings import store, whole_game

GAMES = 1000
COMMANDS = ("--version", "games", "records", "sheet", "sheet 500 --html", "export 500")


def milliseconds(work, runs):
    return 1000 * median(repeat(work, number=1, repeat=runs))


def main():
    history = whole_game()
    print(f"{'rendering the live board':<28}{milliseconds(partial(live_board, history), 50):8.1f} ms")
    with TemporaryDirectory() as folder:
        store(Path(folder), *[history] * GAMES)
        size = Path(folder, "zonk.db").stat().st_size
        print(f"{GAMES:,} games of {len(history.steps)} steps take {size / 1e6:.0f} MB")
        for command, runs in (*((command, 5) for command in COMMANDS), ("forget 500 --yes", 1)):
            zonk = [sys.executable, "-m", "appliance", *command.split()]
            run = partial(
                subprocess.run, zonk, env={"ZONK_DATA_DIR": folder}, check=True, capture_output=True
            )
            print(f"{'zonk ' + command:<28}{milliseconds(run, runs):8.0f} ms")


if __name__ == "__main__":
    main()
