"""Opening the header's GPIO chip through lgpio, or saying exactly why not."""

import fcntl
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gpiozero import Factory, PinUnknownPi

from appliance.devices.fixes import how_to_join, install_again
from rules.record import Record

# Pi 5, Pi 4, and the rest. The chip's number has changed between kernels; its label has not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
LGPIO_USER = "lg"  # how the kernel lists a line that any lgpio program holds

_GET_CHIP_INFO = 0x8044B401  # from <linux/gpio.h>
_CHIP_INFO = struct.Struct("32x32s4x")  # the label, between the name and the count of lines
_LINE_IN_USE = 1


class NoGpio(Exception):
    """The pins cannot be used: why not, and what to do about it."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause}. {fix}")
        self.cause = cause
        self.fix = fix


class Chip(Record, frozen=True):
    number: int
    label: str


def open_gpio() -> Factory:
    """The header's pins. Left to choose, gpiozero would fall back to other libraries with only a warning."""
    chip = header_chip()
    _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    with claiming():
        factory = LGPIOFactory(chip=chip.number)
    try:
        _ = factory.board_info
    except (PinUnknownPi, OSError) as error:
        factory.close()
        raise NoGpio(
            f"gpiozero cannot tell which Raspberry Pi this is ({error})",
            "It must be able to read /proc/device-tree or /proc/cpuinfo.",
        ) from None
    return factory


def header_chip() -> Chip:
    forbidden = None
    for path in sorted(Path("/dev").glob("gpiochip*")):
        try:
            if (label := _label(path)) in HEADER_LABELS:
                return Chip(int(path.name.removeprefix("gpiochip")), label)
        except PermissionError:
            forbidden = forbidden or path
        except OSError:
            continue  # some other chip, unplugged since the listing
    if forbidden:
        raise NoGpio(f"There is no permission to open {forbidden}", how_to_join("gpio"))
    raise NoGpio(
        "This machine has no Raspberry Pi GPIO chip",
        'To play without one, run `zonk sim`, or set wiring = "none" and plug in USB buttons.',
    )


def pin_users(chip: Chip, pins: Iterable[int]) -> dict[int, str]:
    """Who holds each of these pins that is taken. Asking claims nothing."""
    _import_lgpio()
    import lgpio

    with claiming():
        handle = lgpio.gpiochip_open(chip.number)
        try:
            lines = [lgpio.gpio_get_line_info(handle, pin) for pin in pins]
        finally:
            lgpio.gpiochip_close(handle)
    return {pin: user for _, pin, flags, _, user in lines if flags & _LINE_IN_USE}


@contextmanager
def claiming(what: str = "the GPIO chip") -> Iterator[None]:
    """Turns lgpio's refusals into NoGpio. On mock pins lgpio is never loaded, and there are none."""
    try:
        yield
    except getattr(sys.modules.get("lgpio"), "error", ()) as error:
        if error.value == "GPIO busy":
            raise NoGpio(
                f"Something else is using {what}, probably the zonk service",
                "Stop it with `sudo systemctl stop zonk`, or run `zonk doctor` to see what it is.",
            ) from None
        raise NoGpio(f"lgpio cannot use {what}: {error.value}", "Run `zonk doctor`.") from None


def _label(path: Path) -> str:
    # Not through lgpio, which hides why a chip would not open and sleeps 100 ms to close each one.
    descriptor = os.open(path, os.O_RDWR)
    try:
        label: bytes = _CHIP_INFO.unpack(fcntl.ioctl(descriptor, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))[0]
    finally:
        os.close(descriptor)
    return label.rstrip(b"\0").decode(errors="replace")


def _import_lgpio() -> None:
    try:
        from lgpio import gpiochip_open  # noqa: F401 (by name, since release 0.0.0.2 is empty)
    except ImportError as error:
        raise NoGpio(f"python3-lgpio is missing or broken ({error})", install_again()) from None
    except OSError:
        raise NoGpio(
            "lgpio cannot make its pipe, .lgd-nfy0, in the working directory",
            "Start zonk from a folder that you can write to.",
        ) from None
