"""What the TV shows and the caller says, for what happens at the box."""

import pytest

from appliance.live_page.bulletins import bulletins
from appliance.live_page.standings import race_of
from appliance.table.attention import FIRST_REMINDER
from appliance.table.snapshot import snapshot_of
from tests.flows.box import Box
from tests.flows.seat import BANK, HOLD, ROLL

NOTHING = [2, 2, 3, 3, 4, 6]
SIX_HUNDRED = [5, 5, 5, 1, 2, 3]


class Audience:
    def __init__(self, box):
        self.box, self.heard, self._seen = box, [], snapshot_of(box.table)
        box.daemon.watchers.append(self.watch)

    def watch(self, table):
        before, self._seen = self._seen, snapshot_of(table)
        self.heard += bulletins(before, self._seen)

    def told(self, seat=None):
        """Since it was last asked: the banners' large words, and the shouts."""
        heard, self.heard = self.heard, []
        shouts = (shout for each in heard for shout in each.shouts if seat in (None, *shout.seats))
        return [banner.big for each in heard for banner in each.banners], [shout.words for shout in shouts]


@pytest.fixture
def table(tmp_path):
    """Gives the box, its audience, and two seats at the start of a game."""
    boxes = []

    def start(rules="", settings=""):
        (tmp_path / "ours.toml").write_text(f'extends = "six-dice"\n{rules}')
        boxes.append(box := Box(tmp_path, f'rules = "ours"\n{settings}'))
        seats = box.join(1, 2)
        for seat, name in zip(seats, ("Moth", "Biscuit"), strict=True):
            seat.take_name(name)
        audience = Audience(box)
        box.start(seats)
        assert audience.told() == ([], ["Moth, you're up"])
        return box, audience, *seats

    yield start
    for box in boxes:
        box.unplug()


def test_a_bank_is_called_with_its_hit_and_the_next_player_once_that_is_settled(table):
    box, audience, moth, _ = table()
    box.next_throws(SIX_HUNDRED)
    moth.tap(ROLL)
    assert [(each.threw, each.shouts) for each in audience.heard] == [(True, ())]
    moth.tap(BANK)
    assert audience.told() == (["+600"], ["Moth banks 600, and owes a hit"])
    moth.tap(BANK)
    assert audience.told() == ([], ["Biscuit, you're up"])


def test_the_caller_uses_the_house_s_words(table):
    box, audience, moth, _ = table('bust = "Farkle"\nhits.name = "ale"\nhits.zonks.every = 1')
    box.next_throws(NOTHING)
    moth.tap(ROLL)
    assert audience.told() == (["Farkle"], ["Farkle", "Moth owes an ale"])


def test_a_followed_seat_hears_only_of_itself(table):
    box, audience, moth, biscuit = table()
    box.next_throws(NOTHING, NOTHING)
    moth.tap(ROLL)
    biscuit.tap(ROLL)
    assert audience.told(seat=2)[1] == ["Biscuit, you're up", "Zonk"]


def test_a_limbo_is_told_once_with_the_box_s_dice_or_with_real_ones(table):
    box, audience, moth, _ = table()
    box.next_throws([1, 1, 1, 5, 5, 5], SIX_HUNDRED)
    moth.tap(ROLL, ROLL)
    assert audience.told() == (["Limbo"], ["Limbo"])
    moth.table_list("Dice", "real")
    moth.long(HOLD)
    moth.choose("Last throw", (1, 5, 5, 5))
    moth.tap(HOLD, ROLL)
    assert audience.told() == (["Limbo"], ["Limbo"])


def test_a_magic_number_the_last_round_and_the_win_each_have_their_moment(table):
    box, audience, moth, biscuit = table("ending.target = 4000\nhits.marker.count = 0")
    box.set_total(moth, 3_600)
    audience.told()
    box.next_throws(SIX_HUNDRED, NOTHING)
    moth.tap(ROLL, BANK, BANK, BANK)
    assert audience.told() == (
        ["4,200", "Last round"],
        ["Moth banks 600, and owes 2 hits", "Last round", "Biscuit, you're up. 4,200 to beat"],
    )
    biscuit.tap(ROLL)
    assert [banner.occasion for banner in audience.heard[-1].banners] == ["zonk", "win"]
    assert audience.told()[1] == ["Zonk", "Moth wins"]


