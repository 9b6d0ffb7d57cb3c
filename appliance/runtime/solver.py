"""The solver's process: it reads questions, and writes answers, until the box closes its end of the line."""

import pickle
import socket
from contextlib import suppress
from functools import lru_cache

from rules.game import Game
from rules.groupings import possible_totals
from rules.record import replace
from rules.ruleset import RuleSet
from rules.strategy.advice import Advice
from rules.strategy.adviser import Adviser

adviser_for = lru_cache(maxsize=1)(Adviser)


def answer(question: RuleSet | Game) -> tuple[Advice, ...]:
    """Real dice may be worth more than they show. Then there is advice for the least, and for the most."""
    if isinstance(question, RuleSet):
        adviser_for(question)
        return ()
    turn, adviser = question.turn, adviser_for(question.rules)
    totals = possible_totals(turn, question.rules)
    games = (
        replace(question, turn=replace(turn, points=points)) for points in sorted({totals[0], totals[-1]})
    )
    return tuple(map(adviser.advise, games))


if __name__ == "__main__":
    with (
        suppress(EOFError, ConnectionError),
        socket.socket(fileno=0) as line,
        line.makefile("rb") as questions,
    ):
        while True:
            line.sendall(pickle.dumps(answer(pickle.load(questions))))
