"""`[ending]`: how a game is won."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.record import Record
from rules.ruleset.describing import (
    ANY,
    MOST_DICE,
    MOST_POINTS,
    NUMBERS,
    SIDES,
    DiceCount,
    Key,
    Points,
    Reading,
    counted,
    so_many,
)

_USUALLY_OVER = 3_000


class Finish(StrEnum):
    LAST_ROUND = "last-round"
    FIRST = "first"
    EXACT = "exact"
    ROUNDS = "rounds"


class Overshoot(StrEnum):
    STANDS = "stands"
    LOSES_TURN = "loses-turn"


_FINISHES = {
    Finish.LAST_ROUND: "At a score, then a last turn",
    Finish.FIRST: "At a score, straight away",
    Finish.EXACT: "At an exact score",
    Finish.ROUNDS: "After a number of rounds",
}
_OVERSHOOTS = {
    Overshoot.LOSES_TURN: "You lose that turn's points",
    Overshoot.STANDS: "It counts, and you play on",
}
_ALIKE = {0: "None"} | {count: f"{NUMBERS[count].capitalize()} alike" for count in range(MOST_DICE, 1, -1)}
_FACES = {0: "Any number"} | {face: f"Only {face}s" for face in range(1, SIDES + 1)}


class InstantWin(Record, frozen=True):
    alike: Annotated[DiceCount, Key("A throw that wins at once", choices=_ALIKE)] = 0
    face: Annotated[
        int,
        Meta(ge=0, le=SIDES),
        Key(
            "Of which number",
            "That throw wins the game, whatever the scores.",
            _FACES,
            when={"alike": ANY},
            clears=True,
        ),
    ] = 0

    def __str__(self) -> str:
        return so_many(self.alike, self.face) if self.face else f"{NUMBERS[self.alike]} alike"

    def among(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        """Those of these dice that win, if they are held from one throw."""
        faces = ((self.face,) if self.face else dice) if self.alike else ()
        return next(((face,) * dice.count(face) for face in faces if dice.count(face) >= self.alike), ())


class Ending(Record, frozen=True):
    finish: Annotated[Finish, Key("The game ends", choices=_FINISHES)] = Finish.LAST_ROUND
    target: Annotated[
        int,
        Meta(ge=1, le=MOST_POINTS),
        Key(
            "Play to",
            picks={3_000: "Short", 5_000: "Medium", 10_000: "Long"},
            when={"finish": (Finish.LAST_ROUND, Finish.FIRST, Finish.EXACT)},
        ),
    ] = 10_000
    over: Annotated[
        Points,
        Key(
            "You can then win by passing",
            f"Left empty, it is {_USUALLY_OVER:,} further on.",
            when={"finish": (Finish.EXACT,), "overshoot": (Overshoot.STANDS,)},
            if_blank=lambda keys: min(keys["ending"]["target"] + _USUALLY_OVER, MOST_POINTS),
        ),
    ] = 0
    overshoot: Annotated[
        Overshoot,
        Key(
            "If you bank too much",
            choices=_OVERSHOOTS,
            when={"finish": (Finish.EXACT,)},
            usual=Overshoot.LOSES_TURN,
            clears=True,
        ),
    ] = Overshoot.STANDS
    rounds: Annotated[
        int,
        Meta(ge=0, le=100),
        Key(
            "How many rounds",
            "Everyone has one turn in each. The highest total wins.",
            picks={5: "Short", 10: "Medium", 20: "Long"},
            when={"finish": (Finish.ROUNDS,)},
            usual=10,
            clears=True,
        ),
    ] = 0
    instant_win: InstantWin = InstantWin()

    @property
    def goal(self) -> str:
        """In a word or three."""
        match self.finish:
            case Finish.LAST_ROUND:
                return f"to {self.target:,}"
            case Finish.FIRST:
                return f"first to {self.target:,}"
            case Finish.EXACT:
                return f"exactly {self.target:,}"
            case Finish.ROUNDS:
                return f"{self.rounds} round{'s' * (self.rounds > 1)}"

    @property
    def last_total(self) -> int:
        """Past this, a game with a target is over or ending."""
        return (
            self.over if self.finish is Finish.EXACT and self.overshoot is Overshoot.STANDS else self.target
        )

    def readings(self, bust: str) -> Iterator[Reading]:
        yield Reading("Winning", *self._winning(bust))
        if self.instant_win.alike:
            text = f"Keep {self.instant_win} from one throw, and you win."
            yield Reading("Instant win", text, "The totals do not matter.")

    def _winning(self, bust: str) -> tuple[str, str]:
        tie, target = "A tie goes to whoever got there first.", f"{self.target:,}"
        match self.finish:
            case Finish.LAST_ROUND:
                return f"At {target} the rest get one last turn. Highest wins.", tie
            case Finish.FIRST:
                return f"The first to bank to {target} or more wins.", ""
            case Finish.EXACT if self.overshoot is Overshoot.LOSES_TURN:
                more = (
                    f"So does a bank that would leave no way to finish. Neither is {counted(bust, 1)}. "
                    "The winning bank can be as small as you like."
                )
                return f"Bank to exactly {target}. Too much loses the turn.", more
            case Finish.EXACT:
                return f"Bank to exactly {target}, or else to over {self.over:,}.", ""
            case Finish.ROUNDS:
                return (
                    f"The highest total after {self.goal} wins.",
                    f"{tie} A latecomer gets the rounds that are left.",
                )
