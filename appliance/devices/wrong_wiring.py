"""Signs that the settings name one reference build and the box is the other.

GPIO 23 and 24 are lamps in four-seat, and seat 5's HOLD and ROLL in six-seat. At rest the two cannot be told
apart for sure: under a pull-up an LED stands at about the threshold, so it may read as an open button does.
"""

from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from appliance.config.wiring import BUILDS
from appliance.devices.gpio import NoGpio, claiming
from appliance.table.model.seats import Button, Seat
from rules.record import Record

FOUR, SIX = BUILDS["four-seat"], BUILDS["six-seat"]

_SIX_SEAT_BUTTONS = {
    getattr(pins, button): (seat, button) for seat, pins in enumerate(SIX.seats, start=1) for button in Button
}
_FOUR_SEAT_KEYS = {pin: key for key, pin in FOUR.pins()}
DISPUTED_PINS = frozenset(pin for pin in _SIX_SEAT_BUTTONS if _FOUR_SEAT_KEYS.get(pin, "").endswith("lamp"))


class Mismatch(Record, frozen=True):
    """Short enough for the screen."""

    sign: str
    fix: str


def button_of_six_seats(pin: int) -> Mismatch | None:
    if pin not in _SIX_SEAT_BUTTONS:
        return None
    seat, button = _SIX_SEAT_BUTTONS[pin]
    return Mismatch(f"Seat {seat} {button.name} was pressed", "Six seats? Run card.py --wiring six-seat")


def shorted_lamp(pin: int) -> Mismatch:
    return Mismatch(f"The lamp on GPIO {pin} is shorted", "It stays off until a restart")


def lamps_of_four_seats(held: Collection[tuple[Seat, Button]]) -> Mismatch | None:
    """With six-seat in the settings, a lamp may look like a button that is down from the start."""
    for seat, button in (_SIX_SEAT_BUTTONS[pin] for pin in sorted(DISPUTED_PINS)):
        if (seat, button) in held:
            return Mismatch(
                f"Seat {seat} {button.name} is down", "Four seats? Run card.py --wiring four-seat"
            )
    return None


def watch_spare_pins(factory: Factory, on_press: Callable[[int], None], claimed: ExitStack) -> None:
    """Only a six-seat box has buttons on the pins that four-seat leaves free. A taken pin is passed over."""
    for pin in sorted(_SIX_SEAT_BUTTONS.keys() - _FOUR_SEAT_KEYS.keys()):
        with suppress(NoGpio), claiming():
            switch = DigitalInputDevice(pin, pull_up=True, pin_factory=factory)
            claimed.callback(switch.close)
            switch.when_activated = partial(_report, on_press, pin)
            if switch.is_active:
                on_press(pin)


def _report(on_press: Callable[[int], None], pin: int) -> None:
    on_press(pin)
