"""The web server, with limits that keep any one visitor from shutting out the rest."""

import asyncio
import socket
from collections.abc import Sequence

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute
from uvicorn.protocols.http.h11_impl import H11Protocol

from appliance.web.same_origin import SameOriginOnly

MOST_CONNECTIONS = 128
MOST_BYTES = 32 * 1024  # in a request
PATIENCE = (
    8.0  # seconds for which a route may wait. After that it answers 202 or 204, and the page asks again
)
LONGEST_STALL = 15.0

_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Connection", "close"),
    ("X-Content-Type-Options", "nosniff"),
]


class _BoundedConnection(H11Protocol):
    """uvicorn's own limits turn the newcomer away, and never end a connection that has stalled."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.opened_at = self.loop.time()
        self._deadline = self.loop.call_later(LONGEST_STALL, self._end_if_stalled, float("inf"))
        ours = [each for each in self.connections if isinstance(each, _BoundedConnection)]
        for oldest in sorted(ours, key=lambda each: each.opened_at)[:-MOST_CONNECTIONS]:
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _end_if_stalled(self, unsent_before: float) -> None:
        if 0 < (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._deadline = self.loop.call_later(LONGEST_STALL, self._end_if_stalled, unsent)
        else:
            self.transport.abort()


async def serve(listener: socket.socket, routes: Sequence[BaseRoute]) -> None:
    """Until it is cancelled."""
    config = uvicorn.Config(
        Starlette(routes=routes, middleware=[Middleware(SameOriginOnly)], max_body_size=MOST_BYTES),
        http=_BoundedConnection,
        ws="none",
        lifespan="off",
        headers=_HEADERS,
        proxy_headers=False,
        log_config=None,
        log_level=None,
        access_log=False,
        backlog=MOST_CONNECTIONS,
    )
    await uvicorn.Server(config).serve([listener])


async def ends_soon(work: asyncio.Task[object]) -> bool:
    await asyncio.wait([work], timeout=PATIENCE)
    return work.done() and not work.cancelled()
