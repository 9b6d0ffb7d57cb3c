"""card.py, as an owner runs it, with a stand-in for pip. `make arm` installs what the real pip fetches."""

import re
import runpy
import shlex
import shutil
import subprocess
import zipfile
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SYSTEMD = Path(__file__).parents[2] / "systemd"
CARD_PY = runpy.run_path(SYSTEMD / "card.py")
BACKUP = {
    "zonk.db": b"SQLite format 3\0",
    "settings.toml": (SYSTEMD / "settings.toml").read_bytes(),
    "rules/ours.toml": b"name = 'Ours'",
}
zipped = CARD_PY["zipped"]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_dir() or path.read_bytes() for path in folder.rglob("*")
    }


def test_the_card_gains_the_installer_and_wheels_for_both_systems_and_keeps_imagers_files(card, card_py):
    before = contents(card)
    assert "The card is ready" in card_py().stdout

    after = contents(card)
    assert {name for name in before if after[name] != before[name]} == {"cmdline.txt", "config.txt"}
    assert after["cmdline.txt"].endswith(before["cmdline.txt"])
    assert after["cmdline.txt"].count(b"\n") == 1
    assert after["config.txt"].startswith(before["config.txt"])
    assert after["zonk-install/install.sh"] == (SYSTEMD / "install.sh").read_bytes()
    assert {"zonk-install/wheels/zonk_box.whl", "zonk-install/signs/failed.pbm"} < set(after)
    for abi, glibc in (("cp311", "2_36"), ("cp313", "2_41")):
        asked = after[f"zonk-install/wheels/{abi}.whl"].decode()
        assert re.findall(r"manylinux_(\w+)_aarch64", asked)[-1] == glibc
        assert f"--constraint={SYSTEMD.parent / 'constraints.txt'}" in asked


def test_running_it_again_changes_only_what_is_given(card, card_py, tmp_path):
    shutil.copytree(card, twin := tmp_path / "twin")
    (tmp_path / "old.zip").write_bytes(zipped(BACKUP))
    kept = "--camera", "--restore", "old.zip", "--wiring", "six-seat"
    card_py(*kept, "--country", "us", "--panels", "auto")
    options = (card / "zonk-install/options").read_text().split()
    assert (
        " ".join(options) == "--offline wheels --wiring six-seat --panels auto --camera --restore backup.zip"
    )

    for change in (["--country", "gb"], ["--panels", "each-seat"], []):
        assert card_py(*change).returncode == 0
    card_py(*kept, "--country", "gb", "--panels", "each-seat", folder=twin)
    assert contents(card) == contents(twin)


def test_the_options_of_an_installation_that_failed_are_forgotten(card, card_py):
    cmdline = (card / "cmdline.txt").read_bytes()
    card_py("--wiring", "four-seat")
    (card / "cmdline.txt").write_bytes(cmdline)  # It was unplugged before it had deleted its folder.
    card_py()
    assert (card / "zonk-install/options").read_text().split() == ["--offline", "wheels"]


@pytest.mark.parametrize("given", ["old.zip", "old"])
def test_a_backup_that_has_been_through_a_mac_reaches_the_card_as_the_box_made_it(
    card, card_py, tmp_path, given
):
    litter = {".DS_Store": b"", "rules/._ours.toml": b"", "__MACOSX/._settings.toml": b""}
    (tmp_path / "old.zip").write_bytes(zipped(BACKUP | litter))
    shutil.unpack_archive(tmp_path / "old.zip", tmp_path / "old")
    card_py("--restore", given)
    with zipfile.ZipFile(card / "zonk-install/backup.zip") as backup:
        assert {name: backup.read(name) for name in backup.namelist()} == BACKUP
    assert "--camera" not in (card / "zonk-install/options").read_text()


@pytest.mark.parametrize("files", [{"zonk.db": b"text"}, BACKUP | {"zonk.db-wal": b""}, {"old/zonk.db": b""}])
def test_a_backup_that_the_box_would_refuse_is_refused_at_once(card_py, tmp_path, files):
    (tmp_path / "old.zip").write_bytes(zipped(files))
    assert "not the zip file of a Zonk backup" in card_py("--restore", "old.zip").stderr


def test_the_backup_of_a_box_with_a_camera_tray_brings_the_tray(card, card_py, tmp_path):
    settings = {"settings.toml": b'[tray]\nport = "/run/zonk-tray/tray"'}
    (tmp_path / "old.zip").write_bytes(zipped(BACKUP | settings))
    card_py("--restore", "old.zip")
    assert "--camera" in (card / "zonk-install/options").read_text()


