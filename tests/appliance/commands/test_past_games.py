import sqlite3
from contextlib import closing
from itertools import product

import pytest
from click.testing import CliRunner

from appliance.cli import zonk as cli
from appliance.journal.journal import Journal
from appliance.table.model.memory import Memory, Phase
from tests.appliance.sheets.evenings import (
    CHOICES,
    DEFAULTS,
    EVENTFUL,
    play_into,
    played,
    store,
    whole_game,
)

READERS = ["games", "sheet", "export", "records"]
FIRST = whole_game(names=["Aardvark", "Bittern", "Capybara", "Dormouse"])
SECOND = played(EVENTFUL)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def zonk(folder):
    def run(*arguments, answer=None):
        arguments = [*map(str, arguments), "--data-dir", str(folder)]
        return CliRunner().invoke(cli, arguments, input=answer, catch_exceptions=False)

    return run


@pytest.fixture
def two_games(folder):
    store(folder, FIRST, SECOND)


def tamper(folder, script):
    with closing(sqlite3.connect(folder / "zonk.db")) as database:
        database.executescript(script)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def on_disk(folder, word):
    return any(word.encode() in content for content in files(folder).values())


def numbers(zonk):
    return [int(line.split()[0]) for line in zonk("games").stdout.splitlines()[1:]]


def test_games_are_listed_by_number_whatever_the_clock_said(zonk, folder, two_games):
    tamper(
        folder, "UPDATE games SET started = iif(number = 1, '2030-06-15T12:00:00Z', '1970-06-15T12:00:00Z')"
    )
    _, first, second = zonk("games").stdout.splitlines()
    assert first.startswith("   1  2030-06-1")
    assert first.endswith("six-dice  Capybara 10,050 beat Dormouse 8,350, Bittern 7,950, Aardvark 6,500")
    assert second.startswith("   2  1970-06-1")
    assert second.endswith("tea-time  Unfinished: Sir Cough 3,300, Latecomer 600, Moth 0, Biscuit 0")
    assert zonk("sheet").stdout.startswith("Game 2, started 1970")


def test_an_exact_finish_lists_the_winner_ahead_of_a_higher_total(zonk, folder):
    lines = "player Ann\nplayer Bob\ncorrect 2 12000\ncorrect 1 9900\nhold 1\nbank"
    store(folder, played(f"rules five-dice\n{lines}"))
    assert "Ann 10,000 beat Bob 12,000" in zonk("games").stdout


INSTANT_WIN = "set ending.instant_win.alike = 6\nplayer Ann\nplayer Bob\ncorrect 2 4900\nhold 4 4 4 4 4 4"


@pytest.mark.parametrize("later", [[], [FIRST]], ids=["on the table", "earlier"])
def test_an_instant_win_says_why_in_the_list_and_on_every_sheet(zonk, folder, later):
    store(folder, played(INSTANT_WIN), *later)
    assert "Ann 0 beat Bob 4,900, with six alike in one throw" in zonk("games").stdout
    note = "Won at once, with six alike in one throw: Ann"
    assert note in zonk("sheet", 1).stdout
    assert f"<li>{note}</li>" in zonk("sheet", 1, "--html").stdout
    assert zonk("sheet", 1, "--csv").stdout.splitlines()[-1] == "Won with,six alike in one throw,"


def test_an_instant_win_that_was_undone_is_not_given_as_the_reason(zonk, folder):
    store(folder, played(INSTANT_WIN), FIRST)
    tamper(folder, """INSERT INTO entries VALUES (1, 2, '{"type":"undone"}')""")
    assert "one throw" not in zonk("games").stdout


@pytest.mark.parametrize("command", ["games", "records"])
def test_a_listing_plays_back_only_the_game_on_the_table(zonk, folder, two_games, command):
    tamper(folder, "UPDATE entries SET entry = 'nonsense' WHERE game = 1")
    assert "Capybara" in zonk(command).stdout


def test_the_sheet_is_the_latest_unless_a_game_is_named(zonk, two_games):
    latest, first = zonk("sheet").stdout, zonk("sheet", 1).stdout
    assert "Official scorer: Biscuit" in latest
    assert "Undos: 1" in latest
    assert "Capybara wins with 10,050." in first


