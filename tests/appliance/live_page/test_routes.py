"""The live page's server, under a crowd."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import pytest

from appliance.live_page import board, routes
from appliance.web import server
from tests.appliance.web.serving import Phone
from tests.flows.seat import ROLL


@pytest.fixture(scope="module")
def web():
    with httpx.Client(trust_env=False, timeout=20) as client:
        yield client


def connect(box, asking=None):
    connection = socket.create_connection(("127.0.0.1", urlsplit(box.url).port), timeout=10)
    if asking:
        connection.sendall(f"GET {asking} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def is_hung_up(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_no_route_takes_a_change(watched, web, method):
    url = watched().url
    assert [web.request(method, url + path).status_code for path in ("", "board", "undo")] == [405, 405, 404]


def test_a_viewer_who_is_up_to_date_waits_for_the_next_change_and_gets_only_that(watched, web, monkeypatch):
    box = watched()
    seen = {"seen": web.get(box.url + "board").json()["edition"]}
    with monkeypatch.context() as hurried:
        hurried.setattr(routes, "PATIENCE", 0.05)
        assert web.get(box.url + "board", params=seen).status_code == 204
    (joining := threading.Timer(0.2, box.join, [1])).start()
    parts = web.get(box.url + "board", params=seen).json()["parts"]
    joining.join()
    assert (box.seat(1).name in parts["race"], parts.keys()) == (True, {"race", "seats"})


@pytest.mark.parametrize("seen", ["", "1", "-5", "9" * 19, "9" * 5_000, "٣", "nonsense"])
def test_an_edition_from_another_start_or_from_nowhere_gets_the_whole_board(watched, web, seen):
    box = watched()
    box.start_game()
    news = web.get(box.url + "board", params={"seen": seen}).json()
    assert (len(news["parts"]), news["bulletins"]) == (6, [])


def test_a_change_is_rendered_once_for_all_viewers_and_never_for_none(watched, web, monkeypatch):
    rendered = []
    monkeypatch.setattr(board.Board, "_render", lambda self: rendered.append(self) or {"stage": "here"})
    box = watched()
    box.join(1, 2, 3)
    with ThreadPoolExecutor(6) as viewers:
        answers = list(viewers.map(web.get, [box.url + "board"] * 6))
    assert ([answer.json()["parts"] for answer in answers], len(rendered)) == ([{"stage": "here"}] * 6, 1)


def test_a_viewer_who_never_reads_holds_up_no_other_and_is_dropped(watched, web, monkeypatch):
    monkeypatch.setattr(board.Board, "_render", lambda _: {"stage": "x" * 16_000_000})
    monkeypatch.setattr(server, "LONGEST_STALL", 1.0)
    box = watched()
    with connect(box, "/board") as stalled, connect(box) as silent:
        assert stalled.recv(12) == b"HTTP/1.1 200"
        assert web.get(box.url).status_code == 200
        assert is_hung_up(silent)


@pytest.mark.parametrize("crowd", ["waiting", "silent"])
def test_no_crowd_of_viewers_locks_out_the_house_page_or_another_viewer(watched, web, crowd):
    box = watched()
    with Phone(box.scan()) as phone, ExitStack() as stack:
        edition = web.get(box.url + "board").json()["edition"]
        for _ in range(server.MOST_CONNECTIONS + 20):
            stack.enter_context(connect(box, crowd == "waiting" and f"/board?seen={edition}"))
        assert phone.change("add", name="Ann").status_code == 200
        box.seat(1).tap(ROLL)
        assert box.seat(1).name in web.get(box.url + "board", params={"seen": edition}).text


def test_viewers_past_the_limit_are_told_to_ask_again(watched, web, monkeypatch):
    monkeypatch.setattr(routes, "MOST_WAITING", 0)
    box = watched()
    answer = web.get(box.url + "board", params={"seen": web.get(box.url + "board").json()["edition"]})
    assert (answer.status_code, answer.headers["Retry-After"]) == (204, "2")
