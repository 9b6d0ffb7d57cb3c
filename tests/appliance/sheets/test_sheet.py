import csv
import io
import json

import pytest

from appliance.sheets.chart import BOTTOM, LEFT, RIGHT, TOP, charts, race
from appliance.sheets.rounds import rounds
from appliance.sheets.sheet import CellKind, Tally, sheet_of
from appliance.sheets.spreadsheet import sheet_csv
from appliance.sheets.terminal import print_sheet
from rules.scoresheet import column
from tests.appliance.sheets.evenings import (
    AWKWARD_NAMES,
    EVENTFUL,
    GAMES,
    LONG_NAMES,
    after_steps,
    played,
    six_players,
    whole_game,
)

WHOLE_GAMES = sorted(path.stem for path in GAMES.glob("*.zonk"))
TWO = "player Ann\nplayer Bob\n"


def grid(history):
    return [[row.round, *(cell.text + cell.stars for cell in row.cells)] for row in sheet_of(history).rows]


def printed(history, capsys, monkeypatch, columns=80):
    monkeypatch.setenv("COLUMNS", str(columns))
    print_sheet(sheet_of(history), "Game 1")
    return capsys.readouterr().out


@pytest.mark.parametrize("name", WHOLE_GAMES)
def test_each_column_is_the_one_on_the_box_and_ends_in_the_right_total(name):
    history = whole_game(name)
    expected = json.loads((GAMES / f"{name}.json").read_text())["players"]
    _, *columns = zip(*grid(history), strict=True)
    assert [list(filter(None, cells)) for cells in columns] == list(map(column, history.game.players))
    assert sheet_of(history).tallies[0] == Tally("Total", tuple(player["total"] for player in expected))


def test_latecomers_and_absentees_stay_level_with_the_others():
    assert grid(played(EVENTFUL)) == [
        [1, "1,050**", "Zonk", "Spaz", ""],
        [2, "Zonk", "", "Space", "600*"],
        [None, "=3,000", "", "", ""],
        [3, "3,300", "Zonk", "", "Zonk"],
    ]


def test_rounds_keep_their_place_when_the_first_player_misses_one():
    history = played(TWO + "player Cat\nzonk\nzonk\nsit-out 1\nzonk\nzonk\nrejoin 1\nzonk\nzonk")
    assert grid(history) == [[1, "Zonk", "Zonk", "Zonk"], [2, "", "Zonk", "Zonk"], [3, "Zonk", "", ""]]


def test_each_kind_of_line_is_told_apart():
    rows = sheet_of(played(EVENTFUL)).rows
    assert [cell.kind for cell in rows[0].cells] == [
        CellKind.BANK,
        CellKind.ZONK,
        CellKind.FOUL,
        CellKind.BLANK,
    ]
    assert rows[2].cells[0].kind is CellKind.CORRECTION


def test_a_hit_shared_out_before_a_first_turn_has_its_asterisk():
    assert grid(played(TWO + "correct 1 4500\nhold 1 1 1 5\nbank"))[0] == [None, "", "*"]


def test_the_notes_tell_the_rest_of_the_evening():
    assert sheet_of(played(EVENTFUL)).notes == (
        "Official scorer: Biscuit",
        "Joined late: Latecomer",
        "Sat out for a while: Moth",
        "Sitting out: Biscuit",
        "Rules: tea-time",
        "Undos: 1",
        "* is one sip",
        "= is a corrected total",
    )


def test_a_game_without_hits_never_mentions_them(capsys, monkeypatch):
    text = printed(played(f"rules farkle\n{TWO}hold 1 1 1 1\nbank"), capsys, monkeypatch)
    assert "1,000" in text
    assert "hit" not in text.lower()
    assert "*" not in text


def test_hits_still_owed_have_a_row():
    assert sheet_of(played(TWO + "hold 1 1 1 5\nbank\nhit 1")).tallies[1:] == (
        Tally("Hits", (2, 0)),
        Tally("Owed", (1, 0)),
    )


@pytest.mark.parametrize(
    ("lines", "standing"),
    [
        ("", "Ann is up."),
        ("hold 1 1 1", "Ann is up, with 1,000 at risk."),
        ("hold 1 1 1\nroll 5 2 3", "Ann is up, with 1,000 held so far."),
        ("correct 1 9900\nhold 2 2 2 5\nbank", "Bob is up. Last round: 10,150 to beat."),
        ("correct 1 9900\nhold 2 2 2 5\nbank\nzonk", "Ann wins with 10,150."),
    ],
)
def test_the_sheet_says_how_the_game_stands(lines, standing):
    assert sheet_of(played(f"set hits.enabled = false\n{TWO}{lines}")).standing == standing


def test_six_long_names_fit_in_80_columns_with_nothing_cut(capsys, monkeypatch):
    lines = printed(six_players(LONG_NAMES), capsys, monkeypatch).splitlines()
    assert max(map(len, lines)) <= 80
    names = ["".join(line[start : start + 12] for line in lines[2:4]) for start in range(6, 78, 12)]
    assert ["".join(name.split()) for name in names] == ["".join(name.split()) for name in LONG_NAMES]
    assert ["13,000***", *(f"{n},000**" for n in range(14, 19))] in [line.split() for line in lines]