def test_csv_and_html_go_to_standard_output_or_to_files(zonk, two_games, tmp_path):
    table, page = tmp_path / "game.csv", tmp_path / "game.html"
    assert zonk("sheet", 1, "--csv", table, "--html", page).output == ""
    assert table.read_text("utf-8-sig").startswith("Round,Aardvark,Bittern,Capybara,Dormouse\n1,Zonk,1150**")
    assert table.read_bytes() == b"\xef\xbb\xbf" + zonk("sheet", 1, "--csv").stdout_bytes
    assert "<svg" in page.read_text("utf-8")
    assert page.read_bytes() == zonk("sheet", 1, "--html").stdout_bytes


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--csv", "1"], "zonk sheet 1 --csv"),
        (["--csv", "--html"], "a file each"),
        (["--html", "absent/game.html"], "Cannot write absent/game.html: No such file"),
    ],
)
def test_a_slip_in_naming_the_file_is_explained(zonk, two_games, options, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = zonk("sheet", *options)
    assert result.exit_code != 0
    assert complaint in result.stderr


@pytest.mark.parametrize(("number", "history"), [(1, FIRST), (2, SECOND)])
def test_an_export_replays_to_the_same_game(zonk, two_games, number, history):
    assert played(zonk("export", number).stdout).game == history.game


def test_the_records_count_every_game_once_with_the_one_on_the_table(zonk, folder):
    store(folder, FIRST, SECOND, FIRST)
    assert [" ".join(line.split()) for line in zonk("records").stdout.splitlines()][:6] == [
        "Hall of fame, after 3 games",
        "",
        "Most wins 2 Capybara",
        "Best turn 1,800 Bittern",
        "Longest Zonk run 3 Aardvark",
        "Most Spaces 6 Dormouse",
    ]


def test_a_game_just_begun_sets_no_record(zonk, folder):
    store(folder, played("player Ann\nplayer Bob"))
    assert zonk("records").stdout == "Nobody holds a record yet.\n"


@pytest.mark.parametrize("command", READERS)
def test_reading_changes_no_file(zonk, folder, two_games, command):
    before = files(folder)
    assert zonk(command).exit_code == 0
    assert files(folder) == before


@pytest.mark.parametrize("command", READERS)
def test_reading_works_while_the_box_is_running(zonk, folder, command):
    with closing(Journal(folder)) as journal:
        play_into(journal, FIRST)
        assert "Capybara" in zonk(command).stdout
        play_into(journal, SECOND)
        assert "Moth" in zonk("sheet").stdout


@pytest.mark.parametrize(
    ("command", "status"),
    [("games", 0), ("records", 0), ("sheet", 1), ("export", 1), ("forget 1", 1), ("forget --all", 0)],
)
def test_with_no_games_a_command_says_so_and_creates_nothing(zonk, folder, command, status):
    result = zonk(*command.split())
    assert result.exit_code == status
    assert f"There are no games in {folder}" in result.output
    assert not folder.exists()


@pytest.mark.parametrize("command", ["sheet", "export", "forget"])
@pytest.mark.parametrize("number", [0, 3, 10**30])
def test_an_unknown_game_is_named(zonk, two_games, command, number):
    result = zonk(command, number)
    assert result.exit_code == 1
    assert f"There is no game {number}. The latest is 2" in result.stderr


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        *product([*READERS, "forget 2 --yes"], ["is corrupt", "is from a newer release"]),
        ("forget --all --yes", "is from a newer release"),
    ],
)
def test_an_unusable_database_is_explained_and_left_alone(zonk, folder, two_games, command, fault):
    if fault == "is corrupt":
        (folder / "zonk.db").write_bytes(b"not a database" * 500)
    else:
        tamper(folder, "PRAGMA user_version = 99")
    before = files(folder)
    result = zonk(*command.split())
    assert result.exit_code == 1
    assert f"zonk.db {fault}" in result.stderr
    assert files(folder) == before


