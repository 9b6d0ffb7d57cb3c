"""first-boot.sh on a card that card.py has prepared, with stand-ins for the installer and systemd."""

import subprocess

import pytest

from tests.systemd.imager import FIRSTRUN_WORDS

STAND_INS = """
    export FIRST_BOOT=$$
    log=$PWD/log program=$PWD/program kernel_words=$1/cmdline.txt login_console=tty1 seconds_to_read=0
    show() { echo "show $1" >>calls; }
    systemctl() { echo "$*" >>calls; [[ $1 != list-jobs ]] || rm -v job 2>/dev/null; }
    nmcli() { echo "$*" >>calls; }
    sync() { :; }
"""


@pytest.fixture
def boot(card, card_py, tmp_path):
    """Gives what was called, and the report."""

    def run(installer, *options):
        card_py(*options)
        (card / "zonk-install/install.sh").write_text(installer)
        script = f'source "$1/zonk-install/first-boot.sh"; {STAND_INS} main'
        subprocess.run(["bash", "-c", script, "", card], cwd=tmp_path)
        return (tmp_path / "calls").read_text().splitlines(), (card / "zonk-install.txt").read_text()

    return run


@pytest.mark.parametrize(
    ("installer", "first_line", "sign"),
    [
        ("echo Done", "Zonk is installed.", "installing"),
        ("echo 'install.sh: it is full.' >&2; exit 1", "Zonk could not be installed: it is full.", "failed"),
        ("no-such-program", "Zonk could not be installed: the installer stopped", "failed"),
    ],
)
def test_any_outcome_is_reported_and_never_comes_again(boot, card, installer, first_line, sign):
    line = (card / "cmdline.txt").read_text().strip()
    calls, report = boot(installer)

    assert report.startswith(first_line)
    assert [call for call in calls if call.startswith("show")][-1] == f"show {sign}"
    assert (card / "cmdline.txt").read_text() == line
    assert not (card / "zonk-install").exists()
    assert "reboot" not in calls


def test_an_installation_that_is_cut_short_comes_again(boot, card):
    _, report = boot("kill -KILL $FIRST_BOOT")
    assert "it will carry on" in report
    assert "first-boot.sh" in (card / "cmdline.txt").read_text()
    assert (card / "zonk-install/first-boot.sh").exists()


@pytest.mark.parametrize("upgrade", [True, False])
def test_a_failed_upgrade_says_that_the_box_has_its_games_and_gives_it_the_screens(boot, tmp_path, upgrade):
    if upgrade:
        (tmp_path / "program").mkdir()
    calls, report = boot("exit 1")
    assert ("still has its earlier release" in report) is upgrade
    assert calls[-1] == ("start --no-block zonk.service" if upgrade else "show failed")
    assert (tmp_path / "tty1").exists() is upgrade


def test_the_boot_that_is_firstrun_s_shows_the_sign_and_installs_nothing(boot, card):
    (card / "cmdline.txt").write_text(f"quiet {FIRSTRUN_WORDS}")
    calls, report = boot("echo Done")
    assert (calls, report.startswith("Zonk is waiting")) == (["show installing"], True)


def test_the_options_reach_the_installer_and_only_a_country_turns_the_radio_on(boot):
    calls, report = boot('echo "$*"; ls "$2"', "--wiring", "none")
    assert "--offline wheels --wiring none\ncp311.whl" in report
    assert "radio wifi on" not in calls
    assert "radio wifi on" in boot("", "--country", "NZ")[0]


def test_a_change_to_config_txt_restarts_the_pi_once_imager_s_settings_are_in(boot, tmp_path):
    (tmp_path / "job").touch()  # which is listed once
    calls, _ = boot("echo dtparam=spi=off >>../config.txt")
    assert calls[-3:] == [*["list-jobs --no-legend cloud-config.service rpi-preseed.service"] * 2, "reboot"]
