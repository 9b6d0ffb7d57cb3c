"""So many alike, held from one throw, win at once."""

import pytest

from rules.ending import ranking, won_with
from rules.feats import feats_of
from rules.scoresheet import result
from rules.scoring import Keep, legal_holds
from rules.userfile import BadFile
from tests.rules.scripts import house, play, refusal, totals, turns

SIX = "set hits.enabled = false; set ending.instant_win = { alike = 6 }"
SIX_ONES = "set ending.instant_win = { alike = 6, face = 1 }"
FIVE = "set ending.instant_win = { alike = 5 }"
FOURS = "roll 4 4 4 4 4 4; hold 4 4 4 4 4 4"


@pytest.mark.parametrize("rules", ["farkle", "six-dice"])
@pytest.mark.parametrize(
    "finish",
    [
        'finish = "first"',
        'finish = "last-round"',
        'finish = "exact", overshoot = "loses-turn"',
        'finish = "rounds", rounds = 1',
    ],
)
def test_it_wins_with_no_bank_whatever_the_totals_and_the_finish(rules, finish):
    game = play(f"{SIX}; set ending = {{ {finish} }}; correct 1 100; correct 2 9000; {FOURS}", rules)
    assert (game.winner, totals(game), turns(game), ranking(game)) == (0, [100, 9000], [[], []], [0, 1])
    assert won_with(game) == result(game)["won_with"] == "six alike"
    assert [(feats.wins, feats.best_turn) for feats in feats_of(game)] == [(1, 0), (0, 0)]


@pytest.mark.parametrize(
    ("script", "wins"),
    [
        (f"{SIX}; roll 4 4 4 4 4 4", False),
        (f"{SIX}; roll 4 4 4 4 4 4; hold 4 4 4", False),
        (f"{SIX}; roll 4 4 4 2 3 6; hold 4 4 4; roll 4 4 4; hold 4 4 4", False),
        (f"{SIX}; hold 4 4 4 4 4 4", True),
        (f"{SIX}; hold 1 2 3 4 5 6; {FOURS}", True),
        (f"{SIX}; {'hold 1;' * 6}", False),
        (f"{SIX}; {'hold 1;' * 6} together 5", False),
        (f"{SIX}; {'hold 1;' * 6} together 6", True),
        (f"{SIX}; hold 4 4 4; together 1 with 4 4 4", True),
        (f"{SIX_ONES}; {FOURS}", False),
        (f"{SIX_ONES}; hold 1 1 1 1 1 1", True),
        (f"{FIVE}; {FOURS}", True),
        (f"{SIX}; {FOURS}; undo", False),
    ],
)
def test_only_enough_of_the_right_face_from_one_throw_win(script, wins):
    assert play(script, "farkle").over == wins


@pytest.mark.parametrize("script", ["roll 2 2 2 2 2; hold 2 2 2 2 2", "hold 2 2 2; together 1 with 2 2"])
def test_dice_that_do_not_all_score_still_win(script):
    assert play(f"{FIVE}; {script}", "five-dice").won_at_once


def test_a_throw_that_wins_is_no_zonk_and_its_winning_hold_comes_first():
    rules = house("scoring.twos = []\nending.instant_win.alike = 4")
    assert legal_holds((2, 2, 2, 2, 3, 4), rules) == (Keep((2, 2, 2, 2), 0),)
    assert legal_holds((2, 2, 2, 2, 1, 4), rules) == (Keep((2, 2, 2, 2), 0), Keep((1,), 100))


def test_a_bank_cannot_count_the_dice_as_a_throw_that_would_have_won():
    assert refusal(f"{SIX}; {'hold 1;' * 6} bank 3000", "farkle").endswith("2,100, not 3,000")


def test_it_ends_a_last_round_and_beats_the_finisher():
    game = play(f"{SIX}; correct 1 9900; hold 1; bank; {FOURS}", "farkle", players=3)
    assert (game.winner, totals(game), ranking(game)) == (1, [10_000, 0, 0], [1, 0, 2])


@pytest.mark.parametrize("correction", ["reopen 1 0", "reopen 2 9950"])
def test_no_correction_takes_it_away(correction):
    game = play(f"{SIX}; correct 1 600; {FOURS}; {correction}", "farkle")
    assert (game.winner, game.won_at_once) == (0, True)


def test_it_earns_no_hit():
    assert play(f"{SIX_ONES}; hold 1 1 1 1 1 1").players[0].hits == 0


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("ending.instant_win.alike = 6", "nobody could throw six alike: there are only 5 dice"),
        ("ending.instant_win.face = 1", "ending.instant_win.alike must be at least 2"),
        ("ending.instant_win.alike = 1", "ending.instant_win.alike must be at least 2"),
        ("ending.instant_win = { alike = 5, face = 7 }", "face: must be at most 6"),
    ],
)
def test_one_that_makes_no_sense_is_refused(toml, cause):
    with pytest.raises(BadFile, match=cause):
        house(toml, "five-dice")
