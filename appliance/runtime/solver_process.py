"""Puts the table's questions to the solver in a child process: in a thread they would hold up presses."""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, cast

from appliance.table.model.inputs import Advised, AdviserReady, Input
from rules.game import Game
from rules.ruleset import RuleSet

log = logging.getLogger(__name__)

Question = RuleSet | Game
COMMAND = [sys.executable, "-P", "-m", "appliance.runtime.solver"]


def news_of(question: Question, answer: Any) -> Input:
    """With no answer, the table goes on without one."""
    return (
        AdviserReady(answer) if isinstance(question, RuleSet) else Advised(game=question, advice=answer or ())
    )


class SolverProcess:
    """Neither method waits. Answers are posted, and a child that has died is replaced when next needed."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post
        self._questions: SimpleQueue[Question | None] = SimpleQueue()
        self._child: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._relay, name="solver", daemon=True).start()

    def ask(self, question: Question) -> None:
        self._questions.put(question)

    def close(self) -> None:
        self._questions.put(None)

    def _relay(self) -> None:
        for question in iter(self._questions.get, None):
            if isinstance(question, RuleSet) or self._questions.empty():  # or else the game has moved on
                self._post(news_of(question, self._answer(question)))
        self._dismiss()

    def _answer(self, question: Question) -> Any:
        try:
            # In a session of its own, so that a Ctrl-C at the terminal is the box's to deal with.
            self._child = self._child or subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            asking, answering = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
            asking.write(pickle.dumps(question))
            asking.flush()
            return pickle.load(answering)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            log.warning("The solver gave no answer: %r", error)
            self._dismiss()
            return None

    def _dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(BrokenPipeError), child:
                child.kill()
