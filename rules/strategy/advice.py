"""What the adviser says of a position, and what each of the box's characters makes of that."""

from enum import StrEnum

from rules.record import Record
from rules.scoring import Dice


class Play(Record, frozen=True):
    hold: Dice  # empty when no throw is on the table
    bank: bool
    points: int  # of the turn, with that hold
    zonk_chance: float  # of throwing the dice that it leaves
    win_chance: float
    wins: bool = False  # at once, by the hold alone


class Advice(Record, frozen=True):
    plays: tuple[Play, ...]  # all that the referee allows, the best first
    after_zonk: float  # the chance of winning that a Zonk would leave

    @property
    def best(self) -> Play:
        return self.plays[0]

    def play(self, hold: Dice, *, bank: bool) -> Play | None:
        return next((each for each in self.plays if (each.hold, each.bank) == (hold, bank)), None)


class Character(StrEnum):
    CAUTIOUS = "cautious"
    RECKLESS = "reckless"
    BEST = "best"


_NERVE = {Character.CAUTIOUS: 0.45, Character.RECKLESS: 1.25, Character.BEST: 1}  # how good a throw looks
_SOBERING = 0.4  # With this much of a game in one bank, even the reckless take it.


def play_of(character: Character, advice: Advice) -> Play:
    """The cautious one also keeps every die that scores, to be able to bank the sooner."""
    floor = advice.after_zonk
    nerve = _NERVE[character]
    if advice.best.bank and advice.best.win_chance - floor > _SOBERING:
        return advice.best

    def appeal(play: Play) -> float:
        return (play.win_chance - floor) * (1 if play.bank else nerve)

    play = max(advice.plays, key=appeal)
    if character is Character.CAUTIOUS and not play.bank:
        return max((each for each in advice.plays if not each.bank), key=lambda each: each.points)
    return play
