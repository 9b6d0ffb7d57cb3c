"""A game's chances and decisions are worked out once, and kept."""

import asyncio

import pytest
from click.testing import CliRunner

from appliance.cli import zonk
from appliance.sheets import reviews
from appliance.sheets.chart import charts
from appliance.sheets.reviews import Reviews, review_now
from tests.appliance.sheets.evenings import after_steps, played, store

GAME = played(
    """rules five-dice; set hits.enabled = false; set ending.target = 1000; set ending.finish = "first"
    player Ann; player Bob; zonk; zonk; zonk
    roll 5 5 5 1 2; hold 5 5 5 1; roll 1; hold 1; roll 2 2 2 3 4; hold 2 2 2; bank; zonk; hold 1 1 1; bank
    """.replace(";", "\n")
)
MILESTONES = 7


@pytest.fixture
def worked_out(monkeypatch):
    places, work = [], reviews._verdict_at
    monkeypatch.setattr(reviews, "_verdict_at", lambda history, at: places.append(at) or work(history, at))
    return places


async def review_of(history, keeper):
    await (review := keeper.of(history)).work
    return review.verdicts


def test_a_game_is_reviewed_as_it_is_played_and_never_again(tmp_path, worked_out):
    async def evening():
        keeper = Reviews(tmp_path / "reviews")
        for steps in range(len(GAME.steps) + 1):
            await keeper.follow(after_steps(GAME, steps)).work
        return await review_of(GAME, keeper), await review_of(GAME, Reviews(tmp_path / "reviews"))

    tonight, another_night = asyncio.run(evening())
    assert len(worked_out) == MILESTONES
    assert tonight == another_night == review_now(GAME)


def test_six_phones_share_one_review(tmp_path, worked_out):
    async def downloads():
        keeper = Reviews(tmp_path)
        await asyncio.gather(*(review_of(GAME, keeper) for _ in range(6)))

    asyncio.run(downloads())
    assert len(worked_out) == MILESTONES


def test_another_move_after_an_undo_gets_its_own_verdict(tmp_path):
    banked, lost = (
        played(f"rules five-dice\nplayer A\nplayer B\n{turn}") for turn in ("hold 1 1 1\nbank", "zonk")
    )

    async def undoing():
        keeper = Reviews(tmp_path)
        await keeper.follow(banked).work
        await (review := keeper.follow(lost)).work
        return review.verdicts

    assert asyncio.run(undoing()) == review_now(lost) != review_now(banked)


@pytest.mark.parametrize("damage", [b"", b'{"a": 1}', b"\xff\x00"])
def test_a_damaged_file_or_a_card_that_takes_none_costs_only_time(tmp_path, damage):
    whole = asyncio.run(review_of(GAME, Reviews(tmp_path)))
    (file,) = tmp_path.iterdir()
    assert b"Ann" not in file.read_bytes()
    file.write_bytes(damage)
    assert asyncio.run(review_of(GAME, Reviews(tmp_path))) == whole
    assert asyncio.run(review_of(GAME, Reviews(file))) == whole


def test_forgetting_a_game_takes_the_reviews_too(tmp_path):
    store(tmp_path / "data", GAME)
    asyncio.run(review_of(GAME, Reviews(tmp_path / "data/reviews")))
    CliRunner().invoke(zonk, ["forget", "--data-dir", str(tmp_path / "data"), "--yes", "1"])
    assert not (tmp_path / "data/reviews").exists()


def test_a_decision_is_marked_on_its_player_s_line_in_the_round_that_the_sheet_has_it():
    _, chances = charts(GAME, review_now(GAME))
    boldest = chances.flags[0]
    assert (boldest.decision.kind, boldest.round, boldest.decision.player) == ("Boldest", 2, 1)
    assert (boldest.at in chances.runners[1].path, boldest.at[0]) == (True, chances.rounds[1].at)
