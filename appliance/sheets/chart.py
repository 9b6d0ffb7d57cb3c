"""The geometry of the charts: each player's total, and chance of winning, round by round."""

from collections.abc import Mapping
from itertools import count
from math import ceil

from appliance.sheets.rounds import Round, rounds
from rules.game import Game
from rules.history import History
from rules.record import Record
from rules.strategy.review import Decision, Verdict
from rules.strategy.wording import chance_of_winning

WIDTH, HEIGHT = 480, 280
LEFT, RIGHT, TOP, BOTTOM = 56, 468, 22, 240
FEWEST_ROUNDS = 5  # on the axis, so that the first bank does not fill the chart
LEAST_HEIGHT = 1_000  # with no target

Point = tuple[float, float]


class AxisMark(Record, frozen=True):
    label: str
    at: float


class Runner(Record, frozen=True):
    name: str
    figure: str
    path: tuple[Point, ...]


class Flag(Record, frozen=True):
    """A decision, on its player's line."""

    decision: Decision
    round: int
    at: Point


class Chart(Record, frozen=True):
    subject: str
    runners: tuple[Runner, ...]
    rounds: tuple[AxisMark, ...]
    heights: tuple[AxisMark, ...]
    top: AxisMark
    flags: tuple[Flag, ...] = ()
    size: tuple[int, int] = (WIDTH, HEIGHT)
    plot: tuple[int, int, int] = (LEFT, RIGHT, BOTTOM)


class _Axes(Record, frozen=True):
    rounds: int
    highest: int

    def point(self, rounds: float, height: float) -> Point:
        x = LEFT + (RIGHT - LEFT) * rounds / max(self.rounds, FEWEST_ROUNDS)
        return round(x, 1), round(BOTTOM - (BOTTOM - TOP) * height / self.highest, 1)

    def across(self) -> tuple[AxisMark, ...]:
        numbers = ticks(max(self.rounds, FEWEST_ROUNDS), most=10)[1:]
        return tuple(AxisMark(str(number), self.point(number, 0)[0]) for number in numbers)

    def up(self, height: int, label: str) -> AxisMark:
        return AxisMark(label, self.point(0, height)[1])


def charts(history: History, verdicts: Mapping[int, Verdict]) -> list[Chart]:
    """The chances are left out unless there is a verdict with some."""
    played = rounds(history)
    judged = {at: verdict for at, verdict in verdicts.items() if verdict.chances}
    return [_totals(history.game, played), *([_chances(history, played, judged)] if judged else [])]


def _totals(game: Game, played: list[Round]) -> Chart:
    races = [race(player, played) for player in range(len(game.players))]
    highest = max(game.target or LEAST_HEIGHT, *(total for totals in races for total in totals.values()))
    axes = _Axes(game.rounds or len(played), highest)
    runners = (
        Runner(player.name, f"{player.total:,}", tuple(axes.point(*each) for each in totals.items()))
        for player, totals in zip(game.players, races, strict=True)
    )
    heights = tuple(axes.up(total, f"{total:,}") for total in ticks(axes.highest, most=7))
    top = axes.up(game.target, f"Finish {game.target:,}") if game.target else axes.up(highest, "Totals")
    return Chart("total", tuple(runners), axes.across(), heights, top)


def _chances(history: History, played: list[Round], verdicts: Mapping[int, Verdict]) -> Chart:
    game = history.game
    axes = _Axes(game.rounds or len(played), 100)
    # How many rounds the sheet has had, by how many lines are on it.
    sizes = (sum(map(len, each.values())) for each in played)
    elapsed = [0.0, *(done + line / size for done, size in enumerate(sizes) for line in range(1, size + 1))]

    def lines_at(at: int) -> int:
        return sum(len(player.lines) for player in history.games[at].players)

    def point(at: int, player: int) -> Point:
        return axes.point(elapsed[lines_at(at)], 100 * verdicts[at].chances[player])

    last, runners = max(verdicts), []
    for number, chance in enumerate(verdicts[last].chances):
        path = tuple(point(at, number) for at, verdict in verdicts.items() if number < len(verdict.chances))
        runners.append(
            Runner(game.players[number].name, chance_of_winning(chance, history.games[last]), path)
        )
    decisions = [(each, at) for at, verdict in verdicts.items() for each in verdict.decisions]
    weightiest = {each.kind: (each, at) for each, at in sorted(decisions, key=lambda pair: pair[0].weight)}
    flags = tuple(
        Flag(each, ceil(elapsed[lines_at(at - 1) + 1]), point(at, each.player))
        for _, (each, at) in sorted(weightiest.items())
    )
    heights = tuple(axes.up(share, f"{share}%") for share in range(0, 101, 25))
    top = axes.up(100, "Chance of winning")
    return Chart("chance of winning", tuple(runners), axes.across(), heights, top, flags)


def race(player: int, played: list[Round]) -> dict[int, int]:
    """A player's total after each round, from the one before their first line to their latest."""
    totals = {number: lines[player][-1].total for number, lines in enumerate(played, 1) if player in lines}
    if not totals:
        return {len(played): 0}
    total = 0
    return {
        number: (total := totals.get(number, total)) for number in range(min(totals) - 1, max(totals) + 1)
    }


def ticks(highest: int, most: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, highest + 1, next(step for step in steps if ceil(highest / step) <= most))
