"""One turn: the dice held, the points at risk, and when they may be banked."""

from rules.record import Record
from rules.refusals import HoldFirst, HoldMore, MustRoll, Refusal, ScoreMore
from rules.ruleset import Banking, RuleSet
from rules.scoring import Dice


class Run(Record, frozen=True):
    """Holds entered one after another, without their throws."""

    holds: tuple[Dice, ...]
    limbos: int  # that came before them in the turn


class Turn(Record, frozen=True):
    points: int = 0
    holds: tuple[Dice, ...] = ()  # since all the dice were last picked up
    throw: Dice = ()  # on the table, with no hold made from it yet
    throws: int = 0
    unseen: int = 0  # how many of the latest holds were entered without their throw
    in_limbo: bool = False
    after_limbo: bool = False
    limbos: int = 0  # that have been thrown on from
    earlier_runs: tuple[Run, ...] = ()  # those that a limbo, or a throw that was seen, has ended

    @property
    def held(self) -> Dice:
        return sum(self.holds, ())

    @property
    def runs(self) -> tuple[Run, ...]:
        """Those of more than one hold, which may have been thrown in more than one way."""
        if self.unseen < 2:
            return self.earlier_runs
        return *self.earlier_runs, Run(self.holds[-self.unseen :], self.limbos)

    @property
    def begun(self) -> bool:
        return bool(self.points or self.throw)

    def dice_left(self, rules: RuleSet) -> int:
        """How many dice the throw on the table has, or else the next one."""
        return rules.dice if self.in_limbo else rules.dice - len(self.held)


def bank_refusal(turn: Turn, banking: Banking, *, entered: bool, lands: bool = False) -> Refusal | None:
    """Why the turn may not be banked now, or None. One that `lands` on the target is never too small."""
    if turn.throw or not turn.points:
        return HoldFirst()
    if turn.in_limbo and banking.must_roll_limbo:
        return MustRoll()
    if lands:
        return None
    dice_needed = banking.dice_held_after_limbo if turn.after_limbo else banking.dice_held
    if (dice := dice_needed - len(turn.held)) > 0:
        return HoldMore(dice)
    least = banking.minimum if entered else max(banking.minimum, banking.opening)
    if (points := least - turn.points) > 0:
        return ScoreMore(points, to_enter=least > banking.minimum)
    return None
