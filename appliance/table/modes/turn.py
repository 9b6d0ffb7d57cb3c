"""A turn, with a table of keys for each source of dice."""

from appliance.table import views
from appliance.table.boards import goal, scoreboard, turn_view
from appliance.table.controls import DiceSource, Seat
from appliance.table.cues import limbo_if_due
from appliance.table.play import play, plays, selected_hold
from appliance.table.state import Call, Key, Move, Scene, Table, refusing
from appliance.table.tray import read_again_key
from rules.actions import Bank, Hold, Roll, Together, Zonk
from rules.record import replace
from rules.scoring import legal_holds, score, spell
from rules.turn import gain_if_together, maybe_together

Keys = tuple[Key, Key, Key]


def scene(table: Table) -> Scene:
    game, seat = table.game, table.seat_up
    if not table.thrown_apart and (count := maybe_together(game.turn, game.rules)):
        return _one_throw(table, count)
    hold, roll, bank = _choosing_keys(table) if game.turn.throw else _throwing_keys(table)
    throw = game.turn.throws if game.turn.throw else 0  # taps for real dice may follow each other quickly
    return Scene(
        view=_view(table),
        seats=[seat],
        prompt=("turn", seat, len(game.player.turns), throw, table.source),
        hold=hold,
        roll=roll,
        bank=bank,
        lit=[seat],
        call=Call.TURN,
    )


def _throwing_keys(table: Table) -> Keys:
    begun = table.game.turn.begun
    bank = Key("Bank", plays(Bank()))
    match table.source:
        case DiceSource.REAL:
            ones, fives = _single_key(table, 1), _single_key(table, 5)
            return ones, fives, bank if begun else Key("Zonk", plays(Zonk()))
        case DiceSource.BOX:
            roll, not_yet = Key("Throw", _throwing()), Key("", refusing("Press ROLL to throw"))
        case DiceSource.TRAY:
            roll, not_yet = read_again_key(table), Key("", refusing("Throw into the tray"))
    return not_yet, roll, bank if begun else not_yet


def _single_key(table: Table, face: int) -> Key:
    scores = score([face], table.game.rules.scoring)
    return Key(f"Held {face}", plays(Hold((face,)))) if scores else Key("", refusing("Use a long HOLD"))


def _choosing_keys(table: Table) -> Keys:
    """A throw stays on the table through a change of source, so every source can choose from one."""
    game, chosen = table.game, selected_hold(table)
    hold = Hold(chosen.dice)
    match table.source:
        case DiceSource.BOX:
            left = game.dice_left_after(chosen.dice)
            roll = Key(f"Throw {left}", _throwing(hold, left))
        case DiceSource.REAL:
            roll = Key("Hold", plays(hold))
        case DiceSource.TRAY:
            roll = read_again_key(table)
    if len(legal_holds(game.turn.throw, game.rules)) > 1:
        other = Key("Other", lambda table, _: replace(table, cursor=table.cursor + 1))
    else:
        other = Key("", refusing("That is the only hold"))
    return other, roll, Key("Bank", plays(hold, Bank()))


def _throwing(hold: Hold | None = None, count: int = 0) -> Move:
    def throw(table: Table, seat: Seat) -> Table:
        dice = count or table.game.dice_left
        faces = table.playing.undone_faces[:dice]
        if len(faces) < dice:
            faces += table.luck.throw(dice - len(faces))
        return play(table, hold, Roll(faces)) if hold else play(table, Roll(faces))

    return throw


def _view(table: Table) -> views.View:
    game, by_hand = table.game, table.source is DiceSource.REAL
    if not game.turn.begun:
        tips = {DiceSource.REAL: "Triples: long HOLD", DiceSource.TRAY: "Throw into the tray"}
        return scoreboard(game, game.order, game.up, goal(game) or tips.get(table.source, ""))
    chosen = selected_hold(table) if game.turn.throw else None
    advice = table.coach.advise(game) if table.coach else None
    if by_hand and not chosen:
        coaching = (f"Zonk {advice.zonk_chance:.0%}", "Bank it" if advice.bank else "Throw") if advice else ()
        return turn_view(game, chosen, "Zonk? Long ROLL, ROLL", coaching)
    if not advice:
        return turn_view(game, chosen, "")
    best = " ".join(filter(None, (spell(advice.hold).replace(" ", ""), "bank" if advice.bank else "throw")))
    return turn_view(game, chosen, f"Zonk {advice.zonk_chance:.0%}: {best}")


def _one_throw(table: Table, count: int) -> Scene:
    game, seat = table.game, table.seat_up
    dice = sum(game.turn.holds[-count:], ())
    gain = gain_if_together(game.turn, count, game.rules)
    return Scene(
        view=views.Reading(game.player.name, dice, f"In one throw? +{gain:,}"),
        seats=[seat],
        prompt="one throw",
        roll=Key("Yes", plays(Together(count))),
        bank=Key("No", lambda table, _: limbo_if_due(replace(table, thrown_apart=True))),
        lit=[seat],
        call=Call.TURN,
    )
