"""The box's end of the serial line: hears a tray, notices its loss and picks it up again."""

import termios
import threading
from collections.abc import Callable, Iterator
from time import monotonic

import serial

from firmware_bridge.protocol import BAUD, SILENCE_SECONDS, Decoder, Rejected, Report

RETRY_SECONDS = 0.5
READ_SECONDS = 0.1  # Bytes end a read at once; this only bounds how late a silence or stop() is noticed.

PORT_ERRORS = (OSError, termios.error)  # SerialException is an OSError, and termios.error is not.
_SILENCE = "only silence"


class TrayLink:
    """Calls `hear` with each report that differs from the last, and with None once for each loss."""

    def __init__(self, port: str, hear: Callable[[Report | None], None]) -> None:
        self.trouble = ""
        """Why the tray was last lost, for a person to read."""
        self._port = port
        self._hear = hear
        self._stopping = threading.Event()

    def run(self) -> None:
        """Listen until `stop()`."""
        first, last = True, None
        for news in self.news():
            if not isinstance(news, Rejected) and (first or news != last):
                first, last = False, news
                self._hear(news)

    def stop(self) -> None:
        """Make `run()` return. Any thread may call this."""
        self._stopping.set()

    def news(self) -> Iterator[Report | Rejected | None]:
        """Every line until `stop()`, and None again and again while the tray is lost."""
        # A generator, so that an OSError from `hear` is never mistaken for a pulled cable.
        while not self._stopping.is_set():
            try:
                # Exclusive, because two readers would each get half of every frame.
                with serial.Serial(self._port, BAUD, timeout=READ_SECONDS, exclusive=True) as port:
                    yield from self._listen(port)
            except PORT_ERRORS as error:
                self.trouble = str(error.args[-1])
                yield None
                self._stopping.wait(RETRY_SECONDS)

    def _listen(self, port: serial.Serial) -> Iterator[Report | Rejected | None]:
        # A silent port stays open: opening it again would reset an Arduino that is still starting.
        decoder = Decoder()
        heard_at, instead = monotonic(), _SILENCE
        while not self._stopping.is_set():
            if (data := port.read(port.in_waiting or 1)).strip() and instead == _SILENCE:
                instead = "only a line that does not end"
            for line in decoder.sift(data):
                yield line
                if isinstance(line, Report):
                    heard_at, instead = monotonic(), _SILENCE
                else:
                    instead = "only lines that were rejected"
            if monotonic() - heard_at >= SILENCE_SECONDS:
                self.trouble = f"no good frame for {SILENCE_SECONDS:g} seconds, {instead}"
                yield None
