"""The games that are kept: their list, and the records set in them."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from appliance.journal.errors import DamagedGame
from appliance.journal.loading import (
    read_earlier_feats,
    read_match,
    read_regulars,
    read_rows,
    uncounted_games,
    uncounted_numbers,
)
from appliance.table.model.careers import Career, careers_by_player, careers_in, gathered
from rules.record import Record

UNDATED = "date unknown"


class Score(Record, frozen=True):
    name: str
    total: int
    won: bool


class StoredGame(Record, frozen=True):
    number: int
    started: str  # local time, or UNDATED
    rules: str
    scores: tuple[Score, ...]  # none, if it was set aside as damaged
    instant_win: str = ""  # the throw that won it, if one did

    @property
    def outcome(self) -> str:
        if not self.scores:
            return "Damaged, and set aside"
        ranked = sorted(self.scores, key=lambda score: (not score.won, -score.total))
        first, *rest = (f"{score.name} {score.total:,}" for score in ranked)
        if not ranked[0].won:
            return f"Unfinished: {', '.join([first, *rest])}"
        how = f", with {self.instant_win} in one throw" if self.instant_win else ""
        return f"{first} beat {', '.join(rest)}{how}"


def game_numbers(database: sqlite3.Connection) -> list[int]:
    """In order of play, which the dates cannot be trusted to give."""
    return [number for (number,) in database.execute("SELECT number FROM games ORDER BY number")]


def _started(database: sqlite3.Connection, number: int) -> str:
    local = """
        SELECT strftime('%Y-%m-%d %H:%M', started, clock_error || ' seconds', 'localtime')
        FROM games WHERE number = ?
    """
    return database.execute(local, (number,)).fetchone()[0] or UNDATED


def title_of(database: sqlite3.Connection, number: int) -> str:
    started = _started(database, number)
    return f"Game {number}, {started}" if started == UNDATED else f"Game {number}, started {started}"


def list_games(database: sqlite3.Connection) -> list[StoredGame]:
    """Only a game that has no results yet has to be played back. A redone opening roll is left out."""
    scores: defaultdict[int, list[Score]] = defaultdict(list)
    counted = "SELECT game, name, total, wins FROM results ORDER BY game, player"
    for number, name, total, wins in database.execute(counted):
        scores[number].append(Score(name, total, bool(wins)))
    for number, match in uncounted_games(database):
        game = match.game
        scores[number] = [
            Score(player.name, player.total, place == game.winner)
            for place, player in enumerate(game.players)
        ]
    games = """
        SELECT number, iif(json_valid(kickoff), json_extract(kickoff, '$.rules.name'), '(damaged)')
        FROM games ORDER BY number
    """
    redone, instant_wins = false_starts(database), dict(_instant_wins(database))
    return [
        StoredGame(
            number, _started(database, number), rules, tuple(scores[number]), instant_wins.get(number, "")
        )
        for number, rules in database.execute(games)
        if number not in redone
    ]


def _instant_wins(database: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """A game is played back only if something came after its win, which may have been taken back."""
    won = """
        SELECT game, max(place) = (SELECT max(place) FROM entries WHERE game = wins.game) FROM entries AS wins
        WHERE game IN (
            SELECT number FROM games
            WHERE iif(json_valid(kickoff), json_extract(kickoff, '$.rules.ending.instant_win.alike'), 0)
        ) AND instr(entry, '"at_once":true') GROUP BY game
    """
    for number, came_last in database.execute(won):
        with suppress(DamagedGame):
            if came_last or read_match(database, number).game.won_at_once:
                kickoff, _ = read_rows(database, number)
                yield number, str(kickoff.rules.ending.instant_win)


def false_starts(database: sqlite3.Connection) -> set[int]:
    """Games that gave way to another before their first move, as when an opening roll is redone."""
    unplayed = """
        SELECT DISTINCT game FROM results
        WHERE NOT EXISTS (SELECT 1 FROM entries WHERE entries.game = results.game)
    """
    return {number for (number,) in database.execute(unplayed)}


def all_feats(database: sqlite3.Connection) -> list[Career]:
    """Each regular's, under the name that they have now."""
    return list(gathered(_careers(database), read_regulars(database)).values())


def games_played(database: sqlite3.Connection) -> int:
    counted: int = database.execute("SELECT count(DISTINCT game) FROM results WHERE games").fetchone()[0]
    return counted + sum(
        len(careers_by_player(match, number)[0].games) for number, match in uncounted_games(database)
    )


def latest_bust(database: sqlite3.Connection) -> str:
    """What the latest game called a Zonk."""
    latest = """
        SELECT json_extract(kickoff, '$.rules.bust') FROM games WHERE json_valid(kickoff) ORDER BY number DESC
    """
    return (database.execute(latest).fetchone() or [None])[0] or "Zonk"


def _careers(database: sqlite3.Connection) -> list[Career]:
    latest = (career for number, match in uncounted_games(database) for career in careers_in(match, number))
    return [*read_earlier_feats(database), *latest]


def damaged_games(database: sqlite3.Connection) -> list[int]:
    """To stay quick, a game that has its results is only checked for rows that are garbled or missing."""
    garbled = """
        SELECT number FROM games WHERE NOT json_valid(kickoff)
        UNION SELECT game FROM entries GROUP BY game
        HAVING NOT min(json_valid(entry)) OR max(place) >= count(*)
    """
    unreadable = set(uncounted_numbers(database)) - {number for number, _ in uncounted_games(database)}
    return sorted(unreadable.union(number for (number,) in database.execute(garbled)))
