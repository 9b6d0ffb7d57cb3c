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

# A frame, or else whatever comes before the next `$` or the end of the line.
_PIECE = re.compile(rb"\$(?P<body>[^$*\r\n]*)\*(?P<crc>[0-9A-Fa-f]{4})|[^\r\n][^$\r\n]*")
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


class Rejected(msgspec.Struct, frozen=True):
    """Bytes that were no good frame."""

    line: bytes
    reason: str

    def __str__(self) -> str:
        return f"{repr(self.line[:LONGEST_LINE])[1:]}: {self.reason}"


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
        return [each for each in self.sift(data) if isinstance(each, Report)]

    def sift(self, data: bytes) -> list[Report | Rejected]:
        """As `feed`, with what was rejected too."""
        stream, self._unfinished = self._unfinished + data, b""
        found: list[Report | Rejected] = []
        for piece in _PIECE.finditer(stream):
            if piece.end() == len(stream) and not piece["crc"] and len(piece[0]) <= LONGEST_LINE:
                self._unfinished = piece[0]
                continue
            try:
                found.append(_parse(_body(piece)))
            except ValueError as error:
                found.append(Rejected(piece[0], str(error)))
        return found


def _checksum(body: bytes) -> int:
    return crc_hqx(body, 0xFFFF)


def _body(piece: re.Match[bytes]) -> str:
    if not re.fullmatch(rb"[ -~]*", piece[0]):
        raise ValueError(f"it is not printable ASCII. Is the tray at {BAUD} baud?")
    if len(piece[0]) > LONGEST_LINE:
        raise ValueError(f"it is longer than {LONGEST_LINE} bytes")
    if not piece[0].startswith(b"$"):
        raise ValueError("it does not start with $")
    body = piece[0][1:].partition(b"*")[0]
    expected = f"{_checksum(body):04X}"
    if not piece["crc"]:
        raise ValueError(f"it should end in *{expected}")
    if piece["crc"].decode().upper() != expected:
        raise ValueError(f"its CRC should be {expected}")
    return body.decode()


def _parse(body: str) -> Report:
    if not body.startswith("T1 "):
        raise ValueError("it does not start with $T1")
    if len(words := body.split()) < 5:
        raise ValueError("it needs a boot, a throw, a state and R=")
    _, boot, throw, state, *rest = words
    if not re.fullmatch("[0-9]{1,18}", throw):
        raise ValueError("its throw is not 1 to 18 digits")
    if state not in TrayState.__members__:
        raise ValueError(f"its state is none of {', '.join(TrayState.__members__)}")
    fields = {key: value for key, _, value in (field.partition("=") for field in rest)}
    if not _FACES.fullmatch(faces := fields.get("R", "")):
        raise ValueError("it needs R= with digits from 1 to 6, or -")
    return Report(
        boot, int(throw), TrayState(state), tuple(map(int, faces.strip("-"))), fields.get("why", "")
    )
