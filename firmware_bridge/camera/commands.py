"""What the commands of `zonk tray` that look at pictures do, and what they print."""

import json
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import click
from msgspec.structs import replace

from firmware_bridge.beacon import Beacon, Outlet, SerialOutlet
from firmware_bridge.camera.calibration import calibrate
from firmware_bridge.camera.labels import read_labels
from firmware_bridge.camera.measuring import Grade, Trial, trials
from firmware_bridge.camera.photos import open_photo, read_photo, save_seen
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.rig import Area, Focus, Rig, load_rig, save_rig
from firmware_bridge.camera.serving import reports
from firmware_bridge.camera.sources import Frames, Webcam, as_if_live, video_frames
from firmware_bridge.errors import TooDark, TrayError
from firmware_bridge.protocol import NO_CALIBRATION
from firmware_bridge.pty_port import LinkedPty
from firmware_bridge.text import describe, format_faces


def serve(calibration: Path, camera: Path, video: Path | None, port: str | None, link: Path | None) -> None:
    outlet, webcam = _outlet(port, link), Webcam(camera)

    def source(rig: Rig) -> Frames:
        if video is None:
            return webcam.frames((rig.width, rig.height), rig.focus)
        return as_if_live(video_frames(video)) if outlet else video_frames(video)

    with ExitStack() as stack:
        beacon = stack.enter_context(closing(Beacon(outlet))) if outlet else None
        last = error = None
        for report, error in reports(calibration, source, (lambda: None) if video else webcam.refocus):
            if beacon:
                beacon.say(report)
            elif error and not isinstance(error, TooDark) and error.why != NO_CALIBRATION:
                raise error  # With no box to tell, there is no point in waiting.
            if report != last:
                last = report
                click.echo(describe(report) + (f": {error}" if error else ""))
        if error and error.why == NO_CALIBRATION:
            raise TrayError(error.why, f"{error}, and the video has no line of dice from 1 to 6")


def _outlet(port: str | None, link: Path | None) -> Outlet | None:
    try:
        return LinkedPty(link) if link else SerialOutlet(port) if port else None
    except OSError as error:
        raise click.ClickException(f"cannot make the link {link}: {error.strerror}") from None


def learn(faces: tuple[int, ...], output: Path, camera: Path, photo: Path | None, edges: str) -> None:
    area = parse_area(edges)
    picture, focus = (open_photo(photo), None) if photo else _focused_picture(Webcam(camera))
    rig, reading = calibrate(picture, faces, area)
    try:
        sheet = save_seen(output, picture, rig, reading)
        if not reading.is_sure_of(faces):
            seen = (
                f"is in doubt ({reading.why})"
                if reading.faces == faces
                else f"reads as {format_faces(reading.faces)}, not {format_faces(faces)}"
            )
            raise click.ClickException(
                f"the picture {seen}, so {output} was not written. {sheet} shows what the reader sees"
            )
        save_rig(replace(rig, focus=focus), output)
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename or output}: {error.strerror}") from None
    size = f"{rig.die_size.real:.0f} by {rig.die_size.imag:.0f} pixels"
    click.echo(f"Read {format_faces(reading.faces)}, on dice of {size}.")
    click.echo(f"Wrote {output}. {sheet} shows what the reader sees.")
    if reading.why:
        click.echo(f"Something else is in doubt ({reading.why}): take it away, or leave it out with --area.")


def _focused_picture(webcam: Webcam) -> tuple[Picture, Focus | None]:
    frames = webcam.frames()
    next(frames)
    focus = webcam.refocus()
    return next(frames)[0], focus


def parse_area(edges: str) -> Area:
    try:
        left, top, right, bottom = map(float, edges.split(","))
        return Area(left, top, right, bottom)
    except ValueError:
        message = "give the left, top, right and bottom edges in per cent, such as 0,0,80,100"
        raise click.BadParameter(message, param_hint="--area") from None


def read(calibration: Path, photos: tuple[str, ...], as_json: bool) -> None:
    rig = load_rig(calibration)
    results, any_failed = [], False
    for photo in photos:
        try:
            reading = read_photo(Path(photo), rig)
            faces, why = reading.faces, reading.why
        except TrayError as error:
            faces, why, any_failed = (), error.why, True
            click.echo(f"Error: {error}", err=True)
        results.append({"file": photo, "faces": faces, "sure": not why} | ({"why": why} if why else {}))
        if not as_json:
            doubt = f" (unsure: {why})" if why else ""
            click.echo(f"{click.format_filename(photo)}: {format_faces(faces)}{doubt}")
    if as_json:
        click.echo(json.dumps(results))
    if any_failed:
        raise click.exceptions.Exit(1)


def measure(folder: Path, calibrations: int, edges: str = "0,0,100,100") -> None:
    done: list[Trial] = []
    for trial in trials(read_labels(folder), calibrations, parse_area(edges)):
        if isinstance(trial, Path):
            click.echo(f"{trial.name} did not calibrate")
            continue
        done.append(trial)
        click.echo(f"Calibrated on {trial.photo.name}: {_tally(trial.as_taken)}")
        for miss in trial.misses:
            click.echo(f"  {miss}")
    if not done:
        raise click.ClickException("no photograph calibrated: check labels.csv")
    times = [1000 * seconds for trial in done for seconds in trial.seconds]
    click.echo(f"As taken: {_tally(sum((trial.as_taken for trial in done), Counter()))}")
    click.echo(f"Altered:  {_tally(sum((trial.altered for trial in done), Counter()))}")
    slow = sorted(times)[int(0.95 * len(times))]
    click.echo(
        f"Processor time: median {median(times):.0f} ms, 95% within {slow:.0f}, longest {max(times):.0f}"
    )


def _tally(grades: Counter[Grade]) -> str:
    total = grades.total()
    return ", ".join(f"{grades[kind]} {kind.value} ({grades[kind] / total:.1%})" for kind in Grade)
