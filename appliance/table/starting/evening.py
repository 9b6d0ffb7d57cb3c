"""An evening ends after some idle hours, or at a restart with no game to carry on."""

from appliance.table.model.match import Match
from appliance.table.model.seats import Millis
from appliance.table.model.state import EVENING_ENDS_AFTER, Table, Timer
from appliance.table.people.nicknames import with_names
from rules.record import Record


class LastEvening(Record, frozen=True):
    ended_at: Millis = -1


class OnOffer(Record, frozen=True):
    match: Match | None = None  # as a restart found it, until someone says to carry on


def game_is_on_show(table: Table) -> bool:
    """The box keeps its last game through a restart, but it is nobody else's to see until it goes on."""
    return table.in_game and not (table.memory.strangers or table.get(OnOffer).match is table.match)


def timer(table: Table) -> Timer | None:
    ends_at = table.touched_at + EVENING_ENDS_AFTER
    return Timer(ends_at, end_evening, wakes=False) if table.get(LastEvening).ended_at < ends_at else None


def end_evening(table: Table) -> Table:
    """Whoever comes next may be anyone, so no seat is left with a regular's name."""
    memory = table.memory
    seats = set() if table.in_game else memory.seats_in_use
    unplayed = {seat: name for seat, name in memory.names.items() if not table.regulars.named(name)}
    table = table.remember(
        hinted=frozenset(), joined=memory.joined & seats, strangers=table.match is not None
    )
    return with_names(table, unplayed, seats).update(LastEvening, ended_at=table.now)
