"""The box follows a house's penalty, full house, nothing, overshoot and word for a Zonk."""

import pytest

from appliance.sheets.page import story_fragment
from appliance.table.menu.lessons import lessons
from appliance.table.model import views
from tests.appliance.display.inspection import texts
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL


@pytest.fixture
def under(boot, tmp_path):
    def under(toml, extends="six-dice", dice="real"):
        (tmp_path / "ours.toml").write_text(f'extends = "{extends}"\n{toml}')
        box = boot(f'rules = "ours"\ndice = "{dice}"')
        return box, *box.start_game()

    return under


def test_a_penalty_is_warned_of_shown_and_undone(under):
    box, ann, bob = under("penalty = { zonks = 2, points = 1000 }")
    box.set_total(ann, 2_500)
    ann.tap(BANK)
    bob.tap(BANK)
    box.settle()
    assert box.says("Zonk would cost 1,000")

    ann.tap(BANK)
    box.wait(2_200)
    assert (box.view.big, box.view.below, ann.player.total) == ("-1,000", "2 Zonks: now 1,500", 1_500)
    box.resume()
    assert ann.player.total == 1_500
    ann.undo()
    assert ann.player.total == 2_500


@pytest.mark.parametrize(("beside", "points"), [(HOLD, 1_600), (ROLL, 1_550)])
def test_a_full_house_s_invented_faces_make_no_better_set(under, beside, points):
    box, ann, _ = under("scoring.full_house = 1500", "farkle")
    ann.long(HOLD)
    ann.choose("Full house")
    assert box.view.aside == ("Full house",)
    ann.tap(beside, BANK)
    assert ann.player.total == points


def test_a_full_house_of_ones_and_fives_can_be_tapped_in_any_order(under):
    box, ann, _ = under("scoring.full_house = 1500")
    ann.tap(HOLD, ROLL, HOLD, ROLL, HOLD, BANK)
    while isinstance(box.view, views.OneThrow):
        ann.tap(ROLL)
    assert ann.player.total == 1_500


def test_with_all_the_dice_no_key_calls_nothing_a_zonk(under):
    box, ann, _ = under("scoring.nothing = 500")
    assert box.screen.legend[2] == "Nothing"
    ann.tap(BANK)
    box.settle()
    assert (box.game.turn.points, box.view.hint) == (500, "Nothing? Slap all three")

    ann.long(ROLL)
    assert "Zonk" not in [entry.label for entry in box.view.entries]
    ann.choose("Nothing")
    ann.long(HOLD)
    ann.choose("Nothing")
    ann.tap(HOLD)
    assert (box.game.turn.points, box.view.hint) == (1_600, "Zonk? Slap all three")
    ann.call("Zonk")
    assert ann.player.turns == ["zonk"]


def test_the_screen_warns_before_an_overshoot_loses_the_turn(under):
    box, ann, bob = under('ending.overshoot = "loses-turn"', "five-dice")
    box.set_total(ann, 9_900)
    ann.tap(ROLL)
    assert box.screen.legend[2] == "Bank"
    ann.tap(HOLD)
    assert (box.view.aside, box.screen.legend[2]) == (("Too far!", "Bank loses it"), "Give up")

    ann.tap(BANK)
    assert (box.view.big, ann.player.total, bob.is_lit) == ("TOO FAR", 9_900, True)
    ann.long(ROLL)
    ann.tap(BANK)
    ann.undo()
    assert box.game.turn.points == 150


@pytest.mark.parametrize("dice", ["box", "real"])
def test_no_player_reads_zonk_where_the_house_calls_it_something_else(under, dice):
    box, ann, _ = under(
        'bust = "Farkle"\npenalty.points = 500\nending.target = 4000\nhits.zonks.every = 2', dice=dice
    )
    screens = set()
    box.daemon.watchers.append(lambda _: screens.add(box.daemon.shown.screens[0]))
    ann.long(ROLL)
    Players(box).finish_game()
    box.settle()
    ann.tap(*[HOLD] * 5, BANK)
    ann.table_list("Regulars", box.game.players[0].name, "Records")
    ann.tap(HOLD)
    screens |= {views.Screen(page) for page in lessons(box.game.rules, box.table.source)}

    read = {text for screen in screens for text in texts(screen)}
    assert {"FARKLE", "Farkle rate"} <= read
    assert [text for text in read if "zonk" in text.lower()] == []
    sheet = story_fragment(box.table.match.history, {})
    assert ("Farkle" in sheet, "Zonk" in sheet) == (True, False)


def test_a_bank_that_lands_on_the_target_needs_no_more_dice(under):
    box, ann, _ = under('ending = { finish = "exact", overshoot = "loses-turn" }')
    box.set_total(ann, 9_800)
    ann.tap(HOLD, HOLD)
    assert (box.view.aside, box.screen.legend[2]) == (("Bank to win!",), "Bank")
    ann.tap(BANK)
    assert box.game.winner == 0


def test_it_is_asked_about_though_the_same_dice_from_one_throw_could_not_be_banked(under):
    box, ann, _ = under('ending = { finish = "exact", overshoot = "loses-turn" }')
    box.set_total(ann, 9_700)
    ann.tap(HOLD, HOLD, HOLD, BANK)
    assert (box.view.apart, box.view.apart_lacks, box.view.together_lacks) == ("300", "", "too far")
    ann.tap(HOLD)
    assert box.game.winner == 0


def test_the_screen_warns_of_a_total_from_which_no_bank_could_finish(under):
    box, ann, _ = under('scoring.fives = [150, 0, 500]\nending.overshoot = "loses-turn"', "five-dice")
    box.set_total(ann, 9_800)
    ann.tap(ROLL)
    assert (box.view.aside, box.screen.legend[2]) == (("Dead end!", "Bank loses it"), "Give up")
    ann.tap(BANK)
    assert (box.view.big, ann.player.total) == ("DEAD END", 9_800)


def test_the_screen_does_not_say_bank_to_win_while_a_bank_would_be_refused(under):
    box, ann, _ = under('ending = { finish = "exact", over = 13000 }')
    box.set_total(ann, 9_800)
    ann.tap(HOLD, HOLD)
    assert (box.view.aside, box.screen.legend[2]) == (("No bank yet",), "2 more")
