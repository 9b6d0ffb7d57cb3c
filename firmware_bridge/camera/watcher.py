"""Turns frames into reports: waits for rest, reads the dice and counts the throws. Time is an argument."""

from math import inf

import numpy as np
from msgspec.structs import replace

from firmware_bridge.camera.line import MEANT, in_their_places
from firmware_bridge.camera.motion import Thumbnail
from firmware_bridge.camera.picture import Picture, is_steady
from firmware_bridge.camera.reader import DoubtfulSpot, Reading, read_dice
from firmware_bridge.camera.rig import Rig
from firmware_bridge.camera.throws import FRAMES_TO_CONFIRM, Layout, Movement
from firmware_bridge.errors import TooDark
from firmware_bridge.protocol import NUDGED, Report, TrayState

REST_SECONDS = 0.3
HAND_SECONDS = 2.0  # Something large that keeps still for this long is taken for part of the scene.
MOST_DICE = 30  # As many as a frame of the protocol is sure to have room for.


class Watcher:
    def __init__(self, rig: Rig, boot: str, throws: int = 0, *, on_a_line: bool = False) -> None:
        self.sees_a_line = on_a_line
        """Whether the dice at rest are laid out for setting up."""
        self._rig = rig
        self._at_rest = Report(boot, throws, TrayState.EMPTY)
        self._were_a_line = on_a_line  # and have not been thrown since
        self._last_frame: Picture = np.empty(0)
        self._layout: Layout | None = None
        self._was_blind = False
        self._dark_frames = 0
        self._last_move: Thumbnail | None = None
        self._last_move_at = 0.0
        self._read_at = 0.0

    def see(self, picture: Picture, now: float) -> Report:
        """The tray's state after this frame. Raises TrayError for a frame that cannot be used."""
        self._rig.check_size(picture.shape[1], picture.shape[0])
        thumbnail = Thumbnail(picture, self._rig)
        try:
            self._rig.check_light(thumbnail.grey)
        except TooDark:
            self._dark_frames += 1
            if self._dark_frames >= FRAMES_TO_CONFIRM or self._layout is None:
                raise
            self._last_move = None  # It may be a damaged frame, and no fault.
            return self._without_dice(TrayState.MOVING)
        self._dark_frames = 0
        if self._layout is None:  # Whatever lies in the very first frame was not thrown.
            self._layout = Layout(thumbnail, read_dice(picture, self._rig), self._rig)

        last_frame, self._last_frame = self._last_frame, self._rig.area.cut(picture)
        out_of_patience = now >= self._last_move_at + HAND_SECONDS
        if self._last_move is None or thumbnail.moved_since(self._last_move):
            self.sees_a_line &= self._last_move is None
            self._last_move, self._last_move_at, self._read_at = thumbnail, now, now + REST_SECONDS
            self._layout.follow(thumbnail)
        elif now >= self._read_at and (out_of_patience or is_steady(last_frame, self._last_frame)):
            reading = read_dice(picture, self._rig)
            if not out_of_patience and self._layout.has_a_hand(thumbnail, reading):
                self._read_at = self._last_move_at + HAND_SECONDS
            else:
                self._settle(self._layout, thumbnail, reading)
        return self._at_rest if self._read_at == inf else self._without_dice(TrayState.MOVING)

    def fault(self, why: str) -> Report:
        """The tray's state while it cannot see."""
        self._last_move, self.sees_a_line = None, False
        self._was_blind = self._layout is not None
        return self._without_dice(TrayState.FAULT, why)

    def _without_dice(self, state: TrayState, why: str = "") -> Report:
        return replace(self._at_rest, state=state, faces=(), why=why)

    def _settle(self, layout: Layout, thumbnail: Thumbnail, reading: Reading) -> None:
        if not (reading.dice or reading.doubts):
            reading = Reading((), tuple(DoubtfulSpot("unread-die", at) for at in layout.strangers(thumbnail)))
        layout.rest(thumbnail)
        movement = layout.movement(thumbnail, reading)
        if movement is Movement.THROW and self._was_blind:
            movement = Movement.NUDGE
        if movement is not Movement.NONE or not layout.has_hidden_dice(thumbnail, reading):
            self._layout = Layout(thumbnail, reading, self._rig, layout)
        self._was_blind, self._read_at = False, inf

        self.sees_a_line = in_their_places(reading, self._rig) >= MEANT
        self._were_a_line = self.sees_a_line or (self._were_a_line and movement is not Movement.THROW)
        if self._were_a_line:
            self._at_rest = self._without_dice(TrayState.EMPTY)
            return
        faces, why = reading.faces, reading.why
        if len(faces) > MOST_DICE:
            faces, why = faces[:MOST_DICE], "too-many-dice"
        # A hand that passes over nudged dice does not answer the question that they raised.
        still_in_question = movement is Movement.NONE and (self._at_rest.why, self._at_rest.faces) == (
            NUDGED,
            faces,
        )
        if movement is Movement.NUDGE or still_in_question:
            why = NUDGED
        state = TrayState.UNSURE if why else TrayState.STILL if faces else TrayState.EMPTY
        throw = self._at_rest.throw + (movement is Movement.THROW)
        self._at_rest = Report(self._at_rest.boot, throw, state, faces, why)
