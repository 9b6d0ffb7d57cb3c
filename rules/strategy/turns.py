"""What one turn can bring under a rule set. Each forecast of a whole game is built on it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rules.ending import overshoots
from rules.game import Player
from rules.ruleset import Finish, Overshoot, RuleSet
from rules.scoring import total_step
from rules.strategy.stages import TurnMap, map_turn
from rules.strategy.tactics import Ladder, Tactics

# These bound the work for any rule file. The shipped sets lose nothing by them.
LOOK_AHEAD = 60  # rungs, in a turn that is only foreseen
LONGEST_RUN = 6  # of Zonks; a penalty for a longer one is too rare to foresee
LONGEST_SHOT = 400  # rungs, in a last turn
_RUNGS_A_THROW = 16


class Position(NamedTuple):
    total: int
    entered: bool = True
    zonks: int = 0  # towards a penalty


class Turns:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        more_is_better = rules.ending.finish is not Finish.EXACT
        maps = {each: map_turn(rules, entered=each, more_is_better=more_is_better) for each in (False, True)}
        self.rung = _rung(rules, maps[True])
        self._is_coarse = self.rung != total_step(rules)
        self.ladders = {entered: Ladder(turn, self.rung) for entered, turn in maps.items()}
        self.run = rules.penalty.zonks if rules.penalty.points and rules.penalty.zonks <= LONGEST_RUN else 1
        outcomes = {entered: self.tactics(entered, float).outcomes() for entered in self.ladders}
        self.for_points = {entered: each.banks for entered, each in outcomes.items()}
        self.at_once = outcomes[True].at_once

    def position_of(self, player: Player) -> Position:
        return Position(player.total, player.entered, player.zonks_in_a_row % self.run)

    def tactics(self, entered: bool, worth_of: Callable[[int], float], landing: int | None = None) -> Tactics:
        ladder = self.ladders[entered]
        return Tactics(ladder, worth_of, LOOK_AHEAD + ladder.least_bank // self.rung, landing=landing)

    def tops(self, total: int, position: Position) -> float:
        """The chance of passing this total in one turn, with nothing to lose."""
        needed = max(total + 1 - position.total, self.ladders[position.entered].least_bank)
        return self._long_shots[min(-(-needed // self.rung), LONGEST_SHOT)]

    def lands(self, total: int) -> int:
        """Rungs that are coarser than the scores could otherwise step over an exact finish for ever."""
        ending = self.rules.ending
        is_near = self._is_coarse and -self.rung <= 2 * (total - ending.target) < self.rung
        return ending.target if is_near and not ending.rounds else total

    def overshoots(self, total: int) -> bool:
        """A coarse rung stands for several totals, so it is not taken for a dead end."""
        ending = self.rules.ending
        if self._is_coarse:
            return ending.overshoot is Overshoot.LOSES_TURN and total > ending.target
        return overshoots(total, self.rules)

    @cached_property
    def _long_shots(self) -> list[float]:
        """The best chance of banking at least each number of rungs."""
        ladder = self.ladders[True]
        goal = ladder.least_bank + LONGEST_SHOT * self.rung
        tactics = Tactics(
            ladder, lambda points: points >= goal, LONGEST_SHOT + 1, ladder.least_bank, head_start=True
        )
        return [tactics.throwing(ladder.start, goal - rungs * self.rung) for rungs in range(LONGEST_SHOT + 1)]


def _rung(rules: RuleSet, turn: TurnMap) -> int:
    """The step in which totals go, unless that is too fine to follow."""
    first = turn.start
    a_throw = (
        sum(max(move.points for move in moves) * n for moves, n in first.choices.items()) // first.throws
    )
    least_bank = max(rules.banking.opening, rules.banking.minimum)
    return max(total_step(rules), a_throw // _RUNGS_A_THROW, least_bank // LOOK_AHEAD)
