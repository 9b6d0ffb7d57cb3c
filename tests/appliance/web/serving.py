"""A box on a manual clock whose loop keeps turning, so that a phone gets its answers."""

import asyncio
import pickle
import socket
import threading
import time
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import cv2
import httpx
import numpy
from PIL import ImageOps

from appliance.runtime.page_server import BothPages
from appliance.runtime.pages import READY_EVERY, KeepPages
from appliance.runtime.pages_process import known_date
from appliance.table.phone.access import Server
from appliance.table.snapshot import difference, snapshot_of, with_difference
from tests.flows.box import Box
from tests.flows.seat import BANK, ROLL


class PagesInAThread:
    """Where the real ones have a process. No request can overtake a table that they have been shown."""

    is_ready = True

    def __init__(self, folders, calendar, post, is_real, listener, table):
        self._calendar, self._sent, self._received = calendar, None, None
        self._listener = listener.dup()
        started, snapshot = threading.Event(), self._across_the_line(table)

        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            self._pages = BothPages(folders, snapshot, post, is_real)
            serving = asyncio.create_task(self._pages.serve(self._listener))
            started.set()
            await self._stop.wait()
            serving.cancel()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()
        assert started.wait(20)

    def show(self, table):
        if self._received != (snapshot := self._across_the_line(table)):
            self._loop.call_soon_threadsafe(self._pages.show, snapshot)

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()
            self._listener.close()

    def _across_the_line(self, table):
        before, self._sent = self._sent, snapshot_of(table, known_date(self._calendar))
        changed = pickle.loads(pickle.dumps(difference(before, self._sent)))
        self._received = with_difference(self._received, changed)
        return self._received


class ServingBox(Box):
    def __init__(self, folder, settings="", hotspot=None, is_real=False, pages=PagesInAThread, port=None):
        self._extras = hotspot, is_real, pages
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = port or probe.getsockname()[1]
        self._turning = threading.RLock()
        super().__init__(folder, f'{settings}\nlive.host = "127.0.0.1"\nlive.port = {port}')

    def power_on(self, rules=None):
        super().power_on(rules)
        hotspot, is_real, pages = self._extras
        start = partial(pages, self.folders, self.journal.calendar, self.inbox.post, is_real)
        keeper = KeepPages(self.folders.settings().live, start, hotspot)
        self.daemon.tasks.append(self._parts.enter_context(closing(keeper)))
        off = threading.Event()
        (loop := threading.Thread(target=self._turn, args=[off])).start()
        self._parts.callback(loop.join)
        self._parts.callback(off.set)
        self.wait(0)

    def _turn(self, off):
        while not off.wait(0.005):
            self.wait(0)

    def wait(self, millis):
        with self._turning:
            super().wait(millis)

    @property
    def url(self):
        return self.table.get(Server).url

    def answer_the_phone(self, button=ROLL, seat=1):
        self.seat(seat).table_list("A phone asks")
        self.seat(seat).tap(button)

    def scan(self, row="House page", seat=1):
        """A page's address, read from the glass as a phone would."""
        self.seat(seat).table_list(row)
        deadline = time.monotonic() + 60
        while self.seat(seat).says("The page is starting") and time.monotonic() < deadline:
            time.sleep(0.3)
            self.wait(READY_EVERY)
        url = self.read_code(seat)
        self.seat(seat).tap(BANK)
        return url

    def read_code(self, seat=1):
        return read_qr_code(self.seat(seat).glass)


def read_qr_code(glass):
    code = ImageOps.expand(glass.convert("L").crop((1, 1, 65, 63)), 8, 255)
    return cv2.QRCodeDetectorAruco().detectAndDecode(numpy.array(ImageOps.scale(code, 4, 0)))[0]


class Phone(httpx.Client):
    def __init__(self, url):
        headers = {"Authorization": f"Bearer {urlsplit(url).fragment}"}
        super().__init__(base_url=url.partition("#")[0], headers=headers, trust_env=False, timeout=20)

    def change(self, kind, **details):
        return self.post("people", json={"type": kind, **details})

    def save(self, name, base="six-dice", **texts):
        return self.post("rules", json={"base": base, "name": name, "texts": texts})
