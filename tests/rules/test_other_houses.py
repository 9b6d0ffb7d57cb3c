"""Penalties, a full house, a throw of nothing, a lost overshoot, and another word for a Zonk."""

import pytest

from rules.explain import explain
from rules.feats import feats_of
from rules.scoresheet import column, result
from rules.scoring import Keep, legal_holds
from rules.userfile import BadFile
from tests.rules.scripts import house, play, refusal, totals, turns

ALONE = "set hits.enabled = false; sit-out 2"
PENALTY = "set penalty = { zonks = 3, points = 1000 }"
WIPE = 'set penalty = { zonks = 2, points = "all" }'
EXACT = 'set ending = { finish = "exact", overshoot = "loses-turn" }; set hits.enabled = false'


@pytest.mark.parametrize(
    ("script", "total"),
    [
        ("zonk; zonk", 2500),
        ("zonk; zonk; zonk", 1500),
        ("zonk;" * 5, 1500),
        ("zonk;" * 6, 500),
        ("zonk;" * 9, 0),
        ("zonk; zonk; hold 1 1 5 5; bank; zonk", 2800),
        ("zonk; foul 1 spaz; zonk", 2500),
        ("zonk; foul 1 spaz; zonk; roll 2 2 3 3 4 6", 1500),
        ("zonk; zonk; zonk; undo", 2500),
    ],
)
def test_every_third_zonk_in_a_row_costs_the_penalty(script, total):
    assert totals(play(f"{PENALTY}; {ALONE}; correct 1 2500; {script}")) == [total, 0]


def test_a_wiped_total_is_on_the_sheet_and_its_player_need_not_get_in_again():
    game = play(f"{WIPE}; {ALONE}; hold 1 1 1 5; bank; zonk; zonk; hold 1 1 5 5; bank")
    assert column(game.players[0]) == ["1,050", "Zonk", "Zonk to 0", "300"]
    assert result(game)["players"][0]["penalties"] == [1050]
    assert feats_of(game)[0].best_turn == 1050


def test_a_penalty_does_not_let_anyone_in():
    assert refusal(f"{PENALTY}; {ALONE}; zonk; zonk; zonk; hold 1 1 5 5; bank") == "200 more to get in"


@pytest.mark.parametrize(
    ("throw", "best"),
    [
        ((2, 2, 3, 3, 3, 4), Keep((2, 2, 3, 3, 3), 1500)),
        ((2, 2, 3, 3, 3, 1), Keep((1, 2, 2, 3, 3, 3), 1600)),
        ((3, 3, 3, 3, 3, 4), Keep((3, 3, 3), 300)),
    ],
)
def test_a_full_house_is_three_alike_and_a_pair_of_another_face(throw, best):
    assert legal_holds(throw, house("scoring.full_house = 1500"))[0] == best


def test_nothing_scores_only_from_all_the_dice_and_is_held_whole():
    rules, nothing = house("scoring.nothing = 500"), (2, 2, 3, 3, 4, 6)
    assert legal_holds(nothing, rules) == (Keep(nothing, 500),)
    assert legal_holds(nothing[:5], rules) == ()
    assert legal_holds((1, *nothing[1:]), rules) == (Keep((1,), 100),)


@pytest.mark.parametrize("throw", ["roll 2 2 3 3 4 6; ", ""])
def test_nothing_is_a_limbo(throw):
    script = f"set scoring.nothing = 500; {throw}hold 2 2 3 3 4 6"
    assert (play(script).turn.points, play(script).turn.in_limbo) == (500, True)
    assert refusal(f"set scoring.nothing = 500; {throw}hold 2 2 3") == "2 2 3 is no scoring hold"
    assert refusal("set scoring.nothing = 500; hold 1 2 3 3 4 6") == "1 2 3 3 4 6 is no scoring hold"


@pytest.mark.parametrize("rules", ["six-dice", "five-dice"])
def test_an_overshoot_loses_the_turn_whatever_over_says_and_is_no_zonk(rules):
    huge = "hold 1 1 1; hold 1; hold 1;" + "hold 1;" * (rules == "six-dice")
    game = play(f"{EXACT}; correct 1 9700; {huge * 3} hold 5; bank", rules)
    assert (totals(game), turns(game), game.up, game.over) == ([9700, 0], [["overshoot"], []], 1, False)
    assert (game.players[0].zonks, game.players[0].zonks_in_a_row) == (0, 0)
    assert play(f"{EXACT}; correct 1 9700; hold 1 1 5 5; bank", rules).winner == 0
    assert refusal(f"{EXACT}; correct 1 10050", rules) == "No total is over 10,000"


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('ending.overshoot = "loses-turn"', 'needs finish = "exact"'),
        ('ending = { finish = "exact", overshoot = "loses-turn", target = 9999 }', "never land on 9,999"),
        ('penalty.points = "everything"', "penalty.points: there is no choice"),
        ('bust = " "', "bust is empty"),
    ],
)
def test_rules_that_make_no_game_are_refused(toml, cause):
    with pytest.raises(BadFile, match=cause):
        house(toml)


def test_the_plain_words_have_every_new_rule_and_never_say_zonk():
    rules = house(
        """
        bust = "Farkle"
        penalty = { zonks = 3, points = 1000 }
        scoring = { full_house = 1500, nothing = 500 }
        ending = { finish = "exact", overshoot = "loses-turn" }
        """,
        "five-dice",
    )
    words = " ".join(sentence for sentences in explain(rules).values() for sentence in sentences)
    for said in (
        "Full house: 1,500",
        "Nothing in 5: 500",
        "3 Farkles in a row cost 1,000",
        "loses the turn",
    ):
        assert said in words
    assert "Zonk" not in words
