"""The Call list, on a long ROLL: a Zonk or a foul."""

from appliance.table.controls import Seat
from appliance.table.dialogs.listing import Item, listing
from appliance.table.play import playing
from appliance.table.state import Move, Table
from rules.actions import CallFoul, Zonk
from rules.game import Game
from rules.ruleset import Foul


def open_call_list(table: Table, seat: Seat) -> Table:
    if not table.in_game or table.game.over:
        return table.refuse("A short press, please")
    game = table.game
    lost = f"-{game.turn.points:,}" if game.turn.points else ""
    items = [
        Item("Zonk", playing(Zonk()), lost, "The throw scored nothing"),
        *(Item(foul.label, _calling(game, foul), detail=foul.means) for foul in game.rules.fouls),
    ]
    return listing(f"Call on {game.player.name}", items)(table, seat)


def _calling(game: Game, foul: Foul) -> Move:
    if not foul.any_time:
        return playing(CallFoul(game.up, foul.name))
    suspects = (game.up, *game.around_from(game.up)[:-1])
    items = [
        Item(game.players[number].name, playing(CallFoul(number, foul.name)))
        for number in suspects
        if not game.players[number].sitting_out
    ]
    return listing(f"{foul.label}: who?", items, back=open_call_list)