def test_a_wide_terminal_keeps_each_name_on_one_line(capsys, monkeypatch):
    heading = printed(six_players(LONG_NAMES), capsys, monkeypatch, columns=120).splitlines()[2]
    assert all(name in heading for name in LONG_NAMES)


def test_markup_in_a_nickname_stays_text_in_the_terminal(capsys, monkeypatch):
    names = ("=1+1", ":smile:", "[red]x", "<b>=1+1", "[/]", "a\\[b]")
    text = printed(six_players(names), capsys, monkeypatch)
    assert text.splitlines()[2].split() == list(names)
    assert "[red]x is up" in text


def test_the_csv_is_the_same_grid():
    assert sheet_csv(sheet_of(played(EVENTFUL))).splitlines() == [
        "Round,Sir Cough,Moth,Biscuit,Latecomer",
        "1,1050**,Zonk,Spaz,",
        "2,Zonk,,Space,600*",
        ",Corrected to 3000,,,",
        "3,3300,Zonk,,Zonk",
        "Total,3300,0,0,600",
        "Sips,2,0,0,1",
    ]


def test_no_cell_of_the_csv_is_a_formula():
    def cells(history):
        return list(csv.reader(io.StringIO(sheet_csv(sheet_of(history)))))

    names = cells(six_players(AWKWARD_NAMES))[0]
    assert names == ["Round", "<b>=1+1", "[red]x", "'=1+1", ":smile:", '"><i a=', "'@x,[/]"]
    rows = cells(played('set hits.name = "=A1"\nplayer +1\nplayer -1\ncorrect 1 3000'))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_nickname_stays_text_whichever_sign_parts_the_cells(separator):
    text = sheet_csv(sheet_of(six_players(("a;=1+1", 'b;"=1', "c; @x", "d,=1", "Ann + Bo", "Jo-Jo"))))
    cells = next(csv.reader(io.StringIO(text), delimiter=separator))
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
    assert text.splitlines()[0].endswith(",Ann + Bo,Jo-Jo")


def test_the_race_follows_corrections_absences_and_latecomers():
    played_rounds = rounds(played(EVENTFUL))
    assert race(0, played_rounds) == {0: 0, 1: 1050, 2: 3000, 3: 3300}
    assert race(1, played_rounds) == {0: 0, 1: 0, 2: 0, 3: 0}
    assert race(3, played_rounds) == {1: 0, 2: 600, 3: 600}


@pytest.mark.parametrize("name", WHOLE_GAMES)
def test_the_chart_stays_inside_its_axes_all_through_a_game(name):
    history = whole_game(name)
    for steps in (*range(0, len(history.steps), 40), len(history.steps)):
        (chart,) = charts(after_steps(history, steps), {})
        points = [point for runner in chart.runners for point in runner.path]
        assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in points)
        assert 3 <= len(chart.heights) <= 8


def test_a_total_is_drawn_at_its_height_on_the_axis():
    (chart,) = charts(played(TWO + "correct 2 4000"), {})
    assert chart.runners[1].path[-1] == (chart.rounds[0].at, {t.label: t.at for t in chart.heights}["4,000"])


@pytest.mark.parametrize(
    ("lines", "has_hits"),
    [
        ("rules farkle\nset hits.enabled = true\n{}", False),
        ("rules farkle\nset hits.enabled = true\nset hits.halfway = {{ count = 1, at = 10050 }}\n{}", False),
        (
            "rules farkle\nset hits.enabled = true\nset hits.halfway = {{ count = 1, at = 10050 }}\n{}"
            "correct 1 9900\nhold 5 5 5\nbank",
            True,
        ),
        ("{}", True),
    ],
    ids=["none", "out-of-reach", "earned-after-all", "usual"],
)
def test_hits_are_on_the_sheet_only_where_there_can_be_some(lines, has_hits):
    sheet = sheet_of(played(lines.format(TWO)))
    assert ("Hits" in [tally.label for tally in sheet.tallies], "* is one hit" in sheet.notes) == (
        has_hits,
    ) * 2


def test_a_game_of_rounds_says_which_it_is_in_and_has_a_row_for_each():
    heading = 'rules farkle\nset ending = { finish = "rounds", rounds = 4 }\n'
    history = played(f"{heading}{TWO}sit-out 2\nzonk\nrejoin 2\nsit-out 1\nzonk")
    assert grid(history) == [[1, "Zonk", ""], [2, "", "Zonk"]]
    assert sheet_of(history).standing == "Bob is up. Round 3 of 4."


def test_in_a_game_with_a_target_the_same_turns_share_a_row():
    assert grid(played(f"{TWO}sit-out 2\nzonk\nrejoin 2\nsit-out 1\nzonk")) == [[1, "Zonk", "Zonk"]]
