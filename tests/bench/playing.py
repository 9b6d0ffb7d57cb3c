"""What takes many games to find out: presses a turn, and whether memory stays flat. Nothing here is timed."""

import os
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from statistics import stdev

from appliance.table.controls import DiceSource
from firmware_bridge.protocol import Report, TrayState
from rules.rulefile import SHIPPED
from tests.bench.figures import Figure, new_folder
from tests.bench.process import megabytes
from tests.flows.box import ROLL, Box
from tests.flows.players import Players

MOST_PRESSES = {
    (rules, dice): most
    for rules in ("six-dice", "five-dice")
    for dice, most in ((DiceSource.REAL, 6.5), (DiceSource.BOX, 4))
}
FEWEST_GAMES = 10
SPRINT = 'extends = "six-dice"\n[ending]\nfinish = "first"\ntarget = 1000\n'


def measure(scratch, error=0.08, games=1_000):
    tables = list(product(SHIPPED, DiceSource))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:  # a fork would bring its memory along
        memory = pool.submit(_memory_by_game, new_folder(scratch), games)
        counts = [pool.submit(_count_presses, new_folder(scratch), *table, error) for table in tables]
        for (rules, dice), count in zip(tables, counts, strict=True):
            yield _presses_a_turn(rules, dice, count.result())
        settled, last = memory.result()[games // 10], memory.result()[-1]
    yield Figure(
        "memory_growth_mb",
        f"Memory gained from game {games // 10:,} to game {games:,}",
        last - settled,
        "MB",
        most=2.5,  # SQLite's page cache fills to 2 MB
        detail=f"{memory.result()[games // 2] - settled:.2f} MB of it by game {games // 2:,}",
    )


def _presses_a_turn(rules, dice, games):
    presses, turns = map(sum, zip(*games, strict=True))
    return Figure(
        f"presses_{rules}_{dice}",
        f"Presses a turn: {rules}, {dice} dice",
        presses / turns,
        most=MOST_PRESSES.get((rules, dice)),
        detail=f"± {_standard_error(games):.2f}, {turns:,} turns",
    )


def _standard_error(games):
    return stdev(presses / turns for presses, turns in games) / len(games) ** 0.5


def _count_presses(folder, rules, dice, error):
    """The presses and the turns of each game, until their mean is known that closely."""
    box = Box(folder, f'rules = "{rules}"\ndice = "{dice}"\n[tray]\nport = "unused"')
    box.tray_says(Report("0", 0, TrayState.EMPTY))
    players, games = Players(box), []
    while len(games) < FEWEST_GAMES or _standard_error(games) > error:
        players.turn_presses = 0
        players.finish_game()
        games.append((players.turn_presses, sum(len(player.turns) for player in box.game.players)))
        _rematch(box)
    box.unplug()
    return games


def _memory_by_game(folder, games):
    """One box that is never restarted. Its games are short, so that a thousand take about a minute."""
    (folder / "sprint.toml").write_text(SPRINT, encoding="utf-8")
    box = Box(folder, 'rules = "sprint"')
    players, resident = Players(box), [megabytes(os.getpid(), "VmRSS")]
    for _ in range(games):
        players.finish_game()
        _rematch(box)
        box.tones.clear()  # the harness's own record
        resident.append(megabytes(os.getpid(), "VmRSS"))
    box.unplug()
    return resident


def _rematch(box):
    box.settle()
    box.seat(1).tap(ROLL)
    assert not box.table.in_game
