"""A press that can do no harm always counts."""

import pytest

from appliance.table.guards import QUESTION_KEEPS
from appliance.table.model import views
from appliance.table.model.state import BLANK_AFTER, DOZE_AFTER
from tests.flows.seat import BANK, HOLD, LONG, ROLL
from tests.flows.test_computers import FIVE, alone, bank_500, until

QUICK = 350


def test_a_die_counts_straight_after_a_set_from_the_list(real):
    ann, _ = real.start_game()
    ann.long(HOLD)
    ann.tap(
        *[HOLD] * [each.faces for each in real.view.entries].index((6, 6, 6)),
        ROLL,
        ROLL,
        HOLD,
        BANK,
        then=190,
    )
    assert ann.player.total == 750


def test_dice_count_on_a_dimmed_screen(five):
    ann, _ = five.start_game()
    five.wait(DOZE_AFTER)
    ann.tap(HOLD, HOLD, ROLL, ROLL, BANK, then=190)
    assert ann.player.total == 300


def test_bank_on_a_dimmed_screen_is_no_zonk_and_the_next_press_counts(real):
    ann, _ = real.start_game()
    real.wait(DOZE_AFTER)
    ann.tap(BANK, then=QUICK)
    assert (ann.player.turns, real.says("Press again")) == ([], True)
    ann.tap(BANK, then=0)
    assert ann.player.turns == ["zonk"]


@pytest.mark.parametrize(("answer", "total"), [((ROLL,), 200), ((BANK, HOLD, BANK), 300)])
def test_bank_asks_first_after_a_tap_that_was_not_counted(five, answer, total):
    ann, _ = five.start_game()
    five.wait(BLANK_AFTER)
    ann.tap(HOLD, HOLD, ROLL, ROLL, then=QUICK)
    five.wait(30_000)
    ann.tap(BANK, then=QUICK)
    assert five.says("A tap was not counted")
    assert (five.view.question, five.dice_shown()) == ("Bank 200?", [1, 5, 5])
    ann.tap(*answer)
    assert ann.player.total == total


def test_a_die_tapped_just_before_the_turn_came_is_asked_about(five):
    ann, bob = five.start_game()
    bob.tap(HOLD)
    ann.tap(BANK)
    bob.tap(ROLL, BANK)
    assert five.says("Bank 50?")


def test_a_bank_and_its_hit_are_one_screen_that_takes_a_quick_answer(box):
    ann, bob = box.start_game()
    box.next_throws([5, 5, 5, 1, 2, 3])
    ann.tap(ROLL, BANK, then=QUICK)
    assert (box.says("600"), box.says("1 HIT")) == (True, True)
    ann.tap(ROLL, then=0)
    assert (ann.player.owed, bob.is_lit) == (0, True)


def test_the_first_throw_after_a_computers_turn_counts(boot):
    ann, _ = alone(box := boot(FIVE))
    bank_500(box, ann, [1, 1, 1, 2, 3], [1, 2, 3, 3, 4])
    until(box, lambda: ann.is_lit)
    box.wait(QUICK)
    ann.tap(ROLL, then=0)
    assert box.game.turn.throw


def test_a_run_of_hurrying_taps_never_throws(boot):
    ann, bot = alone(box := boot(FIVE))
    bank_500(box, ann, [1, 1, 1, 2, 3], [1, 2, 3, 3, 4])
    ann.tap(*[ROLL] * 12, then=520)
    assert (bot.player.turns, ann.is_lit, box.game.turn.begun) == ([1_000], True, False)
    box.wait(100)
    ann.tap(ROLL, then=0)
    assert box.game.turn.throw


def test_no_spare_tap_hides_the_players_own_zonk(boot):
    ann, _ = alone(box := boot(FIVE))
    box.next_throws([2, 3, 4, 4, 6])
    for _ in range(4):
        ann.tap(ROLL, then=QUICK)
        assert isinstance(box.view, views.ZonkView)


