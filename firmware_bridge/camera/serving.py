"""The camera tray's main loop, which outlives every fault."""

import secrets
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from time import sleep

from msgspec.structs import replace

from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.rig import Focus, Rig, load_rig
from firmware_bridge.camera.setting_up import SetUp, any_rig
from firmware_bridge.camera.sources import USUAL_SIZE, Frames
from firmware_bridge.camera.watcher import REST_SECONDS, Watcher
from firmware_bridge.errors import TrayError
from firmware_bridge.protocol import LINE_UNCLEAR, Report, TrayState

RETRY_SECONDS = 1.0
# Seconds at rest with nothing sure to read, before it looks for a line of other dice, or in another place.
_PATIENCE = {TrayState.EMPTY: 3.0, TrayState.UNSURE: 3.0}

ReportAndError = tuple[Report, TrayError | None]


def reports(
    calibration: Path, source: Callable[[Rig], Frames], refocus: Callable[[], Focus | None] = lambda: None
) -> Iterator[ReportAndError]:
    """A report for each frame or failed attempt, with the cause of any fault, until the frames end."""
    tray = _Tray(calibration, SetUp(calibration, refocus))
    if error := tray.load():
        yield tray.fault(error)
        sleep(RETRY_SECONDS)  # so that it is heard, even if the camera is missing too
        tray.load()
    while True:
        try:
            asked = tray.rig or any_rig(*USUAL_SIZE)
            for picture, now in source(asked):
                yield tray.see(picture, now)
                if tray.rig not in (None, asked) and tray.wants_another_size(picture):
                    break
            else:
                return
        except TrayError as error:
            yield tray.fault(error)
            sleep(RETRY_SECONDS)
            tray.load()


class _Tray:
    def __init__(self, calibration: Path, set_up: SetUp) -> None:
        self.rig: Rig | None = None
        self._calibration = calibration
        self._set_up = set_up
        self._watcher: Watcher | None = None
        self._latest = Report(secrets.token_hex(4), 0, TrayState.EMPTY)

    def load(self) -> TrayError | None:
        """Until it has a calibration: one may be written, or restored, at any time."""
        try:
            if not self.rig:
                self._adopt(load_rig(self._calibration))
        except TrayError as error:
            return error
        return None

    def see(self, picture: Picture, now: float) -> ReportAndError:
        try:
            report, error = self._watch(picture, now), None
        except TrayError as raised:  # The camera works, so it stays open.
            report, error = self.fault(raised)
        on_a_line = bool(self._watcher and self._watcher.sees_a_line)
        patience = 0 if on_a_line else REST_SECONDS if error else _PATIENCE.get(report.state, inf)
        if not (on_a_line and self._set_up.news) and (rig := self._set_up.see(picture, now, patience)):
            self._adopt(rig, on_a_line=True)
        news = self._set_up.news
        if not news or (news == LINE_UNCLEAR and not (error or on_a_line)):
            return report, error
        state = TrayState.FAULT if error and news == LINE_UNCLEAR else TrayState.EMPTY
        return replace(report, state=state, faces=(), why=news), None

    def wants_another_size(self, picture: Picture) -> bool:
        return self.rig is not None and picture.shape[:2] != (self.rig.height, self.rig.width)

    def fault(self, error: TrayError) -> ReportAndError:
        if self._watcher:
            return self._watcher.fault(error.why), error
        return replace(self._latest, state=TrayState.FAULT, why=error.why), error

    def _watch(self, picture: Picture, now: float) -> Report:
        if error := self.load():
            raise error
        assert self._watcher
        self._latest = self._watcher.see(picture, now)
        return self._latest

    def _adopt(self, rig: Rig, *, on_a_line: bool = False) -> None:
        self.rig = rig
        self._watcher = Watcher(rig, self._latest.boot, self._latest.throw, on_a_line=on_a_line)
