"""The tray's end of a pseudo-terminal, which a box on the same machine opens like any serial port."""

import os
import select
import termios
import tty
from contextlib import suppress
from pathlib import Path


class LinkedPty:
    """A raw pty with a symlink at a fixed path. As on a wire, what is sent while nobody listens is lost."""

    def __init__(self, link: Path) -> None:
        self._link = link
        if link.is_symlink():  # Left by a tray that was killed. Anything else there is not ours to remove.
            link.unlink()
        master, slave = os.openpty()
        self._master = os.fdopen(master, "wb", buffering=0)
        try:
            tty.setraw(slave)
            os.set_blocking(master, False)
            self._device = Path(os.ttyname(slave))
            link.symlink_to(self._device)
        except OSError:
            self._master.close()
            raise
        finally:
            os.close(slave)

    def write(self, data: bytes) -> None:
        """Send without ever blocking."""
        if not self._has_listener():
            self._discard_unread()
        elif self._master.write(data) != len(data):  # Full: the listener has stopped reading.
            self._discard_unread()
            self._master.write(data)

    def close(self) -> None:
        """Hang up, and remove the link unless another tray has taken it over."""
        if self._master.closed:
            return
        with suppress(OSError):
            if self._link.readlink() == self._device:
                self._link.unlink()
        self._master.close()

    def _has_listener(self) -> bool:
        poll = select.poll()
        poll.register(self._master, select.POLLHUP)
        return not poll.poll(0)

    def _discard_unread(self) -> None:
        with suppress(OSError):  # A listener such as screen(1) can lock everyone else out.
            slave = os.open(self._device, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
            try:
                termios.tcflush(slave, termios.TCIFLUSH)
            finally:
                os.close(slave)
