"""The box's own Wi-Fi, from the buttons to the real script."""

import re
import sys
import time
from configparser import ConfigParser
from contextlib import closing

import httpx
import pytest

from appliance.devices.hotspot import SOCKET, Hotspot
from appliance.runtime.pages import ADDRESS_EVERY, HOTSPOT_EVERY
from appliance.table.model.state import EVENING_ENDS_AFTER
from appliance.table.model.views import JoinWifi
from tests.flows.seat import BANK, HOLD
from tests.stand_ins.hotspot import SCRIPT, StandInHotspot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")

CONNECTING = "wifi:connecting (configuring):wlan0\n"


@pytest.fixture
def wifi(monkeypatch):
    def url_of(host, port):
        has_address = wifi.is_up or "wifi:connected" in (wifi.root / "at home").read_text()
        return f"http://{host}:{port}/" if has_address else None

    with closing(StandInHotspot()) as wifi:
        wifi.put("at home", "")
        monkeypatch.setattr("appliance.runtime.pages.url_of", url_of)
        yield wifi


@pytest.fixture
def away(wifi, serving):
    return lambda settings="": serving(f'dice = "real"\n{settings}', hotspot=Hotspot(wifi.socket))


def come_home(wifi):
    for name in ("at home", "devices"):
        wifi.put(name, "wifi:connected:wlan0\n")


def until(box, condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, box.view
        time.sleep(0.05)
        box.wait(HOTSPOT_EVERY)


def ask(box, row="On your phone"):
    box.seat(1).table_list(row)
    until(box, lambda: not box.says("One moment"))


@pytest.mark.parametrize("row", ["On your phone", "House page"])
def test_the_first_code_joins_the_hotspot_and_the_second_opens_the_page(away, wifi, row):
    box = away()
    ask(box, row)
    name, password = re.fullmatch(r"WIFI:T:WPA;S:(Zonk-\d{4});P:(\w{10});;", box.read_code()).groups()
    assert {f"ssid={name}", f"psk={password}", "proto=rsn;"} <= set(wifi.profile.read_text().split())
    assert box.says(password)
    assert password not in wifi.calls
    assert not any(password.encode() in file.read_bytes() for file in box.folders.data.glob("zonk.db*"))

    box.seat(1).tap(HOLD)
    assert httpx.get(box.read_code(), trust_env=False).status_code == 200


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        *(("", ending) for ending in ("Turn pages off", "idle hours", "restart")),
        *(("live.enabled = true", ending) for ending in ("Turn hotspot off", "idle hours")),
    ],
)
def test_the_hotspot_waits_to_be_asked_for_and_ends_with_the_pages(away, wifi, settings, ending):
    box = away(settings)
    box.wait(2 * ADDRESS_EVERY)
    assert not wifi.calls
    ask(box)
    first = box.view
    box.seat(1).tap(BANK)
    if ending == "restart":
        box.restart()
    elif ending == "idle hours":
        box.wait(EVENING_ENDS_AFTER)
        box.seat(1).tap(HOLD)
    else:
        box.seat(1).table_list(ending)
    until(box, lambda: not wifi.is_up)

    box.settle()
    ask(box)
    assert box.view.password != first.password


def test_asking_again_keeps_the_same_hotspot(away):
    box = away()
    ask(box)
    first = box.view
    box.seat(1).tap(BANK)
    ask(box, "House page")
    assert (box.view, type(first)) == (first, JoinWifi)


def test_with_a_network_the_hotspot_is_never_asked_for_even_when_that_drops(away, wifi):
    come_home(wifi)
    box = away()
    assert box.scan("On your phone").startswith("http://")
    wifi.put("at home", "")
    box.wait(2 * ADDRESS_EVERY)
    assert (box.url, wifi.calls) == (None, "")


def test_a_network_that_is_still_connecting_comes_first_and_the_screen_waits_for_it(away, wifi):
    wifi.put("devices", CONNECTING)
    box = away()
    box.seat(1).table_list("On your phone")
    until(box, lambda: wifi.calls.count("DEVICE device") > 1)
    box.wait(60_000)
    assert box.says("One moment")

    come_home(wifi)
    until(box, lambda: box.url)
    assert box.read_code().startswith("http://")
    assert "connection" not in wifi.calls


def test_the_game_goes_on_while_the_hotspot_starts_and_hears_if_it_fails(away, wifi):
    wifi.put("devices", CONNECTING)
    box = away()
    ann, _ = box.start_game()
    ann.table_list("On your phone")
    ann.tap(BANK, HOLD)
    assert box.view.at_risk == 100

    wifi.put("devices", "")
    until(box, lambda: box.says("No network"))


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("devices", "ethernet:unavailable:eth0", "no Wi-Fi radio"),
        ("devices", "wifi:unmanaged:wlan0", "not ready"),
        ("devices", None, "NetworkManager is not running"),
        ("radio", "disabled", "--country"),
        ("bin/dnsmasq", None, "dnsmasq-base"),
        ("refuses", "", "could not start"),
        ("bin/mkdir", None, "has stopped"),
        ("socket", None, "No such file"),
    ],
)
def test_a_failure_is_put_in_words(away, wifi, file, text, words):
    (wifi.root / file).unlink() if text is None else wifi.put(file, text)
    box = away()
    ask(box)
    assert box.says("No network")
    assert words in box.view.cause
    assert box.says(box.view.cause.split()[-1])


def test_the_units_listen_where_the_box_asks_and_clear_up_what_the_script_makes():
    units = ConfigParser(strict=False, interpolation=None)
    units.read(SCRIPT.parent.glob("zonk-hotspot*"))
    assert units["Socket"]["ListenStream"] == str(SOCKET)
    assert f"\nconnection={units['Service']['ExecStopPost'].split()[-1]}\n" in SCRIPT.read_text()
