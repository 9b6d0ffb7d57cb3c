"""The box's own Wi-Fi, through the real NetworkManager. The phone is a second radio, in its own namespace."""

import json
import time

from appliance import __version__
from appliance.journal.past_games import UNDATED
from appliance.table.model.views import Address, JoinWifi
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL
from tests.rehearsals.vm.box import EmulatedBox
from tests.rehearsals.vm.machine import Machine

PHONE = "ip netns exec phone"
BODY, HEADERS = "/run/answer", "/run/answer-headers"
DAY = 24 * 3600
HAS_HOTSPOT = "nmcli --terse --fields NAME connection | grep zonk-hotspot"
JOIN = """network={{
    ssid="{}"
    psk="{}"
    proto=RSN
    pairwise=CCMP
}}"""
BE_A_ROUTER = """network={
    ssid="Home"
    mode=2
    frequency=2412
    key_mgmt=NONE
}"""


def rehearse_hotspot(folder, say):
    """On the card that the first boot left, whose radio only `--country` has turned on."""
    with Machine(folder) as machine:
        box = EmulatedBox(machine)
        machine.run("systemctl is-system-running --wait")
        machine.run("ip netns add phone && iw phy phy1 set netns name phone")
        join_the_hotspot(box, say)
        open_the_box_tab(box, say)
        end_with_the_pages(box, say)
        keep_a_network_that_works(box, say)
        machine.shut_down()


def ask_for_the_page(box, row="On your phone"):
    if box.table.dozing or box.table.dialogs:
        box.seat(1).tap(BANK)
    box.seat(1).table_list(row)
    box.machine.until(lambda: not box.says("One moment"), "the box to answer")
    return box.view


def run_the_second_radio(machine, network):
    machine.run(f"echo '{network}' >/run/phone.conf")
    machine.run(f"{PHONE} wpa_supplicant -B -i wlan1 -c /run/phone.conf -P /run/phone.pid")


def fetch(machine, url, options=""):
    """Gives the status, and leaves the rest of the answer in files."""
    curl = f"curl --silent --show-error --output {BODY} --dump-header {HEADERS} --write-out '%{{http_code}}'"
    return int(machine.run(f"{PHONE} {curl} {options} '{url}'"))


def load_the_page(box, url):
    assert fetch(box.machine, url) == 200
    box.machine.run(f"grep '<title>Zonk scoresheet' {BODY}")


class BoxTab:
    """Asks as the house page's script does."""

    def __init__(self, machine, url):
        self.machine = machine
        self.url, key = url.split("#")
        self.options = f"--header 'Authorization: Bearer {key}'"

    def wait_for(self, path):
        self.machine.until(lambda: self._ask(path) == 200, path)

    def get(self, path):
        self.wait_for(path)
        return json.loads(self.machine.run(f"cat {BODY}"))

    def post(self, path, **fields):
        return self._ask(path, f"--json '{json.dumps(fields)}'")

    def _ask(self, path, options=""):
        status = fetch(self.machine, f"{self.url}/{path}", f"{self.options} {options}")
        assert status in (200, 202), (path, status, self.machine.run(f"cat {BODY}"))
        return status


def join_the_hotspot(box, say):
    machine = box.machine
    wifi = ask_for_the_page(box)
    assert isinstance(wifi, JoinWifi), wifi
    box.seat(1).tap(HOLD)
    address = box.view
    assert isinstance(address, Address), address
    run_the_second_radio(machine, JOIN.format(wifi.name, wifi.password))
    machine.run(f"{PHONE} dhcpcd --ipv4only --oneshot --noipv4ll --noarp --script /bin/true wlan1")
    load_the_page(box, address.url)
    say(f"A second radio joined {wifi.name} by WPA2, was given an address, and loaded {address.url}")


