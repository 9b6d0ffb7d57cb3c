"""The box plays a game of rounds, an instant win with each source of dice, and must-hold."""

from contextlib import closing
from unittest import mock

import pytest

from appliance.sheets.sheet import sheet_of
from appliance.table.guards import QUESTION_KEEPS
from appliance.table.model import views
from appliance.table.model.sounds import Sound
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL
from tests.flows.wired_tray import WiredTray

SIX_ALIKE = "ending.instant_win = { alike = 6 }"
SIX_ONES = "ending.instant_win = { alike = 6, face = 1 }"
EXACT = 'ending = { finish = "exact", overshoot = "loses-turn", target = 5000 }'


def rounds(count):
    return f'ending = {{ finish = "rounds", rounds = {count} }}'


@pytest.fixture
def under(boot, tmp_path):
    def under(toml, extends="farkle", dice="real", players=2, settings=""):
        (tmp_path / "ours.toml").write_text(f'extends = "{extends}"\n{toml}')
        box = boot(f'rules = "ours"\ndice = "{dice}"\n{settings}')
        return box, *box.start_game(players)

    return under


def test_the_screens_count_rounds_and_then_give_the_total_to_beat(under):
    box, ann, bob = under(rounds(2))
    assert box.view.goal == "Round 1 of 2"
    ann.enter(5, 5, 5)
    ann.tap(BANK)
    bob.tap(BANK)
    assert views.Moment("Last round! Beat", "500", ann.name) in [view for view, _ in box.table.moments]
    box.settle()
    assert box.heard(Sound.LAST_ROUND)

    assert box.view.goal == "Last round"
    ann.tap(HOLD)
    assert box.view.aside == ()
    ann.slap()
    box.resume()
    assert (box.says("Beat 500"), box.says("Last round")) == (True, True)
    bob.enter(5, 5, 5)
    assert box.view.aside == ("50 to lead",)
    bob.tap(HOLD, BANK)
    box.settle()
    assert box.view == views.Winner(bob.name, "600")
    assert [row.round for row in sheet_of(box.table.match.history).rows] == [1, 2]


@pytest.mark.parametrize(("zonks", "turns"), [(1, [2, 2, 1]), (3, [2, 2, 1])], ids=["early", "last-round"])
def test_a_latecomer_whose_seat_the_dice_have_passed_still_gets_a_turn(under, zonks, turns):
    box, *_ = under(rounds(2), players=[1, 3])
    for _ in range(zonks):
        box.seat(box.table.seat_up).tap(BANK)
        box.settle()
    box.seat(2).tap(ROLL, ROLL)
    Players(box).finish_game()
    assert [len(player.turns) for player in box.game.players] == turns


@pytest.mark.parametrize("button", [ROLL, BANK])
def test_the_box_s_dice_win_at_the_next_press(under, button):
    box, ann, _ = under(SIX_ALIKE, "six-dice", "box", settings="coach = true")
    box.next_throws([4] * 6)
    ann.tap(ROLL)
    assert (box.view.aside, box.screen.legend, box.game.over) == (
        ("Six alike wins!",),
        ("", "Win", "Win"),
        False,
    )
    ann.tap(button)
    assert (box.view, ann.player.total) == (views.Winner(ann.name, "six alike"), 0)
    assert sheet_of(box.table.match.history).standing == f"{ann.name} wins with six alike in one throw."
    box.restart_and_check()


