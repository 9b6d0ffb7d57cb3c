"""Checks of how fast the I2C bus runs: its own speed, and the core clock from which that is divided."""

import re
from collections.abc import Iterator
from pathlib import Path

from appliance.devices.fixes import install_again
from appliance.doctor.finding import Finding, failed, needs_settings, ok, skipped
from appliance.doctor.installation import Installation

BOOT_CONFIG = Path("/boot/firmware/config.txt")
WANTED_HERTZ = 400_000


def check_bus_clock(box: Installation) -> Iterator[Finding]:
    if box.settings is None:
        yield needs_settings("I2C speed")
        return
    if not box.wants_oled:
        return
    try:
        config = BOOT_CONFIG.read_text(encoding="ascii", errors="replace")
    except OSError as error:
        yield skipped("I2C speed", f"{BOOT_CONFIG} cannot be read: {error.strerror}")
        return
    asked = _last_number(config, r"dtparam=(?:\S*,)?i2c(?:_arm|1)?_baudrate")
    yield _check_speed(box.settings.panel.bus, asked)
    yield _check_core_clock(fixed=bool(_last_number(config, "core_freq_fixed")))


def _check_speed(bus: int, asked: int | None) -> Finding:
    try:
        hertz = int.from_bytes(Path(f"/sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes())
    except OSError:
        return skipped("I2C speed", "The device tree does not give one for this bus")
    speed = f"{hertz // 1000} kHz"
    if hertz >= WANTED_HERTZ:
        return ok("I2C speed", speed)
    if hertz == asked:
        return ok("I2C speed", f"{speed}, as config.txt asks. {WANTED_HERTZ // 1000} kHz draws faster")
    fix = f"Put dtparam=i2c_arm_baudrate={WANTED_HERTZ} at the end of config.txt on the card, and restart."
    return failed("I2C speed", f"{speed} makes the screen lag", fix)


def _check_core_clock(fixed: bool) -> Finding:
    if fixed:
        return ok("Core clock", "config.txt asks to hold it steady")
    return failed(
        "Core clock", "It slows down while the Pi is idle, and the I2C bus with it", install_again()
    )


def _last_number(config: str, key: str) -> int | None:
    """A later line overrides an earlier one. Sections for other models of Pi are not told apart."""
    numbers = re.findall(rf"^[ \t]*{key}=(\d{{1,9}})\b", config, re.MULTILINE)
    return int(numbers[-1]) if numbers else None
