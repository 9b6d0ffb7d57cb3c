"""The tray's end of the line: sends each change at once, and the same again as a heartbeat."""

import logging
import threading
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Protocol

import serial
from msgspec.structs import replace

from firmware_bridge.link import PORT_ERRORS
from firmware_bridge.protocol import BAUD, HEARTBEAT_SECONDS, Report, TrayState, encode

STALL_SECONDS = 5.0

log = logging.getLogger(__name__)


class Outlet(Protocol):
    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class SerialOutlet:
    """A real port, which may be unplugged at any time. What cannot be sent is dropped."""

    def __init__(self, port: str) -> None:
        self._port = serial.Serial(baudrate=BAUD, write_timeout=HEARTBEAT_SECONDS)
        self._port.port = port
        self._was_working = True

    def write(self, data: bytes) -> None:
        try:
            if not self._port.is_open:
                self._port.open()
            self._port.write(data)
            self._was_working = True
        except PORT_ERRORS as error:
            if self._was_working:
                log.warning("Cannot send on %s, and will keep trying: %s", self._port.port, error.args[-1])
            self._was_working = False
            self._port.close()

    def close(self) -> None:
        self._port.close()


class Beacon:
    """Has a thread of its own, so the heartbeat goes on while a camera is opening or a picture is read."""

    def __init__(self, outlet: Outlet) -> None:
        self._outlet = outlet
        self._news: SimpleQueue[Report | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._send, name="beacon")
        self._thread.start()

    def say(self, report: Report) -> None:
        """Call this for every frame. If the calls stop, the beacon reports a fault, not an old reading."""
        self._news.put(report)

    def close(self) -> None:
        self._news.put(None)
        self._thread.join()
        self._outlet.close()

    def _send(self) -> None:
        report = self._news.get()
        sent, sent_at, told_at = None, 0.0, monotonic()
        while report is not None:
            if report != sent or monotonic() >= sent_at + HEARTBEAT_SECONDS:
                self._outlet.write(encode(report))
                sent, sent_at = report, monotonic()
            try:
                report = self._news.get(timeout=max(0, sent_at + HEARTBEAT_SECONDS - monotonic()))
                told_at = monotonic()
            except Empty:
                if sent and monotonic() - told_at > STALL_SECONDS:
                    report = replace(sent, state=TrayState.FAULT, faces=(), why="camera-stalled")
