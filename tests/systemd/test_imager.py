"""Imager's settings beside ours, in each of its ways. `make vm` boots real cards with some of them."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.systemd import imager

GENERATORS = Path("/lib/systemd/system-generators")
LINE = "console=tty1 root=PARTUUID=067e19d7-02 rootwait"
OURS = "ExecStart=-env -C /boot bash firmware/zonk-install/first-boot.sh"

# Imager's words and file, and the edits that the Pi then makes.
WAYS = {
    "firstrun.sh on Bookworm": (
        f"quiet {imager.BOOKWORM_INIT} {imager.FIRSTRUN_WORDS.replace('/firmware', '')}",
        "firstrun.sh",
        [imager.MOVE_FIRSTRUN, imager.GROWN, imager.SET_COUNTRY, imager.DROP_FIRSTRUN],
    ),
    "firstrun.sh": (f"resize {imager.FIRSTRUN_WORDS}", "firstrun.sh", [imager.GROWN, imager.CUT_FIRSTRUN]),
    "cloud-init": ("resize ds=nocloud;i=rpi-imager-1", "user-data", [imager.GROWN, imager.SET_COUNTRY]),
    "rpi-preseed": ("resize", "rpi-preseed.toml", [imager.GROWN, imager.SET_COUNTRY]),
    "no settings": ("resize", "issue.txt", [imager.GROWN]),
}
each_way = pytest.mark.parametrize("way", WAYS)
needs_systemd = pytest.mark.skipif(
    not (GENERATORS / "systemd-run-generator").exists(), reason="needs systemd"
)


def edited(line, edits):
    return subprocess.check_output(["sed", "; ".join(edits)], input=line, text=True)


def prepared(card, card_py, words, *options):
    (card / "cmdline.txt").write_text(f"{LINE} {words}")
    assert card_py(*options).returncode == 0
    return (card / "cmdline.txt").read_text()


def generated(folder, line):
    """The lines of the unit that systemd makes of a command line, and the target that starts it."""
    for name in ("run", "debug"):
        command = [GENERATORS / f"systemd-{name}-generator", folder, folder, folder]
        subprocess.run(command, env=os.environ | {"SYSTEMD_PROC_CMDLINE": line}, check=True)
    (wanted,) = folder.glob("*.wants/*")
    return (folder / wanted.name).read_text().splitlines(), wanted.parent.stem


@each_way
def test_the_card_ends_as_it_would_have_without_zonk(card, card_py, way):
    words, file, edits = WAYS[way]
    (card / file).write_text("Imager's")
    (cmdline := card / "cmdline.txt").write_text(edited(prepared(card, card_py, words), edits))
    script = 'source "$1/zonk-install/first-boot.sh"; remove_hook'
    subprocess.run(["bash", "-c", script, "", card], check=True)

    assert cmdline.read_text() == edited(f"{LINE} {words}", edits)
    assert (card / file).read_text() == "Imager's"


@needs_systemd
@each_way
def test_after_imager_s_edits_an_ordinary_boot_runs_the_installer(card, card_py, tmp_path, way):
    words, _, edits = WAYS[way]
    line = edited(prepared(card, card_py, words, "--country", "GB"), edits)
    unit, target = generated(tmp_path, line)

    assert ([each for each in unit if each.startswith("ExecStart")], target) == ([OURS], "multi-user.target")
    assert not [each for each in unit if each.startswith("SuccessAction")]
    assert sum("ieee80211_regdom=" in word for word in shlex.split(line)) == 1


@needs_systemd
def test_firstrun_sh_still_runs_alone_and_restarts_the_pi(card, card_py, tmp_path):
    unit, target = generated(tmp_path, prepared(card, card_py, imager.FIRSTRUN_WORDS))
    assert {"ExecStart=/boot/firmware/firstrun.sh", "SuccessAction=reboot"} < set(unit)
    assert target == "kernel-command-line.target"


def test_our_words_have_nothing_that_the_pi_s_own_scripts_search_for(card, card_py):
    line = prepared(card, card_py, "")
    assert not [word for word in ("firstboot", " resize", "splash", "/boot/", "ds=") if word in line]
