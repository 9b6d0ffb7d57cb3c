"""Keeps other web sites away from our pages, though a browser that shows them can reach both."""

import socket

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class SameOriginOnly:
    """A foreign Host is a name rebound to this machine, and a foreign Origin is another site's script."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if cause := _refusal(Headers(scope=scope), scope["server"][0].removeprefix("::ffff:")):
            answer = JSONResponse({"error": cause}, 403) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)


def _refusal(headers: Headers, address: str) -> str | None:
    host, name = headers.get("host", "").lower(), socket.gethostname().lower().partition(".")[0]
    own = ("localhost", "127.0.0.1", "[::1]", address, f"[{address}]", name, f"{name}.local")
    if host not in own and host.rpartition(":")[0] not in own:  # any port, for an SSH tunnel
        return "The Host header must be this machine's own address or name"
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return "The Origin header must be this page's own, or absent"
    return None
