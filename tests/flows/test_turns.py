"""Turns with the box's dice, hits, and the end of the game."""

import pytest

from appliance.table.model import views
from appliance.table.model.sounds import Sound
from appliance.table.model.views import Lie
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL


@pytest.mark.parametrize(
    ("rules", "dice", "wiring", "controller"),
    [
        ("six-dice", "box", "six-seat", "ssd1309"),
        ("five-dice", "box", "four-seat", "sh1106"),
        ("farkle", "box", "six-seat", "ssd1306"),
        ("six-dice", "real", "four-seat", "ssd1309"),
        ("five-dice", "real", "six-seat", "ssd1309"),
    ],
)
@pytest.mark.slow
def test_a_whole_game_from_the_lobby_to_a_rematch(boot, rules, dice, wiring, controller):
    box = boot(f'rules = "{rules}"\ndice = "{dice}"\nwiring = "{wiring}"\npanel.controller = "{controller}"')
    seats = box.start_game([1, 2, 4])
    players = Players(box)
    while not box.game.over or box.game.owing:
        turns, hits = box.game.player.turns, sum(player.hits for player in box.game.players)
        up = box.table.seat_up
        box.tones.clear()
        players.move()
        assert box.screen
        assert box.lit.hits == bool(box.game.owing)
        if sum(player.hits for player in box.game.players) > hits:
            box.wait(5_000)
            assert box.heard(Sound.HIT)
        elif not box.game.owing and not box.game.over and box.table.memory.answers is None:
            assert box.lit.seats == {box.table.seat_up}
            if box.seat(up).player.turns != turns:
                box.wait(2_000)
                assert box.heard(Sound.of_seat(box.table.seat_up))

    box.settle()
    winner = box.game.players[box.game.winner]
    assert winner.total >= 10_000
    assert box.view == views.Winner(winner.name, f"{winner.total:,}")

    names = [seat.player.name for seat in seats]
    seats[1].tap(ROLL)
    assert [contender.name for contender in box.view.contenders] == names


def test_the_best_hold_starts_selected_and_hold_steps_through_the_rest(box):
    ann, _ = box.start_game()
    box.next_throws([1, 5, 2, 3, 3, 6], [5, 2, 2, 3, 4])
    ann.tap(ROLL)
    assert (box.view.at_risk, box.dice_shown(Lie.CHOSEN)) == (150, [1, 5])

    ann.tap(HOLD)
    assert (box.view.at_risk, box.screen.legend) == (100, ("Other", "Throw 5", "3 more"))

    ann.tap(ROLL)
    assert (box.view.at_risk, box.dice_shown(Lie.HELD), box.dice_shown(Lie.CHOSEN)) == (150, [1], [5])


@pytest.mark.parametrize(
    ("throw", "reason"),
    [
        ([1, 1, 1, 2, 3, 4], "1 more die to bank. ROLL throws on"),
        ([1, 1, 5, 5, 2, 3], "200 more to get in"),
        ([1, 2, 3, 4, 5, 6], "Limbo!"),
    ],
)
def test_a_refused_bank_says_why_and_changes_nothing(box, throw, reason):
    ann, _ = box.start_game()
    box.next_throws(throw)
    ann.tap(ROLL)
    before = box.result

    ann.tap(BANK)
    assert box.says(reason)
    assert box.heard(Sound.REFUSAL)
    assert box.result == before
    assert sorted(box.dice_shown()) == sorted(throw)


def test_a_zonk_shows_the_throw_and_the_loss_and_is_not_in_the_next_players_way(box):
    ann, bob = box.start_game()
    box.next_throws([1, 1, 2, 3, 4, 6], [2, 3, 4, 4], [5, 2, 3, 3, 4, 6])
    ann.tap(ROLL, ROLL)
    assert box.view == views.ZonkView(ann.player.name, (2, 3, 4, 4), 200)
    assert box.lit.seats == {2}

    bob.tap(ROLL)
    assert box.view.at_risk == 50


def test_a_hit_is_settled_before_the_next_turn(box):
    ann, bob = box.start_game()
    box.next_throws([5, 5, 5, 1, 2, 3])
    ann.tap(ROLL, BANK)
    assert all(map(box.says, (ann.player.name, "600")))
    assert box.view == views.HitOwed(ann.player.name, 600, 1, "hit", "for getting in", banked=600)

    bob.tap(ROLL)
    assert box.says("has a hit to settle")
    assert box.lit.hits
    assert not bob.player.turns
    assert not box.game.turn.begun

    ann.tap(BANK)
    assert bob.is_lit
    assert not box.lit.hits


def test_an_ordinary_bank_lights_the_next_seat_with_no_further_press(five):
    ann, _ = five.start_game()
    ann.tap(HOLD, BANK)
    assert five.lit.seats == {2}
    assert five.heard(Sound.BANK)


