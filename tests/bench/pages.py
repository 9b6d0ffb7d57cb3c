"""What viewers and downloads cost the players, with the pages in their real process."""

import json
import os
import shutil
import socket
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from multiprocessing import get_context
from statistics import median, quantiles

from appliance.runtime.pages_process import PagesProcess
from appliance.table.phone import access
from tests.appliance.web.serving import Phone, ServingBox
from tests.bench.figures import Figure, new_folder
from tests.bench.recording import RecordingBox
from tests.bench.replay import through_the_box
from tests.flows.box import Box
from tests.flows.players import Players
from tests.flows.seat import BANK

VIEWERS, DOWNLOADS = 30, 6


def measure(scratch, seconds=180):
    yield _download_ratio(new_folder(scratch))
    yield _busy_press_ratio(scratch, seconds)


def store_games(folder, games):
    """Whole games of six players, and then an empty lobby."""
    box = Box(folder)
    for seed in range(games):
        box.join(*{1, 2, 3, 4, 5, 6} - box.table.memory.joined)
        Players(box, seed).finish_game()
        box.settle()
        box.seat(1).tap(BANK)
    box.restart()
    box.unplug()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _download_ratio(folder):
    """The first download, straight after a game that was played ten times as fast as people would."""
    box = ServingBox(folder, pages=PagesProcess)
    try:
        box.scan("On your phone")
        players = Players(box)
        box.join(1, 2, 3, 4, 5, 6)
        while not (box.table.in_game and box.game.over):
            players.move()
            time.sleep(0.1)
        players.finish_game()
        with Phone(box.scan()) as phone:
            phone.get("state").raise_for_status()  # as the page does, to list the games
            page, *spreadsheets = (_seconds_for(phone, kind) for kind in ("html", *["csv"] * 5))
    finally:
        box.unplug()
    turns = sum(len(player.turns) for player in box.game.players)
    detail = f"{1000 * page:.0f} ms and {1000 * median(spreadsheets):.0f} ms, {turns} turns"
    title = "The page of a game just finished, against its CSV"
    return Figure("download_ratio", title, page / median(spreadsheets), most=5, detail=detail)


def _seconds_for(phone, kind):
    began = time.monotonic()
    assert phone.get(f"games/1.{kind}").status_code == 200
    return time.monotonic() - began


def _busy_press_ratio(scratch, seconds):
    """Each download is of another stored game, which has to be worked out the first time."""
    store_games(history := new_folder(scratch), DOWNLOADS)

    def with_history():
        return shutil.copytree(history, new_folder(scratch), dirs_exist_ok=True)

    port = free_port()
    box = RecordingBox(with_history(), f'[live]\nenabled = true\nhost = "127.0.0.1"\nport = {port}', seed=1)
    box.wait(12_000)  # while the address is shown
    box.join(1, 2, 3, 4, 5, 6)
    Players(box).finish_game()
    box.unplug()
    game, answers = box.recording.first(seconds), []
    quiet = through_the_box(game, with_history()).outcomes
    busy = through_the_box(game, with_history(), meanwhile=partial(_crowd, port, seconds, answers)).outcomes
    late, usual = (quantiles(times, n=20, method="inclusive")[-1] for times in (busy, quiet))
    boards, downloads = sum(answers[:VIEWERS]), sum(answers[VIEWERS:])
    assert min(answers) > 0, "someone in the crowd got nothing"
    return Figure(
        "busy_press_ratio",
        "Release to the outcome with a crowd, 95th percentile",
        late / usual,
        most=1.5,
        detail=f"{1000 * late:.1f} ms and {1000 * usual:.1f} ms, of {len(busy)}; "
        f"{boards:,} boards and {downloads} downloads",
    )


@contextmanager
def _crowd(port, seconds, answers, daemon):
    """The key is put in from behind, since going through the list would change the recorded game."""
    keyed = access.with_key(daemon.table).get(access.Access)
    daemon.tasks.append(_Keyed(daemon, keyed.key))
    with ProcessPoolExecutor(1, get_context("spawn")) as phones:
        visits = phones.submit(_visit, port, keyed.key, seconds)
        yield
        answers += visits.result()


class _Keyed:
    due = None

    def __init__(self, daemon, key):
        self.daemon, self.key = daemon, key

    def __call__(self, table):
        if not table.get(access.Access).key:
            self.daemon.table = table.update(access.Access, key=self.key, key_used_at=table.now)


def _visit(port, key, seconds):
    """How many answers each got. Phones have processors of their own, so here they give way."""
    os.nice(19)
    ends_at = time.monotonic() + seconds

    def get(path):
        connection = HTTPConnection("127.0.0.1", port, timeout=15)
        connection.request("GET", path, headers={"Authorization": f"Bearer {key}"})
        with connection.getresponse() as answer:
            assert answer.status in (200, 202, 204), (path, answer.status)
            return answer.read()

    def view(_):
        seen, boards = "", 0
        while time.monotonic() < ends_at:
            if board := get(f"/board?seen={seen}"):
                seen, boards = json.loads(board)["edition"], boards + 1
        return boards

    def download(number):
        time.sleep(14)  # until the game begins
        pages = 0
        while time.monotonic() < ends_at:
            pages += bool(get(f"/house/games/{number}.html"))
            time.sleep(0.7)  # any quicker, and the box would refuse
        return pages

    time.sleep(1)
    with ThreadPoolExecutor(VIEWERS + DOWNLOADS) as crowd:
        views, downloads = crowd.map(view, range(VIEWERS)), crowd.map(download, range(1, DOWNLOADS + 1))
        return [*views, *downloads]
