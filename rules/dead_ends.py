"""Which totals can still reach an exact target, where a bank past it loses the turn.

A set of points is an int here, with a bit for each step. Adding points to all of a set is then one shift.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from math import gcd
from operator import or_

from rules.record import Record
from rules.ruleset import RuleSet
from rules.scoring import can_be_held, scoring_handfuls, throw_of_nothing, total_step

_NO_POINTS = 1


class _Reach(Record, frozen=True):
    step: int
    gaps: int  # below the target, that banks can close
    winnable: bool


def can_be_won(rules: RuleSet) -> bool:
    return _reach(rules).winnable


def is_dead_end(total: int, rules: RuleSet) -> bool:
    """For a total below the target.

    A penalty leads back from anywhere. And a stored game that nobody could win goes on as it always did.
    """
    if rules.penalty.points or not (reach := _reach(rules)).winnable:
        return False
    steps, odd = divmod(rules.ending.target - total, reach.step)
    return total > 0 and bool(odd or not reach.gaps >> steps & 1)


@lru_cache(maxsize=4)
def _reach(rules: RuleSet) -> _Reach:
    banking, target, penalty = rules.banking, rules.ending.target, rules.penalty.points
    step = gcd(total_step(rules), target)
    top = target // step
    up_to_target = (2 << top) - 1

    def at_least(points: int) -> int:
        return up_to_target & -1 << -(-points // step)

    *stops, limbo = by_dice = _points_by_dice_held(rules, step)
    stops = stops if banking.must_roll_limbo else by_dice

    def holding(dice: int) -> int:
        return reduce(or_, stops[max(dice, 1) :], 0)

    limbos = _with_any_of(limbo, limbo, up_to_target)
    last_banks = _sums(_NO_POINTS | limbos, holding(1)) & up_to_target
    banks = holding(banking.dice_held) | _sums(limbos, holding(banking.dice_held_after_limbo))
    banks &= at_least(banking.minimum)

    gaps, lost = _with_any_of(last_banks, banks, up_to_target), top if penalty == "all" else penalty // step
    while lost and (more := up_to_target if gaps >> top else gaps | gaps >> lost) != gaps:
        gaps = _with_any_of(more, banks, up_to_target)
    first_banks = _members(banks & at_least(banking.opening) & up_to_target >> 1)
    return _Reach(step, gaps, bool(last_banks >> top) or any(gaps >> top - bank & 1 for bank in first_banks))


def _points_by_dice_held(rules: RuleSet, step: int) -> list[int]:
    """What can be made, throw by throw, from one handful of all the dice."""
    made = [_NO_POINTS] + [0] * rules.dice
    for held in range(rules.dice):
        for dice, points in scoring_handfuls(rules.scoring).items():
            if (size := held + len(dice)) <= rules.dice:
                more = made[size] | made[held] << points // step
                if more != made[size] and can_be_held(dice, rules.dice - held, rules):
                    made[size] = more
    if throw_of_nothing(rules):
        made[-1] |= 1 << rules.scoring.nothing // step
    return made


def _sums(points: int, more: int) -> int:
    return reduce(or_, (points << each for each in _members(more)), 0)


def _with_any_of(points: int, more: int, limit: int) -> int:
    """Each of these points, with as many as you like of those added to it."""
    points, added = points & limit, _NO_POINTS
    for each in _members(more & limit):
        rise = 0 if added >> each & 1 else each  # a sum of smaller ones adds nothing new
        while 0 < rise < limit.bit_length():
            points, added, rise = (points | points << rise) & limit, (added | added << rise) & limit, 2 * rise
    return points


def _members(points: int) -> Iterator[int]:
    return (place for place, bit in enumerate(reversed(f"{points:b}")) if bit == "1")
