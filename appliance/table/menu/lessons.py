"""How to play, as a few large pages: the readings of the rule set in play, and the keys of its dice."""

from collections.abc import Iterator

from appliance.table.dice.sources import SOURCES
from appliance.table.model.seats import DiceSource
from appliance.table.model.views import LESSON_ROWS, Entry, Lesson
from rules.explain import rulebook
from rules.record import replace
from rules.ruleset import RuleSet
from rules.ruleset.describing import Reading, Row

_MOST_FOUL_PAGES = 2
_MANY_FOULS = Reading("Fouls", "Each costs a turn. Keep ROLL down to see them, or call one.")


def lessons(rules: RuleSet, source: DiceSource) -> list[Lesson]:
    book = rulebook(rules)
    throwing, *rest_of_a_turn = book.turn
    readings = [
        *book.winning,
        throwing,
        *book.scoring,
        *rest_of_a_turn,
        Reading("Your keys", rows=tuple(Row(*row) for row in SOURCES[source].help.keys.items())),
        Reading("Slips", rows=tuple(_slips(rules, source))),
        *(book.fouls if len(book.fouls) <= _MOST_FOUL_PAGES else [_MANY_FOULS]),
        *book.hits,
    ]
    pages = [page for reading in readings for page in _pages(reading)]
    return [replace(page, place=f"{number}/{len(pages)}") for number, page in enumerate(pages, start=1)]


def _pages(reading: Reading) -> Iterator[Lesson]:
    if reading.text:
        yield Lesson(reading.title, reading.text)
    rows = tuple(Entry("" if row.faces else row.label, row.value, row.faces) for row in reading.rows)
    for first in range(0, len(rows), LESSON_ROWS):
        yield Lesson(reading.title, scores=rows[first : first + LESSON_ROWS])


def _slips(rules: RuleSet, source: DiceSource) -> Iterator[Row]:
    yield Row("Undo", "long BANK")
    if rules.fouls:
        yield Row("Call a foul", "long ROLL")
    if source is DiceSource.REAL:
        yield Row(rules.bust, "slap all three")
