"""How many turns a player needs to finish from each total, if they play to need the fewest."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from rules.ending import finishes
from rules.ruleset import Finish, Overshoot
from rules.strategy.tactics import Banks
from rules.strategy.turns import LOOK_AHEAD, Position, Turns

# These bound the work for any rule file. The shipped sets lose nothing by them.
MOST_MARKS = 280  # totals that are followed, besides those near a finish; the rest lie between two
MOST_TURNS = 400
_ALL_BUT_OVER = 1e-4


class FinishCurves(NamedTuple):
    """For each number of turns from 0."""

    unfinished: Sequence[float]  # the chance of not having finished by then
    beaten: Sequence[float]  # and, on top of that, of falling short in a last turn


class Pace:
    def __init__(self, turns: Turns) -> None:
        self._turns, self._ending = turns, turns.rules.ending
        self._marks = self._mark_out()
        self._prospects = self._follow(self._banks_by_position())
        self.longest = len(self._prospects[Position(0)].unfinished)  # game, in turns

    def prospects(self, position: Position) -> list[tuple[float, FinishCurves]]:
        """Those of the marks on either side, each with its share."""
        return [(share, self._prospects[mark]) for mark, share in self._around(position)]

    def _mark_out(self) -> list[int]:
        ending, rung = self._ending, self._turns.rung
        last = self._ending.last_total // rung
        ends = {ending.target // rung, last}
        near = (end - before for end in ends for before in range(-1, LOOK_AHEAD))
        rungs = {*range(0, last, 1 + last // MOST_MARKS), *near}
        totals = (each * rung for each in sorted(rungs) if 0 <= each <= last)
        live = (total for total in totals if not self._turns.overshoots(total))
        return [total for total in live if not total or not finishes(self._turns.lands(total), ending)]

    def _around(self, position: Position) -> list[tuple[Position, float]]:
        total, entered, zonks = position
        above = min(bisect_left(self._marks, total), len(self._marks) - 1)
        if (high := self._marks[above]) <= total:
            return [(Position(high, entered, zonks), 1)]
        low = self._marks[above - 1]
        share = (total - low) / (high - low)
        return [(Position(low, True, zonks), 1 - share), (Position(high, True, zonks), share)]

    def _banks_by_position(self) -> dict[Position, Banks]:
        """Far from a finish, the fewest turns come from the most points."""
        ending, near = self._ending, LOOK_AHEAD * self._turns.rung
        banks: dict[Position, Banks] = {}
        turns: dict[Position, float] = {}
        guess = 1.0
        for position in (*map(Position, reversed(self._marks)), Position(0, entered=False)):
            if any(0 <= end - position.total < near for end in (ending.target, self._ending.last_total)):
                banks[position], guess = self._quickest(position, turns, guess)
            else:
                banks[position] = self._turns.for_points[position.entered]
                guess = self._mean_turns(position, banks[position], turns)
            turns[position] = guess
        return banks

    def _quickest(
        self, position: Position, turns: dict[Position, float], guess: float
    ) -> tuple[Banks, float]:
        """What a bank saves depends on how long it takes from here, so the two are found by turns."""
        landing = (
            self._ending.target - position.total if self._ending.overshoot is Overshoot.LOSES_TURN else None
        )
        for _ in range(4):

            def saved(points: int, needed: float = guess) -> float:
                ahead = self._after_bank(position, points)
                return (
                    sum(share * (needed - turns.get(mark, needed)) for mark, share in ahead)
                    if ahead
                    else needed
                )

            banks = self._turns.tactics(position.entered, saved, landing).outcomes().banks
            before, guess = guess, self._mean_turns(position, banks, turns)
            if abs(guess - before) < 0.2:
                break
        return banks, guess

    def _mean_turns(self, position: Position, banks: Banks, turns: dict[Position, float]) -> float:
        onward = self._onward(position, banks)
        leaves = sum(banks.values()) - onward.pop(position, 0)
        ahead = sum(chance * turns[mark] for mark, chance in onward.items())
        return min((1 + ahead) / max(leaves, 1 / MOST_TURNS), MOST_TURNS**2)

    def _after_bank(self, position: Position, points: int) -> list[tuple[Position, float]]:
        """Nowhere, if it finishes."""
        total = self._turns.lands(position.total + points)
        if not points or self._turns.overshoots(total):
            return [(position, 1)]
        return [] if finishes(total, self._ending) else self._around(Position(total))

    def _onward(self, position: Position, banks: Banks) -> defaultdict[Position, float]:
        onward: defaultdict[Position, float] = defaultdict(float)
        for points, chance in banks.items():
            for mark, share in self._after_bank(position, points):
                onward[mark] += chance * share
        return onward

    def _after_zonk(self, position: Position) -> list[tuple[Position, float]]:
        total, entered, zonks = position
        lost = self._turns.rules.penalty.due(zonks + 1, total)
        return self._around(Position(total - lost, entered, (zonks + 1) % self._turns.run))

    def _follow(self, banks: dict[Position, Banks]) -> dict[Position, FinishCurves]:
        """Turn by turn, for every position at once."""
        positions = [position._replace(zonks=zonks) for position in banks for zonks in range(self._turns.run)]
        places = {position: place for place, position in enumerate(positions)}
        steps = []
        for position in positions:
            its_banks = banks[position._replace(zonks=0)]
            onward = self._onward(position, its_banks)
            for mark, share in self._after_zonk(position):
                onward[mark] += share * max(0, 1 - sum(its_banks.values()))
            steps.append((list(onward.values()), itemgetter(*map(places.__getitem__, onward), 0)))

        def a_turn_earlier(chances: Sequence[float]) -> Sequence[float]:
            return array("d", [sum(map(mul, shares, pick(chances))) for shares, pick in steps])

        unfinished: list[Sequence[float]] = [[1.0] * len(positions)]
        while len(unfinished) <= MOST_TURNS and unfinished[-1][places[Position(0, False)]] > _ALL_BUT_OVER:
            unfinished.append(a_turn_earlier(unfinished[-1]))
        beaten = unfinished
        if self._ending.finish is Finish.LAST_ROUND:
            beaten = [list(map(self._falls_short, positions))]
            for _ in unfinished[1:]:
                beaten.append(a_turn_earlier(beaten[-1]))
        curves = ((array("d", curve) for curve in zip(*each, strict=True)) for each in (unfinished, beaten))
        return dict(zip(positions, map(FinishCurves, *curves), strict=True))

    def _falls_short(self, position: Position) -> float:
        """Of a finisher whose last bank began anywhere, and so ends up to a bank past the target."""
        target, usual = self._ending.target, self._turns.for_points[True]
        tops = (
            chance * points * self._turns.tops(target + points // 2, position)
            for points, chance in usual.items()
        )
        return 1 - sum(tops) / (sum(map(mul, usual, usual.values())) or 1)