def test_a_damaged_game_is_named_and_can_be_forgotten(zonk, folder, two_games):
    tamper(folder, "UPDATE games SET kickoff = '{' WHERE number = 1")
    assert "(damaged)" in zonk("games").stdout.splitlines()[1]
    assert "game 1 is damaged" in zonk("sheet", 1).stderr
    assert zonk("forget", 1, "--yes").exit_code == 0
    assert numbers(zonk) == [2]


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
@pytest.mark.parametrize("what", ["1", "--all"])
def test_nothing_is_forgotten_without_a_yes(zonk, folder, two_games, what, answer):
    before = files(folder)
    result = zonk("forget", what, answer=answer)
    assert result.exit_code == 1
    assert "This cannot be undone" in result.output
    assert files(folder) == before


@pytest.mark.parametrize("arguments", [[], [1, "--all"]])
def test_forget_never_guesses_what_is_meant(zonk, two_games, arguments):
    assert zonk("forget", "--yes", *arguments).exit_code == 2
    assert numbers(zonk) == [1, 2]


def test_a_forgotten_game_leaves_no_trace_and_the_box_plays_on(zonk, folder, two_games):
    tamper(folder, "PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT * FROM games; DROP TABLE old")
    assert on_disk(folder, "Capybara")
    assert "Forgot game 1" in zonk("forget", 1, answer="y\n").stdout
    assert not on_disk(folder, "Capybara")
    assert numbers(zonk) == [2]
    assert "Capybara" not in zonk("records").stdout
    with closing(Journal(folder)) as journal:
        assert (journal.memory.phase, journal.match.game) == (Phase.GAME, SECOND.game)


def test_forgetting_the_game_on_the_table_wakes_the_box_in_the_lobby(zonk, folder, two_games):
    zonk("forget", 2, "--yes")
    with closing(Journal(folder)) as journal:
        assert (journal.memory.phase, journal.match, journal.alarms) == (Phase.LOBBY, None, [])
        play_into(journal, FIRST)
    assert numbers(zonk) == [1, 3]


def test_forgetting_everything_takes_the_nicknames_and_keeps_the_choices(zonk, folder, two_games):
    assert zonk("forget", "--all", "--yes").exit_code == 0
    assert not any(on_disk(folder, word) for word in ("Capybara", "Sir Cough", "tea-time", "banked"))
    with closing(Journal(folder)) as journal:
        assert (journal.memory, journal.match) == (Memory(CHOICES, DEFAULTS), None)
        play_into(journal, FIRST)
    assert numbers(zonk) == [1]


def test_forget_clears_the_log_that_a_power_cut_left(zonk, folder, tmp_path):
    with closing(Journal(tmp_path / "running")) as journal:
        play_into(journal, FIRST, SECOND)
        folder.mkdir()
        for name, content in files(tmp_path / "running").items():
            (folder / name).write_bytes(content)
    assert b"Capybara" in files(folder)["zonk.db-wal"]
    assert zonk("forget", 1, "--yes").exit_code == 0
    assert not on_disk(folder, "Capybara")
    assert numbers(zonk) == [2]


def test_forget_says_to_stop_the_box_before_it_asks_anything(zonk, folder, two_games):
    with closing(Journal(folder)):
        result = zonk("forget", "--all", answer="y\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Stop it first" in result.stderr
    assert numbers(zonk) == [1, 2]


def test_forget_changes_nothing_while_another_program_is_reading(zonk, folder, two_games):
    with closing(sqlite3.connect(folder / "zonk.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        result = zonk("forget", 1, "--yes")
    assert result.exit_code == 1
    assert "is locked" in result.stderr
    assert numbers(zonk) == [1, 2]


@pytest.mark.parametrize(("name", "goes"), [("Capybara", True), ("Somebody else", False)])
def test_a_damaged_copy_with_the_game_s_names_goes_whole_and_is_named_first(
    zonk, folder, two_games, name, goes
):
    (copy := folder / "zonk.db.corrupt-1-wal").write_bytes(name.encode() * 500)
    assert ("zonk.db.corrupt-1" in zonk("forget", 1, answer="n\n").stdout) == goes
    assert copy.exists()
    zonk("forget", 1, "--yes")
    assert copy.exists() != goes
