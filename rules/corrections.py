"""Rulings on corrected totals."""

from collections.abc import Iterable
from itertools import takewhile

from rules.ending import finishes, overshoots
from rules.events import Corrected, Event, LastRound, Reopened, Won
from rules.game import HIGHEST_TOTAL, Game
from rules.refusals import NotAllowed, Refusal
from rules.rotation import then_pass_the_dice


def correct(game: Game, number: int, total: int) -> list[Event] | Refusal:
    """A correction pays no hits and wins no game, but it can call off a last round that was a mistake."""
    if not 0 <= total <= HIGHEST_TOTAL:
        return NotAllowed(f"A total is from 0 to {HIGHEST_TOTAL:,}")
    if overshoots(total, game.rules):
        target = game.rules.ending.target
        return NotAllowed(
            f"No total is over {target:,}" if total > target else f"No way to win from {total:,}"
        )
    events: list[Event] = [Corrected(number, total)]
    finished = finishes(total, game.rules.ending)
    if game.finisher is None and finished and number != game.winner:
        return NotAllowed("Only a bank can finish")
    if number == game.finisher and not finished:
        played = takewhile(
            lambda other: other != (number if game.over else game.up), game.around_from(number)
        )
        events.append(LastRound(_first_to_finish(game, played)))
    return events


def reopen(game: Game, number: int, total: int) -> list[Event] | Refusal:
    """The result is worked out again from the last turn on."""
    if game.winner is None:
        return NotAllowed("The game is not over")
    if isinstance(ruling := correct(game, number, total), Refusal):
        return ruling
    events: list[Event] = [Reopened(), *ruling]
    still_finished = number != game.winner or finishes(total, game.rules.ending)
    if game.won_at_once or (still_finished and not game.in_last_round):
        return [*events, Won(game.winner, game.won_at_once)]
    return then_pass_the_dice(game, events)


def _first_to_finish(game: Game, among: Iterable[int]) -> int | None:
    """Who would have started the last round instead."""
    return next((n for n in among if finishes(game.players[n].total, game.rules.ending)), None)
