"""Hits owed, which each seat settles for itself before the game goes on."""

from appliance.table import views
from appliance.table.controls import Seat
from appliance.table.play import play
from appliance.table.state import Call, Key, Move, Scene, Table
from rules.actions import PassHit, TakeHit
from rules.hits import why


def scene(table: Table) -> Scene:
    game = table.game
    first = max(game.owing, key=lambda number: game.players[number].owed)
    player = game.players[first]
    seats = [table.playing.seats[number] for number in game.owing]
    reasons = "for " + ", ".join(map(why, player.owed_for))
    return Scene(
        view=views.HitOwed(
            player.name, player.owed, game.rules.hits.noun(player.owed), reasons, len(seats) - 1
        ),
        seats=seats,
        prompt="hits",
        hold=Key("Quiet", _hush),
        roll=Key("Taken", _settling(TakeHit)),
        bank=Key("Pass", _settling(PassHit)),
        lit=seats,
        call=Call.HIT,
    )


def _settling(how: type[TakeHit | PassHit]) -> Move:
    return lambda table, seat: play(table, how(table.playing.seats.index(seat))).deafen([seat])


def _hush(table: Table, seat: Seat) -> Table:
    return table.attend(hushed=True).say("No rush")
