"""The installer's steps that edit the owner's files. The rehearsals run the whole of it."""

import subprocess
from pathlib import Path

import pytest

from appliance.config.settings import load_settings
from appliance.config.wiring import BUILDS
from rules.record import replace

INSTALLER = Path(__file__).parents[2] / "systemd/install.sh"
FIRST_RELEASES_BLOCK = """
# Zonk box: I2C for the OLED, and no SPI on the pins of the buttons
[all]
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
dtparam=spi=off
# End of Zonk box
"""
LOWERED = FIRST_RELEASES_BLOCK.replace("400000", "100000")


@pytest.fixture
def step(tmp_path):
    def run(*words):
        script = 'source "$1"; boot_config=config.txt settings=zonk/settings.toml tray_data=$PWD; "${@:2}"'
        command = ["bash", "-c", script, "test", INSTALLER, *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    return run


@pytest.fixture
def config(tmp_path, step):
    step("install_settings", "", "")
    return tmp_path / "config.txt"


@pytest.mark.parametrize(
    "original", [b"", b"[cm4]\notg_mode=1\n", b"no_last_newline=1", b"a=1\r\n# *&\\n\r\n"]
)
def test_i2c_is_turned_on_once_for_every_model_and_uninstalling_restores_the_file(step, config, original):
    config.write_bytes(original)

    step("turn_on_i2c")
    step("turn_on_i2c")

    lines = config.read_text().splitlines()
    assert lines.count("dtparam=i2c_arm_baudrate=400000") == 1
    assert lines.count("core_freq_fixed=1") == 1
    assert lines[lines.index("dtparam=i2c_arm=on") - 1] == "[all]"
    step("restore_boot_config")
    assert config.read_bytes() == original


def test_lines_added_after_the_installers_still_apply_to_every_model_once_it_is_gone(step, config):
    config.write_text("[cm4]\notg_mode=1\n")
    step("turn_on_i2c")
    config.write_text(config.read_text() + "gpu_mem=16\n")

    step("turn_on_i2c")
    step("restore_boot_config")

    assert config.read_text().split() == ["[cm4]", "otg_mode=1", "[all]", "gpu_mem=16"]


def in_force(config):
    return [line for line in config.read_text().splitlines() if "=" in line and not line.startswith("#")]


@pytest.mark.parametrize(
    ("blocks", "speed"),
    [
        (FIRST_RELEASES_BLOCK, 400_000),
        (LOWERED, 100_000),
        (LOWERED.replace("\n", "\r\n"), 100_000),
        (LOWERED + FIRST_RELEASES_BLOCK, 100_000),
        (FIRST_RELEASES_BLOCK.replace("400000", "1000000"), 400_000),
        (FIRST_RELEASES_BLOCK.replace("400000", "fast"), 400_000),
    ],
)
def test_an_upgrade_rewrites_the_block_in_its_place_and_keeps_a_lowered_speed(step, config, blocks, speed):
    config.write_text(f"a=1\n{blocks}z=1")

    assert f"{speed // 1000} kHz" in step("turn_on_i2c")
    assert step("turn_on_i2c") == ""

    assert in_force(config) == [
        "a=1",
        "dtparam=i2c_arm=on",
        f"dtparam=i2c_arm_baudrate={speed}",
        "dtparam=spi=off",
        "core_freq_fixed=1",
        "dtoverlay=i2c-mux,pca9548",
        "z=1",
    ]


@pytest.mark.parametrize(
    "blocks",
    [
        FIRST_RELEASES_BLOCK,
        LOWERED + FIRST_RELEASES_BLOCK,
        "\n# Zonk box, a later release\n[all]\nnew=1\n# End of Zonk box",
    ],
)
def test_uninstalling_removes_the_block_of_any_release(step, config, blocks):
    config.write_text(f"a=1\n{blocks}")
    step("restore_boot_config")
    assert in_force(config) == ["a=1"]
    assert "Zonk" not in config.read_text()


def test_an_upgrade_moves_the_builders_own_lines_out_of_the_block(step, config):
    config.write_text(FIRST_RELEASES_BLOCK.replace("# End", "# my fan\ndtoverlay=gpio-fan\n# End"))
    step("turn_on_i2c")
    assert config.read_text().endswith("# End of Zonk box\n# my fan\ndtoverlay=gpio-fan\n")
    assert step("turn_on_i2c") == ""


def test_a_block_that_has_lost_its_last_line_takes_none_of_the_builders_with_it(step, config):
    original = FIRST_RELEASES_BLOCK.replace("# End of Zonk box\n", "gpu_mem=16\n")
    config.write_text(original)
    for name in ("turn_on_i2c", "turn_on_i2c", "restore_boot_config"):
        step(name)
    assert config.read_text() == original


@pytest.mark.parametrize("line", ['panels = "each-seat"', " panels='each-seat' # in the pods\r"])
def test_the_switchs_overlay_is_there_unless_the_settings_rule_pods_out(step, config, tmp_path, line):
    config.write_text("")
    for settings, wanted in ((line, True), (line.replace("each-seat", "two"), False), (f"#{line}", True)):
        (tmp_path / "zonk/settings.toml").write_text(settings)
        step("turn_on_i2c")
        assert ("dtoverlay=i2c-mux,pca9548" in in_force(config)) is wanted


def test_a_32_bit_system_is_refused_before_anything_is_installed(step):
    pretend = "dpkg() { echo armhf; }; install_packages() { echo installing; exit; }; install_box none '' no"
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        step("eval", pretend)
    assert "32-bit (armhf)" in refusal.value.stderr
    assert step("eval", pretend.replace("armhf", "arm64")) == "installing\n"


@pytest.mark.parametrize(("line", "warned"), [("dtoverlay=w1-gpio\n", True), ("#dtoverlay=w1-gpio\n", False)])
def test_one_wire_is_pointed_out(step, config, line, warned):
    config.write_text(line)
    assert ("1-Wire is on" in step("turn_on_i2c")) is warned


@pytest.mark.parametrize("build", [*BUILDS, "none"])
def test_new_settings_name_the_chosen_build(step, tmp_path, build):
    step("install_settings", build, "")
    assert load_settings(tmp_path / "zonk/settings.toml").wiring == build


@pytest.mark.parametrize(
    "keys",
    [
        "",
        'wiring = "six-seat"\n#panels = "each-seat"\npanels = "one"\n',
        "\ufeff'wiring'='six-seat' # mine\r\n  panels = 'one'\r\n",
        "\ufeff# Zoë's box\n",
    ],
)
def test_the_options_change_settings_that_are_there_and_keep_the_rest(step, tmp_path, keys):
    (path := tmp_path / "zonk/settings.toml").parent.mkdir()
    path.write_bytes(f'{keys}nicknames = ["Zoë"]\n[panel]\nupside_down = true\n#panels = "x"'.encode())
    before = load_settings(path)

    step("install_settings", "four-seat", "two")
    assert load_settings(path) == replace(before, wiring="four-seat", panels="two")
    assert step("install_settings", "four-seat", "") == ""
    step("install_settings", "", "auto")
    assert load_settings(path) == replace(before, wiring="four-seat", panels="auto")


PRETEND = "dpkg() { echo arm64; }; install_packages() { echo installing $1; exit; }; install_box"


@pytest.mark.parametrize(
    "own", ["[wiring]", "[[wiring.seats]]", "wiring.buzzer = 18", "wiring = { buzzer = 18 }"]
)
def test_a_builders_own_pins_are_not_replaced(step, config, tmp_path, own):
    config.touch()
    (tmp_path / "zonk/settings.toml").write_text(own)
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        step("eval", f"{PRETEND} four-seat '' no")
    assert "lists your own pins" in refusal.value.stderr
    assert step("eval", f"{PRETEND} '' two no") == "installing\n"


def test_only_a_box_with_no_wires_installs_on_a_machine_that_is_no_pi(step):
    for options in ("'' ''", "none one"):
        with pytest.raises(subprocess.CalledProcessError) as refusal:
            step("eval", f"{PRETEND} {options} no")
        assert "config.txt is missing" in refusal.value.stderr
    step("install_settings", "none", "")
    assert step("eval", f"{PRETEND} '' '' no") == "installing none\n"
    assert step("restore_boot_config") == ""


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--wiring"], "--wiring is six-seat, four-seat or none"),
        (["--wiring", "five-seat"], "--wiring is six-seat, four-seat or none"),
        (["--panels", "six"], "--panels is auto, none, one, two or each-seat"),
        (["--uninstall", "--panels", "two"], "--uninstall takes no other option"),
        (["--restore", "nothing.zip"], "--restore needs the file of a backup"),
        (["--offline"], "--offline needs a folder of wheels"),
        (["--camra"], "there is no option --camra"),
        (["--uninstall", "--camera"], "--uninstall takes no other option"),
    ],
)
def test_bad_options_are_refused_by_name(step, words, complaint):
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        step("main", *words)
    assert complaint in refusal.value.stderr


