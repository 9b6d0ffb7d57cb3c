"""Which of Linux's video devices is the webcam."""

import os
from pathlib import Path

from firmware_bridge.errors import TrayError

DEVICES = Path("/dev")
SYSFS = Path("/sys/class/video4linux")
FIRST = "video0"
# A Pi's own camera port gives raw sensor data, for libcamera. OpenCV opens it, and then gets nothing.
_CAMERA_MODULE_DRIVERS = ("unicam", "rp1-cfe")


def find_webcam(device: Path) -> Path:
    """The device. If that is the first, and missing or a Camera Module, any USB webcam will do."""
    is_module = device.exists() and _driver(device.resolve().name).startswith(_CAMERA_MODULE_DRIVERS)
    if device == DEVICES / FIRST and (is_module or not device.exists()) and (webcams := _usb_webcams()):
        device = webcams[0]
    elif is_module:
        message = f"{device} is a Pi Camera Module, which the tray cannot read. Plug in a USB webcam"
        raise TrayError("needs-a-webcam", message)
    if not device.exists():
        raise TrayError("no-camera", f"there is no camera at {device}: is it plugged in?")
    if not os.access(device, os.R_OK | os.W_OK):
        raise TrayError("no-camera", f"this user may not open {device}: add them to the group `video`")
    return device


def model_of(device: Path) -> str:
    try:
        return (SYSFS / device.resolve().name / "name").read_text(errors="replace").strip()
    except OSError as error:
        raise TrayError("no-camera", f"{device} has gone: {error.strerror}") from None


def _usb_webcams() -> list[Path]:
    """Each also has a second device, with only metadata."""
    firsts = (index.parent.name for index in SYSFS.glob("video*/index") if index.read_text().strip() == "0")
    return sorted(DEVICES / name for name in firsts if _driver(name) == "uvcvideo")


def _driver(name: str) -> str:
    return (SYSFS / name / "device/driver").resolve().name
