"""A box whose clock is wrong, and the date that a phone gives it."""

import time
from contextlib import closing

import pytest

from appliance.devices import clock
from appliance.journal.calendar import DAY
from appliance.journal.database import SPARE_NAME, open_file
from appliance.journal.forgetting import forget_game
from appliance.journal.past_games import game_numbers
from tests.flows.seat import HOLD, ROLL
from tests.flows.test_regulars import win

UNKNOWN = "date unknown"


@pytest.fixture
def box(box):
    box.clock_is_set = False
    return box


def offer(phone, days):
    return phone.post("date", json={"date": time.time() + days * DAY})


def days_ahead(phone):
    """Of each game's date, the earliest game first."""
    dates = [game["started"] for game in reversed(phone.get("state").json()["games"])]
    return [
        date
        if date == UNKNOWN
        else round((time.mktime(time.strptime(date, "%Y-%m-%d %H:%M")) - time.time()) / DAY)
        for date in dates
    ]


def play_again(box):
    box.seat(1).tap(HOLD)
    box.set_total(box.seat(1), 500)
    box.seat(1).table_list("New game")
    box.seat(1).tap(ROLL)
    box.start([box.seat(1), box.seat(2)])


def test_this_evening_s_games_get_the_first_phone_s_date_and_keep_it(box, phone, scanning):
    box.start_game()
    assert (days_ahead(phone), phone.get("state").json()["date"]) == ([UNKNOWN], None)
    assert f"Game 1, {UNKNOWN}" in phone.get("games/1.html").text

    assert "from a phone" in offer(phone, 40).json()["date"]
    assert days_ahead(phone) == [40]
    offer(phone, 900)
    play_again(box)
    assert days_ahead(phone) == [40, 40]

    box.resume()
    phone = scanning(box)
    offer(phone, 70)
    assert days_ahead(phone) == [40, 40]


def test_a_game_from_before_the_box_was_last_off_stays_undated(box, scanning):
    box.start_game()
    box.resume()
    play_again(box)
    phone = scanning(box)
    offer(phone, 40)
    assert days_ahead(phone) == [UNKNOWN, 40]


@pytest.mark.parametrize("phones_days", [None, 40])
def test_the_network_s_time_dates_the_evening_whatever_a_phone_said(box, phone, phones_days):
    box.start_game()
    if phones_days:
        offer(phone, phones_days)
    box.clock_is_set = True
    offer(phone, 900)
    assert days_ahead(phone) == [0]


@pytest.mark.parametrize("days", [-2, -30_000, 4_000, 1e300])
def test_an_unlikely_date_is_refused_and_leaves_room_for_the_next_phone(box, phone, days):
    box.start_game()
    assert "looks wrong" in offer(phone, days).json()["error"]
    assert days_ahead(phone) == [UNKNOWN]
    offer(phone, 3)
    assert days_ahead(phone) == [3]


def test_a_game_that_was_dated_after_the_spare_was_made_is_forgotten_there_too(box, phone):
    ann, _ = box.start_game()
    box.set_total(ann, 9_000)
    win(box, ann)
    offer(phone, 40)
    box.unplug()

    def in_the_spare():
        with closing(open_file(box.folders.data / SPARE_NAME)) as spare:
            return game_numbers(spare)

    assert in_the_spare() == [1]
    forget_game(box.folders.data, 1)
    assert in_the_spare() == []


def test_the_clock_is_doubted_wherever_timesyncd_is_enabled_until_it_has_an_answer(tmp_path, monkeypatch):
    for name in ("SYNCHRONIZED", "TIMESYNCD_ENABLED"):
        monkeypatch.setattr(clock, name, tmp_path / name)
    assert clock.clock_is_set()
    clock.TIMESYNCD_ENABLED.touch()  # whether or not it is running
    assert not clock.clock_is_set()
    clock.SYNCHRONIZED.touch()
    assert clock.clock_is_set()
