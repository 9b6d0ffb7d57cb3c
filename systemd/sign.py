"""Puts a picture on every panel and the monitor, with a bare Python, since the box is not installed yet."""

import fcntl
import os
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

SETTINGS = Path("/etc/zonk/settings.toml")
DEVICES, I2C_DEVICES = Path("/dev"), Path("/sys/bus/i2c/devices")
CONSOLE = 12  # the start-up messages and the login prompt are on another
WIDTH, HEIGHT = 128, 64
ADDRESSES = 0x3C, 0x3D
I2C_SLAVE = 0x0703
COMMANDS, DATA = 0x00, 0x40

# Charge pump, page addressing, and low contrast, since a sign may stay. A chip ignores what it lacks.
SET_UP = 0x8D, 0x14, 0x20, 0x02, 0x81, 0x08
UPRIGHT, UPSIDE_DOWN, DISPLAY_ON = (0xA1, 0xC8), (0xA0, 0xC0), 0xAF
SET_PAGE, SET_COLUMN_HIGH = 0xB0, 0x10

CLEAR, NO_CURSOR, NO_WRAP, TO_THE_FRONT = "\033c", "\033[?25l", "\033[?7l", f"\033[12;{CONSOLE}]"
BLOCKS = {"00": "█", "01": "▀", "10": "▄", "11": " "}


def writes(rows: list[str], panel: dict[str, Any]) -> Iterator[bytes]:
    first_column = 2 if panel.get("controller") == "sh1106" else 0
    yield bytes([COMMANDS, *SET_UP, *(UPSIDE_DOWN if panel.get("upside_down") else UPRIGHT)])
    for page in range(HEIGHT // 8):
        columns = [sum((rows[8 * page + bit][x] == "0") << bit for bit in range(8)) for x in range(WIDTH)]
        yield bytes([COMMANDS, SET_PAGE | page, first_column, SET_COLUMN_HIGH])
        yield bytes([DATA, *columns])
    yield bytes([COMMANDS, DISPLAY_ON])


def panel_settings() -> dict[str, Any]:
    """A new card has none."""
    with suppress(OSError, ValueError):
        return dict(tomllib.loads(SETTINGS.read_text(encoding="utf-8-sig")).get("panel", {}))
    return {}


def show_on_panels(rows: list[str]) -> None:
    panel = panel_settings()
    bus = panel.get("bus", 1)
    channels = I2C_DEVICES.glob(f"{bus}-*/channel-*")
    for name in [link.readlink().name for link in channels] or [f"i2c-{bus}"]:
        for address in ADDRESSES:
            with suppress(OSError), (DEVICES / name).open("r+b", buffering=0) as wire:
                fcntl.ioctl(wire, I2C_SLAVE, address)
                for message in writes(rows, panel):
                    wire.write(message)


def show_on_the_monitor(rows: list[str], words: str) -> None:
    """Two pixels to a character. The words come last, for a console that is too small for the picture."""
    pairs = zip(rows[::2], rows[1::2], strict=True)
    lines = ["".join(BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs] + ["", words]
    with suppress(OSError), (DEVICES / f"tty{CONSOLE}").open("r+b", buffering=0) as console:
        width, height = os.get_terminal_size(console.fileno())
        text = "\n" * ((height - len(lines)) // 2) + "\n".join(line.center(width) for line in lines)
        console.write(f"{CLEAR}{NO_CURSOR}{NO_WRAP}{text}{TO_THE_FRONT}".encode())


def main(picture: str, words: str) -> None:
    """`picture` is a plain PBM file, whose zeros are lit."""
    rows = Path(picture).read_text().split()[-HEIGHT:]
    show_on_the_monitor(rows, words)
    show_on_panels(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
