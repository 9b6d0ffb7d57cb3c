"""How to play, as a few large pages made from the rule set in play."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from appliance.table.dice.sources import SOURCES
from appliance.table.model.seats import DiceSource
from appliance.table.model.views import LESSON_ROWS, Entry, Lesson
from rules.record import replace
from rules.refusals import dice_noun
from rules.ruleset import Award, Finish, Overshoot, RuleSet, Takers
from rules.scoring import FACES, Combination, scoring_combinations

_MOST_FOUL_PAGES = 2


def lessons(rules: RuleSet, source: DiceSource) -> list[Lesson]:
    keys = (Entry(*row) for row in SOURCES[source].help.keys.items())
    pages = [
        Lesson("Your turn", f"Throw {rules.dice}. Keep some that score. Bank, or throw the rest."),
        *_tables("In one throw", _scores(rules)),
        Lesson(rules.bust, "A throw with no score. You lose the points of this turn."),
        *_penalty(rules),
        Lesson("Bank", _banking(rules)),
        Lesson("Limbo", _limbo(rules)),
        *_tables("Your keys", keys),
        *_tables("Slips", _slips(rules, source)),
        *_fouls(rules),
        *_hits(rules),
        Lesson("Winning", _winning(rules)),
    ]
    return [replace(page, place=f"{number}/{len(pages)}") for number, page in enumerate(pages, start=1)]


def _tables(title: str, entries: Iterable[Entry]) -> Iterator[Lesson]:
    rows = tuple(entries)
    for first in range(0, len(rows), LESSON_ROWS):
        yield Lesson(title, scores=rows[first : first + LESSON_ROWS])


def _scores(rules: RuleSet) -> Iterator[Entry]:
    possible = [each for each in scoring_combinations(rules.scoring) if len(each.dice) <= rules.dice]
    alike = sorted((each for each in possible if len(set(each.dice)) == 1), key=lambda each: len(each.dice))
    for count, sets in groupby(alike, lambda each: len(each.dice)):
        yield from _alike(count, list(sets))
    mixed = (each for each in possible if len(set(each.dice)) > 1)
    yield from dict.fromkeys(map(_entry, mixed))
    if nothing := rules.scoring.nothing:
        yield Entry(f"Nothing in {rules.dice}", f"{nothing:,}")


def _alike(count: int, sets: list[Combination]) -> Iterator[Entry]:
    """Sets that follow a pattern share a row."""
    if len(sets) == len(FACES) and len({each.points for each in sets}) == 1:
        yield Entry(f"Any {count} alike", f"{sets[0].points:,}")
        return
    rate = sets[-1].points // sets[-1].dice[0]
    by_face = [each for each in sets if each.points == rate * each.dice[0]]
    if len(sets) < len(FACES) or len(by_face) < len(FACES) - 1:
        by_face = []
    yield from (_entry(each) for each in sets if each not in by_face[1:])
    if by_face:
        yield Entry(f"Other {count} alike", f"face x {rate:,}")


def _entry(combination: Combination) -> Entry:
    faces = () if combination.pattern else combination.dice
    return Entry(combination.pattern.capitalize(), f"{combination.points:,}", faces)


def _penalty(rules: RuleSet) -> Iterator[Lesson]:
    zonks, points = rules.penalty.zonks, rules.penalty.points
    if points:
        run = f"{rules.busts(zonks)} in a row cost" if zonks > 1 else f"Each {rules.bust} costs"
        yield Lesson("Penalty", f"{run} {'all' if points == 'all' else f'{points:,}'} of your total.")


def _banking(rules: RuleSet) -> str:
    banking = rules.banking
    needs = []
    if banking.dice_held > 1:
        needs.append(f"{_dice(banking.dice_held)} kept")
    if banking.minimum:
        needs.append(f"{banking.minimum:,} points")
    if banking.opening > banking.minimum:
        needs.append(f"{banking.opening:,} the first time")
    return (
        f"Saves your points. Needs {', and '.join(needs)}."
        if needs
        else "Saves your points, and ends your turn."
    )


def _limbo(rules: RuleSet) -> str:
    banking = rules.banking
    choice = "Throw them all again" if banking.must_roll_limbo else "Bank, or throw them all again"
    after = max(banking.dice_held_after_limbo, 1)
    then = f" Then {_dice(after)} can bank." if after != max(banking.dice_held, 1) else ""
    return f"All dice scored! {choice}.{then}"


def _slips(rules: RuleSet, source: DiceSource) -> Iterator[Entry]:
    yield Entry("Undo", "long BANK")
    if rules.fouls:
        yield Entry("Call a foul", "long ROLL")
    if source is DiceSource.REAL:
        yield Entry(rules.bust, "slap all three")


def _fouls(rules: RuleSet) -> Iterator[Lesson]:
    if len(rules.fouls) > _MOST_FOUL_PAGES:
        yield Lesson("Fouls", "Each costs a turn. Keep ROLL down to see them, or call one.")
        return
    for foul in rules.fouls:
        cost = f"Counts as {rules.busts(1)}." if foul.is_zonk else "Turn lost."
        yield Lesson(foul.label, f"{foul.means.rstrip('.') or 'A foul'}. {cost}")


def _hits(rules: RuleSet) -> Iterator[Lesson]:
    if occasions := list(_occasions(rules)):
        nouns = rules.hits.noun(2)
        in_full = "bong hits" if nouns == "hits" else nouns
        yield Lesson(nouns.capitalize(), f"Points earn {in_full}, marked *. Take yours, or pass for free.")
        yield from _tables(f"{nouns.capitalize()} for", occasions)


def _occasions(rules: RuleSet) -> Iterator[Entry]:
    hits, every = rules.hits, rules.hits.zonks.every
    zonks = f"{rules.busts(every)}{' in a row' * hits.zonks.in_a_row}" if every > 1 else f"Each {rules.bust}"
    occasions: list[tuple[str, Award]] = [
        ("Your first bank", hits.entering),
        (f"Each {hits.marker.every:,}", hits.marker),
        (f"First to {hits.halfway.at:,}", hits.halfway),
        (zonks, hits.zonks),
        (_magic(hits.magic.totals), hits.magic),
    ]
    takers = {Takers.PLAYER: "{}", Takers.EVERYONE: "all get {}", Takers.OTHERS: "rest get {}"}
    paid = [(when, award) for when, award in occasions if hits.enabled and when and award.count]
    yield from (Entry(when, takers[award.to].format(award.count)) for when, award in paid)


def _magic(totals: Sequence[int]) -> str:
    return f"Land on {totals[0]:,}{' etc.' * (len(totals) > 1)}" if totals else ""


def _winning(rules: RuleSet) -> str:
    ending = rules.ending
    match ending.finish:
        case Finish.LAST_ROUND:
            return f"At {ending.target:,} the rest get one last turn. Highest wins."
        case Finish.ROUNDS:
            return f"The highest total after {ending.rounds} rounds wins."
        case Finish.FIRST:
            return f"The first to bank to {ending.target:,} wins."
        case Finish.EXACT if ending.overshoot is Overshoot.LOSES_TURN:
            return f"Bank to exactly {ending.target:,}. Too much loses the turn."
        case Finish.EXACT:
            return f"Bank to exactly {ending.target:,}, or else to over {ending.over:,}."


def _dice(count: int) -> str:
    return f"{count} {dice_noun(count)}"
