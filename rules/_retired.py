"""The names that `rules` has released and since changed. Nothing in the project uses these."""

from rules._retiring import Moved
from rules.ruleset import RuleSet
from rules.scoring import score
from rules.turn import Turn

# The box asked about real dice as they were entered, where it now asks `groupings` at the bank.


def _gain_if_together(turn: Turn, count: int, rules: RuleSet) -> int:
    holds = turn.holds[-count:]
    return score(sum(holds, ()), rules.scoring) - sum(score(hold, rules.scoring) for hold in holds)


def _maybe_together(turn: Turn, rules: RuleSet) -> int | None:
    if turn.throw or not turn.unseen or len(turn.holds[-1]) > 1:
        return None
    for count in range(2, turn.unseen + 1):
        if set(turn.holds[-count]) != set(turn.holds[-1]):
            break
        if _gain_if_together(turn, count, rules) > 0:
            return count
    return None


NAMES = {"rules.turn": {"gain_if_together": _gain_if_together, "maybe_together": _maybe_together}}

MODULES = {
    "rules.coach": Moved("rules._retired_coach"),
    "rules.complaint": Moved("rules.toml_errors"),
    "rules.horizon": Moved("rules.strategy.horizon"),
    "rules.odds": Moved("rules.strategy.odds"),
    "rules.people": Moved("rules.attendance", "rules.corrections"),
    "rules.stages": Moved("rules.strategy.stages"),
}
