"""All that the pages know of the table. They live in another process, which is sent only what has changed."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from msgspec.structs import asdict

from appliance.table.attention import Urgency, urgency
from appliance.table.headline import Headline, headline_at
from appliance.table.model.careers import Career, gathered
from appliance.table.model.house import House
from appliance.table.model.match import Match, match_from
from appliance.table.model.people import Regulars
from appliance.table.model.scene import Call
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.model.views import Address, JoinWifi, Moment
from appliance.table.people.hall_of_fame import Records, awards
from appliance.table.people.nicknames import unconfirmed
from appliance.table.phone.access import Access, live_codes
from appliance.table.scenes import mode_of
from appliance.table.starting.evening import game_is_on_show
from appliance.table.turn.hits import Hushed
from rules.history import History
from rules.record import Record
from rules.ruleset import RuleSet

Difference = dict[str, Any]


class Sitter(Record, frozen=True):
    seat: Seat
    name: str
    offered: str | None = None  # a regular's name, which ROLL would confirm


class Summons(Record, frozen=True):
    """Whom the box's lamps are calling, and how hard."""

    seats: frozenset[Seat]
    call: Call
    urgency: Urgency


class KnownDate(Record, frozen=True):
    clock_error: int  # seconds to add to the system's clock
    from_a_phone: bool


class Snapshot(Record, frozen=True, kw_only=True):
    house: House
    code: str  # opens the live page
    key: str  # opens the house page, and must never be shown on either
    invitation: tuple[JoinWifi | Address, ...]

    match: Match | None
    in_game: bool
    on_show: bool
    headline: Headline
    sitters: tuple[Sitter, ...]
    summons: Summons
    awards: tuple[Moment, ...]

    regulars: Regulars
    records: Records
    chosen_rules: str
    rules: RuleSet  # in play, or about to be
    unsaved: bool
    date: KnownDate | None

    @property
    def history(self) -> History | None:
        """Of the game that viewers may see."""
        return self.match.history if self.match and self.on_show else None

    @property
    def careers(self) -> dict[str, Career]:
        return gathered(self.records.including(self.match), self.regulars)


def snapshot_of(table: Table, date: KnownDate | None = None) -> Snapshot:
    mode, on_show, access = mode_of(table), game_is_on_show(table), table.get(Access)
    if table.in_game:
        seats = [table.playing.seats[player] for player in table.playing.seated if on_show]
    else:
        seats = list(table.memory.seats_in_use)
    return Snapshot(
        house=table.house,
        code=access.code,
        key=access.key,
        invitation=tuple(live_codes(table)),
        match=table.match,
        in_game=table.in_game,
        on_show=on_show,
        headline=headline_at(table, mode),
        sitters=tuple(
            Sitter(seat, table.name_at(seat), unconfirmed(table).get(seat)) for seat in sorted(seats)
        ),
        summons=Summons(frozenset(mode.lit) - table.get(Hushed).seats, mode.call, urgency(table, mode)),
        awards=tuple(awards(table)) if on_show and table.game.over else (),
        regulars=table.regulars,
        records=table.get(Records),
        chosen_rules=table.memory.choices.rules,
        rules=table.rules,
        unsaved=table.unsaved,
        date=date,
    )


def difference(before: Snapshot | None, after: Snapshot) -> Difference:
    """A game goes as its kickoff and then its entries, since the whole of it grows too large to send."""
    old, new = asdict(before) if before else {}, asdict(after)
    was, match = old.get("match"), new.pop("match")
    changed = {name: value for name, value in new.items() if name not in old or old[name] != value}
    if was and match and was.kickoff is match.kickoff:
        return changed if was is match else changed | {"entries": match.log[len(was.log) :]}
    if before and was is match:
        return changed
    return changed | {"kickoff": match and match.kickoff, "entries": tuple(match.log) if match else ()}


def with_difference(before: Snapshot | None, changed: Mapping[str, Any]) -> Snapshot:
    fields = (asdict(before) if before else {}) | dict(changed)
    if "kickoff" in fields:
        fields["match"] = (kickoff := fields.pop("kickoff")) and match_from(kickoff)
    fields["match"] = reduce(Match.then, fields.pop("entries", ()), fields["match"])
    return Snapshot(**fields)
