"""The solver in its own process."""

import select
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from appliance.runtime import solver_process
from appliance.runtime.solver_process import SolverProcess
from appliance.table.model.inputs import RulesLearnt
from tests.rules.scripts import play

BOX = """
import signal, rules
from appliance.runtime.solver_process import SolverProcess
SolverProcess(lambda news: print("ready", flush=True)).ask(rules.load_rules("five-dice"))
signal.pause()
"""


@pytest.mark.parametrize("fault", ["pass", "import signal; signal.pause()"], ids=["dies", "hangs"])
def test_it_answers_and_one_that_fails_is_replaced(monkeypatch, fault):
    heard, game = SimpleQueue(), play("roll 1 1 1 2 3", "five-dice")
    with closing(SolverProcess(heard.put)) as solver:
        with monkeypatch.context() as broken:
            broken.setattr(solver_process, "COMMAND", [sys.executable, "-c", fault])
            broken.setattr(solver_process, "SECONDS_TO_LEARN", 0.2)
            solver.ask(game)
            assert heard.get(timeout=60).advice == ()
        solver.ask(game.rules)
        assert heard.get(timeout=60) == RulesLearnt(game.rules, failed=False)
        solver.ask(game)
        news = heard.get(timeout=60)
    assert news.game is game
    assert news.advice[0].best.bank


def test_it_does_not_outlive_a_box_that_is_killed():
    """The child holds the box's stderr for as long as it lives."""
    with subprocess.Popen([sys.executable, "-c", BOX], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as box:
        assert box.stdout.readline() == b"ready\n"
        box.kill()
        assert select.select([box.stderr], [], [], 30)[0], "the child is still there"
        assert box.stderr.read() == b""
