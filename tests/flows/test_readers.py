"""Every panel says what its reader needs, and nothing that they would misread."""

from itertools import product

import pytest

from appliance.table.dialogs.contents import Menu
from appliance.table.dice.real.dice_sets import sets_that_fit
from appliance.table.model import views
from appliance.table.model.dialog import Dialog, Topic
from appliance.table.model.views import Lie, Screen
from appliance.table.scenes import TOPICS, scene_of
from appliance.table.snapshot import snapshot_of
from firmware_bridge.protocol import Report, TrayState
from rules.actions import Hold
from rules.events import after
from rules.groupings import possible_totals
from rules.referee import judge
from tests.appliance.display.inspection import mark_of, says, texts
from tests.appliance.display.screens import LIST
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL

PODS = 'panels = "each-seat"\n'
GOOD_THROW = [5, 5, 5, 1, 2, 3]
ZONK = [2, 3, 4, 6, 6, 2]
PATTERNS = "scoring.full_house = 1500\nscoring.two_triples = 2500\nscoring.nothing = 500"
FOR_THE_WHOLE_TABLE = (views.Moment, views.Winner, views.Reminder)


@pytest.fixture
def house(boot, tmp_path):
    def house(rules, settings='dice = "real"', extends="six-dice"):
        (tmp_path / "ours.toml").write_text(f'extends = "{extends}"\n{rules}')
        return boot(f'rules = "ours"\n{settings}')

    return house


@pytest.mark.parametrize("settings", ["coach = true", 'dice = "real"'])
def test_through_a_game_with_a_computer_a_pod_has_its_own_total_and_the_dice(boot, settings):
    box = boot(f'{PODS}rules = "five-dice"\n{settings}')
    ann, bob = box.join(1, 2)
    ann.seat_the_box("best", 3)
    players, seen = Players(box), set()
    while not box.table.in_game:
        players.move()
    box.set_total(ann, 9_000)

    def look(table):
        game, screens = table.game, box.daemon.shown.screens
        for seat in (ann, bob):
            screen, view = screens[seat.number - 1], screens[seat.number - 1].view
            is_asked_or_told = table.dialog_at(seat.number) or isinstance(
                view, views.OneThrow | views.ZonkView
            )
            if not (is_asked_or_told or game.over or isinstance(view, FOR_THE_WHOLE_TABLE)):
                seen.add((type(view), game.player.computer))
                assert says(screen, f"{seat.player.total:,}")
            if isinstance(view, views.OwnScore) and view.awaited and game.turn.throw:
                assert sorted(die.face for die in view.below if die.lie is not Lie.HELD) == sorted(
                    game.turn.throw
                )

    box.daemon.watchers.append(look)
    for _ in range(40):
        players.move()
    assert seen >= {(views.OwnScore, True), (views.OwnScore, False), (views.TurnView, False)}


def test_the_next_players_pod_shows_a_zonk_and_its_dice_above_their_keys(boot):
    box = boot(PODS)
    ann, bob = box.start_game()
    box.set_total(bob, 900)
    box.next_throws(ZONK)
    ann.tap(ROLL)
    assert (bob.view.own.total, bob.view.other, bob.view.stake) == (900, ann.player.name, "ZONK")
    assert ([die.face for die in bob.view.below], bob.screen.legend[1]) == (ZONK, "Throw")


def test_the_next_players_pod_says_whose_bank_it_was(boot):
    box = boot(PODS)
    ann, bob = box.start_game()
    box.set_total(ann, 100)
    box.next_throws(GOOD_THROW)
    ann.tap(ROLL, BANK)
    assert (bob.view.other, bob.view.below, bob.screen.legend[1]) == (
        ann.player.name,
        "banked, now 700",
        "Throw",
    )


def test_a_line_about_a_pods_own_player_says_you(boot):
    box = boot(PODS)
    ann, bob = box.start_game()
    box.set_total(bob, 9_600)
    assert bob.view.below == "You need 400 more"

    box.set_total(ann, 9_700)
    box.next_throws(GOOD_THROW)
    ann.tap(ROLL, BANK)
    while box.game.owing:
        box.seat(box.table.playing.seats[box.game.owing[0]]).tap(BANK)
    box.settle()
    assert ann.view.below == "You lead"


def test_a_hint_about_a_foul_stands_under_the_foul_and_not_the_bank_before_it(boot):
    box = boot('rules = "five-dice"')
    ann, bob, _ = box.start_game(3)
    box.knows_the_game()
    box.next_throws([1, 2, 3, 3, 4])
    ann.tap(ROLL)
    ann.call("Real name", bob.player.name)
    ann.tap(BANK)
    assert (type(box.view), box.screen.tip) == (views.BankView, "")
    box.wait(1_000)
    assert (box.view.above, box.screen.tip) == (bob.player.name, box.game.rules.foul("real-name").means)


def test_a_shared_hit_says_whose_doing_it_is_and_what_only_its_reader_owes(house):
    box = house('hits.entering.to = "everyone"', "")
    ann, *_ = box.start_game(3)
    box.knows_the_game()
    box.next_throws(GOOD_THROW)
    ann.tap(ROLL, BANK)
    assert all(map(box.says, (ann.player.name, "banked 600", "1 HIT", "for getting in. 2 others owe too")))
    ann.tap(ROLL)
    assert box.says(f"for {ann.player.name}'s getting in. 1 other owes too")


