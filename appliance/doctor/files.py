"""Checks of the settings file and the data folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator

from appliance.doctor.finding import Finding, failed, ok
from appliance.doctor.patient import Patient

MEGABYTE = 1_000_000
LEAST_FREE_BYTES = 20 * MEGABYTE


def check_settings(patient: Patient) -> Iterator[Finding]:
    if patient.settings is None:
        yield failed(
            "Settings", str(patient.bad_settings), "Correct the file; docs/settings.md has every key."
        )
        return
    path = patient.folders.settings_file
    source = path if path.exists() else f"The defaults, since there is no {path}"
    yield ok("Settings", f"{source}: {len(patient.settings.pins.seats)} seats")


def check_data_folder(patient: Patient) -> Iterator[Finding]:
    folder = patient.folders.data.absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest):  # it has no name, so nothing is left behind
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        yield failed(
            "Data folder",
            f"Games cannot be saved in {folder}: {error.strerror}",
            "Run zonk as the folder's owner, or name another with --data-dir. "
            "If the SD card has turned read-only, copy the folder off it and replace it.",
        )
        return
    detail = f"{folder} has {free // MEGABYTE:,} MB free"
    if free < LEAST_FREE_BYTES:
        yield failed("Data folder", detail, "Make room, for example with `sudo apt clean`.")
    elif patient.running:
        yield ok("Data folder", f"{detail}, and a box is running on it")
    else:
        yield ok("Data folder", detail if nearest == folder else f"{folder} will be made at the first start")
