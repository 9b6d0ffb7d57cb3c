"""`[scoring]`: what the dice of one throw are worth."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta

from rules.record import Record
from rules.ruleset.describing import MOST_DICE, SIDES, Key, Points, Reading, Row, so_many

if TYPE_CHECKING:
    from rules.scoring import Combination

PointsByCount = Annotated[tuple[Points, ...], Meta(max_length=MOST_DICE)]


class Scoring(Record, frozen=True):
    ones: PointsByCount = ()
    twos: PointsByCount = ()
    threes: PointsByCount = ()
    fours: PointsByCount = ()
    fives: PointsByCount = ()
    sixes: PointsByCount = ()
    straights: Annotated[
        dict[str, Points],
        Key("Straight, {}", choices={"123456": "1 to 6", "12345": "1 to 5", "23456": "2 to 6"}),
    ] = msgspec.field(default_factory=dict)
    three_pairs: Annotated[Points, Key("Three pairs")] = 0
    four_and_pair: Annotated[Points, Key("Four alike and a pair")] = 0
    two_triples: Annotated[Points, Key("Two triples")] = 0
    full_house: Annotated[Points, Key("Full house", "Three alike and a pair.")] = 0
    nothing: Annotated[
        Points,
        Key("Consolation points", "For throwing all the dice and scoring nothing. Your turn then goes on."),
    ] = 0

    def __post_init__(self) -> None:
        for run in self.straights:
            if not re.fullmatch("[1-6]{2,}", run) or len(set(run)) < len(run):
                raise ValueError(f"a straight is two to six different faces, such as 2345, not {run[:30]!r}")

    def __hash__(self) -> int:
        # Scores are cached for each Scoring, and a dict has no hash.
        return hash((self.alike, self.three_pairs, self.two_triples))

    @property
    def alike(self) -> tuple[tuple[int, ...], ...]:
        return self.ones, self.twos, self.threes, self.fours, self.fives, self.sixes

    def reading(self, dice: int, possible: Sequence["Combination"]) -> Reading:
        alike = sorted(
            (each for each in possible if len(set(each.dice)) == 1), key=lambda each: len(each.dice)
        )
        rows = [row for _, sets in groupby(alike, lambda each: len(each.dice)) for row in _rows(list(sets))]
        rows += dict.fromkeys(_row(each) for each in possible if len(set(each.dice)) > 1)
        if self.nothing:
            rows.append(Row(f"Nothing in {dice}", f"{self.nothing:,}", unit="as a consolation, and a limbo"))
        return Reading("In one throw", rows=tuple(rows))


def _rows(sets: list["Combination"]) -> Iterator[Row]:
    """For sets of one size. Those that follow a pattern share a row."""
    size, rate = len(sets[0].dice), sets[-1].points // sets[-1].dice[0]
    kind = f"{size} alike" if size > 1 else "die"
    if len(sets) == SIDES and len({each.points for each in sets}) == 1:
        yield Row(f"Any {kind}", f"{sets[0].points:,}")
        return
    by_face = [each for each in sets if each.points == rate * each.dice[0]]
    if len(sets) < SIDES or len(by_face) < SIDES - 1:
        by_face = []
    yield from (_row(each) for each in sets if each not in by_face[1:])
    if by_face:
        yield Row(f"Other {kind}", f"face x {rate:,}")


def _row(combination: "Combination") -> Row:
    dice, points = combination.dice, f"{combination.points:,}"
    if combination.pattern:
        return Row(combination.pattern.capitalize(), points)
    label = so_many(len(dice), dice[0]) if len(set(dice)) == 1 else f"straight {' '.join(map(str, dice))}"
    return Row(label.capitalize(), points, dice)
