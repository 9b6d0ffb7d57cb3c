"""Rulings on players who come and go."""

from rules.events import Event, Joined, Presence, Reordered, Settled
from rules.game import MOST_COLUMNS, MOST_PLAYERS, Game
from rules.refusals import NotAllowed, Refusal
from rules.rotation import then_pass_the_dice


def join(game: Game, name: str) -> list[Event] | Refusal:
    if game.finisher is not None:
        return NotAllowed("Too late: last round")
    if len(game.present) == MOST_PLAYERS:
        return NotAllowed("The table is full")
    if len(game.players) == MOST_COLUMNS:
        return NotAllowed("The scoresheet is full")
    return [Joined(name)]


def follow(game: Game, player: int, leader: int) -> list[Event] | Refusal:
    if game.finisher is not None:
        return NotAllowed("The order is fixed in the last round")
    if player == leader:
        return NotAllowed("Nobody can follow themselves")
    order = [number for number in game.order if number != player]
    order.insert(order.index(leader) + 1, player)
    if game.rounds and not _is_fair(game, order, player):
        return NotAllowed("That would add or skip a turn")
    return [Reordered(tuple(order))]


def _is_fair(game: Game, order: list[int], mover: int) -> bool:
    """In a game of rounds, only whoever moves may miss a turn by it, and not their last."""
    passed, now_passed = ({*each[: each.index(game.up)]} for each in (list(game.order), order))
    return now_passed == passed or (now_passed == passed | {mover} and not game.in_last_round)


def sit_out(game: Game, number: int) -> list[Event] | Refusal:
    """The player passes on any hits owed, and a turn in hand is dropped unmarked."""
    player = game.players[number]
    if player.sitting_out:
        return NotAllowed(f"{player.name} is sitting out already")
    if game.finisher is None and len(game.present) == 1:
        return NotAllowed("Someone has to play")
    events: list[Event] = [*[Settled(number, taken=False)] * player.owed, Presence(number, sitting_out=True)]
    return then_pass_the_dice(game, events) if number == game.up else events


def rejoin(game: Game, number: int) -> list[Event] | Refusal:
    if not game.players[number].sitting_out:
        return NotAllowed(f"{game.players[number].name} is not sitting out")
    if len(game.present) == MOST_PLAYERS:
        return NotAllowed("The table is full")
    return [Presence(number, sitting_out=False)]