def open_the_box_tab(box, say):
    begin_a_game(box)
    assert isinstance(ask_for_the_page(box, "House page"), JoinWifi), box.view
    box.seat(1).tap(HOLD)
    tab = BoxTab(box.machine, box.view.url)
    box.seat(1).tap(BANK)
    assert fetch(box.machine, f"{tab.url}/state") == 401
    assert tab.get("state")["version"] == __version__
    say(f"The Box tab has {__version__}, and the doctor finds no fault in: {read_the_findings(tab)}")
    say(f"The box took the phone's date, and gave it to this evening's game: {give_the_date(tab)}")
    say(f"A backup came to the phone after a yes on the box. {download_a_backup(box, tab)}")


def begin_a_game(box):
    players = Players(box)
    while box.table.dialogs or not box.table.in_game or box.game.over:
        finished = box.table.in_game and box.game.over and not (box.table.dialogs or box.table.dozing)
        box.seat(1).tap(ROLL) if finished else players.move()


def read_the_findings(tab):
    findings = tab.get("findings")
    assert isinstance(findings, list), findings
    assert not [each for each in findings if each["verdict"] == "FAIL"], findings
    fine = [each["subject"] for each in findings if each["verdict"] == "ok"]
    assert {"Settings", "Data folder", "Games", "GPIO", "Pins", "I2C", "Panel"} <= set(fine), findings
    return ", ".join(fine)


def give_the_date(tab):
    """The phone is months ahead, and the machine's own clock must not move."""
    state, clock = tab.get("state"), int(tab.machine.run("date +%s"))
    assert (state["date"], state["games"][0]["started"]) == (None, UNDATED), state
    date = clock // DAY * DAY + 100.5 * DAY
    day = time.strftime("%Y-%m-%d", time.gmtime(date))
    assert tab.post("date", date=date) == 200
    state = tab.get("state")
    tonight, earlier = (game["started"] for game in state["games"][:2])
    assert (state["date"][:10], tonight[:10], earlier) == (day, day, UNDATED), state
    assert int(tab.machine.run("date +%s")) < clock + DAY
    return tonight


def download_a_backup(box, tab):
    machine, new_card = box.machine, "--data-dir /run/new/games"
    assert tab.post("backup") == 202
    ticket = machine.run(f"sed -n 's/^ticket: //Ip' {HEADERS}")
    assert tab.get("status")["waiting"]
    box.seat(1).table_list("A phone asks")
    box.seat(1).tap(ROLL)
    machine.until(lambda: not tab.get("status")["waiting"], "the page to hear the yes")
    tab.wait_for(f"backup?ticket={ticket}")
    said = machine.run(f"mkdir /run/new && zonk restore --settings /run/new/settings.toml {new_card} {BODY}")
    assert machine.run(f"zonk games {new_card}") == machine.run("zonk games")
    machine.run("diff -r /etc/zonk /run/new --exclude games")
    return said


def end_with_the_pages(box, say):
    box.seat(1).table_list("Turn pages off")
    box.machine.run(f"while {HAS_HOTSPOT}; do sleep 1; done")
    assert "type managed" in box.machine.run("iw dev wlan0 info")
    say("The hotspot ended with the pages")


def keep_a_network_that_works(box, say):
    machine = box.machine
    machine.run(f"kill $(</run/phone.pid) && sleep 2 && {PHONE} ip address flush wlan1")
    run_the_second_radio(machine, BE_A_ROUTER)
    machine.run(f"{PHONE} ip address add 192.168.7.1/24 dev wlan1")
    machine.run("nmcli connection add type wifi con-name Home ssid Home ip4 192.168.7.2/24")
    machine.run("until nmcli device wifi list --rescan yes | grep Home; do sleep 1; done")
    machine.run("nmcli connection up Home")
    address = ask_for_the_page(box)
    assert isinstance(address, Address), address
    assert address.url.startswith("http://192.168.7.2:"), address
    load_the_page(box, address.url)
    machine.run(f"! {HAS_HOTSPOT}")
    say("On a network that works, the page came over that, and no hotspot was started")
