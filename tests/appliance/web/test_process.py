"""The pages in their real process."""

import os
import signal
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from appliance.runtime import pages_process
from appliance.runtime.pages_process import PagesProcess
from appliance.table.phone.access import Access
from tests.appliance.web.serving import Phone, ServingBox
from tests.bench.process import children
from tests.flows.seat import BANK, HOLD


@pytest.fixture
def box(tmp_path):
    box = ServingBox(tmp_path, 'dice = "real"', pages=PagesProcess)
    yield box
    box.unplug()


def until_the_board_says(box, words):
    deadline, query = time.monotonic() + 30, {"code": box.table.get(Access).code}
    while words not in httpx.get(f"{box.url}board", params=query, trust_env=False, timeout=30).text:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def pages_process_id():
    commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children(os.getpid())}
    return next(pid for pid, command in commands.items() if "page_server" in command)


def test_a_phone_s_change_comes_back_with_the_table_that_it_made(box):
    ann, _ = box.join(1, 2)
    with Phone(box.scan()) as phone:
        assert phone.change("name-seat", seat=1, name="Ann").json()["seats"][0]["name"] == ann.name == "Ann"
        assert phone.change("name-seat", seat=2, name="ann").json()["error"] == "Ann is at seat 1"
        assert phone.post("backup").status_code == 202
        box.answer_the_phone(BANK)
        deadline = time.monotonic() + 30
        while "said no" not in phone.get("status").json()["refusal"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)


def test_the_game_goes_on_while_the_pages_are_frozen_and_they_then_catch_up(box):
    ann, _ = box.start_game()
    box.scan("On your phone")
    until_the_board_says(box, ann.name)
    os.kill(pages_process_id(), signal.SIGSTOP)
    ann.tap(HOLD, HOLD)
    assert box.view.at_risk == 200
    os.kill(pages_process_id(), signal.SIGCONT)
    until_the_board_says(box, ">200</b>")


def test_pages_that_die_are_replaced_and_the_game_never_knows(box, monkeypatch):
    monkeypatch.setattr(pages_process, "RESTART_AFTER", 0)
    ann, _ = box.start_game()
    box.scan("On your phone")
    until_the_board_says(box, ann.name)
    os.kill(pages_process_id(), signal.SIGKILL)
    ann.tap(HOLD)
    until_the_board_says(box, ">100</b>")
    assert box.daemon.stopped is None


def test_turning_the_pages_off_ends_the_process_quietly_and_frees_the_port(box, capfd):
    port = urlsplit(box.scan("On your phone")).port
    until_the_board_says(box, "playing")
    pid = pages_process_id()
    box.seat(1).table_list("Turn pages off")
    assert (pid in children(os.getpid()), capfd.readouterr().err) == (False, "")
    assert urlsplit(box.scan("On your phone")).port == port
    until_the_board_says(box, "playing")
