"""Without a code from the box's screen nothing can be seen, and nothing destroyed without a yes on it."""

import httpx
import pytest

from appliance.runtime.pages import ADDRESS_EVERY
from appliance.table.model.changes import AddRegular
from appliance.table.model.inputs import ChangeAsked, HouseKeyUsed
from appliance.table.model.state import EVENING_ENDS_AFTER
from appliance.table.phone.access import KEY_LAPSES_AFTER, Access
from appliance.table.phone.requests import WAITS_FOR
from appliance.web.server import MOST_BYTES
from tests.flows.seat import BANK, HOLD, ROLL
from tests.flows.test_regulars import win

KEYED = [
    *(("GET", path) for path in ("state", "status", "games/1.csv", "games/1.html", "rules?name=farkle")),
    *(("POST", path) for path in ("people", "rules", "rules/try", "date", "backup")),
    *(("GET", path) for path in ("findings", "backup")),
    ("DELETE", "rules?name=ours"),
]


@pytest.mark.parametrize("shown", ["", "Bearer", "Bearer wrong", "Bearer é".encode()])
def test_every_route_wants_the_key(box, phone, shown):
    box.start_game()
    answers = [
        phone.request(verb, path, headers={"Authorization": shown}, json={"type": "add", "name": "Eve"})
        for verb, path in KEYED
    ]
    assert {answer.status_code for answer in answers} == {401}
    assert not box.table.regulars.named("Eve")


def test_the_open_pages_hold_neither_the_key_nor_a_regular(box, phone):
    phone.change("add", name="Eve")
    box.seat(1).table_list("House page")
    for path in ("", "board", "house", "page/house.js"):
        page = (
            httpx.get(box.url + path, params={"code": box.table.get(Access).code}, trust_env=False)
            .raise_for_status()
            .text
        )
        assert (box.table.get(Access).key in page, "Eve<" in page) == (False, False)


def test_the_key_lapses_after_ten_idle_minutes_and_use_keeps_it(box, phone):
    for _ in range(2):
        box.wait(KEY_LAPSES_AFTER - 5_000)
        assert phone.change("add", name=f"Eve {box.now}").status_code == 200
    box.wait(KEY_LAPSES_AFTER)
    assert phone.get("state").status_code == 401


def test_a_key_that_is_kept_in_use_still_ends_with_the_evening(box, phone):
    secret = box.table.get(Access).key
    for _ in range(EVENING_ENDS_AFTER // 300_000):
        assert box.table.get(Access).key == secret
        box.inbox.post(HouseKeyUsed(secret))
        box.wait(300_000)
    assert (box.table.get(Access).key, box.url) == ("", None)


def test_showing_the_code_to_a_second_guest_does_not_lock_out_the_first(box, phone, scanning):
    second = scanning(box)
    assert [each.get("state").status_code for each in (phone, second)] == [200, 200]


def test_the_box_can_end_a_key_for_good(box, phone):
    secret = box.table.get(Access).key
    box.seat(1).table_list("Lock house page")
    assert phone.get("state").status_code == 401
    box.scan()
    assert phone.get("state").status_code == 401

    box.inbox.post(ChangeAsked(secret, AddRegular("Eve"), lambda outcome: None))  # it was already on its way
    box.wait(0)
    assert not box.table.regulars.listed


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "evil.example"},
        {"Host": "10.0.0.1:8420"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_key(box, phone, header):
    assert phone.post("people", json={"type": "add", "name": "Eve"}, headers=header).status_code == 403
    for path in ("", "board", "house", "page/house.js", "nothing"):
        answer = phone.get(box.url + path, params={"code": box.table.get(Access).code}, headers=header)
        assert (answer.status_code, "header must be" in answer.text) == (403, True)
    assert not box.table.regulars.listed


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b" " * (MOST_BYTES + 1), 413),
        (iter([b" " * 1024] * 40), 413),
        (b"", 400),
        (b'{"type": "add", "name": "\xff"}', 400),
        (b'{"type": "add", "name": "\\ud800"}', 400),
        (b'{"type": "SaveRules", "name": "../x", "text": ""}', 400),
        (b'{"x": ' + b"[" * 20_000, 400),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, bytes | int) else "chunked",
)
def test_a_body_that_is_too_large_or_senseless_is_refused(phone, body, status):
    assert phone.post("people", content=body).status_code == status


def test_guessing_is_slowed_without_shutting_out_the_table(phone):
    guesses = (phone.get("state", headers={"Authorization": "Bearer x"}) for _ in range(1_000))
    assert any(guess.status_code == 429 for guess in guesses)
    assert phone.get("state").status_code == 200


def test_a_flood_of_changes_is_slowed(phone):
    assert any(phone.change("add", name=f"Eve {n}").status_code == 429 for n in range(300))


def watch(url, path="", **params):
    return httpx.get(httpx.URL(url).copy_with(path=f"/{path}").copy_merge_params(params), trust_env=False)


