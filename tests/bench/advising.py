"""How good the advice is: against exact two-player play, and at fuller tables. And how quick."""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from random import Random
from statistics import fmean, median, quantiles, stdev

from rules.rulefile import load_rules
from rules.strategy.advice import Character
from rules.strategy.adviser import Adviser
from tests.bench.figures import Figure, new_folder
from tests.rules.strategy.duel import Duel
from tests.rules.strategy.tables import ForPoints, InCharacter, play_out, without_hits

FIRST_PLAYER_WINS = {"six-dice": 53.17, "five-dice": 52.33}
POSITIONS = 400
GAMES = {"six-dice": 900, "five-dice": 300}  # its margin in `five-dice` is far easier to see
GAMES_AMONG_EQUALS = 150
BANDS = 10


def measure(scratch):
    for name in FIRST_PLAYER_WINS:
        yield from _against_exact_play(name)
        yield _from_cold(name, new_folder(scratch))


def measure_tables(scratch):
    tables = list(product((_against_points, _among_equals), GAMES, (4, 6)))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for figures in [pool.submit(*table) for table in tables]:
            yield from figures.result()


def _against_exact_play(name):
    rules = without_hits(load_rules(name))
    duel, adviser = Duel(rules), Adviser(rules)
    given_away, errors, seconds = [], [], []
    for game, exact in _positions(rules, duel):
        began = time.process_time()
        play = adviser.advise(game).best
        seconds.append(time.process_time() - began)
        given_away.append(100 * (max(exact.values()) - exact[play.hold, play.bank]))
        errors.append(100 * abs(play.win_chance - exact[play.hold, play.bank]))
    first = f"it should be {FIRST_PLAYER_WINS[name]}"
    yield Figure(
        f"first_wins_{name}", f"{name}: the first player wins", 100 * duel.wins[0, 0], "%", detail=first
    )
    for key, title, values, most in (
        ("given_away", "chance given away a play", given_away, 0.15),
        ("chance_error", "error of the chance", errors, 2),
    ):
        worst = f"mean {fmean(values):.3f}, worst {max(values):.1f}"
        yield Figure(f"{key}_{name}", f"{name}: {title}", fmean(values), "points", most, worst)
    slow, usual = 1000 * quantiles(seconds, n=100)[-1], f"median {1000 * median(seconds):.1f} ms"
    yield Figure(f"decision_ms_{name}", f"{name}: a decision, 99th percentile", slow, "ms", 20, usual)


def _positions(rules, duel):
    """From games played for points. In half of them, that is the wrong play."""
    for_points, random, wrong, right = ForPoints(rules), Random(1), [], []
    while len(wrong) < POSITIONS // 2:
        games = play_out(rules, [for_points] * 2, random.random())[:-1]
        for game in random.sample(games, len(games) // 4):
            if len(exact := duel.plays(game)) > 1:
                is_wrong = max(exact.values()) - exact[for_points(game)] > 1e-4
                (wrong if is_wrong else right).append((game, exact))
    return wrong[: POSITIONS // 2] + random.sample(right, POSITIONS // 2)


def _from_cold(name, folder):
    throw = " ".join("152334"[: load_rules(name).dice])
    players = "".join(f"player {each}\n" for each in "ABCDEF")
    (file := folder / "game.zonk").write_text(f"rules {name}\n{players}roll {throw}\n")
    began = time.monotonic()
    subprocess.run([sys.executable, "-m", "appliance", "advise", file], check=True, capture_output=True)
    return Figure(f"advise_s_{name}", f"{name}: `zonk advise`, six players", time.monotonic() - began, "s", 3)


def _against_points(name, count):
    """Each game is played twice with the same dice. In the second, one seat plays to win."""
    rules = without_hits(load_rules(name))
    adviser, for_points = Adviser(rules), ForPoints(rules)
    margins, forecasts = [], []
    for seed in range(GAMES[name]):
        seat, players = seed % count, [for_points] * count
        plain = play_out(rules, players, seed)[-1]
        players[seat] = InCharacter(Character.BEST, adviser)
        *games, end = play_out(rules, players, seed)
        margins.append((end.winner == seat) - (plain.winner == seat))
        forecasts += _forecasts(adviser, Random(seed).sample(games, 4), end)
    error = f"± {100 * stdev(margins) / len(margins) ** 0.5:.1f}, in {len(margins)} pairs of games"
    table = f"{name}, {count} players"
    margin = Figure(
        f"margin_{name}_{count}", f"{table}: wins gained", 100 * fmean(margins), "points", detail=error
    )
    return [margin, _calibration(f"calibration_{name}_{count}", f"{table}, the rest for points", forecasts)]


def _among_equals(name, count):
    """The chances take it that everyone plays to win."""
    rules = without_hits(load_rules(name))
    adviser, forecasts = Adviser(rules), []
    for seed in range(GAMES_AMONG_EQUALS):
        *games, end = play_out(rules, [InCharacter(Character.BEST, adviser)] * count, seed)
        forecasts += _forecasts(adviser, Random(seed).sample(games, 20), end)
    return [_calibration(f"calibration_equals_{name}_{count}", f"{name}, {count} who play to win", forecasts)]


def _forecasts(adviser, games, end):
    return [(chance, n == end.winner) for game in games for n, chance in enumerate(adviser.win_chances(game))]


def _calibration(key, table, forecasts):
    """The mean gap between what was forecast and what happened, in bands of a tenth."""
    bands = [[each for each in forecasts if min(int(each[0] * BANDS), BANDS - 1) == n] for n in range(BANDS)]
    means = [
        (len(band), *(100 * fmean(column) for column in zip(*band, strict=True))) for band in bands if band
    ]
    gap = sum(count * abs(said - seen) for count, said, seen in means) / len(forecasts)
    detail = " ".join(f"{said:.0f}:{seen:.0f}" for _, said, seen in means)
    return Figure(key, f"{table}: forecasts are off by", gap, "points", detail=detail)
