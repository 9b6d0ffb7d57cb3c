import os
import socket
import uuid

import pytest

from appliance.devices.notify import Notifier


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    name = str(tmp_path / "n") if request.param == "path" else f"@zonk-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("\0" + name[1:] if request.param == "abstract" else name)
        listener.settimeout(5)
        yield listener


def test_systemd_hears_a_whole_life(systemd):
    notifier = Notifier.from_environment()
    notifier.ready("Playing")
    notifier.alive()
    notifier.stopping()
    assert notifier.supervised
    assert [systemd.recv(99) for _ in range(3)] == [b"READY=1\nSTATUS=Playing", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_status_stays_one_field(systemd):
    Notifier.from_environment().ready("Zoë\nSTOPPING=1")
    assert systemd.recv(99).decode() == "READY=1\nSTATUS=Zoë STOPPING=1"


def test_a_systemd_that_is_busy_or_gone_does_not_hold_up_the_game(systemd):
    notifier = Notifier.from_environment()
    for _ in range(2000):  # more than the socket queues
        notifier.alive()
    assert systemd.recv(99) == b"WATCHDOG=1"
    systemd.close()
    notifier.stopping()


def test_outside_systemd_there_is_nobody_to_tell(monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "10000000")
    notifier = Notifier.from_environment()
    notifier.ready()
    assert (notifier.supervised, notifier.interval) == (False, None)


@pytest.mark.parametrize(
    ("microseconds", "ours", "interval"),
    [("10000000", True, 5), ("10000000", False, None), ("0", True, None), ("soon", True, None)],
)
def test_our_own_watchdog_is_fed_twice_a_period(systemd, monkeypatch, microseconds, ours, interval):
    monkeypatch.setenv("WATCHDOG_USEC", microseconds)
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() if ours else 1 + os.getpid()))
    assert Notifier.from_environment().interval == interval
