from pathlib import Path

from rules.strategy.adviser import Adviser
from rules.strategy.review import milestones, verdict_at
from rules.strategy.wording import chance_of_winning, percent
from rules.transcript import replay_text

ADVISER = Adviser(replay_text("rules five-dice\nplayer A\nplayer B", Path()).game.rules)


def history_of(script):
    return replay_text(f"rules five-dice; player Ann; player Bob; {script}".replace(";", "\n"), Path("test"))


def told(script):
    history = history_of(script)
    decisions = (each for at in milestones(history) for each in verdict_at(history, at, ADVISER).decisions)
    weightiest = sorted(decisions, key=lambda each: each.weight)
    return {each.kind: f"{history.game.players[each.player].name} {each.story}" for each in weightiest}


def test_the_boldest_throw_is_named_with_what_came_of_it():
    story = told("roll 5 5 5 1 2; hold 5 5 5 1; roll 1; hold 1; roll 2 2 2 3 4; hold 2 2 2; bank")["Boldest"]
    assert story == (
        "Ann could have banked 600, but chose to hold 1 5 5 5 and throw 1 die, "
        "with a 67% risk of a Zonk. The turn made 900."
    )


def test_the_costliest_decision_need_not_be_a_bold_one():
    points = told(
        "roll 5 5 5 2 3; hold 5 5 5; roll 2 3; correct 1 9000; correct 2 9900; roll 1 5 2 3 3; hold 1 5; bank"
    )
    assert points["Boldest"].startswith("Ann could have banked 500")
    assert points["Boldest"].endswith("The turn was lost.")
    assert points["Costliest"].startswith("Bob chose to hold 1 5 and bank 150")
    assert points["Costliest"].endswith("To hold 1 and bank 100 would have given 100.0%.")


def test_real_dice_are_judged_only_where_the_throw_is_certain():
    assert told("hold 4 4 4; hold 1; bank") == {}
    assert "could have banked 500, but chose to throw 1 die" in told("hold 4 4 4; hold 1; zonk")["Boldest"]
    assert told("hold 4 4 4; hold 1; foul 1 dropped") == {}


def test_there_is_a_milestone_for_each_turn():
    history = history_of("hold 1; hold 5; bank; zonk; hold 1")
    stages = [history.games[at] for at in milestones(history)]
    assert [[player.total for player in game.players] for game in stages] == [[0, 0], [150, 0], [150, 0]]


def test_only_what_is_certain_is_called_so():
    assert [percent(each) for each in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "1%", "50%", "99%", "100%"]


def test_a_small_chance_of_winning_is_not_called_none():
    game = history_of("zonk").game
    assert [chance_of_winning(each, game) for each in (0, 0.004, 0.014, 0.996)] == [
        "<1%",
        "<1%",
        "1%",
        ">99%",
    ]


def test_a_correction_in_the_middle_of_a_turn_neither_hides_nor_repeats_its_decisions():
    history = history_of("roll 5 5 5 1 2; hold 5 5 5 1; roll 1; correct 2 500; hold 1; roll 2 2 3 3 4")
    found = [verdict_at(history, at, ADVISER).decisions for at in milestones(history)]
    assert [any(each.kind == "Boldest" for each in decisions) for decisions in found] == [False, False, True]
