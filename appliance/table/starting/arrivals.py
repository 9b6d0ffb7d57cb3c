"""Seats with nobody playing in them: a latecomer is offered a name, and a leaver may come back."""

from collections.abc import Mapping

from appliance.table.model.memory import Phase
from appliance.table.model.scene import Key, Keys, Stakes
from appliance.table.model.seats import Millis, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Notice, Table, Timer
from appliance.table.people.nicknames import deal_another, deal_fresh, named
from appliance.table.play.moves import play, undo
from appliance.table.starting.moves import enrolled, join_opening, opening_of
from rules.actions import Follow, Join, Rejoin
from rules.opening import around
from rules.record import Record, replace
from rules.referee import judge
from rules.refusals import Refusal

OFFER_LASTS = 6_000


class Arrivals(Record, frozen=True):
    until: Mapping[Seat, Millis] = {}  # for each seat that is being offered a name


def arriving(table: Table) -> Mapping[Seat, Millis]:
    return table.get(Arrivals).until


def timer(table: Table) -> Timer | None:
    if not (offers := arriving(table)):
        return None
    seat = min(offers, key=offers.__getitem__)
    return Timer(offers[seat], lambda table: _withdrawn(table, seat))


def _withdrawn(table: Table, seat: Seat) -> Table:
    return table.update(Arrivals, until={other: at for other, at in arriving(table).items() if other != seat})


def follow(before: Table, table: Table) -> Table:
    """The offer goes with the game that it was for, or if its regular may have been renamed or forgotten."""
    renamed = before.regulars is not table.regulars and before.memory.names != table.memory.names
    return table.reset(Arrivals) if renamed or before.memory.phase is not table.memory.phase else table


def keys(table: Table, seat: Seat) -> Keys | None:
    """None for a seat whose player is in the game."""
    player = table.playing.player_at(seat) if table.in_game else None
    if player is not None and not table.game.players[player].sitting_out:
        steps = table.playing.history.steps
        just_back = seat in arriving(table) and steps and steps[-1].actions == (Rejoin(player),)
        back_in = _ignoring("You are back in")
        return (Key("Not me", _someone_else), back_in, back_in) if just_back else None
    if table.memory.phase is Phase.OPENING and seat in opening_of(table).throws:
        return None
    if seat in arriving(table):
        return (
            Key("Name", _offer_another, Stakes.NONE),
            Key("Join", _join),
            Key("Cancel", _cancel, Stakes.NONE),
        )
    if player is not None:
        name = table.game.players[player].name
        either = _ignoring(f"ROLL brings back {name}. HOLD seats someone new")
        return _offering(table, "New"), Key("Rejoin", _rejoin), either
    empty = _ignoring("An empty seat. ROLL joins")
    return empty, _offering(table, "Join"), empty


def _ignoring(reason: str) -> Key:
    return Key("", lambda table, _: table.ignore(reason))


def _offering(table: Table, label: str) -> Key:
    """A fresh name or, when it is too late for anyone new, that of someone who has left."""
    if not (table.in_game and isinstance(refusal := judge(table.game, Join("")), Refusal)):
        return Key(
            label, lambda table, seat: _offer(deal_fresh(table, seat, _names(table)), seat), Stakes.LOW
        )
    if leaver := next(iter(_leavers(table)), None):
        return Key(label, lambda table, seat: _offer(named(table, seat, leaver), seat), Stakes.LOW)
    return _ignoring(str(refusal))


def _leavers(table: Table) -> dict[str, int]:
    """The people who are sitting out, by the names that they have now."""
    players = table.game.players if table.in_game else ()
    people = {
        n: table.playing.person(n) for n, each in enumerate(players) if each.sitting_out and not each.computer
    }
    return {(table.regulars.now(person) or person).name: number for number, person in people.items()}


def _names(table: Table) -> list[str]:
    if table.in_game:
        people = list(map(table.playing.person, table.game.order))
        return [person.name for person in (*people, *filter(None, map(table.regulars.now, people)))]
    return [table.memory.names[seat] for seat in opening_of(table).throws]


def _offer(table: Table, seat: Seat) -> Table:
    name, leavers = table.memory.names[seat], _leavers(table)
    if name in leavers:
        return _asking(
            table, seat, f"ROLL to go on as {name}, with {table.game.players[leavers[name]].total:,}"
        )
    how = f"ROLL joins as {name}. Coming back? HOLD" if leavers else f"ROLL again to join as {name}"
    return _asking(table, seat, how)


def _offer_another(table: Table, seat: Seat) -> Table:
    return _offer(deal_another(table, seat, _names(table), first=_leavers(table)), seat)


def _asking(table: Table, seat: Seat, notice: str) -> Table:
    """Only on that seat's panel, since the same buttons do other things elsewhere."""
    until = table.now + OFFER_LASTS
    table = table.update(Arrivals, until={**arriving(table), seat: until})
    return replace(table, notice=Notice(notice, until, seat))


def _cancel(table: Table, seat: Seat) -> Table:
    return _withdrawn(table, seat).say("Nobody joins")


def _join(table: Table, seat: Seat) -> Table:
    """The newcomer's turn follows that of the neighbour whom play reaches first."""
    table, name = _withdrawn(table, seat), table.memory.names[seat]
    if name in _names(table) and name not in _leavers(table):  # another seat was offered it too
        return table.refuse(f"{name} is in the game")
    if not table.in_game:
        return join_opening(table, seat).say(f"{name} is in").sound(Sound.JOIN)
    match, leaver = table.playing, _leavers(table).get(name)
    sitters = {match.seats[player]: player for player in match.seated if player != leaver}
    neighbour = sitters[around(seat, list({*sitters, seat}), match.game.rules)[-1]]
    if leaver is None:
        joined = _seated(table, seat, Join(name), Follow(len(match.seats), neighbour))
        return joined if joined.match is match else enrolled(joined, [seat], match.kickoff.serial)
    return _seated(table, seat, Rejoin(leaver), Follow(leaver, neighbour))


def _seated(table: Table, seat: Seat, arrival: Join | Rejoin, place: Follow) -> Table:
    """Where the order of play may not change just now, they come in without that."""
    is_fixed = isinstance(judge(table.game, arrival, place), Refusal)
    return play(table, arrival, *([] if is_fixed else [place]), new_seat=seat)


def _rejoin(table: Table, seat: Seat) -> Table:
    """ROLL is also what a latecomer would press, so they are told how to be someone new."""
    back = play(table, Rejoin(table.playing.player_at(seat) or 0))
    if back.match is table.match:
        return back
    return _asking(back, seat, f"{table.name_at(seat)} is back. Someone new? Press HOLD")


def _someone_else(table: Table, seat: Seat) -> Table:
    table = _withdrawn(undo(table, seat).uncovered(), seat)
    return _offering(table, "").move(table, seat)
