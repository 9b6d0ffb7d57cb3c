"""The Table list, and what the box remembers."""

import pytest

from appliance import __version__
from appliance.table.model import views
from appliance.table.model.inputs import AddressFound
from appliance.table.model.sounds import Sound
from appliance.table.routing import Buttons
from tests.flows.seat import BANK, HOLD, ROLL


def test_a_list_wraps_is_steered_by_one_seat_and_closes_when_left_alone(real):
    ann, bob = real.start_game()
    bob.long(BANK)
    ann.tap(HOLD, ROLL, BANK)
    assert real.view.cursor == 0
    assert not real.table.playing.log

    bob.tap(*[HOLD] * (len(real.view.entries) + 1))
    assert real.view.cursor == 1

    real.wait(15_000)
    assert isinstance(real.view, views.Scoreboard)


def test_a_double_tap_on_back_does_not_reach_the_game(real):
    ann, _ = real.start_game()
    ann.long(BANK)
    ann.tap(BANK, BANK, then=100)
    assert not ann.player.turns


def test_choices_survive_a_restart_until_the_settings_file_changes(box):
    ann = box.seat(1)
    ann.table_list("Rules", "five-dice")
    ann.table_list("Dice", "real")
    box.restart()
    assert box.view.setup == "five-dice, real dice"

    box.folders.settings_file.write_text('rules = "farkle"')
    box.restart()
    assert box.view.setup == "farkle, real dice"

    ann.table_list("Rules", "five-dice")
    box.restart(rules="farkle")
    assert box.view.setup == "farkle, real dice"


def test_with_sound_off_nothing_sounds_and_with_reminders_only_they_do(real):
    ann, bob = real.start_game()
    ann.table_list("Sound", "off")
    real.tones.clear()
    ann.tap(BANK)
    real.wait(100_000)
    assert not any(real.tones)

    ann.table_list("Sound", "reminders")
    real.tones.clear()
    bob.tap(BANK)
    real.wait(2_000)
    assert real.heard(Sound.SEAT_1)
    assert not real.heard(Sound.ZONK)


def test_power_off_asks_first_and_says_if_it_cannot(box):
    ann = box.seat(1)
    ann.table_list("Power off")
    ann.tap(BANK)
    assert box.power_offs == 0

    box.power_off_refusal = "Access denied"
    ann.table_list("Power off")
    ann.tap(ROLL)
    assert box.power_offs == 1
    assert box.says("Access denied")


def test_a_game_left_by_mistake_can_be_gone_back_to(real):
    ann, _ = real.start_game()
    ann.tap(HOLD)
    ann.table_list("New game")
    ann.tap(ROLL)
    assert isinstance(real.view, views.Lobby)

    real.restart()
    ann.table_list("Back to last game")
    assert real.view.at_risk == 100


@pytest.mark.parametrize("button", [HOLD, ROLL, BANK])
@pytest.mark.parametrize("won", [False, True])
def test_a_button_held_for_thirty_seconds_is_named_and_does_nothing(five, button, won):
    ann, _ = five.start_game()
    if won:
        five.set_total(ann, 9_900)
        ann.tap(HOLD, BANK, BANK)
    before = five.table.playing.log, five.table.memory

    ann.down(button)
    five.wait(10_000)
    assert five.says(f"Seat 1 {button.name} is stuck")
    five.wait(20_000)
    ann.up(button)
    five.wait(3_000)
    assert (five.table.playing.log, five.table.memory) == before
    assert (five.power_offs, five.table.get(Buttons).stuck) == (0, ())


def test_house_rules_are_in_the_list_and_a_game_keeps_those_it_began_with(boot, tmp_path):
    house = tmp_path / "sips.toml"
    house.write_text('extends = "five-dice"\n[hits]\nname = "sip"\nmarker.every = 100')
    box = boot('dice = "real"')
    box.seat(1).table_list("Rules", "sips")
    ann, _ = box.start_game()

    house.unlink()
    box.resume()
    ann.tap(HOLD, HOLD, BANK)
    box.settle()
    assert (box.view.count, box.view.noun) == (2, "sips")


def test_a_broken_house_file_is_explained_and_stops_nothing(boot, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "six-dice"\ndcie = 5')
    box = boot('rules = "ours"')
    assert box.says("dcie")

    box.settle()
    assert box.view.setup.startswith("six-dice")
    box.seat(1).table_list("Rules", "ours")
    assert box.says("dcie")


def test_the_hall_of_fame_spans_games_and_shows_on_the_idle_screen(five):
    ann, bob = five.start_game()
    name = ann.player.name
    for button in (HOLD, HOLD):
        five.set_total(ann, 9_900)
        ann.tap(button, BANK, BANK)
        five.settle()
        bob.tap(ROLL)
        ann.tap(ROLL)
    ann.table_list("New game")
    ann.tap(ROLL)
    five.restart()

    five.wait(120_000 + 8_000)
    assert five.view == views.Moment("Most wins", "2", name)


def test_the_self_test_tries_every_part_and_names_each_button(box):
    box.seat(1).table_list("Self-test")
    lamps, screens = [], []
    for _ in range(15):
        lamps.append(box.lit)
        screens.append(box.view)
        box.wait(1_200)
    assert [sorted(lit.seats) for lit in lamps[:7]] == [[1], [2], [3], [4], [5], [6], []]
    assert lamps[6].hits
    assert box.heard(Sound.LIMBO)
    assert {view.pattern for view in screens if isinstance(view, views.PanelTest)} == set(views.Pattern)

    for number in range(1, 7):
        for button in (HOLD, ROLL, BANK):
            box.seat(number).tap(button)
            assert box.says(f"Seat {number} {button.name}")
    box.seat(3).long(BANK)
    assert box.view.names == (None,) * 6


def test_the_self_test_ends_when_left_alone(box):
    box.seat(1).table_list("Self-test")
    box.wait(45_000)
    assert isinstance(box.view, views.Lobby)


def test_the_live_sheets_address_shows_when_it_is_found_and_from_the_list(boot):
    box, url = boot("live.enabled = true"), "http://zonk.example:8420/"
    ann = box.seat(1)
    ann.table_list("On your phone")
    assert box.says("The page is starting")
    box.inbox.post(AddressFound(None))
    box.wait(0)
    assert box.says("No network")

    ann.tap(BANK, BANK, BANK)
    box.inbox.post(AddressFound(url))
    box.wait(0)
    assert box.view == views.Address(url)

    box.start_game()
    ann.table_list("On your phone")
    assert box.view == views.Address(url)


def test_a_chosen_house_file_that_breaks_is_reported_and_comes_back_when_mended(boot, tmp_path):
    house = tmp_path / "ours.toml"
    house.write_text('extends = "farkle"')
    box = boot()
    box.seat(1).table_list("Rules", "ours")

    house.write_text("extends = ")
    box.restart()
    assert box.says("Broken: ours")

    house.write_text('extends = "farkle"')
    box.restart()
    assert box.view.setup.startswith("ours")


def test_a_link_loop_or_a_name_that_is_not_utf8_does_not_stop_the_box(boot, tmp_path):
    (tmp_path / "loop.toml").symlink_to("loop.toml")
    (tmp_path / "caf\udce9.toml").write_text('extends = "farkle"')
    box = boot()
    box.seat(1).table_list("Rules", r"caf\udce9")
    box.start_game()
    assert not box.table.unsaved
    assert list(box.table.house.broken_rules) == ["loop"]


def test_the_box_shows_its_version(box):
    box.seat(1).table_list("Settings")
    assert box.says(__version__)
