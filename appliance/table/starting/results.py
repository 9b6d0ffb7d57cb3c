"""After the game: the winner, the standings and a few awards."""

from appliance.table.model import views
from appliance.table.model.scene import Key, Prompt, Scene, Stakes
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.people.hall_of_fame import awards
from appliance.table.people.nicknames import deal
from appliance.table.play.boards import scoreboard
from appliance.table.starting.moves import join_opening, opening_of, rematch, to_lobby
from rules.ending import ranking, won_with
from rules.record import Record


class Results(Record, frozen=True):
    page: int = 0


def follow(before: Table, table: Table) -> Table:
    return table if before.position == table.position else table.reset(Results)


def scene(table: Table) -> Scene:
    game, page = table.game, table.get(Results).page
    order = ranking(game)
    winner = game.players[order[0]]
    pages: list[views.View] = [
        views.Winner(winner.name, won_with(game)),
        scoreboard(game, order, game.winner),
        *awards(table),
    ]
    return Scene(
        view=pages[page % len(pages)],
        seats=table.house.seats,
        prompt=Prompt("results"),
        hold=Key("Next", lambda table, _: table.update(Results, page=page + 1), Stakes.NONE),
        roll=Key("Rematch", _rematch),
        bank=Key("Lobby", to_lobby),
        lit=[table.playing.seats[order[0]]],
        must_be_seen=True,
    )


def _rematch(table: Table, seat: Seat) -> Table:
    """Whoever asks for it is in it, even from an empty seat."""
    table = rematch(table, seat)
    if seat in table.memory.computers:
        return table
    others = [table.memory.names[other] for other in opening_of(table).throws if other != seat]
    return join_opening(deal(table, seat, others), seat)
