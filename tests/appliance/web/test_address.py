import errno
import sys

import pytest

from appliance.web import address


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Stands in for the kernel's list of interfaces and their addresses."""
    addresses = {}

    def look_up(name):
        if addresses[name] is None:
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return addresses[name]

    def plug(name, state, ip):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "operstate").write_text(f"{state}\n")
        addresses[name] = ip

    monkeypatch.setattr(address, "INTERFACES", tmp_path)
    monkeypatch.setattr(address, "interface_address", look_up)
    plug("lo", "unknown", "127.0.0.1")
    return plug


def test_the_address_comes_and_goes_with_the_wifi(plug_in):
    assert address.url_of("0.0.0.0", 8420) is None
    plug_in("wlan0", "up", None)
    assert address.url_of("0.0.0.0", 8420) is None
    plug_in("wlan0", "up", "192.0.2.7")
    assert address.url_of("0.0.0.0", 8420) == "http://192.0.2.7:8420/"
    plug_in("wlan0", "down", "192.0.2.7")
    assert address.url_of("0.0.0.0", 8420) is None


def test_wifi_comes_before_ethernet_and_ethernet_before_bridges(plug_in):
    plug_in("docker0", "up", "192.0.2.1")
    plug_in("eth0", "up", "192.0.2.2")
    assert address.own_address() == "192.0.2.2"
    plug_in("wlan0", "up", "192.0.2.3")
    assert address.own_address() == "192.0.2.3"


@pytest.mark.parametrize(
    ("host", "url"), [("192.0.2.9", "http://192.0.2.9:8420/"), ("2001:db8::9", "http://[2001:db8::9]:8420/")]
)
def test_a_server_bound_to_one_address_is_found_there(plug_in, host, url):
    plug_in("wlan0", "up", "192.0.2.7")
    assert address.url_of(host, 8420) == url


@pytest.mark.skipif(sys.platform != "linux", reason="the request is Linux's")
def test_the_kernels_answer_is_read_correctly():
    assert address.interface_address("lo") == "127.0.0.1"
