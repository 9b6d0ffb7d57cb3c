"""The one way to change the table: `step(table, input)`, from the table that `set_table` lays."""

from collections.abc import Callable

from appliance.table import attention, guards, routing, scenes
from appliance.table.computers import advice
from appliance.table.computers import moves as computers
from appliance.table.controllers import login, news, plugged, teaching
from appliance.table.dice.real import slips
from appliance.table.dice.tray import reports, throws
from appliance.table.model import inputs
from appliance.table.model.dialog import Dialog, Topic
from appliance.table.model.effects import Effect
from appliance.table.model.house import House, Luck
from appliance.table.model.inputs import Gesture, Input, Kind
from appliance.table.model.match import Match
from appliance.table.model.memory import Memory
from appliance.table.model.people import Regulars
from appliance.table.model.seats import Millis
from appliance.table.model.state import Table, Timer
from appliance.table.people import hall_of_fame
from appliance.table.phone import access, requests
from appliance.table.service import faults, selftest
from appliance.table.starting import arrivals, evening, results
from appliance.table.starting.moves import to_lobby
from appliance.table.turn import hints, hits
from rules.record import replace

# Each says what its feature will next do by itself. Those that are due together go in this order.
TIMERS: tuple[Callable[[Table], Timer | None], ...] = (
    selftest.timer,
    evening.timer,
    scenes.timer,
    arrivals.timer,
    access.timer,
    login.timer,
    requests.timer,
    hall_of_fame.timer,
    computers.timer,
    advice.timer,
    attention.timer,
)
# After any change, each is given the table before and after it, and brings its feature up to date.
FOLLOWERS: tuple[Callable[[Table, Table], Table], ...] = (
    arrivals.follow,
    results.follow,
    hits.follow,
    slips.follow,
    scenes.follow,
    teaching.follow,
    login.follow,
    throws.follow,
    hints.follow,
    computers.follow,
)


def set_table(
    house: House, luck: Luck, memory: Memory, match: Match | None, now: Millis, regulars: Regulars
) -> Table:
    """The table as it was left, with an offer to carry on an unfinished game."""
    house = plugged.with_seats_for(house, memory, match)
    playable = match if match and house.has_seats(match.seats) else None
    table = Table(
        house=house,
        luck=luck,
        memory=memory,
        match=playable,
        regulars=regulars,
        games_begun=match.kickoff.serial if match else 0,
        now=now,
        touched_at=now,
        waiting_since=now,
    )
    table = throws.unheard(table)
    if not house.has_seats(memory.seats_in_use) or (table.in_game and table.match is None):
        table = to_lobby(table, 0)
    if table.in_game and table.playing.unfinished:
        table = table.update(evening.OnOffer, match=table.match).showing(Dialog(None, (Topic.CARRY_ON,)))
    else:
        table = evening.end_evening(table)
    return guards.guard(table, table)


def step(table: Table, input_: Input) -> tuple[Table, tuple[Effect, ...]]:
    table = _apply(table, input_)
    return replace(table, effects=()), table.effects


def next_due(table: Table) -> Millis | None:
    return min((timer.at for each in TIMERS if (timer := each(table)) and timer.wakes), default=None)


def _apply(table: Table, input_: Input) -> Table:
    match input_:
        case inputs.Tick(now):
            return _let_time_pass(replace(table, now=now))
        case inputs.Shown(at):
            return guards.shown_at(table, at)
        case inputs.Fingers(down):
            return table.update(routing.Buttons, down=down)
        case Gesture(Kind.PRESS):
            return routing.route(table, input_)
        case Gesture():
            return _settle(table, routing.route(table, input_), input_)
        case _:
            return _settle(table, _hear(table, input_))


def _hear(table: Table, heard: inputs.News) -> Table:
    match heard:
        case inputs.TrayNews(report):
            return reports.hear(table, report)
        case inputs.PanelNews(lost, panel):
            return faults.panel_answers(table, panel, lost=lost is not None)
        case inputs.DevicesFound() | inputs.KeyTapped() | inputs.KeyHeld():
            return news.hear(table, heard)
        case inputs.RulesLearnt() | inputs.Advised():
            return advice.hear(table, heard)
        case inputs.RecordsRead(careers, game_number):
            return table.update(hall_of_fame.Records, earlier=careers, game_number=game_number)
        case inputs.AddressFound():
            return access.address_found(table, heard)
        case inputs.HouseKeyUsed(secret):
            return access.key_used(table, secret)
        case inputs.ChangeAsked() | inputs.RulesStored() | inputs.DateTaken():
            return requests.hear(table, heard)
        case inputs.PowerOffAnswered(refusal):
            return faults.power_off_answered(table, refusal)
        case inputs.SavingNews(failure):
            return faults.saving(table, failure)
        case inputs.TableFound(memory, match, regulars):
            left = set_table(table.house, table.luck, memory or table.memory, match, table.now, regulars)
            return faults.table_found(table, left)
        case inputs.Alarm(title, cause):
            return table.alarm(title, cause)
        case inputs.SelfTestAsked():
            return selftest.begin(table)


def _let_time_pass(table: Table) -> Table:
    for each in TIMERS:
        if (timer := each(table)) and timer.at <= table.now:
            table = _settle(table, timer.fire(table))
    return table


def _settle(before: Table, table: Table, gesture: Gesture | None = None) -> Table:
    for follow in FOLLOWERS:
        table = follow(before, table)
    return guards.guard(before, table, gesture)
