"""Tells a throw from a nudge, by where the dice lay and where they lie now."""

from collections.abc import Iterable
from enum import Enum, auto

from firmware_bridge.camera.motion import CHANGED, DIE, FOREIGN, WITH_SHADOW, Floor, Thumbnail
from firmware_bridge.camera.picture import Picture
from firmware_bridge.camera.reader import Reading, SeenDie
from firmware_bridge.camera.rig import Rig

STAYED, TRAVELLED = 0.25, 2.5  # In die widths.
FRAMES_TO_CONFIRM = 3  # Frames in a row. A damaged one can show bare floor where a die lies.


class Movement(Enum):
    NONE = auto()
    NUDGE = auto()
    THROW = auto()


class Layout:
    """How the dice lay when the tray was last at rest, and which of them have since been seen to go."""

    def __init__(
        self, thumbnail: Thumbnail, reading: Reading, rig: Rig, earlier: "Layout | None" = None
    ) -> None:
        self._die_width = rig.die_width
        self._dice = reading.dice
        places = _places(reading)
        self._floor: Floor = Floor(thumbnail, places, earlier._floor if earlier else None)
        covered = self._floor.covered(thumbnail, CHANGED)
        self._taken = {place: covered[thumbnail.around([place], 0.6)].sum() for place in places}
        """Each place that is not known to be vacated, and how much of the floor its die covered."""
        self._bare_for: dict[complex, int] = {}

    def follow(self, thumbnail: Thumbnail) -> None:
        """A die has travelled once the floor is seen bare for some way around its place."""
        if not self._taken:
            return
        covered = self._floor.covered(thumbnail, CHANGED)
        bare = self._bare(thumbnail, covered, TRAVELLED - 0.5)
        self._bare_for = {place: self._bare_for.get(place, 0) + 1 for place in bare}
        all_clear = covered.sum() < min(self._taken.values()) / 4
        self._vacate(place for place in bare if all_clear or self._bare_for[place] >= FRAMES_TO_CONFIRM)

    def rest(self, thumbnail: Thumbnail) -> None:
        """A frame that has lasted is not a damaged one."""
        self._vacate(self._bare(thumbnail, self._floor.covered(thumbnail, CHANGED), TRAVELLED - 0.5))

    def movement(self, thumbnail: Thumbnail, reading: Reading) -> Movement:
        covered = self._floor.covered(thumbnail, CHANGED)
        # A die that looks like the old floor was there all along, and is only now read.
        arrivals = [
            die
            for die in reading.dice
            if not self._stayed(die) and covered[thumbnail.around([die.at], 0.6)].any()
        ]
        if not arrivals:
            return Movement.NONE
        far = TRAVELLED * self._die_width
        if all(abs(die.at - place) > far for die in reading.dice for place in self._taken):
            return Movement.THROW
        return Movement.NUDGE

    def has_hidden_dice(self, thumbnail: Thumbnail, reading: Reading) -> bool:
        """Whether a die is missing from the reading though its place is not bare, as under a hand."""
        self._vacate(self._bare(thumbnail, self._floor.covered(thumbnail, CHANGED), 0.6))
        near = STAYED * self._die_width
        return any(all(abs(place - seen) > near for seen in _places(reading)) for place in self._taken)

    def strangers(self, thumbnail: Thumbnail) -> list[complex]:
        """Where something of a die's size has come to lie, whatever the reader makes of it."""
        changes = thumbnail.die_sized(self._floor.covered(thumbnail, CHANGED))
        # The floor also changes where something was taken away, but that does not stand out.
        stands_out = Floor(thumbnail, changes, None).covered(thumbnail, CHANGED)
        return [place for place in changes if stands_out[thumbnail.around([place], 0.4)].any()]

    def has_a_hand(self, thumbnail: Thumbnail, reading: Reading) -> bool:
        foreign = self._floor.covered(thumbnail, FOREIGN) & ~thumbnail.around(_places(reading), WITH_SHADOW)
        return bool(foreign.sum() > 2 * DIE**2)

    def _stayed(self, die: SeenDie) -> bool:
        near = STAYED * self._die_width
        return any(
            old.at in self._taken and abs(old.at - die.at) < near and old.face == die.face
            for old in self._dice
        )

    def _bare(self, thumbnail: Thumbnail, covered: Picture, widths: float) -> list[complex]:
        taken = self._taken.items()
        return [place for place, size in taken if covered[thumbnail.around([place], widths)].sum() < size / 4]

    def _vacate(self, places: Iterable[complex]) -> None:
        for place in places:
            del self._taken[place]


def _places(reading: Reading) -> list[complex]:
    return [die.at for die in reading.dice] + [doubt.at for doubt in reading.doubts]
