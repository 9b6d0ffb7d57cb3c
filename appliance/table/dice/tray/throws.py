"""Plays the tray's throws in order, or asks about them. A reading alone never costs a turn."""

from enum import Enum, auto

from appliance.table.computers.moves import seat_to_move
from appliance.table.dice.shared import uncounted_throw
from appliance.table.model.match import Match
from appliance.table.model.memory import Chosen, Phase, TrayMark
from appliance.table.model.scene import Key, refusing
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.play.banking import totals_at_risk
from appliance.table.play.moves import has_thrown_a_win, latest_action, pending_hold, play, selected_hold
from appliance.table.starting.moves import awaited, decided_order, opening_of, record_throw
from firmware_bridge.protocol import TrayState
from rules.actions import Bank, CallFoul, Hold, Roll, Zonk
from rules.events import after
from rules.opening import opening_dice
from rules.record import Record
from rules.referee import judge
from rules.refusals import Refusal
from rules.scoring import Dice, Keep, is_among, legal_holds

NO_TRAY = "No tray. Use the buttons"


class Doubt(Enum):
    """Why a reading waits for the player."""

    LYING = auto()
    NUDGED = auto()
    COUNT = auto()
    UNBANKED = auto()  # all the dice, in mid-turn: the next player may have begun
    UNSURE = auto()
    ZONK = auto()
    WHICH_HOLD = auto()


class Query(Record, frozen=True):
    faces: Dice
    mark: TrayMark
    doubt: Doubt


class Tray(Record, frozen=True):
    unattended: tuple[str, int] | None = None  # dice that were not seen to be thrown in this game
    query: Query | None = None
    hold_shown: int = 0  # of those that fit the query
    nudge: TrayMark | None = None  # dice that have moved in this turn, and may be a throw
    lost_at: Match | None = None  # the game when the tray was last heard, until it is seen at rest again


def unheard(table: Table) -> Table:
    """From now until the tray is next seen at rest, it may have missed a throw."""
    return table.update(Tray, lost_at=table.get(Tray).lost_at or table.match)


def follow(before: Table, table: Table) -> Table:
    return _consider(_forget_stale(before, table))


def _consider(table: Table) -> Table:
    """Asks about the first throw that is waiting, or else offers dice that may have been one."""
    waiting, tray = table.memory.tray_waiting, table.get(Tray)
    if waiting and (table.in_lobby or table.memory.choices.dice is not DiceSource.TRAY):
        return table.remember(tray_waiting=())
    if not (waiting or table.tray_report) or not is_ready(table):
        return table
    if waiting:
        return _ask(table, Query(waiting[0].faces, waiting[0], doubt_about(table, waiting[0]) or Doubt.LYING))
    mark, latest = resting(table), table.memory.tray_mark
    if not mark or len(mark.faces) not in dice_expected(table):
        return table
    if mark == tray.nudge:
        return _ask(table, Query(mark.faces, mark, Doubt.NUDGED))
    return table if latest and latest.id == mark.id else _ask(table, Query(mark.faces, mark, Doubt.LYING))


def _forget_stale(before: Table, table: Table) -> Table:
    """A question goes with the position that it was about, and a nudge with its turn."""
    waiting, turn_ended = table.memory.tray_waiting, before.which_turn != table.which_turn
    if (query := table.get(Tray).query) and (before.position != table.position or thrower(table) is None):
        table = dealt_with(table, query.mark, scored=False)
    elif turn_ended and waiting and _was_called(before, table):
        table = dealt_with(table, waiting[0], scored=False)  # it landed behind the list that called it
    return table.update(Tray, nudge=None) if turn_ended and table.get(Tray).nudge else table


def accept(table: Table, faces: Dice, mark: TrayMark) -> Table:
    """Plays a reading, or asks what else it needs to know."""
    if (seat := thrower(table)) is None:
        return table.uncovered().refuse(NO_TRAY)
    if len(faces) not in dice_expected(table):
        return _ask(table.uncovered(), Query(faces, mark, Doubt.COUNT)).sound(Sound.REFUSAL)
    if not table.in_game:
        return record_throw(dealt_with(table, mark, scored=True), seat, faces)
    holds = fitting_holds(table, len(faces))
    if holds and (shown := selected_hold(table)) in holds:
        holds = [shown]
    elif holds and legal_holds(faces, table.game.rules) and (differ(holds) or holds[0].points < shown.points):
        return _ask(table.uncovered(), Query(faces, mark, Doubt.WHICH_HOLD)).sound(Sound.CHIRP)
    return play(dealt_with(table, mark, scored=True), *(Hold(hold.dice) for hold in holds[:1]), Roll(faces))