def test_upgrading_a_box_with_no_wires_leaves_its_config_txt_alone(card, card_py):
    before = (card / "config.txt").read_bytes()
    card_py("--wiring", "none")
    shutil.rmtree(card / "zonk-install")  # as its first boot does
    card_py()
    assert (card / "config.txt").read_bytes() == before


def test_the_country_replaces_imagers_and_without_any_the_owner_is_told(card, card_py):
    assert "--country" in card_py().stdout
    (card / "cmdline.txt").write_text("quiet cfg80211.ieee80211_regdom=US ds=nocloud;i=1")
    assert "--country" not in card_py("--country", "de").stdout
    words = shlex.split((card / "cmdline.txt").read_text())
    assert words[-3:] == ["cfg80211.ieee80211_regdom=DE", "quiet", "ds=nocloud;i=1"]


@pytest.mark.parametrize("wiring", ["", "four-seat", "none"])
@pytest.mark.parametrize("panels", ["", "auto", "none", "two", "each-seat"])
def test_config_txt_becomes_what_the_installer_would_make_it(tmp_path, wiring, panels):
    (tmp_path / "config.txt").write_text("[cm4]\n")
    steps = 'install_settings "$2" "$3"; if uses_the_header "$2" "$3"; then turn_on_i2c; fi'
    script = f'source "$1"; sync() {{ :; }}; boot_config=config.txt settings=settings.toml; {steps}'
    subprocess.run(
        ["bash", "-c", script, "", SYSTEMD / "install.sh", wiring, panels], cwd=tmp_path, check=True
    )
    assert (
        CARD_PY["with_i2c"]("[cm4]\n", wiring or None, panels or None)
        == (tmp_path / "config.txt").read_text()
    )


@pytest.mark.parametrize(
    ("change", "options", "conditions", "reason"),
    [
        ("", [], {"folder": "nowhere"}, "There is no folder nowhere"),
        ("rm cmdline.txt", [], {}, "not a Raspberry Pi OS boot partition"),
        ("mv kernel8.img vmlinuz", [], {}, "not a Raspberry Pi OS boot partition"),
        ("touch kernel7l.img", [], {}, "32-bit"),
        ("rm initramfs8", [], {}, "older than Bookworm"),
        ("", [], {"free": 2_000_000}, "needs 5 MB, and 2 MB is free"),
        ("", [], {"offline": "yes"}, "pip failed"),
        ("", ["--restore", "nothing.zip"], {}, "Cannot read nothing.zip"),
        ("", ["--restore", "pip.py"], {}, "not the zip file of a Zonk backup"),
        ("", ["--country", "Germany"], {}, "two-letter code"),
        ("", ["--country", "uk"], {}, "code is GB"),
        ("", ["--wiring", "five-seat"], {}, "four-seat"),
        ("touch zonk-install.new", [], {}, "Cannot use"),
    ],
)
def test_a_refusal_gives_its_reason_and_leaves_the_card_as_it_was(
    card, card_py, change, options, conditions, reason
):
    subprocess.run(change, shell=True, cwd=card, check=True)
    before = contents(card)
    refused = card_py(*options, **conditions)
    assert (bool(refused.returncode), contents(card)) == (True, before)
    assert reason in refused.stderr
    assert "Traceback" not in refused.stderr


def test_a_checkout_with_windows_line_endings_gives_the_same_installer(card, card_py, tmp_path):
    shutil.copytree(SYSTEMD, copy := tmp_path / "systemd", ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, copy.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    card_py(script=copy / "card.py")
    for name in ("first-boot.sh", "zonk.service", "signs/installing.pbm"):
        assert (card / "zonk-install" / name).read_bytes() == (SYSTEMD / name).read_bytes()


def test_the_listed_libraries_are_those_that_a_pi_needs_and_each_is_pinned():
    def needs(name, python, extra=""):
        pi = {"python_version": python, "python_full_version": f"{python}.2", "platform_machine": "aarch64"}
        for each in map(Requirement, requires(name) or ()):
            if not each.marker or each.marker.evaluate(pi | {"extra": extra}):
                yield from (canonicalize_name(each.name), *needs(each.name, python))

    needed = {name for python in CARD_PY["PYTHONS"] for name in needs("zonk-box", python, "camera")}
    pins = re.findall(r"^(\S+)==", (SYSTEMD.parent / "constraints.txt").read_text(), re.MULTILINE)
    assert set(CARD_PY["LIBRARIES"].split()) == needed <= set(map(canonicalize_name, pins))