def test_at_halfway_everyone_settles_their_own_hit_even_at_the_same_moment(real):
    ann, bob, cat = real.start_game(3)
    real.set_total(ann, 4_900)
    ann.tap(HOLD, ROLL, HOLD, ROLL, BANK)
    assert [seat.player.owed for seat in (ann, bob, cat)] == [2, 1, 1]

    real.settle()
    real.wait(500)
    bob.tap(ROLL, then=10)
    cat.tap(BANK, then=10)
    ann.tap(ROLL, ROLL, then=100)
    assert [seat.player.owed for seat in (ann, bob, cat)] == [1, 0, 0]


def test_a_magic_number_has_its_moment(five):
    ann, _ = five.start_game()
    five.set_total(ann, 4_100)
    ann.tap(HOLD, BANK)
    assert five.view.big == "4,200"

    five.settle()
    assert five.heard(Sound.MAGIC)
    assert five.view.count == 2


@pytest.mark.parametrize(("seat", "told"), [(2, "is up"), (5, "An empty seat")])
@pytest.mark.parametrize("button", [HOLD, BANK])
def test_another_seats_tap_changes_nothing_hides_no_dice_and_is_told_why(box, seat, button, told):
    ann, _ = box.start_game()
    box.next_throws([1, 5, 2, 3, 3, 6])
    ann.tap(ROLL, HOLD)
    before = box.view, box.result

    box.seat(seat).tap(button)
    assert (box.view, box.result) == before
    assert box.says(told)
    assert box.heard(Sound.IGNORED)


def test_a_double_tap_does_not_throw_twice(box):
    ann, _ = box.start_game()
    box.next_throws([1, 5, 2, 3, 3, 6])
    ann.tap(ROLL, ROLL, then=150)
    assert box.game.turn.throws == 1
    assert box.says("Too quick")


def test_the_winning_hit_comes_before_the_results_and_no_double_tap_starts_a_rematch(five):
    ann, bob = five.start_game()
    five.set_total(ann, 9_900)
    assert five.says("100 for 10,000")

    ann.tap(HOLD, BANK)
    five.wait(2_000)
    assert isinstance(five.view, views.Winner)
    five.settle()
    bob.tap(ROLL)
    assert isinstance(five.view, views.HitOwed)
    assert five.heard(Sound.WIN)

    ann.tap(ROLL, ROLL, then=150)
    assert five.screen.legend == ("Next", "Rematch", "Lobby")


def test_past_ten_thousand_five_dice_says_what_now_wins(five):
    ann, _ = five.start_game()
    five.set_total(ann, 9_950)
    ann.tap(HOLD)
    assert five.view.aside == ("Too far!", "New goal 13,050")

    ann.undo()
    five.set_total(ann, 12_950)
    assert five.says("100 to win")


def test_the_last_round_shows_the_total_to_beat_and_the_results_have_awards(real):
    ann, bob = real.start_game()
    real.set_total(ann, 9_900)
    ann.tap(HOLD, ROLL, HOLD, ROLL, BANK)
    assert real.view.big == "10,200"

    while real.game.owing:
        real.seat(real.game.owing[0] + 1).tap(BANK)
    assert real.says("Beat 10,200")

    bob.tap(BANK)
    real.settle()
    pages = []
    for _ in range(4):
        bob.tap(HOLD)
        pages.append(real.view)
    assert [standing.total for standing in pages[0].standings] == [10_200, 0]
    assert pages[1:] == [
        views.Moment("Best turn", "300", ann.player.name),
        views.Moment("Longest Zonk run", "1", bob.player.name),
        views.Winner(ann.player.name, "10,200"),
    ]


def test_a_slow_roll_and_a_second_try_cost_nothing(box):
    ann, _ = box.start_game()
    ann.long(ROLL)
    ann.tap(ROLL)
    assert not box.table.playing.log


def test_the_goal_stays_in_sight_while_the_turn_has_two_totals(five):
    ann, _ = five.start_game()
    five.set_total(ann, 9_300)
    ann.tap(HOLD, HOLD)
    assert five.view.aside == ("500 for 10,000",)
    ann.tap(HOLD)
    assert five.view.aside == ("Turn needs 700",)


def test_the_last_round_does_the_sum(real):
    ann, bob = real.start_game()
    real.set_total(bob, 9_000)
    real.set_total(ann, 9_900)
    ann.tap(HOLD, ROLL, HOLD, ROLL, BANK)
    while real.game.owing:
        real.seat(real.game.owing[0] + 1).tap(BANK)
    bob.tap(HOLD)
    assert real.view.aside == ("1,150 to lead",)


def test_a_hit_that_is_settled_takes_its_reason_along(real):
    ann, _ = real.start_game()
    ann.enter(1, 2, 3, 4, 5, 6)
    ann.tap(HOLD, BANK)
    real.settle()
    assert (real.view.count, real.view.why) == (2, "for getting in, 1,000")
    ann.tap(ROLL)
    assert (real.view.count, real.view.why) == (1, "for reaching 1,000")
