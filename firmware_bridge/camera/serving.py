"""The camera tray's main loop, which outlives every fault."""

import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from time import sleep

from firmware_bridge.camera.rig import Rig, load_rig
from firmware_bridge.camera.sources import Frames
from firmware_bridge.camera.watcher import Watcher
from firmware_bridge.protocol import Report, TrayState
from firmware_bridge.trouble import Trouble

RETRY_SECONDS = 1.0


def reports(calibration: Path, source: Callable[[Rig], Frames]) -> Iterator[tuple[Report, Trouble | None]]:
    """A report for each frame or failed attempt, with the cause of any fault, until the frames end."""
    boot = secrets.token_hex(4)
    while True:
        try:
            rig = load_rig(calibration)
            break
        except Trouble as trouble:
            yield Report(boot, 0, TrayState.FAULT, why=trouble.why), trouble
            sleep(RETRY_SECONDS)

    watcher = Watcher(rig, boot)
    while True:
        try:
            yield from _watch(watcher, source(rig))
            return
        except Trouble as trouble:
            yield watcher.fault(trouble.why), trouble
            sleep(RETRY_SECONDS)


def _watch(watcher: Watcher, frames: Frames) -> Iterator[tuple[Report, Trouble | None]]:
    for picture, now in frames:
        try:
            yield watcher.see(picture, now), None
        except Trouble as trouble:  # The camera works, so it stays open.
            yield watcher.fault(trouble.why), trouble
