import os
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from appliance.cli import zonk as cli
from appliance.journal import backup as backups
from tests.appliance.journal.freeze import HERE
from tests.flows.box import Box
from tests.flows.seat import HOLD, ROLL
from tests.flows.test_damage import games_in, pull_the_plug

SETTINGS = 'rules = "ours"\ndice = "real"'
OWNERS_FILES = {"ours.toml": 'extends = "five-dice"', "tray.json": '{"radius": 5}'}


def zonk(home, *arguments):
    places = ["--settings", str(home / "settings.toml"), "--data-dir", str(home / "data")]
    return CliRunner().invoke(cli, [*map(str, arguments), *places], catch_exceptions=False)


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "home").mkdir()
    for name, text in OWNERS_FILES.items():
        (home / name).write_text(text)
    return home


@pytest.fixture
def box(home):
    """In mid-turn, with all of its game still in the log."""
    box = Box(home, SETTINGS)
    ann, _ = box.start_game()
    ann.tap(HOLD)
    yield box
    box.unplug()


@pytest.fixture
def file(box, home, tmp_path):
    said = zonk(home, "backup", file := tmp_path / "zonk.zip")
    assert "Saved 1 game, settings.toml, ours.toml, tray.json" in said.output
    return file


def test_a_backup_made_during_a_game_carries_on_on_a_new_card(box, file, tmp_path):
    said = zonk(card := tmp_path / "new", "restore", file)
    assert said.output == "Restored 1 game, settings.toml, ours.toml, tray.json.\n"
    assert {name: (card / name).read_text() for name in OWNERS_FILES} == OWNERS_FILES

    again = Box(card, (card / "settings.toml").read_text())
    again.seat(1).tap(ROLL)
    assert (again.game, again.table.memory.names) == (box.game, box.table.memory.names)
    again.unplug()


def test_a_restore_is_not_undone_by_the_log_of_a_pulled_plug_and_keeps_what_it_replaces(box, home, file):
    saved = box.game
    box.seat(1).tap(ROLL)
    pull_the_plug(box)
    (home / "ours.toml").write_text("changed")

    assert "replaced-1" in zonk(home, "restore", file).output
    assert games_in(home / "data") == [saved]
    assert games_in(home / "data/replaced-1") == [box.game] != [saved]
    assert (home / "data/replaced-1/ours.toml").read_text() == "changed"
    assert "replaced-2" in zonk(home, "restore", file).output

    CliRunner().invoke(cli, ["forget", "--all", "--yes", "--data-dir", str(home / "data")])
    assert not any(saved.player.name.encode() in content for content in everything_in(home).values())


def test_a_restore_refuses_beside_a_running_box(box, home, file):
    before = everything_in(home)
    assert "Stop it first" in zonk(home, "restore", file).output
    assert everything_in(home) == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_what_root_restores_belongs_to_the_box(box, home, file):
    box.unplug()
    os.chown(home / "data", 1234, 1234)
    umask = os.umask(0o077)
    zonk(home, "restore", file)
    os.umask(umask)
    assert {(home / "data" / name).stat().st_uid for name in ("zonk.db", "replaced-1")} == {1234}
    assert (home / "settings.toml").stat().st_mode & 0o004


def repacked(change):
    def spoil(file):
        with zipfile.ZipFile(file) as backup:
            members = {name: backup.read(name) for name in backup.namelist()}
        with zipfile.ZipFile(file, "w") as backup:
            for name, content in change(members).items():
                backup.writestr(name, content)

    return spoil


def with_database(change):
    return repacked(lambda members: members | {"zonk.db": change(members["zonk.db"])})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "is damaged"),
        (
            lambda file: file.write_bytes((old := file.read_bytes())[:200] + bytes(9) + old[209:]),
            "is damaged",
        ),
        (lambda file: shutil.copy(HERE / "format-1.db", file), "not from `zonk backup`"),
        (repacked(lambda members: {"notes.toml": ""}), "has no zonk.db"),
        (repacked(lambda members: members | {"../ours.toml": ""}), "'../ours.toml'"),
        (repacked(lambda members: members | {f"{n}.toml": "" for n in range(backups.MOST_FILES)}), "limit"),
        (with_database(lambda old: b""), "has no zonk.db"),
        (with_database(lambda old: old[:4096] + bytes(4096) + old[8192:]), "is damaged"),
        (with_database(lambda old: old[:63] + b"\x63" + old[64:]), "newer release"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(box, home, file, spoil, cause):
    box.unplug()
    before = everything_in(home)
    spoil(file)
    said = zonk(home, "restore", file)
    assert (said.exit_code, cause in said.output) == (1, True), said.output
    assert everything_in(home) == before


def test_a_full_card_changes_nothing(box, home, file, monkeypatch):
    def full(new, staged):
        if new.name == "zonk.db":
            raise OSError(28, "No space left on device")
        staged.write_bytes(new.read_bytes())

    box.unplug()
    before = everything_in(home)
    monkeypatch.setattr(shutil, "copyfile", full)
    assert "No space left" in zonk(home, "restore", file).output
    assert everything_in(home) == before


def test_a_backup_replaces_only_an_earlier_backup(box, home, file):
    assert zonk(home, "backup", file).exit_code == 0
    assert "is not a backup" in zonk(home, "backup", home / "ours.toml").output
    assert "cannot be written" in zonk(home, "backup", home / "nowhere/zonk.zip").output
    assert (home / "ours.toml").read_text() == OWNERS_FILES["ours.toml"]


def test_a_corrupt_database_does_not_replace_a_good_backup(box, home, file):
    box.unplug()
    good = file.read_bytes()
    with closing(sqlite3.connect(home / "data/zonk.db")) as database:
        database.execute("DROP TABLE entries")
    assert "corrupt" in zonk(home, "backup", file).output
    assert file.read_bytes() == good


def test_a_copy_of_an_earlier_releases_folder_can_be_made_into_a_backup(home, tmp_path):
    (home / "data").mkdir()
    shutil.copy(HERE / "format-1.db", home / "data/zonk.db")
    zonk(home, "backup", file := tmp_path / "old.zip")
    zonk(tmp_path / "new", "restore", file)
    assert games_in(tmp_path / "new/data") == games_in(home / "data") != []


def test_a_calibration_behind_a_link_is_restored_there(file, tmp_path):
    (card := tmp_path / "new").mkdir()
    (card / "tray.json").symlink_to(behind := tmp_path / "tray-state.json")
    zonk(card, "restore", file)
    assert (card / "tray.json").is_symlink()
    assert behind.read_text() == OWNERS_FILES["tray.json"]
