"""Building a release beside the one that plays, and switching to it. `make vm` tries one for real."""

import subprocess
import sys
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "systemd/install.sh"
LGPIO = {"lgpio.py", "_lgpio.cpython-313-aarch64-linux-gnu.so"}
PRELUDE = f"""
    source {INSTALLER}
    program=$PWD/zonk releases=$PWD/releases system_packages=$PWD/system
    trial=$PWD/trial trial_unit=$PWD/trial.service trial_seconds=0
    python3() {{ {sys.executable} "$@"; }}
    pip_install() {{ echo "$*" >>pip.log; }}
    sync() {{ :; }}
"""


@pytest.fixture
def run(tmp_path):
    """On a box with release 1.0, whose program is in a plain folder."""
    for name in ("zonk/old", "wheels/a.whl", *(f"system/{name}" for name in (*LGPIO, "jinja2.py"))):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    command = ["bash", "-c"]
    return lambda script: subprocess.run(
        [*command, PRELUDE + script], cwd=tmp_path, capture_output=True, text=True
    )


def test_a_release_borrows_lgpio_and_nothing_else(run, tmp_path):
    assert run("build_release releases/new wheels ''; borrow_lgpio releases/new").returncode == 0

    assert "include-system-site-packages = false" in (tmp_path / "releases/new/pyvenv.cfg").read_text()
    (packages,) = tmp_path.glob("releases/new/lib/*/site-packages")
    assert {link.readlink().name for link in packages.iterdir() if link.is_symlink()} == LGPIO
    assert list(packages.glob("__pycache__/lgpio.*.pyc"))


@pytest.mark.parametrize(("source", "words"), [("wheels", "damaged"), (INSTALLER.parents[1], "the network")])
def test_a_build_that_fails_leaves_only_the_old_release(run, tmp_path, source, words):
    failed = run(f"pip_install() {{ false; }}; trap clear_up EXIT; build_release $releases/new {source} ''")

    assert (failed.returncode, words in failed.stderr) == (1, True)
    assert (tmp_path / "zonk/old").exists()
    assert not list(tmp_path.glob("releases/*"))


def test_only_a_whole_build_of_the_same_wheels_is_used_again(run, tmp_path):
    def builds(before="", extras=""):
        run(f"{before}\nbuild_release $(folder_for wheels '{extras}') wheels '{extras}'")
        return len((tmp_path / "pip.log").read_text().splitlines())

    assert [builds(), builds()] == [1, 1]
    assert builds(before="rm releases/*/whole") == 2
    assert builds(before="touch --date=tomorrow wheels/a.whl") == 3
    assert builds(extras="[camera]") == 4


def test_switching_replaces_a_folder_or_a_link_and_keeps_one_release(run, tmp_path):
    for name in ("first", "second"):
        run(f"mkdir -p releases/{name}; switch_to $releases/{name}; remove_unused_releases")
        assert list(tmp_path.glob("releases/*")) == [(tmp_path / "zonk").readlink()]
        assert (tmp_path / "zonk").resolve().name == name


@pytest.mark.parametrize(
    ("start", "games", "complaint"),
    [
        ("echo saved >trial/zonk.db.spare", 2, ""),
        ("echo saved >trial/zonk.db.spare; return 1", 2, "did not start"),
        (":", 2, "could not save"),
        ("echo saved >trial/zonk.db.spare", 1, "could not read all the games"),
    ],
)
def test_a_release_on_trial_must_start_save_and_list_every_game(run, tmp_path, start, games, complaint):
    tried = run(f"""
        mkdir data etc; echo old | tee data/zonk.db >data/zonk.db.spare
        systemctl() {{ if [[ $1 == start ]]; then echo migrated >trial/zonk.db; {start}; fi; }}
        count_games() {{ [[ $1 == new ]] && echo {games} || echo 2; }}
        trap clear_up EXIT; copy_for_trial data etc; try_release new $here/zonk.service""")

    assert (tried.returncode, complaint in tried.stderr) == (bool(complaint), True)
    assert {file.read_text() for file in tmp_path.glob("data/*")} == {"old\n"}
    assert not list(tmp_path.glob("trial*"))


def test_a_release_that_cannot_run_the_camera_tray_is_kept_off_a_box_that_has_one(run):
    trial = """mkdir -p new/bin; ln -sf /bin/false new/bin/python
        settings=etc/settings.toml tray_unit=tray.service
        copy_for_trial() { :; }; install_settings() { :; }; try_release() { :; }; try_on_a_copy new '' ''"""
    assert run(trial).returncode == 0
    assert "cannot run the camera tray" in run(f"touch tray.service; {trial}").stderr


@pytest.mark.parametrize("playing", [True, False])
def test_a_failed_upgrade_starts_the_box_again_if_it_had_stopped_it(run, playing):
    systemctl = f'systemctl() {{ [[ $1 == is-active ]] && return {int(not playing)}; echo "$1"; }}'
    failed = run(f"{systemctl}; trap clear_up EXIT; stop_the_box; fail no")
    assert ("start" in failed.stdout) is playing
