"""Powering the Pi off."""

import subprocess

PATIENCE_SECONDS = 5  # well inside the watchdog's


def power_off() -> str | None:
    """Asks systemd to power off. Returns why it would not, or None if it is under way."""
    try:
        asked = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except OSError as error:
        return f"systemctl cannot be run: {error.strerror}"
    except subprocess.TimeoutExpired:
        return "systemctl did not answer"
    if asked.returncode == 0:
        return None
    return asked.stderr.strip().rpartition("\n")[2] or f"systemctl failed with status {asked.returncode}"
