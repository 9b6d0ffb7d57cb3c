"""The camera tray's main loop, which outlives every fault."""

import secrets
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from time import sleep

from msgspec.structs import replace

from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.rig import Rig, load_rig
from firmware_bridge.camera.setting_up import SetUp, any_rig
from firmware_bridge.camera.sources import USUAL_SIZE, Frames
from firmware_bridge.camera.watcher import REST_SECONDS, Watcher
from firmware_bridge.protocol import LINE_UNCLEAR, Report, TrayState
from firmware_bridge.trouble import Trouble

RETRY_SECONDS = 1.0
SECOND_LOOK_SECONDS = 3.0  # At rest with nothing to read, before it looks for a line of other dice.

Said = tuple[Report, Trouble | None]


def reports(calibration: Path, source: Callable[[Rig], Frames]) -> Iterator[Said]:
    """A report for each frame or failed attempt, with the cause of any fault, until the frames end."""
    tray = _Tray(calibration)
    if trouble := tray.load():
        yield tray.fault(trouble)
    while True:
        try:
            for picture, now in source(tray.rig or any_rig(*USUAL_SIZE)):
                yield tray.see(picture, now)
            return
        except Trouble as trouble:
            yield tray.fault(trouble)
            sleep(RETRY_SECONDS)
            tray.load()


class _Tray:
    def __init__(self, calibration: Path) -> None:
        self.rig: Rig | None = None
        self._calibration = calibration
        self._set_up = SetUp(calibration)
        self._watcher: Watcher | None = None
        self._latest = Report(secrets.token_hex(4), 0, TrayState.EMPTY)

    def load(self) -> Trouble | None:
        """Until it has a calibration: one may be written, or restored, at any time."""
        try:
            if not self.rig:
                self._adopt(load_rig(self._calibration))
        except Trouble as trouble:
            return trouble
        return None

    def see(self, picture: Picture, now: float) -> Said:
        try:
            if trouble := self.load():
                raise trouble
            assert self._watcher
            self._latest = self._watcher.see(picture, now)
            patience = inf if self._latest.state is TrayState.STILL else SECOND_LOOK_SECONDS
            patience = 0 if self._watcher.sees_a_line else patience
            said: Said = self._latest, None
        except Trouble as trouble:  # The camera works, so it stays open.
            said, patience = self.fault(trouble), REST_SECONDS
        if rig := self._set_up.see(picture, now, patience):
            self._adopt(rig)
        if news := self._set_up.news:
            still_blind = said[1] is not None and news == LINE_UNCLEAR
            state = TrayState.FAULT if still_blind else TrayState.EMPTY
            if still_blind or news != LINE_UNCLEAR or (self._watcher and self._watcher.sees_a_line):
                return replace(self._latest, state=state, faces=(), why=news), None
        return said

    def fault(self, trouble: Trouble) -> Said:
        if self._watcher:
            return self._watcher.fault(trouble.why), trouble
        return replace(self._latest, state=TrayState.FAULT, why=trouble.why), trouble

    def _adopt(self, rig: Rig) -> None:
        self.rig, self._watcher = rig, Watcher(rig, self._latest.boot, self._latest.throw)
