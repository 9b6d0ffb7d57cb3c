"""Reads the dice in one picture, and says what it doubts."""

from collections.abc import Sequence

import msgspec

from firmware_bridge.camera.detection import FAINT, Detection, detect
from firmware_bridge.camera.networks import BLANK, NO_DIE
from firmware_bridge.camera.picture import Picture, in_colour, scaled, unscaled
from firmware_bridge.camera.rig import Rig

SURE = 0.93  # The chance that a face must have.
WORTH_A_DOUBT, WORTH_A_DOUBT_IF_CUT = 1 / 8, 1 / 3  # Odds. The picture's own edge looks like a die's.
ON_THE_LINE = 0.25  # In die widths. With its middle this near the area's edge, a die may be in or out.
NUMERALS_LIKELY, NUMERALS_UNLIKELY = 3, 0.1  # A pip with a glint round it can look much like a numeral.


class SeenDie(msgspec.Struct, frozen=True):
    face: int
    at: complex
    """In the rig's view."""
    size: complex
    """In the camera's pixels."""
    chance: float
    is_numeral: bool


class DoubtfulSpot(msgspec.Struct, frozen=True):
    why: str
    at: complex


class Reading(msgspec.Struct, frozen=True):
    dice: tuple[SeenDie, ...]
    doubts: tuple[DoubtfulSpot, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def undoubted(self) -> list[SeenDie]:
        return [die for die in self.dice if all(die.at != doubt.at for doubt in self.doubts)]

    def is_sure_of(self, faces: Sequence[int]) -> bool:
        """Whether these are its dice, and it doubts none of them. It may doubt something else."""
        return self.faces == tuple(sorted(faces)) and len(self.undoubted) == len(self.dice)

    @property
    def why(self) -> str:
        """Why the reading is unsure, or nothing if it is sure."""
        return self.doubts[0].why if self.doubts else ""


def read_dice(picture: Picture, rig: Rig, sure: float = SURE) -> Reading:
    """A reading is sure only if all that looks like a die has a face, and is clearly in or out.

    The picture may have been shrunk since the camera took it.
    """
    picture = in_colour(picture)
    rig.check_light(rig.area.cut(picture))
    height, width = picture.shape[:2]
    shrinkage = complex(width / rig.width, height / rig.height)
    die = scaled(rig.die_size, shrinkage)
    near, far = (complex(*corner) for corner in rig.area.corners(picture))
    left, top = (max(0, round(each)) for each in ((near - die).real, (near - die).imag))
    surroundings = picture[top : round((far + die).imag), left : round((far + die).real)]

    dice, doubts = [], []
    for found in detect(surroundings, die):
        seen = found.expecting(NUMERALS_LIKELY if rig.has_numerals else NUMERALS_UNLIKELY)
        at = seen.at + complex(left, top)
        is_cut = _depth(at, 0, complex(width, height), seen.size) < 0.5
        least = WORTH_A_DOUBT_IF_CUT if is_cut else WORTH_A_DOUBT
        inside = _depth(at, near, far, seen.size)
        if inside < -ON_THE_LINE or _odds_of_a_die(seen) < least:
            continue
        place = scaled(unscaled(at - near, die), rig.die_width * (1 + 1j))
        has_a_face = seen.face != BLANK and seen.chances[NO_DIE] < 0.5
        if has_a_face and inside > 0:
            size = unscaled(seen.size, shrinkage)
            dice.append(SeenDie(seen.face, place, size, seen.chance, is_numeral=found.answer > NO_DIE))
        if inside < ON_THE_LINE:
            doubts.append(DoubtfulSpot("die-at-edge", place))
        elif not has_a_face:
            doubts.append(DoubtfulSpot("unread-die", place))
        elif seen.chance < sure or seen.strength < FAINT:
            doubts.append(DoubtfulSpot("unclear-face", place))
    return Reading(tuple(dice), tuple(doubts))


def _odds_of_a_die(seen: Detection) -> float:
    """By both networks together. The corner of a box is much like a blank die, but fainter."""
    against = seen.chances[NO_DIE] + seen.chances[BLANK] * (1 - seen.strength)
    return (1 - against) * seen.strength**2 / (against * (1 - seen.strength) ** 2 + 1e-9)


def _depth(at: complex, near: complex, far: complex, size: complex) -> float:
    """How far inside a rectangle, in die widths. Outside it is negative."""
    before, after = unscaled(at - near, size), unscaled(far - at, size)
    return min(before.real, before.imag, after.real, after.imag)
