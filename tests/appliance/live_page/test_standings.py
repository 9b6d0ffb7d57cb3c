"""The race, at crowded tables and at the climax."""

import asyncio

from appliance.live_page.standings import race_of
from appliance.sheets.page import story_fragment
from appliance.sheets.reviews import Reviews
from rules.record import replace
from tests.appliance.sheets.evenings import as_match, played

SIX = "set hits.enabled = false;" + "".join(f"player P{number};" for number in range(1, 7))
FINISHING = "correct 1 9500; hold 1 1 1 5; bank;"


def game(script):
    return played(script.replace(";", "\n"))


def test_the_chances_count_the_turn_in_hand(tmp_path):
    start = f"set hits.enabled = false; player A; player B; correct 2 9000; {FINISHING}"

    async def chances(script):
        return await Reviews(tmp_path).chances_in(game(start + script).game)

    assert asyncio.run(chances(""))[1] < 0.2
    assert asyncio.run(chances("roll 1 1 1 5 5 5; hold 1 1 1 5 5 5; roll 1 2 3 3 4 4"))[1] > 0.99


def test_with_more_columns_than_lanes_a_winner_who_has_left_is_still_first():
    history = game(f"{SIX} sit-out 6; player Late; {FINISHING} sit-out 1; {'zonk;' * 5}")
    match = replace(as_match(game(SIX)), history=history, seats=(1, 2, 3, 4, 5, 6, 6))
    race = race_of(match, 0, ())
    assert (race.lanes[0].name, len(race.lanes), race.others) == ("P1", 6, "Late 0")
    assert [lane.name for lane in race.lanes if not lane.is_seated] == ["P6"]


def test_a_game_that_everyone_has_left_still_has_its_sheet():
    history = game(f"set hits.enabled = false; player A; player B; {FINISHING} sit-out 1; sit-out 2")
    assert "A wins with 10,550." in story_fragment(history, {})


def test_the_title_says_how_the_game_is_won():
    exact = (
        'set ending.finish = "exact"; set ending.overshoot = "loses-turn"; set ending.instant_win.alike = 6;'
    )
    assert race_of(as_match(game(exact + SIX)), 0, ()).title == "Race to exactly 10,000, or throw six alike"


def test_a_first_throw_does_not_fill_the_track_of_a_game_of_rounds():
    match = as_match(game(f'set ending.finish = "rounds"; set ending.rounds = 10; {SIX}'))
    assert race_of(match, 100, ()).lanes[0].at_risk == 0.02
