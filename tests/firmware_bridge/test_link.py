"""The link, the linked pty and the beacon, over real ptys."""

import os
import select
import time
from contextlib import closing
from itertools import islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from firmware_bridge import beacon, link
from firmware_bridge.beacon import Beacon, SerialOutlet
from firmware_bridge.protocol import Decoder, Report, TrayState, encode
from firmware_bridge.pty_port import LinkedPty

EMPTY = Report("a1", 0, TrayState.EMPTY)
THROW = Report("a1", 1, TrayState.STILL, (1, 2, 3, 5, 5, 5))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tray"


@pytest.fixture
def plug_in(path):
    """Starts a tray that repeats a report, as a real one does."""
    beacons = []

    def start(report):
        beacons.append(Beacon(pty := LinkedPty(path)))
        beacons[-1].say(report)
        return beacons[-1], pty

    yield start
    for each in beacons:
        each.close()


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(beacon, "HEARTBEAT_SECONDS", 0.02)


@pytest.fixture
def wire(path, plug_in, listen):
    """A connected pty that says only what the test writes, and the link's ear."""
    tray, pty = plug_in(EMPTY)
    hear = listen(path)
    assert hear() == EMPTY
    pty.close, close = lambda: None, pty.close
    tray.close()
    yield pty, hear
    close()


def open_raw(path):
    return os.fdopen(os.open(path, os.O_RDWR | os.O_NOCTTY), "rb", buffering=0)


def read_some(port):
    assert select.select([port], [], [], 20)[0]
    return port.read(65536)


def test_a_frame_split_at_any_byte_is_heard(wire):
    pty, hear = wire
    for cut in range(len(encode(THROW))):
        report = replace(THROW, throw=cut)
        pty.write(encode(report)[:cut])
        time.sleep(0.002)
        pty.write(encode(report)[cut:])
        assert hear() == report


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(junk=st.binary(max_size=1000))
def test_the_frame_after_junk_is_heard(wire, junk):
    pty, hear = wire
    pty.write(junk + encode(THROW) + junk + encode(THROW)[:20] + encode(EMPTY))
    assert [hear(), hear()] == [THROW, EMPTY]


def test_a_repeated_frame_is_heard_once(wire):
    pty, hear = wire
    pty.write(5 * encode(THROW) + encode(EMPTY))
    assert [hear(), hear()] == [THROW, EMPTY]


@pytest.mark.parametrize("noise", [b"", b"$T1 junk\n"], ids=["silence", "junk"])
def test_a_tray_with_nothing_good_to_say_is_lost_once_and_then_heard_again(wire, monkeypatch, noise):
    pty, hear = wire
    with monkeypatch.context() as patch:
        patch.setattr(link, "SILENCE_SECONDS", 0.05)
        for _ in range(30):
            pty.write(noise)
            time.sleep(0.005)
        assert hear() is None
    pty.write(encode(EMPTY))
    assert hear() == EMPTY


@pytest.mark.parametrize(
    ("noise", "instead"),
    [(b"", "silence"), (b"155", "a line that does not end"), (b"155\n", "lines that were rejected")],
)
def test_a_loss_says_what_came_in_place_of_a_frame(path, monkeypatch, noise, instead):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 0)
    tray_link = link.TrayLink(str(path), print)
    with closing(LinkedPty(path)) as pty, closing(tray_link.news()) as news:
        next(news)
        pty.write(noise)
        troubles = (tray_link.trouble for _ in islice(news, 200))
        assert f"no good frame for 0 seconds, only {instead}" in troubles


def test_an_absent_tray_is_reported_once_and_picked_up_when_it_comes(path, plug_in, listen):
    hear = listen(path)
    assert hear() is None
    time.sleep(0.1)
    plug_in(THROW)
    assert hear() == THROW


@pytest.mark.parametrize(
    "after", [THROW, Report("b2", 0, TrayState.STILL, THROW.faces)], ids=["cable", "restart"]
)
def test_a_tray_that_hangs_up_is_lost_and_picked_up_again(path, plug_in, listen, after):
    tray, _ = plug_in(THROW)
    hear = listen(path)
    assert hear() == THROW
    tray.close()
    assert hear() is None
    assert not path.is_symlink()
    plug_in(after)
    assert hear() == after


def test_a_second_listener_is_kept_out(path, wire, listen):
    pty, hear = wire
    assert listen(path)() is None
    pty.write(encode(THROW))
    assert hear() == THROW


def test_an_error_in_the_listener_is_not_taken_for_a_pulled_cable(path, plug_in):
    def hear(report):
        raise OSError(f"disk full at {report}")

    plug_in(THROW)
    with pytest.raises(OSError, match="disk full at Report"):
        link.TrayLink(str(path), hear).run()


def test_a_late_listener_gets_nothing_stale(path):
    with closing(LinkedPty(path)) as pty:
        with open_raw(path):
            for _ in range(5000):  # Far more than a pty holds, and none of it read.
                pty.write(encode(THROW))
        pty.write(encode(THROW))
        with open_raw(path) as port:
            pty.write(encode(EMPTY))
            assert read_some(port) == encode(EMPTY)


def test_a_stale_link_is_replaced_and_a_file_is_left_alone(path):
    path.symlink_to(path.with_name("gone"))
    LinkedPty(path).close()
    path.write_text("precious")
    with pytest.raises(FileExistsError):
        LinkedPty(path)
    assert path.read_text() == "precious"


def test_a_tray_that_closes_leaves_the_link_of_its_successor(path):
    first = LinkedPty(path)
    with closing(LinkedPty(path)):
        first.close()
        assert path.exists()


def test_a_beacon_that_is_told_nothing_reports_a_fault(path, plug_in, listen, monkeypatch):
    tray, _ = plug_in(THROW)
    hear = listen(path)
    assert hear() == THROW
    with monkeypatch.context() as patch:
        patch.setattr(beacon, "STALL_SECONDS", 0.01)
        assert hear() == Report("a1", 1, TrayState.FAULT, why="camera-stalled")
    tray.say(THROW)
    assert hear() == THROW


def test_a_serial_outlet_waits_for_its_port(path, caplog):
    master, slave = os.openpty()
    with closing(SerialOutlet(str(path))) as outlet, os.fdopen(master, "rb", buffering=0) as far_end:
        outlet.write(encode(EMPTY))
        outlet.write(encode(EMPTY))
        path.symlink_to(os.ttyname(slave))
        outlet.write(encode(THROW))
        assert Decoder().feed(read_some(far_end)) == [THROW]
    os.close(slave)
    assert len(caplog.records) == 1
