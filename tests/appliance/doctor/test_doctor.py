import fcntl
import os
import pwd
import re
import shutil
import subprocess
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from appliance.config.folders import Folders
from appliance.config.wiring import BUILDS
from appliance.devices import fixes
from appliance.devices.i2c import Place
from appliance.display import draw
from appliance.doctor import files, tray
from appliance.doctor.finding import Verdict
from appliance.doctor.installation import Installation
from appliance.simulator.wire import PiModel, VirtualWire
from appliance.table.model.seats import Button, Lit
from appliance.table.model.views import Screen
from appliance.table.service.selftest import seat_card
from firmware_bridge.protocol import Report, TrayState, encode
from firmware_bridge.pty_port import LinkedPty
from tests.appliance.devices.pictures import same
from tests.appliance.devices.test_on_a_pi import BOX, tell
from tests.stand_ins.hdmi import Hdmi
from tests.stand_ins.pi import StandInPi
from tests.stand_ins.usb import BUZZ, ENCODER, KEYBOARD, MOUSE, TV_REMOTE, PluggedIn

each_model = pytest.mark.parametrize("model", PiModel, ids=lambda model: model.name)


@pytest.fixture
def pi():
    with StandInPi() as pi:
        yield pi


@pytest.fixture
def folders(tmp_path):
    (tmp_path / "settings.toml").write_text("")
    return Folders(tmp_path / "settings.toml", tmp_path / "games")


def doctor(pi, folders):
    """What it printed, and the subjects that failed."""
    process = pi.start("doctor", "--settings", folders.settings_file, "--data-dir", folders.data)
    said, errors = process.communicate(timeout=60)
    failures = [line[6:18].strip() for line in said.splitlines() if line.startswith("FAIL")]
    assert (process.returncode, errors) == (1 if failures else 0, "")
    for_a_phone = re.sub("Over SSH.*|Run `sudo adduser.*", "", said)  # only a person's own user needs adduser
    assert "sudo" not in for_a_phone
    return said, failures


