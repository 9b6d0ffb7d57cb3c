"""Throwing, holding, limbo and banking."""

import pytest

from rules.actions import Bank, Hold, Roll
from rules.events import after
from rules.referee import judge
from rules.refusals import HoldMore, Refusal
from tests.rules.scripts import play, refusal, totals, turns

ENTERED = "correct 1 500"


def test_a_bank_adds_the_turn_to_the_total_and_passes_the_dice():
    game = play("roll 1 5 2 3 3; hold 1; roll 4 4 4 2; hold 4 4 4; bank", "five-dice")
    assert (totals(game), game.up, game.turn.points, game.dice_left) == ([500, 0], 1, 0, 5)


def test_scoring_dice_may_be_left_unheld():
    game = play("roll 1 1 1 5 2 3; hold 5")
    assert (game.turn.points, game.dice_left) == (50, 5)


def test_dice_never_combine_across_throws():
    assert play("roll 1 1 2 3 4 4; hold 1 1; roll 1 2 3 4; hold 1").turn.points == 300


def test_a_throw_that_scores_nothing_is_a_zonk_and_loses_the_turn():
    game = play("roll 1 1 1 2 3 4; hold 1 1 1; roll 2 3 4")
    assert (totals(game), turns(game), game.up) == ([0, 0], [["zonk"], []], 1)


def test_points_carry_on_through_limbo_and_all_the_dice_come_back():
    game = play("roll 1 2 3 4 5 6; hold 1 2 3 4 5 6")
    assert (game.turn.in_limbo, game.turn.points, game.dice_left) == (True, 1500, 6)


def test_a_zonk_after_limbo_loses_everything():
    assert totals(play("hold 1 2 3 4 5 6; roll 2 2 3 3 4 6")) == [0, 0]


def test_after_a_limbo_one_held_die_is_enough():
    assert totals(play("hold 1 2 3 4 5 6; roll 5 2 2 3 3 4; hold 5; bank")) == [1550, 0]


def test_a_limbo_eases_only_the_turn_that_it_came_in():
    assert refusal("hold 1 2 3 4 5 6; zonk; zonk; hold 1 1 1; bank") == "Hold 1 more die"


def test_exactly_500_gets_a_player_in_and_less_will_do_afterwards():
    assert totals(play("hold 3 3 3 1 1; bank; hit 1; zonk; hold 5 5; hold 5 5; bank")) == [700, 0]


def test_five_dice_banks_any_held_die_with_no_minimum():
    assert totals(play("hold 5; bank", "five-dice")) == [50, 0]


def test_farkle_may_bank_in_limbo_or_hold_part_of_a_throw_that_scores_whole():
    assert totals(play("roll 1 2 3 4 5 6; hold 1 2 3 4 5 6; bank", "farkle")) == [1500, 0]
    assert play("roll 1 2 3 4 5 6; hold 1", "farkle").dice_left == 5


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("bank", "Hold a scoring die first"),
        ("roll 1 2 3 4 4 6; bank", "Hold a scoring die first"),
        ("roll 1 2 3 4 4 6; roll 1 1 1 1 1 1", "Hold a scoring die first"),
        ("hold 1 1 1 5; roll 1 2; bank", "Hold a scoring die first"),
        (f"{ENTERED}; hold 1 1 1; bank", "Hold 1 more die"),
        (f"{ENTERED}; hold 1; bank", "Hold 3 more dice"),
        ("hold 1 1 5 5; bank", "200 more to get in"),
        ("hold 1 1 1 5; roll 1 5; hold 1", "All score, so hold all"),
        ("hold 1 1 1 5; roll 1 5; hold 1 5; bank", "Limbo! Throw them all"),
        ("roll 4 3 3 3 4 3; hold 3 3 3 3", "3 3 3 3 is no scoring hold"),
        ("roll 1 2 3 4 4 6; hold 1 2", "1 2 is no scoring hold"),
        ("roll 1 2 3 4 4 6; hold 1 1", "The throw has no 1 1"),
        ("roll 1 2 3 4 4 6; zonk", "That throw scores"),
        ("roll 1 2 3", "6 dice left, not 3"),
        ("hold 1 1 1 5 5; hold 1 1", "1 die left, not 2"),
        ("set banking.minimum = 350; correct 1 500; hold 1 1 5 5; bank", "50 more to bank"),
        ("set banking.minimum = 600; hold 3 3 3 1 1; bank", "100 more to bank"),
        ("amend 1 1 1 1 1 1", "No throw to correct"),
        ("hold 1; together 2", "The last 2 holds cannot be one throw"),
        ("roll 1 2 3 4 4 6; hold 1; hold 1; together 2", "The last 2 holds cannot be one throw"),
        ("hold 1 1 1 5 5; hold 1; hold 1; together 2", "The last 2 holds cannot be one throw"),
        ("hit 3", "There is no player 3"),
        ("hit 0", "There is no player 0"),
    ],
)
def test_a_refusal_says_why(script, reason):
    assert refusal(script) == reason


@pytest.mark.parametrize("straight", ["1 2 3 4 5", "2 3 4 5 6"])
def test_a_five_dice_straight_is_limbo(straight):
    assert refusal(f"roll {straight}; hold {straight}; bank", "five-dice") == "Limbo! Throw them all"


def test_a_die_cannot_show_seven():
    assert isinstance(judge(play(""), Roll((1, 2, 3, 4, 5, 7))), Refusal)


def test_actions_of_one_press_stand_or_fall_together():
    game = play("roll 1 1 1 5 2 3")
    assert judge(game, Hold((1, 1, 1)), Bank()) == HoldMore(1)
    assert totals(after(game, judge(game, Hold((1, 1, 1, 5)), Bank()))) == [1050, 0]


def test_a_misread_throw_can_be_amended_even_to_a_zonk():
    assert play("roll 1 2 3 4 4 6; amend 1 1 1 4 4 6; hold 1 1 1").turn.points == 1000
    assert turns(play("roll 1 2 3 4 4 6; amend 2 2 3 4 4 6")) == [["zonk"], []]


def test_three_ones_entered_singly_can_be_made_one_throw():
    game = play("hold 5; hold 1; hold 1; hold 1; together 3")
    assert (game.turn.points, game.turn.holds, game.dice_left) == (1050, ((5,), (1, 1, 1)), 2)


def test_making_one_throw_of_the_last_dice_leaves_the_player_in_limbo():
    game = play("hold 2 2 2; hold 5; hold 5; hold 5; together 3")
    assert (game.turn.points, game.turn.in_limbo) == (700, True)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("roll 1 5 2 3 4 4; hold 1", "Hold every die that scores"),
        ("roll 1 5 2 3 4 4; hold 1 5", None),
        ("roll 2 2 2 2 3 4; hold 2 2 2", "Hold every die that scores"),
        ("roll 2 2 3 3 5 5; hold 5 5", "Hold every die that scores"),
        ("roll 1 5 2 3 4 4; hold 1 5 2", "1 2 5 is no scoring hold"),
        ("hold 1", None),
        ("set scoring.straights = { 2345 = 400 }; roll 2 2 2 3 4 5; hold 2 3 4 5", None),
        ("set scoring.straights = { 2345 = 400 }; roll 2 2 2 3 4 5; hold 2 2 2 5", None),
    ],
)
def test_a_house_may_have_every_die_that_scores_held(script, why):
    assert refusal(f"set banking.must_hold_scoring = true; {script}", "farkle") == why
