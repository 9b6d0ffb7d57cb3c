"""What a turn is worth, and what stands in the way of banking it."""

from collections.abc import Sequence

from appliance.table.model.state import Table
from appliance.table.play.moves import pending_hold
from rules.actions import Bank, Together
from rules.ending import points_to_land
from rules.events import after
from rules.game import Game
from rules.groupings import Split, holds_that_may_win, narrow_down, possible_totals
from rules.referee import judge
from rules.refusals import HoldMore, MustRoll, Refusal, ScoreMore
from rules.scoring import scoring_handfuls


class TooFar(Refusal, frozen=True):
    """Too little to bank, and yet past the target, so more would not help."""


def totals_at_risk(table: Table) -> tuple[int, ...]:
    """All that the turn may be worth with the selected hold, the lowest first."""
    return possible_totals(with_pending_hold(table).turn, table.game.rules)


def bank_refusal(table: Table, totals: Sequence[int]) -> Refusal | None:
    """None if any of these may be banked. A low one may land on the target, where the highest is refused."""
    rulings = (judge(table.game, *pending_hold(table), Bank(points)) for points in totals)
    refusals = [ruling for ruling in rulings if isinstance(ruling, Refusal)]
    return _near_the_target(table.game, refusals[-1], totals) if len(refusals) == len(totals) else None


def _near_the_target(game: Game, refusal: Refusal, totals: Sequence[int]) -> Refusal:
    """A bank that lands on it is never too small, so nobody is sent for more than that would take."""
    if (to_land := points_to_land(game)) is None or not isinstance(refusal, HoldMore | ScoreMore):
        return refusal
    if totals[0] > to_land:
        return TooFar()
    gap = to_land - totals[-1]
    if isinstance(refusal, ScoreMore):
        is_nearer = 0 < gap < refusal.points
    else:
        handfuls = scoring_handfuls(game.rules.scoring).items()
        is_nearer = any(points == gap and len(dice) < refusal.dice for dice, points in handfuls)
    return ScoreMore(gap, to_enter=False) if is_nearer else refusal


def may_have_won(table: Table) -> bool:
    """Real dice that win if they were one throw, until their player says whether they were."""
    return bool(holds_that_may_win(table.game.turn, table.game.rules)) and not table.memory.answers


def unfinished_words(table: Table) -> str:
    """What is said, after their name, of a player who may think that their turn is over."""
    return "may have won" if may_have_won(table) else "has not banked"


def open_question(table: Table) -> Split | None:
    if (answers := table.memory.answers) is None:
        return None
    asked = narrowed(table, answers)
    return asked if isinstance(asked, Split) else None


def missing(refusal: Refusal, points: int) -> str:
    """What stands in the way of banking these points, in the room of a key's label."""
    match refusal:
        case HoldMore(dice):
            return f"{dice} more"
        case ScoreMore(more):
            return f"Need {points + more:,}"
        case MustRoll():
            return "Limbo"
        case TooFar():
            return "Too far"
        case _:
            return ""


def narrowed(table: Table, answers: tuple[bool, ...]) -> Split | Together | int:
    """The next question, or else what the answers come to: an instant win, or a total."""
    game = with_pending_hold(table)
    turn, rules = game.turn, game.rules
    if count := holds_that_may_win(turn, rules):
        if not answers:
            dice = rules.ending.instant_win.among(sum(turn.holds[-count:], ()))
            return Split(dice, 0, possible_totals(turn, rules), (), turn.limbos)
        if answers[0]:
            return Together(count)
        answers = answers[1:]
    return narrow_down(turn, rules, answers)


def with_pending_hold(table: Table) -> Game:
    ruling = judge(table.game, *pending_hold(table))
    return table.game if isinstance(ruling, Refusal) else after(table.game, ruling)