def test_a_pattern_entered_by_name_has_no_faces_on_any_panel_or_the_live_page(house):
    box = house(PATTERNS, f'{PODS}dice = "real"')
    ann, bob = box.start_game()
    ann.long(HOLD)
    ann.choose("Full house")
    assert ann.says("Full house")
    for dice in (ann.view.dice, bob.view.below, snapshot_of(box.table).headline.dice):
        assert [die.face for die in dice] == [0] * 6

    ann.long(HOLD)
    assert ann.says("Too few dice")  # and no "Two triples, with my 4 4 6 6 6"
    ann.slap(HOLD, BANK)
    ann.tap(BANK)
    assert ann.says("A tap was not counted")
    for dice in (ann.view.dice, snapshot_of(box.table).headline.dice):
        assert [die.face for die in dice] == [0] * 6


def test_a_throw_of_nothing_has_no_faces(house):
    box = house(PATTERNS)
    ann, _ = box.start_game()
    ann.tap(BANK)
    box.settle()
    assert (box.dice_shown(), box.says("Nothing")) == ([0] * 6, True)


def test_the_question_before_a_bank_shows_only_dice_that_were_tapped(house):
    box = house(f"{PATTERNS}\nscoring.four_and_pair = 2000\nscoring.three_pairs = 1500")
    ann, _ = box.start_game()
    ann.tap(HOLD, HOLD)
    ann.long(HOLD)
    ann.choose("Full house", "With my 1 1")
    ann.tap(HOLD)
    box.settle()
    ann.enter(2, 2, 2)
    ann.tap(HOLD, BANK)
    assert box.view.faces == (0, 0, 0, 0, 0, 1)


def test_a_pattern_that_the_box_threw_keeps_its_faces(house):
    box = house(PATTERNS, "")
    ann, _ = box.start_game()
    box.next_throws([2, 2, 2, 3, 3, 4], [5])
    ann.tap(ROLL, ROLL)
    assert box.dice_shown() == [2, 2, 2, 3, 3, 5]


@pytest.mark.parametrize("extends", ["six-dice", "five-dice", "farkle"])
def test_the_dice_list_asks_only_where_the_answer_matters(house, extends):
    box = house(
        "scoring.full_house = 1500\nscoring.straights = { 12345 = 750, 23456 = 750 }", extends=extends
    )
    box.start_game()
    questions = 0
    for taps in (taps for count in range(1, box.game.rules.dice) for taps in product((1, 5), repeat=count)):
        game = after(box.game, judge(box.game, *(Hold((face,)) for face in taps)))
        for entry in sets_that_fit(game):
            turns = [after(game, judge(game, action)).turn for action in entry.actions.values()]
            outcomes = {(possible_totals(turn, game.rules), len(turn.held)) for turn in turns}
            assert (len(outcomes) > 1) == (len(turns) > 1), (taps, entry)
            questions += len(turns) > 1
    assert questions


def test_a_turn_that_is_lost_however_the_dice_fell_is_given_up_with_no_question(house):
    box = house('ending.over = 0\nending.overshoot = "loses-turn"', extends="five-dice")
    ann, _ = box.start_game()
    box.set_total(ann, 9_900)
    ann.tap(HOLD, HOLD, HOLD)
    ann.slap(HOLD, BANK)
    assert box.screen.legend[2] == "Give up"
    ann.tap(BANK)
    assert ann.player.turns == ["overshoot"]


def test_the_tray_does_not_ask_which_of_two_equal_holds_it_was(house):
    box = house("", 'dice = "tray"\n[tray]\nport = "unused"', "farkle")
    box.tray_says(Report("1", 0, TrayState.EMPTY))
    players = Players(box, 1)
    while not box.table.in_game:
        players.move()
    for number, faces in enumerate([(2, 2, 2, 1, 5, 5), (1, 3, 4)], start=100):
        box.settle()
        box.tray_says(Report("1", number - 1, TrayState.MOVING))
        box.tray_says(Report("1", number, TrayState.STILL, faces))
    assert (box.view.title, box.screen.legend) == ("Held one of these?", ("Fix", "Yes", "No"))
    box.seat(box.table.seat_up).tap(ROLL)
    assert box.view.at_risk == 300


def every_row(table, menu, path):
    for cursor, row in enumerate(menu.rows):
        yield scene_of(table, Dialog(1, path, cursor)).view
        if row.opens and not row.barred and isinstance(inside := row.opens(), Menu):
            yield from every_row(table, inside, (*path, row.name))


@pytest.mark.parametrize("rules", ["six-dice", "five-dice", "farkle"])
def test_no_list_has_its_title_or_a_row_cut_off(boot, rules):
    box = boot(f'rules = "{rules}"\ndice = "real"\nnicknames = ["Captain Noodle", "Cosmic Crumpet"]')
    seats = box.join(1, 2)
    tables = [box.table]
    box.start(seats)[0].tap(HOLD, ROLL)
    for table, topic in product([*tables, box.table], (Topic.TABLE, Topic.CALL, Topic.DICE)):
        if isinstance(menu := TOPICS[topic](table, 1), Menu):
            for view in every_row(table, menu, (topic,)):
                assert [text for text in texts(Screen(view, LIST)) if "…" in text] == []


def test_a_hint_under_the_standings_is_not_set_like_a_players_row(real):
    real.start_game()
    real.knows_the_game()
    real.seat(1).tap(BANK)
    real.settle()
    assert mark_of(real.screen, "Triples: long HOLD").cap < mark_of(real.screen, real.seat(1).name).cap / 1.5
