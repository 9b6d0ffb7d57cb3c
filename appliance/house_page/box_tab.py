"""The routes of the Box tab: the date, the doctor's findings and a backup."""

import asyncio
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from appliance.house_page.checkup import Checkup
from appliance.house_page.door import Door
from appliance.house_page.state import reading
from appliance.journal.backup import write_backup
from appliance.table.model.changes import AllowBackup, OfferDate
from appliance.web.server import ends_soon
from rules.userfile import BadFile


class BoxTab:
    def __init__(self, door: Door, *, is_real: bool) -> None:
        self._door = door
        self._checkup = Checkup(door.folders) if is_real else None
        self._backups: dict[str, asyncio.Task[bytes] | None] = {}  # the one that is allowed, by its ticket

    def routes(self) -> list[Route]:
        return [
            self._door.route("POST", "date", self._offer_date),
            self._door.route("GET", "findings", self._findings),
            self._door.route("POST", "backup", self._ask_for_backup),
            self._door.route("GET", "backup", self._backup),
        ]

    async def _offer_date(self, request: Request) -> object:
        return await self._door.ask(request, msgspec.json.decode(await request.body(), type=OfferDate))

    async def _findings(self, request: Request) -> object:
        if self._checkup is None:
            return "The simulator has no hardware to check."
        checkup = self._checkup.latest()
        return checkup.result() if await ends_soon(checkup) else Response(status_code=202)

    async def _ask_for_backup(self, request: Request) -> object:
        """The yes on the box is good for one download, and only to the phone that asked."""
        ticket = secrets.token_urlsafe()

        def allow() -> None:
            self._backups = {ticket: None}

        answer = await self._door.ask(request, AllowBackup(), allow)
        answer.headers["Ticket"] = ticket
        return answer

    async def _backup(self, request: Request) -> object:
        if (ticket := request.query_params.get("ticket", "")) not in (backups := self._backups):
            raise HTTPException(403, "A backup needs a yes on the box.")
        packing = backups[ticket] = backups[ticket] or asyncio.create_task(run_in_threadpool(self._pack))
        if not await ends_soon(packing):
            return Response(status_code=202)
        backups.clear()
        return Response(packing.result(), media_type="application/zip")

    def _pack(self) -> bytes:
        with reading(self._door.folders) as database, TemporaryDirectory() as scratch:
            backup = Path(scratch, "backup.zip")
            try:
                write_backup(database, self._door.folders, backup)
            except BadFile as error:
                raise HTTPException(503, f"The box could not make a backup: {error}") from None
            return backup.read_bytes()
