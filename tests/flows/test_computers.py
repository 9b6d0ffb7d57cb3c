"""The box as a player."""

from pathlib import Path

import pytest

from appliance.runtime.solver_process import news_of
from appliance.table.computers.advice import LEARNS_FOR, THINKS_FOR
from appliance.table.computers.moves import (
    BEFORE_A_THROW,
    TO_SEE_THE_DICE,
    TO_SEE_THE_HOLD,
    seat_to_move,
)
from appliance.table.model import views
from appliance.table.model.state import DOZE_AFTER
from appliance.table.model.views import Lie
from appliance.table.people.hall_of_fame import awards, careers
from rules.scoresheet import result
from rules.strategy.advice import Character
from rules.transcript import replay_text, write_transcript
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL

FIVE = 'rules = "five-dice"\n'


def until(box, condition):
    for _ in range(600):
        if condition():
            return
        box.wait(50)
    raise AssertionError(f"still at {box.view}")


def alone(box, character="best"):
    """One person, who is first to play in `five-dice`."""
    (ann,) = box.join(1)
    ann.seat_the_box(character, 4)
    box.next_throws([6])
    ann.tap(BANK)
    until(box, lambda: not seat_to_move(box.table))
    if box.table.source == "box":
        box.next_throws([1])
    ann.tap(ROLL)
    box.settle()
    return ann, box.seat(4)


def bank_500(box, ann, *then):
    box.next_throws([5, 5, 5, 2, 3], *then)
    ann.tap(ROLL, BANK)


def test_bank_offers_the_box_to_someone_who_is_alone(box):
    (ann,) = box.join(2)
    assert box.screen.legend[2] == "Play box"
    ann.tap(BANK)
    ann.choose("Reckless Bot", "Seat 5")
    assert box.view.names[4] == "Reckless Bot"
    assert box.screen.legend[2] == "Start"


def test_a_person_may_take_its_seat_and_the_list_frees_one(box):
    (ann,) = box.join(1)
    for seat in (2, 3, 4):
        ann.seat_the_box("best", seat)
    assert box.view.names[1:4] == ("Best Bot", "Best Bot 2", "Best Bot 3")
    box.join(2)
    ann.table_list("Play the box", "Free seat 3")
    assert box.table.memory.computers == {4: "best"}
    assert "Bot" not in box.view.names[1]
    assert box.view.names[2] is None


@pytest.mark.parametrize("dice", ["box", "real"])
@pytest.mark.parametrize(
    ("rules", "character"), list(zip(["six-dice", "five-dice", "farkle"], Character, strict=True))
)
@pytest.mark.slow
def test_one_person_plays_a_whole_game_and_the_box_owes_nothing_and_holds_no_record(
    boot, rules, character, dice
):
    box = boot(f'rules = "{rules}"\ndice = "{dice}"')
    (ann,) = box.join(1)
    ann.seat_the_box(character, 3)
    ann.tap(BANK)
    Players(box).finish_game()
    bot = box.seat(3).player
    assert bot.total > 0
    assert bot.hits == 0
    assert all(bot.name not in page.below for page in awards(box.table))
    assert result(replay_text(write_transcript(box.table.playing.history), Path()).game) == box.result

    ann.tap(ROLL)
    while not box.table.in_game:
        Players(box).move()
    box.wait(2_000)
    assert box.table.computers == {3: character}
    assert [career.name for career in careers(box.table).values()] == [ann.name]
    assert [each.name for each in box.table.regulars.listed] == [ann.name]


def test_it_shows_each_throw_and_then_its_hold(boot):
    box = boot(FIVE)
    ann, bot = alone(box)
    bank_500(box, ann, [1, 2, 3, 3, 6], [4, 4, 4, 2])
    until(box, lambda: box.game.turn.throw)
    assert (box.dice_shown(Lie.CHOSEN), box.dice_shown(Lie.LOOSE)) == ([], [1, 2, 3, 3, 6])
    assert bot.is_lit

    box.wait(TO_SEE_THE_DICE)
    assert box.dice_shown(Lie.CHOSEN) == [1]
    assert box.says("Keeps these, and throws 4")
    box.wait(TO_SEE_THE_HOLD + TO_SEE_THE_DICE)
    assert box.says("Keeps these, and banks")
    box.wait(TO_SEE_THE_HOLD)
    assert bot.player.total == 500
    assert ann.is_lit


