"""Reminders, the Space clock and dozing."""

import pytest

from appliance.table.model import views
from appliance.table.model.seats import Lit
from appliance.table.model.sounds import Sound
from tests.flows.seat import BANK, HOLD, ROLL


def test_the_turn_signal_escalates_and_then_gives_up(box):
    ann, bob = box.start_game()
    assert box.lamp_changes(ann, 8_000) == 0
    assert not any(box.tones)

    box.wait(7_000)
    gentle = box.lamp_changes(ann, 5_000)
    assert gentle > 0
    assert box.heard(Sound.CHIRP)

    bob.tap(ROLL)
    box.wait(10_000)
    assert box.lamp_changes(ann, 5_000) > 2 * gentle
    assert box.view.name == ann.player.name
    assert isinstance(box.view, views.Reminder)

    bright = box.panel.contrast
    box.wait(120_000)
    box.tones.clear()
    assert box.lamp_changes(ann, 10_000) == 0
    assert not any(box.tones)
    assert ann.is_lit
    assert box.panel.contrast < bright

    box.wait(600_000)
    assert (box.panel.picture().getbbox(), box.lit, box.daemon.deadline()) == (None, Lit(), None)


@pytest.mark.parametrize("held", [60, 900])
def test_the_press_that_wakes_the_box_does_nothing_else(box, held):
    ann, _ = box.start_game()
    box.wait(3_600_000)
    ann.tap(ROLL, held=held)
    assert isinstance(box.view, views.Scoreboard)
    assert box.lamp_changes(ann, 5_000) == 0

    ann.tap(ROLL)
    assert box.table.playing.log


def test_each_tune_is_its_own():
    assert len(Sound) == len(Sound.__members__)


def test_a_seat_that_owes_pulses_and_can_ask_for_quiet(five):
    ann, bob = five.start_game()
    ann.enter(1, 1, 1)
    ann.tap(BANK)
    assert five.lamp_changes(ann, 2_600) == 8
    assert five.lamp_changes(bob, 2_600) == 0

    five.tones.clear()
    five.wait(30_000)
    assert five.heard(Sound.HIT)

    ann.tap(HOLD)
    bob.long(BANK)
    bob.tap(BANK)
    five.tones.clear()
    five.wait(100_000)
    assert not any(five.tones)
    assert five.lit.hits
    assert [standing.owed for standing in five.view.standings] == [1, 0]


def test_by_default_only_the_table_calls_a_space(box):
    box.start_game()
    box.wait(1_000_000)
    assert not box.table.playing.log


def test_the_space_clock_calls_it_and_restarts_after_an_undo_or_a_reboot(boot):
    box = boot("space_after = 40")
    ann, bob = box.start_game()
    box.wait(40_000)
    assert ann.player.turns == ["space"]

    box.wait(30_000)
    bob.undo()
    box.wait(35_000)
    box.resume()
    box.wait(35_000)
    assert ann.player.turns == []
    box.wait(5_000)
    assert ann.player.turns == ["space"]


def test_the_space_clock_does_not_play_on_in_an_empty_room(boot):
    box = boot("space_after = 50")
    box.start_game()
    box.wait(3_600_000)
    assert len(box.table.playing.log) == 2


def test_the_space_clock_waits_for_real_dice_hits_and_lists(boot):
    box = boot("space_after = 10")
    ann, bob = box.start_game()
    bob.table_list("How to play")
    box.wait(30_000)
    bob.tap(BANK, BANK)
    box.next_throws([5, 5, 5, 1, 2, 3])
    ann.tap(ROLL, BANK)
    box.wait(60_000)
    bob.table_list("Dice", "real")
    ann.tap(ROLL)
    box.wait(60_000)
    assert (ann.player.turns, bob.player.turns) == ([600], [])
