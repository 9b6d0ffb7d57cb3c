"""Sorts the lines of a game into rounds, so that latecomers and absentees stay level with the rest."""

from collections import Counter

from rules.events import Banked, Corrected, NextUp, TurnLost, after
from rules.game import Line
from rules.history import History

Round = dict[int, list[Line]]  # by player: at most one turn, and any corrections


def rounds(history: History) -> list[Round]:
    """A correction goes with the latest turn."""
    found: list[Round] = []
    written: Counter[int] = Counter()
    for step, game in zip(history.steps, history.games, strict=False):
        for event in step.events:
            if isinstance(event, NextUp):
                game = after(game, [event])
            elif isinstance(event, Banked | TurnLost | Corrected):
                found += ({} for _ in range(len(found), 1 if isinstance(event, Corrected) else game.round))
                # The line as it ended up, since later turns by others can add asterisks to it.
                line = history.game.players[event.player].lines[written[event.player]]
                found[-1].setdefault(event.player, []).append(line)
                written[event.player] += 1
    return found
