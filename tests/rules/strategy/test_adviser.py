"""Advice by the chance of winning, against the exact solution and against plain sense."""

import pickle
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.game import new_game
from rules.record import replace
from rules.strategy.advice import Character, play_of
from rules.strategy.adviser import Adviser
from tests.rules.scripts import house, play
from tests.rules.strategy.duel import Duel
from tests.rules.strategy.tables import ForPoints, InCharacter, play_out, playing, without_hits

adviser_for = cache(Adviser)
SHORT = {
    "six-dice": "ending.target = 2000",
    "five-dice": "ending = { target = 2000, over = 2800 }",
}


def advice(script, rules="six-dice"):
    game = play(script, rules) if isinstance(rules, str) else replace(play(script, "five-dice"), rules=rules)
    return adviser_for(game.rules).advise(game)


def best(script, rules="six-dice"):
    play = advice(script, rules).best
    return play.hold, play.bank


def chances(script, rules="six-dice"):
    game = play(script, rules)
    return adviser_for(game.rules).win_chances(game)


@pytest.mark.parametrize("name", [pytest.param("six-dice", marks=pytest.mark.slow), "five-dice"])
@pytest.mark.slow
def test_it_gives_little_away_to_exact_play_where_playing_for_points_gives_much(name):
    rules = without_hits(house(SHORT[name], name))
    duel, adviser, for_points = Duel(rules), adviser_for(rules), ForPoints(rules)
    positions = [game for seed in range(6) for game in play_out(rules, [for_points] * 2, seed)[:-1]]
    ours, theirs, errors = [], [], []
    for game in positions:
        exact, play = duel.plays(game), adviser.advise(game).best
        ours.append(max(exact.values()) - exact[play.hold, play.bank])
        theirs.append(max(exact.values()) - exact[for_points(game)])
        errors.append(abs(play.win_chance - exact[play.hold, play.bank]))
    assert sum(ours) / len(ours) < 0.0015
    assert sum(ours) < sum(theirs) / 4
    assert sum(errors) / len(errors) < 0.02


@pytest.mark.parametrize(("name", "first"), [("six-dice", 0.5317), ("five-dice", 0.5233)])
def test_the_first_player_s_edge_is_that_of_exact_play(name, first):
    assert chances("", name)[0] == pytest.approx(first, abs=0.001)


def test_it_leaves_a_scoring_die_when_more_dice_are_worth_more():
    assert best("correct 1 500; roll 1 5 2 3 3 4") == ((1,), False)


def test_it_never_offers_a_bank_that_would_be_refused():
    assert not any(play.bank for play in advice("roll 1 1 5 5 2 3").plays)
    assert advice("correct 1 500; roll 1 1 5 5 2 3").play((1, 1, 5, 5), bank=True)


def test_it_holds_less_to_land_on_the_target():
    play = advice("correct 1 9900; roll 1 5 5 2 3", "five-dice").best
    assert (play.points, play.bank, play.win_chance) == (100, True, 1)


def test_it_throws_on_to_pass_a_leader_however_long_the_odds():
    script = "correct 1 9950; correct 2 8000; hold 5 5 1 1; bank; hit 1; hit 1; hit 2; roll 1 1 1 5 5 2"
    assert not best(script)[1]
    assert best(script.replace("8000", "9500")) == ((1, 1, 1, 5, 5), True)


def test_it_gambles_when_far_behind_and_not_when_ahead():
    throw = "roll 4 4 4 5 2 3"
    assert best(f"correct 1 7000; correct 2 2000; {throw}")[1]
    assert not best(f"correct 1 7000; correct 2 9900; {throw}")[1]


def test_a_penalty_that_is_due_makes_it_bank_sooner():
    rules = house('penalty = { zonks = 1, points = "all" }', "five-dice")
    assert best("correct 1 3000; roll 1 2 3 3 6", "five-dice") == ((1,), False)
    assert best("correct 1 3000; roll 1 2 3 3 6", rules) == ((1,), True)


def test_it_knows_that_an_overshoot_loses_the_turn():
    rules = house('ending.overshoot = "loses-turn"', "five-dice")
    assert advice("correct 1 9700; roll 1 1 1 2 3", rules).best.points <= 300


def test_with_real_dice_it_says_only_whether_to_bank():
    assert best("hold 1", "five-dice") == ((), False)
    assert best("hold 1 1 1", "five-dice") == ((), True)


def test_whoever_sits_out_has_no_chance_and_a_lost_go_costs_some():
    assert chances("player Cy; sit-out 2")[1] == 0
    assert chances("foul 2 cheating", "five-dice")[1] < chances("", "five-dice")[1] - 0.03


@settings(max_examples=25, deadline=None)
@given(st.sampled_from(["six-dice", "five-dice"]), st.integers(2, 6), st.randoms(use_true_random=False))
def test_chances_add_up_and_follow_the_totals(name, players, random):
    game = new_game(play("", name).rules, "ABCDEF"[:players])
    totals = [50 * random.randrange(10, 150) for _ in game.players]
    game = replace(
        game, players=tuple(replace(each, total=t) for each, t in zip(game.players, totals, strict=True))
    )
    adviser = adviser_for(game.rules)
    before = adviser.win_chances(game)
    richer = replace(game, players=(replace(game.player, total=totals[0] + 500), *game.players[1:]))
    assert sum(before) == pytest.approx(1)
    assert adviser.win_chances(richer)[0] > before[0] >= 0


