"""The scoresheet as data: what is written in each column, and the result of a game."""

from itertools import zip_longest
from typing import Any

from rules.ending import won_with
from rules.game import ZONK, Game, Line, Player
from rules.ruleset import label_of

MOST_ASTERISKS = 8


def asterisks(hits: int) -> str:
    return "*" * hits if hits <= MOST_ASTERISKS else f"*{hits}"


def written(line: Line, bust: str = "Zonk") -> str:
    """A running total, the mark of a lost turn, or "=" and a corrected total; then an asterisk a hit.

    A Zonk with a penalty says where it left the total.
    """
    match line.result:
        case None:
            text = f"={line.total:,}"
        case str(mark):
            text = bust if mark == ZONK else label_of(mark)
            text += f" to {line.total:,}" if line.penalty else ""
        case int():
            text = f"{line.total:,}"
    return text + asterisks(line.hits)


def column(player: Player, bust: str = "Zonk") -> list[str]:
    lines = (cell for line in player.lines for cell in (written(line, bust), asterisks(line.shared_hits)))
    return list(filter(None, (asterisks(player.early_hits), *lines)))


def unpaid_fouls(game: Game) -> list[str]:
    return [
        f"{player.name} loses a turn: {label_of(foul)}" for player in game.players for foul in player.forfeits
    ]


def rows(players: tuple[Player, ...], bust: str = "Zonk") -> list[tuple[str, ...]]:
    return list(zip_longest(*(column(player, bust) for player in players), fillvalue=""))


def result(game: Game) -> dict[str, Any]:
    """The JSON of `zonk replay`, with players numbered from 1."""
    return {
        "rules": game.rules.name,
        "winner": None if game.winner is None else game.winner + 1,
        **({"won_with": won_with(game)} if game.won_at_once else {}),
        **({"round": game.round, "rounds": game.rounds} if game.rounds else {}),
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
                **({"forfeits": list(player.forfeits)} if player.forfeits else {}),
                **({"penalties": _penalties(player)} if player.penalised else {}),
            }
            for player in game.players
        ],
    }


def _penalties(player: Player) -> list[int]:
    return [line.penalty for line in player.lines if line.penalty]
