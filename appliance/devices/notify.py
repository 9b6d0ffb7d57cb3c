"""Telling systemd that the box is up, alive or stopping."""

import os
import socket
from contextlib import suppress
from typing import Self


class Notifier:
    """Does nothing outside systemd, and never blocks or raises: a lost message must not stop a game."""

    def __init__(self, address: str | None = None, interval: float | None = None) -> None:
        self._address = address
        self.interval = interval  # seconds between calls of `alive`; None without a watchdog

    @classmethod
    def from_environment(cls) -> Self:
        address = os.environ.get("NOTIFY_SOCKET")
        if not address:
            return cls()
        if address.startswith("@"):
            address = "\0" + address[1:]
        return cls(address, _watchdog_interval())

    @property
    def supervised(self) -> bool:
        return self._address is not None

    def ready(self, status: str = "") -> None:
        """`status` shows in `systemctl status`. Call again to change it."""
        self._send("READY=1\nSTATUS=" + " ".join(status.split()))  # a line break would start a new field

    def alive(self) -> None:
        self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if self._address is not None:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)


def _watchdog_interval() -> float | None:
    """Half the watchdog's patience, as sd_watchdog_enabled(3) advises."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    if ours and microseconds.isdecimal() and int(microseconds):
        return int(microseconds) / 1e6 / 2
    return None