def test_a_tap_hurries_it_and_one_too_many_starts_nobody_s_turn(boot):
    box = boot(FIVE + 'dice = "real"')
    ann, bot = alone(box)
    box.next_throws([5, 5, 5, 1, 2])
    ann.tap(BANK, then=0)
    box.settle()
    began = box.now
    while box.game.up == 1:
        ann.tap(BANK, then=200)
    assert box.now - began < BEFORE_A_THROW + TO_SEE_THE_DICE + TO_SEE_THE_HOLD
    ann.tap(BANK, BANK, BANK, then=200)
    assert (ann.player.turns, bot.player.turns) == (["zonk"], [600])


def test_undo_goes_back_to_the_last_press_by_a_person_and_is_no_rethrow_for_the_box(boot):
    box = boot(FIVE)
    ann, bot = alone(box)
    bank_500(box, ann)
    until(box, lambda: bot.player.turns)
    played = box.table.playing.history.steps
    ann.long(BANK)
    assert box.says(f"{ann.name} banked 500")
    ann.choose("Undo")
    assert (box.game.up, box.game.turn.throw, bot.player.turns) == (0, (5, 5, 5, 2, 3), [])

    ann.tap(BANK)
    until(box, lambda: bot.player.turns)
    assert box.table.playing.history.steps == played


def test_it_waits_while_a_list_is_open(boot):
    box = boot(FIVE)
    ann, _ = alone(box)
    bank_500(box, ann)
    ann.long(BANK)
    before = box.game
    box.wait(10_000)
    assert box.game is before


def test_a_restart_resumes_its_turn_with_the_same_dice(boot):
    box = boot(FIVE)
    ann, bot = alone(box)
    bank_500(box, ann, [1, 1, 1, 5, 2])
    until(box, lambda: box.game.turn.throw)
    box.restart()
    box.wait(10_000)
    assert box.game.turn.throw == (1, 1, 1, 5, 2)
    ann.tap(ROLL)
    until(box, lambda: bot.player.turns)
    assert bot.player.total == 1_050
    assert not box.game.owing


def test_nobody_can_call_a_foul_on_it_or_enter_its_dice(boot):
    box = boot(FIVE + 'dice = "real"\nspace_after = 20')
    ann, bot = alone(box)
    ann.enter(6, 6, 6)
    ann.tap(BANK)
    for seat in (ann, bot):
        seat.long(HOLD)
        assert not box.table.dialogs
    ann.long(ROLL)
    assert box.view.entries[0].label == "Zonk, not a bank"
    ann.choose("Dropped", bot.name)
    assert box.says("Best Bot never fouls")


def test_a_bank_that_was_meant_as_a_zonk_is_mended_after_the_box_has_played(boot):
    box = boot(FIVE + 'dice = "real"')
    ann, bot = alone(box)
    ann.tap(HOLD, BANK)
    until(box, lambda: bot.player.turns)
    turns = bot.player.turns
    ann.call("Zonk, not a bank")
    until(box, lambda: bot.player.turns)
    assert (ann.player.turns, bot.player.turns) == (["zonk"], turns)


def test_with_real_dice_it_throws_for_the_opening_and_people_say_who_beat_it(boot):
    box = boot('dice = "real"')
    ann, bob = box.join(1, 2)
    ann.seat_the_box("best", 3)
    ann.seat_the_box("cautious", 4)
    box.next_throws([1, 2, 3, 3, 4, 6], [5, 5, 5, 2, 3, 4], [1, 1, 2, 3, 4, 4])
    ann.tap(BANK)
    until(box, lambda: not seat_to_move(box.table))
    box.settle()
    assert [each.result for each in box.view.contenders] == ["", "", "100", "500"]
    assert box.screen.legend == ("Bot 1st", "I'm 1st", "Tie")

    ann.tap(BANK)
    box.settle()
    assert box.view.contenders[3].result == "200"
    ann.tap(HOLD)
    bob.tap(ROLL)
    ann.tap(ROLL)
    assert isinstance(box.table.moments[0][0], views.Moment)
    ann.tap(ROLL)
    assert [player.name for player in box.game.players][::3] == ["Cautious Bot", "Best Bot"]
    assert box.table.computers == {4: "cautious", 3: "best"}


