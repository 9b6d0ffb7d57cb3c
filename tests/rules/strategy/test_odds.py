"""The solver, against a published result, sums done on paper, a slow solver and played turns."""

from functools import cache
from itertools import product
from math import inf
from statistics import fmean, stdev

import pytest
from hypothesis import assume, given, settings

from rules.rulefile import load_rules
from rules.scoring import legal_holds
from rules.strategy.horizon import Unsolvable
from rules.strategy.odds import solve_odds, solve_turn
from rules.strategy.stages import map_turn
from rules.turn import Turn, bank_refusal
from tests.rules.houses import house_sets
from tests.rules.scripts import house
from tests.rules.strategy.tables import ForPoints, turn_for_points

FACES = range(1, 7)
PAIRS = "[scoring]\n" + "".join(f"{face} = [0, 50, 200]\n" for face in ("twos", "threes", "fours", "sixes"))
DOUBLING = """
[scoring]
ones = [100, 0, 1000, 2000, 4000, 8000]
twos = [0, 0, 200, 400, 800, 1600]
threes = [0, 0, 300, 600, 1200, 2400]
fours = [0, 0, 400, 800, 1600, 3200]
fives = [50, 0, 500, 1000, 2000, 4000]
sixes = [0, 0, 600, 1200, 2400, 4800]
straights = { 123456 = 2000 }
three_pairs = 1500
"""


def test_the_figures_published_by_amund211_for_10001():
    odds = solve_odds(house(DOUBLING, extends=None))
    assert round(odds.turn_value, 2) == 590.66
    assert odds.bank_at == {6: 18_100, 5: 3100, 4: 1050, 3: 450, 2: 250, 1: 350}


def test_the_chances_of_a_zonk():
    chances = {1: 4 / 6, 2: 16 / 36, 3: 60 / 216, 4: 204 / 1296, 5: 600 / 7776, 6: 1440 / 46656}
    assert solve_odds(load_rules("six-dice")).zonk_chance == chances


def test_six_dice_never_banks_in_limbo_and_banks_few_dice_only_after_one():
    odds = solve_odds(load_rules("six-dice"))
    assert [left for left, least in odds.bank_at.items() if least is None] == [6]
    assert (odds.only_after_limbo, odds.only_before_limbo) == ((3, 4, 5), ())


def test_a_house_may_be_stricter_after_a_limbo():
    odds = solve_odds(house("banking.dice_held_after_limbo = 3", "five-dice"))
    assert (odds.only_after_limbo, odds.only_before_limbo) == ((), (3, 4))


def test_five_dice_has_odds_for_five_dice():
    odds = solve_odds(load_rules("five-dice"))
    assert list(odds.bank_at) == list(odds.zonk_chance) == [1, 2, 3, 4, 5]


def test_an_exact_tie_is_banked():
    # Half of the faces pay 7, so throwing at 7 is worth 14 / 2.
    odds = solve_odds(house("dice = 1\nscoring = { ones = [7], twos = [7], threes = [7] }", extends=None))
    assert (odds.bank_at, odds.turn_value) == ({1: 7}, 3.5)


def test_a_minimum_that_takes_many_limbos_is_not_cut_off():
    odds = solve_odds(house("dice = 1\nscoring.ones = [100]\nbanking.minimum = 4950", extends=None))
    assert odds.bank_at == {1: 5000}
    assert odds.turn_value == pytest.approx(5000 / 6**50, rel=1e-9, abs=0)


def test_an_endless_run_of_forced_limbos_is_summed():
    # Of 36 throws, 1 is limbo, 10 bank 100 and 25 Zonk. So the turn is banked 10 times in 35, with 100 points
    # and 200 for each limbo, of which there are 1/35 on average.
    banking = "banking = { must_hold_all = true, must_roll_limbo = true }"
    odds = solve_odds(house(f"dice = 2\nscoring.ones = [100]\n{banking}", extends=None))
    assert odds.turn_value == pytest.approx(10 / 35 * (100 + 200 / 35), rel=1e-12)


def test_dice_that_cannot_zonk_are_always_thrown():
    odds = solve_odds(house(PAIRS))
    assert [(odds.zonk_chance[left], odds.bank_at[left]) for left in (5, 6)] == [(0, None)] * 2
    assert odds.zonk_chance[4] == 24 / 1296
    assert odds.bank_at[4] is not None


