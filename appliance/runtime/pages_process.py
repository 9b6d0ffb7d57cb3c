"""Serves the pages from a child process, so that no number of viewers can slow a press."""

import logging
import pickle
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from appliance.config.folders import Folders
from appliance.journal.calendar import Calendar
from appliance.runtime.child import child, module
from appliance.table.model.changes import Outcome
from appliance.table.model.inputs import ChangeAsked, HouseKeyUsed, Input
from appliance.table.model.state import Table
from appliance.table.snapshot import KnownDate, difference, snapshot_of

log = logging.getLogger(__name__)

COMMAND = module("appliance.runtime.page_server")
RESTART_AFTER = 1.0
_AFTER_THE_GLASS = 0.03  # seconds, in which the painter has the interpreter to itself

Outcomes = SimpleQueue[tuple[int, Outcome] | None]  # each with its ticket, until the child hangs up


def known_date(calendar: Calendar) -> KnownDate | None:
    now = calendar.now()
    return None if now is None else KnownDate(round(now - time.time()), not calendar.clock_is_set())


class PagesProcess:
    """A child that dies is replaced. Meanwhile visitors queue at the listener, which stays the caller's."""

    def __init__(
        self,
        folders: Folders,
        calendar: Calendar,
        post: Callable[[Input], None],
        is_real: bool,
        listener: socket.socket,
        table: Table,
    ) -> None:
        self.is_ready = False
        self._greeting = listener.fileno(), folders, is_real
        self._calendar = calendar
        self._post = post
        self._listener = listener
        self._table = table  # it never changes, so the loop hands over each new one with no lock
        self._news = threading.Event()
        self._closed = threading.Event()
        self._line: socket.socket | None = None
        self._thread = threading.Thread(target=self._keep_a_child, name="pages", daemon=True)
        self._thread.start()

    def show(self, table: Table) -> None:
        self._table = table
        self._news.set()

    def close(self) -> None:
        """Waits until the child has let go of the port."""
        self._closed.set()
        self._news.set()
        if self._line:
            with suppress(OSError):  # it has just died
                self._line.shutdown(socket.SHUT_RDWR)
        self._thread.join()

    def _keep_a_child(self) -> None:
        while not self._closed.is_set():
            try:
                with child(COMMAND, self._listener) as self._line:
                    self._tell(self._line)
            except Exception as error:  # no fault of the pages is worth a game
                if not self._closed.wait(RESTART_AFTER):
                    log.warning("The pages stopped, and will start again: %r", error)

    def _tell(self, line: socket.socket) -> None:
        """An outcome goes after the table that it made."""
        outcomes: Outcomes = SimpleQueue()
        line.sendall(pickle.dumps(self._greeting))
        threading.Thread(target=self._hear, args=[line, outcomes], name="phones", daemon=True).start()
        told = None
        while not self._closed.is_set():
            ready = [outcomes.get() for _ in range(outcomes.qsize())]
            if None in ready:
                raise ConnectionResetError
            snapshot = snapshot_of(self._table, known_date(self._calendar))
            if (changed := difference(told, snapshot)) or ready:
                line.sendall(pickle.dumps((changed, ready)))
            told = snapshot
            self._news.wait()
            time.sleep(_AFTER_THE_GLASS)
            self._news.clear()

    def _hear(self, line: socket.socket, outcomes: Outcomes) -> None:
        def answer(ticket: int, outcome: Outcome) -> None:
            outcomes.put((ticket, outcome))
            self._news.set()

        with suppress(OSError, EOFError, pickle.UnpicklingError), line.makefile("rb") as requests:
            self.is_ready |= bool(requests.read(1))
            while True:
                ticket, secret, change = pickle.load(requests)
                self._post(
                    ChangeAsked(secret, change, partial(answer, ticket)) if change else HouseKeyUsed(secret)
                )
        outcomes.put(None)
        self._news.set()
