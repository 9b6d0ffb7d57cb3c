"""The check of the dice tray."""

import os
import threading
from collections.abc import Iterator

from appliance.devices.fixes import how_to_join
from appliance.doctor.finding import Finding, failed, needs_settings, ok, skipped
from appliance.doctor.installation import Installation
from firmware_bridge.link import TrayLink
from firmware_bridge.protocol import BAUD, Report, TrayState

PATIENCE_SECONDS = 4.0  # opening the port resets an Arduino, which then needs two to start


def check_tray(box: Installation) -> Iterator[Finding]:
    if box.settings is None:
        yield needs_settings("Tray")
    elif box.settings.tray is None:
        yield skipped("Tray", "The settings name none")
    else:
        yield _check_port(box.settings.tray.port, box.running)


def _check_port(port: str, running: bool) -> Finding:
    if not os.access(port, os.F_OK):
        fix = (
            "Plug in the tray or its camera. A camera tray also needs card.py --camera. "
            "Over SSH, `ls /dev/serial/by-id` lists the USB trays."
        )
        return failed("Tray", f"There is no {port}", fix)
    if not os.access(port, os.R_OK | os.W_OK):
        fix = how_to_join("dialout")
        return failed("Tray", f"There is no permission to open {port}", fix)
    if running:
        return skipped("Tray", f"{port} is there, and left to the running box")
    match _listen(port):
        case str(trouble):
            fix = f"Check that this is the tray's port, open in no other program, and at {BAUD} baud."
            return failed("Tray", f"No tray is heard on {port}: {trouble}", fix)
        case Report(state=TrayState.FAULT, why=why):
            fix = "Check the tray's camera, its cable and its light."
            return failed("Tray", f"It reports a fault: {why or 'no reason given'}", fix)
        case Report(state=state):
            return ok("Tray", f"It is heard on {port}, and says {state.value}")


def _listen(port: str) -> Report | str:
    """The tray's first report, or why there was none."""
    reports: list[Report] = []

    def hear(report: Report | None) -> None:
        if report:
            reports.append(report)
            link.stop()

    link = TrayLink(port, hear)
    patience = threading.Timer(PATIENCE_SECONDS, link.stop)
    patience.start()
    try:
        link.run()
    finally:
        patience.cancel()
    return reports[0] if reports else link.trouble or "it is silent"