def test_a_computer_that_keeps_being_hurried_stays_quick(boot):
    ann, _ = alone(box := boot(FIVE))
    took = []
    for hurried in (False, True, False, True, False):
        box.next_throws([5, 5, 2, 3, 3], [1, 2, 3, 3, 4], [2, 3, 4, 6])
        box.settle()
        ann.tap(ROLL, BANK, then=QUICK)
        box.settle()
        began = box.now
        ann.tap(*[ROLL] * hurried, then=0)
        until(box, lambda: box.game.up == 0)
        took.append(box.now - began)
        while box.game.owing:
            ann.tap(ROLL)
        box.wait(1_000)
    assert took[4] < took[0] * 0.6 < took[2]


def test_the_next_press_answers_a_bank_that_was_asked_about_afresh(five):
    ann, _ = five.start_game()
    ann.tap(HOLD, HOLD, HOLD, BANK)
    five.wait(QUESTION_KEEPS)
    ann.tap(ROLL, then=QUICK)
    assert five.says("needs an answer")
    ann.tap(ROLL, then=0)
    assert ann.player.total == 1_000


def test_roll_and_roll_go_into_a_list_and_choose(real):
    ann, _ = real.start_game()
    ann.tap(HOLD)
    ann.tap(HOLD, held=LONG, then=190)
    ann.tap(*[HOLD] * [each.faces for each in real.view.entries].index((1, 1, 1)), ROLL, ROLL, then=190)
    assert real.game.turn.holds == ((1, 1, 1),)


def test_hold_and_hold_go_through_a_latecomers_names(box):
    box.start_game()
    late, names = box.seat(4), set()
    for button in (ROLL, HOLD, HOLD, HOLD):
        late.tap(button, then=190)
        names.add(late.name)
    assert len(names) == 4


@pytest.mark.parametrize("order", [(HOLD, ROLL, BANK), (BANK, HOLD, ROLL)])
@pytest.mark.parametrize(("apart", "held"), [(0, 30), (55, 40), (20, LONG)])
def test_a_slap_is_a_zonk_and_one_press_to_undo(five, order, apart, held):
    ann, bob = five.start_game()
    ann.tap(HOLD)
    ann.slap(*order, apart=apart, held=held)
    assert (ann.player.turns, bob.is_lit, five.table.dialogs) == (["zonk"], True, ())
    ann.undo()
    assert five.game.turn.held == (1,)


@pytest.mark.parametrize("other", [HOLD, ROLL])
def test_a_slap_that_misses_a_button_is_no_bank(five, other):
    ann, _ = five.start_game()
    ann.tap(HOLD)
    ann.slap(BANK, other)
    assert (five.game.turn.held, five.says("Slap all three")) == ((1,), True)


def test_three_taps_that_overlap_are_no_slap(five):
    ann, _ = five.start_game()
    ann.slap(apart=150, held=0)
    assert ann.player.turns == [150]


def test_a_spike_on_all_three_wires_is_no_slap(five):
    ann, _ = five.start_game()
    ann.slap(apart=0, held=10)
    assert not ann.player.turns


@pytest.mark.parametrize("taken", [False, True])
def test_a_leaver_comes_back_to_another_seat_with_their_name_and_score(five, taken):
    ann, bob, _ = five.start_game(3)
    name = ann.name
    ann.tap(HOLD, BANK)
    bob.table_list("Sit out", name)
    if taken:
        ann.tap(HOLD, ROLL)
    five.settle()
    assert name in [each.name for each in five.view.standings]
    seats = five.table.playing.seats

    again = five.seat(5)
    again.tap(ROLL, HOLD, ROLL)
    five.resume()
    assert (again.name, again.player.total, again.player.sitting_out) == (name, 100, False)
    assert five.table.playing.seats[five.game.around_from(2)[0]] == 5
    bob.undo()
    assert five.table.playing.seats == seats


@pytest.mark.parametrize("thrown_since", [False, True])
def test_a_foul_is_laid_on_someone_who_has_just_banked(box, thrown_since):
    ann, bob = box.start_game()
    box.next_throws([5, 5, 5, 1, 2, 3], [1, 2, 3, 4, 4, 6])
    ann.tap(ROLL, BANK, ROLL)
    bob.tap(*[ROLL] * thrown_since)
    throw = box.game.turn.throw
    bob.call("Spaz", ann.name)
    assert (ann.player.total, ann.player.turns, bob.player.turns) == (0, ["spaz"], [])
    assert (bob.is_lit, box.game.turn.throw) == (True, throw)


