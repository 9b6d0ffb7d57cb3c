"""The opening roll, which settles the order of play. Contenders are numbered clockwise, as they sit."""

from collections.abc import Mapping, Sequence

from rules.ruleset import Direction, OpeningRoll, Order, RuleSet
from rules.scoring import Dice, best_score

Throws = Mapping[int, Sequence[Dice]]  # every contender's throws, the first and then any tie-breaks


def opening_dice(rules: RuleSet) -> int:
    return rules.dice if rules.start.roll is OpeningRoll.BEST_THROW else 1


def opening_score(throw: Dice, rules: RuleSet) -> int:
    return best_score(throw, rules) if rules.start.roll is OpeningRoll.BEST_THROW else throw[0]


def still_to_throw(throws: Throws, rules: RuleSet) -> list[int]:
    """Who has yet to throw in this round, or else who is tied and starts another."""
    return _rank(sorted(throws), throws, rules, 0)[1]


def ranked(throws: Throws, rules: RuleSet) -> list[int]:
    """The best first, once nobody is still to throw."""
    return _rank(sorted(throws), throws, rules, 0)[0]


def around(first: int, contenders: Sequence[int], rules: RuleSet) -> list[int]:
    """The contenders in the direction of play, from the first."""
    circle = sorted(contenders, reverse=rules.start.direction is Direction.ANTICLOCKWISE)
    return circle[circle.index(first) :] + circle[: circle.index(first)]


def order_of_play(ranking: Sequence[int], contenders: Sequence[int], rules: RuleSet) -> list[int] | None:
    """The order that a ranking gives, or None if it has too few places to tell."""
    if rules.start.order is Order.AROUND:
        return around(ranking[0], contenders, rules) if ranking else None
    unplaced = [contender for contender in contenders if contender not in ranking]
    return [*ranking, *unplaced] if len(unplaced) <= 1 else None


def official_scorer(players: int, rules: RuleSet) -> int | None:
    return players - 1 if rules.start.order is Order.RANKED else None


def _rank(tied: list[int], throws: Throws, rules: RuleSet, round_: int) -> tuple[list[int], list[int]]:
    """Ranks contenders whom earlier rounds left level, and lists those who owe a throw."""
    if len(tied) == 1:
        return tied, []
    if awaited := [contender for contender in tied if len(throws[contender]) <= round_]:
        return tied, awaited
    scores = {contender: opening_score(throws[contender][round_], rules) for contender in tied}
    levels = sorted(set(scores.values()), reverse=rules.start.roll is not OpeningRoll.LOWEST_DIE)
    ranking: list[int] = []
    for level in levels if rules.start.order is Order.RANKED else levels[:1]:
        places, owing = _rank([c for c in tied if scores[c] == level], throws, rules, round_ + 1)
        ranking += places
        awaited += owing
    return ranking, sorted(awaited)
