"""The read-only scoresheet server for phones and a TV.

A viewer asks for the board and names the edition that it has. The answer waits for a newer one, or until
PATIENCE runs out. So nothing is ever queued for a viewer, and one that falls behind skips to the latest.
"""

import asyncio
import hashlib
import socket
import threading
import time
from collections.abc import Sequence

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from uvicorn.protocols.http.h11_impl import H11Protocol

from appliance.config.settings import LiveSettings
from appliance.sheets.address import url_of
from appliance.sheets.board import Headline, headline_at, headline_of
from appliance.sheets.chances import Chances
from appliance.sheets.page import live_board, live_page
from appliance.table.model.state import Table
from rules.history import History
from rules.record import Record

MOST_CONNECTIONS = 32
GLANCE = 0.1  # seconds between looks at the game
PATIENCE = 8.0  # live.js gives up on an answer after 12 s
LONGEST_CONNECTION = 15.0

HEADERS = [
    ("Cache-Control", "no-store"),
    ("Connection", "close"),
    ("X-Content-Type-Options", "nosniff"),
]


class _Edition(Record, frozen=True):
    history: History | None
    headline: Headline
    chances: Chances | None
    board: bytes
    name: str  # from the content, so that it means the same after a restart


class _BoundedConnection(H11Protocol):
    """uvicorn's own limits count a connection that never speaks or never reads, but do not end it."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        crowded = len(self.connections) > MOST_CONNECTIONS
        self._deadline = self.loop.call_later(0 if crowded else LONGEST_CONNECTION, transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)


class LiveSheet:
    """Binds at once, or raises OSError. Only `run` blocks, and any thread may call the rest."""

    def __init__(self, settings: LiveSettings, more_routes: Sequence[Route] = ()) -> None:
        address = (settings.host, settings.port)
        if ":" in settings.host:
            self._socket = socket.create_server(address, family=socket.AF_INET6, dualstack_ipv6=True)
        else:
            self._socket = socket.create_server(address)
        self._host, self._port = self._socket.getsockname()[:2]
        self._claim = threading.Lock()  # whoever takes it closes the socket
        self._subject: Table | History | None = None
        self._read: object = self  # the subject from which the edition was made
        self._edition: _Edition | None = None
        config = uvicorn.Config(
            Starlette(routes=[Route("/", self._page), Route("/board", self._board), *more_routes]),
            http=_BoundedConnection,
            ws="none",
            loop="asyncio",
            lifespan="off",
            headers=HEADERS,
            proxy_headers=False,
            log_config=None,
            log_level=None,
            access_log=False,
            backlog=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)

    def follow(self, table: Table) -> None:
        """A Table never changes, so handing one over needs no lock, and no viewer can delay it."""
        self._subject = table

    def publish(self, history: History | None) -> None:
        """Shows a game that no box is playing."""
        self._subject = history

    def url(self) -> str | None:
        return url_of(self._host, self._port)

    def run(self) -> None:
        """Serves until stopped. Off the main thread, uvicorn leaves signals alone."""
        if self._claim.acquire(blocking=False):
            with self._socket:
                self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
        if self._claim.acquire(blocking=False):
            self._socket.close()

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(live_page())

    async def _board(self, request: Request) -> Response:
        deadline = time.monotonic() + PATIENCE
        while (edition := self._latest()).name == request.query_params.get("seen"):
            if time.monotonic() > deadline or self._server.should_exit or await request.is_disconnected():
                return Response(status_code=204)
            await asyncio.sleep(GLANCE)
        return HTMLResponse(edition.board, headers={"Edition": edition.name})

    def _latest(self) -> _Edition:
        """Rendered once for each change, and not at all while nobody is looking."""
        subject, edition = self._subject, self._edition
        if edition and subject is self._read:
            return edition
        history, headline = _reading(subject)
        chances = _chances(subject, edition.chances if edition else None)
        if not (
            edition
            and edition.history is history
            and (edition.headline, edition.chances) == (headline, chances)
        ):
            board = live_board(history, headline, chances).encode()
            edition = _Edition(history, headline, chances, board, hashlib.sha256(board).hexdigest()[:16])
        self._read, self._edition = subject, edition
        return edition


def _reading(subject: Table | History | None) -> tuple[History | None, Headline]:
    """A table keeps its last game through the next lobby, but only to be able to go back to it."""
    if isinstance(subject, Table):
        return subject.playing.history if subject.in_game else None, headline_at(subject)
    return subject, headline_of(subject.game if subject else None)


def _chances(subject: Table | History | None, so_far: Chances | None) -> Chances | None:
    """None until the solver has made an adviser for this game's rules."""
    if not (isinstance(subject, Table) and subject.adviser and subject.adviser.rules == subject.rules):
        return None
    return so_far if so_far and so_far.adviser is subject.adviser else Chances(subject.adviser)
