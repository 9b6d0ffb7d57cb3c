"""What a scoresheet says, whatever it is written on."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import zip_longest

from appliance.sheets.rounds import rounds
from rules.ending import ranking, total_to_beat, won_with
from rules.events import Presence
from rules.explain import has_hits
from rules.game import ZONK, Game, Line
from rules.history import History
from rules.record import Record, replace
from rules.scoresheet import asterisks, unpaid_fouls, written


class CellKind(StrEnum):
    BLANK = "blank"
    BANK = "bank"
    ZONK = "zonk"
    FOUL = "foul"
    CORRECTION = "correction"


class Cell(Record, frozen=True):
    kind: CellKind = CellKind.BLANK
    text: str = ""
    stars: str = ""


class SheetRow(Record, frozen=True):
    round: int | None  # None on the extra rows that corrections and shared hits need
    cells: tuple[Cell, ...]


class Tally(Record, frozen=True):
    """A row under the line, with a figure for each player."""

    label: str
    figures: tuple[int, ...]


class Sheet(Record, frozen=True):
    game: Game
    rows: tuple[SheetRow, ...]
    tallies: tuple[Tally, ...]
    standing: str
    notes: tuple[str, ...]


def sheet_of(history: History) -> Sheet:
    game = history.game
    return Sheet(game, tuple(_rows(history)), tuple(_tallies(game)), standing(game), tuple(_notes(history)))


def _rows(history: History) -> Iterator[SheetRow]:
    players = history.game.players
    early = [player.early_hits for player in players]
    if any(early):
        yield SheetRow(None, tuple(Cell(stars=asterisks(hits)) for hits in early))
    for number, lines in enumerate(rounds(history), start=1):
        columns = (_cells(lines.get(player, ()), history.game.rules.bust) for player in range(len(players)))
        for extra, cells in enumerate(zip_longest(*columns, fillvalue=Cell())):
            yield SheetRow(None if extra else number, cells)


def _cells(lines: Iterable[Line], bust: str) -> Iterator[Cell]:
    for line in lines:
        yield _cell(line, bust)
        if line.shared_hits:
            yield Cell(stars=asterisks(line.shared_hits))


def _cell(line: Line, bust: str) -> Cell:
    match line.result:
        case None:
            kind = CellKind.CORRECTION
        case int():
            kind = CellKind.BANK
        case str(mark):
            kind = CellKind.ZONK if mark == ZONK else CellKind.FOUL
    return Cell(kind, written(replace(line, hits=0), bust), asterisks(line.hits))


def _has_hits(game: Game) -> bool:
    """One huge bank can still pass a total that is beyond the target."""
    return has_hits(game.rules) or any(player.hits for player in game.players)


def _tallies(game: Game) -> Iterator[Tally]:
    yield Tally("Total", tuple(player.total for player in game.players))
    if _has_hits(game):
        word = game.rules.hits.noun(2)
        yield Tally(word[:1].upper() + word[1:], tuple(player.hits for player in game.players))
    if game.owing:
        yield Tally("Owed", tuple(player.owed for player in game.players))


def standing(game: Game) -> str:
    if game.winner is not None:
        how = " in one throw" * game.won_at_once
        return f"{game.players[game.winner].name} wins with {won_with(game)}{how}."
    # While a throw is on the table, the box's own screen adds the hold that is selected.
    stake = "held so far" if game.turn.throw else "at risk"
    at_risk = f", with {game.turn.points:,} {stake}" if game.turn.points else ""
    to_beat = total_to_beat(game)
    round_ = f" Round {game.round} of {game.rounds}." if game.rounds else ""
    return f"{game.player.name} is up{at_risk}.{f' Last round: {to_beat:,} to beat.' if to_beat else round_}"


def _notes(history: History) -> Iterator[str]:
    game = history.game

    def named(label: str, numbers: Iterable[int]) -> Iterator[str]:
        if names := ", ".join(game.players[number].name for number in numbers):
            yield f"{label}: {names}"

    left = {event.player for step in history.steps for event in step.events if isinstance(event, Presence)}
    away = {number for number in left if game.players[number].sitting_out}
    if game.won_at_once:
        yield from named(f"Won at once, with {won_with(game)} in one throw", ranking(game)[:1])
    yield from named("Official scorer", () if game.scorer is None else [game.scorer])
    yield from named("Played by the box", (n for n, player in enumerate(game.players) if player.computer))
    yield from named("Joined late", range(len(history.games[0].players), len(game.players)))
    yield from named("Sat out for a while", sorted(left - away))
    yield from named("Sat out" if game.over else "Sitting out", sorted(away))
    yield from unpaid_fouls(game)
    yield f"Rules: {game.rules.name}"
    yield f"Undos: {history.undos}"
    if _has_hits(game):
        yield f"* is one {game.rules.hits.name}"
    if any(player.penalised for player in game.players):
        yield f'"{game.rules.bust} to" is the total after a penalty'
    if any(line.result is None for player in game.players for line in player.lines):
        yield "= is a corrected total"
