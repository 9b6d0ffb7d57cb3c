"""The referee needs faces, so a pattern or a throw of nothing that is entered by name gets made-up ones.

They are never shown.
"""

from functools import lru_cache
from itertools import takewhile

from rules.history import History
from rules.ruleset import RuleSet
from rules.scoring import Dice, is_among, score, scoring_combinations, wins_at_once


@lru_cache(maxsize=64)
def name_of(hold: Dice, rules: RuleSet) -> str:
    """Of a hold that can be entered without its faces: "full house", "nothing"."""
    if not score(hold, rules.scoring):
        return "" if wins_at_once(hold, rules) else "nothing"
    among = (
        each for each in scoring_combinations(rules.scoring) if each.pattern and is_among(each.dice, hold)
    )
    best = max(among, key=lambda each: (len(each.dice), each.points), default=None)
    return best.pattern if best else ""


def known_faces(hold: Dice, history: History) -> Dice:
    """Those of a hold in this turn, or a 0 for each if they are made up."""
    if not name_of(hold, history.game.rules):
        return hold
    this_turn = takewhile(lambda game: game.turn.begun, reversed(history.games))
    return hold if any(is_among(hold, game.turn.throw) for game in this_turn) else (0,) * len(hold)