def test_undo_takes_back_a_person_s_opening_throw_and_keeps_the_box_s(boot):
    box = boot(FIVE)
    ann, _ = alone(box)
    ann.undo()
    assert box.table.memory.opening.throws == {1: (), 4: ((6,),)}
    assert box.table.memory.computers == {4: "best"}


def test_new_game_keeps_it_seated_and_the_lobby_does_not(boot):
    box = boot(FIVE)
    ann, _ = alone(box, "reckless")
    ann.table_list("New game")
    ann.tap(ROLL)
    assert box.view.names[3] == "Reckless Bot"
    ann.table_list("Back to last game")
    Players(box).finish_game()
    ann.tap(BANK)
    assert "Bot" not in box.join(4)[0].name


def test_it_plays_on_if_the_solver_fails(boot, monkeypatch):
    monkeypatch.setattr(
        "tests.flows.box.DirectSolver.ask", lambda it, asked: it.inbox.post(news_of(asked, None))
    )
    box = boot(FIVE)
    ann, bot = alone(box)
    bank_500(box, ann, [1, 5, 2, 3, 3])
    until(box, lambda: bot.player.turns)
    assert bot.player.total == 150


def test_it_can_be_sat_out_of_the_opening_roll(box):
    ann, _ = box.join(1, 2)
    ann.seat_the_box("best", 3)
    ann.tap(BANK)
    ann.table_list("Sit out", "Best Bot")
    assert (set(box.table.memory.opening.throws), box.table.computers) == ({1, 2}, {})


def test_it_waits_for_a_solver_that_is_still_learning_the_rules_but_not_for_ever(boot, monkeypatch):
    monkeypatch.setattr("tests.flows.box.DirectSolver.ask", lambda solver, question: None)
    ann, bot = alone(box := boot(FIVE))
    bank_500(box, ann, [1, 1, 1, 2, 3])
    box.wait(LEARNS_FOR - THINKS_FOR)
    assert box.says("Thinking")
    box.wait(3 * THINKS_FOR)
    assert bot.player.total == 1_000


def test_it_moves_on_within_a_few_seconds_if_the_solver_hangs(boot, monkeypatch):
    ann, bot = alone(box := boot(FIVE))
    monkeypatch.setattr("tests.flows.box.DirectSolver.ask", lambda solver, question: None)
    bank_500(box, ann, [1, 1, 1, 2, 3])
    until(box, lambda: box.says("Thinking"))
    box.wait(THINKS_FOR + TO_SEE_THE_HOLD + TO_SEE_THE_DICE)
    assert bot.player.total == 1_000


def test_with_nobody_else_playing_it_stops_when_the_table_dozes(boot):
    ann, _ = alone(box := boot(FIVE))
    ann.table_list("Sit out", ann.name)
    box.wait(DOZE_AFTER)
    moves = len(box.table.playing.log)
    box.wait(3_600_000)
    assert (len(box.table.playing.log), box.daemon.deadline(), box.game.over) == (moves, None, False)

    ann.tap(HOLD)
    until(box, lambda: len(box.table.playing.log) > moves)


def test_hurrying_it_does_not_keep_it_thinking(boot, monkeypatch):
    monkeypatch.setattr("tests.flows.box.DirectSolver.ask", lambda solver, question: None)
    ann, bot = alone(box := boot(FIVE))
    bank_500(box, ann, [1, 1, 1, 2, 3])
    ann.tap(HOLD, HOLD, HOLD, then=2_000)
    assert bot.player.total == 1_000
