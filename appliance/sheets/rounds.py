"""Sorts the lines of a game into rounds, so that latecomers and absentees stay level with the rest."""

from collections import Counter

from rules.events import Banked, Corrected, NextUp, TurnLost, after
from rules.game import Line
from rules.history import History

Round = dict[int, list[Line]]  # by player: at most one turn, and any corrections


def rounds(history: History) -> list[Round]:
    """One ends when the turns come back round the table or, in a game of rounds, when the referee says."""
    found: list[Round] = []
    written: Counter[int] = Counter()
    played: list[int] = []  # in this round
    for step, game in zip(history.steps, history.games, strict=False):
        for event in step.events:
            if game.rounds and isinstance(event, NextUp):
                game = after(game, [event])
            if not isinstance(event, Banked | TurnLost | Corrected):
                continue
            player, is_turn = event.player, not isinstance(event, Corrected)
            come_round = any(game.order.index(player) <= game.order.index(other) for other in played)
            number = game.round if game.rounds else len(found) + come_round
            while not found or (is_turn and len(found) < number):
                found.append({})
                played = []
            if is_turn:
                played.append(player)
            # The line as it ended up, since later turns by others can add asterisks to it.
            found[-1].setdefault(player, []).append(history.game.players[player].lines[written[player]])
            written[player] += 1
    return found
