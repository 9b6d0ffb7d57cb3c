"""The play that earns the most points from a turn on average, worked back from the horizon."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from rules.record import Record, replace
from rules.ruleset import InstantWin, RuleSet
from rules.strategy.horizon import Unsolvable, find_horizon
from rules.strategy.stages import Prospect, Stage, TurnMap, map_turn

MOST_TOTALS = 200_000
_TIE = 1 - 1e-12  # so that rounding cannot turn "at least as good" into "worse"

# Hands back the rows to work through, and can count them going by.
Progress = Callable[[range], Iterable[int]]


class Plan(Record, frozen=True):
    """Best play at one stage."""

    zonk_chance: float
    bank_at: int | None
    step: int
    worths: Sequence[float]  # at each multiple of the step, up to `bank_at` or else the horizon
    safety: float
    gain: float

    def banks(self, total: int) -> bool:
        return self.bank_at is not None and total >= self.bank_at

    def worth(self, total: int) -> float:
        """The points that a turn with this total will bank, on average."""
        row = total // self.step
        return self.worths[row] if row < len(self.worths) else self.safety * total + self.gain


class Strategy(Record, frozen=True):
    turn_value: float
    plans: dict[Stage, Plan]


class Odds(Record, frozen=True):
    """For a player who has entered, by the number of dice left to throw."""

    zonk_chance: dict[int, float]
    bank_at: dict[int, int | None]
    only_after_limbo: tuple[int, ...]  # with these dice left, there is no banking before a limbo
    only_before_limbo: tuple[int, ...]
    turn_value: float


def solve_odds(rules: RuleSet, progress: Progress = iter, penalty: int = 0) -> Odds:
    """Raises Unsolvable. Where a bank is allowed both before and after a limbo, the two play alike.

    With a `penalty`, these are the odds of a turn in which a Zonk would also cost that much.
    """
    strategy = solve_turn(rules, entered=True, progress=progress, penalty=penalty)
    counts = range(1, rules.dice + 1)
    bank_at = {stage: plan.bank_at and plan.bank_at - penalty for stage, plan in strategy.plans.items()}
    before = {left: bank_at.get(Stage(left, False), bank_at[Stage(left, True)]) for left in counts}
    after = {left: bank_at[Stage(left, True)] for left in counts}
    return Odds(
        zonk_chance={left: strategy.plans[Stage(left, True)].zonk_chance for left in counts},
        bank_at={left: before[left] or after[left] for left in counts},
        only_after_limbo=tuple(left for left in counts if after[left] and not before[left]),
        only_before_limbo=tuple(left for left in counts if before[left] and not after[left]),
        turn_value=strategy.turn_value - penalty,
    )


def solve_turn(rules: RuleSet, *, entered: bool, progress: Progress = iter, penalty: int = 0) -> Strategy:
    """Raises Unsolvable. A penalty for a Zonk is as good as points at risk, so every total includes it."""
    turn = _for_points_alone(rules, entered).with_at_risk(penalty)
    horizon, step = find_horizon(turn), turn.step
    rows = -(-max(horizon.total, penalty) // step) + 1
    if rows > MOST_TOTALS:
        raise Unsolvable(
            f"best play is not settled until {horizon.total:,} points, which in steps of {step:,} "
            f"is past the limit of {MOST_TOTALS:,} turn totals"
        )
    lines = {stage: (float(worth.safety), float(worth.gain)) for stage, worth in horizon.worths.items()}
    table = _Table(turn, rows, lines, progress)
    plans = {}
    for stage, prospect in turn.stages.items():
        known = rows if (least := table.bank_at.get(stage)) is None else least // step
        plans[stage] = Plan(prospect.zonk_chance, least, step, table.worths[stage][:known], *lines[stage])
    return Strategy(table.turn_value, plans)


def _for_points_alone(rules: RuleSet, entered: bool) -> TurnMap:
    """These odds ignore how a game ends, so dice that would win at once count for what they score."""
    turn = map_turn(replace(rules, ending=replace(rules.ending, instant_win=InstantWin())), entered=entered)
    if (win := rules.ending.instant_win).alike:
        stages = map_turn(rules, entered=entered).stages
        if any(ahead.zonk_chance != stages[stage].zonk_chance for stage, ahead in turn.stages.items()):
            raise Unsolvable(f"{win} wins the game but scores nothing, so it cannot be counted in points")
    return turn


class _Table:
    """What each stage is worth at each total. A hold only adds points, so a row needs only those above it."""

    def __init__(
        self, turn: TurnMap, rows: int, lines: dict[Stage, tuple[float, float]], progress: Progress
    ) -> None:
        step, prospects = turn.step, (turn.start, *turn.stages.values())
        self._moves = sorted({move for ahead in prospects for moves in ahead.choices for move in moves})
        reach = rows + max(move.points for move in self._moves) // step
        self.worths = {
            stage: array("d", (safety * row * step + gain for row in range(reach)))
            for stage, (safety, gain) in lines.items()
        }
        self.bank_at: dict[Stage, int] = {}

        sources = [(self.worths[move.stage], move.points // step) for move in self._moves]
        throws = [(stage, ahead.banks_from, self._throw(ahead)) for stage, ahead in turn.stages.items()]
        for row in progress(range(turn.at_risk // step, rows)[::-1]):
            total = row * step
            outcomes = [worths[row + rise] for worths, rise in sources]
            for stage, banks_from, throw in throws:
                worth = throw(outcomes)
                if banks_from is not None and total >= max(banks_from, worth * _TIE):
                    worth = self.bank_at[stage] = total
                self.worths[stage][row] = worth
        self.turn_value = self._throw(turn.start)(outcomes)

    def _throw(self, prospect: Prospect) -> Callable[[list[float]], float]:
        """The worth of a throw, from that of every move. All the time goes here, hence itemgetter."""
        place = {move: index for index, move in enumerate(self._moves)}
        # The first move is named twice, since itemgetter makes no tuple of one item.
        choices = [
            (throws, itemgetter(place[moves[0]], *(place[move] for move in moves)))
            for moves, throws in prospect.choices.items()
        ]
        return lambda outcomes: sum([n * max(pick(outcomes)) for n, pick in choices]) / prospect.throws
