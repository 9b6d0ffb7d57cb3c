"""What dice are worth, and which of them may be held."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import gcd

from rules.record import Record
from rules.ruleset import Banking, RuleSet, Scoring

Dice = tuple[int, ...]

FACES = range(1, 7)


class Keep(Record, frozen=True):
    """Dice that may be set aside together, in rising order, and what they score."""

    dice: Dice
    points: int


class Combination(Keep, frozen=True):
    pattern: str = ""  # names a shape that scores the same whatever its faces


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def scoring_combinations(scoring: Scoring) -> list[Combination]:
    return [combination for combination in _every_combination(scoring) if combination.points]


@lru_cache(maxsize=16)
def point_step(scoring: Scoring) -> int:
    """Every score is a multiple of this."""
    return gcd(scoring.nothing, *(combination.points for combination in scoring_combinations(scoring)))


def total_step(rules: RuleSet) -> int:
    """Every total is a multiple of this."""
    penalty = rules.penalty.points
    return gcd(point_step(rules.scoring), 0 if penalty == "all" else penalty)


def score(dice: Iterable[int], scoring: Scoring) -> int:
    """The best split of dice from one throw into combinations, or 0 if some die fits in none."""
    return scoring_handfuls(scoring).get(tuple(sorted(dice)), 0)


@lru_cache(maxsize=16)
def pattern_of(dice: Dice, scoring: Scoring) -> str:
    """Its name, if these dice score as a pattern."""
    best = (each for each in scoring_combinations(scoring) if each.dice == dice)
    return next((each.pattern for each in best if each.points == score(dice, scoring)), "")


def legal_holds(throw: Iterable[int], rules: RuleSet) -> tuple[Keep, ...]:
    """Every way to hold dice from a throw, the best first. There is none in a Zonk."""
    thrown = tuple(sorted(throw))
    holds = _holds(thrown, rules.scoring, rules.banking)
    if winning := rules.ending.instant_win.among(thrown):  # which may be held even if they score nothing
        best = next((hold for hold in holds if wins_at_once(hold.dice, rules)), Keep(winning, 0))
        return best, *(hold for hold in holds if hold != best)
    if not holds and rules.scoring.nothing and len(thrown) == rules.dice:
        return (Keep(thrown, rules.scoring.nothing),)
    return holds


def wins_at_once(dice: Dice, rules: RuleSet) -> bool:
    """Whether holding these dice from one throw wins the game."""
    return bool(rules.ending.instant_win.among(dice))


def can_be_held(dice: Dice, thrown: int, rules: RuleSet) -> bool:
    """From some throw of so many dice, with the game going on."""
    throws = (dice + rest for rest in _plainest_first(thrown - len(dice)))
    return not wins_at_once(dice, rules) and any(
        hold.dice == dice for throw in throws for hold in legal_holds(throw, rules)
    )


@cache
def _plainest_first(dice: int) -> list[Dice]:
    """Every throw. Those that are unlikely to score come first, which makes a search short."""
    throws = combinations_with_replacement(FACES, dice)
    return sorted(throws, key=lambda throw: (throw.count(1) + throw.count(5), -len(set(throw))))


def hold_points(dice: Dice, rules: RuleSet) -> int:
    """What these dice are worth when all of them are held from one throw, or 0 if they cannot be."""
    return next((hold.points for hold in legal_holds(dice, rules) if len(hold.dice) == len(dice)), 0)


def throw_of_nothing(rules: RuleSet) -> Dice | None:
    """Some throw that scores only as `nothing`, to stand for one whose faces are not entered."""
    return _throw_of_nothing(rules) if rules.scoring.nothing else None


@lru_cache(maxsize=4)
def _throw_of_nothing(rules: RuleSet) -> Dice | None:
    throws = combinations_with_replacement(FACES, rules.dice)
    blank = (throw for throw in throws if not _holds(throw, rules.scoring, rules.banking))
    return next((throw for throw in blank if not wins_at_once(throw, rules)), None)


def best_score(throw: Iterable[int], rules: RuleSet) -> int:
    return max((hold.points for hold in legal_holds(throw, rules)), default=0)


def is_among(dice: Iterable[int], throw: Iterable[int]) -> bool:
    return Counter(dice) <= Counter(throw)


@lru_cache(maxsize=16)  # one press asks about the same throw many times
def _holds(thrown: Dice, scoring: Scoring, banking: Banking) -> tuple[Keep, ...]:
    scores = scoring_handfuls(scoring)
    if banking.must_hold_all and thrown in scores:
        return (Keep(thrown, scores[thrown]),)
    choices = {dice for count in range(1, len(thrown) + 1) for dice in combinations(thrown, count)}
    holds = [Keep(dice, scores[dice]) for dice in choices if dice in scores]
    if banking.must_hold_scoring:  # where combinations overlap, there can still be a choice
        holds = [hold for hold in holds if sum(is_among(hold.dice, other.dice) for other in holds) == 1]
    return tuple(sorted(holds, key=lambda hold: (-hold.points, len(hold.dice), hold.dice)))


@lru_cache(maxsize=16)
def scoring_handfuls(scoring: Scoring) -> dict[Dice, int]:
    """Every handful in which each die scores, built up one combination at a time."""
    best: dict[Dice, int] = {(): 0}
    for combination in scoring_combinations(scoring):
        handfuls = list(best)
        for handful in handfuls:  # grows as it is walked, since a combination may be used twice
            if len(handful) + len(combination.dice) <= len(FACES):
                larger = tuple(sorted(handful + combination.dice))
                points = best[handful] + combination.points
                if points > best.get(larger, 0):
                    best[larger] = points
                    handfuls.append(larger)
    del best[()]
    return best


def _every_combination(scoring: Scoring) -> Iterator[Combination]:
    for face, points_by_count in zip(FACES, scoring.alike, strict=True):
        for count, points in enumerate(points_by_count, start=1):
            yield Combination((face,) * count, points)
    for run, points in scoring.straights.items():
        yield Combination(tuple(sorted(map(int, run))), points)
    for a, b, c in combinations(FACES, 3):
        yield Combination((a, a, b, b, c, c), scoring.three_pairs, "three pairs")
    for four, pair in permutations(FACES, 2):
        yield Combination(tuple(sorted([four] * 4 + [pair] * 2)), scoring.four_and_pair, "four and a pair")
    for a, b in combinations(FACES, 2):
        yield Combination((a, a, a, b, b, b), scoring.two_triples, "two triples")
    for three, pair in permutations(FACES, 2):
        yield Combination(tuple(sorted([three] * 3 + [pair] * 2)), scoring.full_house, "full house")