@pytest.mark.parametrize("caller", [1, 2, 3])
def test_a_foul_that_is_called_without_reading_is_on_whoever_is_up(five, caller):
    ann, bob, _ = five.start_game(3)
    ann.tap(HOLD, BANK)
    five.seat(caller).call("Dropped")
    five.seat(caller).tap(ROLL)
    assert (ann.player.turns, bob.player.turns) == ([100], ["zonk"])


def test_a_foul_out_of_turn_is_withdrawn_and_the_turns_since_stand(five):
    ann, bob, cat = five.start_game(3)
    ann.call("Cheating", cat.name)
    ann.tap(HOLD, BANK)
    bob.call("Withdraw a foul", cat.name)
    bob.tap(BANK)
    assert (ann.player.total, cat.player.turns, cat.is_lit) == (100, [], True)


def test_a_foul_is_laid_on_the_bank_that_won(five):
    ann, bob = five.start_game()
    five.set_total(ann, 9_900)
    ann.tap(HOLD, BANK)
    assert five.game.over
    bob.call("Dropped", ann.name)
    assert (five.game.over, ann.player.total) == (False, 9_900)


def test_a_foul_on_a_bank_says_so_if_the_next_player_must_start_again(five):
    ann, bob = five.start_game()
    while ann.player.zonks != five.game.rules.hits.zonks.every - 1:
        ann.tap(BANK)
        bob.tap(ROLL, BANK)
    ann.tap(HOLD, BANK)
    bob.tap(HOLD)
    bob.call("Dropped")
    bob.tap(HOLD)
    assert five.says(f"{bob.name} starts again")


def test_a_slap_that_is_too_slow_to_be_sure_of_is_no_bank(five):
    ann, _ = five.start_game()
    ann.tap(HOLD)
    ann.slap(apart=100)
    assert (five.game.turn.held, five.says("Slap all three")) == ((1,), True)


def test_the_press_after_the_one_that_woke_the_box_answers_a_bank(five):
    ann, _ = five.start_game()
    ann.tap(HOLD, HOLD, HOLD, BANK)
    five.wait(DOZE_AFTER)
    ann.tap(ROLL, ROLL, then=QUICK)
    assert ann.player.total == 1_000


def test_a_tap_that_was_not_counted_is_still_asked_about_after_a_restart(five):
    ann, _ = five.start_game()
    five.wait(BLANK_AFTER)
    ann.tap(HOLD, HOLD)
    five.resume()
    ann.tap(BANK)
    assert five.says("Bank 100?")


def test_two_latecomers_join_at_the_same_time(box):
    box.start_game()
    for seat in (4, 5, 4, 5):
        box.seat(seat).tap(ROLL)
    assert box.table.playing.seats == (1, 2, 4, 5)


def test_a_pass_that_was_taken_for_a_second_bank_counts_at_the_next_try(box):
    ann, _ = box.start_game()
    box.next_throws([5, 5, 5, 1, 2, 3])
    ann.tap(ROLL, BANK, BANK, then=QUICK)
    assert ann.player.owed == 1
    ann.tap(BANK, then=0)
    assert ann.player.owed == 0


def test_a_hit_is_told_at_once_though_its_zonk_is_still_showing(real):
    ann, bob = real.start_game()
    while not ann.player.owed:
        (ann if ann.is_lit else bob).tap(BANK)
    assert (real.says("ZONK"), real.says("Your hit: ROLL or BANK")) == (True, True)


def test_a_run_whose_first_tap_is_still_down_as_the_computer_finishes_never_throws(boot):
    ann, _ = alone(box := boot(FIVE))
    bank_500(box, ann, [1, 1, 1, 2, 3])
    until(box, lambda: box.says("and banks"))
    box.wait(600)
    ann.down(ROLL)
    until(box, lambda: ann.is_lit)
    ann.up(ROLL)
    box.wait(450)
    ann.tap(ROLL, ROLL, then=450)
    assert not box.game.turn.begun
