"""The coach of release 1.0, which played for points. Nothing in the project uses it."""

from rules.ending import finishes
from rules.game import Game
from rules.record import Record
from rules.ruleset import Ending, Finish, RuleSet
from rules.scoring import Dice, Keep, legal_holds
from rules.strategy.horizon import Unsolvable
from rules.strategy.odds import Strategy, solve_turn
from rules.strategy.stages import Stage

NEAR_THE_END = 2  # average turns


class Advice(Record, frozen=True):
    hold: Dice  # empty when no throw is on the table
    bank: bool
    zonk_chance: float  # of throwing the dice left after that hold


class Coach(Record, frozen=True):
    rules: RuleSet
    entered: Strategy
    entering: Strategy

    def advise(self, game: Game) -> Advice | None:
        """None before a turn's first throw, near the end or a penalty, and for a game under other rules."""
        turn = game.turn
        if not turn.begun or game.finisher is not None or game.penalty_due or game.rules != self.rules:
            return None
        holds = legal_holds(turn.throw, game.rules)
        if self._end_is_near(game, holds[0].points if holds else 0):
            return None
        here = Stage(game.dice_left, turn.after_limbo or turn.in_limbo)
        plans = (self.entered if game.player.entered else self.entering).plans
        options = [(hold, plans[here.after(hold, game.rules)]) for hold in holds]
        hold, plan = max(
            options or [(Keep((), 0), plans[here])],
            key=lambda option: option[1].worth(turn.points + option[0].points),
        )
        return Advice(hold.dice, plan.banks(turn.points + hold.points), plan.zonk_chance)

    def _end_is_near(self, game: Game, on_the_table: int) -> bool:
        """A rival who is about to finish changes the best play as much as being about to finish does."""
        ending, reach = game.rules.ending, round(NEAR_THE_END * self.entered.turn_value)
        rivals = (game.players[number] for number in game.order if number != game.up)
        return _can_finish(game.player.total + game.turn.points, on_the_table + reach, ending) or any(
            _can_finish(rival.total, reach, ending) for rival in rivals if not rival.sitting_out
        )


def solve_coach(rules: RuleSet) -> Coach | None:
    """Slow, so the result is plain data that can be pickled. None if the rules have no best play."""
    try:
        entered = solve_turn(rules, entered=True)
        harder_to_enter = rules.banking.opening > rules.banking.minimum
        return Coach(rules, entered, solve_turn(rules, entered=False) if harder_to_enter else entered)
    except Unsolvable:
        return None


def _can_finish(total: int, reach: int, ending: Ending) -> bool:
    lands = ending.finish is Finish.EXACT and total <= ending.target <= total + reach
    return lands or finishes(total + reach, ending)
