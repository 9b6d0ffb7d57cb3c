"""Checks of the I2C bus, the pods' switch, and every panel."""

import os
from collections.abc import Iterator
from functools import partial

from appliance.config.settings import OLED_ADDRESSES, SWITCH_ADDRESS, Settings
from appliance.devices.discovery import what_answers
from appliance.devices.fixes import how_to_join, install_again
from appliance.devices.i2c import BUS_ERRORS, channel_bus, is_held_low, open_place, places, read_switch
from appliance.devices.panel import PanelLost
from appliance.devices.panels import Panels
from appliance.devices.switch import Jammed, open_channels
from appliance.display import draw
from appliance.doctor.finding import Finding, failed, needs_settings, ok, skipped
from appliance.doctor.installation import Installation
from appliance.table.model.views import Brightness, Screen
from appliance.table.service.selftest import seat_card
from rules.record import replace

_WIRES = "its wires: VCC to header pin 1, SDA to 3, SCL to 5, GND to 6, and SDA not shorted to ground"


def check_oled(box: Installation) -> Iterator[Finding]:
    if (settings := box.panels or box.settings) is None:
        yield needs_settings("Panel")
        return
    if not box.wants_oled:
        if settings.panels == "auto":
            look = f"Check {_WIRES}" if settings.wired_seats else install_again("--panels one")
            yield skipped("Panel", f"No OLED answers. Does this box have one? {look}")
        return
    device = f"/dev/i2c-{settings.panel.bus}"
    try:
        os.close(os.open(device, os.O_RDWR))
    except PermissionError:
        fix = how_to_join("i2c")
        yield failed("I2C", f"There is no permission to open {device}", fix)
    except OSError as error:
        fix = f"The header's bus is 1, and installing turns it on. {install_again()}"
        yield failed("I2C", f"{device} cannot be opened: {error.strerror}", fix)
    else:
        yield ok("I2C", f"This user may open {device}")
        if fault := _fault_of_the_bus(settings):
            yield fault
        else:
            yield from _check_panels(settings, may_draw=not box.running)


def _fault_of_the_bus(settings: Settings) -> Finding | None:
    open_bus = partial(open_place, settings.panel.bus)
    if settings.panels != "each-seat":
        fix = "Power off, and look for SDA or SCL shorted to ground, or a panel with no supply."
        return failed("I2C", "Something holds the bus low", fix) if is_held_low(open_bus) else None
    if channel_bus(settings.panel.bus, 0) is None:
        return _switch_without_driver(settings.panel.bus)
    if open_channels(open_bus) is None:
        fix = "Press SCREENS on the hub, and ask again to learn which pod it is. Or check the switch's wires."
        return failed("I2C", "The switch does not answer, so a pod may be holding the bus low", fix)
    return None


def _switch_without_driver(bus: int) -> Finding:
    where = f"at 0x{SWITCH_ADDRESS:02X}"
    try:
        read_switch(bus)
    except BUS_ERRORS:
        fix = f"Check its wires, and that A0, A1 and A2 are low. No pods? {install_again('--panels auto')}"
        return failed("Switch", f"No TCA9548A answers {where}", fix)
    fix = install_again("--panels each-seat")
    return failed("Switch", f"A TCA9548A answers {where}, but the kernel has not loaded its driver", fix)


def _check_panels(settings: Settings, *, may_draw: bool) -> Iterator[Finding]:
    """With several, each is left showing its seats, so that a lead in the wrong socket is plain to see."""
    panels = Panels(settings, partial(open_place, settings.panel.bus))
    labelled = may_draw and len(panels) > 1
    for number, (seats, place) in enumerate(zip(settings.seats_by_panel, places(settings), strict=True)):
        card = seat_card(seats)
        subject = "Panel" if len(panels) == 1 else card.big
        where = f"0x{place.address:02X}" + ("" if place.channel is None else f" on channel {place.channel}")
        try:
            if labelled:
                panels.show(number, draw(Screen(card)), Brightness.DIM)
            else:
                panels.probe(number)
        except Jammed:
            fix = "Power off, and mend or unplug that pod and its cable. Until then, SCREENS frees the rest."
            yield failed(subject, "Its pod holds the bus low, so no later one can be checked", fix)
            break
        except PanelLost:
            yield _silent(subject, where, settings, number)
        else:
            shows = f'; it should now say "{card.big}"' if labelled else ""
            controller = settings.panel.controller.upper()
            yield ok(subject, f"The panel answers at {where}, and is taken for an {controller}{shows}")
    panels.let_go()


def _silent(subject: str, where: str, settings: Settings, number: int) -> Finding:
    silent = f"Nothing answers at {where}"
    found = what_answers(replace(settings, panels="auto"))
    if found and found.panels == "each-seat" != settings.panels:
        return failed(subject, f"{silent}, but the pods' switch does", install_again("--panels each-seat"))
    if settings.panels == "two":
        fix = (
            "Check its wires, that SDA is not shorted to ground, "
            "and that one of the two boards has its address jumper moved to 0x3D (or 0x7A)."
        )
        return failed(subject, silent, fix)
    for address in OLED_ADDRESSES:
        if address != settings.panel.address and _answers_at(address, settings, number):
            fix = install_again("--panels auto")
            if settings.panels == "each-seat":
                fix = (
                    "Every pod needs the same address, so move this one's jumper. "
                    f"If all are there, put address = 0x{address:02X} under [panel] in the settings."
                )
            return failed(subject, f"{silent}, but something does at 0x{address:02X}", fix)
    if settings.panels == "each-seat":
        return failed(subject, silent, "Power off, and check that pod's cable and the wires to its panel.")
    return failed(
        subject,
        silent,
        f"Check {_WIRES}. A 7-pin board must be jumpered for I2C, with RES on the wiring's panel_reset. "
        "With no OLED, plug in a monitor.",
    )


def _answers_at(address: int, settings: Settings, number: int) -> bool:
    moved = replace(settings, panel=replace(settings.panel, address=address))
    try:
        Panels(moved, partial(open_place, settings.panel.bus)).probe(number)
    except PanelLost:
        return False
    return True
