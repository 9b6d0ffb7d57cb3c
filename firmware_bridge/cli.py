"""`zonk tray`: the options of each command. OpenCV is loaded only by those that look at pictures."""

import logging
import os
import signal
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

import click

from firmware_bridge.errors import TrayError
from firmware_bridge.link import TrayLink
from firmware_bridge.monitor import Monitor
from firmware_bridge.text import parse_faces

FIRST_CAMERA = Path("/dev/video0")
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

calibration_option = click.option(
    "--calibration", type=FILE, required=True, help="The file that `zonk tray calibrate` wrote."
)
camera_option = click.option(
    "--camera", type=FILE, metavar="DEVICE", help=f"[default: {FIRST_CAMERA}, or else the first USB webcam]"
)
area_option = click.option(
    "--area",
    default="0,0,100,100",
    metavar="LEFT,TOP,RIGHT,BOTTOM",
    help="Count only dice in this part of the picture, in per cent.",
)


class TrayGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TrayError as error:
            raise click.ClickException(str(error)) from None
        except ModuleNotFoundError as error:
            if error.name not in ("cv2", "numpy"):
                raise
            raise click.ClickException(
                "this command needs OpenCV, from the `camera` extra. "
                "In the project's folder, run: pip install '.[camera]'"
            ) from None


@click.group(cls=TrayGroup)
def tray() -> None:
    """Read real dice with a camera, or listen to a tray."""
    # Their own complaints would repeat ours, on every retry.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


@tray.command()
@click.argument("port")
def monitor(port: str) -> None:
    """Show what the tray on PORT is saying, and what is wrong with it, until Ctrl-C."""
    link, shown = TrayLink(port, hear=lambda _: None), Monitor()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        for news in link.news():
            for line in shown.lines(news or link.trouble, monotonic()):
                click.echo(line)


@tray.command()
@calibration_option
@camera_option
@click.option("--video", type=FILE, help="Watch this in place of a camera.")
@click.option("--port", metavar="PORT", help="Speak on this serial port.")
@click.option("--link", type=FILE, metavar="PATH", help="Speak on a new pty, linked at this path.")
def serve(
    calibration: Path, camera: Path | None, video: Path | None, port: str | None, link: Path | None
) -> None:
    """Be a tray: watch for throws and report them, until stopped.

    Six dice touching in a line, from 1 to 6, calibrate it and write the file.
    With neither --port nor --link it only prints what it would say, and stops at the end of a video.
    """
    _at_most_one(camera=camera, video=video)
    _at_most_one(port=port, link=link)
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from firmware_bridge.camera import commands

        commands.serve(calibration, camera or FIRST_CAMERA, video, port, link)


@tray.command()
@click.option(
    "--faces", type=parse_faces, required=True, metavar="DIGITS", help="What the dice show, as 123456."
)
@click.option("--output", type=FILE, required=True, help="The calibration file to write.")
@camera_option
@click.option("--photo", type=FILE, help="Learn from this in place of the camera.")
@area_option
def calibrate(
    faces: tuple[int, ...], output: Path, camera: Path | None, photo: Path | None, area: str
) -> None:
    """Learn the camera and the dice from one picture.

    Beside the output goes a marked-up picture of what the reader sees.
    """
    _at_most_one(camera=camera, photo=photo)
    from firmware_bridge.camera import commands

    commands.learn(faces, output, camera or FIRST_CAMERA, photo, area)


@tray.command()
@calibration_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
def read(calibration: Path, as_json: bool, photos: tuple[str, ...]) -> None:
    """Read the dice in photographs."""
    from firmware_bridge.camera import commands

    commands.read(calibration, photos, as_json)


@tray.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--calibrations",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    help="How many of the photographs take a turn as the calibration.",
)
@area_option
def measure(folder: Path, calibrations: int, area: str) -> None:
    """Count how often the reader is right about the photographs in FOLDER.

    FOLDER/labels.csv lists them, in the columns `file` and `faces`.
    """
    from firmware_bridge.camera import commands

    commands.measure(folder, calibrations, area)


def _at_most_one(**options: object) -> None:
    if None not in options.values():
        raise click.UsageError(f"give --{' or --'.join(options)}, not both")
