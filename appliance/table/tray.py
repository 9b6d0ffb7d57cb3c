"""What the box makes of the tray's reports. A reading alone never costs a turn."""

from appliance.table.controls import DiceSource, Seat
from appliance.table.memory import Phase, TrayMark
from appliance.table.play import play, selected_hold
from appliance.table.sounds import Sound
from appliance.table.starting import awaited, decided_order, opening_of, record_throw
from appliance.table.state import Doubt, Key, Query, Table, refusing
from firmware_bridge.protocol import Report, TrayState
from rules.actions import Hold, Roll
from rules.opening import opening_dice
from rules.record import replace
from rules.scoring import Dice, Keep, legal_holds

_NEWS_LASTS = 4_000


def hear(table: Table, report: Report | None) -> Table:
    before, tray = table.tray, replace(table.tray, report=report)
    if report and not (before.works and before.report and before.report.boot == report.boot):
        tray = replace(tray, unattended=(report.boot, report.throw))
    if not tray.works or (tray.query and tray.query.doubt in (Doubt.LYING, Doubt.NUDGED)):
        tray = replace(tray, query=None)
    table = replace(table, tray=tray)
    if table.memory.choices.dice is not DiceSource.TRAY:
        return table
    if report and report.state is TrayState.MOVING:  # someone has the dice, so nobody is Spacing
        table = table.attend(waiting_since=table.now)
    if tray.works:
        return table if before.works or table.dialog else table.say("The tray is ready")
    trouble = f"Tray: {report.why.replace('-', ' ')}" if report else "No tray"
    table = table.say(f"{trouble}. Use the buttons", _NEWS_LASTS)
    return table.sound(Sound.REFUSAL) if before.works else table


def consider(table: Table) -> Table:
    """Scores or queries the dice at rest in the tray, unless they have been dealt with."""
    tray, dealt = table.tray, table.memory.tray_mark
    if not (mark := _resting(table)) or not tray.report:
        return table
    faces, throw = tray.report.faces, (mark.boot, mark.throw)
    repeated = dealt is not None and (dealt.boot, dealt.throw) == throw
    if (repeated and (mark == dealt or not mark.doubt)) or _is_queried(table, throw):
        return table
    if thrower(table) is None or table.dialog or (tray.query and tray.query.doubt is Doubt.ZONK):
        return replace(table, tray=replace(tray, unattended=throw))
    if repeated or throw == tray.unattended:
        doubt = Doubt.NUDGED if repeated else Doubt.LYING
        return _ask(table, Query(faces, mark, doubt)) if len(faces) in dice_expected(table) else table
    table = table.attend(touched_at=table.now)
    if doubt_ := _doubt(table, faces, mark):
        return _ask(replace(table, moments=()), Query(faces, mark, doubt_)).sound(Sound.CHIRP)
    return accept(table, faces, mark)


def accept(table: Table, faces: Dice, mark: TrayMark) -> Table:
    """Plays a reading. Its mark goes into the same commit as the throw, so no restart scores it twice."""
    if (seat := thrower(table)) is None:  # the tray went away while the reading was being corrected
        return table.open(None).refuse("No tray. Use the buttons")
    if len(faces) not in dice_expected(table):
        return _ask(table.open(None), Query(faces, mark, Doubt.COUNT)).sound(Sound.REFUSAL)
    if not table.in_game:
        return record_throw(dismiss(table, mark), seat, faces)
    if not table.game.turn.throw:
        return play(dismiss(table, mark), Roll(faces))
    holds = fitting_holds(table, len(faces))
    if selected_hold(table) in holds:
        holds = [selected_hold(table)]
    if len(holds) > 1 and legal_holds(faces, table.game.rules):
        return _ask(table.open(None), Query(faces, mark, Doubt.WHICH_HOLD)).sound(Sound.CHIRP)
    return play(dismiss(table, mark), Hold(holds[0].dice), Roll(faces))


def dismiss(table: Table, mark: TrayMark) -> Table:
    return replace(table, tray=replace(table.tray, query=None)).remember(tray_mark=mark)


def thrower(table: Table) -> Seat | None:
    """Whose throw the next one in the tray would be, if the box wants one."""
    if table.source is not DiceSource.TRAY:
        return None
    if table.memory.phase is Phase.OPENING:
        opening = opening_of(table)
        return None if decided_order(opening) else awaited(opening)[0]
    return table.seat_up if table.in_game and not table.game.over and not table.game.owing else None


def dice_expected(table: Table) -> set[int]:
    if not table.in_game:
        return {opening_dice(opening_of(table).rules)}
    game = table.game
    return {_left_after(table, hold) for hold in legal_holds(game.turn.throw, game.rules)} or {game.dice_left}


def fitting_holds(table: Table, dice: int) -> list[Keep]:
    holds = legal_holds(table.game.turn.throw, table.game.rules)
    return [hold for hold in holds if _left_after(table, hold) == dice]


def read_again_key(table: Table) -> Key:
    """Offers dice that lie in the tray: after an undo, or a No by mistake."""
    mark, report = _resting(table), table.tray.report
    if not mark or not report or (table.in_game and report.faces == table.game.turn.throw):
        return Key("", refusing("Throw into the tray"))
    return Key("", lambda table, _: _ask(table, Query(report.faces, mark, Doubt.UNSURE)))


def _resting(table: Table) -> TrayMark | None:
    report = table.tray.report
    if not report or not report.faces or report.state not in (TrayState.STILL, TrayState.UNSURE):
        return None
    return TrayMark(report.boot, report.throw, report.faces if report.state is TrayState.UNSURE else ())


def _is_queried(table: Table, throw: tuple[str, int]) -> bool:
    query = table.tray.query
    return query is not None and (query.mark.boot, query.mark.throw) == throw


def _doubt(table: Table, faces: Dice, mark: TrayMark) -> Doubt | None:
    if len(faces) not in dice_expected(table):
        return Doubt.COUNT
    if mark.doubt or not table.in_game:  # an opening throw cannot be undone, so it is confirmed first
        return Doubt.UNSURE
    return None if legal_holds(faces, table.game.rules) else Doubt.ZONK


def _ask(table: Table, query: Query) -> Table:
    """Should the question lapse, the dice count as found lying there."""
    throw = query.mark.boot, query.mark.throw
    return replace(table, tray=replace(table.tray, query=query, unattended=throw))


def _left_after(table: Table, hold: Keep) -> int:
    return table.game.dice_left - len(hold.dice) or table.game.rules.dice