@pytest.mark.parametrize("host", ["zonk", "ZONK.local:8420", "zonk:8420"])
def test_the_box_answers_to_its_own_name(box, phone, host, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Zonk")
    assert phone.get("state", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200
    assert phone.get("state", headers={"Host": "zonk.evil.example"}).status_code == 403


def test_the_live_page_opens_only_with_the_code_on_the_screen(box):
    ann, _ = box.start_game()
    scanned = box.scan("On your phone")
    assert ann.name in watch(scanned, "board").text
    for guess in ({}, {"code": ""}, {"code": "BCDFGHJK"}, {"code": "é"}):
        answers = [watch(box.url, path, **guess) for path in ("", "board")]
        assert [(each.status_code, ann.name in each.text) for each in answers] == [(403, False)] * 2

    ann.table_list("On your phone")
    code = box.view.code
    assert box.says(code[:4])
    assert watch(box.url, "board", code=f"{code[:4]} {code[4:]} ".lower()).status_code == 200


def test_an_address_that_keeps_guessing_cannot_tell_the_right_code(box):
    scanned = box.scan("On your phone")
    with httpx.Client(trust_env=False) as guesser:
        assert any(guesser.get(box.url, params={"code": n}).status_code == 429 for n in range(200))
        assert 429 in {guesser.get(url).status_code for url in (scanned, f"{box.url}?code=1", scanned)}


@pytest.mark.parametrize("ending", ["restart", "idle hours", "Turn pages off"])
def test_the_pages_and_their_code_end_with_the_evening(box, ending):
    assert box.url is None
    scanned = box.scan("On your phone")
    if ending == "restart":
        box.restart()
    elif ending == "idle hours":
        box.wait(EVENING_ENDS_AFTER)
    else:
        box.seat(1).table_list(ending)
    with pytest.raises(httpx.ConnectError):
        watch(scanned)
    assert (box.daemon.stopped, box.url) == (None, None)

    box.seat(1).tap(HOLD)
    assert watch(box.scan("On your phone")).status_code == 200
    assert watch(scanned).status_code == 403


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("ending", ["restart", "idle hours"])
def test_a_page_that_is_always_open_shows_no_game_of_an_earlier_evening(serving, ending, finished):
    box = serving('dice = "real"\nlive.enabled = true')
    ann, bob = box.start_game()
    if finished:
        box.set_total(ann, 9_000)
        win(box, ann)
    names = ann.name, bob.name
    assert all(name in watch(box.url, "board").text for name in names)
    box.restart() if ending == "restart" else box.wait(EVENING_ENDS_AFTER + ADDRESS_EVERY)
    assert not any(name in watch(box.url, "board").text for name in names)


DESTRUCTIVE = {
    "forget": lambda phone: phone.change("forget", regular="ann"),
    "merge": lambda phone: phone.change("merge", regular="ann", into="bob"),
    "delete": lambda phone: phone.delete("rules", params={"name": "Ours"}),
    "replace": lambda phone: phone.save("Ours", "Ours", bust="Oops"),
}


@pytest.fixture
def belongings(box, phone):
    for name in ("Ann", "Bob"):
        phone.change("add", name=name)
    phone.save("Ours")
    return lambda: (
        [each.name for each in box.table.regulars.listed if each.name in ("Ann", "Bob")],
        [path.read_text() for path in box.folders.saved_rule_files()],
    )


@pytest.mark.parametrize("kind", DESTRUCTIVE)
def test_what_cannot_be_undone_waits_for_a_yes_on_the_box(box, phone, belongings, kind):
    ann, _ = box.start_game()
    before = belongings()
    assert DESTRUCTIVE[kind](phone).status_code == 202
    assert DESTRUCTIVE["forget"](phone).status_code == 422
    ann.tap(ROLL, HOLD, ROLL)
    ann.long(BANK)
    ann.tap(ROLL)
    box.settle()
    assert (belongings(), box.view.at_risk, phone.get("status").json()["waiting"]) == (before, 150, True)

    box.answer_the_phone()
    assert belongings() != before
    assert phone.get("status").json().items() >= {"waiting": False, "refusal": ""}.items()


@pytest.mark.parametrize("answer", ["said no", "Nobody said yes", "locked"])
def test_a_change_that_gets_no_yes_is_dropped(box, phone, belongings, answer):
    before = belongings()
    phone.change("forget", regular="ann")
    if answer == "locked":
        box.seat(1).table_list("Lock house page")
    else:
        box.answer_the_phone(BANK) if answer == "said no" else box.wait(WAITS_FOR)
        assert answer in phone.get("status").json()["refusal"]
    box.seat(1).long(BANK)
    assert (belongings(), box.says("A phone asks")) == (before, False)


def test_settings_that_say_no_leave_no_way_to_turn_them_on(serving):
    box = serving("live.enabled = false")
    box.seat(1).table_list("Settings")
    assert [entry.label for entry in box.view.entries] == ["Sound", "Self-test", "Coach", "Regulars"]


def test_with_no_network_the_box_says_so_and_plays_on(box, monkeypatch):
    monkeypatch.setattr("appliance.runtime.pages.url_of", lambda *_: None)
    box.seat(1).table_list("House page")
    assert box.says("No network")
    box.seat(1).tap(BANK)
    ann, _ = box.start_game()
    ann.tap(HOLD)
    assert box.view.at_risk == 100
