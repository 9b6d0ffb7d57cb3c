"""A taste of `make soak`."""

import pytest

from appliance.table.model.seats import DiceSource
from tests.soak.distracted import SilentlyWrong, play_distracted
from tests.soak.distracted_tray import play_with_a_tray
from tests.soak.evening import play_evening
from tests.soak.houses import ROUGH_TABLES, RULES
from tests.soak.kills import kill_repeatedly
from tests.soak.quick import SETUPS, play_quickly

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        ("six-dice", DiceSource.BOX),
        ("five-dice", DiceSource.TRAY),
        ("sunday", DiceSource.REAL),
        ("exact", DiceSource.REAL),
    ],
)
def test_a_rough_game_ends_and_its_journal_rebuilds_it(tmp_path, rules, dice):
    tally = play_evening(
        tmp_path, seed=1, number=ROUGH_TABLES.index((rules, dice)), games=2
    )  # one may be short
    assert tally["actions found stored as they were shown"] > 20
    assert tally["screens rebuilt from the journal"]
    assert tally["stray presses"]
    assert bool(tally["damaged tray lines"]) == (dice is DiceSource.TRAY)


@pytest.mark.parametrize("number", range(len(RULES)), ids=RULES)
def test_a_distracted_table_is_never_mis_scored_in_silence(tmp_path, number):
    tally = play_distracted(tmp_path, seed=1, number=number, games=1)
    assert tally["slips: pressed twice"]


def test_the_distracted_table_catches_a_box_that_banks_without_asking(tmp_path, monkeypatch):
    monkeypatch.setattr("appliance.table.play.banking.narrow_down", lambda turn, *_: turn.points)
    with pytest.raises(SilentlyWrong):
        play_distracted(tmp_path, seed=1, number=0, games=1)


@pytest.mark.parametrize("number", range(3), ids=RULES[:3])
def test_no_mishap_of_the_tray_makes_a_wrong_score(tmp_path, number):
    tally = play_with_a_tray(tmp_path, seed=1, number=number, games=1)
    assert tally["tray: doubted"]


def test_the_table_with_a_tray_catches_a_box_that_believes_a_doubtful_reading(tmp_path, monkeypatch):
    monkeypatch.setattr("appliance.table.dice.tray.reports.doubt_about", lambda table, mark: None)
    with pytest.raises(SilentlyWrong):
        play_with_a_tray(tmp_path, seed=1, number=0, games=1)


@pytest.mark.parametrize("number", [0, 2], ids=["box", "tray"])
def test_a_killed_process_has_stored_all_that_it_showed(tmp_path, number):
    tally = kill_repeatedly(tmp_path, seed=1, number=number, kills=2, env={})
    assert tally["kills"] > tally["kills while starting"]


@pytest.mark.parametrize("dice", DiceSource)
def test_a_quick_table_never_has_to_press_twice(tmp_path, dice):
    tally = play_quickly(
        tmp_path, seed=1, number=SETUPS.index(("six-dice", dice, "a hurried computer")), games=1
    )
    assert (tally["first presses"] > 20, tally["first presses ignored"], tally["dice dropped"]) == (
        True,
        0,
        0,
    )


def test_the_quick_table_catches_a_box_that_takes_overlapping_taps_for_a_slap(tmp_path, monkeypatch):
    monkeypatch.setattr("appliance.runtime.gestures.SLAP_WITHIN", 1_000)
    with pytest.raises(AssertionError):
        play_quickly(tmp_path, seed=1, number=SETUPS.index(("six-dice", "real", "people")), games=1)
