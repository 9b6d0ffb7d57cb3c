"""Every throw, against a scorer that shares nothing with the referee's."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings

from rules.rulefile import SHIPPED, load_rules
from rules.scoring import best_score, legal_holds, score
from tests.rules.houses import house_sets

FACES = range(1, 7)
SIX_DICE, FIVE_DICE, FARKLE = map(load_rules, ["six-dice", "five-dice", "farkle"])


def zonk_group(dice, straights):
    """The printed rules of Zonk, for dice that make one combination."""
    if len(dice) == 3 and len(set(dice)) == 1:
        return 1000 if dice[0] == 1 else 100 * dice[0]
    return {(1,): 100, (5,): 50, **straights}.get(dice, 0)


def farkle_group(dice):
    shape = tuple(sorted(Counter(dice).values()))
    if shape == (3,):
        return 300 if dice[0] == 1 else 100 * dice[0]
    by_shape = {
        (4,): 1000,
        (5,): 2000,
        (6,): 3000,
        (1,) * 6: 1500,
        (2, 2, 2): 1500,
        (2, 4): 1500,
        (3, 3): 2500,
    }
    return by_shape.get(shape) or {(1,): 100, (5,): 50}.get(dice, 0)


def house_group(dice, scoring):
    shape = tuple(sorted(Counter(dice).values()))
    if len(shape) == 1:
        return dict(enumerate(scoring.alike[dice[0] - 1], start=1)).get(len(dice), 0)
    shapes = {(2, 2, 2): scoring.three_pairs, (2, 4): scoring.four_and_pair, (3, 3): scoring.two_triples}
    shapes[2, 3] = scoring.full_house
    straights = {tuple(sorted(map(int, run))): points for run, points in scoring.straights.items()}
    return shapes.get(shape) or straights.get(dice, 0)


GROUPS = {
    "six-dice": lambda dice: zonk_group(dice, {(1, 2, 3, 4, 5, 6): 1500}),
    "five-dice": lambda dice: zonk_group(dice, {(1, 2, 3, 4, 5): 1000, (2, 3, 4, 5, 6): 1000}),
    "farkle": farkle_group,
}


def partitions(dice):
    if not dice:
        yield []
        return
    for groups in partitions(dice[1:]):
        yield [dice[:1], *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], dice[:1] + group, *groups[index + 1 :]]


@cache
def distinct_partitions(dice):
    return {tuple(sorted(groups)) for groups in partitions(dice)}


def brute_force_holds(rules, group_points):
    """Each throw's holds, from every subset of its dice split in every way."""
    group_points = cache(group_points)

    @cache
    def points(dice):
        splits = ([group_points(group) for group in groups] for groups in distinct_partitions(dice))
        return max((sum(split) for split in splits if all(split)), default=0)

    holds = {}
    for count in range(1, rules.dice + 1):
        for throw in combinations_with_replacement(FACES, count):
            subsets = {tuple(die for i, die in enumerate(throw) if mask >> i & 1) for mask in range(2**count)}
            allowed = [throw] if rules.banking.must_hold_all and points(throw) else subsets
            scoring = [dice for dice in allowed if points(dice)]
            if rules.banking.must_hold_scoring:
                scoring = [
                    dice for dice in scoring if not any(Counter(dice) < Counter(more) for more in scoring)
                ]
            holds[throw] = {dice: points(dice) for dice in scoring}
            if not scoring and rules.scoring.nothing and count == rules.dice:
                holds[throw] = {throw: rules.scoring.nothing}
    return holds


def holds_of(throw, rules):
    return {hold.dice: hold.points for hold in legal_holds(throw, rules)}


@pytest.mark.parametrize("name", SHIPPED)
def test_every_throw_has_the_holds_that_brute_force_finds(name):
    rules = load_rules(name)
    for throw, expected in brute_force_holds(rules, GROUPS[name]).items():
        assert holds_of(throw, rules) == holds_of(throw[::-1], rules) == expected, throw
        assert best_score(throw, rules) == max(expected.values(), default=0)


@settings(max_examples=12)
@given(house_sets(instant_wins=False))
def test_so_has_every_throw_under_house_rules(rules):
    for throw, expected in brute_force_holds(rules, lambda dice: house_group(dice, rules.scoring)).items():
        assert holds_of(throw, rules) == expected, throw


@pytest.mark.parametrize(("dice", "zonks"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600), (6, 1440)])
def test_the_number_of_throws_that_zonk(dice, zonks):
    throws = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=dice))
    for rules in [SIX_DICE, FIVE_DICE] if dice < 6 else [SIX_DICE]:
        assert sum(ways for throw, ways in throws.items() if not legal_holds(throw, rules)) == zonks


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        (SIX_DICE, "1", 100),
        (SIX_DICE, "5", 50),
        (SIX_DICE, "444", 400),
        (SIX_DICE, "111", 1000),
        (SIX_DICE, "1111", 1100),
        (SIX_DICE, "55555", 600),
        (SIX_DICE, "2222", 0),
        (SIX_DICE, "222222", 400),
        (SIX_DICE, "223344", 0),
        (SIX_DICE, "123456", 1500),
        (SIX_DICE, "12345", 0),
        (FIVE_DICE, "12345", 1000),
        (FIVE_DICE, "23456", 1000),
        (FARKLE, "111", 300),
        (FARKLE, "2222", 1000),
        (FARKLE, "333331", 2100),
        (FARKLE, "444444", 3000),
        (FARKLE, "223344", 1500),
        (FARKLE, "111155", 1500),
        (FARKLE, "222333", 2500),
    ],
)
def test_what_a_hold_scores(rules, dice, points):
    assert score(map(int, dice), rules.scoring) == points


def test_a_fourth_three_cannot_be_held():
    assert holds_of([4, 3, 3, 3, 4, 3], SIX_DICE) == {(3, 3, 3): 300}


def test_the_best_hold_comes_first_and_of_equals_the_one_with_fewer_dice():
    holds = [hold.dice for hold in legal_holds([5, 1, 5, 2], SIX_DICE)]
    assert holds == [(1, 5, 5), (1, 5), (1,), (5, 5), (5,)]
