"""The database's tables, in each format that there has been, and the way from one format to the next."""

import sqlite3
from contextlib import closing, suppress

from appliance.journal.errors import Corrupt, DamagedGame, NewerFormat
from appliance.journal.loading import read_box, read_match
from appliance.journal.storing import store_regulars, store_results
from appliance.table.model.people import Regulars

# Script n takes a database from format n to n + 1. A released script never changes: add another.
MIGRATIONS = (
    """
    CREATE TABLE games (
        number  INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL,
        kickoff TEXT NOT NULL
    );
    CREATE TABLE entries (
        game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, place)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player    INTEGER NOT NULL,
        total     INTEGER NOT NULL,
        name      TEXT NOT NULL,
        wins      INTEGER NOT NULL,
        best_turn INTEGER NOT NULL,
        zonk_run  INTEGER NOT NULL,
        spaces    INTEGER NOT NULL,
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    CREATE TABLE box (
        only   INTEGER PRIMARY KEY CHECK (only = 1),
        game   INTEGER REFERENCES games ON DELETE SET NULL,
        memory TEXT NOT NULL
    );
    """,
    """
    CREATE TABLE regulars (
        id          TEXT PRIMARY KEY,
        name        TEXT NOT NULL,
        merged_into TEXT NOT NULL,
        sittings    TEXT NOT NULL,
        last_game   INTEGER NOT NULL
    ) WITHOUT ROWID;
    ALTER TABLE results ADD COLUMN regular TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN games INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN turns INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN zonks INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN computer TEXT NOT NULL DEFAULT '';
    UPDATE games SET kickoff = json_set(kickoff, '$.serial', number) WHERE json_valid(kickoff);
    """,
    "",  # the box's memory has more in it
    """
    UPDATE box SET memory = json_remove(memory, '$.pages_on') WHERE json_valid(memory);
    ALTER TABLE games ADD COLUMN clock_error INTEGER DEFAULT 0;
    """,
    "",  # a rule set has more keys, and a game can be won at once
)
FORMAT = len(MIGRATIONS)

_COLUMNS = "SELECT tbl_name, columns.name FROM sqlite_schema, pragma_table_info(tbl_name) AS columns"


def format_of(database: sqlite3.Connection) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise NewerFormat(found)
    if found < 0:
        raise Corrupt(f"there is no format {found}")
    try:
        has_tables = database.execute("SELECT 1 FROM sqlite_schema").fetchone()
    except UnicodeDecodeError:  # of SQLite's own message, which quotes the damage
        raise Corrupt("its list of tables is garbled") from None
    if found == 0 and has_tables:
        raise Corrupt("it is another program's database")
    return found


def migrate(database: sqlite3.Connection) -> None:
    if (found := format_of(database)) == FORMAT:
        return
    with database:
        database.executescript(f"BEGIN; {' '.join(MIGRATIONS[found:])} PRAGMA user_version = {FORMAT};")
        # These need the games played back, which SQL cannot do.
        if found == 1:
            _recount_all_games(database)
        elif found < 4:
            _recount_corrected_games(database)


def check_whole(database: sqlite3.Connection) -> None:
    """Reads every page, and raises Corrupt at the first fault."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Corrupt(verdict.splitlines()[-1])
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(" ".join(MIGRATIONS[: format_of(database)]))
        for table, column in model.execute(_COLUMNS):
            database.execute(f"SELECT {column} FROM {table} LIMIT 0")


def _recount_all_games(database: sqlite3.Connection) -> None:
    """For format 1, which had no regulars and fewer figures. A damaged game keeps those that it had."""
    regulars, (on_table, _) = Regulars(), read_box(database)
    for (number,) in database.execute("SELECT number FROM games ORDER BY number").fetchall():
        with suppress(DamagedGame):
            match = read_match(database, number)
            for player, seat in zip(match.game.players, match.seats, strict=True):
                regulars = regulars.seating(player.name, seat, number)
            if number != on_table:
                store_results(database, number, match)
    for (name,) in database.execute("SELECT name FROM results WHERE regular = ''").fetchall():
        regulars = regulars.with_(regulars.known_as(name))
    store_regulars(database, regulars.by_id.values())


def _recount_corrected_games(database: sqlite3.Connection) -> None:
    """Before format 4, a bank that was corrected counted for nothing. A damaged game keeps its figures."""
    corrected = """
        SELECT DISTINCT game FROM entries
        WHERE instr(entry, '"type":"corrected"') AND game IN (SELECT game FROM results)
    """
    for (number,) in database.execute(corrected).fetchall():
        with suppress(DamagedGame):
            store_results(database, number, read_match(database, number))
