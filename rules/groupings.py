"""Real dice are entered one by one, with no word on where a throw ended. These are the ways that they could
have been thrown, and the questions that tell those ways apart.

Throws are entered in order, so a throw is some holds in a row, and none reaches across a limbo.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.record import Record
from rules.ruleset import RuleSet, Scoring
from rules.scoring import Dice, is_among, score, scoring_combinations, wins_at_once
from rules.turn import Turn

Holds = tuple[Dice, ...]


class Way(Record, frozen=True):
    throws: tuple[Dice, ...]
    gain: int  # over throwing each hold apart

    def times_thrown(self, dice: Dice) -> int:
        """How many such sets came whole from one throw."""
        needed = Counter(dice)
        return sum(min(throw.count(face) // count for face, count in needed.items()) for throw in self.throws)


class Split(Record, frozen=True):
    """A question: did these dice come from one throw? Each answer leaves some totals, the lowest first."""

    dice: Dice
    known: int  # how many such sets are known already, when this asks about another
    apart: tuple[int, ...]
    together: tuple[int, ...]  # none, if that wins the game
    limbos: int  # that came before them in the turn


def possible_totals(turn: Turn, rules: RuleSet) -> tuple[int, ...]:
    """Every total that the turn may be worth, the lowest first."""
    return _totals(turn.points, [_ways(run.holds, rules) for run in turn.runs])


def narrow_down(turn: Turn, rules: RuleSet, answers: Sequence[bool]) -> Split | int:
    """The next question after these answers, in which True is "one throw", or else the turn's total."""
    open_ways = [_ways(run.holds, rules) for run in turn.runs]
    unused = list(reversed(answers))
    for place, run in enumerate(turn.runs):
        while len({way.gain for way in open_ways[place]}) > 1:
            dice, known, *parts = _telling_dice(run.holds, open_ways[place], rules.scoring)
            if not unused:
                others = open_ways[:place] + open_ways[place + 1 :]
                apart, together = (_totals(turn.points, [*others, part]) for part in parts)
                return Split(dice, known, apart, together, run.limbos)
            open_ways[place] = parts[unused.pop()]
    return _totals(turn.points, open_ways)[0]


def holds_that_may_win(turn: Turn, rules: RuleSet) -> int:
    """How few of the latest holds would win at once if they were one throw, or 0 if they would not."""
    counts = range(2, 1 if turn.throw else turn.unseen + 1)
    return next((count for count in counts if wins_at_once(sum(turn.holds[-count:], ()), rules)), 0)


def _totals(points: int, runs: Sequence[Sequence[Way]]) -> tuple[int, ...]:
    totals = {points}
    for ways in runs:
        totals = {total + gain for gain in {way.gain for way in ways} for total in totals}
    return tuple(sorted(totals))


@lru_cache(maxsize=64)
def _ways(holds: Holds, rules: RuleSet) -> tuple[Way, ...]:
    """A throw that wins at once is in none of them, since it would have left nothing to bank."""
    apart = sum(score(hold, rules.scoring) for hold in holds)
    cuts = (throws for throws in _cuts(holds) if not any(wins_at_once(each, rules) for each in throws))
    return tuple(Way(throws, sum(score(each, rules.scoring) for each in throws) - apart) for throws in cuts)


def _cuts(holds: Holds) -> Iterator[tuple[Dice, ...]]:
    if not holds:
        yield ()
    for count in range(1, len(holds) + 1):
        yield from ((sum(holds[:count], ()), *rest) for rest in _cuts(holds[count:]))


@lru_cache(maxsize=16)  # every seat's scene asks, for as long as a question stands
def _telling_dice(
    holds: Holds, ways: tuple[Way, ...], scoring: Scoring
) -> tuple[Dice, int, tuple[Way, ...], tuple[Way, ...]]:
    """The smallest set worth asking about, how many like it are known, and the ways without and with it."""
    entered = tuple(sorted(sum(holds, ())))
    gains = {way.gain for way in ways}
    sets = [each for each in scoring_combinations(scoring) if is_among(each.dice, entered)]
    for each in sorted(sets, key=lambda each: (len(each.dice), -each.points)):
        for times in range(1, len(entered) // len(each.dice) + 1):
            apart = tuple(way for way in ways if way.times_thrown(each.dice) < times)
            together = tuple(way for way in ways if way not in apart)
            low, high = ({way.gain for way in part} for part in (apart, together))
            if low and high and min(low) < min(high) and not (len(gains) == 2 and low & high):
                return each.dice, times - 1, apart, together
    # Different sets are worth the same, so that no one of them decides it.
    lowest = tuple(way for way in ways if way.gain == min(gains))
    return entered, 0, lowest, tuple(way for way in ways if way not in lowest)
