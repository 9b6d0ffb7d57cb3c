"""The pages' process: it hears of the table, and passes on what phones ask, until the box hangs up."""

import asyncio
import os
import pickle
import socket
import sys
from contextlib import suppress
from itertools import count

from appliance.config.folders import Folders
from appliance.house_page.door import Post
from appliance.house_page.routes import HousePage
from appliance.live_page.routes import LivePage
from appliance.sheets.page import compile_templates
from appliance.sheets.reviews import Reviews
from appliance.table.model.changes import Caller
from appliance.table.model.inputs import ChangeAsked, HouseKeyUsed
from appliance.table.snapshot import Snapshot, with_difference
from appliance.web.server import serve


class BothPages:
    """Make it, and call it, in its event loop."""

    def __init__(self, folders: Folders, snapshot: Snapshot, post: Post, is_real: bool) -> None:
        reviews = Reviews(folders.reviews)
        self._live = LivePage(snapshot, reviews)
        self._house = HousePage(folders, snapshot, post, reviews, is_real=is_real)

    def show(self, snapshot: Snapshot) -> None:
        self._live.show(snapshot)
        self._house.show(snapshot)

    async def serve(self, listener: socket.socket) -> None:
        await serve(listener, [*self._live.routes(), *self._house.routes()])


async def _serve_the_box(line: socket.socket) -> None:
    news = line.makefile("rb")
    callers: dict[int, Caller] = {}  # a function cannot be sent, so the box answers by a ticket
    tickets = count()

    def post(asked: ChangeAsked | HouseKeyUsed) -> None:
        ticket, change = next(tickets), None
        if isinstance(asked, ChangeAsked):
            callers[ticket], change = asked.caller, asked.change
        line.sendall(pickle.dumps((ticket, asked.secret, change)))

    listener, folders, is_real = pickle.load(news)
    snapshot = with_difference(None, pickle.load(news)[0])
    pages = BothPages(folders, snapshot, post, is_real)
    compile_templates()
    line.sendall(b".")  # to say that it is ready
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(pages.serve(socket.socket(fileno=listener)))
        while await asyncio.to_thread(news.peek):
            changed, outcomes = pickle.load(news)
            pages.show(snapshot := with_difference(snapshot, changed))
            for ticket, outcome in outcomes:
                (callers[ticket] if outcome.waiting else callers.pop(ticket))(outcome)
        os._exit(0)  # the box has hung up, and no viewer's request is worth finishing


if __name__ == "__main__":
    sys.setswitchinterval(0.0002)  # or each read and write would wait 5 ms for the thread that reviews games
    with suppress(EOFError, ConnectionError):
        asyncio.run(_serve_the_box(socket.socket(fileno=0)))
