"""The opening roll."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.opening import official_scorer, opening_dice, order_of_play, ranked, still_to_throw
from rules.rulefile import load_rules
from tests.rules.houses import house_sets, shipped_sets
from tests.rules.scripts import house

SIX_DICE, FIVE_DICE, FARKLE = map(load_rules, ["six-dice", "five-dice", "farkle"])
ZONK, FIFTY, HUNDRED, STRAIGHT = "223346", "522334", "122334", "123456"


def thrown(*contenders):
    """Each contender's throws, such as "3 5" for a 3 and then a 5 in the tie-break."""
    return {seat: [tuple(map(int, throw)) for throw in text.split()] for seat, text in enumerate(contenders)}


def order(throws, rules):
    assert still_to_throw(throws, rules) == []
    return order_of_play(ranked(throws, rules), list(throws), rules)


def test_six_dice_throws_all_the_dice_and_the_others_one():
    assert [opening_dice(rules) for rules in (SIX_DICE, FIVE_DICE, FARKLE)] == [6, 1, 1]


def test_six_dice_plays_from_the_highest_score_to_the_lowest_who_keeps_the_score():
    assert order(thrown(FIFTY, ZONK, STRAIGHT, HUNDRED), SIX_DICE) == [2, 3, 0, 1]
    assert (official_scorer(4, SIX_DICE), official_scorer(4, FIVE_DICE)) == (3, None)


def test_everyone_throws_before_any_tie_is_broken():
    assert still_to_throw(thrown(FIFTY, "", FIFTY), SIX_DICE) == [1]


def test_in_six_dice_every_tie_is_thrown_again():
    assert still_to_throw(thrown(ZONK, FIFTY, STRAIGHT, ZONK, FIFTY), SIX_DICE) == [0, 1, 3, 4]


def test_a_tie_break_settles_only_the_tied_places():
    assert order(thrown(f"{ZONK} {FIFTY}", HUNDRED, f"{ZONK} {STRAIGHT}"), SIX_DICE) == [1, 2, 0]


def test_those_still_tied_throw_once_more():
    assert still_to_throw(thrown("1 2", "1 5", "1 2"), FIVE_DICE) == [0, 2]
    assert order(thrown("1 2 6", "1 5", "1 2 3"), FIVE_DICE) == [2, 0, 1]


def test_in_five_dice_the_lowest_starts_play_goes_clockwise_and_other_ties_do_not_matter():
    assert order(thrown("6", "6", "2", "3"), FIVE_DICE) == [2, 3, 0, 1]


def test_in_farkle_the_highest_starts():
    assert order(thrown("1", "6", "2"), FARKLE) == [1, 2, 0]


def test_a_house_can_play_anticlockwise():
    rules = house('start.direction = "anticlockwise"', "five-dice")
    assert order(thrown("6", "6", "2", "3"), rules) == [2, 1, 0, 3]


def test_with_real_dice_the_order_is_known_once_enough_have_said_where_they_came():
    seats = [0, 2, 5]
    assert [order_of_play(said, seats, SIX_DICE) for said in ([], [5], [5, 2])] == [None, None, [5, 2, 0]]
    assert [order_of_play(said, seats, FIVE_DICE) for said in ([], [2])] == [None, [2, 5, 0]]


@settings(max_examples=20)
@given(shipped_sets | house_sets(), st.sets(st.integers(0, 5), min_size=2), st.randoms(use_true_random=True))
def test_an_opening_roll_ends_with_everyone_in_the_order_once(rules, seats, random):
    throws = {seat: [] for seat in seats}
    while owing := still_to_throw(throws, rules):
        throws[random.choice(owing)].append(tuple(random.choices(range(1, 7), k=opening_dice(rules))))
    assert sorted(order(throws, rules)) == sorted(seats)
