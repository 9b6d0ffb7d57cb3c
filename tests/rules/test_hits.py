"""Who earns a hit, and how it is settled."""

import pytest

from rules.hits import why
from tests.rules.scripts import hits, play, refusal, totals

BANK_300 = "hold 1 1 5 5; bank"
BANK_1200 = "hold 1 1 1 1 1; bank"


def reasons(game, player=0):
    return [why(earned) for earned in game.players[player].owed_for]


def test_getting_in_pays_once():
    assert hits(play(f"hold 5 5 5 1; bank; hit 1; zonk; {BANK_300}")) == [1, 0]


def test_five_dice_pays_nothing_for_getting_in():
    assert hits(play("hold 5 5 5 1; bank", "five-dice")) == [0, 0]


def test_awards_add_up():
    game = play("hold 1 2 3 4 5 6; hold 5; bank")
    assert (totals(game), hits(game), reasons(game)) == ([1550, 0], [2, 0], ["getting in", "1,000"])


@pytest.mark.parametrize(
    ("script", "markers"),
    [
        (f"correct 1 650; {BANK_300}", []),
        (f"correct 1 700; {BANK_300}", ["1,000"]),
        (f"correct 1 1000; {BANK_300}", []),
        (f"correct 1 900; {BANK_1200}", ["1,000", "2,000"]),
    ],
)
def test_each_thousand_reached_or_passed_pays_one(script, markers):
    game = play(script)
    assert (reasons(game), hits(game)) == (markers, [len(markers), 0])


def test_points_at_risk_pay_nothing():
    assert hits(play("correct 1 3000; hold 1 1 1 1 1; zonk")) == [0, 0]


@pytest.mark.parametrize("rules", ["six-dice", "five-dice"])
@pytest.mark.parametrize(("total", "paid"), [(4200, 2), (4250, 0), (5150, 2), (6900, 2), (6950, 0)])
def test_only_landing_on_a_magic_number_pays_two(rules, total, paid):
    easy = "set banking.dice_held = 1; set hits.halfway.count = 0"
    assert hits(play(f"{easy}; correct 1 {total - 100}; hold 1; bank", rules)) == [paid, 0]


def test_a_house_can_share_a_magic_number_round():
    shared = 'set hits.magic = { count = 1, to = "everyone" }'
    assert hits(play(f"{shared}; correct 1 4100; hold 1; bank", "five-dice", players=3)) == [1, 1, 1]


def test_a_house_can_give_a_hit_to_the_others():
    assert hits(play('set hits.entering.to = "others"; hold 5 5 5 1; bank', players=3)) == [0, 1, 1]


def test_from_3900_to_5150_pays_five_and_one_for_everyone_else():
    game = play("correct 1 3900; hold 6 6 6 5 5 5; hold 1 5; bank", players=3)
    assert hits(game) == [5, 1, 1]
    assert reasons(game) == ["4,000", "5,000", "magic 5,150", "halfway"]


def test_halfway_pays_at_exactly_5000_and_once_a_game():
    first = f"correct 1 4700; correct 2 4700; {BANK_300}"
    assert hits(play(first)) == [2, 1]
    assert hits(play(f"{first}; hit 1; hit 1; hit 2; {BANK_300}")) == [2, 2]


def test_five_dice_has_no_halfway():
    assert hits(play("correct 1 4950; hold 1; bank", "five-dice")) == [1, 0]


def ann_alone(*turns, rules="six-dice"):
    return play("sit-out 2; " + "; ".join(turns), rules)


def test_three_zonks_in_a_row_pay_one_and_the_count_restarts():
    assert hits(ann_alone("zonk", "zonk")) == [0, 0]
    assert reasons(ann_alone("zonk", "zonk", "zonk")) == ["3 Zonks"]
    assert hits(ann_alone("zonk", "zonk", "zonk", "hit 1", "zonk", "zonk")) == [1, 0]
    assert hits(ann_alone("zonk", "zonk", "zonk", "hit 1", "zonk", "zonk", "zonk")) == [2, 0]


def test_a_bank_breaks_a_run_of_zonks():
    assert hits(ann_alone("correct 1 500", "zonk", "zonk", BANK_300, "zonk", "zonk")) == [0, 0]


@pytest.mark.parametrize("foul", ["spaz", "space"])
def test_a_spaz_or_a_space_neither_lengthens_nor_breaks_a_run(foul):
    assert hits(ann_alone("zonk", "zonk", f"foul 1 {foul}")) == [0, 0]
    assert hits(ann_alone("zonk", "zonk", f"foul 1 {foul}", "zonk")) == [1, 0]


def test_every_fifth_zonk_pays_in_five_dice_in_a_row_or_not():
    four = ["zonk", "zonk", "hold 5; bank", "foul 1 dropped", "zonk"]
    assert hits(ann_alone(*four, rules="five-dice")) == [0, 0]
    assert hits(ann_alone(*four, "zonk", "hit 1", *four, rules="five-dice")) == [1, 0]
    assert hits(ann_alone(*four, "zonk", "hit 1", *four, "zonk", rules="five-dice")) == [2, 0]


@pytest.mark.parametrize("line", ["roll 1 1 1 1 1 1", "hold 1", "zonk", "foul 2 space"])
def test_a_hit_is_settled_before_the_next_turn(line):
    assert refusal(f"hold 5 5 5 1; bank; {line}") == "Ann has a hit to settle"
    assert refusal(f"hold 5 5 5 1; bank; hit 1; {line}") is None


def test_passing_on_a_hit_costs_nothing():
    assert play("hold 5 5 5 1; bank; pass 1") == play("hold 5 5 5 1; bank; hit 1")


def test_nobody_settles_what_they_do_not_owe():
    assert refusal("hold 5 5 5 1; bank; hit 2") == "Bob owes nothing"


def test_hits_can_be_settled_once_the_game_is_won():
    game = play("correct 1 9950; hold 5; bank; hit 1", "five-dice")
    assert (game.winner, game.players[0].hits, game.owing) == (0, 1, [])


def test_a_house_names_its_hits():
    assert refusal('set hits.name = "sip"; hold 5 5 5 1; bank; zonk') == "Ann has a sip to settle"
    named = play('set hits = { name = "glass", plural = "glasses" }').rules.hits
    assert (named.noun(1), named.noun(2), play("").rules.hits.noun(2)) == ("glass", "glasses", "hits")


def test_hits_can_be_turned_off():
    assert hits(play("hold 1 1 1 1; bank", "farkle")) == [0, 0]
    assert hits(play(f"set hits.enabled = false; {BANK_1200}")) == [0, 0]
