"""The live page's routes.

A viewer asks for the board and names the edition that it has. The answer waits for a newer one. So nothing
is ever queued for a viewer, and one that falls behind skips to the latest.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from hmac import compare_digest

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from appliance.live_page.board import Board
from appliance.sheets.reviews import Reviews
from appliance.table.snapshot import Snapshot
from appliance.web.rate_limit import RateLimit
from appliance.web.server import MOST_CONNECTIONS, PATIENCE
from appliance.web.templates import render

MOST_WAITING = MOST_CONNECTIONS // 2  # the rest ask every two seconds, which leaves room for the house page


class LivePage:
    def __init__(self, snapshot: Snapshot, reviews: Reviews) -> None:
        self._changed = asyncio.Event()
        self._board = Board(snapshot, reviews, self._wake_the_viewers)
        self._guesses: defaultdict[str, RateLimit] = defaultdict(lambda: RateLimit(20, 1))
        self._waiting = 0

    def show(self, snapshot: Snapshot) -> None:
        self._board.show(snapshot)

    def routes(self) -> list[Route]:
        return [Route("/", self._page), Route("/board", self._news)]

    def _wake_the_viewers(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _admits(self, request: Request) -> bool:
        """An address that has guessed too often must wait, even with the right code."""
        snapshot = self._board.snapshot
        if snapshot.house.open_pages:
            return True
        if not (shown := "".join(request.query_params.get("code", "").upper().split())):
            return False
        guesses = self._guesses[request.client.host if request.client else ""]
        guesses.check()
        if not (right := compare_digest(shown.encode(), snapshot.code.encode())):
            guesses.spend()
        return right

    async def _page(self, request: Request) -> Response:
        if self._admits(request):
            return HTMLResponse(render("live_page/page/live.html"))
        return HTMLResponse(render("live_page/page/code.html", wrong="code" in request.query_params), 403)

    async def _news(self, request: Request) -> Response:
        if not self._admits(request):
            return Response(status_code=403)
        seen = request.query_params.get("seen", "")
        edition = int(seen) if seen.isdecimal() and len(seen) < 20 else 0
        if not (news := self._board.since(edition)):
            if self._waiting >= MOST_WAITING:
                return Response(status_code=204, headers={"Retry-After": "2"})
            news = await self._next_after(edition)
        return (
            Response(msgspec.json.encode(news), media_type="application/json")
            if news
            else Response(None, 204)
        )

    async def _next_after(self, edition: int) -> dict[str, object] | None:
        self._waiting += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while not (news := self._board.since(edition)):
                        await self._changed.wait()
            return news
        finally:
            self._waiting -= 1
