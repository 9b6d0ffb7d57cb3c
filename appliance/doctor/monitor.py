"""Checks of the monitor that has the picture where there is no OLED."""

import os
from collections.abc import Iterator

from appliance.devices.fixes import how_to_join
from appliance.devices.monitor import FOLDER, connected_monitors
from appliance.doctor.finding import Finding, failed, ok, skipped
from appliance.doctor.installation import Installation


def check_monitor(box: Installation) -> Iterator[Finding]:
    if box.settings is None or box.panels:
        return
    if not (sockets := connected_monitors()):
        yield skipped("Monitor", "None is plugged in. With no OLED, the picture goes to HDMI")
        return
    card, _, socket = sockets[0].partition("-")
    if os.access(f"{FOLDER}/{card}", os.R_OK | os.W_OK):
        yield ok("Monitor", f"The picture goes to {socket}")
    else:
        yield failed("Monitor", f"There is no permission to open {FOLDER}/{card}", how_to_join("video"))
