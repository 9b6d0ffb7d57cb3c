"""The box teaches the game to a guest, and holds up nobody who knows it."""

import pytest

from appliance.table.menu.lessons import lessons
from appliance.table.model import views
from appliance.table.model.seats import DiceSource
from appliance.table.model.state import EVENING_ENDS_AFTER
from rules.rulefile import SHIPPED, load_rules
from tests.appliance.display.inspection import says
from tests.flows.players import Players
from tests.flows.seat import BANK, HOLD, ROLL
from tests.rules.scripts import house

ZONK = [2, 3, 4, 6, 6, 2]
KEYS = ("Next", "", "Back")


def read_the_pages(box, seat):
    seat.table_list("How to play")
    pages = []
    while box.view not in pages:
        pages.append(box.view)
        seat.tap(HOLD)
    seat.tap(BANK, BANK)
    return pages


def test_the_lobby_and_the_game_offer_the_same_pages(box):
    in_the_lobby = read_the_pages(box, box.seat(1))
    assert {"In one throw", "Zonk", "Bank", "Limbo", "Spaz", "Space", "Hits for"} <= {
        page.title for page in in_the_lobby
    }
    ann, _ = box.start_game()
    assert read_the_pages(box, ann) == in_the_lobby


def test_the_pages_follow_the_houses_rules(boot, tmp_path):
    ours = 'extends = "six-dice"\nbanking.opening = 750\nending.target = 4000\nhits.name = "sip"'
    (tmp_path / "ours.toml").write_text(ours)
    box = boot('rules = "ours"')
    words = " ".join(f"{page.title} {page.text}" for page in read_the_pages(box, box.seat(1)))
    assert all(word in words for word in ("750 the first time", "At 4,000", "Sips for"))


def test_the_first_pages_say_how_to_win():
    pages = lessons(house("ending.instant_win.alike = 6"), DiceSource.BOX)
    assert [page.title for page in pages[:2]] == ["Winning", "Instant win"]


WORDY_HOUSES = {
    "rounds": """
        banking.must_hold_scoring = true
        ending = { finish = "rounds", rounds = 100, instant_win = { alike = 3 } }
        hits.magic.totals = [10000, 20000, 30000, 40000, 50000]
    """,
    "exact": """
        fouls = [{ name = "off-the-table", means = "A die hit the floor" }]
        ending = { finish = "exact", overshoot = "loses-turn", instant_win = { alike = 6, face = 1 } }
    """,
}


@pytest.mark.parametrize("rules", [*SHIPPED, *WORDY_HOUSES])
@pytest.mark.parametrize("source", DiceSource)
def test_every_word_of_a_lesson_is_on_its_page(rules, source):
    for page in lessons(load_rules(rules) if rules in SHIPPED else house(WORDY_HOUSES[rules]), source):
        words = [page.title, page.text, *(part for row in page.scores for part in (row.label, row.value))]
        assert [each for each in words if not says(views.Screen(page, KEYS), each)] == []


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("dice", ["box", "real"])
@pytest.mark.slow
def test_every_hint_of_a_game_is_shown_whole(boot, rules, dice):
    box = boot(f'rules = "{rules}"\ndice = "{dice}"')
    tips = {}
    box.daemon.watchers.append(
        lambda _: tips.setdefault(box.daemon.shown.screens[0].tip, box.daemon.shown.screens[0])
    )
    Players(box).finish_game()
    assert len(tips) > 4
    assert [tip for tip, screen in tips.items() if not screen.notice and not says(screen, tip)] == []


def zonks_with_a_hint(box):
    box.next_throws(ZONK)
    box.seat(box.table.seat_up).tap(ROLL)
    return box.says("Zonk: no score")


def test_a_hint_is_given_once_in_an_evening_and_holds_nobody_up(box):
    box.start_game()
    assert zonks_with_a_hint(box)
    assert not zonks_with_a_hint(box)
    assert [len(player.turns) for player in box.game.players] == [1, 1]


@pytest.mark.parametrize(
    ("idle", "again"), [(EVENING_ENDS_AFTER - 60_000, False), (EVENING_ENDS_AFTER, True)]
)
def test_an_evening_ends_after_four_idle_hours(box, idle, again):
    ann, _ = box.start_game()
    zonks_with_a_hint(box)
    box.wait(idle)
    ann.tap(HOLD)
    assert zonks_with_a_hint(box) == again


def test_an_evening_lasts_through_a_restart_only_if_its_game_is_carried_on(box):
    ann, _ = box.start_game()
    zonks_with_a_hint(box)
    box.resume()
    assert not zonks_with_a_hint(box)

    box.restart()
    ann.tap(BANK)
    box.start_game()
    assert zonks_with_a_hint(box)


def test_a_hint_does_not_outlast_the_hold_that_it_was_about(box):
    ann, _ = box.start_game()
    box.daemon.table = box.table.remember(hinted=frozenset({"hold"}))
    box.next_throws([1, 1, 5, 2, 3, 3])
    ann.tap(ROLL)
    assert (box.screen.tip, box.screen.legend[2]) == ("A bank needs 4 dice kept", "1 more")
    ann.tap(HOLD)
    assert (box.screen.tip, box.screen.legend[2]) == ("", "2 more")
