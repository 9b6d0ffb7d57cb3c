"""With an exact target that may not be passed, every total that a bank can reach can still win."""

from functools import cache
from itertools import combinations_with_replacement
from unittest import mock

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dead_ends
from rules.actions import Bank, Hold, Roll
from rules.ending import overshoots
from rules.events import Banked, after
from rules.game import Game, Player
from rules.record import replace
from rules.referee import judge
from rules.refusals import Refusal
from rules.ruleset import RuleSet
from rules.scoring import FACES, legal_holds
from rules.userfile import BadFile
from tests.rules.scripts import house, play, refusal, totals, turns

EXACT = 'ending = { finish = "exact", overshoot = "loses-turn" }'
SET_EXACT = f"set {EXACT}; set hits.enabled = false"
ONE_DIE = f"dice = 1\nscoring = {{ ones = [300], fives = [500] }}\n{EXACT[:-1]}, target = %d }}\n"


@pytest.mark.parametrize(
    "script",
    [
        "correct 1 9900; hold 1",
        "set banking.minimum = 350; correct 1 9950; roll 5 2 3 3 4 6; hold 5",
        "set ending.target = 400; hold 1 1; hold 1 1",
    ],
)
def test_a_bank_that_lands_on_the_target_is_never_too_small(script):
    assert play(f"{SET_EXACT}; {script}; bank").winner == 0


@pytest.mark.parametrize(
    ("script", "why"),
    [
        (f"{SET_EXACT}; correct 1 9900; hold 5", "Hold 3 more dice"),
        (f"{SET_EXACT}; correct 1 8500; hold 1 2 3 4 5 6", "Limbo! Throw them all"),
        ('set ending = { finish = "exact", over = 13000 }; correct 1 9900; hold 1', "Hold 3 more dice"),
    ],
)
def test_no_other_bank_is_let_off(script, why):
    assert refusal(f"{script}; bank") == why


def test_a_bank_to_a_total_that_could_not_finish_is_an_overshoot():
    heading = f"{SET_EXACT}; set scoring.fives = [150, 0, 500]; correct 1 9800"
    game = play(f"{heading}; hold 5; bank", "five-dice")
    assert (totals(game), turns(game)) == ([9800, 0], [["overshoot"], []])
    assert refusal(f"{heading}; correct 2 9950", "five-dice") == "No way to win from 9,950"


def test_a_penalty_leads_back_from_any_total():
    heading = f"{SET_EXACT}; set scoring.fives = [150, 0, 500]; set penalty.points = 500; correct 1 9800"
    assert totals(play(f"{heading}; hold 5; bank", "five-dice")) == [9950, 0]


def test_a_target_that_cannot_be_reached_is_refused():
    with pytest.raises(BadFile, match="nobody could win: no banks add up to exactly 700"):
        house(ONE_DIE % 700, None)
    assert house(ONE_DIE % 800, None).ending.target == 800
    assert house(ONE_DIE % 700 + "penalty.points = 100", None).ending.target == 700


def test_a_stored_game_with_such_a_target_goes_on_as_it_did():
    rules = house(ONE_DIE % 800, None)
    rules = replace(rules, ending=replace(rules.ending, target=700))
    assert [overshoots(total, rules) for total in (300, 600, 800)] == [False, False, True]


@st.composite
def small_houses(draw):
    dice = draw(st.integers(1, 3))
    points = st.sampled_from([0, 0, 200, 300, 500, 700])
    keys = {
        "name": "small",
        "dice": dice,
        "scoring": {
            "ones": [draw(points), draw(points), draw(points)],
            "fives": [draw(points), 0, draw(points)],
            "straights": {"12": draw(points)},
            "nothing": draw(st.sampled_from([0, 0, 0, 400])),
        },
        "banking": {
            "opening": draw(points),
            "minimum": draw(points),
            "dice_held": draw(st.integers(1, dice)),
            "dice_held_after_limbo": draw(st.integers(1, dice)),
            **{
                rule: draw(st.booleans())
                for rule in ("must_hold_all", "must_hold_scoring", "must_roll_limbo")
            },
        },
        "ending": {"finish": "exact", "overshoot": "loses-turn", "target": 100 * draw(st.integers(1, 16))},
    }
    return msgspec.convert(keys, RuleSet)


def banks_from(total, rules):
    """Every total that the referee lets one turn bank to, found by trying every throw and hold."""
    start = Game(rules, (Player("Ann", total), Player("Bob")), (0, 1))
    open_games, seen, banked = [start], set(), set()
    while open_games:
        game = open_games.pop()
        if not isinstance(ruling := judge(game, Bank()), Refusal):
            banked |= {event.total for event in ruling if isinstance(event, Banked)}
        for throw in combinations_with_replacement(FACES, game.dice_left):
            for hold in legal_holds(throw, rules):
                stage = game.turn.points + hold.points, game.dice_left - len(hold.dice)
                stage += (game.turn.in_limbo or game.turn.after_limbo,)
                if stage not in seen and total + stage[0] <= rules.ending.target:
                    seen.add(stage)
                    open_games.append(after(game, judge(game, Roll(throw), Hold(hold.dice))))
    return banked


@settings(max_examples=60)
@given(small_houses())
def test_the_dead_ends_are_just_those_that_a_search_of_every_play_finds(rules):
    target = rules.ending.target

    @cache
    def can_finish(total):
        return total == target or any(map(can_finish, banks_from(total, rules)))

    with mock.patch("rules.ending.is_dead_end", return_value=False):
        dead = [total for total in range(0, target, 100) if not can_finish(total)]
    assert dead_ends.can_be_won(rules) == (0 not in dead)
    if 0 not in dead:
        assert [total for total in range(0, target, 100) if overshoots(total, rules)] == dead
