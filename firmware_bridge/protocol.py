"""What a tray says and how it is spelt on the wire, with no I/O. docs/tray.md is the specification."""

import re
from binascii import crc_hqx
from enum import Enum

import msgspec

BAUD = 115_200
LONGEST_LINE = 120
HEARTBEAT_SECONDS = 0.5
SILENCE_SECONDS = 2.0

NUDGED = "nudged"
"""The `why` of an UNSURE report whose dice moved, but perhaps not enough to be a throw."""

# The `why` of a tray that sets itself up from a line of dice.
NO_CALIBRATION, CALIBRATED, LINE_UNCLEAR, NOT_SAVED = (
    "no-calibration",
    "calibrated",
    "line-unclear",
    "not-saved",
)

_FRAME = re.compile(rb"\$([^$*\r\n]*)\*([0-9A-Fa-f]{4})")
_BODY = re.compile(r"T1 +([!-~]+) +([0-9]{1,18}) +([A-Z]+)((?: +[!-~]+)+) *")
_FACES = re.compile(r"-|[1-6]+")


class TrayState(Enum):
    EMPTY = "EMPTY"
    MOVING = "MOVING"
    STILL = "STILL"
    UNSURE = "UNSURE"
    FAULT = "FAULT"


class Report(msgspec.Struct, frozen=True):
    """The whole state of a tray. A throw is new when `(boot, throw)` is, whatever the faces are."""

    boot: str
    throw: int
    state: TrayState
    faces: tuple[int, ...] = ()
    why: str = ""


def encode(report: Report) -> bytes:
    """The report as one line. Raises ValueError for a report that would not arrive as it was sent."""
    faces = "".join(map(str, report.faces)) or "-"
    why = f" why={report.why}" if report.why else ""
    body = f"T1 {report.boot} {report.throw} {report.state.value} R={faces}{why}".encode()
    line = b"$%s*%04X\r\n" % (body, _checksum(body))
    if len(line) > LONGEST_LINE or Decoder().feed(line) != [report]:
        raise ValueError(f"the tray protocol cannot carry {report!r}")
    return line


class Decoder:
    """Finds the good frames in a stream of bytes, however it is cut up. It holds one line at most."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Report]:
        stream = self._unfinished + data
        frames = list(_FRAME.finditer(stream))
        consumed = frames[-1].end() if frames else 0
        start = stream.rfind(b"$", max(consumed, len(stream) - LONGEST_LINE))
        self._unfinished = stream[start:] if start >= 0 else b""
        return [report for frame in frames if (report := _parse(frame))]


def _checksum(body: bytes) -> int:
    return crc_hqx(body, 0xFFFF)


def _parse(frame: re.Match[bytes]) -> Report | None:
    body, checksum = frame.groups()
    if len(frame[0]) > LONGEST_LINE or _checksum(body) != int(checksum, 16):
        return None
    if not (parts := _BODY.fullmatch(body.decode("ascii", "replace"))):
        return None
    boot, throw, state, rest = parts.groups()
    fields = {key: value for key, _, value in (field.partition("=") for field in rest.split())}
    faces = fields.get("R", "")
    if state not in TrayState.__members__ or not _FACES.fullmatch(faces):
        return None
    return Report(
        boot, int(throw), TrayState(state), tuple(map(int, faces.strip("-"))), fields.get("why", "")
    )
