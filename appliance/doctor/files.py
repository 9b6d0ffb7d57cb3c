"""Checks of the settings, the house rules, the data folder and the games in it."""

import os
import pwd
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from appliance.config.house import read_config
from appliance.doctor.finding import Finding, failed, ok
from appliance.doctor.installation import Installation
from appliance.journal.database import FILE_NAME, open_to_read, parts_of
from appliance.journal.errors import Corrupt, NewerFormat, is_corruption
from appliance.journal.formats import check_whole
from appliance.journal.past_games import damaged_games, game_numbers
from rules.userfile import printable

MEGABYTE = 1_000_000
LEAST_FREE_BYTES = 20 * MEGABYTE
_NEW_CARD = "give a backup to a new card with card.py --restore"


def check_settings(box: Installation) -> Iterator[Finding]:
    if box.settings is None:
        yield failed("Settings", str(box.bad_settings), "Correct the file; docs/settings.md has every key.")
        return
    path = box.folders.settings_file
    source = path if path.exists() else f"The defaults, since there is no {path}"
    yield ok("Settings", f"{source}: {len(box.settings.wired_seats) or 'no'} seats with wires")


def check_file_names(box: Installation) -> Iterator[Finding]:
    for path, meant in box.folders.misnamed_files().items():
        yield failed("File name", printable(f"{path} is not read"), printable(f"Rename it to {meant}."))


def check_house_rules(box: Installation) -> Iterator[Finding]:
    if box.settings is None:
        return
    house = read_config(box.folders, box.settings).house
    for name, cause in house.broken_rules.items():
        yield failed("Rules", f"{name}: {cause}", "Correct or remove it; docs/house-rules.md has every key.")
    yield ok("Rules", ", ".join(house.rule_sets))


def check_games(box: Installation) -> Iterator[Finding]:
    folder = box.folders.data
    if barred := [part.name for part in parts_of(folder / FILE_NAME) if _is_barred(part)]:
        owner = _name_of(folder.stat().st_uid if os.geteuid() == 0 else os.geteuid())
        fix = f"Over SSH, run `sudo chown -R {owner}: {folder} && sudo chmod -R u+rwX {folder}`."
        yield failed("Games", f"The user {owner} cannot write {', '.join(barred)}, so nothing is saved", fix)
        return
    try:
        with closing(open_to_read(folder)) as database:
            check_whole(database)
            games, damaged = game_numbers(database), damaged_games(database)
    except NewerFormat as error:
        yield failed("Games", str(error), "Install that release again. Until then nothing is saved.")
        return
    except (sqlite3.Error, OSError, Corrupt) as error:
        fix = "Close any program that has it open, and check the SD card."
        if is_corruption(error):
            fix = (
                f"Restart the box, which goes back to its spare copy if it has one. Or {_NEW_CARD}. "
                "Over SSH, use `zonk restore`."
            )
        yield failed("Games", f"{FILE_NAME} cannot be read: {error}", fix)
        return
    for number in damaged:
        fix = (
            f"The others are safe, so you can play on. To have it back, {_NEW_CARD}. "
            f"Over SSH, use `zonk restore`, or delete it with `zonk forget {number}`."
        )
        yield failed("Games", f"Game {number} is damaged", fix)
    yield ok("Games", f"{len(games):,} stored")


def check_data_folder(box: Installation) -> Iterator[Finding]:
    folder = box.folders.data.absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest):  # it has no name, so nothing is left behind
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        yield failed(
            "Data folder",
            f"Games cannot be saved in {folder}: {error.strerror}",
            f"If the SD card has turned read-only, {_NEW_CARD}. "
            "Over SSH, copy the folder off it first. Or run zonk as the folder's owner.",
        )
        return
    detail = f"{folder} has {free // MEGABYTE:,} MB free"
    if free < LEAST_FREE_BYTES:
        fix = f"For more room, {_NEW_CARD}. Over SSH, try `sudo apt clean`."
        yield failed("Data folder", detail, fix)
    elif box.running:
        yield ok("Data folder", f"{detail}, and a box is running on it")
    else:
        yield ok("Data folder", detail if nearest == folder else f"{folder} will be made at the first start")


def _is_barred(path: Path) -> bool:
    """To the box. Root may write anything, so it answers for the folder's owner."""
    if not os.access(path, os.F_OK):
        return False
    file, folder = path.stat(), path.parent.stat()
    if os.geteuid() != 0:
        return not os.access(path, os.R_OK | os.W_OK)
    if file.st_uid == folder.st_uid:
        return not file.st_mode & stat.S_IWUSR
    bit = stat.S_IWGRP if file.st_gid == folder.st_gid else stat.S_IWOTH
    return folder.st_uid != 0 and not file.st_mode & bit


def _name_of(user: int) -> str:
    try:
        return pwd.getpwuid(user).pw_name
    except KeyError:
        return str(user)
