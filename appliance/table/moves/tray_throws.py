"""What the box makes of the tray's reports. A reading alone never costs a turn."""

from appliance.table.model.memory import Phase, TrayMark
from appliance.table.model.scene import Key, Topic
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Doubt, Query, Table, refusing
from appliance.table.moves.computers import seat_to_move
from appliance.table.moves.play import play, selected_hold
from appliance.table.moves.starting import awaited, decided_order, opening_of, record_throw
from firmware_bridge.protocol import Report, TrayState
from rules.actions import Hold, Roll
from rules.opening import opening_dice
from rules.record import replace
from rules.scoring import Dice, Keep, legal_holds

NO_TRAY = "No tray. Use the buttons"
_NEWS_LASTS = 4_000
_OFFERS = (Doubt.LYING, Doubt.NUDGED)  # about dice that may be no throw, so they go when the dice do


def hear(table: Table, report: Report | None) -> Table:
    before, tray = table.tray, replace(table.tray, report=report)
    if report and not (before.works and before.report and before.report.boot == report.boot):
        tray = replace(tray, unattended=(report.boot, report.throw))
    fixing = any(dialog.path == (Topic.FIX_READING,) for dialog in table.dialogs)
    if not tray.works or (tray.query and tray.query.doubt in _OFFERS and not fixing):
        tray = replace(tray, query=None)
    table = replace(table, tray=tray)
    if table.memory.choices.dice is not DiceSource.TRAY:
        return table
    if report and report.state is TrayState.MOVING:  # someone has the dice, so nobody is Spacing
        table = table.attend(waiting_since=table.now)
    if tray.works:
        return table if before.works or table.dialogs else table.say("The tray is ready")
    trouble = f"Tray: {report.why.replace('-', ' ') or 'fault'}. Use the buttons" if report else NO_TRAY
    table = table.say(trouble, _NEWS_LASTS)
    return table.sound(Sound.REFUSAL) if before.works else table


def consider(table: Table) -> Table:
    """Scores or queries the dice at rest in the tray, unless they have been dealt with."""
    if not (resting := _resting(table)):
        return table
    faces, mark = resting
    tray, dealt = table.tray, table.memory.tray_mark
    seen_before = dealt is not None and dealt.id == mark.id
    nudged = seen_before and bool(mark.unsure_of) and mark != dealt
    if seen_before and not nudged:
        return table
    if (seat := thrower(table)) is None or table.dialog_at(seat) or tray.query:
        return replace(table, tray=replace(tray, unattended=mark.id))
    if nudged or mark.id == tray.unattended:
        offer = Query(faces, mark, Doubt.NUDGED if nudged else Doubt.LYING)
        return _ask(table, offer) if len(faces) in dice_expected(table) else table
    table = table.attend(touched_at=table.now)
    if doubt := _doubt(table, faces, mark):
        return _ask(table.uncovered(), Query(faces, mark, doubt)).sound(Sound.CHIRP)
    return accept(table, faces, mark)


def accept(table: Table, faces: Dice, mark: TrayMark) -> Table:
    """Plays a reading, or asks what else it needs to know."""
    if (seat := thrower(table)) is None:  # the tray went away while the reading was being corrected
        return table.uncovered().refuse(NO_TRAY)
    if len(faces) not in dice_expected(table):
        return _ask(table.uncovered(), Query(faces, mark, Doubt.COUNT)).sound(Sound.REFUSAL)
    if not table.in_game:
        return record_throw(dealt_with(table, mark, scored=True), seat, faces)
    holds = fitting_holds(table, len(faces))
    if holds and selected_hold(table) in holds:
        holds = [selected_hold(table)]
    if len(holds) > 1 and legal_holds(faces, table.game.rules):
        return _ask(table.uncovered(), Query(faces, mark, Doubt.WHICH_HOLD)).sound(Sound.CHIRP)
    return play(dealt_with(table, mark, scored=True), *(Hold(hold.dice) for hold in holds[:1]), Roll(faces))


def dealt_with(table: Table, mark: TrayMark, *, scored: bool) -> Table:
    """The mark goes into the same commit as the throw, so that no restart scores it twice."""
    scored = scored or _stands(table, mark)
    return replace(table, tray=replace(table.tray, query=None)).remember(tray_mark=mark, tray_scored=scored)


def thrower(table: Table) -> Seat | None:
    """Whose throw the next one in the tray would be, if the box wants one."""
    if table.source is not DiceSource.TRAY or seat_to_move(table):
        return None
    if table.memory.phase is Phase.OPENING:
        opening = opening_of(table)
        return None if decided_order(opening) else awaited(opening)[0]
    return table.seat_up if table.in_game and not table.game.over and not table.game.owing else None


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


def read_again_key(table: Table) -> Key:
    """Offers dice that lie in the tray unscored: after an undo, or a No by mistake."""
    resting = _resting(table)
    if not resting or _stands(table, resting[1]):
        return Key("", refusing("Throw into the tray"))
    return Key("Read", lambda table, _: _ask(table, Query(*resting, Doubt.UNSURE)))


def _resting(table: Table) -> tuple[Dice, TrayMark] | None:
    report = table.tray.report
    if not report or not report.faces or report.state not in (TrayState.STILL, TrayState.UNSURE):
        return None
    unsure_of = report.faces if report.state is TrayState.UNSURE else ()
    return report.faces, TrayMark(report.boot, report.throw, unsure_of)


def _stands(table: Table, mark: TrayMark) -> bool:
    dealt = table.memory.tray_mark
    return dealt is not None and dealt.id == mark.id and table.memory.tray_scored


def _doubt(table: Table, faces: Dice, mark: TrayMark) -> Doubt | None:
    if len(faces) not in dice_expected(table):
        return Doubt.COUNT
    if mark.unsure_of or not table.in_game:  # an opening throw cannot be undone, so it is confirmed first
        return Doubt.UNSURE
    return None if legal_holds(faces, table.game.rules) else Doubt.ZONK


def _ask(table: Table, query: Query) -> Table:
    """Should the question lapse, the dice count as found lying there, as does any throw made since."""
    latest = _resting(table)
    unattended = latest[1].id if latest else query.mark.id
    return replace(table, tray=replace(table.tray, query=query, unattended=unattended))