def test_a_turn_with_no_risk_has_no_odds():
    every_face = "".join(f"scoring.{face} = [50]\n" for face in ("twos", "threes", "fours", "sixes"))
    with pytest.raises(Unsolvable, match="for ever"):
        solve_odds(house(every_face, "farkle"))


def test_huge_scores_in_steps_of_one_are_refused():
    with pytest.raises(Unsolvable, match="in steps of 1 is past the limit of 200,000 turn totals"):
        solve_odds(house("scoring = { ones = [100000], fives = [1] }", "farkle"))


def slow_solver(rules, entered, stop_at, penalty=0):
    """The worth of throwing, by trying everything, with whatever reaches `stop_at` simply banked."""

    @cache
    def throws(left):
        return [legal_holds(throw, rules) for throw in product(FACES, repeat=left)]

    @cache
    def throwing(points, left, after_limbo):
        def holding(hold):
            return choosing(points + hold.points, left - len(hold.dice), after_limbo)

        return fmean(max(map(holding, holds), default=-penalty) for holds in throws(left))

    @cache
    def choosing(points, left, after_limbo):
        if points >= stop_at:
            return points
        turn = Turn(points, ((1,) * (rules.dice - left),), in_limbo=not left, after_limbo=after_limbo)
        banked = -inf if bank_refusal(turn, rules.banking, entered=entered) else points
        return max(banked, throwing(points, left or rules.dice, after_limbo or not left))

    for points in range(stop_at, 0, -50):  # from the top, to keep the recursion shallow
        choosing(points, 0, True)
    return throwing


def can_zonk_in_limbo(rules):
    """Or else there may be no odds to give."""
    return map_turn(rules, entered=True).start.zonk_chance > 0 or rules.dice > 1


@settings(max_examples=15)
@given(
    house_sets(units=[50], instant_wins=False).filter(lambda rules: rules.dice <= 3).filter(can_zonk_in_limbo)
)
def test_a_slow_solver_agrees_under_house_rules(rules):
    odds = solve_odds(rules)
    assume(odds.zonk_chance[rules.dice] > 0)
    throwing = slow_solver(rules, entered=True, stop_at=20_000)
    assert odds.turn_value == pytest.approx(throwing(0, rules.dice, False), rel=1e-5)
    step = map_turn(rules, entered=True).step
    for left, least in odds.bank_at.items():
        if least is not None:
            after_limbo = left not in odds.only_before_limbo
            assert least >= throwing(least, left, after_limbo) - 1e-3
            below = least - step
            assert below < max(1, rules.banking.minimum) or below < throwing(below, left, after_limbo)
    entering = slow_solver(rules, entered=False, stop_at=20_000)(0, rules.dice, False)
    assert solve_turn(rules, entered=False).turn_value == pytest.approx(entering, rel=1e-5)


@pytest.mark.parametrize("penalty", [200, 1000])
def test_a_slow_solver_agrees_when_a_zonk_costs_a_penalty(penalty):
    rules = house("dice = 3\nbanking = { dice_held = 1, minimum = 150 }\nscoring.nothing = 50")
    odds, throwing = solve_odds(rules, penalty=penalty), slow_solver(rules, True, 20_000, penalty)
    assert odds.turn_value == pytest.approx(throwing(0, 3, False), rel=1e-5)
    for left in (1, 2):
        enough = (total for total in range(150, 5_000, 50) if total >= throwing(total, left, True) - 1e-6)
        assert odds.bank_at[left] == next(enough)


@pytest.mark.parametrize(("name", "total"), [("six-dice", 500), ("six-dice", 0), ("five-dice", 500)])
def test_turns_played_through_the_referee_earn_what_was_predicted(name, total):
    rules = load_rules(name)
    player = ForPoints(rules)
    banked = [turn_for_points(rules, total, player, seed) for seed in range(3000)]
    predicted = solve_turn(rules, entered=bool(total)).turn_value
    assert fmean(banked) == pytest.approx(predicted, abs=3 * stdev(banked) / len(banked) ** 0.5)
