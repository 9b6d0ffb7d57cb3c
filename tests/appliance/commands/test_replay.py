import json

import pytest
from click.testing import CliRunner

from appliance.cli import zonk
from tests.appliance.sheets.evenings import GAMES


def replay(*arguments):
    return CliRunner().invoke(zonk, ["replay", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("transcript", sorted(GAMES.glob("*.zonk")), ids=lambda path: path.stem)
def test_a_whole_game_gives_its_known_result(transcript):
    expected = json.loads(transcript.with_suffix(".json").read_text())
    found = json.loads(replay(transcript, "--json").stdout)
    assert found["winner"] == expected["winner"]
    for player, known in zip(found["players"], expected["players"], strict=True):
        assert {key: player[key] for key in known} == known


def test_without_json_it_prints_the_scoresheet():
    lines = [line.split() for line in replay(GAMES / "six-dice-real-dice.zonk").stdout.splitlines()]
    assert ["1", "Zonk", "1,150**", "750*", "750*"] in lines
    assert ["P3", "wins", "with", "10,050."] in lines


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_illegal_line_is_one_message_with_its_number_and_the_reason(tmp_path, options):
    path = tmp_path / "game.zonk"
    path.write_text("player Ann\nplayer Bob\n\nhit 2\nzonk\n")
    result = replay(path, *options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"Error: {path}: line 4: Bob owes nothing\n"


def test_a_missing_file_is_named(tmp_path):
    result = replay(tmp_path / "absent.zonk")
    assert result.exit_code == 1
    assert "absent.zonk: cannot be read" in result.stderr