def test_a_computer_takes_its_win(boot, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "five-dice"\nending.instant_win.alike = 5')
    box = boot('rules = "ours"')
    (ann,) = box.join(1)
    ann.seat_the_box("reckless", 2)
    box.next_throws([1], [6])
    ann.tap(BANK, ROLL)
    while not (box.table.in_game and ann.is_lit):
        Players(box).move()
    box.luck.script.clear()
    box.next_throws([2, 3, 4, 6, 6], [2] * 5)
    ann.tap(ROLL)
    box.wait(15_000)
    assert box.game.won_at_once
    assert box.game.players[box.game.winner].computer


@pytest.mark.parametrize("extends", ["six-dice", "farkle"])
def test_real_dice_that_were_tapped_win_only_once_they_are_said_to_be_one_throw(under, extends):
    box, ann, _ = under(SIX_ONES, extends)
    ann.tap(*[HOLD] * 6)
    assert box.view == views.Moment("Six 1s", "WIN?", "One throw? Press BANK")
    box.settle()
    assert (box.says("One throw? Press BANK"), box.screen.legend[2]) == (True, "Win?")
    ann.tap(BANK)
    box.resume()
    assert (box.view.faces, box.view.together, box.game.over) == ((1,) * 6, "WIN", False)
    ann.tap(ROLL)
    assert box.view == views.Winner(ann.name, "six 1s")
    ann.undo()
    assert (box.game.over, box.game.turn.points) == (False, 600)


@pytest.mark.parametrize("cheering", [QUESTION_KEEPS, 12_500, 60_000])
def test_a_win_takes_its_answer_however_long_the_table_has_cheered(under, cheering):
    box, ann, _ = under(SIX_ONES)
    ann.tap(*[HOLD] * 6)
    ann.tap(BANK, then=cheering)
    assert box.says("may have won") or box.says("Answer to win")
    ann.tap(ROLL, then=0)
    assert box.game.won_at_once


def test_the_dice_of_a_table_that_has_played_on_do_not_answer_a_win(under):
    box, ann, bob = under(SIX_ONES)
    ann.tap(*[HOLD] * 6, BANK)
    bob.tap(BANK)
    assert box.says(f"{ann.name} may have won")
    box.wait(QUESTION_KEEPS)
    ann.tap(ROLL, then=300)
    assert box.says("Your win needs an answer")
    ann.tap(ROLL, then=350)
    assert not box.game.over
    ann.tap(ROLL, then=0)
    assert box.game.won_at_once


def test_dice_thrown_apart_are_banked_as_ever(under):
    box, ann, _ = under(SIX_ONES)
    ann.tap(*[HOLD] * 6, BANK, HOLD)
    while isinstance(box.view, views.Moment | views.OneThrow):
        assert getattr(box.view, "together", "") != "WIN"
        ann.tap(HOLD)
    assert (box.game.over, ann.player.total) == (False, 600)


def test_a_player_who_throws_on_without_looking_is_asked_nothing(under):
    box, ann, _ = under(SIX_ONES, "six-dice")
    ann.tap(*[HOLD] * 6, ROLL, then=400)
    assert (box.game.over, box.game.turn.points, box.screen.legend[2]) == (False, 650, "Bank")


@pytest.mark.parametrize("entered", [False, True])
def test_the_dice_list_asks_before_it_wins(under, entered):
    box, ann, _ = under("ending.instant_win.alike = 5", "five-dice")
    if entered:
        ann.enter(2, 2, 2)
    ann.long(HOLD)
    ann.choose(*["Five alike"] * (not entered), (2,) * 5)
    assert (box.view.question, box.game.over) == ("From one throw?", False)
    ann.tap(ROLL)
    assert box.view == views.Winner(ann.name, "five alike")


def test_a_pattern_s_invented_faces_win_nothing(under):
    box, ann, _ = under("ending.instant_win = { alike = 4, face = 6 }")
    ann.long(HOLD)
    ann.choose("Four and a pair")
    assert (box.game.over, box.game.turn.points) == (False, 1_500)


@pytest.fixture
def tray_game(under, tmp_path):
    box, ann, _ = under(SIX_ALIKE, settings='tray.port = "unused"')
    ann.table_list("Dice", "tray")
    with closing(WiredTray(box, tmp_path / "tray")) as tray:
        yield box, ann, tray


def test_a_reading_alone_wins_nothing(tray_game):
    box, ann, tray = tray_game
    tray.throw(4, 4, 4, 4, 4, 4)
    box.settle()
    assert (box.game.over, box.says("Misread? Long HOLD")) == (False, True)
    ann.tap(BANK)
    assert box.game.won_at_once
    ann.undo()
    assert (box.game.over, box.game.turn.throw) == (False, (4,) * 6)


def test_a_misread_win_can_be_mended_and_the_throw_after_it_waits(tray_game):
    box, ann, tray = tray_game
    tray.throw(4, 4, 4, 4, 4, 4)
    tray.throw(1)
    assert not box.game.over
    ann.long(HOLD)
    ann.dial([4, 4, 4, 4, 4, 2])
    ann.tap(ROLL)
    assert (box.game.over, box.game.turn.points, box.game.turn.throw) == (False, 2_000, (1,))


def test_where_all_that_scores_is_held_the_box_and_its_coach_offer_no_other_hold(under):
    box, ann, _ = under("banking.must_hold_scoring = true", dice="box", settings="coach = true")
    box.next_throws([1, 5, 2, 3, 4, 4])
    ann.tap(ROLL)
    assert (box.view.at_risk, box.screen.legend[:2], box.view.coaching.hold) == (150, ("", "Throw 4"), ())


def near_the_end(under, total, throw, toml=EXACT, extends="six-dice"):
    box, ann, _ = under(toml, extends, "box")
    box.set_total(ann, total)
    box.next_throws(throw)
    ann.tap(ROLL)
    return box, ann


@pytest.mark.parametrize(
    ("total", "throw", "hold", "outlook"),
    [
        (4_900, [1, 1, 5, 3, 3, 6], [1], "Bank to win!"),
        (4_700, [1, 1, 1, 5, 3, 6], [1, 1, 5], "50 for 5,000"),
        (4_900, [2, 2, 2, 3, 3, 6], [2, 2, 2], "Too far!"),
    ],
)
def test_the_box_first_selects_a_hold_that_lands_or_else_one_that_is_not_too_far(
    under, total, throw, hold, outlook
):
    box, _ = near_the_end(under, total, throw)
    assert (box.dice_shown(views.Lie.CHOSEN), box.view.aside) == (hold, (outlook,))


def test_a_hold_that_lands_is_selected_where_too_much_would_stand(under):
    box, ann = near_the_end(under, 9_900, [1, 1, 5, 3, 6], "", "five-dice")
    ann.tap(BANK)
    assert (box.game.over, ann.player.total) == (True, 10_000)


@pytest.mark.parametrize(
    ("total", "least", "label"),
    [
        (4_900, "", "Need 100"),
        (4_900, "banking = { dice_held = 1, minimum = 300 }", "Need 100"),
        (3_500, "", "3 more"),
    ],
)
def test_bank_asks_for_no_more_than_would_land_on_the_target(under, total, least, label):
    box, _ = near_the_end(under, total, [5, 2, 2, 3, 3, 6], f"{EXACT}\n{least}")
    assert box.screen.legend[2] == label


def test_a_hold_that_is_too_far_is_not_told_to_keep_more(under):
    box, ann = near_the_end(under, 4_900, [1, 1, 5, 3, 3, 6])
    while box.view.at_risk != 250:
        ann.tap(HOLD)
    assert (box.view.aside, box.screen.legend[2], box.says("dice kept")) == (("Too far!",), "Too far", False)
    ann.tap(BANK)
    assert (box.screen.notice.startswith("Too far. HOLD"), ann.player.turns) == (True, [])


@pytest.mark.parametrize(("chosen", "named"), [("ours", False), ("five-dice", True)])
def test_a_rematch_names_its_rules_if_they_are_new(under, chosen, named):
    box, ann, _ = under(SIX_ONES)
    ann.table_list("Rules", chosen)
    ann.tap(*[HOLD] * 6, BANK, ROLL)
    ann.tap(ROLL)
    assert (box.table.rules.name, box.says("New rules"), box.says(chosen)) == (chosen, named, named)


def test_a_game_whose_rules_would_now_be_refused_still_opens_and_goes_on(boot, tmp_path):
    (tmp_path / "ours.toml").write_text(
        "dice = 1\nscoring = { ones = [300], fives = [500] }\n"
        'ending = { finish = "exact", overshoot = "loses-turn", target = 700 }'
    )
    with mock.patch("rules.playable.can_be_won", return_value=True):  # as it was when the game began
        box = boot('rules = "ours"\ndice = "real"\ncoach = true')
        ann, _ = box.start_game()
    box.restart()
    box.settle()
    ann.tap(ROLL, HOLD, BANK)
    assert (ann.player.total, box.table.next_rules.name) == (300, "six-dice")
    assert "no banks add up to exactly 700" in box.table.house.broken_rules["ours"]
