"""Whether a rule set makes a game that can be banked in and won."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from rules.record import replace
from rules.ruleset import MOST_POINTS, Finish, OpeningRoll, RuleSet
from rules.scoring import FACES, Keep, best_score, legal_holds
from rules.turn import Turn, bank_refusal


def why_unplayable(rules: RuleSet) -> str | None:
    banking, ending = rules.banking, rules.ending
    for key in ("dice_held", "dice_held_after_limbo"):
        if (needed := getattr(banking, key)) > rules.dice:
            return f"nobody could bank: banking.{key} is {needed}, but there are only {rules.dice} dice"
    turns = list(_best_turns(rules))
    if not turns:
        return f"nobody could bank: no throw of {rules.dice} dice scores"
    if all(bank_refusal(turn, banking, entered=False) for turn in turns):
        return "nobody could bank: no turn can meet the conditions in [banking]"
    if ending.finish is Finish.EXACT and ending.over < ending.target:
        return "an exact finish needs ending.over, at or above the target, or whoever overshoots cannot win"
    throws = combinations_with_replacement(FACES, rules.dice)
    if rules.start.roll is OpeningRoll.BEST_THROW and len({best_score(dice, rules) for dice in throws}) == 1:
        return "nobody could win the opening roll: every throw scores the same"
    names = [foul.name for foul in rules.fouls]
    if "zonk" in names or len(set(names)) < len(names):
        return "fouls: each needs a name of its own, other than zonk"
    return None


def _best_turns(rules: RuleSet) -> Iterator[Turn]:
    """For each number of dice that can be held, the turn that holds them for the most points."""
    best = {0: Keep((), 0)}
    for held in range(rules.dice):
        if held not in best:
            continue
        for throw in combinations_with_replacement(FACES, rules.dice - held):
            for hold in legal_holds(throw, rules):
                keep = Keep(best[held].dice + hold.dice, best[held].points + hold.points)
                if keep.points > best.get(len(keep.dice), best[0]).points:
                    best[len(keep.dice)] = keep
    del best[0]
    for held, keep in best.items():
        turn = Turn(keep.points, (keep.dice,), in_limbo=held == rules.dice)
        yield turn
        if rules.dice in best:  # limbo after limbo reaches any number of points
            yield replace(turn, points=MOST_POINTS, after_limbo=True)
