"""`zonk rules`."""

import pytest
from click.testing import CliRunner

from appliance.cli import zonk
from appliance.config.folders import Folders


def rules(*arguments):
    return CliRunner().invoke(zonk, ["rules", *map(str, arguments)])


def listing(*arguments):
    outcome = rules(*arguments)
    assert outcome.exit_code == 0
    return dict(line.split(maxsplit=1) for line in outcome.output.splitlines() if line.startswith("  "))


@pytest.fixture
def folder():
    (folder := Folders().settings_file.parent).mkdir(parents=True)
    (folder / "settings.toml").write_text("coach = true")
    (folder / "ours.toml").write_text('extends = "five-dice"\nhits.name = "sip"')
    return folder


def test_it_lists_the_shipped_sets_and_says_where_house_rules_go():
    assert listing()["farkle"] == "6 dice, to 10,000, no hits"
    assert f"{Folders().settings_file.parent}\n  None yet." in rules().output


def test_it_lists_house_files_but_not_the_settings(folder):
    assert list(listing()) == ["six-dice", "five-dice", "farkle", "ours.toml"]
    assert listing()["ours.toml"] == "5 dice, exactly 10,000, sips"


def test_a_broken_file_is_listed_with_its_cause_and_so_is_one_that_extends_it(folder):
    (folder / "bad.toml").write_text("dise = 5")
    (folder / "heir.toml").write_text('extends = "bad"')
    assert listing()["bad.toml"].startswith("broken: unknown key 'dise'")
    assert listing()["heir.toml"].startswith(f"broken: {folder / 'bad.toml'}: unknown key 'dise'")


def test_house_files_lie_beside_whichever_settings_file_is_named(tmp_path):
    (tmp_path / "club.toml").write_text('extends = "farkle"')
    assert "club.toml" in listing("--settings", tmp_path / "box.toml")


def test_it_explains_a_house_file_by_name_or_by_path(folder):
    assert rules("ours").output == rules("ours.toml").output == rules(folder / "ours.toml").output
    assert "  Each 1,000: 1 sip\n" in rules("ours").output


def test_explaining_a_broken_file_fails_with_the_cause(folder):
    (folder / "bad.toml").write_text('extends = "bad"')
    outcome = rules("bad")
    assert outcome.exit_code == 1
    assert "bad.toml: extends goes round in a loop" in outcome.stderr
