"""Whether a rule set makes a game that can be banked in and won."""

from collections.abc import Iterator
from itertools import chain, combinations_with_replacement
from operator import itemgetter

from rules.dead_ends import can_be_won
from rules.record import Record, replace
from rules.refusals import HoldMore, ScoreMore
from rules.ruleset import MOST_POINTS, Finish, OpeningRoll, Overshoot, RuleSet
from rules.ruleset.describing import dice_noun
from rules.scoring import FACES, Keep, best_score, can_be_held, scoring_handfuls, total_step
from rules.turn import Turn, bank_refusal


class Flaw(Record, frozen=True):
    key: str  # the one to change
    cause: str  # it names keys in full, so that a form can put their labels there


def why_unplayable(rules: RuleSet) -> Flaw | None:
    return next(
        chain(_in_the_instant_win(rules), _in_banking(rules), _in_the_finish(rules), _others(rules)), None
    )


def _in_the_instant_win(rules: RuleSet) -> Iterator[Flaw]:
    win, key = rules.ending.instant_win, "ending.instant_win.alike"
    if win.alike > rules.dice:
        yield Flaw(key, f"nobody could throw {win}: {_only(rules.dice)}")
    if win.alike == 1 or (win.face and not win.alike):
        yield Flaw(key, f"{key} must be at least 2")


def _in_banking(rules: RuleSet) -> Iterator[Flaw]:
    banking = rules.banking
    for key in ("dice_held", "dice_held_after_limbo"):
        if (needed := getattr(banking, key)) > rules.dice:
            yield Flaw(
                f"banking.{key}", f"nobody could bank: banking.{key} is {needed}, but {_only(rules.dice)}"
            )
    refusals = [bank_refusal(turn, banking, entered=False) for turn in _best_turns(rules)]
    if not refusals:
        yield Flaw("dice", f"nobody could bank: no throw of {rules.dice} {dice_noun(rules.dice)} scores")
    elif all(refusals):
        key = "banking.must_roll_limbo"
        if any(isinstance(each, ScoreMore) for each in refusals):
            key = "banking.opening" if banking.opening > banking.minimum else "banking.minimum"
        elif any(isinstance(each, HoldMore) for each in refusals):
            key = "banking.dice_held"
        yield Flaw(key, f"nobody could bank: no turn can meet {key}")


def _in_the_finish(rules: RuleSet) -> Iterator[Flaw]:
    ending = rules.ending
    if ending.finish is Finish.ROUNDS and not ending.rounds:
        yield Flaw("ending.rounds", "a game of rounds needs ending.rounds, of 1 or more")
    if ending.rounds and ending.finish is not Finish.ROUNDS:
        yield Flaw("ending.rounds", 'ending.rounds needs finish = "rounds", or else must be 0')
    if ending.overshoot is Overshoot.STANDS:
        if ending.finish is Finish.EXACT and ending.over < ending.target:
            why = "at or above the target, or whoever overshoots cannot win"
            yield Flaw("ending.over", f"an exact finish needs ending.over, {why}")
    elif ending.finish is not Finish.EXACT:
        yield Flaw("ending.overshoot", 'ending.overshoot: "loses-turn" needs finish = "exact"')
    elif ending.target % (step := total_step(rules)):
        why = f"totals go in steps of {step:,}, which never land on {ending.target:,}"
        yield Flaw("ending.target", f"nobody could win: {why}")
    elif not can_be_won(rules):
        yield Flaw("ending.target", f"nobody could win: no banks add up to exactly {ending.target:,}")


def _others(rules: RuleSet) -> Iterator[Flaw]:
    if rules.start.roll is OpeningRoll.BEST_THROW and _always_ties(rules):
        yield Flaw("start.roll", "nobody could win the opening roll: every throw scores the same")
    names = [foul.name for foul in rules.fouls]
    for place, name in enumerate(names):
        if name in ("zonk", *names[:place]):
            yield Flaw(f"fouls.{place}.name", "fouls: each needs a name of its own, other than zonk")


def _only(dice: int) -> str:
    return "there is only 1 die" if dice == 1 else f"there are only {dice} dice"


def _always_ties(rules: RuleSet) -> bool:
    scores = (best_score(throw, rules) for throw in combinations_with_replacement(FACES, rules.dice))
    first = next(scores)
    return all(score == first for score in scores)


def _best_turns(rules: RuleSet) -> Iterator[Turn]:
    """For each number of dice that can be held, the turn that holds them for the most points."""
    richest_first = sorted(scoring_handfuls(rules.scoring).items(), key=itemgetter(1), reverse=True)
    best = {0: Keep((), 0)}
    for held in range(rules.dice):
        if held not in best:
            continue
        for dice, points in richest_first:
            size, total = held + len(dice), best[held].points + points
            richer = size <= rules.dice and total > best.get(size, best[0]).points
            if richer and can_be_held(dice, rules.dice - held, rules):
                best[size] = Keep(best[held].dice + dice, total)
    del best[0]
    for held, keep in best.items():
        turn = Turn(keep.points, (keep.dice,), in_limbo=held == rules.dice)
        yield turn
        if rules.dice in best:  # limbo after limbo reaches any number of points
            yield replace(turn, points=MOST_POINTS, after_limbo=True)
