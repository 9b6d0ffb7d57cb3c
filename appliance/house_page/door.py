"""The house page's way to the box: the key that it needs, and the changes that it asks of the loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from hmac import compare_digest

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from appliance.config.folders import Folders
from appliance.house_page.rule_form import BadField
from appliance.house_page.state import state_of
from appliance.table.model.changes import Change, Outcome
from appliance.table.model.inputs import ChangeAsked, HouseKeyUsed
from appliance.table.snapshot import Snapshot
from appliance.web.rate_limit import RateLimit
from appliance.web.server import PATIENCE

LOCKED = "This page is locked. On the box: long BANK, Settings, House page, and scan the new code."

Endpoint = Callable[[Request], Awaitable[object]]
Post = Callable[[ChangeAsked | HouseKeyUsed], None]


class Door:
    def __init__(self, folders: Folders, snapshot: Snapshot, post: Post) -> None:
        self.folders = folders
        self.snapshot = snapshot
        # Of the latest change that had to be confirmed there. If the pages restart meanwhile, that is no yes.
        self.on_the_box = Outcome("The page lost track of that. Look at the box.")
        self._post = post
        # Apart, so that nobody without the key can use up the share of those who have it.
        self._strangers, self._guests = RateLimit(20, 2), RateLimit(60, 10)
        self._changes = RateLimit(20, 1)  # each is a write to the card

    def route(self, verb: str, path: str, endpoint: Endpoint, *, is_use: bool = True) -> Route:
        """One that needs the key. Any use of the key puts off its lapsing."""

        async def serve(request: Request) -> Response:
            try:
                request.state.secret = self._admit(request)
                if is_use:
                    self._post(HouseKeyUsed(request.state.secret))
                answer = await endpoint(request)
            except HTTPException as refusal:
                return JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
            except BadField as slip:
                return JSONResponse({"error": str(slip), "field": slip.key}, 422)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect) as error:
                return JSONResponse({"error": f"That is not what the house page sends: {error}"}, 400)
            return answer if isinstance(answer, Response) else JSONResponse(answer)

        return Route(f"/house/{path}", serve, methods=[verb])

    async def ask(
        self, request: Request, change: Change, then: Callable[[], None] = lambda: None
    ) -> Response:
        """Answers with the state, once the loop has stored the change or is waiting for a yes on the box."""
        self._changes.spend()
        first: Future[Outcome] = Future()
        first.set_running_or_notify_cancel()  # so that giving up on it here cannot cancel it

        def hear(outcome: Outcome) -> None:
            if not (outcome.waiting or outcome.refusal):
                then()
            if outcome.waiting or first.done():
                self.on_the_box = outcome
            if not first.done():
                first.set_result(outcome)

        self._post(ChangeAsked(request.state.secret, change, hear))
        try:
            outcome = await asyncio.wait_for(asyncio.wrap_future(first), PATIENCE)
        except TimeoutError:
            raise HTTPException(503, "The box has not answered yet. Look again in a moment.") from None
        if outcome.refusal:
            raise HTTPException(422, outcome.refusal)
        return JSONResponse(await state_of(self.snapshot, self.folders), 202 if outcome.waiting else 200)

    def _admit(self, request: Request) -> str:
        secret, shown = self.snapshot.key, request.headers.get("authorization", "")
        if not (secret and compare_digest(shown.encode(), f"Bearer {secret}".encode())):
            self._strangers.spend()
            raise HTTPException(401, LOCKED, {"WWW-Authenticate": "Bearer"})
        self._guests.spend()
        return secret
