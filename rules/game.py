"""The state of a game. Players are numbered from 0 in the order that they joined."""

from collections.abc import Container, Sequence
from enum import StrEnum
from itertools import takewhile

from rules.record import Record, replace
from rules.ruleset import RuleSet
from rules.scoring import Dice
from rules.turn import Turn

FEWEST_PLAYERS = 2
MOST_PLAYERS = 6  # at once
MOST_COLUMNS = 12  # on the scoresheet, with those who have left
HIGHEST_TOTAL = 999_999
ZONK = "zonk"
OVERSHOOT = "overshoot"


class Reason(StrEnum):
    """What earned a hit."""

    ENTERING = "entering"
    MARKER = "marker"
    HALFWAY = "halfway"
    MAGIC = "magic"
    ZONKS = "zonks"


class Earned(Record, frozen=True):
    reason: Reason
    at: int  # the total, or the number of Zonks


class Line(Record, frozen=True):
    """One entry in a player's column of the scoresheet."""

    result: int | str | None  # the points banked, the mark of a lost turn, or None for a correction
    total: int
    hits: int = 0
    shared_hits: int = 0  # written under it, on a line of their own
    penalty: int = 0  # that this Zonk took off the total

    def starred(self, hits: int, *, earned_by_it: bool) -> "Line":
        """A share of someone else's hits stays off a lost turn, where it would read as the price of it."""
        if isinstance(self.result, str) and not earned_by_it:
            return replace(self, shared_hits=self.shared_hits + hits)
        return replace(self, hits=self.hits + hits)


class Player(Record, frozen=True):
    name: str
    total: int = 0
    lines: Sequence[Line] = ()
    hits: int = 0
    owed: int = 0
    owed_for: tuple[Earned, ...] = ()
    zonks: int = 0  # towards the next hit for Zonks
    forfeits: tuple[str, ...] = ()  # fouls out of turn, each of which costs a coming turn
    sitting_out: bool = False
    penalised: bool = False
    computer: bool = False  # it takes no hits, and has no hands to foul with

    @property
    def entered(self) -> bool:
        """A penalty can take the total back to 0, but nobody has to get in twice."""
        return self.total > 0 or self.penalised

    @property
    def zonks_in_a_row(self) -> int:
        """Only a bank ends a run: a foul neither lengthens nor breaks it."""
        results = (line.result for line in reversed(self.lines))
        return list(takewhile(lambda result: not isinstance(result, int), results)).count(ZONK)

    @property
    def early_hits(self) -> int:
        """Those shared out before the player's first turn, which have no line to go on."""
        return self.hits - sum(line.hits + line.shared_hits for line in self.lines)

    @property
    def turns(self) -> list[int | str]:
        return [line.result for line in self.lines if line.result is not None]


class Game(Record, frozen=True):
    rules: RuleSet
    players: tuple[Player, ...]
    order: tuple[int, ...]
    up: int = 0
    turn: Turn = Turn()
    scorer: int | None = None
    halfway_paid: bool = False
    finisher: int | None = None  # who reached the target, and so began a last round
    winner: int | None = None
    won_at_once: bool = False  # by the instant win, whatever the totals
    round: int = 1  # another begins each time that the dice come back round the table
    reached: tuple[int, ...] = ()  # players, in the order that they came to their present totals

    @property
    def player(self) -> Player:
        return self.players[self.up]

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def rounds(self) -> int | None:
        """How many are played, or None in a game with a target."""
        return self.rules.ending.rounds or None

    @property
    def target(self) -> int | None:
        """None in a game of rounds."""
        return None if self.rounds else self.rules.ending.target

    @property
    def in_last_round(self) -> bool:
        return self.finisher is not None or self.round == self.rounds

    @property
    def owing(self) -> list[int]:
        """Who has hits to settle, ending with the player who is up."""
        return [number for number in self.around_from(self.up) if self.players[number].owed]

    @property
    def present(self) -> list[int]:
        return [number for number in self.order if not self.players[number].sitting_out]

    @property
    def dice_left(self) -> int:
        return self.turn.dice_left(self.rules)

    @property
    def penalty_due(self) -> int:
        """What a Zonk would take off the total of the player who is up."""
        penalty, player = self.rules.penalty, self.player
        return penalty.due(player.zonks_in_a_row + 1, player.total) if penalty.points else 0

    def dice_left_after(self, hold: Dice) -> int:
        """Holding the last of them brings them all back."""
        return self.rules.dice if len(hold) == self.dice_left else self.dice_left - len(hold)

    def comes_round_to(self, number: int) -> bool:
        """Whether passing the dice to this player begins another round."""
        return self.order.index(number) <= self.order.index(self.up)

    def around_from(self, number: int) -> tuple[int, ...]:
        """The order of play after this player, who comes last."""
        following = self.order.index(number) + 1
        return self.order[following:] + self.order[:following]


def new_game(
    rules: RuleSet, names: Sequence[str], scorer: int | None = None, computers: Container[int] = ()
) -> Game:
    """A game in which the first name is up."""
    players = tuple(Player(name, computer=number in computers) for number, name in enumerate(names))
    return Game(rules, players, tuple(range(len(names))), scorer=scorer)
