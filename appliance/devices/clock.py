"""Whether the system's clock can be believed. A Pi's stands still while it is off."""

from pathlib import Path

SYNCHRONIZED = Path("/run/systemd/timesync/synchronized")  # the service's sandbox forbids asking the kernel
# Not whether it is running, since the box starts before it, and may stop after it.
TIMESYNCD_ENABLED = Path("/etc/systemd/system/sysinit.target.wants/systemd-timesyncd.service")


def clock_is_set() -> bool:
    """By the network, since this boot. An owner who has replaced systemd-timesyncd is taken at their word."""
    return SYNCHRONIZED.exists() or not TIMESYNCD_ENABLED.exists()