@pytest.mark.parametrize("released", ["{}", None])
def test_the_tray_s_calibration_moves_behind_a_link_and_the_settings_name_the_tray(step, tmp_path, released):
    step("install_settings", "", "")
    with (tmp_path / "zonk/settings.toml").open("a") as settings:
        settings.write("coach = true")
    link = tmp_path / "zonk/tray.json"
    if released:
        link.write_text(released)
    for _ in range(2):
        step("link_calibration")
        assert step("name_the_tray") == ""
    assert link.readlink() == tmp_path / "tray.json"
    assert (link.read_text() if link.exists() else None) == released
    assert load_settings(tmp_path / "zonk/settings.toml").tray.port == "/run/zonk-tray/tray"
    assert load_settings(tmp_path / "zonk/settings.toml").coach


def test_with_no_network_a_missing_package_is_named_and_apt_is_left_alone(step):
    pretend = """apt-get() { exit 9; }; dpkg-query() { [[ $3 != python3-lgpio ]] && echo installed; }"""
    step("eval", f"{pretend}; install_packages none wheels")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        step("eval", f"{pretend}; install_packages four-seat wheels")
    assert "lacks the package python3-lgpio" in refusal.value.stderr


@pytest.mark.parametrize(
    ("games", "files", "restored"),
    [
        ("echo There are no games", ["zonk.db", "zonk.db.spare"], True),
        ("echo '   1  Zoë beat Ann'", ["zonk.db"], False),
        ("false", ["zonk.db", "zonk.db.spare"], False),
        ("false", ["zonk.db"], True),
    ],
)
def test_a_backup_is_restored_only_on_a_box_with_no_games(step, tmp_path, games, files, restored):
    for name in files:
        (tmp_path / name).touch()
    (program := tmp_path / "bin/zonk").parent.mkdir()
    program.write_text(f"#!/bin/sh\nif [ $1 = games ]; then {games}; else echo Restored; fi")
    program.chmod(0o755)
    assert ("Restored" in step("eval", "data=.; restore . backup.zip")) is restored
