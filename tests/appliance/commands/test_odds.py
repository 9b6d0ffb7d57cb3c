"""`zonk odds`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from appliance.cli import zonk


def odds(*arguments):
    return CliRunner().invoke(zonk, ["odds", *map(str, arguments)])


def test_the_json_is_keyed_by_dice_left():
    solved = json.loads(odds("--rules", "five-dice", "--json").output)
    assert solved == {
        "zonk_chance": {"1": 4 / 6, "2": 16 / 36, "3": 60 / 216, "4": 204 / 1296, "5": 600 / 7776},
        "bank_at": {"1": 200, "2": 200, "3": 400, "4": 950, "5": None},
        "turn_value": pytest.approx(324.73, abs=0.005),
    }


def test_the_table_is_the_one_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    assert f"$ zonk odds\n{odds().output}```" in manual


def test_the_table_says_when_a_bank_is_allowed_only_before_a_limbo(tmp_path):
    (path := tmp_path / "ours.toml").write_text('extends = "five-dice"\nbanking.dice_held_after_limbo = 2')
    assert odds("--rules", path).output.count("or more; after a limbo, throw") == 1


def test_rules_with_no_risk_get_a_reason_instead_of_odds(tmp_path):
    every_face = "".join(f"scoring.{face} = [50]\n" for face in ("twos", "threes", "fours", "sixes"))
    (path := tmp_path / "safe.toml").write_text(f'extends = "farkle"\n{every_face}')
    outcome = odds("--rules", path, "--json")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert "safe has no odds to give: a player can go from limbo to limbo for ever" in outcome.stderr


def test_a_long_sum_is_announced_apart_from_the_answer(tmp_path):
    (path := tmp_path / "odd.toml").write_text(
        "dice = 1\nscoring.ones = [33]\nscoring.twos = [44]\nscoring.fives = [25]"
    )
    assert odds("--rules", path).stderr == ""
    path.write_text(f"{path.read_text()}\nbanking.minimum = 6000")
    outcome = odds("--rules", path, "--json")
    assert outcome.stderr == "These scores make 6,001 turn totals to work through\n"
    assert json.loads(outcome.stdout)["bank_at"] == {"1": 6000}


def test_an_instant_win_is_counted_only_for_its_points(tmp_path):
    (file := tmp_path / "ours.toml").write_text('extends = "five-dice"\nending.instant_win.alike = 5')
    assert odds("--rules", file, "--json").output == odds("--rules", "five-dice", "--json").output
    assert "five alike also wins the game" in odds("--rules", file).output

    file.write_text('extends = "five-dice"\nending.instant_win.alike = 2')
    assert "has no odds to give: two alike wins the game but scores nothing" in odds("--rules", file).output
