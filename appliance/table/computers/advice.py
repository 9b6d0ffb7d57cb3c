"""Keeps the solver asked about the game, while the coach or the box's own play needs it."""

from appliance.table.model.effects import AskSolver, StopSolver
from appliance.table.model.inputs import Advised, RulesLearnt
from appliance.table.model.seats import Millis
from appliance.table.model.state import Table, Timer
from rules.game import Game
from rules.record import Record
from rules.ruleset import RuleSet
from rules.strategy.advice import Advice

THINKS_FOR = 4_000
LEARNS_FOR = 30_000
RETRY_AFTER = 5_000


class Solving(Record, frozen=True):
    rules: RuleSet | None = None  # that the solver was last asked about
    learning: bool = False  # those rules, which takes a Pi some seconds
    game: Game | None = None
    asked_at: Millis = 0  # about that game
    advised: Advised | None = None
    retry_at: Millis | None = None  # after a failure


def advice(table: Table) -> tuple[Advice, ...] | None:
    """None until the solver has answered about the game as it now stands, and empty if it has failed."""
    advised = table.get(Solving).advised
    return advised.advice if advised and advised.game is table.game else None


def timer(table: Table) -> Timer | None:
    solving, coached = table.get(Solving), table.memory.choices.coach
    if not (coached or table.computers):
        return Timer(table.now, _stop) if solving.rules else None
    if table.in_lobby or table.dozing:
        return None
    if table.rules != solving.rules:
        return Timer(table.now, _ask_about_the_rules)
    game = table.game if table.in_game and table.game.turn.begun else None
    if game and game is not solving.game and (coached or game.player.computer):
        return Timer(
            table.now,
            lambda table: table.update(Solving, game=game, asked_at=table.now).emit(AskSolver(game)),
        )
    return Timer(solving.retry_at, _ask_about_the_rules) if solving.retry_at else None


def hear(table: Table, answer: RulesLearnt | Advised) -> Table:
    match answer:
        case RulesLearnt(rules) if rules != table.get(Solving).rules:
            return table
        case RulesLearnt(failed=failed):
            retry_at = table.now + RETRY_AFTER if failed else None
            return table.update(Solving, learning=False, asked_at=table.now, retry_at=retry_at)
        case _ if table.in_game and table.game.player.computer and advice(table) is not None:
            return table  # it has made up its mind, and may have said so
        case _:
            table = table.update(Solving, advised=answer)
            return table if answer.advice else table.update(Solving, retry_at=table.now + RETRY_AFTER)


def giving_up(table: Table, *, hurried: bool) -> Timer | None:
    """For a computer player, which then goes on without the solver."""
    if (solving := table.get(Solving)).game is not table.game:
        return None
    at = solving.asked_at + (LEARNS_FOR if solving.learning and not hurried else THINKS_FOR)
    return Timer(at, lambda table: table.update(Solving, advised=Advised(game=table.game)))


def _ask_about_the_rules(table: Table) -> Table:
    is_first_try = table.rules != table.get(Solving).rules  # nobody waits twice for a solver that fails
    table = table.update(Solving, rules=table.rules, learning=is_first_try, game=None, retry_at=None)
    return table.emit(AskSolver(table.rules))


def _stop(table: Table) -> Table:
    return table.reset(Solving).emit(StopSolver())
