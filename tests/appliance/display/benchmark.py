"""Times drawing: `python -m tests.appliance.display.benchmark`."""

import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from appliance.display import draw
from appliance.table.views import Screen, Turn
from tests.appliance.display.screens import SCREENS, THROWN, TYPICAL, board, dice

FIRST_PICTURE = """
from time import process_time
import PIL.Image
from appliance.table.views import Screen, Splash
start = process_time()
from appliance.display import draw
draw(Screen(Splash()))
print(1000 * (process_time() - start))
"""


def milliseconds_each(screens):
    start = process_time()
    for screen in screens:
        draw(screen)
    return 1000 * (process_time() - start) / len(screens)


def main():
    milliseconds_each(list(SCREENS.values()))
    repeated = [milliseconds_each([screen] * 200) for screen in TYPICAL.values()]
    turns = [Screen(Turn("Moth", 20000 + n, n, dice("15", "111", "4")), THROWN) for n in range(2000)]
    boards = [Screen(board(6, totals=(n, 0, 950, 5150, 0, 7300)), THROWN) for n in range(2000)]
    with TemporaryDirectory() as bytecode:  # compiled by the first run, as it is on an installed box
        command = [sys.executable, "-E", "-X", f"pycache_prefix={bytecode}", "-c", FIRST_PICTURE]
        starts = [float(subprocess.check_output(command)) for _ in range(10)][1:]
    print(f"A screen drawn before: median {median(repeated):.2f} ms, slowest {max(repeated):.2f} ms")
    print(f"A turn with new numbers: {milliseconds_each(turns):.2f} ms")
    print(f"A six-player scoreboard with a new total: {milliseconds_each(boards):.2f} ms")
    print(f"Import and splash, once Pillow and the views are loaded: {median(starts):.1f} ms")


if __name__ == "__main__":
    main()
