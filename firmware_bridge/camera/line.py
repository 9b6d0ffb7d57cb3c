"""The line of six dice, touching and in order from 1 to 6, from which a tray sets itself up."""

from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from firmware_bridge.camera.calibration import fittings, with_shades
from firmware_bridge.camera.felt import clear_of, felt_around
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.reader import Reading, read_dice
from firmware_bridge.camera.rig import Area, Rig
from firmware_bridge.errors import TrayError
from firmware_bridge.protocol import LINE_UNCLEAR

IN_ORDER = (1, 2, 3, 4, 5, 6)
# In die widths:
TOUCHING = 1.3  # from one middle to the next
STRAIGHT = 0.25  # off the line between the ends
MEANT = 4  # With this many faces in their places, someone meant a line. No throw lands like that.


def in_their_places(reading: Reading, rig: Rig) -> int:
    """How many of six dice that touch in a straight line are in order, from either end. Otherwise 0."""
    faces, _ = _dice_and_marks(reading, rig)
    if len(faces) != len(IN_ORDER) or not reading.dice:
        return 0
    width = rig.die_width * fmean(abs(die.size) for die in reading.dice) / abs(rig.die_size)
    start, end = max(
        ((one, other) for one in faces for other in faces), key=lambda ends: abs(ends[0] - ends[1])
    )
    along = {(at - start) * abs(end - start) / (end - start) / width: face for at, face in faces.items()}
    places = sorted(along, key=lambda at: at.real)
    if any(abs(at.imag) > STRAIGHT for at in places) or any(
        abs(b - a) > TOUCHING for a, b in pairwise(places)
    ):
        return 0
    orders = IN_ORDER, IN_ORDER[::-1]
    return max(sum(along[at] == face for at, face in zip(places, order, strict=True)) for order in orders)


def learn_from_line(picture: Picture) -> tuple[Rig, Reading] | None:
    """None if no line is there. Raises TrayError for one that does not surely read as 1 to 6."""
    is_a_line = False
    for rig, reading in fittings(picture, Area()):
        if (right := in_their_places(reading, rig)) == len(IN_ORDER):
            dice, marks = (list(map(rig.in_the_area, places)) for places in _dice_and_marks(reading, rig))
            area = clear_of(marks, felt_around(picture, dice, rig.die_size), picture, dice, rig.die_size)
            rig = replace(rig, area=area, floor_grey=0)
            reading = read_dice(picture, rig)
            if reading.is_sure_of(IN_ORDER):
                return with_shades(rig, reading, picture), reading
        is_a_line |= right > 0
    if is_a_line:
        raise TrayError(LINE_UNCLEAR, "six dice lie in a line, but do not read as 1 to 6")
    return None


def _dice_and_marks(reading: Reading, rig: Rig) -> tuple[dict[complex, int], list[complex]]:
    """Each die's face, or 0. Something doubtful that lies by itself is a mark, such as a screw or a stain."""
    doubted = {doubt.at: 0 for doubt in reading.doubts}
    faces = doubted | {die.at: die.face for die in reading.dice}
    marks = [at for at in doubted if sum(abs(at - other) < 2 * rig.die_width for other in faces) == 1]
    return {at: face for at, face in faces.items() if at not in marks}, marks
