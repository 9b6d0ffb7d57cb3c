"""Keeps the phone pages served for as long as they are wanted, with the table as it stands."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Protocol

from appliance.config.settings import LiveSettings
from appliance.devices.hotspot import Hotspot
from appliance.table.model.inputs import AddressFound, HotspotState
from appliance.table.model.seats import Millis
from appliance.table.model.state import Table
from appliance.table.phone.access import Access, Server, serves_pages
from appliance.web.address import listen, url_of

log = logging.getLogger(__name__)

RETRY_EVERY = 5_000
ADDRESS_EVERY = 20_000  # Wi-Fi comes up after the box does
READY_EVERY = 100
HOTSPOT_EVERY = 500  # while it starts or stops


class Pages(Protocol):
    is_ready: bool

    def show(self, table: Table) -> None:
        """Returns at once."""

    def close(self) -> None: ...


class KeepPages:
    """A task of the loop. Closing it stops the pages and the hotspot."""

    def __init__(
        self,
        settings: LiveSettings,
        start: Callable[[socket.socket, Table], Pages],
        hotspot: Hotspot | None = None,
    ) -> None:
        self.due: Millis | None = 0
        self._settings = settings
        self._start = start
        self._hotspot = hotspot
        self._asked_at: Millis | None = None
        self._ask_is_new = False
        self._pages: Pages | None = None
        self._bound_to = "", 0
        self._serving = ExitStack()

    def __call__(self, table: Table) -> AddressFound | None:
        if (asked_at := table.get(Access).asked_at) != self._asked_at:
            self._asked_at, self._ask_is_new, self.due = asked_at, asked_at is not None, table.now
            if self._hotspot and asked_at is None:
                self._hotspot.stop()
        if not serves_pages(table):
            self._stop_serving()
            return AddressFound(None) if table.get(Server).tried else None
        if self._pages:
            self._pages.show(table)
        return self._look(table) if table.now >= (self.due or 0) else None

    def close(self) -> None:
        self._stop_serving()
        if self._hotspot:
            self._hotspot.close()

    def _stop_serving(self) -> None:
        self._serving.close()
        self._pages = self.due = None

    def _look(self, table: Table) -> AddressFound | None:
        if self._pages is None:
            try:
                listener = self._serving.enter_context(listen(self._settings.host, self._settings.port))
            except OSError as error:
                self.due = table.now + RETRY_EVERY
                if (trouble := self._in_words(error)) != table.get(Server).trouble:
                    log.error("No live scoresheet yet: %s", error)
                return AddressFound(None, trouble)
            self._bound_to = listener.getsockname()[:2]
            self._pages = self._serving.enter_context(closing(self._start(listener, table)))
        if not self._pages.is_ready:  # the box says that it is starting, which a phone could not
            self.due = table.now + READY_EVERY
            return None
        hotspot, url = self._hotspot.state() if self._hotspot else HotspotState(), url_of(*self._bound_to)
        if self._hotspot and self._ask_is_new and not hotspot.changing:
            self._ask_is_new = False
            if not (url or hotspot.name):
                self._hotspot.start()
                hotspot = self._hotspot.state()
        self.due = table.now + (HOTSPOT_EVERY if hotspot.changing else ADDRESS_EVERY)
        return AddressFound(None if hotspot.changing else url, hotspot=hotspot)

    def _in_words(self, error: OSError) -> str:
        cause = {
            errno.EADDRINUSE: f"Another program has port {self._settings.port}",
            errno.EADDRNOTAVAIL: f"The box's address is not {self._settings.host}",
        }.get(error.errno or 0, error.strerror)
        return f"{cause}. Still trying."
