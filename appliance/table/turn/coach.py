"""What the coach says on the turn screen."""

from appliance.table.computers.advice import advice
from appliance.table.dice.sources import source_of
from appliance.table.model.state import Table
from appliance.table.model.views import Coaching
from rules.ending import overshoots
from rules.groupings import holds_that_may_win
from rules.scoring import Dice
from rules.strategy.advice import Play


def coaching(table: Table, selected: Dice) -> Coaching | None:
    """The risk is that of the hold that is selected, whichever the coach would make."""
    if not table.memory.choices.coach or holds_that_may_win(table.game.turn, table.game.rules):
        return None
    if not (advised := advice(table)):
        return Coaching("Coach is thinking" if advised is None else "The coach has no answer")
    least, most = advised[0], advised[-1]
    throwing = least.play(selected, bank=False) or least.best
    risk = f"{table.game.rules.bust} risk {throwing.zonk_chance:.0%}"
    best = least.best
    if best.bank != most.best.bank:  # real dice, which may have been thrown in either of two ways
        return Coaching(f"Coach: BANK if it is {(best if best.bank else most.best).points:,}", risk=risk)
    deed = _deed(table, best)
    if not best.hold or best.hold == selected:
        return Coaching(f"Coach: {deed}", risk=risk)
    return Coaching(source_of(table).help.coach_chooses, best.hold, deed, risk)


def _deed(table: Table, play: Play) -> str:
    game = table.game
    if play.bank:
        return "GIVE UP" if overshoots(game.player.total + play.points, game.rules) else "BANK"
    if button := source_of(table).help.coach_throws:
        return button
    if play.hold:
        return "roll on"
    return (
        f"roll all {game.dice_left}"
        if game.dice_left == game.rules.dice
        else f"roll the other {game.dice_left}"
    )
