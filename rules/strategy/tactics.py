"""Best play for one turn, whatever each bank is worth. Worth is counted from that of a Zonk, which is 0."""

from collections import defaultdict
from collections.abc import Callable
from math import inf
from operator import itemgetter
from typing import NamedTuple

from rules.strategy.stages import Prospect, Stage, TurnMap

_NEGLIGIBLE = 1e-6

Banks = dict[int, float]  # the chance that a turn banks each number of points; the rest are Zonks


class Outcomes(NamedTuple):
    at_once: float  # the chance of an instant win
    banks: Banks  # if there is none


class Ladder:
    """A turn map with its points counted in rungs, and laid out for speed."""

    def __init__(self, turn: TurnMap, rung: int) -> None:
        self.rung = rung
        self.start = Stage(turn.limbo.left, after_limbo=False)
        self.prospects = {self.start: turn.start, **turn.stages}
        self.survival = {stage: 1 - ahead.zonk_chance for stage, ahead in self.prospects.items()}
        self.wins = {stage: ahead.wins / ahead.throws for stage, ahead in self.prospects.items()}
        moves = sorted({move for ahead in self.prospects.values() for each in ahead.choices for move in each})
        self.moves = [(move.stage, max(1, round(move.points / rung))) for move in moves]
        self._places = {move: place for place, move in enumerate(moves)}
        self.choices = {stage: self._choices(ahead) for stage, ahead in self.prospects.items()}
        self.least_bank = min(each.banks_from for each in turn.stages.values() if each.banks_from is not None)
        self.most_points = {self.start: 0}  # that a turn can have at each stage before a limbo
        for stage in (self.start, *reversed(turn.stages)):
            for after, points in (move for each in self.prospects[stage].choices for move in each):
                if stage in self.most_points and not after.after_limbo:
                    most = self.most_points[stage] + points + rung // 2
                    self.most_points[after] = max(most, self.most_points.get(after, 0))

    def _choices(self, ahead: Prospect) -> list[tuple[float, tuple[int, ...]]]:
        """The first move is named twice, since itemgetter makes no tuple of one item."""
        return [
            (throws / ahead.throws, tuple(self._places[move] for move in (moves[0], *moves)))
            for moves, throws in ahead.choices.items()
        ]


class Tactics:
    """Looks so many rungs ahead of a turn with these points. Beyond that, it banks when it can.

    With a `head_start`, a turn may begin with any points at all. `landing` is a bank that is never too small.
    An instant win is worth `at_once`, or else as much as the best bank in sight.
    """

    def __init__(
        self,
        ladder: Ladder,
        worth_of: Callable[[int], float],
        rungs: int,
        points: int = 0,
        *,
        head_start: bool = False,
        landing: int | None = None,
        at_once: float | None = None,
    ) -> None:
        self._ladder, self._points, self._rungs = ladder, points, rungs
        self._most_points = {} if head_start else ladder.most_points
        # No one hold counts for more than the whole look ahead.
        self._moves = [(stage, min(rise, rungs)) for stage, rise in ladder.moves]
        reach = rungs + max(rise for _, rise in self._moves)
        self._banked = [worth_of(points + row * ladder.rung) for row in range(reach)]
        gains = [max(worth, 0) for worth in self._banked]
        self._throwing = {
            stage: [gain * survives for gain in gains] for stage, survives in ladder.survival.items()
        }
        self._best = {stage: list(worths) for stage, worths in self._throwing.items()}
        landing_row = None if landing is None else round((landing - points) / ladder.rung)
        self._work_back(landing_row, max(gains) if at_once is None else at_once)

    def throwing(self, stage: Stage, points: int) -> float:
        """The worth of throwing on from here."""
        row = round((points - self._points) / self._ladder.rung)
        return self._throwing[stage][min(row, len(self._banked) - 1)]

    def outcomes(self) -> Outcomes:
        """Of a whole turn."""
        ladder, at_once = self._ladder, 0.0
        reached: list[defaultdict[Stage, float]] = [defaultdict(float) for _ in self._banked]
        reached[0][ladder.start] = 1
        banks: defaultdict[int, float] = defaultdict(float)
        for row, stages in enumerate(reached):
            for stage, chance in stages.items():
                if self._best[stage][row] != self._throwing[stage][row]:
                    banks[row * ladder.rung] += chance
                elif row >= self._rungs:
                    banks[row * ladder.rung] += chance * ladder.survival[stage] * (self._banked[row] > 0)
                elif chance > _NEGLIGIBLE:
                    at_once += chance * ladder.wins[stage]
                    worths = [self._best[after][row + rise] for after, rise in self._moves]
                    for share, moves in ladder.choices[stage]:
                        after, rise = self._moves[max(moves, key=worths.__getitem__)]
                        reached[row + rise][after] += chance * share
        return Outcomes(at_once, {points: chance / (1 - at_once) for points, chance in banks.items()})

    def _work_back(self, landing_row: int | None, at_once: float) -> None:
        """A hold only adds points, so a row needs only those above it. All the time goes here."""
        ladder = self._ladder
        sources = [(self._best[stage], rise) for stage, rise in self._moves]
        stages = [
            (
                [(share, itemgetter(*moves)) for share, moves in ladder.choices[stage]],
                ladder.wins[stage] * at_once,
                ahead.banks_from,
                ahead.may_land,
                self._most_points.get(stage, inf),
                self._throwing[stage],
                self._best[stage],
            )
            for stage, ahead in ladder.prospects.items()
        ]
        for row, banked in reversed(list(enumerate(self._banked))):
            points, in_sight = self._points + row * ladder.rung, row < self._rungs
            worths = [best[row + rise] for best, rise in sources] if in_sight else []
            for choices, luck, banks_from, may_land, most_points, throwing, best in stages:
                if in_sight and points <= most_points:
                    throwing[row] = luck + sum([share * max(pick(worths)) for share, pick in choices])
                may_bank = may_land if row == landing_row else banks_from is not None and points >= banks_from
                best[row] = banked if may_bank and banked > throwing[row] else throwing[row]
