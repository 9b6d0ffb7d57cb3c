"""Hits owed, which each seat settles for itself before the game goes on."""

from appliance.table.model import views
from appliance.table.model.scene import Call, Key, Move, Prompt, Scene, Stakes
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.play.moves import latest_bank, play
from appliance.table.turn.bystanders import onlookers_view
from rules.actions import PassHit, TakeHit
from rules.game import Reason
from rules.history import History
from rules.hits import why
from rules.record import Record


class Hushed(Record, frozen=True):
    seats: frozenset[Seat] = frozenset()  # they owe a hit, and have asked for quiet


def follow(before: Table, table: Table) -> Table:
    if not (hushed := table.get(Hushed).seats):
        return table
    return table.update(Hushed, seats=hushed & {table.playing.seats[player] for player in table.game.owing})


def scene(table: Table, seat: Seat | None = None) -> Scene:
    """Each seat has a prompt of its own, so that several can settle at the same moment."""
    game, seat_of, hushed = table.game, table.playing.seats, table.get(Hushed).seats
    player = None if seat is None else table.playing.player_at(seat)
    seats = [seat_of[number] for number in game.owing]
    readers = seats if seat is None else table.readers_with(seat)
    called = [number for number in game.owing if seat_of[number] in readers and seat_of[number] not in hushed]
    return Scene(
        view=_hit_screen(table, called) if called else onlookers_view(table, seat or seats[0]),
        seats=seats,
        prompt=Prompt("hits", () if player is None else (game.players[player].owed,)),
        hold=Key("Quiet" if called else "", _hush, Stakes.NONE),
        roll=Key("Taken", _settling(TakeHit), Stakes.LOW),
        bank=Key("Pass", _settling(PassHit), Stakes.LOW),
        lit=seats,
        call=Call.HIT,
        quiet=hushed.issuperset(seats),
    )


def _hit_screen(table: Table, called: list[int]) -> views.HitOwed:
    """Names the banker, or else whoever has the most reasons, and so stays on them until they are done."""
    game, bank = table.game, latest_bank(table.playing.history)
    banker = bank.player if bank else None
    number = max(called, key=lambda number: (number == banker, len(game.players[number].owed_for)))
    player, banked = game.players[number], bank.points if bank and bank.player == number else 0
    noun, reasons = game.rules.hits.noun(player.owed), why_owed(table.playing.history, number)
    return views.HitOwed(player.name, player.total, player.owed, noun, reasons, len(called) - 1, banked)


def why_owed(history: History, number: int) -> str:
    """Such as "for getting in, 1,000"."""
    game, bank = history.game, latest_bank(history)
    earned = game.players[number].owed_for[-game.players[number].owed :]
    if bank and bank.player != number and earned[0].reason is not Reason.ZONKS:
        lead_in = f"for {game.players[bank.player].name}'s "
    else:
        lead_in = "for reaching " if earned[0].reason is Reason.MARKER else "for "
    return lead_in + ", ".join(why(each, game.rules) for each in earned)


def _settling(how: type[TakeHit | PassHit]) -> Move:
    def settle(table: Table, seat: Seat) -> Table:
        return play(
            table, how(next(number for number in table.game.owing if table.playing.seats[number] == seat))
        )

    return settle


def _hush(table: Table, seat: Seat) -> Table:
    return table.update(Hushed, seats=table.get(Hushed).seats | {seat}).say(f"No rush, {table.name_at(seat)}")