def test_an_undo_calls_off_what_it_took_back(table):
    box, audience, moth, _ = table()
    box.next_throws(NOTHING)
    moth.tap(ROLL)
    audience.told()
    moth.undo()
    assert [each.undone for each in audience.heard] == [True]
    assert audience.told() == (["Undo"], ["Moth, you're up"])


def test_the_name_is_called_again_each_time_that_the_reminders_escalate(table):
    box, audience, *_ = table()
    for times in (1, 1, 0, 0):
        box.wait(FIRST_REMINDER)
        assert audience.told() == ([], ["Moth, your turn"] * times)


def test_someone_who_has_asked_for_quiet_over_a_hit_is_not_called(table):
    box, audience, moth, _ = table()
    box.next_throws(SIX_HUNDRED)
    moth.tap(ROLL, BANK, HOLD)
    audience.told()
    box.wait(6 * FIRST_REMINDER)
    assert audience.told() == ([], [])


def test_a_resumed_game_is_silent_and_names_nobody_while_it_is_on_offer(table):
    box, _, moth, _ = table()
    box.next_throws(NOTHING)
    moth.tap(ROLL)
    box.restart()
    audience = Audience(box)
    box.wait(3 * FIRST_REMINDER)
    moth.tap(ROLL)
    assert (snapshot_of(box.table).on_show, audience.told()) == (True, ([], []))


def test_a_game_of_rounds_counts_rounds_and_has_a_last_one(table):
    box, audience, moth, biscuit = table('hits.enabled = false\nending = { finish = "rounds", rounds = 2 }')
    box.next_throws(SIX_HUNDRED, NOTHING)
    moth.tap(ROLL, BANK)
    race = race_of(box.table.match, 0, ())
    assert (race.title, [lane.to_go for lane in race.lanes]) == ("Round 1 of 2", ["leads", "600 behind"])
    audience.told()
    biscuit.tap(ROLL)
    assert audience.told() == (["Zonk", "Last round"], ["Zonk", "Last round", "Moth, you're up"])


def test_an_instant_win_is_no_limbo_and_says_how_it_was_won(table):
    box, audience, moth, _ = table("ending.instant_win = { alike = 6 }")
    box.next_throws([4] * 6)
    moth.tap(ROLL, ROLL)
    assert audience.told() == ([""], ["Moth wins"])
    assert snapshot_of(box.table).headline.remarks[0].text == "With six alike in one throw"


def test_a_zonk_called_after_a_bank_is_told_as_a_zonk_and_calls_off_the_bank(table):
    _, audience, moth, biscuit = table(settings='dice = "real"')
    moth.enter(5, 5, 5)
    moth.tap(HOLD, BANK, BANK)
    audience.told()
    biscuit.call("Spaz", "Moth")
    assert (moth.player.total, audience.heard[0].undone) == (0, True)
    assert audience.told() == (["Spaz"], ["Spaz", "Biscuit, you're up"])


def test_of_two_who_owe_only_the_one_who_has_not_asked_for_quiet_is_called(table):
    box, audience, moth, _ = table("hits.halfway.at = 500")
    box.next_throws(SIX_HUNDRED)
    moth.tap(ROLL, BANK, HOLD)
    audience.told()
    box.wait(3 * FIRST_REMINDER)
    assert audience.told() == ([], ["Biscuit, the table is waiting"])


def test_correcting_a_loser_is_no_second_win(table):
    box, audience, moth, biscuit = table('hits.enabled = false\nending = { finish = "first", target = 600 }')
    box.next_throws(SIX_HUNDRED)
    moth.tap(ROLL, BANK)
    box.settle()
    audience.told()
    biscuit.table_list("Correct a score", "Biscuit")
    biscuit.dial("0050")
    assert (biscuit.player.total, audience.told()) == (500, (["500"], []))


def test_a_game_on_offer_stays_hidden_from_whoever_goes_through_the_list(table):
    box, _, moth, _ = table()
    box.restart()
    moth.table_list("Settings")
    moth.tap(BANK, BANK)
    assert not snapshot_of(box.table).on_show
    moth.tap(ROLL)
    assert snapshot_of(box.table).on_show
