"""`[banking]` and `penalty`: what must be held, when it may be banked, and what Zonks cost."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.ruleset.describing import ANY, SOME_DICE, DiceCount, Key, Points, Reading, counted, dice_in_words


class Banking(Record, frozen=True):
    opening: Annotated[
        Points,
        Key(
            "Points to get in",
            "To bank is to stop and keep your points. Your first bank must be this big.",
            picks={0: "Any", 350: "Easy", 500: "Usual"},
        ),
    ] = 0
    minimum: Annotated[Points, Key("Smallest bank", "In every turn, even once you are in.")] = 0
    dice_held: Annotated[DiceCount, Key("Dice you must keep before banking", choices=SOME_DICE)] = 1
    dice_held_after_limbo: Annotated[
        DiceCount,
        Key(
            "Dice you must keep after a limbo",
            "Limbo is when every die has scored. Some call it hot dice.",
            SOME_DICE,
        ),
    ] = 1
    must_hold_all: Annotated[bool, Key("If a whole throw scores, you must keep it all")] = False
    must_hold_scoring: Annotated[
        bool,
        Key("You must keep every die that scores", "The box cannot check dice that you enter by button."),
    ] = False
    must_roll_limbo: Annotated[
        bool, Key("In limbo you must throw again", "Or else you may bank instead.")
    ] = False

    def throwing(self, dice: int) -> Reading:
        if self.must_hold_scoring:
            keep, more = "all", "Where dice are entered by button, only the table can see to that."
        else:
            keep, more = "some", "If a whole throw scores, you must keep it all." * self.must_hold_all
        return Reading("Your turn", f"Throw {dice}. Keep {keep} that score. Bank, or throw the rest.", more)

    def readings(self) -> Iterator[Reading]:
        before, after = max(self.dice_held, 1), max(self.dice_held_after_limbo, 1)
        needs = [f"{dice_in_words(before)} kept"] * (before > 1)
        needs += [f"{self.minimum:,} points"] * bool(self.minimum)
        needs += [f"{self.opening:,} the first time"] * (self.opening > self.minimum)
        then = f". Needs {', and '.join(needs)}." if needs else ", and ends your turn."
        yield Reading("Bank", f"Saves your points{then}")
        choice = "Throw them all again" if self.must_roll_limbo else "Bank, or throw them all again"
        then = f" Then {dice_in_words(after)} can bank." * (after != before)
        yield Reading("Limbo", f"All dice scored! {choice}.{then}")


class Penalty(Record, frozen=True):
    zonks: Annotated[
        int, Meta(ge=1, le=100), Key("After how many such turns in a row", when={"points": ANY})
    ] = 3
    points: Annotated[
        Points | Literal["all"],
        Key("Penalty for turns with no score", "Points off your total. Write “all” to go back to 0."),
    ] = 0

    def due(self, zonks_in_a_row: int, total: int) -> int:
        """What the last of these Zonks takes off this total."""
        if zonks_in_a_row % self.zonks:
            return 0
        return total if self.points == "all" else min(self.points, total)

    def readings(self, bust: str) -> Iterator[Reading]:
        if self.points:
            run = f"{counted(bust, self.zonks)} in a row cost" if self.zonks > 1 else f"Each {bust} costs"
            price, more = ("all", "") if self.points == "all" else (f"{self.points:,}", "It stops at 0.")
            yield Reading("Penalty", f"{run} {price} of your total.", more)
