"""Pictures on disk: photographs to read, and the marked-up one that shows what the reader saw."""

from math import ceil
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from firmware_bridge.camera.networks import CLOSE_UP_DIE
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.reader import Reading, read_dice
from firmware_bridge.camera.rig import Rig, behind_link
from firmware_bridge.errors import TrayError

MOST_PIXELS = 64_000_000
GREEN, RED, YELLOW, BLACK = (60, 220, 60), (40, 40, 255), (0, 220, 255), (0, 0, 0)


def open_photo(path: Path, rig: Rig | None = None) -> Picture:
    """In colour; for a rig, no finer than it needs, which saves most of a JPEG's time."""
    # Pillow, because OpenCV fills the end of a truncated JPEG with grey, and the dice there would be lost.
    try:
        with Image.open(path, formats=("JPEG", "PNG", "BMP", "WEBP", "TIFF")) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if rig:
                on_its_side = photo.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
                rig.check_size(*(photo.size[::-1] if on_its_side else photo.size))
                zoom = CLOSE_UP_DIE / min(rig.die_size.real, rig.die_size.imag)
                photo.draft("RGB", (ceil(photo.width * zoom), ceil(photo.height * zoom)))
            return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(photo).convert("RGB")), cv2.COLOR_RGB2BGR)
    except TrayError as error:
        raise TrayError(error.why, f"{path}: {error}") from None
    except UnidentifiedImageError:
        raise TrayError("unreadable", f"{path}: not a JPEG, PNG, BMP, WebP or TIFF picture") from None
    except Image.DecompressionBombError:
        raise TrayError("unreadable", f"{path}: more than {MOST_PIXELS // 10**6} million pixels") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise TrayError("unreadable", f"{path}: {getattr(error, 'strerror', None) or error}") from None


def read_photo(path: Path, rig: Rig) -> Reading:
    picture = open_photo(path, rig)
    try:
        return read_dice(picture, rig)
    except TrayError as error:
        raise TrayError(error.why, f"{path}: {error}") from None


def save_seen(calibration: Path, picture: Picture, rig: Rig, reading: Reading) -> Path:
    """The marked-up picture goes beside the calibration."""
    target = behind_link(calibration)
    sheet = target.with_name(f"{target.stem}-seen.png")
    sheet.unlink(missing_ok=True)  # it may be another user's
    sheet.write_bytes(marked_up(picture, rig, reading))
    return sheet


def marked_up(picture: Picture, rig: Rig, reading: Reading) -> bytes:
    """A PNG with the area in yellow, what was read in green and each doubt in red."""
    across, down = rig.zoom
    zoom = max(1.5, 900 / (rig.width * across))
    size = round(rig.width * across * zoom), round(rig.height * down * zoom)
    sheet = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    corner, far_corner = rig.area.corners(sheet)
    cv2.rectangle(sheet, corner, far_corner, YELLOW, 2)

    def place(at: complex) -> tuple[int, int]:
        return corner[0] + round((at.real + 0.5) * zoom), corner[1] + round((at.imag + 0.5) * zoom)

    def label(text: str, at: complex, colour: tuple[int, int, int]) -> None:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.8, 2)
        x, y = place(at)
        x, y = max(min(x - width // 2, size[0] - width), 0), max(min(y, size[1] - 6), height + 4)
        cv2.rectangle(sheet, (x - 4, y - height - 4), (x + width + 4, y + 6), BLACK, cv2.FILLED)
        cv2.putText(sheet, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, colour, 2, cv2.LINE_AA)

    for die in reading.dice:
        cv2.circle(sheet, place(die.at), round(0.65 * rig.die_width * zoom), GREEN, 2, cv2.LINE_AA)
        label(str(die.face), die.at - 0.8j * rig.die_width, GREEN)
    for doubt in reading.doubts:
        cv2.circle(sheet, place(doubt.at), round(0.5 * rig.die_width * zoom), RED, 2, cv2.LINE_AA)
        label(doubt.why, doubt.at + 1j * rig.die_width, RED)
    return cv2.imencode(".png", sheet)[1].tobytes()
