"""The coach's line on the turn screen."""

from appliance.table.computers.advice import RETRY_AFTER
from appliance.table.model.views import Coaching, Lie
from tests.flows.seat import BANK, HOLD, ROLL

COACHED = 'coach = true\nrules = "five-dice"\n'


def test_it_is_off_until_the_table_list_turns_it_on_and_then_stays_on(box):
    ann, _ = box.start_game()
    box.next_throws([1, 1, 1, 5, 3, 4])
    ann.tap(ROLL)
    assert box.view.coaching is None

    ann.table_list("Coach")
    box.resume()
    assert box.says("Coach: BANK. Zonk risk 44%")

    ann.table_list("Coach")
    assert box.view.coaching is None


def test_the_risk_is_that_of_the_dice_that_are_chosen(boot):
    box = boot(COACHED)
    ann, _ = box.start_game()
    box.next_throws([1, 5, 2, 3, 3])
    ann.tap(ROLL)
    assert box.dice_shown(Lie.CHOSEN) == [1, 5]
    assert box.view.coaching == Coaching("Tap HOLD until", (1,), "ROLL", "Zonk risk 28%")

    ann.tap(HOLD)
    assert box.view.coaching == Coaching("Coach: ROLL", risk="Zonk risk 16%")


def test_it_takes_turns_with_a_newcomers_hints_and_neither_hides_the_total(boot):
    box = boot(COACHED)
    ann, _ = box.start_game()
    box.set_total(ann, 9_700)
    box.next_throws([1, 5, 2, 3, 3])
    ann.tap(ROLL)
    for words in ("You keep the solid dice", "Tap HOLD until", "You keep the solid dice"):
        assert all(map(box.says, (words, "has 9,700", "150 for 10,000")))
        box.wait(3_000)


def test_with_real_dice_it_does_not_hide_the_slap(boot):
    box = boot(COACHED + 'dice = "real"')
    ann, _ = box.start_game()
    box.knows_the_game()
    ann.tap(ROLL)
    box.wait(3_000)
    assert box.says("Zonk? Slap all three")


def test_it_advises_to_the_last_throw(boot):
    box = boot(COACHED)
    ann, _ = box.start_game()
    box.set_total(ann, 9_950)
    box.next_throws([1, 5, 2, 3, 3])
    ann.tap(ROLL, HOLD)
    assert (box.view.coaching.hold, box.view.coaching.deed) == ((5,), "BANK")
    ann.tap(HOLD, HOLD, BANK)
    assert box.game.winner == 0


def test_with_real_dice_it_says_what_it_can(boot):
    box = boot(COACHED + 'dice = "real"')
    ann, _ = box.start_game()
    box.knows_the_game()
    ann.tap(ROLL)
    assert box.says("Coach: roll the other 4")
    ann.undo()
    ann.enter(6, 6, 6)
    assert box.says("Coach: BANK")


def test_no_press_waits_for_it(boot, monkeypatch):
    monkeypatch.setattr("tests.flows.box.DirectSolver.ask", lambda solver, question: None)
    box = boot(COACHED)
    ann, _ = box.start_game()
    box.knows_the_game()
    box.next_throws([5, 5, 5, 2, 3])
    ann.tap(ROLL)
    assert box.says("Coach is thinking")
    ann.tap(BANK)
    assert ann.player.total == 500


def test_the_coach_comes_back_after_a_solver_that_died_while_starting(boot, monkeypatch):
    box = boot("coach = true")
    with monkeypatch.context() as broken:
        broken.setattr("appliance.runtime.solver.answer", lambda question: None)
        ann, _ = box.start_game()
        box.knows_the_game()
        box.next_throws([1, 1, 1, 2, 3, 4])
        ann.tap(ROLL)
        assert box.says("no answer")
    box.wait(RETRY_AFTER)
    assert box.view.coaching.words == "Coach: ROLL"
