"""Fouls, in and out of turn."""

import pytest

from tests.rules.scripts import hits, play, refusal, totals, turns


@pytest.mark.parametrize("foul", ["spaz", "space"])
def test_a_six_dice_foul_loses_the_turn_with_its_points_under_its_own_mark(foul):
    game = play(f"hold 1 1 1 5; roll 1 2; foul 1 {foul}")
    assert (totals(game), turns(game), game.up, game.turn.begun) == ([0, 0], [[foul], []], 1, False)


@pytest.mark.parametrize("foul", ["real-name", "bad-roll", "dropped", "handling", "cheating"])
def test_a_five_dice_foul_is_a_zonk(foul):
    game = play(f"hold 1; foul 1 {foul}", "five-dice")
    assert (totals(game), turns(game), game.up) == ([0, 0], [["zonk"], []], 1)


@pytest.mark.parametrize(
    ("rules", "foul"),
    [
        ("six-dice", "spaz"),
        ("six-dice", "space"),
        *(("five-dice", f) for f in ("bad-roll", "dropped", "handling")),
    ],
)
def test_most_fouls_can_happen_only_in_turn(rules, foul):
    assert refusal(f"foul 2 {foul}", rules) == "Bob is not up"


@pytest.mark.parametrize("foul", ["real-name", "cheating"])
def test_a_foul_out_of_turn_costs_the_next_turn_and_the_roller_nothing(foul):
    during = play(f"hold 1; foul 2 {foul}", "five-dice", players=3)
    assert (during.up, during.turn.points, turns(during)) == (0, 100, [[], [], []])
    later = play(f"hold 1; foul 2 {foul}; bank", "five-dice", players=3)
    assert (later.up, turns(later)) == (2, [[100], ["zonk"], []])


def test_each_foul_out_of_turn_costs_a_turn_of_its_own():
    game = play("foul 2 cheating; foul 2 real-name; zonk; zonk; zonk", "five-dice")
    assert (turns(game), game.up) == ([["zonk"] * 3, ["zonk"] * 2], 1)


def test_the_dice_go_round_until_someone_has_no_turn_to_forfeit():
    game = play("foul 2 cheating; foul 2 cheating; foul 3 cheating; zonk", "five-dice", players=3)
    assert (turns(game), game.up) == ([["zonk"]] * 3, 0)


def test_a_forfeited_turn_counts_towards_the_sympathy_hit():
    assert hits(play("zonk;" * 8 + "foul 2 cheating; hold 5; bank", "five-dice")) == [0, 1]


def test_a_forfeit_waits_for_a_player_who_is_sitting_out():
    game = play("foul 2 cheating; sit-out 2; zonk; rejoin 2; zonk", "five-dice")
    assert (turns(game), game.up) == ([["zonk"] * 2, ["zonk"]], 0)


def test_an_unknown_foul_is_refused_with_those_that_there_are():
    assert refusal("foul 1 cheating") == "six-dice has no foul 'cheating' (it has spaz, space)"
    assert refusal("foul 1 spaz", "farkle") == "farkle has no foul 'spaz' (it has none)"
