"""The scoresheet as data: what is written in each column, and the result of a game."""

from itertools import zip_longest
from typing import Any

from rules.game import Game, Line, Player

MOST_ASTERISKS = 8


def asterisks(hits: int) -> str:
    return "*" * hits if hits <= MOST_ASTERISKS else f"*{hits}"


def written(line: Line) -> str:
    """A running total, the mark of a lost turn, or "=" and a corrected total; then an asterisk a hit."""
    match line.result:
        case None:
            text = f"={line.total:,}"
        case str(mark):
            text = mark.replace("-", " ").capitalize()
        case int():
            text = f"{line.total:,}"
    return text + asterisks(line.hits)


def column(player: Player) -> list[str]:
    """Hits shared out before a player's first turn have no line to go on, so they get their own."""
    early = player.hits - sum(line.hits for line in player.lines)
    return [asterisks(early)] * bool(early) + [written(line) for line in player.lines]


def rows(players: tuple[Player, ...]) -> list[tuple[str, ...]]:
    return list(zip_longest(*map(column, players), fillvalue=""))


def result(game: Game) -> dict[str, Any]:
    """The JSON of `zonk replay`, with players numbered from 1."""
    return {
        "rules": game.rules.name,
        "winner": None if game.winner is None else game.winner + 1,
        "up": None if game.over else game.up + 1,
        "scorer": None if game.scorer is None else game.scorer + 1,
        "at_risk": game.turn.points,
        "held": list(game.turn.held),
        "throw": list(game.turn.throw),
        "players": [
            {
                "name": player.name,
                "total": player.total,
                "hits": player.hits,
                "owed": player.owed,
                "turns": player.turns,
                "corrections": [line.total for line in player.lines if line.result is None],
                "sitting_out": player.sitting_out,
            }
            for player in game.players
        ],
    }
