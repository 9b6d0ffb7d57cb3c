"""What the coach says on the turn screen."""

from appliance.table.model.seats import DiceSource
from appliance.table.model.state import Table
from appliance.table.model.views import Coaching
from rules.scoring import Dice


def coaching(table: Table, selected: Dice) -> Coaching | None:
    """The risk is that of the hold that is selected, whichever the coach would make."""
    if not table.memory.choices.coach:
        return None
    if not table.advice:
        return Coaching("Coach is thinking" if table.advice is None else "The coach has no answer")
    least, most = table.advice[0], table.advice[-1]
    throwing = least.play(selected, bank=False) or least.best
    risk = f"Roll: {throwing.zonk_chance:.0%} {table.game.rules.bust}"
    best = least.best
    if best.bank != most.best.bank:  # real dice, which may have been thrown in either of two ways
        return Coaching(f"Coach: BANK if it is {(best if best.bank else most.best).points:,}", risk=risk)
    # Only with the box's own dice is ROLL the button that throws.
    left = table.game.dice_left_after(best.hold)
    deed = "BANK" if best.bank else "ROLL" if table.source is DiceSource.BOX else f"roll {left}"
    if not best.hold:
        return Coaching(f"Coach: {deed}" + " again" * (not best.bank), risk=risk)
    return Coaching("Keep" if best.hold == selected else "OTHER to", best.hold, deed, risk)
