"""A game of so many rounds, with no target."""

import pytest

from rules.ending import ranking, total_to_beat
from rules.scoresheet import result
from rules.userfile import BadFile
from tests.rules.scripts import hits, house, play, refusal, totals, turns

BANK_500, BANK_600 = "hold 5 5 5; bank", "hold 6 6 6; bank"


def rounds(count, script, players=2, then=play):
    heading = f"""
        set ending = {{ finish = "rounds", rounds = {count} }}
        set fouls = [{{ name = "late", any_time = true }}]
    """
    return then(f"{heading}; {script}", "farkle", players)


def test_the_highest_total_after_the_last_round_wins():
    script = f"{BANK_500}; zonk; zonk"
    game = rounds(2, script)
    assert (game.over, game.round, game.rounds, game.target, total_to_beat(game)) == (False, 2, 2, None, 500)
    assert (result(game)["round"], result(game)["rounds"]) == (2, 2)
    assert rounds(2, f"{script}; {BANK_600}").winner == 1
    assert rounds(2, f"{script}; {BANK_600}; undo").round == 2


def test_there_is_no_target():
    game = rounds(3, f"correct 2 20000; correct 1 9900; {BANK_500}; zonk")
    assert (game.over, game.finisher, totals(game)) == (False, None, [10_400, 20_000])


@pytest.mark.parametrize(
    ("script", "order"),
    [
        (f"{BANK_500}; {BANK_500}; zonk; zonk", [0, 1]),
        (f"zonk; {BANK_500}; {BANK_500}; zonk", [1, 0]),
        (f"{BANK_500}; {BANK_600}; hold 1; bank; zonk", [1, 0]),
        (f"{BANK_500}; {BANK_600}; correct 1 600; zonk; zonk", [1, 0]),
        (f"{BANK_500}; {BANK_500}; correct 1 500; zonk; zonk", [0, 1]),
        ("zonk; zonk; zonk; zonk", [0, 1]),
    ],
)
def test_a_tie_goes_to_whoever_got_there_first(script, order):
    game = rounds(2, script)
    assert (game.winner, ranking(game)) == (order[0], order)


@pytest.mark.parametrize(
    ("script", "played"),
    [
        ("zonk; player Cat", [2, 2, 2]),
        ("zonk; zonk; player Cat", [2, 2, 1]),
        ("zonk; zonk; zonk; player Cat", [2, 2, 1]),
        ("zonk; player Cat; follow 3 1", [2, 2, 1]),
        ("player Cat; follow 3 1", [2, 2, 2]),
        ("sit-out 2; zonk; rejoin 2", [2, 1]),
        ("sit-out 1", [0, 2]),
        ("zonk; zonk; sit-out 2", [2, 1]),
        ("foul 2 late", [2, 2]),
        ("foul 2 late; foul 2 late; foul 2 late", [2, 2]),
        ("foul 1 late; foul 1 late", [2, 2]),
    ],
)
def test_everyone_at_the_table_gets_one_turn_in_each_round_that_is_left(script, played):
    while not (game := rounds(2, script)).over:
        script += "; zonk"
    assert list(map(len, turns(game))) == played


def test_the_game_ends_when_its_last_player_sits_out_and_a_leaver_can_win():
    assert rounds(1, f"{BANK_500}; sit-out 1; zonk; sit-out 3", players=3).winner == 0


@pytest.mark.parametrize(
    ("script", "allowed"),
    [
        ("follow 2 3", True),
        ("zonk; follow 1 2", False),
        ("follow 1 3", False),
        ("zonk; follow 3 1", True),
        ("zonk; zonk; zonk; zonk; follow 3 1", False),
    ],
)
def test_a_change_of_seats_gives_no_extra_turn_and_takes_none_from_others(script, allowed):
    assert rounds(2, script, 3, refusal) == (None if allowed else "That would add or skip a turn")


def test_a_correction_after_the_end_finds_the_winner_again_and_adds_no_round():
    game = rounds(1, f"{BANK_500}; {BANK_600}; reopen 2 400")
    assert (game.winner, game.round) == (0, 1)


def test_hits_follow_the_totals_and_can_be_settled_after_the_end():
    script = 'set ending = { finish = "rounds", rounds = 1 }; zonk; correct 2 4900; hold 1 1 5 5; bank'
    assert (play(script).winner, hits(play(script))) == (1, [1, 2])
    assert play(f"{script}; hit 1; hit 2; pass 2").owing == []


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('ending.finish = "rounds"', "needs ending.rounds"),
        ("ending.rounds = 10", 'needs finish = "rounds"'),
        ('ending = { finish = "rounds", rounds = 101 }', "must be at most 100"),
        ('ending = { finish = "rounds", rounds = 5, overshoot = "loses-turn" }', 'needs finish = "exact"'),
    ],
)
def test_half_a_rule_is_refused(toml, cause):
    with pytest.raises(BadFile, match=cause):
        house(toml)
