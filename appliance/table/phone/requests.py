"""What the table does when the house page asks for a change.

The key can be copied off the Wi-Fi, so a backup, and whatever cannot be undone, waits for a yes on the box.
"""

from appliance.table.model import changes
from appliance.table.model.changes import Caller, Change, Outcome
from appliance.table.model.effects import Reply, StoreRules, TakeDate
from appliance.table.model.inputs import ChangeAsked, DateTaken, RulesStored
from appliance.table.model.seats import Millis, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table, Timer
from appliance.table.model.views import Question
from appliance.table.people.regulars import changed, warning
from appliance.table.phone.access import Access
from appliance.table.starting.arrivals import arriving
from rules.record import Record, replace
from rules.rulefile import DEFAULT_RULES

WAITS_FOR = 90_000
_LOCKED = "The house page was locked."


class Unconfirmed(Record, frozen=True):
    request: ChangeAsked | None = None
    question: Question = Question("")
    until: Millis = 0


def hear(table: Table, heard: ChangeAsked | RulesStored | DateTaken) -> Table:
    match heard:
        case ChangeAsked():
            return _consider(table, heard)
        case RulesStored():
            return _rules_stored(table, heard)
        case DateTaken(refusal, caller):
            return _reply(table, caller, refusal)


def _consider(table: Table, request: ChangeAsked) -> Table:
    if request.secret != table.get(Access).key:  # it has ended since the server looked at it
        return _reply(table, request.caller, _LOCKED)
    if isinstance(question := _question(table, request.change), str):
        return _reply(table, request.caller, question)
    if question is None:
        return _carry_out(table, request)
    if table.get(Unconfirmed).request:
        return _reply(table, request.caller, "The box is waiting for an answer to another question.")
    table = table.update(Unconfirmed, request=request, question=question, until=table.now + WAITS_FOR)
    asking = table if table.in_game else table.say("A phone asks: long BANK").sound(Sound.CHIRP)
    return asking.emit(Reply(request.caller, Outcome(waiting=True)))


def confirm(table: Table, seat: Seat) -> Table:
    request = table.get(Unconfirmed).request
    return _carry_out(table.reset(Unconfirmed), request) if request else table


def decline(table: Table, why: str) -> Table:
    request = table.get(Unconfirmed).request
    return (
        _reply(table.reset(Unconfirmed), request.caller, f"{why} Nothing has changed.") if request else table
    )


def timer(table: Table) -> Timer | None:
    if not (waiting := table.get(Unconfirmed)).request:
        return None
    if waiting.request.secret != table.get(Access).key:
        return Timer(table.now, lambda table: decline(table, _LOCKED))
    return Timer(waiting.until, lambda table: decline(table, "Nobody said yes on the box."))


def _rules_stored(table: Table, stored: RulesStored) -> Table:
    """A game has its own copy of its rules, so none of this can reach it."""
    rule_sets, broken = dict(table.house.rule_sets), dict(table.house.broken_rules)
    broken.pop(stored.name, None)
    if stored.rules:
        rule_sets[stored.name] = stored.rules
    else:
        rule_sets.pop(stored.name, None)
        if table.memory.choices.rules == stored.name:
            table = _choosing(table, DEFAULT_RULES)
    house = replace(table.house, rule_sets=rule_sets, broken_rules=broken)
    return _reply(replace(table, house=house), stored.caller)


def _choosing(table: Table, rules: str) -> Table:
    return table.remember(choices=replace(table.memory.choices, rules=rules))


def _question(table: Table, change: Change) -> Question | str | None:
    """What the box must ask first, or why there is no point in asking."""
    match change:
        case changes.Merge() | changes.Forget():
            return refusal if isinstance(refusal := changed(table, change), str) else warning(table, change)
        case changes.DeleteRules(name):
            instead = f" Next game: {DEFAULT_RULES}." * (name == table.memory.choices.rules)
            return Question("Delete rules?", f"{name} goes for good.{instead}")
        case changes.SaveRules(name) if name in {*table.house.rule_sets, *table.house.broken_rules}:
            return Question("Replace rules?", f"The old {name} goes for good.")
        case changes.AllowBackup():
            return Question("Send a backup?", "The phone gets every game, name and setting.")
        case changes.UseRules(name):
            return None if name in table.house.rule_sets else "The box has no such rule set."
        case changes.OfferDate():
            return None
        case changes.SaveRules() | changes.NameSeat() | changes.AddRegular() | changes.Rename():
            return None


def _carry_out(table: Table, request: ChangeAsked) -> Table:
    if isinstance(request.change, changes.RulesChange):
        return table.emit(StoreRules(request.change, request.caller))
    if isinstance(request.change, changes.UseRules):
        return _reply(_choosing(table, request.change.name), request.caller)
    if isinstance(request.change, changes.OfferDate):
        return table.emit(TakeDate(request.change.date, request.caller))
    if isinstance(request.change, changes.AllowBackup):
        return _reply(table, request.caller)
    if isinstance(after := changed(table, request.change), str):
        return _reply(table, request.caller, after)
    quiet = table.in_game and not arriving(table)  # a notice would hide the keys of whoever is up
    return _reply(replace(after, notice=table.notice) if quiet else after, request.caller)


def _reply(table: Table, caller: Caller, refusal: str = "") -> Table:
    return table.emit(Reply(caller, Outcome(refusal)))
