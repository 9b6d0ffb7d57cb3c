"""`[start]`: who goes first, who goes next, and who names whom."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from rules.record import Record
from rules.ruleset.describing import Key, Reading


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


# Each serves both as a choice on the form and in the reading.
_ROLLS = {
    OpeningRoll.HIGHEST_DIE: "The highest die",
    OpeningRoll.LOWEST_DIE: "The lowest die",
    OpeningRoll.BEST_THROW: "The best throw of all the dice",
}
_ORDERS = {Order.AROUND: "Everyone, as they sit", Order.RANKED: "From best throw to worst"}
_DIRECTIONS = {Direction.CLOCKWISE: "Clockwise", Direction.ANTICLOCKWISE: "Anticlockwise"}
_NAMINGS = {Naming.OWN: "You do", Naming.LEFT: "The player on your right"}


class Start(Record, frozen=True):
    roll: Annotated[OpeningRoll, Key("Who starts", choices=_ROLLS)] = OpeningRoll.HIGHEST_DIE
    order: Annotated[Order, Key("Who follows", choices=_ORDERS)] = Order.AROUND
    direction: Annotated[Direction, Key("Which way play goes", choices=_DIRECTIONS)] = Direction.CLOCKWISE
    nicknames: Annotated[Naming, Key("Who picks your nickname", choices=_NAMINGS)] = Naming.OWN

    def readings(self) -> Iterator[Reading]:
        scorer = "The last is the official scorer." * (self.order is Order.RANKED)
        yield Reading("Who starts", f"{_ROLLS[self.roll]}.")
        yield Reading("Who follows", f"{_ORDERS[self.order]}, going {self.direction}.", scorer)
        yield Reading("Who picks your nickname", f"{_NAMINGS[self.nicknames]}.")
