"""sign.py, with files for the buses. `make vm` shows it on a real console and a real bus."""

import fcntl
import os

import pytest
from PIL import Image

from appliance.simulator.panel import VirtualPanel
from systemd import sign
from tests.systemd.signs import FOLDER, SIGNS


def rows_of(name):
    return (FOLDER / f"{name}.pbm").read_text().split()[-sign.HEIGHT :]


@pytest.fixture
def dev(tmp_path, monkeypatch):
    for name in ("DEVICES", "I2C_DEVICES"):
        monkeypatch.setattr(sign, name, tmp_path)
    monkeypatch.setattr(sign, "SETTINGS", tmp_path / "settings.toml")
    return tmp_path


@pytest.mark.parametrize("name", SIGNS)
@pytest.mark.parametrize("controller", ["ssd1309", "ssd1306", "sh1106"])
@pytest.mark.parametrize("upside_down", [False, True])
def test_a_sign_reaches_the_glass_as_the_box_would_draw_it(name, controller, upside_down):
    panel = VirtualPanel(controller, upside_down=upside_down)
    for control, *payload in sign.writes(
        rows_of(name), {"controller": controller, "upside_down": upside_down}
    ):
        panel.data(payload) if control else panel.command(*payload)
    with Image.open(FOLDER / f"{name}.pbm") as picture:
        assert panel.picture().tobytes() == picture.tobytes() == SIGNS[name].tobytes(), (
            "python -m tests.systemd.signs"
        )


@pytest.mark.parametrize(("channels", "buses"), [([], [1]), ([29, 22], [22, 29])])
def test_it_goes_to_both_addresses_on_the_bus_or_on_each_pod_s(dev, monkeypatch, channels, buses):
    (dev / "1-0070").mkdir()
    for bus in (1, *channels):
        (dev / f"i2c-{bus}").touch()
    for channel, bus in enumerate(channels):
        (dev / f"1-0070/channel-{channel}").symlink_to(f"../i2c-{bus}")
    chosen = []
    monkeypatch.setattr(fcntl, "ioctl", lambda wire, _, address: chosen.append((wire.name, address)))

    sign.main(FOLDER / "installing.pbm", "Installing")

    assert sorted(chosen) == [(f"{dev}/i2c-{bus}", address) for bus in buses for address in (0x3C, 0x3D)]
    sent = b"".join(sign.writes(rows_of("installing"), {}))
    assert {(dev / f"i2c-{bus}").read_bytes() for bus in buses} == {sent}


@pytest.mark.parametrize(("width", "height"), [(80, 25), (160, 45)])
def test_a_console_of_any_size_ends_with_the_words_and_comes_to_the_front(dev, monkeypatch, width, height):
    (console := dev / "tty12").touch()
    monkeypatch.setattr(os, "get_terminal_size", lambda _: (width, height))

    sign.main(FOLDER / "failed.pbm", "Read the card")

    assert console.read_text(encoding="utf-8").endswith("\n" + "Read the card".center(width) + "\033[12;12]")
