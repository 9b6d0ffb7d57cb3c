"""Lists the USB controllers, and checks that the box may read them and light their lamps."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress

from appliance.devices import evdev
from appliance.devices.evdev import EventFile
from appliance.devices.fixes import how_to_join, install_again
from appliance.devices.hotplug import devices_in
from appliance.doctor.finding import Finding, failed, ok, skipped
from appliance.doctor.installation import Installation
from appliance.journal.database import open_to_read
from appliance.journal.errors import Corrupt, NewerFormat
from appliance.journal.loading import read_box
from appliance.table.controllers.kinds import is_for_games
from appliance.table.controllers.seating import Seating
from appliance.table.controllers.wording import in_a_line
from appliance.table.model.controllers import Controller, InputDevice

SUBJECT = "Controller"


def check_controllers(box: Installation) -> Iterator[Finding]:
    wired = box.settings.wired_seats if box.settings else ()
    lamps_work: dict[InputDevice, bool] = {}
    forbidden = []
    for number, entry in enumerate(devices_in(evdev.FOLDER, evdev.PREFIX)):
        try:
            with closing(EventFile(entry.name, number)) as file:
                lamps_work[file.device] = all(os.access(lamp, os.W_OK) for lamp in file.lamps)
        except PermissionError:
            forbidden.append(f"{evdev.FOLDER}/{entry.name}")
        except OSError:
            continue  # unplugged since the listing
    found = Seating(wired, {}, _remembered(box)).with_devices(lamps_work).present
    listed = {device: each for device, each in found.items() if each.handsets or is_for_games(device)}
    for device, controller in listed.items():
        if not lamps_work[device]:
            yield failed(SUBJECT, f"The lamps of {device.name} cannot be lit", install_again())
        yield ok(SUBJECT, f"{device.name}. {in_a_line(controller)}")
    if forbidden:
        why, fix = f"There is no permission to open {forbidden[0]}", how_to_join("input")
        yield skipped(SUBJECT, f"{why}. {fix}") if wired else failed(SUBJECT, why, fix)
    elif not listed:
        yield skipped(
            SUBJECT, "None is plugged in" + ("" if wired else ". docs/controllers.md says what works")
        )


def _remembered(box: Installation) -> tuple[Controller, ...]:
    """The check of the games says what is wrong with a database that cannot be read."""
    with (
        suppress(sqlite3.Error, OSError, Corrupt, NewerFormat),
        closing(open_to_read(box.folders.data)) as games,
    ):
        if memory := read_box(games)[1]:
            return memory.controllers
    return ()
