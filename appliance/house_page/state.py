"""What the house page is told of the box."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from appliance import __version__
from appliance.config.folders import Folders
from appliance.journal.database import open_to_read
from appliance.journal.errors import Corrupt, NewerFormat
from appliance.journal.past_games import list_games
from appliance.table.snapshot import KnownDate, Snapshot
from rules.feats import honours

GAMES_LISTED = 200


def seats_of(snapshot: Snapshot) -> dict[str, object]:
    seats = () if snapshot.in_game else snapshot.sitters
    return {"inGame": snapshot.in_game, "seats": msgspec.to_builtins(seats)}


async def state_of(snapshot: Snapshot, folders: Folders) -> dict[str, object]:
    careers, saved = snapshot.careers, {path.stem for path in folders.saved_rule_files()}
    return seats_of(snapshot) | {
        "version": __version__,
        "date": snapshot.date and _in_words(snapshot.date),
        "unsaved": snapshot.unsaved,
        "code": snapshot.code,
        "regulars": [
            {"id": each.id, "name": each.name, "figures": careers[each.id].figures(snapshot.rules.bust)}
            for each in snapshot.regulars.listed
        ],
        "honours": msgspec.to_builtins(honours(careers.values(), snapshot.rules.bust)),
        "games": await run_in_threadpool(_games, folders),
        "chosen": snapshot.chosen_rules,
        "rules": [{"name": name, "saved": name in saved} for name in snapshot.house.rule_sets],
    }


@contextmanager
def reading(folders: Folders) -> Iterator[sqlite3.Connection]:
    try:
        with closing(open_to_read(folders.data)) as database:
            database.execute("BEGIN")
            yield database
    except (sqlite3.Error, OSError, Corrupt, NewerFormat) as error:
        raise HTTPException(503, f"The box cannot read that: {error}") from None


def _games(folders: Folders) -> object:
    """Names and rules can still be changed on a box that cannot read its games."""
    try:
        with reading(folders) as database:
            games = list_games(database)[: -GAMES_LISTED - 1 : -1]
    except HTTPException as trouble:
        return trouble.detail
    return [
        {"number": each.number, "started": each.started, "rules": each.rules, "outcome": each.outcome}
        for each in games
    ]


def _in_words(date: KnownDate) -> str:
    now = time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(time.time() + date.clock_error))
    return f"{now}, taken from a phone" if date.from_a_phone else now
