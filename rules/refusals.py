"""Why an action is not allowed, in words that fit the screen and that a player understands."""

from rules.record import Record
from rules.ruleset.describing import dice_noun
from rules.scoring import Dice, spell


class Refusal(Record, frozen=True):
    """Its text is the reason."""


class HoldFirst(Refusal, frozen=True):
    def __str__(self) -> str:
        return "Hold a scoring die first"


class HoldMore(Refusal, frozen=True):
    dice: int

    def __str__(self) -> str:
        return f"Hold {self.dice} more {dice_noun(self.dice)}"


class ScoreMore(Refusal, frozen=True):
    points: int
    to_enter: bool

    def __str__(self) -> str:
        return f"{self.points:,} more to {'get in' if self.to_enter else 'bank'}"


class MustRoll(Refusal, frozen=True):
    def __str__(self) -> str:
        return "Limbo! Throw them all"


class MustHoldAll(Refusal, frozen=True):
    def __str__(self) -> str:
        return "All score, so hold all"


class MustHoldScoring(Refusal, frozen=True):
    def __str__(self) -> str:
        return "Hold every die that scores"


class DoesNotScore(Refusal, frozen=True):
    dice: Dice

    def __str__(self) -> str:
        return f"{spell(self.dice)} is no scoring hold"


class NotThrown(Refusal, frozen=True):
    dice: Dice

    def __str__(self) -> str:
        return f"The throw has no {spell(self.dice)}"


class WrongDiceCount(Refusal, frozen=True):
    given: int
    left: int

    def __str__(self) -> str:
        return f"{self.left} {dice_noun(self.left)} left, not {self.given}"


class HitsOwed(Refusal, frozen=True):
    name: str
    noun: str

    def __str__(self) -> str:
        return f"{self.name} has a {self.noun} to settle"


class NotTheirTurn(Refusal, frozen=True):
    name: str

    def __str__(self) -> str:
        return f"{self.name} is not up"


class GameOver(Refusal, frozen=True):
    def __str__(self) -> str:
        return "The game is over"


class NotAllowed(Refusal, frozen=True):
    """Any rarer refusal, which no caller needs to tell apart."""

    reason: str

    def __str__(self) -> str:
        return self.reason
