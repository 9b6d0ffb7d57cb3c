"""Sorts the lines of a game into rounds, so that latecomers and absentees stay level with the rest."""

from collections import Counter

from rules.events import Banked, Corrected, TurnLost
from rules.game import Line
from rules.history import History

Round = dict[int, list[Line]]  # by player: at most one turn, and any corrections


def rounds(history: History) -> list[Round]:
    """A round ends when the dice come back round the table."""
    found: list[Round] = []
    written: Counter[int] = Counter()
    played: list[int] = []  # in this round
    for step, game in zip(history.steps, history.games[1:], strict=True):
        for event in step.events:
            if not isinstance(event, Banked | TurnLost | Corrected):
                continue
            player, is_turn = event.player, not isinstance(event, Corrected)
            come_round = any(game.order.index(player) <= game.order.index(other) for other in played)
            if not found or (is_turn and come_round):
                found.append({})
                played = []
            if is_turn:
                played.append(player)
            # The line as it ended up, since later turns by others can add asterisks to it.
            found[-1].setdefault(player, []).append(history.game.players[player].lines[written[player]])
            written[player] += 1
    return found
