"""The house page, and its routes for names and games."""

from pathlib import Path

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from appliance.config.folders import Folders
from appliance.house_page import rule_routes
from appliance.house_page.box_tab import BoxTab
from appliance.house_page.door import Door, Post
from appliance.house_page.state import reading, seats_of, state_of
from appliance.journal.loading import read_match
from appliance.journal.past_games import game_numbers, title_of
from appliance.sheets.page import souvenir_page
from appliance.sheets.reviews import Reviews
from appliance.sheets.sheet import sheet_of
from appliance.sheets.spreadsheet import sheet_csv
from appliance.table.model.changes import PeopleChange
from appliance.table.snapshot import Snapshot
from appliance.web.server import ends_soon
from appliance.web.templates import THEME_CSS, render
from rules.history import History

# A past game is shown in a frame, with the styles that it carries.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; frame-ancestors 'none'"
)


class HousePage:
    def __init__(
        self, folders: Folders, snapshot: Snapshot, post: Post, reviews: Reviews, *, is_real: bool
    ) -> None:
        self._door = Door(folders, snapshot, post)
        self._reviews = reviews
        self._box_tab = BoxTab(self._door, is_real=is_real)

    def show(self, snapshot: Snapshot) -> None:
        self._door.snapshot = snapshot

    def routes(self) -> list[BaseRoute]:
        """The page and its files hold nothing of the house's, so they need no key."""
        door = self._door
        return [
            Route("/house", _page),
            Route("/theme.css", lambda _: FileResponse(THEME_CSS)),
            Mount("/page", StaticFiles(directory=Path(__file__).with_name("page"))),
            door.route("GET", "status", self._status, is_use=False),  # the page asks for it by itself
            door.route("GET", "state", lambda _: state_of(door.snapshot, door.folders)),
            door.route("POST", "people", self._change_people),
            door.route("GET", "games/{number:int}.csv", self._spreadsheet),
            door.route("GET", "games/{number:int}.html", self._souvenir),
            *rule_routes.routes(door),
            *self._box_tab.routes(),
        ]

    async def _status(self, request: Request) -> object:
        return msgspec.structs.asdict(self._door.on_the_box) | seats_of(self._door.snapshot)

    async def _change_people(self, request: Request) -> object:
        change: PeopleChange = msgspec.json.decode(await request.body(), type=PeopleChange)
        return await self._door.ask(request, change)

    async def _spreadsheet(self, request: Request) -> object:
        history, _ = await run_in_threadpool(self._game, request.path_params["number"])
        return _download(request, sheet_csv(sheet_of(history)).encode("utf-8-sig"))  # as Excel needs

    async def _souvenir(self, request: Request) -> object:
        history, title = await run_in_threadpool(self._game, request.path_params["number"])
        if not await ends_soon((review := self._reviews.of(history)).work):
            return Response(status_code=202)
        return _download(request, souvenir_page(history, title, review.verdicts).encode())

    def _game(self, number: int) -> tuple[History, str]:
        with reading(self._door.folders) as database:
            if number not in game_numbers(database):
                raise HTTPException(404, "There is no such game.")
            return read_match(database, number).history, title_of(database, number)


def _download(request: Request, content: bytes) -> Response:
    name = Path(request.url.path)
    headers = {"Content-Disposition": f'attachment; filename="zonk-game-{name.name}"'}
    return Response(content, headers=headers, media_type=f"text/{name.suffix[1:]}")


async def _page(request: Request) -> Response:
    page = render("house_page/page/house.html", **rule_routes.FORM)
    return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"})
