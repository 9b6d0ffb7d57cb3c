"""Checks of the GPIO chip, of who else wants the box's pins, and of the buttons at rest."""

import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing

from appliance.config.wiring import Wiring
from appliance.devices.controls import Controls
from appliance.devices.gpio import LGPIO_USER, NoGpio, header_chip, open_gpio, pin_users
from appliance.devices.wrong_wiring import FOUR, Mismatch
from appliance.doctor.finding import Finding, failed, needs_settings, ok, skipped
from appliance.doctor.installation import Installation

HEADER_PINS = range(28)
SPI_PINS = range(7, 12)


def check_pins(box: Installation) -> Iterator[Finding]:
    if box.settings and not box.settings.wired_seats:
        return
    try:
        chip = header_chip()
        # Loading lgpio replaces a pipe in the working directory, and a running box may be using that one.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            users = pin_users(chip, HEADER_PINS)
        yield ok("GPIO", f"/dev/gpiochip{chip.number} is {chip.label}, and this user may open it")
        if box.settings is None:
            yield needs_settings("Pins")
        else:
            yield from _check_wiring(box, box.settings.pins, users)
    except NoGpio as error:
        yield failed("GPIO", error.cause, error.fix)


def _check_wiring(box: Installation, wiring: Wiring, users: dict[int, str]) -> Iterator[Finding]:
    if any(user.startswith("spi0") for user in users.values()):
        users = users | dict.fromkeys(SPI_PINS, "spi0")  # the kernel names only the chip selects
    taken: dict[str, list[str]] = {}
    for key, pin in wiring.pins():
        if pin in users:
            taken.setdefault(users[pin], []).append(f"GPIO {pin} ({key})")
    if len(taken.get(LGPIO_USER, ())) == len(list(wiring.pins())):
        box.running = True
        yield ok("Pins", "A running box holds them all")
    elif taken:
        yield from (_clash(user, ", ".join(pins)) for user, pins in taken.items())
    else:
        yield ok("Pins", "All are free")
    if box.running:
        yield skipped("Buttons", "Left to the running box; its lobby has a self-test")
    elif not taken:
        yield from _check_buttons(wiring)


def _clash(user: str, pins: str) -> Finding:
    if user.startswith("spi0"):
        return failed("Pins", f"SPI is on, and takes {pins}", _remove("dtparam=spi=on"))
    if user.startswith(("onewire", "w1")):
        return failed("Pins", f"1-Wire is on, and takes {pins}", _remove("dtoverlay=w1-gpio"))
    if user == LGPIO_USER:
        fix = "Stop it. If it is the box with older settings, restart the box."
        return failed("Pins", f"Another program holds {pins}", fix)
    fix = "Stop that program or remove its line from config.txt on the card, or choose other pins."
    return failed("Pins", f"{user or 'The kernel'} holds {pins}", fix)


def _remove(line: str) -> str:
    return f"Remove the line {line} from config.txt on the card, and restart."


def _check_buttons(wiring: Wiring) -> Iterator[Finding]:
    mismatches: list[Mismatch] = []
    with closing(open_gpio()) as factory, closing(Controls(factory, wiring, lambda *edge: None)) as controls:
        controls.check_wiring(mismatches.append)
        controls.reset_panel()
        held = controls.held()
    causes = "look for a short to ground, or a wire on the switch's NC tab instead of NO."
    if held:
        down = ", ".join(f"seat {seat} {button.name}" for seat, button in held)
        lamps = "".join(f" {found.fix}: a lamp can look like a button." for found in mismatches)
        yield failed("Buttons", f"Down: {down}", f"If nobody is pressing, {causes}{lamps}")
    else:
        yield ok("Buttons", "None is stuck; `zonk selftest` tries each one")
    if wiring is not FOUR:
        return
    if mismatches:
        found = mismatches[0]
        yield failed(
            "Wiring", found.sign, f"{found.fix}: four-seat would drive two lamps into seat 5's buttons."
        )
    else:
        yield skipped(
            "Wiring", "At rest, six seats look like four. If there is a seat 6, hold its ROLL and ask again"
        )
