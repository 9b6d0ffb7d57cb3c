"""A rule set in plain words, written from its values so that it cannot disagree with the referee."""

from collections.abc import Iterator

from rules.refusals import dice_noun
from rules.ruleset import Award, Finish, Naming, OpeningRoll, Order, Overshoot, RuleSet, Takers
from rules.scoring import FACES, scoring_combinations, spell

_ALIKE = ("One die", "A pair", "Three alike", "Four alike", "Five alike", "Six alike")


def summary(rules: RuleSet) -> str:
    finish = {Finish.LAST_ROUND: "a last round at", Finish.FIRST: "first to", Finish.EXACT: "exactly"}
    goal = (
        f"{rules.ending.rounds} rounds"
        if rules.ending.rounds
        else f"{finish[rules.ending.finish]} {rules.ending.target:,}"
    )
    hits = rules.hits.noun(2) if any(_hits(rules)) else "no hits"
    return f"{_dice(rules.dice)}, {goal}, {hits}"


def explain(rules: RuleSet) -> dict[str, list[str]]:
    """Sentences under headings."""
    return {
        "Starting": list(_starting(rules)),
        "Scoring, in one throw": list(_scoring(rules)),
        "A turn": list(_turn(rules)),
        "Hits": list(_hits(rules)) or ["None."],
        "Fouls": list(_fouls(rules)) or ["None."],
        "Winning": [_winning(rules)],
    }


def _starting(rules: RuleSet) -> Iterator[str]:
    start = rules.start
    thrown, best, worst = {
        OpeningRoll.BEST_THROW: (_dice(rules.dice), "highest score", "lowest"),
        OpeningRoll.HIGHEST_DIE: ("one die", "highest", "lowest"),
        OpeningRoll.LOWEST_DIE: ("one die", "lowest", "highest"),
    }[start.roll]
    if start.order is Order.RANKED:
        yield f"Everyone throws {thrown}. Play runs from the {best} to the {worst}, seated {start.direction}."
        yield "The last in that order is the official scorer."
    else:
        yield f"Everyone throws {thrown}. The {best} starts, and play goes {start.direction}."
    whose = (
        "their own nickname" if start.nicknames is Naming.OWN else "a nickname for the player on their left"
    )
    yield f"Each player picks {whose}."


def _scoring(rules: RuleSet) -> Iterator[str]:
    possible = [each for each in scoring_combinations(rules.scoring) if len(each.dice) <= rules.dice]
    for count, name in enumerate(_ALIKE, start=1):
        points = {each.dice[0]: each.points for each in possible if each.dice == each.dice[:1] * count}
        if len(points) == len(FACES) and len(set(points.values())) == 1:
            yield f"{name}: {points[1]:,}"
        elif points:
            faces = (f"{face}s" if count > 1 else f"a {face}" for face in points)
            yield f"{name}: " + "; ".join(map("{:,} for {}".format, points.values(), faces))
    shapes = {
        each.pattern.capitalize() or f"The straight {spell(each.dice)}": each.points
        for each in possible
        if len(set(each.dice)) > 1
    }
    yield from (f"{shape}: {points:,}" for shape, points in shapes.items())
    if nothing := rules.scoring.nothing:
        yield f"All {_dice(rules.dice)} with nothing else that scores: {nothing:,}, held whole"


def _turn(rules: RuleSet) -> Iterator[str]:
    banking = rules.banking
    yield f"Throw {_dice(rules.dice)} and hold some that score. Then throw the rest, or bank."
    yield f"A throw that scores nothing is {rules.busts(1)}: the turn ends and its points are lost."
    if cost := rules.penalty.points:
        price = "your whole total" if cost == "all" else f"{cost:,} off your total, down to 0"
        yield f"Every {_run(rules, rules.penalty.zonks)} also takes {price}."
    if banking.must_hold_all:
        yield "A throw in which every die scores must be held whole."
    choice = "must throw them all again" if banking.must_roll_limbo else "may bank, or throw them all again"
    yield f"When every die has scored you are in limbo, and {choice}."
    before, after = max(banking.dice_held, 1), max(banking.dice_held_after_limbo, 1)
    if before != after:
        yield f"To bank, hold at least {_dice(before)}; after a limbo in the same turn, {_dice(after)}."
    elif before > 1:
        yield f"To bank, hold at least {_dice(before)}."
    if banking.minimum:
        yield f"Every bank must be {banking.minimum:,} or more."
    if banking.opening > banking.minimum:
        yield f"Your first bank must be {banking.opening:,} or more."


def _hits(rules: RuleSet) -> Iterator[str]:
    hits = rules.hits
    magic = ", ".join(f"{total:,}" for total in hits.magic.totals)
    zonks = (
        f"Every {rules.busts(hits.zonks.every)}{' in a row' if hits.zonks.in_a_row else ', in a row or not'}"
    )
    occasions: list[tuple[str, Award]] = [
        ("Your first bank", hits.entering),
        (f"Each {hits.marker.every:,} that your total reaches or passes", hits.marker),
        (f"Being the first to reach {hits.halfway.at:,}", hits.halfway),
        (f"Banking to a magic number ({magic})" if magic else "", hits.magic),
        (f"Every {rules.bust}" if hits.zonks.every == 1 else zonks, hits.zonks),
    ]
    takers = {Takers.PLAYER: "", Takers.EVERYONE: " for everyone", Takers.OTHERS: " for everyone else"}
    paid = [(occasion, award) for occasion, award in occasions if hits.enabled and occasion and award.count]
    for occasion, award in paid:
        yield f"{occasion}: {award.count} {hits.noun(award.count)}{takers[award.to]}."
    if paid:
        yield "They are settled before the next turn. Anyone may pass, at no cost."


def _fouls(rules: RuleSet) -> Iterator[str]:
    for foul in rules.fouls:
        cost = f"Counts as {rules.busts(1)}." if foul.is_zonk else f"Loses the turn, but is no {rules.bust}."
        out_of_turn = " Out of turn, it costs the next one." if foul.any_time else ""
        means = f"{foul.means.rstrip('.')}. " if foul.means else ""
        yield f"{foul.label}: {means}{cost}{out_of_turn}"


def _winning(rules: RuleSet) -> str:
    ending = rules.ending
    match ending.finish:
        case Finish.LAST_ROUND:
            return (
                f"When someone banks to {ending.target:,} or more, everyone else has one last turn. "
                "The highest total wins, and a tie goes to whoever got there first."
            )
        case Finish.ROUNDS:
            return f"The highest total after {ending.rounds} rounds wins."
        case Finish.FIRST:
            return f"The first to bank to {ending.target:,} or more wins."
        case Finish.EXACT if ending.overshoot is Overshoot.LOSES_TURN:
            return (
                f"The first to bank to exactly {ending.target:,} wins. "
                f"A bank that would pass it loses the turn, but is no {rules.bust}."
            )
        case Finish.EXACT:
            return f"The first to bank to exactly {ending.target:,}, or to more than {ending.over:,}, wins."


def _run(rules: RuleSet, zonks: int) -> str:
    return rules.bust if zonks == 1 else f"run of {rules.busts(zonks)}"


def _dice(count: int) -> str:
    return f"{count} {dice_noun(count)}"
