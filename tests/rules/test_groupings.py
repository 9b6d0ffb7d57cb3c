"""The ways that real dice could have been thrown, against players who know how they were."""

import random

import pytest

from rules.actions import Hold
from rules.events import after
from rules.game import new_game
from rules.groupings import Split, Way, narrow_down, possible_totals
from rules.referee import judge
from rules.rulefile import load_rules
from rules.scoring import legal_holds
from rules.transcript import write_transcript
from tests.flows.real_dice import split
from tests.rules.scripts import history, house, play, refusal, totals


def taps(faces):
    return ";".join(f"hold {face}" for face in faces.split())


def questions(game, answers=()):
    """Every path through the questions, as the total that it ends on and the dice asked about."""
    asked = narrow_down(game.turn, game.rules, answers)
    if not isinstance(asked, Split):
        return [(asked,)]
    dice = "".join(map(str, asked.dice))
    return [(*path, dice) for answer in (False, True) for path in questions(game, (*answers, answer))]


@pytest.mark.parametrize(
    ("rules", "entered", "paths"),
    [
        ("six-dice", "1 5 1 1", [(350, "111"), (1050, "111")]),
        ("five-dice", "1 1 5", [(250,)]),
        ("six-dice", "1 1 1 1", [(400, "111"), (1100, "111")]),
        ("six-dice", "1 222 1 1", [(500, "111"), (1200, "111")]),
        ("five-dice", "222 1 1 1", [(500,)]),
        ("five-dice", "1 1 1 5 5 5", [(450, "111"), (1150, "111")]),
        ("farkle", "222 333", [(500, "222333"), (2500, "222333")]),
        ("farkle", "1 1 1 5 5 5", [(450, "555"), (800, "111555", "555"), (2500, "111555", "555")]),
        ("farkle", "112233 1 1", [(1700,)]),
    ],
)
def test_only_what_changes_the_total_is_asked(rules, entered, paths):
    assert questions(play(taps(entered), rules)) == paths


def test_where_different_sets_are_worth_the_same_two_totals_still_take_one_question():
    rules = house("[scoring]\nones = [100, 300]\nfives = [50, 200]\nsixes = [100]")
    game = new_game(rules, "AB")
    game = after(game, judge(game, Hold((1,)), Hold((1, 5)), Hold((6,))))
    assert [path[0] for path in questions(game)] == [350, 450]


@pytest.mark.parametrize(
    "rules",
    [*map(load_rules, ("six-dice", "five-dice", "farkle")), house("scoring.ones = [100, 300, 1000, 2000]")],
    ids=lambda rules: rules.name,
)
def test_true_answers_give_the_true_total_whatever_the_order_of_entry(rules):
    chance, asked_in_all = random.Random(1), 0
    for _ in range(300):
        game, truth, laps = new_game(rules, "AB"), 0, [[]]
        for _ in range(chance.randint(1, 4)):
            if holds := legal_holds(chance.choices((1, 1, 1, 5, 5, 2, 3), k=game.dice_left), rules):
                hold = chance.choice(holds[:2])
                entries = []
                for part in split(hold.dice, rules.scoring):
                    entries += [(face,) for face in part.dice] if set(part.dice) <= {1, 5} else [part.dice]
                chance.shuffle(entries)
                game, truth = after(game, judge(game, *map(Hold, entries))), truth + hold.points
                laps[-1].append(hold.dice)
                laps += [[]] * game.turn.in_limbo
        if sum(map(bool, laps)) > 1:  # a player would know which lap is meant, and this one does not
            assert truth in possible_totals(game.turn, rules)
            continue
        answers = []
        while isinstance(asked := narrow_down(game.turn, rules, answers), Split):
            answers.append(Way(tuple(laps[0]), 0).times_thrown(asked.dice) > asked.known)
        assert asked == truth
        assert len(answers) == 1 or len(possible_totals(game.turn, rules)) != 2
        asked_in_all += len(answers)
    assert asked_in_all > 20


def test_a_transcript_says_how_the_dice_were_thrown_and_one_undo_takes_it_back():
    script = taps("1 5 1 1") + ";bank 1,050"
    assert totals(play(script)) == [1050, 0]
    assert write_transcript(history(script)).endswith("hold 1\nbank 1050\n")
    assert play(script + ";undo").turn == play(taps("1 5 1 1")).turn


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ("bank", "150 more to get in"),
        ("bank 350", "150 more to get in"),
        ("bank 900", "These dice make 350 or 1,050, not 900"),
    ],
)
def test_a_bank_is_judged_on_the_points_that_it_names(last, reason):
    assert refusal(f"{taps('1 5 1 1')};{last}") == reason


def test_dice_held_before_a_throw_that_was_seen_may_still_be_a_set():
    assert totals(play(taps("1 1 1") + ";roll 1 2 3;hold 1;bank 1100")) == [1100, 0]


def test_a_set_can_take_in_dice_that_were_entered_already():
    script = taps("5 1") + ";together 2 with 2 3 4 6"
    assert (play(script).turn.points, play(script).turn.in_limbo) == (1500, True)
    assert "together 2 with 2 3 4 6" in write_transcript(history(script))
    assert refusal("hold 1;together 1 with 2 3") == "1 2 3 is no scoring hold"
    assert refusal(f"{script};together 1 with 1") == "0 dice left, not 1"