def dealt_with(table: Table, mark: TrayMark, *, scored: bool) -> Table:
    """This goes into the same commit as the throw, so that no restart scores it twice."""
    waiting, table = table.memory.tray_waiting, table.update(Tray, query=None)
    table = table.update(Tray, nudge=None) if mark == table.get(Tray).nudge else table
    if mark not in waiting:  # then any that are waiting came after it
        return (
            table if waiting else table.remember(tray_mark=mark, tray_scored=scored or _stands(table, mark))
        )
    later = waiting[waiting.index(mark) + 1 :]
    return table.remember(tray_waiting=later, tray_scored=scored and not later)


def ignore(table: Table, query: Query) -> Table:
    """A turn that has gone on past a real throw is not banked without a word about it."""
    was_thrown = query.mark in table.memory.tray_waiting
    table = dealt_with(table, query.mark, scored=False)
    if not (table.in_game and table.game.turn.begun):
        return table
    if not was_thrown and is_among(query.faces, table.game.turn.throw):  # the same dice, only moved
        return table
    return table.remember(tray_ignored=Chosen(table.playing.throw_place, query.faces))


def thrower(table: Table) -> Seat | None:
    """Whose throw the next one from the tray would be, if the box wants one."""
    if table.memory.choices.dice is not DiceSource.TRAY or seat_to_move(table):
        return None
    if table.memory.phase is Phase.OPENING:
        opening = opening_of(table)
        return None if decided_order(opening) else awaited(opening)[0]
    return table.seat_up if table.in_game and not table.game.over and not table.game.owing else None


def is_ready(table: Table) -> bool:
    """For a throw: nothing else is being asked of its player."""
    seat = thrower(table)
    if not seat or has_thrown_a_win(table):
        return False
    return not (table.dialog_at(seat) or table.get(Tray).query or table.memory.answers is not None)


def dice_expected(table: Table) -> set[int]:
    if not table.in_game:
        return {opening_dice(opening_of(table).rules)}
    game = table.game
    holds = legal_holds(game.turn.throw, game.rules)
    return {game.dice_left_after(hold.dice) for hold in holds} or {game.dice_left}


def fitting_holds(table: Table, dice: int) -> list[Keep]:
    game = table.game
    holds = legal_holds(game.turn.throw, game.rules)
    return [hold for hold in holds if game.dice_left_after(hold.dice) == dice]


def differ(holds: list[Keep]) -> bool:
    return len({hold.points for hold in holds}) > 1


def read_again_key(table: Table) -> Key:
    """Offers dice that lie in the tray unscored: after an undo, or a No by mistake."""
    if (mark := resting(table)) and not _stands(table, mark):
        return Key("Read", read_again)
    may_repeat = mark and table.in_game and len(mark.faces) in dice_expected(table)
    return Key("", refusing("Throw into the tray" + ". Same dice again? Long ROLL" * bool(may_repeat)))


def read_again(table: Table, seat: Seat) -> Table:
    mark = resting(table)
    return _ask(table, Query(mark.faces, mark, Doubt.UNSURE)) if mark else table.refuse("Throw into the tray")


def resting(table: Table) -> TrayMark | None:
    """The dice that lie in the tray now."""
    report = table.tray_report
    if not report or not report.faces or report.state not in (TrayState.STILL, TrayState.UNSURE):
        return None
    unsure_of = report.faces if report.state is TrayState.UNSURE else ()
    return TrayMark(report.boot, report.throw, unsure_of, report.faces)


def doubt_about(table: Table, mark: TrayMark) -> Doubt | None:
    if len(mark.faces) not in dice_expected(table):
        return Doubt.UNBANKED if _follows_a_bank(table, mark) else Doubt.COUNT
    if mark.unsure_of or not table.in_game:  # an opening throw settles the order, so it is confirmed first
        return Doubt.UNSURE
    return None if legal_holds(mark.faces, table.game.rules) else Doubt.ZONK


def _follows_a_bank(table: Table, mark: TrayMark) -> bool:
    """Whether it would be a person's first throw, had the player who is up pressed BANK."""
    if not (table.in_game and table.game.turn.begun and len(mark.faces) == table.game.rules.dice):
        return False
    if uncounted_throw(table):  # it may have been a Zonk, so only that player's own BANK will do
        return False
    ruling = judge(table.game, *pending_hold(table), Bank(totals_at_risk(table)[-1]))
    return not isinstance(ruling, Refusal) and not (
        (then := after(table.game, ruling)).over or then.player.computer
    )


def _was_called(before: Table, table: Table) -> bool:
    return bool(before.dialogs) and table.in_game and isinstance(latest_action(table), Zonk | CallFoul)


def _stands(table: Table, mark: TrayMark) -> bool:
    latest = table.memory.tray_mark
    return latest is not None and latest.id == mark.id and table.memory.tray_scored


def _ask(table: Table, query: Query) -> Table:
    return table.update(Tray, query=query, hold_shown=0)
