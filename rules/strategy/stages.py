"""A turn as a map of chances and choices, drawn by asking the referee what may be held and banked."""

from bisect import bisect_left
from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, gcd, prod
from typing import NamedTuple

from rules.record import Record, replace
from rules.ruleset import MOST_POINTS, RuleSet
from rules.scoring import FACES, Dice, Keep, legal_holds, wins_at_once
from rules.turn import Turn, bank_refusal


class Stage(NamedTuple):
    """Apart from its points, all that matters about a turn. All the dice, after a limbo, is limbo itself."""

    left: int
    after_limbo: bool

    def after(self, hold: Keep, rules: RuleSet) -> "Stage":
        left = self.left - len(hold.dice)
        return Stage(left, self.after_limbo) if left else Stage(rules.dice, after_limbo=True)


class Option(NamedTuple):
    stage: Stage
    points: int


class Prospect(Record, frozen=True):
    """What lies before a player at one stage."""

    banks_from: int | None  # the least turn total that may be banked here
    may_land: bool  # whether one that lands on the target may
    throws: int
    choices: dict[tuple[Option, ...], int]  # how many of the throws offer each choice
    wins: int  # and how many win at once; the rest are Zonks

    def may_bank(self, points: int, *, lands: bool) -> bool:
        return self.may_land if lands else self.banks_from is not None and points >= self.banks_from

    @property
    def zonk_chance(self) -> float:
        return (self.throws - self.wins - sum(self.choices.values())) / self.throws


class TurnMap(Record, frozen=True):
    start: Prospect
    stages: dict[Stage, Prospect]  # each comes after all that it leads to, limbo excepted
    limbo: Stage
    step: int  # every turn total is a multiple of this
    at_risk: int = 0  # before the first throw

    def with_at_risk(self, points: int) -> "TurnMap":
        """The same turn, begun with points that a Zonk would lose but that count towards no minimum."""
        stages = {
            stage: replace(ahead, banks_from=ahead.banks_from and ahead.banks_from + points)
            for stage, ahead in self.stages.items()
        }
        return TurnMap(self.start, stages, self.limbo, gcd(self.step, points), points)


def map_turn(rules: RuleSet, *, entered: bool, more_is_better: bool = True) -> TurnMap:
    """If more is better, then of two holds that leave the same dice only the richer is worth a thought."""
    holds = {left: _holds_on_offer(left, rules) for left in range(1, rules.dice + 1)}

    def prospect(stage: Stage) -> Prospect:
        choices: Counter[tuple[Option, ...]] = Counter()
        wins = 0
        for offer, throws in holds[stage.left].items():
            if wins_at_once(offer[0].dice, rules):
                wins += throws
                continue
            moves = [(stage.after(hold, rules), hold.points) for hold in reversed(offer)]
            worth_a_thought = dict(moves).items() if more_is_better else set(moves)
            choices[tuple(sorted(Option(*move) for move in worth_a_thought))] += throws
        may_land = _may_bank(stage, 1, rules, entered=entered, lands=True)
        return Prospect(_banks_from(stage, rules, entered), may_land, len(FACES) ** stage.left, choices, wins)

    stages = {stage: prospect(stage) for left in holds for stage in (Stage(left, False), Stage(left, True))}
    start = stages.pop(Stage(rules.dice, after_limbo=False))
    step = gcd(*(hold.points for offers in holds.values() for offer in offers for hold in offer))
    return TurnMap(start, stages, Stage(rules.dice, after_limbo=True), step)


def _holds_on_offer(dice: int, rules: RuleSet) -> Counter[tuple[Keep, ...]]:
    offers: Counter[tuple[Keep, ...]] = Counter()
    for throw in combinations_with_replacement(FACES, dice):
        if holds := legal_holds(throw, rules):
            offers[holds] += _orderings(throw)
    return offers


def _orderings(throw: Dice) -> int:
    return factorial(len(throw)) // prod(factorial(throw.count(face)) for face in FACES)


def _banks_from(stage: Stage, rules: RuleSet, entered: bool) -> int | None:
    def allowed(points: int) -> bool:
        return _may_bank(stage, points, rules, entered=entered)

    return bisect_left(range(MOST_POINTS), True, key=allowed) if allowed(MOST_POINTS) else None


def _may_bank(stage: Stage, points: int, rules: RuleSet, *, entered: bool, lands: bool = False) -> bool:
    in_limbo = stage == (rules.dice, True)
    held = (1,) * (rules.dice if in_limbo else rules.dice - stage.left)  # only their number matters
    turn = Turn(points, (held,), in_limbo=in_limbo, after_limbo=stage.after_limbo)
    return bool(held) and bank_refusal(turn, rules.banking, entered=entered, lands=lands) is None