@contextmanager
def locked(folder):
    folder.mkdir()
    descriptor = os.open(folder, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    yield
    os.close(descriptor)


def test_a_sound_box_passes_and_is_left_as_it_was(pi, folders):
    said, failures = doctor(pi, folders)
    assert failures == []
    for fact in ("6 seats", "pinctrl-bcm2711", "All are free", "400 kHz", "answers at 0x3C"):
        assert fact in said
    assert not folders.data.exists()


def test_a_fresh_pi_is_told_everything_at_once(pi, folders):
    pi.lines[4].owner, pi.lines[8].owner, pi.lines[18].owner = "onewire@4", "spi0 CS0", "ir-receiver@12"
    pi.set_i2c_speed(100_000)
    pi.panel.unplug()
    said, failures = doctor(pi, folders)
    assert failures == ["Pins", "Pins", "Pins", "I2C speed", "Panel"]
    assert "1-Wire is on, and takes GPIO 4 (seat 1 hold)" in said
    assert "ir-receiver@12 holds GPIO 18 (buzzer)" in said
    for fix in ("dtoverlay=w1-gpio", "dtparam=spi=on", "i2c_arm_baudrate=400000", "SDA to 3"):
        assert fix in said


def test_spi_clashes_with_a_wiring_that_avoids_its_chip_selects(folders):
    folders.settings_file.write_text('wiring = "four-seat"')
    with StandInPi(BUILDS["four-seat"]) as pi:
        pi.lines[8].owner = "spi0 CS0"
        said, _ = doctor(pi, folders)
    assert "SPI is on, and takes GPIO 10 (seat 2 roll), GPIO 9 (seat 2 bank), GPIO 11 (seat 3 hold)\n" in said


def test_a_user_outside_the_groups_is_told_which_to_join(pi, folders):
    for device in ("gpiochip0", "i2c-1"):
        (pi.root / "dev" / device).chmod(0)
    said, failures = doctor(pi, folders)
    assert failures == ["GPIO", "I2C"]
    assert f"adduser {pwd.getpwuid(os.geteuid()).pw_name} gpio" in said
    assert f"adduser {pwd.getpwuid(os.geteuid()).pw_name} i2c" in said


def test_the_service_s_own_user_joins_its_groups_by_the_card(monkeypatch):
    monkeypatch.setattr(fixes, "SERVICE_USER", pwd.getpwuid(os.geteuid()).pw_name)
    assert fixes.how_to_join("gpio").startswith("Put the card in your computer, and run card.py again.")


def test_a_laptop_is_pointed_to_the_simulator(folders):
    with StandInPi(chips=()) as pi:
        (pi.root / "dev/i2c-1").unlink()
        said, failures = doctor(pi, folders)
    assert failures == ["GPIO", "I2C"]
    assert "zonk sim" in said


def test_a_stuck_button_and_a_panel_at_the_other_address_are_found(pi, folders):
    folders.settings_file.write_text('panels = "one"')
    pi.press(5, Button.HOLD, True)
    pi.wire.places[0] = Place(0x3D)
    said, failures = doctor(pi, folders)
    assert failures == ["Buttons", "Panel"]
    assert "Down: seat 5 HOLD" in said
    assert "--wiring four-seat" in said
    assert "run card.py with --panels auto" in said


@contextmanager
def pi_with(folders, panels, model=PiModel.PI_4):
    folders.settings_file.write_text(f'panels = "{panels}"')
    with StandInPi(wire=VirtualWire(folders.settings(), model=model)) as pi:
        yield pi


@pytest.mark.parametrize(
    ("panels", "labels"),
    [("two", ["Seats 1-3", "Seats 4-6"]), ("each-seat", [f"Seat {seat}" for seat in range(1, 7)])],
)
def test_every_panel_is_checked_and_left_showing_its_seats(folders, panels, labels):
    with pi_with(folders, panels) as pi:
        said, failures = doctor(pi, folders)
    assert failures == []
    for label, seats, glass in zip(labels, folders.settings().seats_by_panel, pi.wire.panels, strict=True):
        assert f"ok    {label} " in said
        assert same(glass.picture(), draw(Screen(seat_card(seats))))


def test_the_panels_of_a_running_box_are_asked_but_not_drawn_on(folders):
    with pi_with(folders, "each-seat") as pi, locked(folders.data):
        pi.wire.panel_for(2).unplug()
        _, failures = doctor(pi, folders)
    assert failures == ["Seat 2"]
    assert not any(glass.picture().getbbox() for glass in pi.wire.panels)


@each_model
@pytest.mark.parametrize("panels", ["one", "each-seat"])
def test_a_sound_bus_passes_on_every_pi(folders, panels, model):
    with pi_with(folders, panels, model) as pi:
        assert doctor(pi, folders)[1] == []


@pytest.mark.parametrize(
    ("line", "model"), [("SDA", PiModel.PI_4), ("SDA", PiModel.PI_5), ("SCL", PiModel.PI_4)]
)
def test_each_bad_pod_is_named_with_its_own_cure(folders, line, model):
    with pi_with(folders, "each-seat", model) as pi:
        pi.wire.panel_for(1).unplug()
        pi.wire.places[2] = Place(0x3D, channel=2)
        pi.wire.hold_low(5, line)
        said, failures = doctor(pi, folders)
        assert failures == ["Seat 1", "Seat 3", "Seat 5"]
        for words in ("0x3C on channel 0", "but something does at 0x3D", "Its pod holds the bus low"):
            assert words in said
        said, failures = doctor(pi, folders)
    assert (failures, "Press SCREENS" in said) == (["I2C"], True)


@pytest.mark.parametrize(
    ("line", "model", "subject"),
    [("SDA", PiModel.PI_4, "I2C"), ("SCL", PiModel.PI_4, "I2C"), ("SDA", PiModel.PI_5, "Panel")],
)
def test_a_lone_panel_with_a_line_low_is_not_taken_to_answer(folders, line, model, subject):
    with pi_with(folders, "one", model) as pi:
        pi.wire.hold_low(1, line)
        said, failures = doctor(pi, folders)
    assert (failures, "shorted to ground" in said) == ([subject], True)


@pytest.mark.parametrize(
    ("panels", "subject", "fix"), [("each-seat", "Switch", "install.sh"), ("two", "Seats 4-6", "jumper")]
)
def test_settings_for_more_panels_than_there_are(pi, folders, panels, subject, fix):
    folders.settings_file.write_text(f'panels = "{panels}"')
    said, failures = doctor(pi, folders)
    assert (failures, fix in said) == ([subject], True)


@pytest.mark.parametrize(("panels", "last"), [("two", "Seats 4-6"), ("each-seat", "Seat 6")])
def test_panels_that_the_settings_do_not_name_are_found(folders, panels, last):
    with pi_with(folders, panels) as pi:
        folders.settings_file.write_text("")
        said, failures = doctor(pi, folders)
    assert (failures, f"ok    {last} " in said) == ([], True)


@pytest.mark.parametrize(("settings", "subject"), [("", "Switch"), ('panels = "one"', "Panel")])
def test_pods_that_need_a_line_in_config_txt_get_the_command_that_adds_it(folders, settings, subject):
    with pi_with(folders, "each-seat") as pi:
        shutil.rmtree(pi.root / "sys/bus/i2c/devices/1-0070")
        folders.settings_file.write_text(settings)
        said, failures = doctor(pi, folders)
    assert (failures, "`sudo systemd/install.sh --panels each-seat`" in said) == ([subject], True)


def test_a_wired_box_with_a_monitor_needs_no_oled(pi, folders):
    pi.panel.unplug()
    pi.set_i2c_speed(100_000)
    Hdmi(pi, (1280, 720))
    said, failures = doctor(pi, folders)
    assert (failures, "The picture goes to HDMI-A-1" in said) == ([], True)


def test_a_machine_with_no_pins_passes_and_its_controllers_are_listed(folders):
    folders.settings_file.write_text('wiring = "none"')
    with StandInPi(chips=()) as pi:
        (pi.root / "dev/i2c-1").unlink()
        assert doctor(pi, folders)[1] == []
        for make in (TV_REMOTE, BUZZ, MOUSE, ENCODER, KEYBOARD):
            PluggedIn(pi, make)
        said, failures = doctor(pi, folders)
        assert (failures, said.count("ok    Controller")) == ([], 3)
        assert "Controller V1. Seats 1-4: HOLD blue, ROLL red, BANK yellow" in said

        PluggedIn(pi, KEYBOARD, granted=False)
        said, failures = doctor(pi, folders)
    assert (failures, " input`" in said) == (["Controller"], True)


def test_six_seats_under_four_seat_settings_are_found_with_no_lamp_lit(pi, folders):
    folders.settings_file.write_text('wiring = "four-seat"')
    assert "hold its ROLL and ask again" in doctor(pi, folders)[0]
    pi.press(6, Button.ROLL, True)
    said, failures = doctor(pi, folders)
    assert (failures, "--wiring six-seat" in said) == (["Wiring"], True)
    assert [pi.lines[gpio].was_driven_high for gpio in (23, 24)] == [False, False]


def test_bad_settings_are_named_and_what_needs_none_is_still_checked(pi, folders):
    folders.settings_file.write_text("sond = 1")
    said, failures = doctor(pi, folders)
    assert failures == ["Settings"]
    assert f"{folders.settings_file}: unknown key 'sond'" in said
    assert "ok    GPIO" in said


def test_a_running_box_is_recognised_by_its_pins_and_not_disturbed(pi, folders):
    box = pi.python("-c", BOX, "six-seat", stdin=subprocess.PIPE)
    tell(box, "controls.light(Lit(hits=True))")
    pi.wait_until(lambda: pi.lit() == Lit(hits=True))
    pipe = (pi.root / ".lgd-nfy0").stat()
    said, failures = doctor(pi, folders)
    assert failures == []
    assert "A running box holds them all" in said
    assert (pi.lit(), pi.listening()) == (Lit(hits=True), True)
    assert (pi.root / ".lgd-nfy0").stat().st_ctime_ns == pipe.st_ctime_ns


def test_a_running_box_is_recognised_by_its_lock(folders):
    with locked(folders.data):
        (finding,) = files.check_data_folder(Installation(folders))
    assert finding.detail.endswith("a box is running on it")
    assert not Installation(folders).running
    assert list(folders.data.iterdir()) == []


def test_a_data_folder_that_cannot_be_made_fails(folders):
    folders.data.write_text("a file in its way")
    (finding,) = files.check_data_folder(Installation(folders))
    assert (finding.verdict, finding.detail.endswith("Not a directory")) == (Verdict.FAILED, True)


def test_a_nearly_full_card_fails(folders, monkeypatch):
    monkeypatch.setattr(files.shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    (finding,) = files.check_data_folder(Installation(folders))
    assert (finding.verdict, finding.detail) == (Verdict.FAILED, f"{folders.data} has 3 MB free")


@pytest.fixture
def port(folders, tmp_path):
    folders.settings_file.write_text(f'[tray]\nport = "{tmp_path / "tray"}"')
    return tmp_path / "tray"


@contextmanager
def tray_saying(port, line):
    def repeat():
        while not done.wait(0.01):
            pty.write(line)

    done = threading.Event()
    with closing(LinkedPty(port)) as pty:
        (thread := threading.Thread(target=repeat, daemon=True)).start()
        yield
        done.set()
        thread.join()


@pytest.mark.parametrize(
    ("report", "verdict", "words"),
    [
        (Report("b", 0, TrayState.EMPTY), Verdict.OK, "says EMPTY"),
        (Report("b", 0, TrayState.FAULT, why="camera"), Verdict.FAILED, "a fault: camera"),
    ],
)
def test_the_tray_is_listened_to(folders, port, report, verdict, words):
    with tray_saying(port, encode(report)):
        (finding,) = tray.check_tray(Installation(folders))
    assert (finding.verdict, finding.detail.endswith(words)) == (verdict, True)


def test_some_other_gadget_is_not_a_tray(folders, port, monkeypatch):
    monkeypatch.setattr(tray, "PATIENCE_SECONDS", 0.1)
    with tray_saying(port, b"$GPGGA,123519*47\r\n"):
        (finding,) = tray.check_tray(Installation(folders))
    assert (finding.verdict, "115200 baud" in finding.fix) == (Verdict.FAILED, True)


def test_an_unplugged_tray_fails(folders, port):
    (finding,) = tray.check_tray(Installation(folders))
    assert (finding.verdict, finding.detail) == (Verdict.FAILED, f"There is no {port}")


def test_the_tray_of_a_running_box_is_not_opened(folders, port):
    with tray_saying(port, encode(Report("b", 0, TrayState.EMPTY))), locked(folders.data):
        (finding,) = tray.check_tray(Installation(folders))
    assert finding.verdict is Verdict.SKIPPED
