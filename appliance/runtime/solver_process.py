"""Puts the table's questions to the solver in a child process: in a thread they would hold up presses."""

import logging
import pickle
import threading
from collections.abc import Callable
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Any

from appliance.runtime.child import child, module
from appliance.table.model.inputs import Advised, Input, RulesLearnt
from rules.game import Game
from rules.ruleset import RuleSet

log = logging.getLogger(__name__)

Problem = RuleSet | Game
COMMAND = module("appliance.runtime.solver")
SECONDS_TO_LEARN = 60.0  # a rule set, after which the child is taken to have hung
SECONDS_TO_ADVISE = 5.0


def news_of(question: Problem, answer: Any) -> Input:
    """With no answer, the table goes on without one."""
    if isinstance(question, RuleSet):
        return RulesLearnt(question, failed=answer is None)
    return Advised(game=question, advice=answer or ())


class SolverProcess:
    """Neither method waits. A child that has died or hung is replaced at the next question."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post
        self._questions: SimpleQueue[Problem | None] | None = None

    def ask(self, question: Problem) -> None:
        if self._questions is None:
            self._questions = SimpleQueue()
            threading.Thread(target=self._relay, args=[self._questions], name="solver", daemon=True).start()
        self._questions.put(question)

    def close(self) -> None:
        if self._questions is not None:
            self._questions.put(None)
        self._questions = None

    def _relay(self, questions: SimpleQueue[Problem | None]) -> None:
        line, learnt, allowance = None, None, 1
        with ExitStack() as running:
            for question in iter(questions.get, None):
                rules = question if isinstance(question, RuleSet) else question.rules
                if question is not rules and not questions.empty():
                    continue  # the game has moved on
                try:
                    line = line or running.enter_context(child(COMMAND))
                    line.settimeout(allowance * (SECONDS_TO_ADVISE if rules == learnt else SECONDS_TO_LEARN))
                    line.sendall(pickle.dumps(question))
                    with line.makefile("rb") as answers:
                        answer, learnt = pickle.load(answers), rules
                except (OSError, EOFError, pickle.UnpicklingError) as error:
                    log.warning("The solver gave no answer: %r", error)
                    running.close()
                    answer = line = learnt = None
                    allowance += isinstance(error, TimeoutError)  # it may only be a slow Pi
                self._post(news_of(question, answer))