@pytest.mark.parametrize(
    "changes",
    [
        "scoring.fives = [1, 0, 501]\nending = { target = 2003, over = 2500 }",
        "ending = { target = 100000, over = 100000 }",
        'ending = { finish = "first", target = 1 }',
        'ending = { overshoot = "loses-turn", target = 1000 }',
        "banking.opening = 1500\nending = { target = 2000, over = 2000 }",
        'penalty = { zonks = 2, points = "all" }\nending = { target = 2000, over = 2500 }',
        "penalty = { zonks = 100, points = 75 }\nending = { target = 2000, over = 2500 }",
        "dice = 1\nbanking.must_roll_limbo = false\nscoring.straights = {}\nending = {target=500, over=500}",
        "scoring = {twos=[50], threes=[50], fours=[50], sixes=[50]}\nbanking.must_roll_limbo = false",
    ],
    ids=lambda changes: changes.split("\n")[0],
)
@pytest.mark.slow
def test_every_character_plays_legally_to_the_end_in_any_house(changes):
    rules = without_hits(house(changes, "five-dice"))
    adviser = Adviser(rules)
    game = new_game(rules, "ABC")
    if rules.ending.target > 10_000:
        game = replace(game, players=tuple(replace(each, total=97_000) for each in game.players))
    players = [InCharacter(character, adviser) for character in Character]
    for moves, position in enumerate(playing(game, players, seed=1)):
        assert sum(adviser.win_chances(position)) == pytest.approx(1)
        assert moves < 1_000


def test_the_characters_differ():
    def banks(script):
        return [play_of(character, advice(script, "five-dice")).bank for character in Character]

    assert list(Character) == ["cautious", "reckless", "best"]
    assert banks("roll 1 5 2 3 3") == [True, False, False]
    assert banks("roll 3 3 3 2 4") == [True, False, True]
    assert banks("roll 5 5 5 2 3") == [True, True, True]
    assert banks("correct 1 9900; correct 2 9900; roll 1 2 3 3 6") == [True, True, True]


def test_it_can_be_handed_between_processes():
    game = play("roll 1 1 1 5 2 3")
    adviser = adviser_for(game.rules)
    assert pickle.loads(pickle.dumps(adviser)).advise(game) == adviser.advise(game)


def position(script, toml, extends="farkle", players=2):
    return replace(play(script, extends, players), rules=house(toml, extends))


TWO_ROUNDS = 'ending = { finish = "rounds", rounds = 2 }'


def test_it_banks_too_few_dice_where_that_lands_on_the_target():
    exact = 'ending = { finish = "exact", overshoot = "loses-turn", target = 2000 }'
    game = position("correct 1 1900; roll 1 2 3 3 4 6", exact, "six-dice")
    adviser = adviser_for(game.rules)
    assert (adviser.advise(game).best.bank, adviser.advise(game).best.win_chance) == (True, 1)
    assert adviser.win_chances(game)[0] > 0.95


@pytest.mark.parametrize(("lead", "banks"), [(1000, True), (1100, False), (1500, False)])
def test_in_the_last_turn_of_all_it_banks_just_when_that_wins(lead, banks):
    game = position(f"correct 1 {lead}; correct 2 500; zonk; zonk; zonk; roll 6 6 6 2 3 4", TWO_ROUNDS)
    play = adviser_for(game.rules).advise(game).best
    assert (play.bank, play.win_chance == 1) == (banks, banks)


def test_with_no_turn_left_a_trailing_player_has_no_chance():
    game = position("correct 2 500; zonk; zonk; zonk", TWO_ROUNDS, players=2)
    assert adviser_for(game.rules).win_chances(game) == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("toml", "extends", "players"),
    [
        ('ending = { finish = "rounds", rounds = 3 }', "farkle", 3),
        ("ending = { target = 2000, over = 2500, instant_win = { alike = 4, face = 1 } }", "five-dice", 2),
    ],
    ids=["rounds", "instant-win"],
)
def test_chances_come_true_as_often_as_they_say(toml, extends, players):
    rules = without_hits(house(toml, extends))
    adviser, said = adviser_for(rules), []
    for seed in range(150):
        *games, end = play_out(rules, [InCharacter(Character.BEST, adviser)] * players, seed)
        for game in (game for game in games if game.turn.throws == 1):
            said += [(chance, n == end.winner) for n, chance in enumerate(adviser.win_chances(game))]
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 1)):
        band = [chance - won for chance, won in said if low < chance <= high]
        assert abs(sum(band) / len(band)) < 0.06


def test_it_takes_an_instant_win():
    game = position("roll 4 4 4 4 4 4", "ending = { target = 2000, instant_win = { alike = 6 } }")
    adviser = adviser_for(game.rules)
    for character in Character:
        play = play_of(character, adviser.advise(game))
        assert (play.hold, play.wins, adviser.win_chances_with(game, play)) == ((4,) * 6, True, [1, 0])


@pytest.mark.parametrize(
    "toml", ["ending = { target = 2000, instant_win = { alike = 3 } }", f"penalty.points = 500\n{TWO_ROUNDS}"]
)
def test_where_it_cannot_work_out_the_chances_it_gives_none_and_still_plays(toml):
    rules = house(toml, "farkle")
    adviser = adviser_for(rules)
    first, *_, end = play_out(rules, [InCharacter(character, adviser) for character in Character], seed=1)
    assert (adviser.win_chances(first), bool(adviser.why_no_chances), end.over) == (None, True, True)
