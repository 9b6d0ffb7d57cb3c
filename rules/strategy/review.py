"""A game looked back on: how each player's chance went, and the decisions worth talking about."""

from collections.abc import Iterator

from rules.actions import Zonk
from rules.events import Banked, Corrected, Event, Held, Joined, Presence, Thrown, TurnLost, after
from rules.game import OVERSHOOT, ZONK, Game
from rules.groupings import possible_totals
from rules.history import History
from rules.record import Record, replace
from rules.scoring import Dice
from rules.strategy.advice import Play
from rules.strategy.adviser import Adviser

LONGEST_REVIEW = 1_500  # steps from the end: several ordinary games
NOTICEABLE = 0.005  # of a chance


class Decision(Record, frozen=True):
    game: Game  # as it stood
    made: Play
    best: Play
    could_bank: int  # the most that was there to be banked
    banked: int  # in the end; 0 for a lost turn

    @property
    def cost(self) -> float:
        return self.best.win_chance - self.made.win_chance

    @property
    def daring(self) -> float:
        return 0 if self.made.bank else self.could_bank * self.made.zonk_chance


class Review(Record, frozen=True):
    boldest: (
        Decision | None
    )  # the throw that stood to lose the most points, where they could have been banked
    costliest: Decision | None


def review(history: History, adviser: Adviser) -> Review:
    decisions = list(_decisions(history, adviser))
    boldest = max((each for each in decisions if each.daring), key=lambda each: each.daring, default=None)
    costly = (each for each in decisions if each.cost >= NOTICEABLE)
    return Review(boldest, max(costly, key=lambda each: each.cost, default=None))


def between_turns(history: History) -> list[Game]:
    """The game at its start, and after each step that changed the scores, or who is playing."""
    games = zip(history.steps, history.games[1:], strict=True)
    written = Banked | TurnLost | Corrected | Joined | Presence
    return [
        history.games[0],
        *(game for step, game in games if any(isinstance(e, written) for e in step.events)),
    ]


def _decisions(history: History, adviser: Adviser) -> Iterator[Decision]:
    for game, hold, bank, banked in _choices(history):
        advice = adviser.advise(game)
        if len(advice.plays) > 1 and (made := advice.play(hold, bank=bank)):
            could_bank = max((play.points for play in advice.plays if play.bank), default=0)
            yield Decision(game, made, advice.best, could_bank, banked)


def _choices(history: History) -> Iterator[tuple[Game, Dice, bool, int]]:
    """Each position, the hold, whether it was banked, and what its turn came to.

    Real dice are entered one by one, so there a throw is certain only where it was a Zonk.
    """
    turn: list[tuple[Game, Dice, bool]] = []
    facing: tuple[Game, Dice] | None = None  # a throw, and the hold made from it
    steps = zip(history.steps[-LONGEST_REVIEW:], history.games[-LONGEST_REVIEW - 1 :], strict=False)
    for step, game in steps:
        for event in step.events:
            position = facing or (game, ())
            if isinstance(event, Held):
                facing = (game, event.dice) if game.turn.throw else None
            elif _banks(event):
                if not facing and isinstance(event, Banked):
                    position = replace(game, turn=replace(game.turn, points=event.points)), ()
                turn, facing = [*turn, (*position, True)], None
            elif isinstance(event, Thrown) or (_zonks(event) and Zonk() in step.actions):
                if (
                    not game.turn.throw
                    and game.turn.points
                    and len(possible_totals(game.turn, game.rules.scoring)) == 1
                ):
                    turn.append((*position, False))
                facing = None
            if isinstance(event, Banked | TurnLost):
                yield from ((*each, event.points if isinstance(event, Banked) else 0) for each in turn)
                turn = []
            game = after(game, [event])
            if not game.turn.begun:  # also for a player who sits out in the middle of one
                turn, facing = [], None


def _banks(event: Event) -> bool:
    return isinstance(event, Banked) or (isinstance(event, TurnLost) and event.mark == OVERSHOOT)


def _zonks(event: Event) -> bool:
    return isinstance(event, TurnLost) and event.mark == ZONK and not event.foul
