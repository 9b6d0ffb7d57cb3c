"""The three ways to win."""

import pytest

from rules.ending import ranking, total_to_beat
from tests.rules.scripts import hits, play, refusal, totals

BANK_300 = "hold 1 1 5 5; bank"
NO_HITS = "set hits.enabled = false"


def last_round(bob, cat, script):
    """Ann has just banked to 10,200."""
    totals = f"correct 1 9900; correct 2 {bob}; correct 3 {cat}"
    return play(f"{NO_HITS}; {totals}; {BANK_300}; {script}", players=3)


@pytest.mark.parametrize(("total", "finisher"), [(9950, None), (10_000, 0)])
def test_banking_to_10000_starts_the_last_round(total, finisher):
    game = play(f"correct 1 {total - 300}; {BANK_300}")
    assert (game.finisher, game.over) == (finisher, False)


def test_each_other_player_has_one_last_turn():
    assert not last_round(500, 500, "zonk").over
    assert last_round(500, 500, "zonk; foul 3 space").winner == 0


def test_those_who_played_before_the_finisher_get_a_last_turn_too():
    game = play(f"{NO_HITS}; correct 2 9900; zonk; {BANK_300}; zonk", players=3)
    assert (game.up, game.over) == (0, False)


def test_topping_the_finisher_wins_and_earns_them_no_reply():
    assert total_to_beat(last_round(9950, 500, BANK_300)) == 10_250
    assert last_round(9950, 500, f"{BANK_300}; zonk").winner == 1


@pytest.mark.parametrize(("bob", "cat", "winner"), [(9900, 9900, 0), (9950, 9950, 1), (9900, 9950, 2)])
def test_a_tie_goes_to_whoever_got_there_first(bob, cat, winner):
    assert last_round(bob, cat, f"{BANK_300}; {BANK_300}").winner == winner


def test_getting_there_first_is_not_being_listed_first():
    game = play(f"{NO_HITS}; correct 1 9900; correct 2 9900; zonk; {BANK_300}; {BANK_300}")
    assert (totals(game), game.winner, ranking(game)) == ([10_200, 10_200], 1, [1, 0])


@pytest.mark.parametrize(
    ("before", "hold", "winner", "paid"),
    [
        (9950, "5", 0, 1),
        (9950, "1", None, 1),
        (12_950, "5", None, 1),
        (12_950, "1", 0, 1),
        (13_000, "5", 0, 0),
    ],
)
def test_five_dice_is_won_at_once_on_exactly_10000_or_over_13000(before, hold, winner, paid):
    game = play(f"correct 1 {before}; hold {hold}; bank", "five-dice")
    assert (game.winner, hits(game)) == (winner, [paid, 0])


def test_an_exact_finish_beats_a_higher_total():
    assert ranking(play("correct 2 12000; correct 1 9950; hold 5; bank", "five-dice")) == [0, 1]


def test_a_house_can_end_at_the_first_to_the_target():
    assert play('set ending = { finish = "first", target = 500 }; hold 5 5 5 1; bank').winner == 0


@pytest.mark.parametrize("line", ["hold 1", "zonk", "foul 2 cheating", "correct 2 50", "sit-out 2"])
def test_nothing_is_played_after_the_win(line):
    assert refusal(f"correct 1 9950; hold 5; bank; hit 1; {line}", "five-dice") == "The game is over"


def test_a_bank_past_the_highest_total_is_refused():
    rich = "set scoring.ones = [100000]; hold 1 1 1 1 1 1; hold 1 1 1"
    assert refusal(f"{rich}; bank", "farkle") is None
    assert refusal(f"{rich}; hold 1; bank", "farkle") == "A total stops at 999,999"
