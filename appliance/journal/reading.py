"""Reading games and records back."""

import sqlite3

import msgspec

from appliance.journal.database import Corrupt
from appliance.table.match import Kickoff, LogEntry, Match, match_from
from appliance.table.memory import Memory
from rules.feats import Feats

_ENTRY: msgspec.json.Decoder[LogEntry] = msgspec.json.Decoder(LogEntry)


def read_box(database: sqlite3.Connection) -> tuple[int | None, Memory | None]:
    """The number of the game on the table, and all else that the box remembers."""
    if (row := database.execute("SELECT game, memory FROM box").fetchone()) is None:
        return None, None
    try:
        return row[0], msgspec.json.decode(row[1], type=Memory)
    except msgspec.DecodeError as error:
        raise Corrupt(f"the box's memory is damaged: {error}") from None


def read_match(database: sqlite3.Connection, number: int) -> Match:
    """Rebuilds a game from its stored events, without asking the referee."""
    kickoff = database.execute("SELECT kickoff FROM games WHERE number = ?", (number,)).fetchall()
    entries = database.execute("SELECT entry FROM entries WHERE game = ? ORDER BY place", (number,))
    try:
        return match_from(
            msgspec.json.decode(kickoff[0][0], type=Kickoff), (_ENTRY.decode(e) for (e,) in entries)
        )
    except (msgspec.DecodeError, IndexError) as error:
        raise Corrupt(f"game {number} is damaged: {error}") from None


def read_earlier_feats(database: sqlite3.Connection) -> tuple[Feats, ...]:
    """Each nickname's feats in all games but the one on the table, whose result can still change."""
    careers = "SELECT name, sum(wins), max(best_turn), max(zonk_run), sum(spaces) FROM results GROUP BY name"
    return tuple(Feats(*row) for row in database.execute(careers))
