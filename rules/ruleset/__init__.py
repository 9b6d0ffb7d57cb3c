"""Everything that a rule file can say. A key left out means no such score, condition or hit."""

import re
from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rules.record import Record

MOST_DICE = 6
MOST_POINTS = 100_000
MOST_FOULS = 12

Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]
PointsByCount = Annotated[tuple[Points, ...], Meta(max_length=MOST_DICE)]

_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z"
Word = Annotated[str, Meta(max_length=10, pattern=_PRINTABLE)]
Phrase = Annotated[str, Meta(max_length=80, pattern=_PRINTABLE)]


class Scoring(Record, frozen=True):
    ones: PointsByCount = ()
    twos: PointsByCount = ()
    threes: PointsByCount = ()
    fours: PointsByCount = ()
    fives: PointsByCount = ()
    sixes: PointsByCount = ()
    straights: dict[str, Points] = msgspec.field(default_factory=dict)
    three_pairs: Points = 0
    four_and_pair: Points = 0
    two_triples: Points = 0
    full_house: Points = 0
    nothing: Points = 0  # for a throw of all the dice in which nothing else scores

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


class Banking(Record, frozen=True):
    opening: Points = 0
    minimum: Points = 0
    dice_held: DiceCount = 1
    dice_held_after_limbo: DiceCount = 1
    must_hold_all: bool = False
    must_hold_scoring: bool = False
    must_roll_limbo: bool = False


class OpeningRoll(StrEnum):
    BEST_THROW = "best-throw"
    LOWEST_DIE = "lowest-die"
    HIGHEST_DIE = "highest-die"


class Order(StrEnum):
    RANKED = "ranked"
    AROUND = "around"


class Direction(StrEnum):
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


class Naming(StrEnum):
    OWN = "own"
    LEFT = "left"


class Start(Record, frozen=True):
    roll: OpeningRoll = OpeningRoll.HIGHEST_DIE
    order: Order = Order.AROUND
    direction: Direction = Direction.CLOCKWISE
    nicknames: Naming = Naming.OWN


class Takers(StrEnum):
    PLAYER = "player"
    EVERYONE = "everyone"
    OTHERS = "others"


class Award(Record, frozen=True):
    count: Annotated[int, Meta(ge=0, le=10)] = 0
    to: Takers = Takers.PLAYER


class MarkerAward(Award, frozen=True):
    every: Annotated[int, Meta(ge=100, le=MOST_POINTS)] = 1000


class HalfwayAward(Award, frozen=True):
    at: Points = 5000


class MagicAward(Award, frozen=True):
    totals: Annotated[tuple[Points, ...], Meta(max_length=100)] = ()


class ZonksAward(Award, frozen=True):
    every: Annotated[int, Meta(ge=1, le=100)] = 3
    in_a_row: bool = True


class Hits(Record, frozen=True):
    enabled: bool = True
    name: Word = "hit"
    plural: Word = ""
    entering: Award = Award()
    marker: MarkerAward = MarkerAward()
    halfway: HalfwayAward = HalfwayAward()
    magic: MagicAward = MagicAward()
    zonks: ZonksAward = ZonksAward()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("name is empty; to play without hits, set enabled = false")

    def noun(self, count: int) -> str:
        return self.name if count == 1 else self.plural or f"{self.name}s"

    def so_many(self, count: int) -> str:
        return _one(self.name) if count == 1 else f"{count} {self.noun(count)}"


def _one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def label_of(mark: str) -> str:
    """How the name of a foul, or any other mark of a lost turn, is written for players."""
    return mark.replace("-", " ").capitalize()


class Foul(Record, frozen=True):
    name: str
    means: Phrase = ""
    is_zonk: bool = False
    any_time: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z-]{0,19}", self.name):
            raise ValueError(f"a foul's name is up to 20 small letters and hyphens, not {self.name[:30]!r}")

    @property
    def label(self) -> str:
        return label_of(self.name)


class Finish(StrEnum):
    LAST_ROUND = "last-round"
    FIRST = "first"
    EXACT = "exact"
    ROUNDS = "rounds"


class Overshoot(StrEnum):
    STANDS = "stands"
    LOSES_TURN = "loses-turn"


class InstantWin(Record, frozen=True):
    alike: DiceCount = 0
    face: Annotated[int, Meta(ge=0, le=6)] = 0

    def __str__(self) -> str:
        count = ("no", "one", "two", "three", "four", "five", "six")[self.alike]
        return f"{count} {self.face}s" if self.face else f"{count} alike"

    def among(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        """Those of these dice that win, if they are held from one throw."""
        faces = ((self.face,) if self.face else dice) if self.alike else ()
        return next(((face,) * dice.count(face) for face in faces if dice.count(face) >= self.alike), ())


class Ending(Record, frozen=True):
    finish: Finish = Finish.LAST_ROUND
    target: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 10_000
    over: Points = 0  # an exact finish is also won by passing this, if a bank past the target stands
    overshoot: Overshoot = Overshoot.STANDS
    rounds: Annotated[int, Meta(ge=0, le=100)] = 0
    instant_win: InstantWin = InstantWin()

    @property
    def goal(self) -> str:
        return f"{self.rounds} round{'s' * (self.rounds > 1)}" if self.rounds else f"to {self.target:,}"


class Penalty(Record, frozen=True):
    zonks: Annotated[int, Meta(ge=1, le=100)] = 3  # in a row
    points: Points | Literal["all"] = 0

    def due(self, zonks_in_a_row: int, total: int) -> int:
        """What the last of these Zonks takes off this total."""
        if zonks_in_a_row % self.zonks:
            return 0
        return total if self.points == "all" else min(self.points, total)


class RuleSet(Record, frozen=True):
    name: Phrase
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE)] = MOST_DICE
    scoring: Scoring = Scoring()
    banking: Banking = Banking()
    start: Start = Start()
    hits: Hits = Hits()
    fouls: Annotated[tuple[Foul, ...], Meta(max_length=MOST_FOULS)] = ()
    ending: Ending = Ending()
    penalty: Penalty = Penalty()
    bust: Word = "Zonk"

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("name is empty; leave it out to use the file's name")
        if not self.bust.strip():
            raise ValueError("bust is empty; the usual word is Zonk")

    def busts(self, count: int) -> str:
        """What the house calls so many Zonks: "a Zonk", "3 Zonks"."""
        if count == 1:
            return _one(self.bust)
        return f"{count} {self.bust}{'es' if self.bust.endswith(('s', 'x', 'ch', 'sh')) else 's'}"

    def foul(self, name: str) -> Foul | None:
        return next((foul for foul in self.fouls if foul.name == name), None)
