"""A whole rule set in plain words, gathered from the readings of its sections."""

from collections.abc import Iterator

from rules.ending import overshoots
from rules.record import Record
from rules.ruleset import RuleSet
from rules.ruleset.describing import Reading, dice_in_words
from rules.scoring import Combination, scoring_combinations, total_step, wins_at_once


class Rulebook(Record, frozen=True):
    winning: list[Reading]
    turn: list[Reading]
    scoring: list[Reading]
    hits: list[Reading]
    fouls: list[Reading]
    starting: list[Reading]


def rulebook(rules: RuleSet) -> Rulebook:
    zonk = Reading(rules.bust, "A throw with no score. You lose the points of this turn.")
    return Rulebook(
        winning=list(rules.ending.readings(rules.bust)),
        turn=[
            rules.banking.throwing(rules.dice),
            zonk,
            *rules.penalty.readings(rules.bust),
            *rules.banking.readings(),
        ],
        scoring=[rules.scoring.reading(rules.dice, _possible(rules))],
        hits=_hits(rules),
        fouls=[foul.reading(rules.bust) for foul in rules.fouls],
        starting=list(rules.start.readings()),
    )


def has_hits(rules: RuleSet) -> bool:
    """Whether there is any way to earn one."""
    return bool(_hits(rules))


def summary(rules: RuleSet) -> str:
    win = rules.ending.instant_win
    hits = rules.hits.noun(2) if has_hits(rules) else "no hits"
    return f"{dice_in_words(rules.dice)}, {rules.ending.goal}{f' or {win}' * bool(win.alike)}, {hits}"


def explain(rules: RuleSet) -> dict[str, list[str]]:
    """Lines under headings."""
    book = rulebook(rules)
    chapters = {
        "Winning": book.winning,
        "A turn": book.turn,
        "Scoring, in one throw": book.scoring,
        "Hits": book.hits,
        "Fouls": book.fouls,
        "Starting": book.starting,
    }
    return {
        heading: [line for reading in readings for line in _lines(reading, heading)] or ["None."]
        for heading, readings in chapters.items()
    }


def _lines(reading: Reading, heading: str) -> Iterator[str]:
    if reading.text:
        title = "" if reading.title == heading else f"{reading.title}: "
        yield f"{title}{reading.text} {reading.more}".rstrip()
    yield from (f"{row.label}: {row.value} {row.unit}".rstrip() for row in reading.rows)


def _possible(rules: RuleSet) -> list[Combination]:
    """Those that can be thrown, and would not win the game first. One face that wins is left in its row."""
    fit = (each for each in scoring_combinations(rules.scoring) if len(each.dice) <= rules.dice)
    return [each for each in fit if rules.ending.instant_win.face or not wins_at_once(each.dice, rules)]


def _hits(rules: RuleSet) -> list[Reading]:
    ending, banking = rules.ending, rules.banking

    def can_pass(total: int) -> bool:
        return bool(ending.rounds) or total <= ending.last_total

    def can_land(total: int) -> bool:
        least = 1 if rules.penalty.points else max(banking.opening, banking.minimum, 1)
        return (
            total >= least and can_pass(total) and not (total % total_step(rules) or overshoots(total, rules))
        )

    return list(rules.hits.readings(rules.bust, can_pass, can_land))
