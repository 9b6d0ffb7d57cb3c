"""The simulator's web server: the page, its socket, and the API for scripts."""

import asyncio
import io
import socket
from contextlib import suppress
from pathlib import Path

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from appliance.sheets.page import SHEET_CSS
from appliance.simulator.contacts import Contacts, NoSuchSeat, Press, check_seat
from appliance.simulator.feed import Feed
from appliance.simulator.virtual_box import VirtualBox, until
from appliance.simulator.virtual_tray import PlugIn, TrayAction, Unplug
from appliance.table.model.seats import Seat
from appliance.web.same_origin import SameOriginOnly
from appliance.web.templates import THEME_CSS
from rules.scoresheet import result

LONGEST_BODY = 512
GLANCE_SECONDS = 1 / 60
TUMBLE_SECONDS = 0.35
PING_SECONDS = 3  # a page that has vanished lets go before the box would call its button stuck

_PAGE = Path(__file__).with_name("page")
_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
]
_BAD_INPUT = (msgspec.DecodeError, UnicodeDecodeError, NoSuchSeat)


class _Reader(msgspec.Struct):
    """Any other key is let pass, since scripts add them to defeat caches."""

    seat: Seat = 1  # who always reads the first panel


class PageServer:
    """The listening socket stays its caller's to close."""

    def __init__(self, box: VirtualBox, listener: socket.socket) -> None:
        self._box = box
        self._listener = listener
        self._contacts = Contacts(box.pins, box.seats)
        self._one_hand_in_the_tray = asyncio.Lock()
        app = Starlette(
            routes=[
                Route("/", lambda _: FileResponse(_PAGE / "index.html")),
                Route("/theme.css", lambda _: FileResponse(THEME_CSS)),
                Route("/sheet.css", lambda _: FileResponse(SHEET_CSS)),
                Route("/screen.png", self._screen),
                Route("/api/game", self._game),
                Route("/api/button", self._button, methods=["POST"]),
                Route("/api/tray", self._tray, methods=["POST"]),
                WebSocketRoute("/socket", self._socket),
                Mount("/page", StaticFiles(directory=_PAGE)),
            ],
            middleware=[Middleware(SameOriginOnly)],
            exception_handlers=dict.fromkeys((*_BAD_INPUT, ClientDisconnect), _bad_request),
            max_body_size=LONGEST_BODY,
        )
        config = uvicorn.Config(
            app,
            ws="websockets-sansio",
            ws_max_size=LONGEST_BODY,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            lifespan="off",
            headers=_HEADERS,
            proxy_headers=False,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        self._server.run([self._listener])

    def stop(self) -> None:
        self._server.should_exit = True

    async def _screen(self, request: Request) -> Response:
        seat = msgspec.convert(dict(request.query_params), _Reader, strict=False).seat
        check_seat(seat, self._box.seats)
        glass = await self._box.glass(self._box.wire.number_of_panel(seat))
        glass.save(png := io.BytesIO(), "PNG")
        return Response(png.getvalue(), media_type="image/png")

    async def _game(self, request: Request) -> Response:
        match = self._box.table.match
        return _json(match and result(match.game))

    async def _button(self, request: Request) -> Response:
        press = msgspec.json.decode(await request.body(), type=Press)
        await self._contacts.press("scripts", press)
        await self._box.caught_up()
        return _json(press)

    async def _tray(self, request: Request) -> Response:
        box, tray = self._box, self._box.tray
        if tray is None:
            return _json({"error": "There is no virtual tray, because the settings name a real one"}, 409)
        action: TrayAction = msgspec.json.decode(await request.body(), type=TrayAction)

        def box_has_heard() -> bool:
            return box.table.tray_report == tray.scene().report

        async with self._one_hand_in_the_tray:
            if not isinstance(action, Unplug | PlugIn):
                tray.reach_in()
                await asyncio.gather(asyncio.sleep(TUMBLE_SECONDS), until(box_has_heard))
            tray.act(action)
            await until(box_has_heard)
            await box.caught_up()
            return _json(tray.scene())

    async def _socket(self, page: WebSocket) -> None:
        await page.accept()
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(self._tell(page))
            await self._obey(page)
            telling.cancel()

    async def _obey(self, page: WebSocket) -> None:
        """Until the page goes, or sends anything but a press."""
        try:
            with suppress(*_BAD_INPUT):
                while text := (await page.receive()).get("text"):
                    await self._contacts.press(page, msgspec.json.decode(text, type=Press))
        finally:
            await self._contacts.let_go(page)

    async def _tell(self, page: WebSocket) -> None:
        feed = Feed(self._box, self._contacts)
        with suppress(WebSocketDisconnect):
            while True:
                if news := feed.news():
                    await page.send_text(msgspec.json.encode(news).decode())
                await asyncio.sleep(GLANCE_SECONDS)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def _bad_request(request: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, 400)
