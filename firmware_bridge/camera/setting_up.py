"""Looks for the line of dice when the whole picture is at rest, and keeps what it learns from one."""

import logging
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from pathlib import Path

from msgspec.structs import replace

from firmware_bridge.camera.line import learn_from_line
from firmware_bridge.camera.motion import Thumbnail
from firmware_bridge.camera.photos import save_seen
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.reader import Reading
from firmware_bridge.camera.rig import Area, Focus, Rig, rig_for, save_rig
from firmware_bridge.errors import TooDark, TrayError
from firmware_bridge.protocol import CALIBRATED, NOT_SAVED

log = logging.getLogger(__name__)


def any_rig(width: int, height: int) -> Rig:
    """Good enough to tell whether anything moves."""
    return rig_for(width, height, Area(), min(width, height) / 16 * (1 + 1j))


class _Stage(Enum):
    """Each takes seconds on a slow board, so each has its own frame, and the tray reports between them."""

    SEARCH = auto()
    FOCUS = auto()
    LEARN = auto()


class SetUp:
    def __init__(self, calibration: Path, refocus: Callable[[], Focus | None]) -> None:
        self.news = ""
        """What came of the line that lies there, as the `why` of a report."""
        self._calibration = calibration
        self._refocus = refocus
        self._stage = _Stage.SEARCH
        self._focus: Focus | None = None
        self._last_move: Thumbnail | None = None
        self._rests_since = inf

    def see(self, picture: Picture, now: float, patience: float) -> Rig | None:
        """Searches once in each rest that lasts so many seconds, since that takes several readings' time."""
        thumbnail, earlier = Thumbnail(picture, any_rig(picture.shape[1], picture.shape[0])), self._last_move
        if earlier is None or earlier.small.shape != thumbnail.small.shape or thumbnail.moved_since(earlier):
            self._last_move, self._rests_since, self.news = thumbnail, now, ""
            if self._stage is _Stage.FOCUS:
                self._stage = _Stage.SEARCH
        if now < self._rests_since + patience:
            return None
        if self._stage is _Stage.FOCUS:
            self._stage, self._focus = _Stage.LEARN, self._refocus()
            return None
        learnt, unclear = None, ""
        try:
            learnt = learn_from_line(picture)
        except TooDark:
            pass
        except TrayError as error:
            unclear = error.why
        if self._stage is _Stage.SEARCH and (learnt or unclear):
            self._stage = _Stage.FOCUS
            return None
        self._stage, self._rests_since, self.news = _Stage.SEARCH, inf, unclear
        return self._keep(picture, *learnt) if learnt else None

    def _keep(self, picture: Picture, rig: Rig, reading: Reading) -> Rig:
        rig = replace(rig, focus=self._focus)
        self.news = NOT_SAVED
        try:
            save_rig(rig, self._calibration)
            self.news = CALIBRATED
            save_seen(self._calibration, picture, rig, reading)
        except OSError as error:
            log.warning("Cannot write %s: %s", error.filename, error.strerror)
        return rig
